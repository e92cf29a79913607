//! What a rule does to a call.

/// What a rule does to a call that it matches: deny the call, or hold it until it is approved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Deny,
    Hold,
}
