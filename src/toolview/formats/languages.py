"""Short language hints for file names. They stand in a read's meta, and choose its colours."""

from toolview.core.text import file_name_of

_OWN_HINT = """
    adoc bat bib c clj cmake cpp cs css csv dart diff env erl ex fish fs go gradle graphql groovy hcl hs
    html http ini java jl js json jsx less log lua md mdx nix php pl proto ps1 py r rb rs rst scala scss
    sh sql sv svelte swift tex tf tfvars toml ts tsx v vb vue xml yaml
"""
_ALIASES = {
    "c": "h",
    "cpp": "cc cxx hh hpp hxx",
    "diff": "patch",
    "ex": "exs",
    "graphql": "gql",
    "html": "htm",
    "ini": "cfg conf",
    "js": "cjs mjs",
    "json": "jsonc jsonl",
    "kotlin": "kt kts",
    "make": "makefile mk",
    "md": "markdown",
    "py": "pyi pyw",
    "sh": "bash zsh",
    "ts": "cts mts",
    "xml": "plist svg xsd xsl",
    "yaml": "yml",
}
_HINTS = {hint: hint for hint in _OWN_HINT.split()} | {
    extension: hint for hint, extensions in _ALIASES.items() for extension in extensions.split()
}


def language_of(path: str) -> str | None:
    _, dot, extension = file_name_of(path).rpartition(".")
    return _HINTS.get(extension.lower()) if dot else None
