//! Turning a provider's call into a `Job`: the tool that it names, with validated arguments or the reason why
//! they are refused.

use aicf_core::json::{Document, Json, JsonSource, SyntaxError};
use aicf_core::tables::Text;
use aicf_core::text::{Suggestions, backticked, shorten};

use super::offered::Offered;
use crate::arguments::{Arguments, Refusal, ValidArguments};
use crate::call_id::CallId;
use crate::gate::Job;
use crate::outcome::Envelope;
use crate::policy::Caller;
use crate::schema_walk::without_filler_nulls;
use crate::wire::provider::{Echo, RawCall, Shapes, shapes_of};
use crate::wire::selection::{Audience, Tool};

/// Reads the calls of one response. The calls share one limit on the work spent on "did you mean"
/// suggestions.
pub(super) struct CallReader<'o, 'c> {
    offered: &'o Offered<'c>,
    shapes: &'static Shapes,
    suggestions: Suggestions,
}

impl<'o, 'c> CallReader<'o, 'c> {
    pub fn new(offered: &'o Offered<'c>) -> Self {
        Self { offered, shapes: shapes_of(offered.audience.provider), suggestions: Suggestions::default() }
    }

    pub fn read_lone_call(&self, call: Result<Document<'_>, SyntaxError>) -> Box<Job<'c>> {
        match call {
            Ok(document) => self.read(document.root(), (self.shapes.read_call)(document.root())),
            Err(error) => self.unknown("", format!("the call is not JSON: {error}")),
        }
    }

    pub fn read_bare(&self, name: &str, arguments: &(impl JsonSource + ?Sized)) -> Box<Job<'c>> {
        self.checked(name, || {
            let limit = self.offered.audience.options.max_argument_bytes;
            match arguments.as_text() {
                Some(text) => Arguments::from_encoded(text, limit),
                None => Arguments::read(arguments, limit).map(Arguments::into_owned),
            }
        })
    }

    pub fn read(&self, entry: Json<'_>, call: RawCall<'_>) -> Box<Job<'c>> {
        let RawCall { id, name, arguments, objection, issuer, .. } = call;
        let read_arguments = || {
            if let Some(objection) = objection {
                return Err(Refusal::malformed(format!("the call cannot run: {objection}")));
            }
            let arguments =
                Arguments::from_member(arguments, self.offered.audience.options.max_argument_bytes)?;
            match entry.flaws().next() {
                Some((flaw, at)) => Err(Refusal::malformed(flaw.describe(at.text()))),
                None => Ok(arguments),
            }
        };
        let mut job = match name.and_then(Json::as_str) {
            Some(name) => self.checked(name, read_arguments),
            None => {
                let provider = self.offered.audience.provider;
                self.unknown("", format!("the call names no tool, or is not in the form of `{provider}`"))
            }
        };
        job.envelope.call_id = id.and_then(CallId::read);
        job.envelope.issuer = issuer.map(|issuer| Box::new(Echo::default().copy(issuer)));
        job
    }

    fn checked(
        &self,
        name: &str,
        read: impl FnOnce() -> Result<Arguments<'static>, Refusal>,
    ) -> Box<Job<'c>> {
        match self.offered.tool(name).or_else(|| self.offered.tool((self.shapes.unqualified_name)(name)?)) {
            Some(tool) => self.job(
                tool.name.clone(),
                Some(tool.position),
                read().and_then(|arguments| self.validate(tool, arguments)),
            ),
            None => self.unknown(&shorten(name, 256), self.no_such_tool(name)),
        }
    }

    #[cold]
    fn no_such_tool(&self, name: &str) -> String {
        // Suggest only a name within two edits. Tool names are long and alike, so a looser match could point
        // the model at a different action.
        let tools = self.offered.tools();
        let alike = tools.iter().map(Tool::name).filter(|known| known.len().abs_diff(name.len()) <= 2);
        let near =
            self.suggestions.nearest(name, alike).filter(|nearest| strsim::osa_distance(name, nearest) <= 2);
        // Some models wrap the name, as in `functions.NAME` and `NAME<|channel|>commentary`.
        let start = shorten(name, 256);
        let held = || {
            tools.iter().map(Tool::name).filter(|known| start.contains(known)).max_by_key(|known| known.len())
        };
        match near.or_else(held) {
            Some(nearest) => {
                format!("no tool is called {}; did you mean {}?", backticked(name), backticked(nearest))
            }
            None => format!("no tool is called {}", backticked(name)),
        }
    }

    fn validate(&self, tool: Tool<'_>, mut arguments: Arguments<'static>) -> Result<ValidArguments, Refusal> {
        let schemas = &self.offered.gate.tables.schemas;
        let capability = tool.capability();
        let is_strict = tool.is_strict() && self.shapes.strict_writes_nulls;
        if (is_strict || self.offered.audience.options.null_is_absent)
            && arguments.document.has_null()
            && let Some(document) =
                without_filler_nulls(schemas, capability.compiled.input.schema, arguments.document.root())
        {
            arguments.document = document.into();
        }
        ValidArguments::check(schemas, capability, arguments, &self.suggestions)
    }

    fn unknown(&self, name: &str, message: String) -> Box<Job<'c>> {
        self.job(name.to_owned().into(), None, Err(Refusal::unknown_tool(message)))
    }

    fn job(
        &self,
        name: Text,
        position: Option<usize>,
        arguments: Result<ValidArguments, Refusal>,
    ) -> Box<Job<'c>> {
        let Offered { gate, audience: Audience { context, options, .. }, .. } = self.offered;
        Job::new(gate, position, arguments, context.clone(), *options, Caller::Model, Envelope::new(name))
    }
}
