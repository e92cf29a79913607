//! Who can call. A real host has these from its sign-in.

use aicf_runtime::{AutonomyTier, Context};

use crate::tools::Permission::{OfficeRead, OfficeWrite};

pub fn viewer(user: &str, tenant: &str) -> Context {
    Context::new(AutonomyTier::A2).user(user).tenant(tenant).permissions([OfficeRead])
}

pub fn clerk(user: &str, tenant: &str) -> Context {
    viewer(user, tenant).permissions([OfficeWrite])
}

pub fn supervisor(user: &str, tenant: &str) -> Context {
    clerk(user, tenant).permissions(["office.supervise"])
}
