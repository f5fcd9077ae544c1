"""The list of shapes. Its order means nothing."""

from toolview.shapes.readers.commands import output_record, output_text
from toolview.shapes.readers.diffs import diff_records, unified_diff
from toolview.shapes.readers.files import (
    file_record,
    file_text,
    files_by_path,
    files_under_headings,
    read_tool_text,
    stated_window,
    symbol_bodies,
)
from toolview.shapes.readers.logs import finding_lines, finding_records, findings_under_path, log_lines
from toolview.shapes.readers.search import (
    counts_by_path,
    directory_listing,
    directory_tree,
    grep_lines,
    grep_tool_text,
    locations,
    match_records,
    matches_under_paths,
    path_lines,
    path_strings,
    snippets_by_path,
)
from toolview.shapes.readers.tables import (
    csv_table,
    drawn_table,
    grid,
    labelled_table,
    one_column,
    parallel_lists,
    records,
    statements,
)
from toolview.shapes.readers.text import fence, json_text, outline, tagged_text, warning_tags, yaml_text
from toolview.shapes.readers.web import (
    document_record,
    hit_records,
    labelled_hits,
    page_under_address,
    web_tool_text,
)
from toolview.shapes.shape import TextShape, ValueShape

SHAPES: list[TextShape | ValueShape] = [
    output_record.SHAPE,
    output_text.SHAPE,
    diff_records.SHAPE,
    unified_diff.SHAPE,
    file_record.SHAPE,
    file_text.SHAPE,
    files_by_path.SHAPE,
    files_under_headings.SHAPE,
    read_tool_text.SHAPE,
    stated_window.SHAPE,
    symbol_bodies.SHAPE,
    finding_lines.SHAPE,
    finding_records.SHAPE,
    findings_under_path.SHAPE,
    log_lines.SHAPE,
    directory_listing.SHAPE,
    directory_tree.SHAPE,
    grep_lines.SHAPE,
    grep_tool_text.SHAPE,
    counts_by_path.SHAPE,
    locations.SHAPE,
    match_records.SHAPE,
    matches_under_paths.SHAPE,
    path_lines.SHAPE,
    path_strings.SHAPE,
    snippets_by_path.SHAPE,
    csv_table.SHAPE,
    drawn_table.SHAPE,
    grid.SHAPE,
    labelled_table.SHAPE,
    one_column.SHAPE,
    parallel_lists.SHAPE,
    records.SHAPE,
    statements.SHAPE,
    fence.SHAPE,
    json_text.SHAPE,
    outline.SHAPE,
    tagged_text.SHAPE,
    warning_tags.SHAPE,
    yaml_text.SHAPE,
    document_record.SHAPE,
    hit_records.SHAPE,
    labelled_hits.SHAPE,
    page_under_address.SHAPE,
    web_tool_text.SHAPE,
]
