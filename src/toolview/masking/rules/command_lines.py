"""Secrets on a command line, under an option that means a password only to some programs."""

import re
from collections.abc import Iterator

from toolview.masking import value_bounds
from toolview.masking.rule import CuedText, rule
from toolview.masking.secret_values import is_literal
from toolview.masking.value_bounds import Bounds, closes_a_string, quoted_string

_USER = r"""["']?[^\s:%"']{0,200}"""
_WORD = r"""[^\s-]\S* """
# The programs, and what stands right before the secret.
_OPTIONS = {
    ("mysql", "mariadb"): r" -p(?=\S)",
    ("sshpass",): r"(?<=sshpass) -p ?",
    ("docker login", "podman login", "az login", "oc login", "registry login", "cf login"): r" -p ",
    ("mongo", "twine", "influx", "cqlsh", "mosquitto_"): r" -[pP] (?!\d+\b)",
    ("redis-cli", "valkey-cli"): r" (?:-a|AUTH) ",
    ("sqlcmd", "bcp ", "zip ", "ipmitool"): r" -P ?",
    ("7z ",): r" -p",
    ("ldap",): r" -w ",
    ("openssl",): r" (?:-k |-pass(?:in|out|word)? pass:)",
    ("curl", "wget"): rf" (?:-[uU] ?|--(?:proxy-)?user[ =]|-a |--auth ){_USER}:",
    ("smbclient", "rpcclient"): rf" -U {_USER}%",
    ("htpasswd",): rf" -\w*b\w* (?:{_WORD}){{1,2}}(?=\S+(?:$| [|>&]))",
    ("rabbitmqctl",): rf" (?:add_user|change_password) {_WORD}",
    ("vault login",): r"(?<=vault login)(?: -\S+)* (?![^\s=]*=|-)",
    ("gh secret set",): r" (?:-b|--body)[ =]",
    ("keyvault secret set", "put-parameter"): r" --value[ =]",
    ("net use", "net user"): rf" (?:/user:\S+ |(?<=net user ){_WORD})(?!/)",
    ("ConvertTo-SecureString",): r"(?<=SecureString) (?:-String )?",
}
_PATTERNS = {program: re.compile(option, re.MULTILINE) for key, option in _OPTIONS.items() for program in key}
# A command ends with its line, unless that is continued, or at the next command.
_COMMAND = re.compile(r"(?:\\\r?\n|[^\s;\\]++|(?! [|&]|; )[^\n]){0,120}")

# ` 'ann:` in `curl -u 'ann:a b'`.
_QUOTED_USER = re.compile(r""" ["'][\w.@-]+[:%]\Z""")
_ECHO = r"""\b(?:echo|printf)(?: -n| ["']?%s["']?)? """
# chpasswd reads "user:password".
_USER_FIRST = r"""(?:["']?[\w.-]{1,40}:(?=[^|\n]{1,200}\| ?(?:sudo )?chpasswd))?"""
# The rest of `echo x | docker login --password-stdin`.
_READER = r"(?=[^|\n]{1,200}\|[^|\n]{0,200}(?:-stdin|--with-token|chpasswd|sudo -S|secret))"
_PIPED = re.compile(_ECHO + _USER_FIRST + _READER)


@rule(
    "option of a known program",
    cues=list(_PATTERNS),
    masks="mysql -u root -p«swordfish» shop",
    leaves="mysql -p shop; mkdir -p backups",
)
def options_of_programs(cued: CuedText) -> Iterator[Bounds]:
    text = cued.text
    for program in cued.cues.keys() & _PATTERNS.keys():
        for start in cued.cues[program]:
            command = _COMMAND.match(text, start)
            assert command
            if option := _PATTERNS[program].search(text, start, command.end()):
                yield from argument(text, option.end())


@rule(
    "piped password",
    cues=["-stdin", "--with-token", "chpasswd", "sudo -s", "secret"],
    masks="echo '«swordfish»' | docker login --password-stdin",
    leaves='echo "$PASSWORD" | docker login --password-stdin',
)
def piped_passwords(cued: CuedText) -> Iterator[Bounds]:
    for echo in _PIPED.finditer(cued.text):
        yield from argument(cued.text, echo.end())


def _rest_of_a_string(text: str, at: int) -> Bounds | None:
    """Find the end of a quoted 'user:password', from its password."""
    opening = _QUOTED_USER.search(text, max(0, at - 100), at)
    whole = opening and quoted_string(text, opening.start() + 1)
    return (at, whole[1]) if whole else None


def argument(text: str, at: int) -> Iterator[Bounds]:
    """Give the argument that starts here, unless it is a variable or the next option."""
    if text.startswith(("-", "<"), at) or closes_a_string(text, at):
        return
    start, end = quoted_string(text, at) or _rest_of_a_string(text, at) or value_bounds.word(text, at)
    if end - start >= 3 and is_literal(text[start:end]):
        yield start, end


RULES = [options_of_programs, piped_passwords]
