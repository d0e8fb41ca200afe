"""CPU of `cargo xtask plan` on a generated history, beside git-cliff run once per crate."""

import json
import random
import resource
import statistics
import sys
import tempfile
from pathlib import Path

from support.programs import WORKSPACE, run, xtask

SKILLS, COMMITS = 200, 2000
CONTRACT = WORKSPACE / "skills/commerce/check-transaction/contract.json"
ROOT = """[workspace]
resolver = "3"
members = ["crates/*", "skills/*/*"]

[workspace.dependencies]
agent-skills-core = { path = "crates/core", version = "1.0.0" }
"""
SKILL = """
[package.metadata.skill]
domain = "generated"
owner = "@generated/team"
tier = "domain"
layer = "atomic"
effect = "read"
timeout = "5s"

[dependencies]
agent-skills-core.workspace = true
"""
# Each kind of commit, how common it is, and the version that it leads to from 1.0.0.
KINDS = {
    "docs": (25, "1.0.0"),
    "chore": (20, "1.0.0"),
    "fix": (38, "1.0.1"),
    "feat": (15, "1.1.0"),
    "feat!": (2, "2.0.0"),
}


def generate(folder: Path, skills: int, commits: int) -> dict[str, str]:
    """Writes the repository, and returns the next version of each skill that is due.

    Each skill is tagged at a random commit, and `core` at the first, so no commit can be skipped.
    Every `feat` adds an optional input to its skill's contract, and every `feat!` narrows one.
    """
    rng = random.Random(1)
    names = [f"s{number:03}" for number in range(skills)]
    contracts = {name: {**json.loads(CONTRACT.read_text()), "name": name} for name in names}
    tagged_at = {name: rng.randrange(commits) for name in names}
    stream: list[str] = []

    def commit(number: int, message: str, files: dict[str, str]) -> None:
        def data(text: str) -> str:
            return f"data {len(text.encode())}\n{text}\n"

        stream.append(f"commit refs/heads/main\nmark :{number + 1}\n")
        stream.append(f"committer A <a@example.com> {1_700_000_000 + 60 * number} +0000\n")
        stream.append(data(message))
        stream.extend(f"M 644 inline {path}\n{data(text)}" for path, text in files.items())

    def package(path: str, name: str, rest: str = "") -> dict[str, str]:
        manifest = f'[package]\nname = "{name}"\nversion = "1.0.0"\nedition = "2024"\n{rest}'
        return {f"{path}/Cargo.toml": manifest, f"{path}/src/lib.rs": ""}

    def contract(name: str) -> dict[str, str]:
        return {f"{folder_of(name)}/contract.json": json.dumps(contracts[name], indent=2)}

    files = {"Cargo.toml": ROOT} | package("crates/core", "agent-skills-core")
    for name in names:
        files |= package(folder_of(name), f"skill-{name}", SKILL) | contract(name)
    commit(0, "feat: start", files)

    due: dict[str, str] = {}
    for number in range(1, commits):
        name = rng.choice(names)
        [kind] = rng.choices(list(KINDS), [weight for weight, _ in KINDS.values()])
        files = {f"{folder_of(name)}/src/lib.rs": f"// {number}\n"}
        inputs = contracts[name]["input"]["properties"]
        if kind == "feat":
            # The contracts stay of one size, however long the history.
            inputs[f"note_{number % 5}"] = {"type": "string", "description": "A note."}
            files |= contract(name)
        elif kind == "feat!":
            inputs["amount"]["exclusiveMinimum"] += 1
            files |= contract(name)
        commit(number, f"{kind}: change {number} of {name}\n\nIt was needed.", files)
        if number > tagged_at[name]:
            due[f"skill-{name}"] = max(due.get(f"skill-{name}", "1.0.0"), KINDS[kind][1])

    tags = {"agent-skills-core": 0} | {f"skill-{name}": at for name, at in tagged_at.items()}
    stream.extend(f"reset refs/tags/{tag}-v1.0.0\nfrom :{at + 1}\n" for tag, at in tags.items())
    run(folder, "git", "init", "--initial-branch=main")
    run(folder, "git", "fast-import", stdin="".join(stream))
    run(folder, "git", "reset", "--hard")
    run(folder, "git", "repack", "-adf")
    return {name: version for name, version in due.items() if version != "1.0.0"}


def folder_of(name: str) -> str:
    return f"skills/d{name[-1]}/{name}"


def cpu(folder: Path, commands: list[list[str | Path]], rounds: int) -> float:
    """The median seconds of CPU for the commands and their children, after one warm-up."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    costs = []
    for _ in range(rounds + 1):
        before = used()
        for command in commands:
            run(folder, *command)
        costs.append(used() - before)
    return statistics.median(costs[1:])


def plan_cpu(folder: Path, skills: int, commits: int) -> float:
    expected = generate(folder, skills, commits)
    command: list[str | Path] = [xtask(), "plan", "--json"]
    planned = {row["package"]: row["next"] for row in json.loads(run(folder, *command))}
    if planned != expected:
        raise SystemExit(f"the plan is wrong: {sorted(planned.items() ^ expected.items())}")
    cost = cpu(folder, [command], rounds=9)
    print(f"plan, {commits} commits, {len(planned)} of {skills} skills due: {cost:.3f} s")
    return cost


def cliff_cpu(folder: Path, git_cliff: Path) -> float:
    commands: list[list[str | Path]] = [
        [
            git_cliff,
            "--offline",
            "--unreleased",
            "--bumped-version",
            f"--include-path={folder_of(skill.name)}/**",
            f"--tag-pattern=^skill-{skill.name}-v",
        ]
        for skill in folder.glob("skills/*/*")
    ]
    cost = cpu(folder, commands, rounds=1)
    print(f"git-cliff once per crate, warm: {cost:.3f} s")
    return cost


def main() -> None:
    git_cliff = Path(sys.executable).with_name("git-cliff")
    with tempfile.TemporaryDirectory() as short, tempfile.TemporaryDirectory() as long:
        ours = plan_cpu(Path(short), SKILLS, COMMITS)
        print(f"  plan takes 1/{cliff_cpu(Path(short), git_cliff) / ours:.0f} of that")
        longer = plan_cpu(Path(long), SKILLS, 10 * COMMITS)
        print(f"  ten times the history costs {longer / ours:.1f} times as much")


if __name__ == "__main__":
    main()
