"""Post a review on its pull request. The Action runs `python -m sverka.integrations.github RUN`."""

import json
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx2

from sverka.report.pull_request import COMMENT, INLINE

MARK = "<!-- sverka review -->\n"
MAX_CHARACTERS = 60_000
# GitHub blocks a token that posts many comments at once.
MAX_INLINE = 20


def post(client: httpx2.Client, run: Path, repository: str, number: int, commit: str) -> None:
    """Keep one comment up to date, and comment once on each faulty line of the diff."""
    issues, pull = f"/repos/{repository}/issues", f"/repos/{repository}/pulls/{number}"
    # The token of a workflow has no user of its own, and writes as this one.
    me = client.get("/user")
    login = me.json()["login"] if me.is_success else "github-actions[bot]"
    body = {"body": MARK + (run / COMMENT).read_text(encoding="utf-8")[:MAX_CHARACTERS]}
    said = _comments(client, f"{issues}/{number}/comments", login)
    if earlier := next((c["id"] for c in said if c["body"].startswith(MARK)), None):
        client.patch(f"{issues}/comments/{earlier}", json=body).raise_for_status()
    else:
        client.post(f"{issues}/{number}/comments", json=body).raise_for_status()
    posted = {c["body"].partition("\n")[0] for c in _comments(client, f"{pull}/comments", login)}
    diagnostics = map(json.loads, (run / INLINE).read_text(encoding="utf-8").splitlines())
    new = [diagnostic for diagnostic in diagnostics if _mark(diagnostic) not in posted]
    # The other places of a class mostly lie outside the diff, so they come last.
    for diagnostic in sorted(new, key=lambda d: "." in d["code"]["value"])[:MAX_INLINE]:
        reply = client.post(f"{pull}/comments", json=_inline(diagnostic, commit))
        # 422 is for a line outside the diff. The main comment names it.
        if reply.status_code != 422:
            reply.raise_for_status()


def _comments(client: httpx2.Client, path: str, login: str) -> Iterator[dict[str, Any]]:
    """Only our own count, since anyone can copy a mark."""
    page, more = 1, True
    while more:
        reply = client.get(path, params={"per_page": 100, "page": page}).raise_for_status()
        yield from (c for c in reply.json() if (c["user"] or {}).get("login") == login)
        page, more = page + 1, "next" in reply.links


def _mark(diagnostic: dict[str, Any]) -> str:
    return f"<!-- sverka finding {diagnostic['code']['value']} -->"


def _inline(diagnostic: dict[str, Any], commit: str) -> dict[str, Any]:
    body = f"{_mark(diagnostic)}\n{diagnostic['message']}"
    for suggestion in diagnostic["suggestions"]:
        fence = max(["``", *re.findall("`+", suggestion["text"])], key=len) + "`"
        body += f"\n\n{fence}suggestion\n{suggestion['text']}\n{fence}"
    where = diagnostic["location"]
    first, last = (where["range"][end]["line"] for end in ("start", "end"))
    fields = {
        "body": body,
        "commit_id": commit,
        "path": where["path"],
        "line": last,
        "side": "RIGHT",
    }
    return fields | ({"start_line": first, "start_side": "RIGHT"} if first < last else {})


def main(run: Path) -> None:
    """A failure to post is a warning: the verdict is the job's status, and its summary has it."""
    variables = os.environ
    pull = json.loads(Path(variables["GITHUB_EVENT_PATH"]).read_bytes())["pull_request"]
    headers = {
        "Authorization": f"Bearer {variables['GITHUB_TOKEN']}",
        "Accept": "application/vnd.github+json",
    }
    with httpx2.Client(base_url=variables["GITHUB_API_URL"], headers=headers, timeout=30) as client:
        try:
            post(client, run, variables["GITHUB_REPOSITORY"], pull["number"], variables["HEAD"])
        except httpx2.HTTPError as error:
            cause = str(error).partition("\n")[0]
            print(
                f"::warning::The review was not posted: {cause}. The job needs "
                "`pull-requests: write`, which a pull request from a fork does not get."
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
