//! What a handler returned.

use std::any::Any;

use crate::json::Document;
use crate::typed::{Encode, document_of};

/// A capability, as far as an [`Outcome`](super::Outcome) needs to know it. Every
/// [`Capability`](crate::Capability) is one.
pub trait Returns {
    /// The capability's id.
    const CAPABILITY_ID: &'static str;
    /// What its handler returns.
    type Value: 'static;
}

/// A handler's typed output, and the same as JSON.
pub struct Output {
    pub(super) value: Box<dyn Any + Send + Sync>,
    pub(crate) document: Document<'static>,
    /// False for a stand-in, which nothing is to be read from.
    pub(crate) is_real: bool,
}

impl Output {
    #[inline]
    pub fn new<T: Any + Encode + Send + Sync>(value: T) -> Box<Self> {
        Box::new(Self { document: document_of(&value), value: Box::new(value), is_real: true })
    }

    /// Stands for a success whose output a scenario does not give.
    pub fn unspecified() -> Box<Self> {
        Box::new(Self { value: Box::new(()), document: Document::empty_object(), is_real: false })
    }
}
