//! From a provider's response or call to validated [`Call`]s.

use std::marker::PhantomData;

use super::{Arguments, Call, CallId, Refusal};
use crate::diagnostic::{Diagnostic, DiagnosticCode};
use crate::json::{Flaw, Json, JsonSource};
use crate::provider::{RawCall, Unusable};
use crate::toolset::{Tool, Toolset};
use crate::wording::{nearest, shorten, ticked};

impl<'c, B> Toolset<'c, B> {
    /// All the calls of a whole response, in order. One bad call does not spoil its neighbours.
    ///
    /// # Errors
    ///
    /// `incomplete_response` if the response was truncated, filtered or failed, and
    /// `invalid_tool_call` if it is not JSON. None of its calls may run then.
    pub fn parse_response(
        &self,
        response: &(impl JsonSource + ?Sized),
    ) -> Result<Vec<Call<'c, B>>, Diagnostic> {
        let document = response
            .read()
            .map_err(|error| Diagnostic::invalid_call(format!("the response is not JSON: {error}")))?;
        let entries = (self.provider.wire().find_calls)(document.root()).map_err(|unusable| {
            let message = match unusable {
                Unusable::Lacks(what) => format!(
                    "the response has no {what}, so it is unfinished or is not from `{}`",
                    self.provider
                ),
                Unusable::Stopped(signal) => {
                    format!("the response ended with {signal}, so none of its calls may run")
                }
            };
            Diagnostic::new(DiagnosticCode::IncompleteResponse, message)
        })?;
        if let Some(key) = duplicate_key_outside(document.root(), &entries) {
            return Err(Diagnostic::invalid_call(format!(
                "the response has the {}",
                Flaw::DuplicateKey.describe(key)
            )));
        }
        Ok(entries.into_iter().map(|entry| self.read_call(entry)).collect())
    }

    /// One call in the provider's own form.
    pub fn parse_call(&self, call: &(impl JsonSource + ?Sized)) -> Call<'c, B> {
        match call.read() {
            Ok(document) => self.read_call(document.root()),
            Err(error) => {
                self.new_call("", None, Err(Refusal::unknown_tool(format!("the call is not JSON: {error}"))))
            }
        }
    }

    /// A call that an SDK has already unpacked. [`Call::with_id`] adds its id.
    pub fn call(&self, name: &str, arguments: &(impl JsonSource + ?Sized)) -> Call<'c, B> {
        self.checked_call(name, || {
            Arguments::read(arguments, self.options.max_argument_bytes).map(Arguments::into_owned)
        })
    }

    fn read_call(&self, entry: Json<'_>) -> Call<'c, B> {
        let RawCall { id, name, arguments, objection } = (self.provider.wire().read_call)(entry);
        let call = match name.and_then(Json::as_str) {
            None => self.new_call(
                "",
                None,
                Err(Refusal::unknown_tool(format!(
                    "the call names no tool, or is not in the form of `{}`",
                    self.provider
                ))),
            ),
            Some(name) => self.checked_call(name, || {
                if let Some(objection) = objection {
                    return Err(Refusal::malformed(format!("the call cannot run: {objection}")));
                }
                let arguments = Arguments::from_member(arguments, self.options.max_argument_bytes)?;
                entry
                    .flaws()
                    .next()
                    .map_or(Ok(arguments), |(flaw, at)| Err(Refusal::malformed(flaw.describe(at))))
            }),
        };
        Call { id: id.and_then(CallId::read), ..call }
    }

    fn checked_call(
        &self,
        name: &str,
        read: impl FnOnce() -> Result<Arguments<'static>, Refusal>,
    ) -> Call<'c, B> {
        let Some(tool) =
            self.tool(name).or_else(|| self.tool((self.provider.wire().unqualified_name)(name)?))
        else {
            // Tool names are long and alike, and a wider guess could point a model at another action.
            let nearest = nearest(name, self.tools().iter().map(Tool::name))
                .filter(|nearest| strsim::osa_distance(name, nearest) <= 2);
            let help =
                nearest.map_or_else(String::new, |nearest| format!("; did you mean {}?", ticked(nearest)));
            return self.new_call(
                &shorten(name, 256),
                None,
                Err(Refusal::unknown_tool(format!("no tool is called {}{help}", ticked(name)))),
            );
        };
        self.new_call(tool.name(), Some(tool), read().and_then(|arguments| self.validate(tool, arguments)))
    }

    fn validate(
        &self,
        tool: Tool<'_>,
        mut arguments: Arguments<'static>,
    ) -> Result<Arguments<'static>, Refusal> {
        let input = tool.capability().compiled.input;
        if tool.is_strict()
            && self.provider.wire().strict_writes_nulls
            && arguments.document.has_null()
            && let Some(document) =
                self.catalog.schemas.without_strict_nulls(input.schema, arguments.document.root())
        {
            arguments.document = document;
        }
        self.catalog.check_arguments(tool.capability(), &arguments.document)?;
        Ok(arguments)
    }

    fn new_call(
        &self,
        name: &str,
        tool: Option<Tool<'c>>,
        arguments: Result<Arguments<'static>, Refusal>,
    ) -> Call<'c, B> {
        let (context, options) = (self.context.clone(), self.options);
        Call {
            id: None,
            tool_name: name.to_owned(),
            tool,
            arguments,
            context,
            options,
            idempotency_key: None,
            bundle: PhantomData,
        }
    }
}

/// A duplicate key that belongs to no call, and so could hide a stop signal.
fn duplicate_key_outside<'a>(response: Json<'a>, calls: &[Json<'a>]) -> Option<Json<'a>> {
    let mut duplicates =
        response.flaws().filter(|(flaw, _)| *flaw == Flaw::DuplicateKey).map(|(_, key)| key).peekable();
    duplicates.peek()?;
    let mut spans: Vec<_> = calls.iter().map(|call| call.index()..call.end()).collect();
    spans.sort_by_key(|span| span.start);
    duplicates.find(|key| {
        !spans
            .get(spans.partition_point(|span| span.end <= key.index()))
            .is_some_and(|span| span.contains(&key.index()))
    })
}
