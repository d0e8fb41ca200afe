"""Lists and calls tools with the official client, and prints what it saw as JSON.

Usage: client.py MODE CALLS (URL | PROGRAM), where CALLS is a JSON list of [name, arguments].
"""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters
from mcp.types import TextResourceContents


async def main(mode: str, calls: str, target: str) -> None:
    program = StdioServerParameters(command=target, args=["mcp"], env=dict(os.environ))
    server = target if target.startswith("http") else program
    async with Client(server, mode=mode) as client:
        tools = (await client.list_tools()).tools
        # The client checks each result against the tool's output schema.
        results = [await client.call_tool(*call) for call in json.loads(calls)]
        guide = (await client.read_resource("skill://web-extract/SKILL.md")).contents[0]
        seen = {
            "revision": client.protocol_version,
            "tools": [tool.name for tool in tools],
            "results": [result.model_dump(by_alias=True) for result in results],
            "guide": guide.text if isinstance(guide, TextResourceContents) else None,
        }
        print(json.dumps(seen))


asyncio.run(main(*sys.argv[1:]))
