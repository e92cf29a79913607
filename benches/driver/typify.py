"""typify's types for schemas."""

import json

from .corpus import Schema
from .process import built_file, run

# What typify's types need of the `error` module that it would write once for each schema.
CONVERSION_ERROR = """\
pub mod error {
    #[derive(Debug)]
    pub struct ConversionError(String);
    impl std::error::Error for ConversionError {}
    impl std::fmt::Display for ConversionError {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result { self.0.fmt(f) }
    }
    impl From<&str> for ConversionError { fn from(cause: &str) -> Self { Self(cause.into()) } }
    impl From<String> for ConversionError { fn from(cause: String) -> Self { Self(cause) } }
}
"""


def types(schemas: list[Schema], root: str) -> list[str | None]:
    """The body of a module for each schema, or `None` where typify fails. Its parent needs `error`."""
    program = built_file("--package", "typify-types", name="typify-types")
    lines = "".join(json.dumps(schema | {"title": root}) + "\n" for schema in schemas)
    answers = map(json.loads, run(program, stdin=lines).split("\n")[:-1])
    return [None if code is None else f"use super::error;\n{code}" for code in answers]
