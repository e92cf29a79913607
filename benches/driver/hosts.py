"""Scratch crates, whose builds are timed."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

from .bundles import Manifest, write_bundle
from .process import BENCHES, PROJECT, TARGET, Cost, cargo, cargo_in, cost, write

BUILD_SCRIPT = 'fn main() -> Result<(), aicf_codegen::Error> { aicf_codegen::compile("aicf") }\n'


def ours(crate: str) -> str:
    return f"{crate}.path = {json.dumps(str(PROJECT / crate), ensure_ascii=False)}\n"


class Host:
    """A library in cargo's default debug profile. It starts empty."""

    def __init__(self, name: str, dependencies: str, lock: Path = BENCHES / "Cargo.lock") -> None:
        self.name = name
        self.root = TARGET / "hosts" / name
        package = f'[package]\nname = "{name}"\nedition = "2024"\nrust-version = "1.95"\n'
        write(self.root / "Cargo.toml", f"{package}[workspace]\n[dependencies]\n{dependencies}")
        shutil.copy(lock, self.root)
        self.write_library("")

    def write_library(self, code: str) -> None:
        write(self.root / "src/lib.rs", code)

    def cost_of(self, command: str) -> Cost:
        """Runs cargo, and leaves out the time that it takes with nothing to do."""
        busy, idle = (cost(*cargo_in(), command, cwd=self.root) for _ in range(2))
        return replace(busy, cpu_seconds=busy.cpu_seconds - idle.cpu_seconds)

    def compile(self, code: str, command: str = "build") -> Cost:
        """The cost of this crate alone, with its dependencies built and nothing of its own cached."""
        self.write_library("")
        cargo(command, cwd=self.root)
        for cache in TARGET.glob(f"debug/incremental/{self.name}-*"):
            shutil.rmtree(cache)
        self.write_library(code)
        return self.cost_of(command)


class ScriptHost(Host):
    """A host whose build script generates the code for a bundle."""

    LIBRARY = "pub mod tools { aicf_runtime::include_aicf!(); }\n"

    def __init__(self, capabilities: list[Manifest]) -> None:
        dependencies = f"{ours('aicf-runtime')}[build-dependencies]\n{ours('aicf-codegen')}"
        super().__init__("script_host", dependencies, PROJECT / "Cargo.lock")
        write(self.root / "build.rs", BUILD_SCRIPT)
        self.bundle = write_bundle(self.root / "aicf", capabilities)

    def generate(self) -> Cost:
        """The cost of running the build script."""
        built = cargo("build", "--message-format=json", cwd=self.root).splitlines()
        script = next(
            message["filenames"][0]
            for message in map(json.loads, built)
            if message.get("target", {}).get("src_path") == str(self.root / "build.rs")
        )
        out = self.root / "out"
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()
        return cost("env", f"OUT_DIR={out}", f"CARGO_MANIFEST_DIR={self.root}", script, cwd=self.root)


class MacroHost(Host):
    """A host that has `aicf!` generate the code for a bundle."""

    LIBRARY = 'pub mod tools { aicf_macros::aicf!("aicf"); }\n'

    def __init__(self, capabilities: list[Manifest]) -> None:
        super().__init__("macro_host", ours("aicf-runtime") + ours("aicf-macros"), PROJECT / "Cargo.lock")
        write_bundle(self.root / "aicf", capabilities)
