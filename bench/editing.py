"""An author's waits, on a warm build: from an edit to its test result, and to the gate's verdict."""

import os
import statistics
import tempfile
import time
from pathlib import Path

from support.programs import TARGET, WORKSPACE, run

SKILLS = ["commerce/check-transaction", "common/web-extract"]
ROUNDS = 3


def wait(clone: Path, skill: str, *command: str) -> float:
    """The median seconds that the xtask takes after a new commit to a skill's code."""
    source = clone / "skills" / skill / "src/lib.rs"
    waits = []
    for number in range(ROUNDS + 1):
        run(clone, "git", "reset", "--hard", "base")
        edit = f"\n#[expect(dead_code)]\nfn edited() -> u8 {{\n    {number}\n}}\n"
        source.write_text(source.read_text(encoding="utf-8") + edit, encoding="utf-8")
        run(clone, "git", "commit", "--all", "--message", "fix: edit")
        started = time.perf_counter()
        run(clone, "cargo", "xtask", *command)
        waits.append(time.perf_counter() - started)
    return statistics.median(waits[1:])


def main() -> None:
    os.environ["CARGO_TARGET_DIR"] = str(TARGET / "bench/editing")
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder)
        run(clone, "git", "clone", WORKSPACE, ".")
        run(clone, "git", "config", "user.name", "Bench")
        run(clone, "git", "config", "user.email", "bench@example.com")
        run(clone, "git", "branch", "base")
        for skill in SKILLS:
            name = Path(skill).name
            test = wait(clone, skill, "test", name)
            gate = wait(clone, skill, "gate", "--base", "base")
            print(f"{name}: test {test:.1f} s, gate {gate:.1f} s", flush=True)


if __name__ == "__main__":
    main()
