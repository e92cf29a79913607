//! The calls of the turn that rig is about to run.

use aicf_runtime::{Call, Toolset};
use rig_core::message::{AssistantContent, ToolFunction};
use serde_json::Value;

use crate::recording::Body;

/// Pairs of the same call as rig parsed it and as aicf parsed it. rig passes a tool only its parsed
/// arguments. They are used to look up the pair, and it is aicf's call that runs.
pub(crate) struct Waiting<B>(Vec<(ToolFunction, Call<'static, B>)>);

impl<B> Default for Waiting<B> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<B> Waiting<B> {
    /// Pairs the calls that rig found in `content` with those that aicf finds in the raw `body`. An error
    /// says why no call of the turn may run, not even a call to one of the host's own tools.
    pub fn of_turn(
        toolset: &Toolset<'static, B>,
        body: Option<Body>,
        content: &[AssistantContent],
    ) -> Result<Self, String> {
        let functions = content.iter().filter_map(|part| match part {
            AssistantContent::ToolCall(call) => Some(&call.function),
            _ => None,
        });
        if functions.clone().next().is_none() {
            return Ok(Self::default());
        }
        let body =
            body.ok_or("aicf did not see the model's response; connect the model through `Guard::http`")?;
        let mut calls = body.turn(toolset).map_err(|diagnostic| diagnostic.message)?.take_calls();
        calls.retain(|call| call.capability().is_some());

        let functions: Vec<_> =
            functions.filter(|function| toolset.tool(&function.name).is_some()).cloned().collect();
        if !functions.iter().map(|function| function.name.as_str()).eq(calls.iter().map(Call::tool_name)) {
            return Err(
                "rig and aicf found different calls in the response, so none of them may run".to_owned()
            );
        }
        // rig answers a call whose arguments it cannot read, and never passes it on.
        let pairs =
            functions.into_iter().zip(calls).filter(|(function, _)| function.invalid_arguments.is_none());
        Ok(Self(pairs.collect()))
    }

    pub fn take(&mut self, name: &str, arguments: &Value) -> Option<Call<'static, B>> {
        let is_it = |function: &ToolFunction| {
            function.name == name && arguments.as_object() == Some(&function.arguments)
        };
        Some(self.0.remove(self.0.iter().position(|(function, _)| is_it(function))?).1)
    }
}
