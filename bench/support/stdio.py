"""A client for any MCP server on stdio."""

import json
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from .programs import Command

REVISION = "2026-07-28"
IN_FLIGHT = 32
META = {
    "io.modelcontextprotocol/protocolVersion": REVISION,
    "io.modelcontextprotocol/clientInfo": {"name": "bench", "version": "1"},
    "io.modelcontextprotocol/clientCapabilities": {},
}

Json = dict[str, Any]


def request(method: str, params: Json, number: int | str = 1) -> str:
    params = params | {"_meta": META}
    return json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params})


class Client:
    def __init__(self, pid: int, requests: IO[bytes], answers: IO[bytes]) -> None:
        self.pid, self.requests, self.answers = pid, requests, answers
        self.sent = 0

    def send(self, method: str, params: Json, times: int = 1) -> None:
        head, tail = request(method, params, "@").split('"@"', 1)
        numbers = range(self.sent, self.sent + times)
        self.requests.write("".join(f"{head}{number}{tail}\n" for number in numbers).encode())
        self.requests.flush()
        self.sent += times

    def ask(self, method: str, params: Json) -> Json:
        self.send(method, params)
        result: Json = json.loads(self.answers.readline())["result"]
        return result

    def flood(self, call: Json, expected: str, seconds: float) -> int:
        """Keeps half to all of IN_FLIGHT calls going, and returns how many were answered."""
        batch, first = IN_FLIGHT // 2, self.sent
        ends = time.monotonic() + seconds
        self.send("tools/call", call, batch)
        going = True
        while going:
            if going := time.monotonic() < ends:
                self.send("tools/call", call, batch)
            for _ in range(batch):
                if expected.encode() not in (answer := self.answers.readline()):
                    raise SystemExit(f"a call failed: {answer!r}")
        return self.sent - first


@contextmanager
def start(command: Command, sockets: bool = False) -> Iterator[Client]:
    """Runs the server on pipes or, as a client written in Node does, on Unix sockets."""

    def channel() -> tuple[int, int]:
        if not sockets:
            return os.pipe()
        one, other = socket.socketpair()
        return one.detach(), other.detach()

    (stdin, requests), (answers, stdout) = channel(), channel()
    with subprocess.Popen(command, stdin=stdin, stdout=stdout) as server:
        os.close(stdin)
        os.close(stdout)
        try:
            with open(requests, "wb") as writer, open(answers, "rb") as reader:
                yield Client(server.pid, writer, reader)
        finally:
            server.kill()
