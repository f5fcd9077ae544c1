"""How many secrets masking finds, and how many harmless texts it changes: see docs/reference/masking.md.

python -m benchmarks.masking [--misses]
"""

import argparse
import random
import string
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from toolview.masking import Masker

SETS = Path(__file__).parent / "masking_sets"
SECRETS_A_FORM = 3
PASSWORDS_A_FORM = 3000
LEAKED_CHARACTERS = 6
"""A secret has leaked if this many of its characters stay in a row."""

ALPHANUMERIC = string.ascii_letters + string.digits
SYMBOLS = "!#$%&()*+,-./:;<=>?@[]^_{|}~"
WORDS = ["Amber", "Kettle", "Meadow", "Walnut", "Harbour", "Lantern", "Pepper", "Thistle"]
SECRET_KINDS: dict[str, Callable[[random.Random], str]] = {
    "20 random letters and digits": lambda chance: "".join(chance.choices(ALPHANUMERIC, k=20)),
    "32 hexadecimal digits": lambda chance: chance.randbytes(16).hex(),
    "two words and a number": lambda chance: "".join(chance.sample(WORDS, 2)) + str(chance.randint(10, 99)),
}
PASSWORD_FORMS = {
    "in quotes": 'password = "@@"',
    "in `.env`": "DB_PASSWORD=@@",
    "in YAML, without quotes": "db:\n  password: @@",
    "in INI, without quotes": "[db]\npassword = @@",
}


class Figure(NamedTuple):
    measure: str
    total: int
    misses: list[str]

    def as_a_row(self) -> str:
        return f"| {self.measure} | {self.total - len(self.misses):,} of {self.total:,} |"


def figures() -> Iterator[Figure]:
    chance = random.Random(0)
    forms = load("secret_forms.toml")
    for kind, make in SECRET_KINDS.items():
        misses = []
        for form in forms:
            secrets = [make(chance) for _ in range(SECRETS_A_FORM)]
            if any(leaks(form, secret) for secret in secrets):
                misses.append(form)
        yield Figure(f"Forms masked, with a secret of {kind}", len(forms), misses)
    for place, form in PASSWORD_FORMS.items():
        passwords = ["".join(chance.choices(ALPHANUMERIC + SYMBOLS, k=16)) for _ in range(PASSWORDS_A_FORM)]
        misses = [password for password in passwords if leaks(form, password)]
        yield Figure(f"Passwords with symbols masked, {place}", len(passwords), misses)
    harmless = load("harmless_texts.toml")
    changed = [text for text in harmless if Masker().text(text) != text]
    yield Figure("Harmless texts left unchanged", len(harmless), changed)


def load(name: str) -> list[str]:
    groups = tomllib.loads((SETS / name).read_text(encoding="utf-8"))
    return [text for group in groups.values() for text in group]


def leaks(form: str, secret: str) -> bool:
    masked = Masker().text(form.replace("@@", secret, 1))
    starts = range(len(secret) - LEAKED_CHARACTERS + 1)
    return any(secret[start : start + LEAKED_CHARACTERS] in masked for start in starts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list what went wrong under each figure")
    options = parser.parse_args()
    print("| Measure | Result |\n|---|--:|")
    for figure in figures():
        print(figure.as_a_row())
        if options.misses:
            for miss in figure.misses:
                print(f"    {miss!r}")


if __name__ == "__main__":
    main()
