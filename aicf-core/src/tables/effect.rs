//! What a rule does to a call.

/// What a rule does to a call that it matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Deny,
    Hold,
}
