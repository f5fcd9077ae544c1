"""Text that a server wrapped in JSON: `{"result": "…"}`, or a JSON string."""

from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.files import file_text

MAX_UNWRAPS = 3


def unwrapped(sample: Sample) -> Sample:
    if (
        isinstance(sample.value, str)
        and file_text.reads_a_file(sample)
        and file_text.is_about_the_file(sample)
    ):
        return sample.with_text(sample.value)
    for _ in range(_unwrap_limit(sample)):
        inner = _inner_text(sample.value)
        if inner is None:
            break
        sample = sample.with_text(inner)
    return sample


def _unwrap_limit(sample: Sample) -> int:
    """Say how many wrappers may be removed. A file's own content is never one."""
    if not file_text.reads_a_file(sample):
        return MAX_UNWRAPS
    return 1 if file_text.is_about_the_file(sample) else 0


def _inner_text(value: object) -> str | None:
    if isinstance(value, dict) and list(value) == ["result"] and isinstance(value["result"], str):
        return value["result"]
    # A short string is a value, and keeps its quotes.
    if isinstance(value, str) and ("\n" in value or value.lstrip().startswith(("[", "{", '"'))):
        return value
    return None
