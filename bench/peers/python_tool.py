"""The benchmark's tool in Python. Usage: python_tool.py stdio | http PORT | langchain"""

import os
import sys
import timeit
from typing import Annotated, Literal

from pydantic import BaseModel, Field

Amount = Annotated[float, Field(gt=0)]
Currency = Literal["CNY", "USD", "EUR"]
MerchantId = Annotated[str, Field(min_length=12, max_length=12)]
Threshold = Annotated[int, Field(ge=0, le=100)]


class Verdict(BaseModel):
    approved: bool
    risk_score: int
    reason: str


def check(
    amount: Amount,
    currency: Currency,
    merchant_id: MerchantId,
    risk_score_threshold: Threshold = 85,
) -> Verdict:
    """Check a transaction for risk."""
    score = min(100, int(amount / 100))
    approved = score < risk_score_threshold
    reason = "below threshold" if approved else "too risky"
    return Verdict(approved=approved, risk_score=score, reason=reason)


# FastMCP would send a plain function to a worker thread, which costs more.
async def check_inline(
    amount: Amount,
    currency: Currency,
    merchant_id: MerchantId,
    risk_score_threshold: Threshold = 85,
) -> Verdict:
    """Check a transaction for risk."""
    return check(amount, currency, merchant_id, risk_score_threshold)


def serve(port: int | None) -> None:
    import uvicorn
    import uvloop
    from fastmcp import FastMCP

    server = FastMCP("peer")
    server.tool(check_inline, name="check-transaction")
    if port is None:
        uvloop.run(server.run_stdio_async(show_banner=False))
    else:
        app = server.http_app(stateless_http=True, json_response=True)
        uvicorn.run(app, host="127.0.0.1", port=port, log_level="critical", access_log=False)


def time_langchain() -> None:
    """Prints the microseconds of one `invoke`, at best in five rounds."""
    from langchain_core.tools import StructuredTool

    tool, calls = StructuredTool.from_function(check), 2000
    payment = {"amount": 1250.5, "currency": "USD", "merchant_id": "M12345678901"}
    assert tool.invoke(payment).approved
    print(min(timeit.repeat(lambda: tool.invoke(payment), number=calls)) / calls * 1e6)


if __name__ == "__main__":
    # The peers read these when they are imported: no update check, telemetry or log.
    os.environ.update(
        FASTMCP_CHECK_FOR_UPDATES="off",
        FASTMCP_TELEMETRY_MODE="off",
        FASTMCP_LOG_ENABLED="false",
        LANGSMITH_TRACING="false",
    )
    if sys.argv[1] == "langchain":
        time_langchain()
    else:
        serve(int(sys.argv[2]) if sys.argv[1] == "http" else None)
