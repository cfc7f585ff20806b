"""Serve one run's page on loopback, behind a secret in its address."""

import asyncio
import base64
import hmac
import secrets
import socket
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import uvicorn
from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route

from sverka.api.decide import Choice, Signoff, named
from sverka.documents.pictures import picture_png
from sverka.evidence import signature
from sverka.evidence.audit import evidence_of
from sverka.evidence.corpus import Place
from sverka.records.citation import Query
from sverka.records.errors import EditError, UnreadableError, UsageError
from sverka.report import workbook
from sverka.report.exhibits import query_key, steps_of
from sverka.report.files import page_of
from sverka.report.links import PAGE
from sverka.report.pages import as_json
from sverka.report.snips import Snips
from sverka.report.view import view_of

T = TypeVar("T")
HOST = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _Order(BaseModel):
    """What the page sends."""

    by: str = ""
    choices: list[Choice] = []
    with_open: bool = False


class Site:
    """One run's address and pages. A run that has no ties is shown, and takes no decisions."""

    def __init__(self, folder: Path, opened: Signoff | None, port: int = 0, by: str = "") -> None:
        try:
            self._socket = socket.create_server((HOST, port))
        except (OSError, OverflowError) as error:
            raise UsageError(f"Cannot listen on port {port}: {error}. Choose another.") from error
        self._secret, self._port = secrets.token_urlsafe(24), self._socket.getsockname()[1]
        self.address = f"http://{HOST}:{self._port}/{self._secret}/"
        routes = _Actions(opened, by).routes() if opened else [Route("/", _stored(folder))]
        app = Starlette(
            routes=[Mount(f"/{self._secret}", routes=routes)],
            middleware=[Middleware(BaseHTTPMiddleware, dispatch=self._guard)],
            exception_handlers=dict.fromkeys(
                (UsageError, EditError, UnreadableError, ValidationError, OSError), _refusal
            ),
        )
        config = uvicorn.Config(app, log_level="warning", lifespan="off", ws="none")
        self.server = uvicorn.Server(config)

    def serve(self) -> None:
        """Answer until the process is stopped."""
        self.server.run([self._socket])

    async def _guard(self, request: Request, go_on: RequestResponseEndpoint) -> Response:
        """Another site can reach loopback through the browser, even under a name of its own."""
        hosts = [f"{name}:{self._port}" for name in (HOST, "localhost")]
        shown = request.scope["path"].partition("/")[2].partition("/")[0]
        headers = request.headers
        is_ours = (
            headers.get("host") in hosts
            and hmac.compare_digest(shown.encode(errors="replace"), self._secret.encode())
            and headers.get("origin") in (None, *(f"http://{host}" for host in hosts))
            # A form on another site cannot send this type.
            and (request.method == "GET" or headers.get("content-type") == "application/json")
        )
        refusal = PlainTextResponse("Use the whole address that `sverka open` printed.", 403)
        response = await go_on(request) if is_ours else refusal
        response.headers.update(_HEADERS)
        return response


class _Actions:
    def __init__(self, opened: Signoff, by: str) -> None:
        self._opened, self._user, self._turn = opened, named(by), asyncio.Lock()

    def routes(self) -> list[Route]:
        opened = self._opened
        changes: dict[str, Callable[[_Order], object]] = {
            "/decide": lambda order: opened.decide(order.choices, order.by, "page", reports=False),
            "/sign": lambda order: opened.sign(order.by, "page", with_open=order.with_open),
            "/withdraw": lambda _: opened.withdraw(),
        }
        return [
            Route("/", self._page),
            Route("/snip", self._snip),
            Route("/rows", self._rows),
            Route("/picture", self._picture),
            Route("/file", self._file),
            *(Route(path, self._changing(act), methods=["POST"]) for path, act in changes.items()),
        ]

    async def _in_turn(self, work: Callable[[], T]) -> T:
        async with self._turn:
            return await self._opened.locked(work)

    async def _page(self, _: Request) -> Response:
        opened = self._opened
        page = await self._in_turn(
            lambda: page_of(opened.result, opened.folder, opened.tied_out, user=self._user)
        )
        # The ties are proved while the person reads the first point.
        return HTMLResponse(page, background=BackgroundTask(self._in_turn, opened.prove))

    def _changing(
        self, act: Callable[[_Order], object]
    ) -> Callable[[Request], Awaitable[Response]]:
        async def change(request: Request) -> Response:
            order, opened = _Order.model_validate_json(await request.body()), self._opened

            def work() -> str:
                act(order)
                return as_json(view_of(opened.result, opened.tied_out, offline=False))

            # The decision is stored by now, and the person need not wait for the reports.
            later = BackgroundTask(self._in_turn, opened.catch_up)
            view = await self._in_turn(work)
            return Response(view, media_type="application/json", background=later)

        return change

    async def _snip(self, request: Request) -> Response:
        asked, sources = request.query_params, self._opened.tied_out[1]
        document = sources.get(asked.get("file", ""))
        numbers = [asked.get(name, "") for name in ("passage", "start", "end")]
        if not (document and all(n.isdecimal() and len(n) < 10 for n in numbers)):
            raise UsageError("There is no such place in the sources.")
        index, start, end = map(int, numbers)
        if index >= len(document.passages):
            raise UsageError("There is no such place in the sources.")
        snips = sources.once(Snips)
        image, boxes = await asyncio.to_thread(snips.snip, Place(document, index), start, end)
        return JSONResponse({"image": image, "boxes": boxes})

    async def _rows(self, request: Request) -> Response:
        result, key = self._opened.result, request.query_params.get("key")
        for _, query in evidence_of(result):
            if isinstance(query, Query) and query_key(query) == key:
                steps = await asyncio.to_thread(steps_of, query, self._opened.tied_out[1])
                return Response(as_json({"steps": steps}), media_type="application/json")
        raise UsageError("There is no such query.")

    async def _picture(self, request: Request) -> Response:
        asked = request.query_params.get("file"), request.query_params.get("number")
        for document in self._opened.tied_out[0]:
            for number, gap in enumerate(gap for gap in document.gaps if gap.picture):
                if (document.name, str(number)) == asked:
                    png = base64.b64encode(await asyncio.to_thread(picture_png, document, gap))
                    return JSONResponse({"image": f"data:image/png;base64,{png.decode()}"})
        raise UsageError("There is no such picture.")

    async def _file(self, request: Request) -> Response:
        name, form = (request.query_params.get(key, "") for key in ("name", "form"))
        opened = self._opened

        def read() -> bytes:
            opened.catch_up()
            if form == "record" and name in (workbook.NAME, PAGE, signature.NAME):
                return (opened.folder / name).read_bytes()
            return opened.final_file(name, clean=form == "clean")

        data, path = await self._in_turn(read), Path(name)
        saved = f"{path.stem} (marked){path.suffix}" if form == "marked" else path.name
        disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(saved)}"}
        return Response(data, headers=disposition, media_type="application/octet-stream")


def _stored(folder: Path) -> Callable[[Request], Response]:
    return lambda _: HTMLResponse((folder / PAGE).read_bytes())


def _refusal(_: Request, error: Exception) -> Response:
    is_malformed = isinstance(error, ValidationError)
    return JSONResponse({"error": "The request is malformed." if is_malformed else str(error)}, 400)
