"""`sverka worker`."""

import logging
import sys
from contextlib import suppress

from sverka.records.errors import UsageError


def worker(
    *, temporal: str | None = None, jobs: int | None = None, cases_per_minute: float | None = None
) -> None:
    """Run the cases of batches that are started with --temporal, until stopped.

    Parameters
    ----------
    temporal
        HOST:PORT of the Temporal server.
    jobs
        Cases at once. The default is one for each core.
    cases_per_minute
        The most cases that all workers together may start. Give each worker the same figure.
    """
    # It comes first, since it says what to do if Temporal's library is missing.
    from sverka.api import cluster
    from sverka.api.running import wait
    from sverka.documents.workers import cores
    from sverka.roles.settings import load_settings
    from sverka.worker import work

    settings = load_settings({"temporal": temporal, "jobs": jobs})
    if not settings.temporal:
        raise UsageError("Name the Temporal server with --temporal HOST:PORT.")
    if cases_per_minute is not None and not cases_per_minute > 0:
        raise UsageError("--cases-per-minute must be above 0.")
    at_once = settings.jobs or cores()

    # It prints a traceback for each case that is handed back. A batch reports those that fail.
    logging.getLogger("temporalio.activity").setLevel(logging.ERROR)

    async def serve() -> None:
        client = await cluster.connect(settings.temporal)
        print(f"Taking cases from {settings.temporal}, {at_once} at once.", file=sys.stderr)
        await work(client, at_once, cases_per_minute)

    with suppress(KeyboardInterrupt):
        wait(serve())
