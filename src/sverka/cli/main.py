"""The `sverka` command. Each subcommand is imported only when it is run."""

import gc
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from sverka import stopping
from sverka.records.errors import UsageError

if TYPE_CHECKING:
    from cyclopts import App

# By group: each name, then its place under `sverka.cli` and its line in `sverka --help`.
GROUPS = {
    "Start here": {
        "demo": ("verify:demo", "Tie out an example memo, with no model and no network."),
        "check": (
            "verify:check",
            "Tie every claim of a document to its source, and correct a copy.",
        ),
        "open": ("open:open_run", "Go through a run in your browser, decide, and sign."),
        "doctor": ("doctor:doctor", "Say what is configured, reachable and missing."),
        "install": ("install:install", "Teach a coding agent to use sverka."),
    },
    "Other work": {
        "verify": ("verify:verify", "Pick the best of several attempts and correct it."),
        "write": ("write:write", "Write a document whose figures code works out."),
        "research": ("research:research", "Report only the claims that survive a hostile check."),
        "review": ("review:review", "Pass or block a diff, judged from independent angles."),
    },
    "Signing off": {
        "decide": ("decide:decide", "Accept, reject or dismiss one finding."),
        "answer": ("answer:answer", "Answer the questions that a run left for a person."),
        "sign": ("decide:sign", "Sign a run, and write the clean final files."),
        "audit": ("evidence:audit", "Check a run's evidence against the sources as they are now."),
    },
    "Runs and files": {
        "runs": ("runs:runs", "List runs with their status, tokens and cost."),
        "resume": ("runs:resume", "Go on with a run that stopped."),
        "read": ("read:read", "Print a file as the checks see it."),
        "search": ("evidence:search", "Search sources."),
        "compute": ("evidence:compute", "Run a computation in the sandbox."),
    },
    "For a host agent": {
        "next": ("host:next_roles", "Show the roles that wait for a host agent."),
        "tool": ("host:tool", "Call one of a waiting role's tools."),
        "submit": ("host:submit", "Hand in a waiting role's answer."),
        "mcp": ("mcp:mcp", "Serve all this to an MCP client."),
        "files": ("write:files", "Serve files to any MCP client, read-only."),
    },
    "Set-up and measuring": {
        "init": ("init:init", "Set up a case, settings and first skills."),
        "trust": ("runs:trust", "Let this folder's sverka.toml count."),
        "hook": ("hook:app", "Enforce reviews in git and Claude Code."),
        "prisms": ("review:prisms", "List the prisms of a review, or print one's rubric."),
        "skills": ("skills:app", "List skills, and learn new ones from failures."),
        "eval": ("eval:evaluate", "Measure a protocol on labelled cases, beside baselines."),
        "worker": ("worker:worker", "Run the cases of batches from a Temporal server."),
        "completion": ("doctor:completion", "Print a completion script for your shell."),
    },
}
COMMANDS = {name for commands in GROUPS.values() for name in commands}


def build_app() -> "App":
    """The command tree."""
    from cyclopts import App, Group

    app = App(
        name="sverka",
        help="Check the work of AI agents against its sources.",
        result_action="return_value",
    )
    app["--help"].group = app["--version"].group = Group("About", sort_key=len(GROUPS))
    for place, (title, commands) in enumerate(GROUPS.items()):
        group = Group(title, sort_key=place)
        for order, (name, (target, summary)) in enumerate(commands.items()):
            app.command(
                f"sverka.cli.{target}", name=name, help=summary, group=group, sort_key=order
            )
    return app


def run(arguments: list[str]) -> int:
    """Run one command and return its exit code."""
    # Imported here, so that Ctrl-C during the import is handled too.
    from cyclopts import CycloptsError

    try:
        code = build_app()(arguments, exit_on_error=False, print_error=False)
    except CycloptsError as error:
        return _refuse(f"{error} {_advice(error, arguments)}")
    except UsageError as error:
        return _refuse(str(error))
    except BrokenPipeError:
        return 141
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _refuse(f"{place}{error.strerror or error}. Mend that and run the command again.")
    return code if isinstance(code, int) else 0


def _advice(error: Exception, arguments: list[str]) -> str:
    from cyclopts import MissingArgumentError

    command = [word for word in arguments[:1] if word in COMMANDS]
    advice = f"See `{' '.join(['sverka', *command, '--help'])}`."
    if isinstance(error, MissingArgumentError) and "--sources" in arguments:
        return f"--sources takes every word after it, so put that flag last. {advice}"
    return advice


def _refuse(message: str) -> int:
    print("sverka:", *message.split(), file=sys.stderr)
    return 2


def main() -> None:
    """The entry point."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would write to a pipe in a code page, which cannot hold every document's words.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    for name in ("stdout", "stderr"):
        # A scheduler may start us with either one closed.
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    # What is read lives to the end, so the usual frequent search for garbage finds none.
    gc.set_threshold(50_000, 5, 2)
    code = stopping.EXIT_CODE
    with stopping.watchdog(), suppress(KeyboardInterrupt):
        try:
            stopping.handle_signals()
            code = run(sys.argv[1:])
        finally:
            if stopping.requested.is_set():
                with suppress(OSError):
                    sys.stdout.flush()
                stopping.exit_now(code)
    # Nor is a last search worth waiting for.
    gc.freeze()
    sys.exit(code)
