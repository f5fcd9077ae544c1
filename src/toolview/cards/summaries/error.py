"""The cause of an error, on one line. `error_summary.js` does the same, held equal by test vectors."""

import json
import re

from toolview.core import exact_json
from toolview.core.ansi import COLOUR
from toolview.core.text import one_line

WIDTH = 200
_READ_CHARACTERS = 20_000
_LINE_END = re.compile(r"[\r\n]")
# What frameworks put before a cause: "Error: ", "MCP error -32602: ", "Error executing tool x: ".
_PREFIX = re.compile(
    r"(?:(?:Error|M(?:CP|cp) error:? -?[0-9]+|Error (?:executing|calling) tool [^ :]+"
    r"|Tool '[^']+' execution failed): +)+"
)
# A line that announces the cause on the next: "### Error", "Script error:", "Caused by:".
_ANNOUNCES = re.compile(
    r"(?:#+ *|\*\*)?(?:[a-z]+ )?(?:errors?|stderr|caused by)(?::|\*\*|:\*\*)?", re.I | re.A
)
# A line that only says that something failed, or how long it took.
_SAYS_NOTHING = re.compile(
    r"[ -/:-@\[-`{-~]*|#+ .*|</?[a-z0-9_-]+>"
    r"|(?:script|command|tool)(?: call)? failed(?: with (?:exit )?(?:code|status) [0-9]+)?(?:\.|:|: .*)?"
    r"|error at (?:row|line)[ :0-9,]*(?:col[a-z]*[ :0-9]*)?"
    r"|tool call error: .*|exit[ _]code:? [0-9]+|wall time.*|(?:output|stdout):|```.*"
    r'|"[a-z_]+": (?:""|null|[{\[]),?'
    # An excerpt of the source, and a warning that came before the error.
    r"|>? *[0-9]+ \|.*|(?:\([a-z]+:[0-9]+\) )?(?:npm )?[a-z]*warn(?:ing)?\b.*",
    re.I | re.A,
)
# "message": "Not found" or "errors": ["Not found"], in JSON or in what is left of it
_STRING = r'("(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})+")'
_MESSAGES = [
    re.compile(rf'"{key}" *: *{_STRING}')
    for key in (
        "message",
        "error",
        "detail",
        "error_description",
        "error_message",
        "errorMessage",
        "err",
        "reason",
        "stderr",
        "value",
        "summary",
        "msg",
        "errorSummary",
        "details",
    )
]
_MESSAGES.append(re.compile(rf'"(?:errors|errorMessages)" *: *\[[ \r\n]*{_STRING}'))
# In .NET services this often says only that an error has occurred, so it comes last.
_MESSAGES.append(re.compile(rf'"Message" *: *{_STRING}'))
# The first of `"validation_errors": ["…"]` or of `"errors": [{"message": "…"}]`
_FIRST_DETAIL = re.compile(
    rf'"[a-z_]{{0,30}}[eE]rrors" *: *\[[ \r\n]*(?:\{{[^{{}}]{{0,300}}?"message" *: *)?{_STRING}'
)
# "Validation Failed", which leaves the cause to a list of errors
_ONLY_INVALID = re.compile(
    r"(?:[a-z]+ )?validation (?:failed|errors?)\.?|invalid (?:request|input)\.?", re.I | re.A
)
# Zod's `"path": ["date"], "message": "Required"`, whose message does not name the field
_INVALID_FIELD = re.compile(
    r'"path" *: *\[(?:[^][]{0,200},)?[ \r\n]*"([\w.-]{1,60})"[ \r\n]*\],[ \r\n]*"message" *:', re.A
)
# What HTTP clients say of any answer that is no success, or of one whose message they did not find
_ONLY_A_STATUS = re.compile(
    r"request failed(?: with status(?: code)? [0-9]+)?|http [0-9]{3}|undefined", re.I | re.A
)
# "Shop API Error: 404" or "(404)", and a later line such as "Message: No such tea"
_ENDS_IN_A_STATUS = re.compile(r"(?:[a-z -]{0,60}:? )?\(?[45][0-9]{2}\)?", re.I | re.A)
_EXPLANATION = re.compile(r"(?:message|reason|detail): (.+)", re.I | re.A)
# Pydantic's "2 validation errors for add_teaArguments", over a field's name and what is wrong with it
_COUNTS_INVALID_FIELDS = re.compile(r"(?:.*: )?([0-9]+ validation errors?) for [^ ]+", re.A)
# Node's "Command failed: " and the whole command line, after a server's own words and over the output
_QUOTES_A_COMMAND = ": Command failed: "
# "error: no such table", "TypeError: x is undefined"
_PRINTED_ERROR = re.compile(r"(?:[a-z]*error|fatal): ", re.I | re.A)
_LEADS_TO_THE_CAUSE = re.compile(r":(?: Code: [0-9]+\.)?$")
# A hash of 64 digits, which would push the cause off the row
_LONG_HASH = re.compile(r"\b((?:0x)?[0-9a-f]{8})[0-9a-f]{56}\b", re.A)
# The parameters of an address, where they would do the same and words follow them
_LONG_QUERY = re.compile(r"(https?://[^ ?]{1,200}\?)[\w%&=+.~-]{60,2000}(?= [^ ])", re.A)
_TROUBLE = re.compile(r"error|exception:|fail|not found|denied|no such|cannot", re.I | re.A)
_BLANK = " \t"


def summarize_error(text: str) -> str | None:
    """Find the line of an error that says what went wrong."""
    text = _without_prefix(COLOUR.sub("", text[:_READ_CHARACTERS]).lstrip(_BLANK + "\r\n"))
    if text.startswith(("{", "[")):
        text = _message_in_json(text) or text
    lines = [_without_prefix(line.strip(_BLANK)) for line in _LINE_END.split(text)]
    lines = [line for line in lines if line]
    if not lines:
        return None
    cause = _line_of_the_cause(lines)
    if cause.endswith(("[", "{")) and (message := _message_in_json(text)):
        cause = cause[:-1] + message
    elif '{"' in cause and (message := _message_in_json(cause)):
        cause = cause.partition('{"')[0] + message
    cause = _LONG_QUERY.sub(r"\1…", _LONG_HASH.sub(r"\1…", cause.removeprefix("- ")))
    return one_line(cause, WIDTH) or None


def _without_prefix(text: str) -> str:
    prefix = _PREFIX.match(text)
    return text[prefix.end() :] if prefix else text


def _message_in_json(text: str) -> str | None:
    members = (pattern.search(text) for pattern in _MESSAGES)
    messages = [_string_in(member) for member in members if member]
    telling = [message for message in messages if not _ONLY_A_STATUS.fullmatch(message)]
    message = next(iter(telling or messages), None)
    field = _INVALID_FIELD.search(text)
    if field and messages and message == messages[0] and text.find('"message"') > field.start():
        return f"{field[1]}: {message}"
    if message and _ONLY_INVALID.fullmatch(message) and (detail := _FIRST_DETAIL.search(text)):
        return ": ".join(dict.fromkeys([message, _string_in(detail)]))
    return message


def _string_in(member: re.Match[str]) -> str:
    return str(json.loads(exact_json.mend_surrogates(member[1])))


def _line_of_the_cause(lines: list[str]) -> str:
    explanations = filter(None, map(_EXPLANATION.fullmatch, lines[1:]))
    if _ENDS_IN_A_STATUS.fullmatch(lines[0]) and (explanation := next(explanations, None)):
        return f"{lines[0]} {explanation[1]}"
    counted = _COUNTS_INVALID_FIELDS.fullmatch(lines[0])
    if counted and len(lines) > 2 and " [type=" in lines[2]:
        return f"{counted[1]}: {lines[1]}: {lines[2].partition(' [type=')[0]}"
    if _QUOTES_A_COMMAND in lines[0] and (printed := next(filter(_PRINTED_ERROR.match, lines[1:]), None)):
        return printed
    announced = [at for at, line in enumerate(lines[:-1]) if _ANNOUNCES.fullmatch(line)]
    starts_with_filler = _SAYS_NOTHING.fullmatch(lines[0]) or announced[:1] == [0]
    if announced and starts_with_filler:
        lines = lines[announced[0] + 1 :]
    informative = [line for line in lines if not _SAYS_NOTHING.fullmatch(line)] or lines
    # Python names the error last.
    if informative[0].startswith("Traceback (most recent"):
        return informative[-1]
    # "Error running the query:" may be followed by the query, and only then by the cause.
    if _LEADS_TO_THE_CAUSE.search(informative[0]) and len(informative) > 1:
        return next(filter(_TROUBLE.search, informative[1:]), " ".join(informative[:2]))
    is_among_output = starts_with_filler and not announced
    return next((line for line in informative if is_among_output and _TROUBLE.search(line)), informative[0])
