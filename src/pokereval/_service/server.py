"""Listens, and runs the service until it is told to stop."""

import socket
import sys
from collections.abc import Collection
from math import ceil

import uvicorn

from pokereval._base.errors import counted
from pokereval._service.app import make_app
from pokereval._service.guard import is_loopback
from pokereval._service.lanes import Lanes


class _Uvicorn(uvicorn.Server):
    """Says why it does not stop at once, which uvicorn logs only among many other lines."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if running := len(self.server_state.tasks):
            print(f"Waiting for {counted(running, 'request')}. Ctrl-C stops at once.", file=sys.stderr)
        await super().shutdown(sockets)


class Server:
    """It listens once it is made, so that a busy port is an OSError, and a browser that comes at once only waits."""

    def __init__(self, host: str, port: int, most_seconds: float, origins: Collection[str]) -> None:
        # A name such as localhost may have both kinds of address, and more clients reach that of IPv4.
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        self._socket = socket.create_server(address, family=family)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or asyncio's answers wait 40 ms for an ACK
        bound, port = self._socket.getsockname()[:2]
        self.is_loopback = is_loopback(bound)
        reached = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound)
        self.url = f"http://[{reached}]:{port}/" if ":" in reached else f"http://{reached}:{port}/"
        self._lanes = Lanes(most_seconds)
        own_names = {"localhost", bound, host.lower()}  # with `bound`, the usual Host need not be parsed as an address
        self._app = make_app(self._lanes, own_names if self.is_loopback else None, origins)

    def run(self) -> None:
        # Each time that the event loop wants the GIL back from a thread that is reading text, it waits this long.
        sys.setswitchinterval(0.0005)
        config = uvicorn.Config(
            self._app,
            http="h11",  # httptools loses the body of a request that offers HTTP/2, as Java's client does
            log_level="error",  # since each such offer is a warning
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            # Long enough for every request in the lanes. Only a client that never ends its body is cut off.
            timeout_graceful_shutdown=ceil(self._lanes.longest_wait_seconds),
        )
        _Uvicorn(config).run([self._socket])
