"""`pokereval serve`."""

import re
from importlib.util import find_spec

import click

from pokereval._base.errors import missing_extra, quoted
from pokereval._cli import options
from pokereval._cli.terminal import complain

_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*://(?:[a-z0-9._-]+|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?)/?")


def _origin(text: str) -> str:
    """Spell it as a browser does: in small letters, and with no slash or usual port."""
    if not (found := _ORIGIN.fullmatch(text.strip().lower())):
        raise click.BadParameter(
            f"{quoted(text)} is not an origin such as https://example.com or http://localhost:3000"
        )
    return found[1].removesuffix(":443" if found[1].startswith("https:") else ":80")


@click.command(cls=options.Command)
@click.option("--host", default="127.0.0.1", show_default=True, metavar="ADDRESS", help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="N", help="0 takes any free port."
)
@click.option("--open", "opens", is_flag=True, help="Open the calculator in a browser.")
@click.option(
    "--most-seconds",
    type=float,
    default=5,
    show_default=True,
    metavar="SECONDS",
    help="Refuse a request that is estimated at more work than this, for one core.",
)
@click.option(
    "--allow-origin",
    "origins",
    type=_origin,
    multiple=True,
    metavar="URL",
    help="Let the pages of this origin call the service. Repeat it for more.",
)
def serve(host: str, port: int, opens: bool, most_seconds: float, origins: tuple[str, ...]) -> None:
    """Answer questions over HTTP, and show a calculator in the browser."""
    if not 0.1 <= most_seconds <= 600:
        raise click.UsageError(f"--most-seconds is from 0.1 to 600, not {most_seconds:g}")
    for package in "fastapi", "uvicorn":
        if not find_spec(package):
            raise missing_extra(package, "serve", "pokereval serve")
    from pokereval._service.server import Server

    try:
        server = Server(host, port, most_seconds, origins)
    except (OSError, UnicodeError) as error:
        cause = (getattr(error, "strerror", None) or "it is no host's name").partition(" (while")[0]
        raise click.UsageError(
            f"cannot listen on {quoted(host)}, port {port}: {cause}; give another --host or --port"
        ) from None
    if not server.is_loopback:
        complain(f"there is no authentication: anyone who can reach {host}, port {port}, can use this machine's cores")
    click.echo(
        f"The calculator is at {server.url}, and {server.url}openapi.json describes the service. Ctrl-C stops it."
    )
    if opens:
        click.launch(server.url)
    server.run()
