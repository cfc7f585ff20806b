import shutil
import subprocess

import pytest


def _works():
    trial = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    return shutil.which("bwrap") and not subprocess.run(trial, capture_output=True).returncode


needs_sandbox = pytest.mark.skipif(not _works(), reason="bubblewrap does not work here")
