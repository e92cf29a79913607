//! The values of a capability's declared facts, checked and normalized like its arguments.

use std::borrow::Cow;
use std::fmt;

use aicf_core::json::{Document, Json};
use aicf_core::tables::{DeclaredFact, Schemas};
use aicf_core::value::check_fact;
use smallvec::SmallVec;

use crate::context::{Context, Fact};
use crate::debug_fields::debug_fields;
use crate::diagnostic::Diagnostic;

/// The facts' values in the order in which the capability declares them, with `None` for an unknown one. Up
/// to four are stored without allocating, which covers most capabilities.
#[derive(Default)]
pub(crate) struct DeclaredFacts<'a>(SmallVec<[Option<Held<'a>>; 4]>);

type Held<'a> = Cow<'a, Document<'static>>;

impl<'a> DeclaredFacts<'a> {
    /// Fails at the first fact that breaks its schema.
    #[inline]
    pub fn check(
        tables: &Schemas,
        declared: &[DeclaredFact],
        facts: &'a [(&str, Fact)],
        context: &'a Context,
    ) -> Result<Self, Box<InvalidFact>> {
        let mut checked = Self::default();
        for DeclaredFact { name, shape, is_attribute, is_shadow, .. } in declared {
            let fact = if *is_attribute {
                context.attribute_value(name)
            } else {
                facts.iter().find(|(known, _)| known == name).map(|(_, fact)| fact)
            };
            let Some(document) = fact.and_then(Fact::document) else {
                checked.0.push(None);
                continue;
            };
            match check_fact(tables, shape, document) {
                Ok(normalized) => {
                    checked.0.push(Some(normalized.map_or(Cow::Borrowed(document), Cow::Owned)))
                }
                Err(_) if *is_shadow => checked.0.push(None),
                Err(violations) => {
                    let diagnostics = Diagnostic::of_violations(violations);
                    return Err(Box::new(InvalidFact { name: name.to_string(), diagnostics }));
                }
            }
        }
        Ok(checked)
    }

    #[inline]
    pub fn values(&self) -> SmallVec<[Option<Json<'_>>; 4]> {
        self.0.iter().map(|fact| fact.as_deref().map(Document::root)).collect()
    }
}

/// The cause of `facts_unavailable` when a fact or an attribute of the caller breaks its schema. Get it by
/// downcasting [`HandlerError::cause`](crate::HandlerError::cause).
pub struct InvalidFact {
    name: String,
    diagnostics: Vec<Diagnostic>,
}

impl InvalidFact {
    /// How the fact breaks its schema. The messages can quote the fact's value.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

// `Debug` leaves out the fact's value.
debug_fields!(InvalidFact, |fact| { name: fact.name });

impl fmt::Display for InvalidFact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` breaks its schema; `InvalidFact::diagnostics` says how", self.name)
    }
}

impl std::error::Error for InvalidFact {}
