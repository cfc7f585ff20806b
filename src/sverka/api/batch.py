"""Many cases under one budget."""

from collections.abc import AsyncIterator, Sequence

from sverka.api.running import RunOptions, batch
from sverka.api.verify import Request, start
from sverka.records.errors import UsageError
from sverka.records.result import Result


async def verify_each(requests: Sequence[Request], options: RunOptions) -> AsyncIterator[Result]:
    """A result for each case. One that cannot be used ends as `error`, and the rest go on."""
    async with batch(options) as shared:
        for request in requests:
            out = options.out / request.name if options.out and requests[1:] else options.out
            try:
                yield await start(request, shared.but(out=out))
            except UsageError as error:
                summary = " ".join(str(error).split())
                yield Result(protocol="verify", case=request.name, status="error", summary=summary)
