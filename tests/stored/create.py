"""Write `format-1.zip`: what users of format 1 have on disk.

Run it on the code of that format: `PYTHONPATH=CHECKOUT_OF_d39fc2d/src python create.py`. Paths in
the files are stored as @ROOT@, for the test to fill in.
"""

import os
import re
import subprocess
import tempfile
import zipfile
from pathlib import Path

import sverka
from sverka.roles.models.model import ModelError
from sverka.roles.scripted import Scripted

FILES = {
    "sources/accounts.csv": "Item,2025 (EUR thousand),2024 (EUR thousand)\n"
    "Revenue,1200,1000\nCosts,700,650\n",
    "sources/terms.md": "# Terms\n\nThe fee is $120 a month.\n\n"
    "Either side may end it by letter.\n",
    "a.md": "Revenue was €1.2 million in 2025, up 20%. The fee is $120 a month. It can end.\n",
    "b.md": "Revenue was $1.2 million in 2025, up 20%. Profit was €500,000. "
    "The fee is $210 a month.\n",
    "skills/fees/SKILL.md": "---\nname: fees\ndescription: Fees.\nmetadata:\n  format: '1'\n"
    "  phases: challenger, builder\n---\nLook for a later fee.\n",
    "config/sverka.toml": 'format = 1\nmax_calls = 77\nbuilder_model = "none"\n',
    "repo/app.py": "def fee():\n    return 120\n",
}
FEE = "The fee is $120 a month."


def said(request):
    id = re.search(r"\[([0-9a-f]+\.\d+)\] [^\n]*The fee is", request.prompt)[1]
    return [{"text": FEE, "source": [id]}]


def git(*words):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *words], check=True, capture_output=True)


def make_runs():
    pool = {"task": "Sum up 2025.", "sources": "sources", "rollouts": ["a.md", "b.md"]}
    sverka.verify(**pool, out="runs/verify")
    sverka.check("b.md", sources="sources", out="runs/check")
    sverka.verify(**pool, model="host", skills="skills", out="runs/verify-waiting")
    sverka.verify(
        **pool, model=Scripted({"*": ModelError("request", "Down.")}), out="runs/verify-incomplete"
    )
    script = {
        "researcher": lambda request: {"notes": said(request)},
        "writer": lambda request: {"statements": said(request)},
        "reviewer": {"passed": True, "issues": []},
    }
    sverka.write("What is the fee?", sources="sources", model=Scripted(script), out="runs/write")
    sverka.write("What is the fee?", sources="sources", model="host", out="runs/write-waiting")
    sverka.research(
        "What is the fee?",
        subjects=["Fee"],
        sources="sources",
        model="host",
        out="runs/research-waiting",
    )
    os.chdir("repo")
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "Start")
    Path("app.py").write_text("def fee():\n    return 130\n")
    done = {"checked": "Read it.", "vote": "done"}
    model = Scripted({"*": {"verdict": "pass"}, "voter": done, "skeptic": done})
    sverka.review(model=model, out="../runs/review")
    sverka.review(model="host", fresh=True, out="../runs/review-waiting")


target = Path(__file__).absolute().with_name("format-1.zip")
with (
    tempfile.TemporaryDirectory() as root,
    zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive,
):
    os.chdir(root)
    os.environ.update(SVERKA_CONFIG=f"{root}/config", XDG_CACHE_HOME=f"{root}/cache")
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    make_runs()
    for path in sorted(Path(root).rglob("*")):
        name = path.relative_to(root).as_posix()
        if path.is_dir():
            archive.mkdir(name)
        elif "/hooks/" not in name:
            archive.writestr(name, path.read_bytes().replace(root.encode(), b"@ROOT@"))
