import base64
import gzip
import json
import random

from msgspec import structs

from tests.kit.logs import call
from toolview import present
from toolview.core.model import Media
from toolview.export import html_chunks


def test_a_large_image_has_a_chunk_of_its_own_and_the_order_stays():
    data = base64.b64encode(random.Random(0).randbytes(50_000)).decode()
    plain = call("t", text="ok")
    image = Media(media_type="image/png", data=data)
    screenshot = structs.replace(plain, result=structs.replace(plain.result, content=(image,)))
    chunks = html_chunks.chunks(enumerate(map(present, [plain, plain, screenshot, plain])), coloured=())
    assert [chunk.positions for chunk in chunks] == [[0, 1], [2], [3]]
    assert data in json.loads(gzip.decompress(base64.b64decode(chunks[1].data)))["2"]["drawn"]["html"]
