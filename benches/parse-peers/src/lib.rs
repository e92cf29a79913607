//! The peers' ways from argument text to a typed value. They are a crate apart so that a change to
//! aicf does not compile them again.

use jsonschema::json::JsonText;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// One tool as the peers see it.
pub trait Peer {
    /// The input schema.
    const SCHEMA: &str;
    /// A type with serde's derives, which checks no constraint.
    type Input: DeserializeOwned + serde::Serialize;

    /// Asks the validator that `jsonschema`'s macro wrote.
    fn is_valid(arguments: &Value) -> bool;
}

/// serde alone.
pub fn unvalidated<P: Peer>(text: &str) -> Option<P::Input> {
    serde_json::from_str(text).ok()
}

/// `jsonschema`'s macro mode, whose `Value` then gives its strings up to the typed value.
pub fn by_macro<P: Peer>(text: &str) -> Option<P::Input> {
    let arguments = serde_json::from_str(text).ok().filter(P::is_valid)?;
    serde_json::from_value(arguments).ok()
}

/// `jsonschema`'s text mode, which builds no `Value`.
pub struct TextValidator(jsonschema::Validator<JsonText>);

impl TextValidator {
    /// Compiles the schema of `P`.
    pub fn of<P: Peer>() -> Result<Self, String> {
        let schema: Value = serde_json::from_str(P::SCHEMA).map_err(|error| error.to_string())?;
        let options = jsonschema::options_for::<JsonText>().should_validate_formats(true);
        options.build(&schema).map(Self).map_err(|error| error.to_string())
    }

    /// Validates the text, and then has serde read it.
    pub fn parse<P: Peer>(&self, text: &str) -> Option<P::Input> {
        let is_valid = self.0.is_valid(JsonText::parse(text.as_bytes()).ok()?.root());
        if is_valid { unvalidated::<P>(text) } else { None }
    }
}

/// Declares the [`Peer`] of the module that holds typify's `Input` for `$schema`.
#[rustfmt::skip] // It would indent the attribute further on each run.
macro_rules! peer {
    ($schema:tt) => {
        #[jsonschema::validator(
            schema = $schema,
            validate_formats = true,
            methods = { validate = false, iter_errors = false, evaluate = false }
        )]
        pub struct Tool;

        impl crate::Peer for Tool {
            const SCHEMA: &str = $schema;
            type Input = Input;

            #[inline]
            fn is_valid(arguments: &serde_json::Value) -> bool {
                Tool::is_valid(arguments)
            }
        }
    };
}

/// A module for each case, which `run` writes.
#[allow(warnings, missing_docs, clippy::all, clippy::restriction, reason = "typify wrote it")]
pub mod cases {
    include!("../../target/generated/parse_peers.rs");
}
