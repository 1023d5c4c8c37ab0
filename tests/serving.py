"""Runs `pokereval serve` on a free port of loopback, and asks it things."""

import http.client
import json
import re
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from typing import NamedTuple

import pytest


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def error(self):
        return json.loads(self.body)["error"]


def reply_from(connection):
    with closing(connection):
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())


class Service:
    def __init__(self, process, port, errors):
        self.process, self.port, self.url, self._errors = process, port, f"http://127.0.0.1:{port}", errors

    def send(self, path, body=None, headers=None, method=None):
        """Give the connection, with the reply still to be read."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        connection.request(method or ("GET" if body is None else "POST"), path, data, headers or {})
        return connection

    def request(self, *arguments, **options):
        return reply_from(self.send(*arguments, **options))

    def result(self, name, **arguments):
        reply = self.request(f"/{name}" if "/" in name else f"/v1/{name}", arguments)
        assert reply.status == 200, reply.body
        return json.loads(reply.body)["result"]

    def errors(self):
        self._errors.seek(0)
        return self._errors.read()


@contextmanager
def serving(*options, command=(sys.executable, "-m", "pokereval", "serve", "--port", "0"), cwd=None):
    """Nothing that the service is asked meanwhile may make it print a traceback."""
    pytest.importorskip("fastapi")
    with (
        tempfile.TemporaryFile("a+") as errors,
        subprocess.Popen([*command, *options], stdout=subprocess.PIPE, stderr=errors, text=True, cwd=cwd) as process,
    ):
        try:
            found = re.search(r"http://127\.0\.0\.1:(\d+)", process.stdout.readline())
            service = Service(process, found and int(found[1]), errors)
            assert found, service.errors()
            yield service
        finally:
            process.kill()
        assert "Traceback" not in service.errors(), service.errors()
