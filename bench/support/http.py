"""Load on an HTTP server on loopback, from wrk."""

import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from .programs import WORKSPACE, Command, run
from .stdio import IN_FLIGHT

SCRIPT = """
local only
function setup(thread) only = thread end
function init(args) wrk.method, wrk.body, expected, failed = "POST", args[1], args[2], 0 end
function response(_, _, body)
  if not body:find(expected, 1, true) then failed = failed + 1 end
end
function done(summary) print(summary.requests, only:get("failed")) end
"""


@contextmanager
def start(command: Command) -> Iterator[tuple[int, str]]:
    """Runs a server whose last argument is its port, and gives its process id and its URL."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
    with subprocess.Popen([*command, str(address[1])], stderr=subprocess.DEVNULL) as server:
        try:
            while not listens(address):
                if server.poll() is not None:
                    raise SystemExit(f"{command[0]} did not start")
                time.sleep(0.05)
            yield server.pid, f"http://127.0.0.1:{address[1]}"
        finally:
            server.kill()


def listens(address: tuple[str, int]) -> bool:
    with socket.socket() as client:
        return client.connect_ex(address) == 0


def flood(url: str, headers: dict[str, str], body: str, expected: str, seconds: int) -> int:
    """Posts on IN_FLIGHT connections, and returns how many calls were answered."""
    if not shutil.which("wrk"):
        raise SystemExit("this benchmark needs `wrk` on the PATH; Debian's package has that name")
    headers = {"Content-Type": "application/json"} | headers
    options = [f"--header={name}: {value}" for name, value in headers.items()]
    options += ["--threads=1", f"--connections={IN_FLIGHT}", f"--duration={seconds}s"]
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(SCRIPT)
        script.flush()
        report = run(WORKSPACE, "wrk", *options, "--script", script.name, url, "--", body, expected)
    calls, failed = map(int, report.splitlines()[-1].split())
    if failed or not calls:
        raise SystemExit(f"{failed} of {calls} calls to {url} failed")
    return calls
