"""`sverka install`."""

import shutil

from sverka.cli.instructions import program
from sverka.cli.options import Flag, Paths
from sverka.cli.output import say
from sverka.integrations import clients
from sverka.records.errors import UsageError


def install(
    agent: clients.Name, /, *, project: Flag = False, folders: Paths = (), undo: Flag = False
) -> None:
    """Teach a coding agent to use sverka: add a skill and an MCP server to its settings.

    Parameters
    ----------
    agent
        The agent.
    project
        Install for the project in this folder, not for the user.
    folders
        What the MCP server may read. By default, the folder that the agent works in.
    undo
        Take both out again.
    """
    client = clients.client(agent, project=project)
    if undo:
        say("\n".join(clients.uninstall(client)))
        return
    if missing := [folder for folder in folders if not folder.is_dir()]:
        raise UsageError(f"{missing[0]} is not a folder. Check the path.")
    (name,) = program()
    # A desktop agent lacks the shell's PATH, while a project's files go to other machines.
    command = name if project else shutil.which(name) or name
    say("\n".join(clients.install(client, [command], folders)))
    say(
        f'Restart {agent}, then ask it: "Check this report against its sources."\n'
        f"To undo: sverka install {agent}{' --project' * project} --undo"
    )
