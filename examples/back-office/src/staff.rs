//! Who can call. A real host has these from its sign-in.

use aicf_journal::Requester;
use aicf_runtime::{AutonomyTier, Context};

use crate::tools::Permission::{OfficeRead, OfficeWrite};

pub const SUPERVISE: &str = "office.supervise";

pub fn viewer(user: &str, tenant: &str) -> Context {
    Context::new(AutonomyTier::A2).user(user).tenant(tenant).permissions([OfficeRead])
}

pub fn clerk(user: &str, tenant: &str) -> Context {
    viewer(user, tenant).permissions([OfficeWrite])
}

pub fn supervisor(user: &str, tenant: &str) -> Context {
    clerk(user, tenant).permissions([SUPERVISE])
}

pub fn everyone() -> [Context; 6] {
    [
        clerk("clerk", "north"),
        clerk("colleague", "north"),
        supervisor("supervisor-1", "north"),
        supervisor("supervisor-2", "north"),
        viewer("viewer", "north"),
        clerk("neighbour", "south"),
    ]
}

/// The context that whoever made a call has now. Someone who has left has no permission, so their call is denied.
pub fn today(requester: &Requester) -> Context {
    let ids = (requester.user_id.as_deref(), requester.tenant_id.as_deref());
    let member = everyone().into_iter().find(|member| (member.user_id(), member.tenant_id()) == ids);
    member.unwrap_or_else(|| requester.context(AutonomyTier::A2))
}
