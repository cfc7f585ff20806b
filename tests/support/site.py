"""A web site on loopback, for the tests of fetching and research."""

import ssl
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    body: bytes | str = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=lambda: {"Content-Type": "text/html"})


Pages = Mapping[str, "str | Reply | Callable[[BaseHTTPRequestHandler], None]"]


@dataclass
class Site:
    host: str
    asked: list[str]

    def url(self, path: str) -> str:
        return f"http://{self.host}{path}"


@contextmanager
def serve(pages: Pages, port: int = 0, tls: ssl.SSLContext | None = None) -> Iterator[Site]:
    """Serve pages by path. A function writes its own response."""
    asked: list[str] = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            page = pages.get(self.path.partition("?")[0], Reply("Not found", 404))
            with suppress(ConnectionError):
                if callable(page):
                    page(self)
                    return
                reply = Reply(page) if isinstance(page, str) else page
                self.send_response(reply.status)
                for name, value in reply.headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(reply.body.encode() if isinstance(reply.body, str) else reply.body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield Site(f"127.0.0.1:{server.server_port}", asked)
        finally:
            server.shutdown()
