"""`sverka open`."""

import sys
import threading
import webbrowser

from sverka.api.decide import Signoff
from sverka.api.running import load_result
from sverka.cli.options import Flag
from sverka.cli.output import say
from sverka.records.errors import UsageError
from sverka.report.wording import harmless
from sverka.runs.folder import find
from sverka.signoff.server import Site


def open_run(run: str, /, *, no_browser: Flag = False, port: int = 0, by: str = "") -> int:
    """Go through a run in your browser: see the evidence, decide, sign, and get the final file.

    Parameters
    ----------
    run
        The run's folder or name.
    no_browser
        Only print the address.
    port
        The port on this machine. By default any free one.
    by
        Your name, for the record. By default it is your login.
    """
    folder = find(run)
    load_result(folder)
    try:
        opened, note = Signoff(folder), "Each decision is saved at once."
    except UsageError as error:
        opened, note = None, f"It can only be read. {error}"
    site = Site(folder, opened, port, by)
    say(site.address)
    print(harmless(f"{note} Press Ctrl-C when you are done."), file=sys.stderr)
    if not no_browser:
        # A browser that runs in the terminal would wait here for a server that has not started.
        threading.Thread(target=webbrowser.open, args=[site.address], daemon=True).start()
    site.serve()
    return 0
