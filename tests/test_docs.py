"""The manual says what the product does."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import docx
import pytest
from support.pools import revenue_case

from sverka.cli.main import build_app, run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"(?ms)^ *```{language}\n(.*?)^ *```", page.read_text(encoding="utf-8"))


def test_the_readme_shows_the_real_output_of_the_demo(capfd):
    assert run(["demo"]) == 0
    assert capfd.readouterr().out.startswith(blocks(ROOT / "README.md", "text")[0])


def test_the_command_reference_is_current():
    generated = runpy.run_path(str(ROOT / "docs/reference.py"))["reference"]()
    assert (ROOT / "docs/commands.md").read_text(encoding="utf-8") == generated, "Run `make docs`."


@each_page
def test_every_command_shown_is_one_that_sverka_takes(page):
    script = "\n".join(blocks(page, "sh")).replace("\\\n", " ")
    for command in re.findall(r"(?m)^\s*sverka (.*?)(?: [>|&<].*)?$", script):
        function, *_ = build_app().parse_args(
            shlex.split(command, comments=True), exit_on_error=False, print_error=False
        )
        assert function.__module__.startswith("sverka.cli.")


@each_page
def test_every_link_leads_somewhere(page):
    text = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize(
    ("page", "printed"), [("verify.md", "$4,200 unchecked"), ("batches.md", "q1")]
)
def test_the_python_examples_that_need_no_model_run(page, printed, capsys):
    case = revenue_case("cases/q1")
    shutil.copytree(case / "workspace", "data")
    shutil.copy(case / "spec/task.md", "task.md")
    for name in "ab":
        document = docx.Document()
        document.add_paragraph("Marketing spend in 2025 was €7,731,904.")
        document.save(f"{name}.docx")
    for code in blocks(ROOT / "docs" / page, "python"):
        exec(code, {})
    assert printed in capsys.readouterr().out
