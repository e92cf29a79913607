"""Running other programs, and what they cost."""

import functools
import json
import os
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
class Run:
    """A finished program. Its costs include those of the programs that it started."""

    stdout: str
    cpu_seconds: float
    peak_bytes: int


def run(*command: str | Path, cwd: Path = BENCHES, stdin: str = "", may_fail: bool = False) -> Run:
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        given.write(stdin.encode())
        given.seek(0)
        with subprocess.Popen(command, cwd=cwd, stdin=given, stdout=out, stderr=err) as child:
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if child.returncode != 0 and not may_fail:
            shown = " ".join(map(str, command))
            raise BenchError(f"`{shown}` failed in {cwd}:\n{(err.read() or out.read()).decode()}")
        return Run(out.read().decode(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def cargo(*arguments: str, cwd: Path = BENCHES, target: Path = TARGET, may_fail: bool = False) -> Run:
    return run("env", f"CARGO_TARGET_DIR={target}", "cargo", *arguments, cwd=cwd, may_fail=may_fail)


def built_file(*arguments: str, name: str, cwd: Path = BENCHES, target: Path = TARGET) -> Path:
    """Builds the crate `name`, and gives its program."""
    build = cargo("build", "--message-format=json-render-diagnostics", *arguments, cwd=cwd, target=target)
    messages = map(json.loads, build.stdout.splitlines())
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
