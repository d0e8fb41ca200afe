"""Building and running the programs that are measured."""

import os
import subprocess
from pathlib import Path

WORKSPACE = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", WORKSPACE / "target"))

Command = list[str | Path]


def run(folder: Path, *command: str | Path, stdin: str | None = None) -> str:
    """The output of a command, which must succeed."""
    done = subprocess.run(
        command, cwd=folder, input=stdin, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        raise SystemExit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def build(package: str, profile: str = "release") -> Path:
    """Builds a member of the workspace, and returns the folder of its binaries."""
    run(WORKSPACE, "cargo", "build", "--locked", "--package", package, "--profile", profile)
    return TARGET / profile


def agent_skills() -> Path:
    return build("agent-skills-cli") / "agent-skills"


def xtask() -> Path:
    """The xtask as `cargo xtask` builds it."""
    return Path(os.environ["XTASK"])


def cpu_seconds(pid: int) -> float:
    """User and system time of a running process, with all of its threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_mb(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def data(name: str) -> Path:
    """One of the public data sets."""
    if "AGENT_SKILLS_DATA" not in os.environ:
        raise SystemExit(f"this benchmark reads the data set `{name}`; pass `--data DIR`")
    return Path(os.environ["AGENT_SKILLS_DATA"]) / name
