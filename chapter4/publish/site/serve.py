"""A preview of the site, which only this computer can reach."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from chapter4.core.language import _


class _Handler(SimpleHTTPRequestHandler):
    # Python would ask Windows' registry, where other programs often leave wrong types.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".html": "text/html",
        ".js": "text/javascript",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
    }

    def handle(self) -> None:
        with suppress(ConnectionError):  # the reader left the page during a download
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    # On Windows it would share a port that is in use, and the reader would see the other site.
    allow_reuse_address = os.name != "nt"


def server(folder: Path, port: int = 0) -> ThreadingHTTPServer:
    """A server for the folder, not yet started. Port 0 means any that is free."""
    return _Server(("127.0.0.1", port), partial(_Handler, directory=str(folder)))


@contextmanager
def preview(folder: Path, port: int) -> Iterator[None]:
    """Take the port now and, once the block has written the folder, serve it until Ctrl+C."""
    try:
        waiting = server(folder, port)
    except OSError as error:
        message = _("Cannot use port {port} ({cause}). Choose another with --port.")
        raise ValueError(message.format(port=port, cause=error.strerror)) from error
    with waiting:
        yield
        address = f"http://127.0.0.1:{waiting.server_port}/"
        print(_("Open {address} in a browser. Ctrl+C stops.").format(address=address), flush=True)
        waiting.serve_forever()
