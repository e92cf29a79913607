"""The rows `compile`, `generate`, `runtime_build` and `cold_build`, in CPU time."""

import hashlib
import json
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from . import bundles, typify
from .corpus import Tool
from .hosts import Host, ScriptHost, ours
from .process import PROJECT, TARGET, BenchError, cargo, cargo_in, cost, write
from .report import Ratios, print_table

LOCK = PROJECT / "Cargo.lock"
# The CPU time of one build varies by half on a shared machine, so each side keeps its least of this many.
ROUNDS = 3
BUILD_TIME_CRATES = "typify schemars serde serde_json serde_yaml quote proc-macro2 syn prettyplease minijinja"
TYPIFY_DEPENDENCIES = """\
chrono = { version = "0.4", default-features = false, features = ["alloc", "serde"] }
regress = "0.10"
serde = { version = "1", features = ["derive"] }
serde_json = "1"
uuid = { version = "1", features = ["serde"] }
"""


def measure_compile(tools: list[Tool]) -> Ratios:
    peer = Host("typify_host", TYPIFY_DEPENDENCIES)
    modules = typify_modules(peer, bundles.accepted(tools))
    host = ScriptHost(bundles.manifests([tool for tool, _ in modules.values()]))
    rounds = [
        [peer.compile(typify_library(peer, modules)), host.generate(), host.compile(host.LIBRARY)]
        for _ in range(ROUNDS)
    ]
    theirs, generating, compiling = (
        min(done.cpu_seconds for done in step) for step in zip(*rounds, strict=True)
    )
    ratios = {"compile": compiling / theirs, "generate": generating / compiling}
    times = [f"{seconds:.2f} s" for seconds in [compiling, theirs, generating]]
    print_table(
        ["Tools", "aicf's code", "typify's types", "aicf's build script", *ratios],
        [[str(len(modules)), *times, *(f"{ratio:.2f}" for ratio in ratios.values())]],
    )
    return ratios


Modules = dict[str, tuple[Tool, str]]


def typify_modules(host: Host, tools: list[Tool]) -> Modules:
    """The tools that typify writes code for that compiles, and that code, by module name."""
    inputs = typify.types([tool.input for tool in tools], "Input")
    outputs = typify.types([tool.output for tool in tools], "Output")
    modules: Modules = {}
    for number, (tool, input_code, output_code) in enumerate(zip(tools, inputs, outputs, strict=True)):
        if input_code and output_code:
            # A tool without an output schema needs no type for it.
            output = f"pub mod output {{\n{output_code}}}\n" if len(tool.output) > 1 else ""
            modules[f"t{number}"] = tool, input_code + output

    # Finding the modules that do not compile costs as much as the measurement, so it is done once.
    digest = hashlib.sha256(repr(modules).encode()).hexdigest()
    known = TARGET / f"hosts/compiling-{digest}.json"
    if not known.exists():
        while broken := broken_modules(host, modules):
            modules = {name: module for name, module in modules.items() if name not in broken}
        write(known, json.dumps(list(modules)))
    if not modules:
        raise BenchError("none of these tools suits both aicf and typify; give more of them")
    return {name: modules[name] for name in json.loads(known.read_text())}


def typify_library(host: Host, modules: Modules) -> str:
    for name, (_, code) in modules.items():
        write(host.root / f"src/{name}.rs", code)
    declarations = "".join(f"pub mod {name};\n" for name in modules)
    return f"#![allow(warnings)]\n{typify.CONVERSION_ERROR}{declarations}"


def broken_modules(host: Host, modules: Modules) -> set[str]:
    host.write_library(typify_library(host, modules))
    lines = cargo("build", "--message-format=json", cwd=host.root, may_fail=True).split("\n")[:-1]
    messages = [json.loads(line).get("message", {}) for line in lines]
    errors = [message for message in messages if message.get("level") == "error"]
    return {Path(span["file_name"]).stem for error in errors for span in error["spans"]} & modules.keys()


@dataclass(frozen=True)
class ColdBuild:
    """CPU time in all, and for each crate."""

    seconds: float
    by_crate: dict[str, float]


def cold_ratio(heading: str, over: Host, under: Host) -> float:
    rounds = [(build_cold(over), build_cold(under)) for _ in range(ROUNDS)]
    upper = min((first for first, _ in rounds), key=lambda build: build.seconds)
    lower = min((second for _, second in rounds), key=lambda build: build.seconds)
    print_table(
        [heading, "Crates", "CPU time"],
        [
            [host.name, str(count_crates(host)), f"{build.seconds:.1f} s"]
            for host, build in [(over, upper), (under, lower)]
        ],
    )
    extras = sorted(
        ((own - lower.by_crate.get(name, 0), name) for name, own in upper.by_crate.items()), reverse=True
    )
    costliest = [[name, f"{extra:.1f} s"] for extra, name in extras[:10]]
    print_table([f"What {over.name} adds most", "CPU time"], costliest)
    return upper.seconds / lower.seconds


def count_crates(host: Host) -> int:
    tree = cargo("tree", "--edges=normal,build", "--prefix=none", cwd=host.root)
    return len({tuple(line.split()[:2]) for line in tree.splitlines()[1:]})


def build_cold(host: Host) -> ColdBuild:
    """Builds the host in an empty target folder.

    cargo builds a path dependency incrementally, unlike one from git or a registry, so that is turned off.
    """
    with tempfile.TemporaryDirectory() as empty:
        wrapper, log = Path(empty, "timed-rustc"), Path(empty, "times")
        write(wrapper, f'#!/bin/sh\nexec env time -a -o {log} -f "%U %S ${{CARGO_PKG_NAME:--}}" "$@"\n')
        wrapper.chmod(0o755)
        build = ["env", "CARGO_INCREMENTAL=0", f"RUSTC_WRAPPER={wrapper}", *cargo_in(Path(empty)), "build"]
        return ColdBuild(cost(*build, cwd=host.root).cpu_seconds, seconds_by_crate(log))


def seconds_by_crate(log: Path) -> dict[str, float]:
    seconds: dict[str, float] = {}
    for user, system, name in re.findall(r"^([\d.]+) ([\d.]+) (\S+)$", log.read_text("utf-8"), re.MULTILINE):
        seconds[name] = seconds.get(name, 0) + float(user) + float(system)
    return seconds


def measure_runtime_build() -> Ratios:
    bare = ours("aicf-runtime") + "aicf-runtime.default-features = false\n"
    peer = Host("jsonschema_host", 'jsonschema = { version = "0.65", default-features = false }\n')
    return {"runtime_build": cold_ratio("Cold debug build", peer, Host("runtime_host", bare, LOCK))}


def measure_cold_build(tools: list[Tool]) -> Ratios:
    """The peer has those crates at the versions and with the features that the workspace gives them."""
    declared = (PROJECT / "Cargo.toml").read_text("utf-8").splitlines(keepends=True)
    lines = {line.split(" = ")[0]: line for line in declared}
    tools_of_build = "".join(lines[name] for name in BUILD_TIME_CRATES.split())
    peer = Host(
        "crates_host", f"{lines['serde']}{lines['serde_json']}[build-dependencies]\n{tools_of_build}", LOCK
    )
    write(peer.root / "build.rs", "fn main() {}\n")
    host = ScriptHost(bundles.manifests(bundles.accepted(tools)))
    host.write_library(host.LIBRARY)
    return {"cold_build": cold_ratio("First build", host, peer)}
