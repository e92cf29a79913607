"""The rows `compile`, `generate` and `runtime_build`, in CPU time."""

import hashlib
import json
import tempfile
from pathlib import Path

from . import bundles, typify
from .corpus import Tool
from .hosts import Host, ScriptHost, ours
from .process import PROJECT, TARGET, BenchError, cargo, cargo_in, cost, write
from .report import Ratios, print_table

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
    theirs = peer.compile(typify_library(peer, modules)).cpu_seconds

    host = ScriptHost(bundles.manifests([tool for tool, _ in modules.values()]))
    generating = host.generate().cpu_seconds
    compiling = host.compile(host.LIBRARY).cpu_seconds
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


def measure_runtime_build() -> Ratios:
    hosts = {
        "aicf-runtime": Host("runtime_host", ours("aicf-runtime"), PROJECT / "Cargo.lock"),
        "jsonschema": Host(
            "jsonschema_host", 'jsonschema = { version = "0.65", default-features = false }\n'
        ),
    }
    seconds, rows = {}, []
    for name, host in hosts.items():
        tree = cargo("tree", "--package", name, "--edges=normal,build", "--prefix=none", cwd=host.root)
        crates = {tuple(line.split()[:2]) for line in tree.splitlines()}
        with tempfile.TemporaryDirectory() as empty:
            seconds[name] = cost(*cargo_in(Path(empty)), "build", cwd=host.root).cpu_seconds
        rows.append([name, str(len(crates)), f"{seconds[name]:.1f} s"])
    print_table(["Cold debug build", "Crates", "CPU time"], rows)
    return {"runtime_build": seconds["jsonschema"] / seconds["aicf-runtime"]}
