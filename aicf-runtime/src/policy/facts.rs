//! The values of a capability's declared facts, checked and normalized like its arguments.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::arguments::check_fact;
use crate::context::{Context, Fact};
use crate::json::{Document, Json};
use crate::tables::{DeclaredFact, Schemas};

/// In the order in which the capability declares them. Few capabilities have more than fit in place.
#[derive(Default)]
pub(crate) struct DeclaredFacts<'a>(SmallVec<[Option<Held<'a>>; 4]>);

type Held<'a> = Cow<'a, Document<'static>>;

impl<'a> DeclaredFacts<'a> {
    /// Fails with a description of the first fact that breaks its schema.
    #[inline]
    pub fn check(
        tables: &Schemas,
        declared: &[DeclaredFact],
        facts: &'a [(&str, Fact)],
        context: &'a Context,
    ) -> Result<Self, String> {
        let mut checked = Self::default();
        for DeclaredFact { name, shape, is_attribute } in declared {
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
                Err(diagnostics) => {
                    let cause = diagnostics.first().map(ToString::to_string).unwrap_or_default();
                    return Err(format!("`{name}` breaks its schema: {cause}"));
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
