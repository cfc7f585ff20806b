import json
import os
import subprocess
import sys

from support.batches import case
from support.verifying import write

# What Windows lacks is taken from our own code only, as libraries choose by `sys.platform`.
START = """
import builtins, os, signal, sys
load = builtins.__import__
def guarded(name, scope=None, *rest, **more):
    ours = (scope or {}).get("__name__", "").startswith("sverka")
    if ours and name in ("fcntl", "resource", "pwd", "grp", "termios", "pty"):
        raise ImportError(name)
    return load(name, scope, *rest, **more)
builtins.__import__ = guarded
for name in ("fork", "killpg", "setsid", "sched_getaffinity"):
    vars(os).pop(name, None)
for name in ("SIGALRM", "SIGHUP", "alarm"):
    vars(signal).pop(name, None)
import types, sverka.stopping
sverka.stopping.sys = types.SimpleNamespace(**vars(sys) | {"platform": "win32"})
from sverka.cli.main import main
main()
"""


def sverka(*arguments, exit_code=0):
    strict = ["-X", "warn_default_encoding", "-W", "always::EncodingWarning"]
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, *strict, "-c", START, *arguments]
    done = subprocess.run(command, capture_output=True, env=variables)
    assert done.returncode == exit_code, done.stderr
    warned = [line for line in done.stderr.splitlines() if b"EncodingWarning" in line]
    assert not [line for line in warned if b"site-packages" not in line]
    return done.stdout.decode()


def test_the_default_path_needs_no_posix_call_and_no_default_encoding():
    write(case("дело", 120), {"workspace/выручка.md": "Прибыль составила 7 млн руб."})
    case("other", 130)
    first, _ = map(
        json.loads, sverka("verify", "дело", "other", "--json", exit_code=1).splitlines()
    )
    assert first["case"] == "дело"
    assert "left in дело. Passed, since" in sverka("verify", "дело", "--allow-unchecked")
    assert "выручка.md" in sverka("compute", "a", "a=выручка.md:L1", "--sources", "дело", "--json")
