import pytest
from support.keys import AWS, GITHUB, OPENAI, PEM, PEM_LINES, random_text

from sverka.language.secrets import covered, find_secrets, restored

HEX = random_text(32, "0123456789abcdef")
JWT = f"eyJ{random_text(20)}.eyJ{random_text(40)}.{random_text(43)}"


def masked(text, is_code=False):
    return covered(text, find_secrets(text, is_code=is_code))


@pytest.mark.parametrize("around", ["{}", "Use {}.", "({}), then", 'k = "{}"', "a,{},b", "钥{}匙"])
@pytest.mark.parametrize("key", [OPENAI, GITHUB, AWS, JWT, f"shpat_{HEX}", f"dapi{HEX}"])
def test_a_key_is_masked_by_its_shape_alone(key, around):
    assert masked(around.format(key), True) == around.format(f"[secret{'•' * (len(key) - 8)}]")


@pytest.mark.parametrize(
    ("around", "secret"),
    [
        ('DB_PASSWORD = "{}"', "correct horse battery"),
        ('password: str = "{}"', "swordfish"),
        ('{{"clientSecret": "{}", "id": 7}}', "supersecretvalue"),
        ('{{\\"password\\": \\"{}\\"}}', "hunter22"),
        ("os.environ['API_KEY'] = '{}'", HEX),
        ('os.getenv("DB_PASSWORD", "{}")', "hunter22"),
        ("export PGPASSWORD={}", "swordfish"),
        ("postgres://app:{}@db.example/sales", "p@ss!w0rd"),
        ("redis://:{}@cache:6379", "swordfish"),
        ("https://{}@git.example/a.git", HEX),
        ("https://a.example/x?id=7&token={}&page=2", HEX),
        ("Server=db;User Id=sa;Password={};Timeout=30", "Sw0rd!fish"),
        ("Authorization: Bearer {}", HEX),
        ("Authorization: Basic {}", "YWxhZGRpbjpvcGVuc2VzYW1l"),
        ("<password>{}</password>", "hunter22"),
        ('<add key="ApiKey" value="{}"/>', HEX),
        ("The Wi-Fi password is {}. Ask Ann.", "Tr0ub4dor&3"),
        ("aws_secret_access_key = {}", random_text(20) + "/" + random_text(19)),
        ("The admin password for the billing portal is {}.", "Zima2025x"),
        ("- name: DB_PASSWORD\n  value: {}", "hunter22x"),
        ("curl -s -u ann:{} https://a.example", "swordfish"),
        ("CREATE USER ann WITH PASSWORD '{}';", "swordfish"),
        ("INSERT INTO users (id, password, seats) VALUES (1, '{}', 12);", "sword,fish"),
        ('get(url, auth=("ann", "{}"))', "swordfish"),
        ('WEATHER_KEY = "{}"', HEX),
        ('PASSWORD_PROD = "{}"', "swordfish"),
        ("jdbc:mysql://db/a?user=ann&password={}&ssl=1", "swordfish"),
        ("Пароль: {}", "Zima2025!"),
        ("密码：{}", "Qwer1234"),
    ],
)
def test_a_labelled_value_is_masked_and_nothing_around_it(around, secret):
    for is_code in (True, False):
        (found,) = find_secrets(text := around.format(secret), is_code=is_code)
        assert text[found.start : found.end] == secret


def test_a_bare_word_is_a_password_in_settings_and_a_variable_in_code():
    assert masked("password: swordfish\nport: 5432") == "password: [secret•]\nport: 5432"
    assert masked("Login admin, password Zima2025!") == "Login admin, password [secret•]"
    assert not find_secrets("password = swordfish")


@pytest.mark.parametrize(
    "text",
    [
        f"commit {random_text(40, '0123456789abcdef')}, sha256 {HEX}{HEX}, cache key: {HEX}",
        "order 550e8400-e29b-41d4-a716-446655440000, charge ch_3MmlLrLkdIwHu7ix0snN0B15",
        "IBAN DE89370400440532013000, ISIN US0378331005, $1,234,567.89, VIN 1HGCM82633A004352",
        f"https://docs.example/d/{random_text(44)}/edit and git@host:a/b.git",
        "risk-assessment-2024-final-version task-management-2025-overview",
        "max_tokens: 4096\ntoken: 1,250\nPassword: 34%\nForgot password: 1,204\npass: 12345",
        "The password is required. The secret is patience. Password: must be changed yearly.",
        "The password is 12 characters long, and the password is case-sensitive.",
        'password = request.form["password"]\ntoken = make_token(user1)\npassword: str',
        'password: ${DB_PASSWORD}\napi_key = "<your key>"\nPWD=/home/ann/work',
        'ask("Password: ") + ask("Again: ")\nlabels = {"password": "Enter your password"}',
        'get("password", "email")\nif password == other1: pass',
        "def load(key, password=None):\n    password = 0x0000",
        "Each password is SHA256 hashed. It needs credentials to run (https://a.example/1).",
        "Token: 0x6B175474E89094C44Da98b954EedeAC495271d0F",
        "https://example.org:8080/a?mail=ann@example.org",
    ],
)
def test_figures_ids_hashes_prose_and_code_stay(text):
    assert masked(text) == text


@pytest.mark.parametrize("text", [PEM, PEM.replace("\n", "\\n"), PEM.replace("\n", " "), PEM[:-43]])
def test_a_private_key_however_it_is_written(text):
    shown = masked(f"Before 12.\n{text}\nAfter 34.")
    assert not any(line[:8] in shown for line in PEM_LINES)
    assert "BEGIN RSA PRIVATE KEY" in shown
    assert shown.endswith("After 34.")


def test_a_column_in_plain_text():
    text = 'site,password,seats\na.example,"sword,fish",12\nb.example,123456,7\n\nTotal,19,0'
    assert masked(text) == text.replace("sword,fish", "[secret••]").replace("123456", "••••••")


def test_masking_twice_changes_nothing():
    once = masked(f"password: hunter22\napi_key={OPENAI}\nftp://a:swordfish@b\n{PEM}")
    assert not find_secrets(once, is_code=False)


def test_a_kept_mask_gets_its_secret_back_and_a_doubtful_one_does_not():
    shown, real = "a •••••• b ••••••", "a first1 b other2"
    assert restored("• A •••••• B ••••••", shown, real) == "• A first1 B other2"
    assert restored("gone", shown, real) == "gone"
    assert restored("only ••••••", shown, real) is None
    assert restored("cut ••••", shown, real) is None
