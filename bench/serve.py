"""Server CPU per `check-transaction` call, beside the same tool in each peer."""

import json
import shutil
import statistics
import sys
import time
from collections.abc import Callable

from support import http, stdio
from support.programs import (
    TARGET,
    WORKSPACE,
    Command,
    agent_skills,
    build,
    cpu_seconds,
    resident_mb,
    run,
)

PEERS = WORKSPACE / "bench/peers"
NODE_PACKAGES = [
    "@modelcontextprotocol/server@2.6.0",
    "@modelcontextprotocol/node@2.1.2",
    "zod@4.6.7",
]
PAYMENT = {"amount": 1250.5, "currency": "USD", "merchant_id": "M12345678901"}
CALL = {"name": "check-transaction", "arguments": PAYMENT}
APPROVED = '"approved":true'
MCP_HEADERS = {
    "Accept": "application/json, text/event-stream",
    "MCP-Protocol-Version": stdio.REVISION,
    "Mcp-Method": "tools/call",
    "Mcp-Name": "check-transaction",
}
WARM_UP, SECONDS, ROUNDS = 4, 2, 5


def per_call(pid: int, flood: Callable[[int], int]) -> float:
    """The median microseconds of the server's CPU for one call."""
    flood(WARM_UP)
    costs = []
    for _ in range(ROUNDS):
        before = cpu_seconds(pid)
        calls = flood(SECONDS)
        costs.append((cpu_seconds(pid) - before) / calls * 1e6)
    return statistics.median(costs)


def on_stdio(command: Command, sockets: bool) -> float:
    with stdio.start(command, sockets) as client:
        return per_call(client.pid, lambda seconds: client.flood(CALL, APPROVED, seconds))


def one_at_a_time(command: Command) -> float:
    """On pipes, with each call waiting for the last, as most agents call."""

    def in_turn(seconds: int) -> int:
        ends, calls = time.monotonic() + seconds, 0
        while time.monotonic() < ends:
            calls += client.ask("tools/call", CALL)["structuredContent"]["approved"]
        return calls

    with stdio.start(command) as client:
        return per_call(client.pid, in_turn)


def on_http(command: Command, path: str) -> float:
    is_mcp = path == "/mcp"
    headers = MCP_HEADERS if is_mcp else {}
    body = stdio.request("tools/call", CALL) if is_mcp else json.dumps(PAYMENT)
    with http.start(command) as (pid, url):
        return per_call(
            pid, lambda seconds: http.flood(url + path, headers, body, APPROVED, seconds)
        )


def start_up(command: Command, times: int) -> str:
    """From starting the process to its answer to `tools/list`."""
    waits, sizes = [], []
    for _ in range(times):
        started = time.perf_counter()
        with stdio.start(command) as client:
            client.ask("tools/list", {})
            waits.append(time.perf_counter() - started)
            sizes.append(resident_mb(client.pid))
    return f"{statistics.median(waits) * 1e3:.1f} ms, {statistics.median(sizes):.0f} MB"


def compare(interface: str, ours: float, peers: dict[str, float]) -> None:
    print(f"{interface}: {ours:.1f} µs")
    for name, cost in peers.items():
        print(f"  {name}: {cost:.1f} µs; ours is {ours / cost:.3f} of that, or 1/{cost / ours:.1f}")
    sys.stdout.flush()


def typescript() -> Command:
    folder = TARGET / "bench/node"
    run(WORKSPACE, "npm", "install", "--prefix", folder, "--save-exact", *NODE_PACKAGES)
    return ["node", shutil.copy(PEERS / "ts_server.mjs", folder)]


def main() -> None:
    ours, rust = agent_skills(), build("bench-peers", "peer")
    in_process = build("bench-in-process") / "in_process"
    python: Command = [sys.executable, PEERS / "python_tool.py"]
    peers: dict[str, Command] = {
        "FastMCP": python,
        "TypeScript SDK": typescript(),
        "bare rmcp": [rust / "rmcp_server"],
    }
    for interface, sockets in [("MCP on pipes", False), ("MCP on sockets", True)]:
        costs = {name: on_stdio([*peer, "stdio"], sockets) for name, peer in peers.items()}
        compare(interface, on_stdio([ours, "mcp"], sockets), costs)

    costs = {name: one_at_a_time([*peer, "stdio"]) for name, peer in peers.items()}
    compare("MCP on pipes, one call at a time", one_at_a_time([ours, "mcp"]), costs)

    serve: Command = [ours, "serve", "--listen"]
    costs = {name: on_http([*peer, "http"], "/mcp") for name, peer in peers.items()}
    compare("MCP on HTTP", on_http(serve, "/mcp"), costs)
    floor = on_http([rust / "axum_floor", "http"], "/check-transaction")
    compare("REST", on_http(serve, "/v1/skills/check-transaction/call"), {"plain axum": floor})
    langchain = float(run(WORKSPACE, *python, "langchain"))
    compare("In process", float(run(WORKSPACE, in_process)), {"LangChain": langchain})

    print(f"First answer: {start_up([ours, 'mcp'], 21)}")
    for name, peer in peers.items():
        print(f"  {name}: {start_up([*peer, 'stdio'], 5)}")


if __name__ == "__main__":
    main()
