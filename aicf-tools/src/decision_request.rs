//! Contexts, facts and decision requests, from their files.

use std::path::Path;

use aicf_codegen::__private::Problems;
use aicf_codegen::__private::manifest::request::{ContextFile, RequestFile, flag_of};
use aicf_codegen::__private::resolve::{Manifest, read_file};
use aicf_codegen::{Code, FileFormat};
use aicf_core::json::{Document, Json, build_json, shown};
use aicf_core::text::backticked;
use aicf_runtime::{Arguments, CapabilityInfo, Catalog, Context, Decision, Fact, Options, Request};

use crate::Error;

/// Reads a context file. `path` names it in diagnostics.
///
/// # Errors
///
/// Each way in which `bytes` break the `context` format.
pub fn parse_context(path: &Path, bytes: &[u8]) -> Result<Context, Error> {
    let file = read_file::<ContextFile>(FileFormat::Context, path, bytes)?;
    Ok(context_of(&file, file.spot.json().get("attributes")))
}

/// Builds the context that `file` describes. `attributes` is passed as the file's own JSON, and not as
/// deserialized values, so that its numbers stay exact.
pub(crate) fn context_of(file: &ContextFile, attributes: Option<Json<'_>>) -> Context {
    let mut context = Context::new(file.autonomy_tier)
        .permissions(&file.permissions)
        .user(file.user_id.as_deref().unwrap_or_default())
        .tenant(file.tenant_id.as_deref().unwrap_or_default())
        .conversation(file.conversation_id.as_deref().unwrap_or_default())
        .said(&file.said);
    if let Some(ceiling) = file.risk_ceiling {
        context = context.risk_ceiling(ceiling);
    }
    if let Some(tiers) = &file.allowed_risk_tiers {
        context = context.allowed_risk_tiers(tiers.iter().copied());
    }
    for (name, value) in attributes.into_iter().flat_map(Json::members) {
        context = context.attribute(name.text(), Fact::of_document(owned(value)));
    }
    context
}

pub(crate) fn owned(value: Json<'_>) -> Document<'static> {
    build_json(|out| out.copy(value, &|_| true))
}

fn declares(capability: Option<&CapabilityInfo>, name: &str) -> bool {
    capability.is_some_and(|capability| {
        capability.compiled.policy.facts.iter().any(|fact| !fact.is_attribute && fact.name == name)
    })
}

/// Converts each member of `facts`. A fact that `capability` declares keeps its JSON value. Any other is read
/// as a boolean fact (`true`, `false` or `{ "value": ..., "reason": ... }`), or dropped if it is not one.
pub(crate) fn facts_of<'j>(
    facts: Option<Json<'j>>,
    capability: Option<&CapabilityInfo>,
) -> Vec<(&'j str, Fact)> {
    let fact = |(name, value): (Json<'j>, Json<'j>)| {
        if declares(capability, name.text()) {
            return Some((name.text(), Fact::of_document(owned(value))));
        }
        flag_of(value).map(|(holds, reason)| (name.text(), Fact::from(holds).because(reason)))
    };
    facts.into_iter().flat_map(Json::members).filter_map(fact).collect()
}

/// A request for one decision, as `aicf decide` reads it.
#[derive(Debug)]
pub struct DecisionRequest {
    file: Manifest<RequestFile>,
    context: Context,
    arguments: Option<Arguments<'static>>,
}

impl DecisionRequest {
    /// Reads a request. `catalog` says which facts the capability declares; every other fact must be a
    /// boolean one. `path` names the file in diagnostics.
    ///
    /// # Errors
    ///
    /// Each way in which `bytes` break the `decision-request` format.
    pub fn parse(catalog: &Catalog, path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let file = read_file::<RequestFile>(FileFormat::DecisionRequest, path, bytes)?;
        let capability = catalog.capability(&file.capability_id);
        let mut problems = Problems::default();
        for (name, value) in file.spot.members_at("facts") {
            if !declares(capability, &name) && flag_of(value.json()).is_none() {
                problems
                    .add(
                        Code::Schema,
                        &value,
                        format!(
                            "{} is no declared fact, and {} is no boolean one",
                            backticked(&name),
                            shown(value.json())
                        ),
                    )
                    .help("write `true`, `false`, or an object with a `value` and a `reason`");
            }
        }
        if problems.count() > 0 {
            return Err(problems.into_report().into());
        }

        let text = file.spot.get("args").map(|args| args.json().to_text());
        let arguments = text.map(|text| Arguments::parse(&text).map(Arguments::into_owned)).transpose();
        Ok(Self {
            context: context_of(
                &file.context,
                file.spot.json().get("context").and_then(|context| context.get("attributes")),
            ),
            arguments: arguments.map_err(|refusal| Error::Request(refusal.to_string()))?,
            file,
        })
    }

    /// Decides the request.
    pub fn decide(&self, catalog: &Catalog, options: Options) -> Decision<'static> {
        let file = &self.file;
        let facts = facts_of(file.spot.json().get("facts"), catalog.capability(&file.capability_id));
        let approval = file.approval.as_ref().filter(|approval| approval.approved);
        let mut request = Request::new(&file.capability_id, file.operation, &self.context)
            .options(options)
            .facts(&facts)
            .approved(approval.and_then(|approval| approval.approval_id.as_deref()).unwrap_or_default())
            .idempotency_key(file.idempotency_key.as_deref().unwrap_or_default());
        if let Some(arguments) = &self.arguments {
            request = request.arguments(arguments);
        }
        catalog.decide(&request).into_owned()
    }
}
