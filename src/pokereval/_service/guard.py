"""Keeps other sites' pages from using the service through a visitor's browser."""

from collections.abc import Collection
from ipaddress import ip_address

from starlette.types import ASGIApp, Receive, Scope, Send

from pokereval._base.errors import quoted
from pokereval._service.refusals import Refusal


def is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False


def _name_in(host: str) -> str:
    """Take the port, and an IPv6 address's brackets, off a Host header."""
    name, colon, port = host.rpartition(":")
    return (name if colon and port.isdigit() else host).removeprefix("[").removesuffix("]")


class Guard:
    """Refuses a page of another origin, and with `own_names` any Host but those and the loopback addresses.

    CORS alone only hides the answer from such a page, after the work is done. And a site that points its own name at
    127.0.0.1 is the same origin to the browser, so only its Host gives it away.
    """

    def __init__(self, app: ASGIApp, own_names: Collection[str] | None, origins: Collection[str]) -> None:
        self._app, self._own_names, self._origins = app, own_names, origins

    def _objection(self, host: str, origin: str) -> str | None:
        if self._own_names is not None and (name := _name_in(host)) not in self._own_names and not is_loopback(name):
            return f"on loopback the service answers to localhost, and not to the host {quoted(host)}"
        if origin and origin not in self._origins and origin not in (f"http://{host}", f"https://{host}"):
            return f"pages from {quoted(origin, 100)} may not use the service unless --allow-origin names them"
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        host, origin = headers.get(b"host", b""), headers.get(b"origin", b"")
        if objection := self._objection(host.decode("latin-1").lower(), origin.decode("latin-1").lower()):
            await Refusal(403, "Forbidden", objection).response()(scope, receive, send)
        else:
            await self._app(scope, receive, send)
