import os
from pathlib import Path

import pytest
from support.reading import texts, written

from sverka.documents import listing
from sverka.documents.listing import list_files
from sverka.documents.reader import read_many
from sverka.records.errors import UsageError
from sverka.roles.sources.files import files_in
from sverka.runs.folder import MANIFEST, Manifest

KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\nbm90IGEga2V5\n"


def names(root, **options):
    return [file.name for file in list_files(root, **options) if not file.refusal]


def left_out(root):
    """For each file that is not read, whether a run can pass without it."""
    return {d.name: d.gaps[0].minor for d in read_many(list_files(root)) if not d.sha256}


@pytest.mark.parametrize(
    "name",
    [
        *(".git/config", ".sverka/runs/a/report.md", "~$report.docx", ".DS_Store", "~WRL0001.tmp"),
        *("5A1C0F00.tmp", "pptA9F2.tmp", ".~lock.a.odt#", "report.md.text.txt"),
    ],
)
def test_litter_and_views_are_read_only_when_named(name):
    written("in/report.md", "a")
    path = written(f"in/{name}", "b")
    assert (names("in"), left_out("in"), names(path)) == (["report.md"], {}, [path.name])


@pytest.mark.parametrize("name", [".env", "app/.env.local", "tls/server.PEM", "credentials.json"])
def test_a_store_of_keys_is_listed_and_read_only_when_named(name):
    path = written(f"in/{name}", "b")
    assert (names("in"), left_out("in"), names(path)) == ([], {name: True}, [path.name])


def test_work_under_the_name_of_a_secret_or_a_view_is_not_lost():
    written("in/credentials/diploma.pdf", "a")
    written("in/pitch.key", b"PK\x03\x04")
    written("in/gone.xlsx.cells.tsv", "a")
    assert left_out("in") == {"credentials": False, "pitch.key": False}
    assert names("in") == ["gone.xlsx.cells.tsv"]


def test_a_private_key_under_any_name():
    written("in/deploy", KEY)
    written("in/keys.txt", "The keys hang by the door.")
    assert (names("in"), left_out("in")) == (["keys.txt"], {"deploy": True})


def test_an_earlier_run_is_no_source_wherever_it_was_put():
    manifest = Manifest(protocol="verify", case="a", request={}, settings={})
    written(f"in/out/{MANIFEST}", manifest.model_dump_json(indent=2))
    written("in/out/deliverables/note.md", "a")
    written("in/training/run.json", '{"loss": 0.2}')
    assert names("in") == ["training/run.json"]
    assert names("in/out/deliverables") == ["note.md"]


@pytest.mark.parametrize("marks", [[], [".git/HEAD"], ["plot.py"]])
def test_gitignore_hides_nothing_in_a_folder_of_documents(marks):
    for name in (".gitignore", "rates.csv", *marks):
        written(f"in/{name}", "*.csv")
    assert "rates.csv" in names("in")


@pytest.mark.parametrize("marks", [["package.json"], [".git/HEAD", "src/app.go"]])
def test_what_a_repository_of_code_ignores_is_named(marks):
    written("in/.gitignore", "build/\ndata/\n*.log\n!keep.log\n")
    for name in ("build/a.js", "data/2025/rates.csv", "a.log", "keep.log", *marks):
        written(f"in/{name}", "{}")
    assert left_out("in") == {"a.log": True, "build": True, "data": False}
    assert {"a.log", "build/a.js", "keep.log"} <= set(names("in", rollout="r1"))
    both = files_in([Path("in"), Path("in/data")])
    assert [file.name for file in both if "data" in file.name] == ["data/2025/rates.csv"]


def test_a_link_in_a_rollout_never_leads_outside_it():
    written("private/salary.txt", "Salary 900")
    written("r1/note.md", "Mine")
    links = {"file.txt": "../private/salary.txt", "folder": "../private", "own.md": "note.md"}
    for name, target in (links | {"twice.txt": "file.txt", "loop": "."}).items():
        Path("r1", name).symlink_to(target)
    documents = {d.name: d for d in read_many(list_files("r1", rollout="r1"))}
    assert {name: texts(d) for name, d in documents.items()} == {
        **{name: [] for name in ("file.txt", "folder", "twice.txt")},
        **{name: ["Mine"] for name in ("note.md", "own.md")},
    }
    assert "leads outside the rollout" in documents["twice.txt"].gaps[0].reason


def test_a_link_out_of_the_sources_is_named_and_followed_only_if_the_user_names_it():
    for name in ("shared/prices.csv", "home/pay.md", "in/a.md", "in/.env"):
        written(name, "a,1")
    links = {"data": "../shared", "b.md": "../home/pay.md", "up": "..", "c.md": ".env"}
    for name, target in (links | {"again.md": "a.md"}).items():
        Path("in", name).symlink_to(target)
    assert names("in") == ["a.md"]
    assert left_out("in") == {".env": True, "c.md": True, "b.md": False, "data": False, "up": False}
    both = {file.name: bool(file.refusal) for file in files_in([Path("in"), Path("in/data")])}
    assert (both["data/prices.csv"], both["in/b.md"], "in/data" in both) == (False, True, False)


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes")
def test_a_pipe_and_a_broken_link_are_listed_as_unread():
    Path("in").mkdir()
    os.mkfifo("in/pipe.txt")
    Path("in/gone.md").symlink_to("nowhere")
    assert [bool(document.gaps) for document in read_many(list_files("in"))] == [True, True]


def test_a_missing_folder_and_too_many_files(monkeypatch):
    with pytest.raises(UsageError, match="does not exist"):
        list_files("in")
    monkeypatch.setattr(listing, "MAX_FILES", 1)
    for name in "ab":
        written(f"in/{name}.md", "a")
    with pytest.raises(UsageError, match="Name the folders that matter"):
        list_files("in")
