import os
from pathlib import Path

import pytest
from support.reading import texts, written

from sverka.documents import listing
from sverka.documents.listing import list_files
from sverka.documents.reader import read_many
from sverka.records.errors import UsageError
from sverka.runs.folder import MANIFEST, Manifest

KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\nbm90IGEga2V5\n"


def names(root, **options):
    return [file.name for file in list_files(root, **options)]


@pytest.mark.parametrize(
    "name",
    [
        *(".env", "app/.env.local", "id_rsa", "tls/server.PEM", ".ssh/config", "credentials.json"),
        *(".git/config", ".sverka/runs/a/report.md", "~$report.docx", ".DS_Store"),
        *("model.xlsx.cells.tsv", "note.docx.text.txt"),
    ],
)
def test_secrets_litter_and_views_are_read_only_when_named(name):
    written("in/report.md", "a")
    path = written(f"in/{name}", "b")
    assert (names("in"), names(path)) == (["report.md"], [path.name])


def test_a_private_key_under_any_name():
    written("in/deploy", KEY)
    written("in/robot.json", '{"private_key": "' + KEY.replace("\n", "\\n") + '"}')
    written("in/keys.txt", "The keys hang by the door.")
    assert names("in") == ["keys.txt"]


def test_an_earlier_run_is_no_source_wherever_it_was_put():
    manifest = Manifest(protocol="verify", case="a", request={}, settings={})
    written(f"in/out/{MANIFEST}", manifest.model_dump_json(indent=2))
    written("in/out/deliverables/note.md", "a")
    written("in/training/run.json", '{"loss": 0.2}')
    assert names("in") == ["training/run.json"]
    assert names("in/out/deliverables") == ["note.md"]


def test_gitignore_holds_for_sources_but_cannot_hide_a_deliverable():
    written("in/.gitignore", "build/\n*.log\n!keep.log\n")
    for name in ("build/a.md", "a.log", "keep.log"):
        written(f"in/{name}", "a")
    assert names("in") == ["keep.log"]
    assert names("in", rollout="r1") == ["a.log", "build/a.md", "keep.log"]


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


def test_a_link_among_sources_is_followed_unless_to_a_secret():
    written("shared/prices.csv", "a,1")
    written("home/.env", "KEY=1")
    Path("in").mkdir()
    for name, target in {"data": "../shared", "notes.txt": "../home/.env", "up": ".."}.items():
        Path("in", name).symlink_to(target)
    assert names("in") == ["data/prices.csv"]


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
