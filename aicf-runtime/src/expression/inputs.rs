//! What an expression can read.

use std::time::SystemTime;

use aicf_core::json::Json;
use aicf_core::tables::{CapabilityInfo, Id};

use super::Past;
use crate::context::Context;

#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    /// The call's arguments exactly as the handler will get them, with defaults filled in.
    pub arguments: Json<'a>,
    /// The row of `Schemas::layouts` that describes the Rust type of the arguments.
    pub layout: Id,
    pub output: Option<Json<'a>>,
    pub context: &'a Context,
    /// The value of each fact, in the order of the capability's declared facts.
    pub facts: &'a [Option<Json<'a>>],
    pub now: Option<SystemTime>,
    /// Without it, an expression that reads history is undecided.
    pub past: Option<&'a dyn Past>,
}

impl<'a> Inputs<'a> {
    /// The inputs of a call to `capability`, with no output, time or history yet.
    #[inline]
    pub fn new(
        capability: &CapabilityInfo,
        arguments: Json<'a>,
        context: &'a Context,
        facts: &'a [Option<Json<'a>>],
    ) -> Self {
        let layout = capability.compiled.input.layout;
        Self { arguments, layout, output: None, context, facts, now: None, past: None }
    }

    /// About how many bytes the inputs have in all. The budget of steps grows by this much.
    pub(super) fn size(&self) -> usize {
        let values = self.facts.iter().flatten().copied().chain([self.arguments]).chain(self.output);
        let said: usize = self.context.lower_case_messages().iter().map(String::len).sum();
        // Every value takes a separator too.
        said + self.past.map_or(0, Past::size)
            + values.map(|value| value.size() + value.end() - value.index()).sum::<usize>()
    }
}
