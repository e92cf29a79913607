//! Which of a file's tools to import.

use std::collections::{BTreeSet, HashMap};

use aicf_core::text::{backticked, suggestion};

use super::definition::Heading;
use crate::Error;

/// Which of a file's tools to import. A tool is chosen if any field chooses it.
///
/// The default chooses all of a provider's list of tools, and is an error for an OpenAPI file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// Names of tools, ids of operations, or routes such as `GET /books`.
    pub operations: Vec<String>,
    /// Tags of operations.
    pub tags: Vec<String>,
    /// Every tool of the file.
    pub all: bool,
}

impl Selection {
    /// The positions of the chosen tools, in the file's order.
    pub(super) fn positions(&self, headings: &[Heading], is_openapi: bool) -> Result<BTreeSet<usize>, Error> {
        let is_default = *self == Self::default();
        if is_default && is_openapi {
            return Err(Error::Request(format!(
                "the file has {} operation(s), and a whole API is too much for a model; choose with `--operations`, \
                 `--tags` or `--all`, and see them with `--list`",
                headings.len()
            )));
        }
        let by_name = find(&self.operations, "operation", headings, |heading| {
            heading.name.iter().chain(&heading.route)
        })?;
        let by_tag = find(&self.tags, "tag", headings, |heading| &heading.tags)?;
        let all = (0..headings.len()).filter(|_| self.all || is_default);
        Ok(all.chain(by_name).chain(by_tag).collect())
    }
}

/// The positions of the tools that have one of the `wanted` names. Fails for a name that no tool has.
fn find<'h, N: IntoIterator<Item = &'h String>>(
    wanted: &[String],
    noun: &str,
    headings: &'h [Heading],
    names_of: impl Fn(&'h Heading) -> N,
) -> Result<Vec<usize>, Error> {
    let mut positions: HashMap<&str, Vec<usize>> = HashMap::new();
    for (position, heading) in headings.iter().enumerate() {
        names_of(heading).into_iter().for_each(|name| positions.entry(name).or_default().push(position));
    }
    let mut found = Vec::new();
    for name in wanted.iter().map(|name| name.trim()) {
        found.extend(positions.get(name).ok_or_else(|| {
            let known: BTreeSet<_> = positions.keys().copied().collect();
            let help = suggestion(name, known, "it has");
            Error::Request(format!("the file has no {noun} {}; {help}", backticked(name)))
        })?);
    }
    Ok(found)
}
