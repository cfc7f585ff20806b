"""Make the example repository, with a new route that is not committed yet.

python examples/orders/create.py FOLDER
"""

import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def create(folder: Path) -> None:
    def git(*arguments: str) -> None:
        subprocess.run(["git", "-C", folder, *arguments], check=True)

    shutil.copytree(HERE / "shop", folder, ignore=shutil.ignore_patterns("__pycache__"))
    (folder / ".gitignore").write_text("__pycache__/\n", encoding="utf-8")
    git("init", "--quiet", "--initial-branch=main")
    git("config", "user.name", "Example")
    git("config", "user.email", "example@example.invalid")
    git("add", ".")
    git("commit", "--quiet", "--message=Serve orders, invoices and customers")
    git("apply", str(HERE / "change.patch"))


if __name__ == "__main__":
    if len(sys.argv) != 2 or Path(sys.argv[1]).exists():
        sys.exit("Name one folder that does not exist yet.")
    create(Path(sys.argv[1]))
