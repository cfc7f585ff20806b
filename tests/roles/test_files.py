import asyncio
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from sverka.roles.sources.files import files_in


@pytest.fixture
def project():
    files = {
        "project/app.py": "PORT = 8123",
        "project/docs/guide.md": "Set the port in app.py.",
        "project/.git/HEAD": "",
        "project/.gitignore": "build/\n",
        "project/build/out.txt": "hidden port",
        "project/.env": "hidden port",
        "project/deploy.pem": "hidden port",
        "outside/private.txt": "hidden port",
    }
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    Path("project/link.txt").symlink_to("../outside/private.txt")
    Path("project/linked").symlink_to("../outside")
    Path("project/built.txt").symlink_to("build/out.txt")
    Path("project/settings.txt").symlink_to(".env")
    return Path("project")


def names(*roots):
    return [file.name for file in files_in([Path(root) for root in roots]) if not file.refusal]


def test_secrets_ignored_files_and_links_are_left_out_unless_named(project):
    assert names(project) == ["app.py", "docs/guide.md"]
    assert names(project, "project/.env") == ["project/app.py", "project/docs/guide.md", ".env"]
    assert names("project/link.txt") == ["link.txt"]


def test_files_of_one_name_stay_apart_and_one_file_is_listed_once(project):
    Path("outside/app.py").write_text("PORT = 1")
    assert names("project/app.py", "outside/app.py") == ["project/app.py", "outside/app.py"]
    assert names(project, "project/docs") == ["project/app.py", "project/docs/guide.md"]


def test_the_command_serves_any_client_and_stays_inside_its_root(project):
    main = "from sverka.cli.main import main; main()"
    server = StdioServerParameters(command=sys.executable, args=["-c", main, "files", "project"])

    async def session():
        async with Client(server) as client:

            async def call(name, **arguments):
                result = await client.call_tool(name, arguments)
                return ("refused: " if result.is_error else "") + result.content[0].text

            tools = (await client.list_tools()).tools
            marks = {tool.name: tool.annotations.read_only_hint for tool in tools}
            assert marks == {"list": True, "read": True, "search": True}
            assert "docs/guide.md" in await call("list")
            found = await call("search", query="hidden port")
            assert "PORT = 8123" in found
            assert "hidden port" not in found
            outside = Path("outside/private.txt")
            for name in (f"../{outside}", str(outside.resolve()), ".env", "build/out.txt"):
                assert (await call("read", file=name)).startswith("refused"), name
            for name in ("link.txt", "linked/private.txt", "built.txt", "settings.txt"):
                assert "hidden port" not in await call("read", file=name)
            assert (await call("write", file="app.py")).startswith("refused")
            assert (await call("read")).startswith("refused: Wrong arguments")
            (project / "app.py").write_text("PORT = 9")
            assert "PORT = 9" in await call("read", file="app.py")

    asyncio.run(session())
