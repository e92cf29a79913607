//! `aicf import --check`: how the imported tools have changed in their vendor's file.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::path::Path;

use aicf_core::json::{Document, Json};
use aicf_core::text::{backticked, listed, printable};
use indexmap::IndexMap;

use super::comparison::{Comparison, Side, changed_value};
use super::originals::Originals;
use super::source::{Source, keys};
use super::subschemas::{items_at, members_at, text_at};
use crate::Error;
use crate::authoring::destination::Destination;

/// How many changes of one tool are displayed.
const MAX_SHOWN_CHANGES: usize = 10;

/// The imported tools that their file no longer defines as it did. It displays as a report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "check `tools`"]
pub struct Drift {
    /// How many tools were compared.
    pub compared: usize,
    /// Those that are gone or have changed.
    pub tools: Vec<DriftedTool>,
}

/// An imported tool that is gone or has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DriftedTool {
    /// The id that it was imported under.
    pub id: String,
    /// Its name in the file.
    pub name: String,
    /// One line for each change, such as ``input: `limit`: `maximum` was 50, and is 500``.
    pub changes: Vec<String>,
}

pub fn drift(source: &Source<'_>, domain: Option<&str>, bundle: &Path) -> Result<Drift, Error> {
    let domain = choose_domain(domain, bundle)?;
    let originals = Originals::read(bundle, &domain)?;
    let shared_of_runs: Vec<HashMap<_, _>> =
        originals.runs.values().map(|run| members_at(run.root(), "schemas").collect()).collect();

    // A tool that was imported twice counts as of its last import. One that the team has deleted does not count.
    let destination = Destination::open(bundle);
    let text = |tool, key| text_at(tool, key).unwrap_or_default();
    let mut imported = IndexMap::new();
    for (run, document) in originals.runs.values().enumerate() {
        imported.extend(items_at(document.root(), "tools").map(|tool| (text(tool, "id"), (run, tool))));
    }
    imported.retain(|id, (_, tool)| destination.has_imported(id, text(*tool, "name")));

    let positions: HashMap<_, _> = keys(&source.headings()).into_iter().zip(0..).collect();
    let present = |tool| positions.get(text(tool, "key")).map(|position| source.definition(*position));
    let definitions: Vec<_> = imported.values().map(|(_, tool)| present(*tool)).collect();

    let mut comparison = Comparison::new(
        |run, reference| shared_of_runs[run].get(reference).copied(),
        |reference| source.shared_schema(reference),
    );
    let mut pending = Vec::new();
    for ((id, (run, old)), new) in imported.iter().zip(&definitions) {
        let (mut changes, mut pairs) = (Vec::new(), Vec::new());
        match new {
            None => changes.push("it is gone from the file".to_owned()),
            Some(Err(reason)) => changes.push(format!("it can no longer be imported: {reason}")),
            Some(Ok(new)) => {
                if text(*old, "description") != new.description {
                    changes.push("its description has changed".to_owned());
                }
                changes.extend(request_changes(old.get("http"), new.http.as_ref().map(Document::root)));
                for (side, new) in [(Side::Input, &new.input), (Side::Output, &new.output)] {
                    match (old.get(side.key()), new) {
                        (Some(old), Some(new)) => {
                            pairs.push((side, comparison.add(*run, side, old, new.root())))
                        }
                        (Some(_), None) => changes.push(format!("its {} schema is gone", side.key())),
                        (None, Some(new)) => {
                            let names =
                                members_at(new.root(), "properties").map(|(name, _)| backticked(name));
                            let names = listed(names.collect::<Vec<_>>().into_iter());
                            changes.push(
                                format!("it has a new {} schema {names}", side.key()).trim_end().to_owned(),
                            );
                        }
                        (None, None) => {}
                    }
                }
            }
        }
        pending.push((
            DriftedTool { id: (*id).to_owned(), name: text(*old, "name").to_owned(), changes },
            pairs,
        ));
    }

    let differences = comparison.finish();
    let mut tools = Vec::new();
    for (mut tool, pairs) in pending {
        for (side, pair) in pairs {
            tool.changes.extend(differences.of(pair).map(|change| format!("{}: {change}", side.key())));
        }
        tools.extend((!tool.changes.is_empty()).then_some(tool));
    }
    Ok(Drift { compared: imported.len(), tools })
}

fn choose_domain(wanted: Option<&str>, bundle: &Path) -> Result<String, Error> {
    let mut domains = Originals::domains(bundle)?;
    domains.retain(|domain| wanted.is_none_or(|wanted| wanted == domain));
    let bundle = backticked(&bundle.to_string_lossy());
    match &domains[..] {
        [only] => Ok(only.clone()),
        [] => Err(Error::Request(format!(
            "{bundle} has no originals {}under `_private/imported`; import the file first",
            wanted.map_or_else(String::new, |domain| format!("of `{domain}` "))
        ))),
        _ => Err(Error::Request(format!(
            "{bundle} has imports of {}; choose one with `--domain`",
            listed(domains.iter().map(|domain| backticked(domain)))
        ))),
    }
}

/// How `extensions.http` has changed. A parameter that is new or gone shows as a change of the input.
fn request_changes(old: Option<Json<'_>>, new: Option<Json<'_>>) -> Vec<String> {
    let (Some(old), Some(new)) = (old, new) else { return Vec::new() };
    let mut changes: Vec<_> = ["body", "encoding"]
        .iter()
        .filter_map(|key| changed_value(key, old.get(key), new.get(key)))
        .collect();
    let by_argument: HashMap<_, _> =
        items_at(old, "parameters").map(|old| (text_at(old, "argument"), old)).collect();
    for new in items_at(new, "parameters") {
        let Some((argument, old)) = by_argument.get_key_value(&text_at(new, "argument")) else { continue };
        let keys: BTreeSet<_> = old.members().chain(new.members()).map(|(key, _)| key.text()).collect();
        let changed = keys.into_iter().filter_map(|key| changed_value(key, old.get(key), new.get(key)));
        changes
            .extend(changed.map(|change| format!("{}: {change}", backticked(argument.unwrap_or_default()))));
    }
    changes.into_iter().map(|change| format!("request: {change}")).collect()
}

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} imported tool(s) differ from the file.", self.tools.len(), self.compared)?;
        for tool in &self.tools {
            write!(f, "\n\n{} ({})", printable(&tool.id), printable(&tool.name))?;
            for change in tool.changes.iter().take(MAX_SHOWN_CHANGES) {
                write!(f, "\n- {}", printable(change))?;
            }
            if tool.changes.len() > MAX_SHOWN_CHANGES {
                write!(f, "\n- and {} more", tool.changes.len() - MAX_SHOWN_CHANGES)?;
            }
        }
        Ok(())
    }
}
