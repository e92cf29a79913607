//! Facts: values that the host looks up for rules to read, such as whether an order has a chargeback.

use aicf_core::json::{Document, JsonSource};
use aicf_core::text::non_blank;

use crate::debug_fields::debug_fields;
use crate::typed::{Encode, document_of};

/// The host's answer to whether one rule applies: true, false, or unknown. In a [`Request`](crate::Request)
/// it can also be the JSON value of a fact that the manifest declares with a schema.
///
/// ```
/// use aicf_runtime::Fact;
///
/// let plain: Fact = false.into();
/// let explained = Fact::from(true).because("Chargeback 81 is open.");
/// assert_ne!(plain, explained);
/// assert_ne!(Fact::json(r#"{"user_id": "u1"}"#), Fact::UNKNOWN);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Fact {
    value: Known,
    reason: Option<String>,
}

#[derive(Clone, PartialEq, Eq)]
enum Known {
    Nothing,
    Flag(bool),
    Value(Box<Document<'static>>),
}

impl Fact {
    /// The host cannot tell, so the rule's `missing_behavior` decides.
    pub const UNKNOWN: Self = Self { value: Known::Nothing, reason: None };

    /// The value of a declared fact. Text that is not JSON breaks every schema, and so denies the call.
    pub fn json(source: &(impl JsonSource + ?Sized)) -> Self {
        // NaN stands in for text that is not JSON, because NaN fails validation against every schema.
        let flawed = |_| document_of(&f64::NAN);
        Self::of_document(source.read().map_or_else(flawed, Document::into_owned))
    }

    #[doc(hidden)]
    pub fn of_document(document: Document<'static>) -> Self {
        Self { value: Known::Value(Box::new(document)), reason: None }
    }

    #[doc(hidden)]
    pub fn of_field(field: &dyn Encode) -> Self {
        if field.is_absent() { Self::UNKNOWN } else { Self::of_document(document_of(field)) }
    }

    /// Adds a reason for the host and for reviewers. It never reaches a model.
    #[must_use]
    pub fn because(self, reason: impl Into<String>) -> Self {
        Self { reason: non_blank(reason.into()), ..self }
    }

    #[inline]
    pub(crate) fn flag(&self) -> Option<bool> {
        match &self.value {
            Known::Nothing => None,
            Known::Flag(flag) => Some(*flag),
            Known::Value(document) => document.root().as_bool(),
        }
    }

    pub(crate) fn document(&self) -> Option<&Document<'static>> {
        static FLAGS: std::sync::LazyLock<[Document<'static>; 2]> =
            std::sync::LazyLock::new(|| [document_of(&false), document_of(&true)]);
        match &self.value {
            Known::Nothing => None,
            Known::Flag(flag) => Some(&FLAGS[usize::from(*flag)]),
            Known::Value(document) => Some(document),
        }
    }

    pub(crate) fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }
}

impl From<bool> for Fact {
    fn from(value: bool) -> Self {
        Self { value: Known::Flag(value), reason: None }
    }
}

// `Debug` leaves out its value and its reason.
debug_fields!(Fact, |fact| { is_known: fact.value != Known::Nothing });

/// A generated `Facts` or `caller::Attributes` struct.
pub trait FactSet {
    /// Each value under its name.
    #[doc(hidden)]
    fn to_facts(&self) -> Vec<(&'static str, Fact)>;

    /// The set with no fact known.
    #[doc(hidden)]
    fn unknown() -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

/// Serializes facts as one object, by name, with null for an unknown one.
pub fn serialize_facts<S: serde::Serializer>(
    facts: &[(&str, Fact)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let value = |fact: &Fact| fact.document().map(|document| document.root().to_value());
    serializer.collect_map(facts.iter().map(|(name, fact)| (name, value(fact))))
}
