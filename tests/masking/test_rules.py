"""Each rule against its own examples, and each family of forms behind whatever a tool puts before a line."""

import base64
import json
import re
import sysconfig
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest

from tests.kit.logs import SHARED, call, needs_shared
from toolview import present
from toolview.masking import Masker, report, rules
from toolview.masking.rule import Rule
from toolview.masking.rules import RULES, known_tokens

SECRETS = ["q7Zt4KmW" + "x2Lp9RbV", "5d41402abc4b" + "2a76b9719d911017c592", "CorrectHorse42Staple"]
FORMS = [
    # Settings
    "HOME=/x\nGITHUB_TOKEN_CI=@@\nLANG=C",
    "export SMTP_PASS='a b @@'",
    "AWS_SECRET_ACCESS_KEY=/@@",
    "REDIS_PASSWORD=x(@@),y",
    "[db]\nuser = app\npassword = @@",
    "spring.datasource.password=@@",
    "//registry.example/:_authToken=@@",
    "db:\n  password: ${DB_PASSWORD:-@@}",
    "tokens:\n  ci: @@\n  name: shop",
    '<add key="ClearTextPassword" value="@@" />',
    "<key>APIKey</key>\n<string>@@</string>",
    "<property>\n  <name>db.password</name>\n  <value>@@</value>\n</property>",
    'variable "db_password" {\n  type    = string\n  default = "@@"\n}',
    "masterauth @@",
    # Clouds and clusters
    "Unseal Key 1: @@",
    "Key         Value\n---         -----\npassword    @@",
    '{\n  "ParameterKey": "DBPassword",\n  "ParameterValue": "@@"\n}',
    '{\n  "id": "https://v.example/secrets/db/1",\n  "value": "@@"\n}',
    "apiVersion: v1\ndata:\n  config: @@\nkind: Secret",
    '{\n  "kind": "Secret",\n  "stringData": {\n    "url": "@@"\n  }\n}',
    "kubectl create secret generic db --from-literal=password=@@",
    "gh secret set DEPLOY --body @@",
    '  ~ master_password = "old" -> "@@"',
    # Connections and SQL
    "Server=db;User Id=sa;Password=@@;Encrypt=true",
    "host=db user=app password=@@ sslmode=require",
    "redis://:@@@cache:6379/0",
    "ALTER ROLE app WITH PASSWORD '@@';",
    "INSERT INTO keys (id, api_key) VALUES\n  (1, 'a'),\n  (2, '@@');",
    "COPY public.users (name, password) FROM stdin;\nann\t@@\n\\.",
    # Code
    'SECRET_KEY = os.environ.get("SECRET_KEY", "@@")',
    'def connect(host, password: str = "@@"):',
    "const key = process.env.API_KEY || '@@';",
    'var apiToken string = "@@"',
    'let secret = String::from("@@");',
    'static const char API_KEY[] = "@@";',
    'source.setPassword("@@");',
    "'password' => env('DB_PASSWORD', '@@'),",
    "await page.getByLabel('Password').fill('@@');",
    # Tables
    "name;password\nann;@@",
    "id\tuser\tapi_token\n1\tann\t@@",
    "┌──────┬──────────┐\n│ user │ password │\n├──────┼──────────┤\n│ ann  │ @@ │\n└──────┴──────────┘",
    "USER   PASSWORD   AGE\nann    @@   3d",
    "*** 1. row ***\n    user: ann\npassword: @@",
    "<tr><td>Password</td><td>@@</td></tr>",
]
GUTTERS = ["", "{n}: ", "{n:>6}\t", "{n:>6}→", "+", "conf/app.yml:{n}:"]
CODE = [
    '{"id":"a1b2c3d4","max_tokens":1000,"stop_reason":"end"}',
    "client = Client(\n    API_KEY=settings.api_key,\n    password=self._password\n)",
    '{"password": {"type": "string", "minLength": 8}}',
    'labels = {"password": "Enter your password"}',
    "    password=password,\n    token=self._token,",
    "interface Login {\n  password: string;\n  token?: AccessToken\n}",
    "    password: The password of the user.",
    "PWD=/home/dev/shop\nPASSWORD_FILE=/run/secrets/db\nTOKEN_TTL=3600",
    "secrets:\n  - db_password\nenv:\n  TOKEN: ${{ secrets.DEPLOY_TOKEN }}",
    '{"nextPageToken": "CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA", "key": "SHOP-1042"}',
    "| column | type |\n|---|---|\n| password | text |\n| email | text |",
    'if key.startswith("-----BEGIN ' + 'PRIVATE KEY-----"):\n    raise UnsupportedKeyFormatError()',
    'print("password=" + password + "&user=" + user)',
]


def behind(gutter, text):
    return "\n".join(gutter.format(n=n) + line for n, line in enumerate(text.split("\n"), 8))


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_a_rule_masks_one_example_and_leaves_the_other(rule):
    masker = Masker()
    assert masker.text(re.sub("[«»]", "", rule.masks)) == re.sub("«.*?»", "[masked]", rule.masks)
    assert {masked.rule for masked in masker.masked} == {rule.name}
    assert Masker().text(rule.leaves) == rule.leaves


def test_every_rule_of_a_family_is_listed_once():
    families = [import_module(f"{rules.__name__}.{each.name}") for each in iter_modules(rules.__path__)]
    defined = [
        value.name for family in families for value in vars(family).values() if isinstance(value, Rule)
    ]
    assert sorted(defined) == sorted(rule.name for rule in RULES)


def test_each_known_prefix_is_masked():
    masked = [Masker().text(f"use {prefix}{SECRETS[0] * 2} now") for prefix in known_tokens.PREFIXES]
    assert set(masked) == {"use [masked] now"}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_is_masked_behind_any_gutter_and_inside_json(form):
    for secret in SECRETS:
        texts = [behind(gutter, form.replace("@@", secret, 1)) for gutter in GUTTERS]
        for text in [*texts, json.dumps({"output": texts[1]}), json.dumps(texts[0].split("\n"))]:
            masked = Masker().text(text)
            assert secret not in masked and masked.count("\n") == text.count("\n"), text


@pytest.mark.parametrize("word", ["mysecretpassword", "MyStrongPassword", "my_secret_pass", "k(9Q.x7Lw2"])
@pytest.mark.parametrize(
    "form",
    [
        "docker run -e POSTGRES_PASSWORD=@@ -d postgres",
        "environment:\n  POSTGRES_PASSWORD: @@",
        "Server=db;User Id=sa;Password=@@;",
        "spring.datasource.password=@@",
        "deploy --password=@@",
        "/orders?api_key=@@",
        "Authorization: Bearer @@",
    ],
)
def test_where_no_code_can_stand_a_word_that_looks_like_code_is_masked(form, word):
    assert Masker().text(form.replace("@@", word)) == form.replace("@@", "[masked]")


@pytest.mark.parametrize(
    ("secret", "copy"),
    [
        ("Tr0ub4&dor3xQ", r'{"note":"Tr0ub4\u0026dor3xQ"}'),
        ("wJalrXUtnF3MI/K7MDENG", r'["wJalrXUtnF3MI\/K7MDENG"]'),
        ("Grüße2024xQz", json.dumps([json.dumps(["Grüße2024xQz"])])),
        ('Hx7"kP9mQ2wLs', 'a,"Hx7""kP9mQ2wLs"'),
        ("kQzXwPvLmNbRtYuH", "kQzX\x1b[31mwPvL\x1b[mmNbRtYuH"),
        ("Pa%40ss9xKq2", "Use Pa@ss9xKq2"),
    ],
)
def test_a_copy_is_found_however_it_is_written(secret, copy):
    masker = Masker()
    assert masker.text(f"DB_PASSWORD={secret}") == "DB_PASSWORD=[masked]"
    assert "[masked]" in (masked := masker.text(copy)) and secret[-4:] not in masked


def test_a_file_in_base64_is_masked_as_its_card_shows_it():
    content = base64.encodebytes(f"{'# settings ' * 9}\nDB_PASSWORD={SECRETS[0]}\n".encode()).decode()
    file = json.dumps({"path": ".env", "encoding": "base64", "content": content})
    masker = Masker()
    card = present(masker.call(call("mcp__code__get_file", {"path": ".env"}, file))).card
    assert (card.lines[1].text, masker.text(SECRETS[0])) == ("DB_PASSWORD=[masked]", "[masked]")


@pytest.mark.parametrize("code", CODE)
def test_code_that_only_speaks_of_secrets_stays(code):
    texts = [behind(gutter, f"{code}\n\ncommit 5d41402a") for gutter in GUTTERS]
    assert [Masker().text(text) for text in texts] == texts


def test_at_most_one_line_in_2000_of_the_standard_library_changes():
    library = Path(sysconfig.get_path("stdlib"))
    names = "ftplib getpass imaplib netrc secrets shlex smtplib ssl tokenize http/cookiejar urllib/request"
    sources = [(library / f"{name}.py").read_text("utf-8") for name in names.split()]
    pairs = [
        pair
        for text in sources
        for pair in zip(text.split("\n"), Masker().text(text).split("\n"), strict=True)
    ]
    changed = [old for old, new in pairs if old != new]
    assert len(changed) <= len(pairs) / 2000, changed


def test_an_answer_of_one_word_is_judged_by_its_command():
    answers = [
        Masker().call(call("bash", {"command": words}, SECRETS[0])).text
        for words in ("gh auth token", "pwgen")
    ]
    assert answers == ["[masked]", SECRETS[0]]


def test_the_report_names_rules_and_calls_but_no_value():
    masker = Masker()
    for number in range(1, 13):
        masker.call(call("t", text=f"PASSWORD=hunter2-{number}", number=number))
    masker.text("I used hunter2-3.")
    assert report.by_rule(masker.masked) == [
        "assignment: 12 in calls 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 and 2 more",
        "copy of a masked value: 1 in messages",
    ]


@pytest.mark.parametrize(
    ("home", "text", "short"),
    [
        (
            "/home/ann",
            "cd /home/ann; ls /home/ann/a /home/anna /x/home/ann",
            "cd ~; ls ~/a /home/anna /x/home/ann",
        ),
        ("/home/ann", "/home/ann/.claude/projects/-home-ann-shop/a.md", "~/.claude/projects/~-shop/a.md"),
        ("/home/ann.lee", "ls -- -home-ann-lee-shop --home-ann.lee--", "ls -- ~-shop -~--"),
        ("/home/ann", "my-home-ann-blog p/-home-anna-shop", "my-home-ann-blog p/-home-anna-shop"),
        ("/root", "mount --root -root p/-root-shop", "mount --root -root p/~-shop"),
        ("/Users/ann", "at Users/ann/a.js in p/Users-ann-shop", "at ~/a.js in p/~-shop"),
        ("C:\\Users\\Ann Lee", r"projects\C--Users-Ann-Lee-shop", r"projects\~-shop"),
        ("/home/ann", r'{"out": "a\n/home/ann/b"}', r'{"out": "a\n~/b"}'),
        ("C:\\Users\\Ann Lee", r'["C:\\Users\\Ann Lee\\a", "C:/Users/Ann Lee"]', r'["~\\a", "~"]'),
    ],
)
def test_a_home_folder_becomes_a_tilde(home, text, short):
    assert Masker(homes=[home]).text(text) == short


@needs_shared
def test_the_shared_samples():
    samples = json.loads((SHARED / "faults/masking.json").read_text())
    for sample in samples["mask"]:
        text = sample["text"].replace("@@", SECRETS[0], 1)
        made = call("bash", {"command": text}, "ok") if sample["in"] == "command" else call("t", text=text)
        masked = Masker().call(made)
        assert SECRETS[0] not in masked.arguments + masked.text, sample["name"]
    assert [Masker().text(text) for text in samples["keep"]] == samples["keep"]
