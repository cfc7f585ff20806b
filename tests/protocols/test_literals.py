import pytest

from sverka.protocols.cited.literals import unfounded
from sverka.protocols.cited.markdown import escape

FAITHFUL = [
    ("Quill 4.2 adds retries.", "Retries arrived in Quill 4.2.1."),
    ("It needs Python 3.10.", "Requires Python >=3.10"),
    ("It handles 1200 jobs.", "Up to 1,200 jobs."),
    ("Revenue was $1.2M.", "Revenue: $1,204,000"),
    ("It was released on 4 March 2025.", "Released 2025-03-04."),
    ("It was released in 2025.", "Released 2025-03-04."),
    ("The timeout is 5.", "timeout = 5.0"),
    ("The docs say “at least once … on restart”.", "Jobs run At least  once, even on restart."),
    ("It's the users' choice, isn't it?", "Anything."),
    ("The default is `http://localhost:11434`.", 'host: str = "http://localhost:11434"'),
    ('The default is `model = "none"`.', 'model: str = "none"'),
    ("Set `APP_PORT`.", 'env_prefix="APP_"\nport: int'),
    ("Выручка составила 1 204,5 млн руб.", "Выручка — 1 204,5 млн руб."),
    ("营收为120万元。", "公司营收120万元"),
    ("It retries five times.", "It retries 5 times."),
    ("It retries 5 times.", "It retries five times."),
    ("It has two brokers.", "Version 4 runs on Redis and on RabbitMQ."),
]
UNFAITHFUL = [
    ("Quill 4.2.1 adds retries.", "Retries arrived in Quill 4.2.", "4.2.1"),
    ("Quill 4.2 adds retries.", "Retries arrived in Quill 4.19.", "4.2"),
    ("Quill 4.2 adds retries.", "Retries arrived in Quill 4.21.0.", "4.2"),
    ("It needs Python 3.1.", "Requires Python 3.10", "3.1"),
    ("It needs Python 3.10.", "Requires Python 3.1", "3.10"),
    ("It has 4 workers.", "Version 4.2.1 has workers.", "4"),
    ("It takes 30 days.", "It takes 30 hours.", "30"),
    ("It costs €40.", "It costs $40.", "40"),
    ("It cost $5 billion.", "It cost $5 million.", "5"),
    ("It was released on 5 March 2025.", "Released 2025-03-04.", "5 March"),
    ('The docs say "exactly once".', "Jobs run at least once.", "exactly once"),
    ("The docs say 'exactly once'.", "Jobs run at least once.", "exactly once"),
    ("Сказано: «ровно один раз».", "Не менее одного раза.", "ровно"),
    ("See https://a.example/bench.", "See https://a.example/benchmarks.", "a.example/bench"),
    ("Set OLLAMA_URL.", "The Ollama URL is in OLLAMA_HOST.", "OLLAMA_URL"),
    ("Call `reload()`.", "Call restart().", "reload"),
    ("It retries seven times.", "It retries 5 times.", "7"),
    ("It handles ninety thousand jobs.", "It handles many jobs.", "90,000"),
]


@pytest.mark.parametrize(("text", "source"), FAITHFUL)
def test_a_faithful_statement_passes(text, source):
    assert unfounded(text, [source]) == []


@pytest.mark.parametrize(("text", "source", "named"), UNFAITHFUL)
def test_what_the_source_lacks_is_named(text, source, named):
    (fault,) = unfounded(text, [source])
    assert named in fault


def test_a_name_vouches_for_itself_and_not_for_a_figure():
    assert unfounded("S3 is durable.", ["It is durable."], names="S3") == []
    assert unfounded("It keeps 3 copies.", ["It keeps copies."], names="S3") == ["the figure 3"]


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("![x](http://a.example/?q) [2]", r"!\[x\](http://a.example/?q) \[2\]"),
        ("<img src=x>\n\n# Sources", r"\<img src=x> # Sources"),
        ("# Title", r"\# Title"),
        ("1. First", r"1\. First"),
        ("1.5 is `a[0] <b>` in MY_NAME", "1.5 is `a[0] <b>` in MY_NAME"),
        ("``a` <b> `", r"`a` \<b> \`"),
    ],
)
def test_a_models_text_stays_text(text, safe):
    assert escape(text) == safe
