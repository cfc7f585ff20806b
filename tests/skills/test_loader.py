import os
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.pools import REVENUE_ROLES, revenue_case
from support.verifying import write

import sverka
from sverka.records.errors import UsageError
from sverka.roles.scripted import Scripted, call
from sverka.skills.loader import LIBRARY, load_skills, read_lines, read_skill
from sverka.skills.skill import choose


def names(phase, files, about=""):
    return {skill.name for skill in choose(load_skills(), phase, files, about, 10_000).shown}


def test_a_role_gets_only_the_skills_that_apply():
    note, book = names("challenger", ["note.md"]), names("challenger", ["out/Model.XLSX"])
    assert {"versions", "periods", "units", "signs", "definitions", "omissions"} <= note & book
    assert (note - book, book - note) == ({"research"}, {"workbooks"})
    assert "omissions" not in names("resolver", ["note.md"])
    assert "patches" in names("resolver", ["fix.patch"])
    assert "contracts" in names("resolver", ["memo.docx"], "Проверь Договор поставки")


def test_the_library_follows_the_agent_skills_format():
    for skill in load_skills():
        assert skill.path == LIBRARY / skill.name / "SKILL.md"
        assert 0 < len(skill.description) <= 1024


def test_a_veriharness_skill_loads_though_it_is_no_yaml(tmp_path):
    text = (
        "---\nname: sums\ndescription: Use when: totals matter\n"
        "applies-to: *.xlsx, *.xlsm\nphase: fals, adjudicate\n---\nAdd them up.\n"
    )
    files = {"sums/SKILL.md": text, "sums/scripts/add.py": "a -> b"}
    [skill] = load_skills([write(tmp_path, files)], library=False)
    assert (skill.phases, skill.applies_to) == (("challenger", "judge"), ("*.xlsx", "*.xlsm"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_plain_lines_are_skills(tmp_path, encoding):
    text = (
        "# Наши ошибки\r\n\r\n- Выручка указана вместе с НДС -> сверьте сумму без налога\r\n"
        "2. Old price list => look for a later one\r\nJust a note.\r\n"
    )
    skills = load_skills([write(tmp_path, {"a.txt": text.encode(encoding)})], library=False)
    assert [skill.name for skill in skills] == ["выручка-указана-вместе-с-ндс", "old-price-list"]
    assert skills[1].body.endswith("Old price list: look for a later one")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("SKILL.md", "No front matter.", "is not a skill"),
        ("SKILL.md", "---\ndescription: d\nphase: jduge\n---\nText", "names the phase jduge"),
        ("SKILL.md", "---\ndescription: d\nmetadata:\n  format: 2\n---\nText", "Upgrade"),
        ("list.txt", "Nothing here has an arrow.", "holds no skill"),
    ],
)
def test_a_bad_skill_is_refused(tmp_path, name, text, words):
    with pytest.raises(UsageError, match=words):
        load_skills([write(tmp_path, {name: text}) / name])


def test_the_users_and_the_projects_skills_reach_the_roles():
    own = "---\nname: units\ndescription: Ours.\n---\nWe count in crates."
    write(Path(os.environ["XDG_CONFIG_HOME"]), {"sverka/skills/mine.txt": "Lost pallets -> count"})
    write(Path.cwd(), {".sverka/skills/units/SKILL.md": own})
    model = Scripted(REVENUE_ROLES)
    sverka.verify(revenue_case("case"), model=model)
    brief = model.requests[0].instructions
    assert "Lost pallets: count" in brief
    assert "We count in crates." in brief
    assert brief.count("## units") == 1


def test_a_skill_too_long_for_the_brief_is_listed_and_read_on_request(tmp_path):
    body = "Count the crates again. " * 2000
    write(tmp_path, {"crates/SKILL.md": f"---\ndescription: About crates.\n---\n{body}"})
    model = Scripted(REVENUE_ROLES | {"challenger": [call("skill", name="crates"), {"lines": []}]})
    sverka.verify(revenue_case("case"), model=model, skills=tmp_path)
    last = [request for request in model.requests if request.role == "challenger"][-1]
    assert "- crates: About crates." in last.instructions
    assert "Count the crates" not in last.instructions
    assert "Count the crates" in last.turns[0].results[0].result


PIECES = ["---\n", "\n", "name: ", "description: ", "metadata:\n  ", "phase: ", "*", "&a ", "["]


@given(st.lists(st.sampled_from([*PIECES, "->", "fals", "{", "!!x "]) | st.text(max_size=3)))
def test_any_text_is_a_skill_or_a_refusal(pieces):
    text = "---\n" + "".join(pieces) + "\n---\nText"
    assert all(skill.name for skill in read_lines(Path("a.txt"), text))
    with suppress(UsageError):
        assert read_skill(Path("a/SKILL.md"), text).name
