import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit.fake_secrets import AWS, GITHUB, JWT, KEY, OPENAI
from tests.kit.logs import call
from toolview.masking import Masker


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ('api_key = "abc def"', 'api_key = "[masked]"'),
        ("password: swordfish\nuser: me", "password: [masked]\nuser: me"),
        ('{"pass\\u0077ord": "abc"}', '{"pass\\u0077ord": "[masked]"}'),
        ('{"password": "$ECRET"}', '{"password": "[masked]"}'),
        ('{"password"\r\n:\n"abc"}', '{"password"\r\n:\n"[masked]"}'),
        ("{'token': 'abc123xy', 'n': 1.10}", "{'token': '[masked]', 'n': 1.10}"),
        (
            '{"passwords": {"a": ["abc", 1234]}, "n": 1.10}',
            '{"passwords": {"a": ["[masked]", "[masked]"]}, "n": 1.10}',
        ),
        ('[{"a": "{\\"secret\\": \\"abc\\"', '[{"a": "{\\"secret\\": \\"[masked]\\"'),
        ("Cookie: id=1; other=2", "Cookie: [masked]"),
        ("mysql --password swordfish", "mysql --password [masked]"),
        ("\n".join(KEY[:2]), f"{KEY[0]}\n[masked]"),
        ("\n".join(KEY[2:]), f"[masked]\n[masked]\n{KEY[-1]}"),
        ('{"max_tokens": 100, "token": null}', None),
        ("token = next_token\ndef f(password: str): secret=get()", None),
        ("PASSWORD=$FROM_ENV risk-assessment-for-the-2026-season http://a.example:8080/x@y", None),
    ],
)
def test_what_is_masked_and_what_stays(text, masked):
    assert Masker().text(text) == (masked or text)


@pytest.mark.parametrize(
    "text",
    [
        *[
            'os.environ["API_KEY"] = "S"',
            'api_key: str = "S"',
            'password = """S"""',
            "SECRET_KEY_BASE=S",
            "DB_PASSWORD_PROD=S",
        ],
        *[
            "{'api_key': b'S'}",
            "STRIPE_KEY=S",
            "Server=a;Pwd=S;Db=b",
            "client-key-data: S",
            "password = S",
            "password=ab;S",
        ],
        *[
            "password: correct horse S",
            "password:\n  S",
            "<password>S</password>",
            "**Password:** S",
            "curl -u admin:S x",
        ],
        *[
            "https://SS@a.example/",
            "postgres://u:ab/S@h",
            "[{'password': '$S'}]",
            "[{'credentials': {'v': 'S'}}]",
        ],
        'Result:\n{"password":["S"]}',
        '{"secrets": ["S"], "auth": "S", "pass": "S"}',
        '[{"name": "DB_PASSWORD", "value": "S"}]',
        '{"name":"DB_PASSWORD","value":"S"}',
        *[
            "API key: S",
            "ENV API_TOKEN S",
            "CREATE USER a PASSWORD 'S';",
            "aws configure set aws_secret_access_key SS",
        ],
        'define("DB_PASSWORD", "S");',
        "\x1b[31m\x1b[KPASSWORD\x1b[m\x1b[K=S",
        "- name: DB_PASSWORD\n  value: S",
        '[["Authorization", "Basic S"], ["--password", "S"]]',
        'user,password\nann,S\n"b,c","S"',
        "| user | token |\n|---|---|\n| ann | S |",
        '\x1b[34m"password"\x1b[0m: \x1b[32m"S"\x1b[0m',
    ],
)
def test_a_value_under_a_secret_name_is_masked(text):
    masked = Masker().call(call("t", text=re.sub(r"\bS(S?)\b", r"swordfish9s\1\1\1\1\1\1", text))).text
    assert "swordfish" not in masked and "[masked]" in masked


def test_a_key_split_over_json_strings_and_a_pattern_across_them():
    assert json.loads(Masker().text(json.dumps({"lines": KEY})))["lines"] == [
        KEY[0],
        *["[masked]"] * 3,
        KEY[-1],
    ]
    masker = Masker([re.compile(r'"employee": "\w+"')])
    assert masker.text('{"employee": "E1", "shop": "E2"}') == '{"employee": "[masked]", "shop": "E2"}'


def test_a_key_that_only_meta_holds_is_masked_across_its_lines():
    masked = Masker().call(call("read", text="cut", meta={"lines": [{"text": line} for line in KEY]}))
    assert [line["text"] for line in masked.result.meta["lines"]] == [KEY[0], *["[masked]"] * 3, KEY[-1]]


@pytest.mark.parametrize(
    "text",
    [
        '{"columns": ["id", "password"], "rows": [[1, "<a>"], [2, null], [3, "<b\\"c>"]], "n": 3}',
        '{"fields": [{"name": "token", "type": "text"}, {"name": "type"}], "data": [["<t0k3n-of-4nn>", "kept"]]}',
        "{'columns': ('id', 'pwd'), 'rows': [(Decimal('1'), '<a>'), (2, '<b, c>')]}",
        '{"columns": ["id", "password"], "rows": [[1, "<a>"], [2, "<cut he>',
        '{"rows": [[1, "<a>"], [2, "<b>"]], "columns": ["id", "password"]}',
        '[{"rows": [["<a>"]], "columns": ["pwd"]}, {"rows": [["<b>"]], "columns": ["token"]}]',
        '[{"columns": ["id"], "rows": [["kept"]]}, {"columns": ["pwd"], "rows": [["<a>"]]}]',
        " id | token\n----+------\n  1 | <abc123xy>\n(1 row)",
        "+----+-----+\n| id | pwd |\n+----+-----+\n| 1  | <abc> |\n+----+-----+",
        "| id | pwd |\n|---|---|\n| 1 | <abc> |\n| - | - |\n| 2 | <def> |",
        "{'credentials': {'user': 'ann', 'at': now(), 'keys': ['<abc123xy>', '<def456xy>']}, 'host': 'kept'}",
        '[{"a": "{\\"credentials\\": {\\"u\\": \\"ann\\", \\"p\\": \\"<abc123xy>\\"}, \\"b\\": \\"kept\\"',
        '1: secrets = [\n2:   "<a>",\n3:   "<b>",\n4: ]\n5: names = ["kept"]',
        'secrets = ["<a>",\nThe list ends here, and "kept" is prose.',
        '{"access_tokens": ["<abc>"], "tokens": ["kept"]}',
        "{user: 'ann', pass: '<abc123xy>'}\npass: 12",
        'PASSWORD="<one>\n<two>"\nUSER="kept"',
        'secret = """\n<one>\n<two>\n"""\nuser = "kept"',
        "db:\n  password: |\n    <one two>\n    <three>\n  user: kept",
        "mysql -u root -p<hunter> -P3306 shop; mkdir -p kept; mysql -p kept",
        "sshpass -p <hunter> ssh -p 2222 a",
        "docker login -u ann -p <hunter> && redis-cli -h a -a <other> get kept",
        "machine a.example\n  login ann\n  password <hunter>",
        "https://a.example/f?sv=2026&sig=<Ab%2Fcdefghijkl%3D>&sp=r",
        'Set-Cookie: <id="abc"; Path=/>',
        'def first() -> Token:\n    """\n    Kept.\n    """',
        'url = "a?token=" + token\nprint("kept")',
        '{"columns": ["id", "name"], "rows": [[1, "password"]]}',
        "db:\n  password: <qG{tGKWM=-:V,!^O>\n  user: kept",
        "password = <Q~Fs)p@{JjIlaPk;>",
        "password = md5(sPw+sId);\nsecret = hKey^iPad[i];\nthis.password=e.newPw,this.a=t;",
        "Validation failed for field 'password': rejected value: '<Summer2024!>'",
        'variable:\n  "db_password":\n    type: string\n    default: "<correcthorse>"',
        "password = cfg.db.getPw(i);\npassword: *dbPasswordAnchor",
    ],
)
def test_exactly_the_part_in_angle_brackets_is_masked(text):
    assert Masker().text(re.sub("<(.*?)>", r"\1", text)) == re.sub("<.*?>", "[masked]", text)


def test_a_secret_column_of_numbers_and_one_in_structured_content():
    table = {"columns": ["id", "password"], "rows": [["a", 1234], ["b", "abc"]]}
    wanted = table | {"rows": [["a", "[masked]"], ["b", "[masked]"]]}
    assert json.loads(Masker().text(json.dumps(table))) == wanted
    assert Masker().call(call("t", text="", meta=table)).result.meta == wanted


PIECES = st.sampled_from(
    [
        GITHUB,
        OPENAI,
        AWS,
        JWT,
        *KEY,
        "password=",
        '"token": ',
        "Bearer ",
        '"columns": ["pwd"], "rows": ',
        *"\"'\\\n :{}[],a1",
    ]
)
TEXTS = st.lists(PIECES, max_size=12).map("".join)


@given(
    st.recursive(
        TEXTS | st.integers(),
        lambda v: st.lists(v) | st.dictionaries(st.sampled_from(["a", "secret"]), v),
        max_leaves=6,
    ),
    TEXTS,
)
def test_json_and_line_counts_stay_valid(value, text):
    source = json.dumps([value], indent=1)
    masked = Masker([re.compile(r'["\\]a|1\d')]).text(source)
    assert len(json.loads(masked)) == 1 and masked.count("\n") == source.count("\n")
    assert Masker().text(text).count("\n") == text.count("\n") and GITHUB not in Masker().text(text)


def test_copies_are_told_apart_where_values_end_alike():
    masker = Masker()
    masker.text('password = "oolong-4711-tea-shop"\nsecret = "sencha-0815-x-tea-shop"')
    copies = "oolong-4711-tea-shop, sencha-0815-x-tea-shop and puerh-0815-x-tea-shop"
    assert masker.text(copies) == "[masked], [masked] and puerh-0815-x-tea-shop"
