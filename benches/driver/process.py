"""Running other programs, and what they cost."""

import functools
import json
import os
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

BENCHES = Path(__file__).resolve().parent.parent
PROJECT = BENCHES.parent
TARGET = BENCHES / "target"


class BenchError(Exception):
    """A benchmark cannot go on."""


@dataclass(frozen=True)
class Cost:
    """What a program took, together with the programs that it started."""

    cpu_seconds: float
    peak_bytes: int


def run(*command: str | Path, cwd: Path = BENCHES, stdin: str = "", may_fail: bool = False) -> str:
    """Gives the program's standard output."""
    shown = " ".join(map(str, command))
    try:
        done = subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, encoding="utf-8")
    except OSError as error:
        raise BenchError(f"cannot start `{shown}`: {error.strerror}; install `{command[0]}`") from error
    if done.returncode != 0 and not may_fail:
        raise BenchError(f"`{shown}` failed in {cwd}:\n{done.stderr or done.stdout}")
    return done.stdout


def cost(*command: str | Path, cwd: Path = BENCHES, stdin: str = "") -> Cost:
    # A direct child's peak memory would start at this script's own, so GNU `time` goes between.
    with tempfile.NamedTemporaryFile("r") as peak:
        before = children_cpu_seconds()
        run("time", "--format=%M", f"--output={peak.name}", *command, cwd=cwd, stdin=stdin)
        return Cost(children_cpu_seconds() - before, int(peak.read()) * 1024)


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cargo_in(target: Path = TARGET) -> list[str]:
    return ["env", f"CARGO_TARGET_DIR={target}", "cargo"]


def cargo(*arguments: str, cwd: Path = BENCHES, target: Path = TARGET, may_fail: bool = False) -> str:
    return run(*cargo_in(target), *arguments, cwd=cwd, may_fail=may_fail)


def built_file(*arguments: str, name: str, cwd: Path = BENCHES, target: Path = TARGET) -> Path:
    """Builds the crate `name`, and gives its program."""
    build = cargo("build", "--message-format=json-render-diagnostics", *arguments, cwd=cwd, target=target)
    messages = map(json.loads, build.splitlines())
    programs = (message.get("executable") for message in messages)
    return next(Path(program) for program in programs if program and Path(program).name == name)


def benchmark(package: str, name: str) -> Path:
    return built_file("--release", "--package", package, name=name)


@functools.cache
def aicf() -> Path:
    """The command-line tool: the one that `AICF` names, or else a debug build."""
    if "AICF" in os.environ:
        return Path(os.environ["AICF"]).resolve()
    return built_file("--package", "aicf-cli", name="aicf", cwd=PROJECT, target=PROJECT / "target")


def write(path: Path, text: str) -> None:
    """Leaves a file that already holds `text` alone, so that cargo builds nothing again."""
    if not path.exists() or path.read_text("utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
