import asyncio
from pathlib import Path

import pytest
from support.verifying import corpus_of

from sverka.records.errors import UsageError
from sverka.roles.evidence_tools import source_tools

FILES = {
    "fees.csv": "name,fee\nAnn,10\nBob,25\nBob,25\n",
    "policy.md": "# Fees\n\nThe cap is $9,611,204.\n\nRepeats do not count.\n",
}


@pytest.fixture
def views():
    return {}


@pytest.fixture
def call(views):
    sources = corpus_of(Path("sources"), FILES)
    tools = {tool.name: tool for tool in source_tools(sources, views, images=True)}
    assert {name: tool.rerun for name, tool in tools.items()} == {
        "search": False,
        "read": False,
        "query": True,
    }
    return lambda name, **arguments: asyncio.run(tools[name].call(arguments))


@pytest.mark.parametrize("query", ["cap", "9611204", "9.6 million"])
def test_search_finds_words_and_numbers(call, query):
    assert "@6 The cap is $9,611,204." in call("search", query=query)


def test_search_says_when_nothing_matches(call):
    assert call("search", query="cap", file="fees.csv") == "Nothing in fees.csv matches."
    assert "No passage has: zebra" in call("search", query="zebra cap")


def test_read_takes_a_locator_or_numbers(call):
    assert call("read", file="policy.md", at="L5").endswith("\n@7 Repeats do not count.")
    assert call("read", file="", at="@2-3").endswith("@1 name|fee\n@2 Ann|10\n@3 Bob|25")
    with pytest.raises(UsageError, match=r"There are: fees\.csv, policy\.md"):
        call("read", file="memo.docx")


def test_a_view_is_kept_only_if_it_works(call, views):
    assert "2 rows" in call("query", sql="view once = select distinct * from fees")
    assert call("query", sql="select sum(fee) / 2 half from once") == "half\n17.5\n(1 rows)"
    with pytest.raises(UsageError, match="no such column"):
        call("query", sql="view broken = select cost from fees")
    assert views == {"once": "select distinct * from fees"}
