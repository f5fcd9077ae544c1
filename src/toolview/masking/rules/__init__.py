"""The masking rules, a module a family."""

from toolview.masking.rules import (
    assignments,
    command_lines,
    http_headers,
    known_tokens,
    login_passwords,
    near_names,
    records,
    secret_stores,
    table_columns,
    urls,
)

# Of two rules that find the same value, the first names it. So the most general comes last.
RULES = (
    *known_tokens.RULES,
    *urls.RULES,
    *http_headers.RULES,
    *login_passwords.RULES,
    *command_lines.RULES,
    *secret_stores.RULES,
    *assignments.RULES,
    *near_names.RULES,
    *records.RULES,
    *table_columns.RULES,
    near_names.random_words_near_names,
)
