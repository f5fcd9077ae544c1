"""All the text that a call holds, taken out as one list and put back again."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import UNSET, structs

from toolview.core import exact_json
from toolview.core.model import Call, Content, Media, Text
from toolview.masking.embedded_images import is_an_image, without_images

_TEXT_FIELDS = ("id", "name", "server", "tool", "cwd", "root", "subject", "parent")


def texts_of(call: Call) -> list[str]:
    """Give the arguments, the labels and the data as JSON, and then each text of the result."""
    return [call.arguments, exact_json.dumps(_labels(call)), _as_json(_data(call)), *_content_texts(call)]


def with_texts(call: Call, texts: list[str]) -> Call:
    """Give the call with other texts in the place of those of `texts_of`."""
    arguments, labels_source, data_source, *contents = texts
    fields, title, message, report, described = exact_json.loads(labels_source)
    call = structs.replace(
        call,
        **dict(zip(_TEXT_FIELDS, fields, strict=True)),
        arguments=arguments,
        hints=call.hints and structs.replace(call.hints, title=title),
        progress=call.progress and structs.replace(call.progress, message=message),
    )
    if call.result is None:
        return call
    data = _data(call)
    if data_source != _as_json(data):
        data = _changed_only(data, exact_json.loads(data_source))
    if repeat := _how_meta_repeats_the_content(call):
        data["meta"] = repeat(contents)
    remaining = iter(contents)
    content = []
    for item, labels in zip(call.result.content, described, strict=True):
        if not isinstance(item, Media) and item.text is not None:
            labels["text"] = next(remaining)
        content.append(structs.replace(item, **labels))
    stored_in, report = report
    changes = {"content": tuple(content), "report": report, "restored_from": stored_in}
    return structs.replace(call, result=structs.replace(call.result, **changes, **data))


def _content(call: Call) -> Sequence[Content]:
    return call.result.content if call.result else ()


def _content_texts(call: Call) -> list[str]:
    return [item.text for item in _content(call) if not isinstance(item, Media) and item.text is not None]


def _how_meta_repeats_the_content(call: Call) -> Callable[[list[str]], object] | None:
    """Some agents log a result twice. The second copy is not read, but made again from the masked first."""
    for repeat in (_as_one_text, _as_text_blocks):
        if call.result and call.result.meta == repeat(_content_texts(call)):
            return repeat
    return None


def _as_one_text(texts: list[str]) -> object:
    return "\n".join(texts)


def _as_text_blocks(texts: list[str]) -> object:
    return [{"type": "text", "text": text} for text in texts]


def _labels(call: Call) -> list[Any]:
    result = call.result
    return [
        [getattr(call, field) for field in _TEXT_FIELDS],
        call.hints and call.hints.title,
        call.progress and call.progress.message,
        result and [result.restored_from, result.report],
        [_labels_of_content(item) for item in _content(call)],
    ]


def _labels_of_content(item: Content) -> dict[str, str]:
    if isinstance(item, Text):
        return {}
    fields = structs.asdict(item).items()
    return {name: value for name, value in fields if isinstance(value, str) and name not in ("data", "text")}


def _data(call: Call) -> dict[str, Any]:
    if call.result is None:
        return {}
    names = ("meta", "structured", "mcp_meta")
    data = {name: value for name in names if (value := getattr(call.result, name)) is not UNSET}
    if _how_meta_repeats_the_content(call):
        data.pop("meta", None)
    return data


def _as_json(data: dict[str, Any]) -> str:
    return exact_json.dumps(without_images(data))


def _changed_only(old: Any, new: Any) -> Any:
    """Give the new value, with the old one's images and types of number. The views check those types."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: _changed_only(old.get(key, value), value) for key, value in new.items()}
    if isinstance(old, list) and isinstance(new, list):
        return [_changed_only(*pair) for pair in zip(old, new, strict=True)]
    return old if exact_json.is_number(new) or is_an_image(old) else new
