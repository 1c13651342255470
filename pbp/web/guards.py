"""Keeps other sites, open in the same browser, from reading or changing anything."""

import hmac

from flask import Flask, Response, abort, request

from pbp.web.page_file import PageFile

MAX_UPLOAD_MB = 50
MAX_FILES = 1000
TOO_LARGE = (
    f"That is more than pbp takes at once: {MAX_UPLOAD_MB} MB, in up to {MAX_FILES:,} files. "
    "Send fewer pages at a time; pages of one thread are joined."
)
_LOOPBACK_NAMES = ("127.0.0.1", "localhost")

# The two pages that another site may send the browser to. It can read neither.
_FRONT_DOORS = ("/", "/receive")

LOCKED_DOWN = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": (
        f"{LOCKED_DOWN}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def guard(app: Flask, memory: PageFile, port: int) -> None:
    """Put every request to `app` through the checks below."""
    limit = MAX_UPLOAD_MB * 1024 * 1024
    app.config.update(MAX_CONTENT_LENGTH=limit, MAX_FORM_MEMORY_SIZE=limit, MAX_FORM_PARTS=MAX_FILES + 20)

    @app.before_request
    def check() -> None:
        _check_host(port)
        _check_sender()
        if request.method in ("GET", "HEAD"):
            return
        if not same_secret(request.form.get("token"), memory.read().form_token):
            abort(403, "This form did not come from pbp's page, or is out of date. Reload the page and try again.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response


def same_secret(given: str | None, secret: str) -> bool:
    return hmac.compare_digest((given or "").encode(errors="replace"), secret.encode())


def _check_host(port: int) -> None:
    """A site can point its own name at this computer, and the browser would then let it read the answers."""
    name, _, given_port = request.headers.get("Host", "").lower().partition(":")
    if name not in _LOOPBACK_NAMES or (given_port or "80") != str(port):
        abort(_refusal(f"pbp answers only at http://127.0.0.1:{port}/"))


def _check_sender() -> None:
    origin = request.headers.get("Origin")
    if origin is not None and origin != f"http://{request.host}":
        abort(_refusal("pbp takes no requests from other sites."))
    # "same-site" is not enough: it includes every other port of this computer.
    if request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none"):
        return
    opens_a_page = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if not (opens_a_page and request.path in _FRONT_DOORS):
        abort(_refusal(f"pbp takes no requests from other sites. Its page is at http://{request.host}/"))


def _refusal(reason: str) -> Response:
    """Bare text, since the page's own layout holds the form token."""
    return Response(reason, 403, mimetype="text/plain")
