"""F1 and CPU of `web-extract` on labelled pages, beside Python's trafilatura."""

import gzip
import json
import re
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from support import stdio
from support.programs import agent_skills, cpu_seconds, data

ROUNDS = 15

Extract = Callable[[str], str]


def pages() -> list[tuple[str, str]]:
    """Each page's HTML, and its text as the set's authors labelled it."""
    folder = data("articles")
    truth = json.loads((folder / "truth.json").read_text(encoding="utf-8"))
    return [
        (
            gzip.decompress((folder / f"html/{name}.html.gz").read_bytes()).decode(),
            it["articleBody"],
        )
        for name, it in truth.items()
    ]


def shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    starts = range(max(len(words) - 3, 1) if words else 0)
    return Counter(tuple(words[start : start + 4]) for start in starts)


def f1(extract: Extract, labelled: list[tuple[str, str]]) -> float:
    """Of the mean precision and the mean recall of runs of four words, as the set defines it."""
    precisions, recalls = [], []
    for html, text in labelled:
        found, wanted = shingles(extract(html)), shingles(text)
        hits = (found & wanted).total()
        recalls.append(hits / wanted.total())
        if found:
            precisions.append(hits / found.total())
    return statistics.harmonic_mean([statistics.mean(precisions), statistics.mean(recalls)])


def through(client: stdio.Client) -> Extract:
    """`web-extract` over MCP. An error counts as no text."""

    def extract(html: str) -> str:
        call = {"name": "web-extract", "arguments": {"html": html, "max_chars": 1_000_000}}
        return str(client.ask("tools/call", call).get("structuredContent", {}).get("text", ""))

    return extract


def compare() -> None:
    import trafilatura

    def peer(html: str) -> str:
        return trafilatura.extract(html, include_comments=False) or ""

    def per_page(extract: Extract, clock: Callable[[], float]) -> float:
        before = clock()
        for html, _ in labelled:
            extract(html)
        return (clock() - before) / len(labelled) * 1e3

    labelled = pages()
    with stdio.start([agent_skills(), "mcp"]) as client:
        scores = f1(through(client), labelled), f1(peer, labelled)
        rounds = [
            (
                per_page(through(client), lambda: cpu_seconds(client.pid)),
                per_page(peer, time.process_time),
            )
            for _ in range(ROUNDS)
        ]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"web-extract over MCP, {len(labelled)} pages: F1 {scores[0]:.3f}, {ours:.1f} ms a page")
    print(
        f"  trafilatura: F1 {scores[1]:.3f}, {theirs:.1f} ms; ours is {ours / theirs:.2f} of that"
    )


def score(binary: Path) -> None:
    """Prints the F1 alone, for the test that holds it."""
    with stdio.start([binary, "mcp"]) as client:
        print(f1(through(client), pages()))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        score(Path(sys.argv[1]))
    else:
        compare()
