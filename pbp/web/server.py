"""Listens on loopback, and serves the page until it is told to stop."""

import errno
import http.client
import logging
import mimetypes
import socket
import threading
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from waitress.server import create_server

from pbp.model.errors import PbpError
from pbp.web.app import create_app
from pbp.web.desk import Desk
from pbp.web.page_file import PageFile

LOOPBACK = "127.0.0.1"
NAME = "pbp"  # in the Server header, by which a second run knows the first


def address_of(port: int) -> str:
    return f"http://{LOOPBACK}:{port}/"


def listen(port: int) -> socket.socket | None:
    """None if pbp is already serving there."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise PbpError(f"This computer does not let pbp use port {port}. Choose another with --port.") from error
        if _is_pbp(port):
            return None
        raise PbpError(f"Another program is using port {port}. Close it, or choose another with --port.") from error


def serve(listener: socket.socket, memory: PageFile, config: Path | None, ready: Callable[[str], None]) -> None:
    """Runs until Ctrl-C or the page's Quit button. `ready` is given the page's address."""
    # Windows takes these from a registry that is often wrong, and a browser then refuses the files.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a browser asks for several files at once
    port, stopped = listener.getsockname()[1], threading.Event()
    with TemporaryDirectory(prefix="pbp-", ignore_cleanup_errors=True) as scratch:
        app = create_app(Desk(memory, port, config, Path(scratch), stopped.set))
        server = create_server(app, sockets=[listener], ident=NAME)
        threading.Thread(target=server.run, daemon=True).start()
        ready(address_of(port))
        try:
            while not stopped.wait(0.5):  # on Windows, an endless wait would not hear Ctrl-C
                pass
        except KeyboardInterrupt:
            return
        time.sleep(0.2)  # for the last page to reach the browser


def _is_pbp(port: int) -> bool:
    connection = http.client.HTTPConnection(LOOPBACK, port, timeout=2)
    try:
        connection.request("HEAD", "/static/icon.svg")
        return connection.getresponse().getheader("Server") == NAME
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()
