//! Who is asking.

use std::sync::Arc;

use crate::catalog::{AutonomyTier, RiskTier};

/// The caller's identity and rights, which the host has established. A clone is cheap.
///
/// ```
/// use aicf_runtime::{AutonomyTier, Context, RiskTier};
///
/// let context = Context::new(AutonomyTier::A2)
///     .user("u1")
///     .tenant("t1")
///     .permissions(["ticket.read"])
///     .risk_ceiling(RiskTier::Medium);
/// assert!(context.has_permission("ticket.read"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Context(Arc<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    tier: AutonomyTier,
    user: Option<String>,
    tenant: Option<String>,
    /// Sorted by length first, so that a search rarely compares text.
    permissions: Vec<String>,
    risk_ceiling: Option<RiskTier>,
    allowed_risk_tiers: Option<Vec<RiskTier>>,
}

/// A string counts as given when it is not blank.
#[inline]
pub(crate) fn given<T: AsRef<str>>(text: T) -> Option<T> {
    text.as_ref().contains(|character: char| !character.is_whitespace()).then_some(text)
}

impl Context {
    /// A caller at `tier`, with no user, tenant or permission yet.
    pub fn new(tier: AutonomyTier) -> Self {
        Self(Arc::new(Parts {
            tier,
            user: None,
            tenant: None,
            permissions: Vec::new(),
            risk_ceiling: None,
            allowed_risk_tiers: None,
        }))
    }

    fn with(mut self, change: impl FnOnce(&mut Parts)) -> Self {
        change(Arc::make_mut(&mut self.0));
        self
    }

    /// Sets the user. A blank id counts as none.
    #[must_use]
    pub fn user(self, id: impl Into<String>) -> Self {
        self.with(|parts| parts.user = given(id.into()))
    }

    /// Sets the tenant. A blank id counts as none.
    #[must_use]
    pub fn tenant(self, id: impl Into<String>) -> Self {
        self.with(|parts| parts.tenant = given(id.into()))
    }

    /// Adds permissions, as strings or as a bundle's generated `Permission`s.
    #[must_use]
    pub fn permissions(self, permissions: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.with(|parts| {
            parts
                .permissions
                .extend(permissions.into_iter().map(|permission| permission.as_ref().to_owned()));
            parts.permissions.sort_unstable_by(|left, right| (left.len(), left).cmp(&(right.len(), right)));
            parts.permissions.dedup();
        })
    }

    /// Denies every capability whose risk is above `ceiling`.
    #[must_use]
    pub fn risk_ceiling(self, ceiling: RiskTier) -> Self {
        self.with(|parts| parts.risk_ceiling = Some(ceiling))
    }

    /// Denies every capability whose risk is not among `tiers`.
    #[must_use]
    pub fn allowed_risk_tiers(self, tiers: impl IntoIterator<Item = RiskTier>) -> Self {
        self.with(|parts| parts.allowed_risk_tiers = Some(tiers.into_iter().collect()))
    }

    /// The caller's own tier.
    pub fn autonomy_tier(&self) -> AutonomyTier {
        self.0.tier
    }

    /// The user, if there is one.
    pub fn user_id(&self) -> Option<&str> {
        self.0.user.as_deref()
    }

    /// The tenant, if there is one.
    pub fn tenant_id(&self) -> Option<&str> {
        self.0.tenant.as_deref()
    }

    /// Whether the caller has this permission.
    #[inline]
    pub fn has_permission(&self, permission: impl AsRef<str>) -> bool {
        let wanted = permission.as_ref();
        self.0
            .permissions
            .binary_search_by(|held| (held.len(), held.as_str()).cmp(&(wanted.len(), wanted)))
            .is_ok()
    }

    pub(super) fn is_above_ceiling(&self, risk: RiskTier) -> bool {
        self.0.risk_ceiling.is_some_and(|ceiling| risk > ceiling)
    }

    pub(super) fn allows_risk(&self, risk: RiskTier) -> bool {
        self.0.allowed_risk_tiers.as_ref().is_none_or(|tiers| tiers.contains(&risk))
    }
}
