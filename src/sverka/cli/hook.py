"""`sverka hook`: make a review a gate."""

import json
import os
import shutil
import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import Literal

from cyclopts import App

from sverka.api.review import fulfil
from sverka.api.running import wait
from sverka.cli.instructions import program
from sverka.cli.options import Flag, Shared
from sverka.cli.output import emit, say
from sverka.cli.review import Judging
from sverka.integrations import git_hook, overrides, stop_hook
from sverka.protocols.review.repository import Repository
from sverka.records.errors import UsageError

Gate = Literal["git", "claude"]
app = App(name="hook", help="Enforce reviews in git and Claude Code.")


@app.command(sort_key=1)
def install(
    gate: Gate = "git", /, *, judging: Judging = Judging(), shared: Shared = Shared()
) -> None:
    """Add a hook to this repository, beside those already there. It keeps the flags given here.

    Parameters
    ----------
    gate
        git reviews every push. claude reviews the change whenever Claude Code is about to stop.
    """
    judging.run_options(shared).settings().require_model("hook")
    flags = []
    for flag, value in (asdict(judging) | asdict(shared)).items():
        if value is not None and value is not False and value != "" and flag != "as_json":
            flags.append(f"--{flag.replace('_', '-')}" + ("" if value is True else f"={value}"))
    (name,) = program()
    if gate == "git":
        # A desktop client runs hooks without the shell's PATH.
        path = git_hook.install(_here(), [shutil.which(name) or name, "hook", "pre-push", *flags])
    else:
        path = stop_hook.install(_here(), [name, "hook", "stop", *flags])
    say(f"Installed in {path}")


@app.command(sort_key=2)
def uninstall(gate: Gate = "git", /) -> None:
    """Take our hook out, and leave the others."""
    path = (git_hook if gate == "git" else stop_hook).uninstall(_here())
    say(f"Taken out of {path}" if path else "It was not installed.")


@app.command(sort_key=3)
def override(reason: str, /, *, commit: str = "HEAD", working_tree: Flag = False) -> None:
    """Let one exact state of the files through the hooks, and record who did so and why.

    Parameters
    ----------
    reason
        Why it may go through.
    commit
        The commit to be pushed.
    working_tree
        The files as they are now, in place of a commit.
    """
    here = _here()
    tree = here.working_tree([]) if working_tree else here.tree(here.commit(commit))
    say(f"{overrides.record(here, tree.id, reason)}\nRecorded in {overrides.log_of(here)}")


@app.command(sort_key=4)
def pre_push(
    *, pre_commit: Flag = False, judging: Judging = Judging(), shared: Shared = Shared()
) -> int:
    """Review what is being pushed. Git runs this.

    Parameters
    ----------
    pre_commit
        Take the range from the pre-commit tool, and not from standard input.
    """
    here, worst = _here(), 0
    if pre_commit:
        pushes = git_hook.pushes_of_pre_commit(here, os.environ)
    else:
        pushes = git_hook.pushes(here, os.fsdecode(sys.stdin.buffer.read()))
    for push in dict.fromkeys(pushes):
        if granted := overrides.find(here, here.tree(push.head).id):
            say(str(granted))
            continue
        order = replace(judging.order(), base=push.base, head=push.head)
        way_past = f'sverka hook override "REASON" --commit {push.head}'
        try:
            options = judging.run_options(shared)
            options.settings().require_model("review")
            if (rest := git_hook.still_to_review(here, order, options)) is None:
                print(f"{push.head} has passed its review already.", file=sys.stderr)
                continue
            code = emit(wait(fulfil(rest, options)), shared.as_json)
        except UsageError as error:
            raise UsageError(f"{error} To push without a review: {way_past}") from error
        if code:
            print(
                f"\nThe push is stopped. A person can let it through: {way_past}", file=sys.stderr
            )
        worst = max(worst, code)
    return worst


@app.command(sort_key=5)
def stop(*, judging: Judging = Judging(), shared: Shared = Shared()) -> None:
    """Review an agent's change at the end of its turn. Claude Code runs this."""
    # An agent that plays one of our own roles is not to be reviewed.
    if os.environ.get("SVERKA_ROLE"):
        return
    try:
        event = stop_hook.Stop.model_validate_json(sys.stdin.buffer.read())
        project = _here(Path(os.environ.get("CLAUDE_PROJECT_DIR") or event.cwd))
        here = stop_hook.worktree_in_use(project, event.cwd)
        # Trust is given to the project's own settings file, so that one counts in a worktree too.
        os.chdir(project.root)
        options = judging.run_options(replace(shared, quiet=True))
        options.given = options.settings().model_dump(exclude_unset=True)
        os.chdir(here.root)
        reply = wait(stop_hook.answer(here, event, judging.order(), options))
    except Exception as error:
        # Whatever went wrong is ours, and nothing that the agent could mend.
        reply = {"systemMessage": f"sverka could not review the change: {error}"}
    say(json.dumps(reply))


def _here(folder: Path = Path()) -> Repository:
    if repository := Repository.around(folder):
        return repository
    raise UsageError("This folder is not in a git repository. Go to one.")
