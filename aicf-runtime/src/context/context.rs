//! Who is asking.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use aicf_core::tables::{AutonomyTier, RiskTier};
use aicf_core::text::non_blank;

use super::{Fact, FactSet};
use crate::debug_fields::debug_fields;

/// The caller's identity and rights, which the host has established. A clone is cheap.
///
/// ```
/// use aicf_runtime::{AutonomyTier, Context, RiskTier};
///
/// let context = Context::new(AutonomyTier::A2)
///     .user("u1")
///     .tenant("t1")
///     .conversation("c9")
///     .permissions(["ticket.read"])
///     .risk_ceiling(RiskTier::Medium);
/// assert!(context.has_permission("ticket.read"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Context(Arc<Parts>);

#[derive(Clone, PartialEq, Eq)]
struct Parts {
    tier: AutonomyTier,
    user: Option<String>,
    tenant: Option<String>,
    conversation: Option<String>,
    attributes: Vec<(String, Fact)>,
    /// The user's messages, which rules search through `caller.said`, in ASCII lower case.
    said: Vec<String>,
    /// Sorted by length first, so that a search rarely compares text.
    permissions: Vec<String>,
    risk_ceiling: Option<RiskTier>,
    allowed_risk_tiers: Option<Vec<RiskTier>>,
    attachments: Vec<Attached>,
}

struct Cancellation(Box<dyn Fn() -> bool + Send + Sync>);

/// A value given to `Context::attach`. Two of these are equal only if one is a clone of the other.
#[derive(Clone)]
struct Attached(Arc<dyn Any + Send + Sync>);

impl PartialEq for Attached {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Attached {}

// aicf only reads attachments, so a panic in aicf cannot leave one half changed.
impl UnwindSafe for Attached {}
impl RefUnwindSafe for Attached {}

impl Context {
    /// A caller at `tier`, with no user, tenant or permission yet.
    pub fn new(tier: AutonomyTier) -> Self {
        Self(Arc::new(Parts {
            tier,
            user: None,
            tenant: None,
            conversation: None,
            attributes: Vec::new(),
            said: Vec::new(),
            permissions: Vec::new(),
            risk_ceiling: None,
            allowed_risk_tiers: None,
            attachments: Vec::new(),
        }))
    }

    fn with(mut self, change: impl FnOnce(&mut Parts)) -> Self {
        change(Arc::make_mut(&mut self.0));
        self
    }

    /// Sets the user. A blank id counts as none.
    #[must_use]
    pub fn user(self, id: impl Into<String>) -> Self {
        self.with(|parts| parts.user = non_blank(id.into()))
    }

    /// Sets the tenant. A blank id counts as none.
    #[must_use]
    pub fn tenant(self, id: impl Into<String>) -> Self {
        self.with(|parts| parts.tenant = non_blank(id.into()))
    }

    /// Sets the conversation, whose history rules read as `conversation`. A blank id counts as none.
    #[must_use]
    pub fn conversation(self, id: impl Into<String>) -> Self {
        self.with(|parts| parts.conversation = non_blank(id.into()))
    }

    /// Adds what the user has written in this conversation, for `caller.said`. Give it only the user's
    /// own words, never a tool's result or the model's.
    #[must_use]
    pub fn said(self, messages: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let lower_case = messages.into_iter().map(|message| message.as_ref().to_ascii_lowercase());
        self.with(|parts| parts.said.extend(lower_case))
    }

    /// Sets the attributes that `aicf.yaml` declares under `caller`, from the generated `caller::Attributes`.
    #[must_use]
    pub fn attributes(self, attributes: &impl FactSet) -> Self {
        attributes.to_facts().into_iter().fold(self, |context, (name, value)| context.attribute(name, value))
    }

    /// Sets one attribute by name, for a host that has no generated types.
    #[must_use]
    pub fn attribute(self, name: &str, value: Fact) -> Self {
        self.with(|parts| {
            parts.attributes.retain(|(known, _)| known != name);
            parts.attributes.push((name.to_owned(), value));
        })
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

    /// Adds a value of the host's own for its handlers and fact sources, such as a deadline or a channel for
    /// progress. It replaces any of the same type. No rule reads it, and it is never stored or logged.
    #[must_use]
    pub fn attach<T: Any + Send + Sync>(self, value: T) -> Self {
        self.with(|parts| {
            parts.attachments.retain(|attachment| !attachment.0.is::<T>());
            parts.attachments.push(Attached(Arc::new(value)));
        })
    }

    /// Stops calls from starting once `is_cancelled` gives `true`, as when the client has gone. Such a call is denied
    /// with the reason `cancelled`. A handler that has started runs to its end.
    #[must_use]
    pub fn cancelled_when(self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.attach(Cancellation(Box::new(is_cancelled)))
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.attached::<Cancellation>().is_some_and(|cancellation| (cancellation.0)())
    }

    /// The value of this type that was attached, to the context or to the call.
    pub fn attached<T: Any>(&self) -> Option<&T> {
        self.0.attachments.iter().find_map(|attachment| attachment.0.downcast_ref())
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

    /// The conversation, if there is one.
    pub fn conversation_id(&self) -> Option<&str> {
        self.0.conversation.as_deref()
    }

    pub(crate) fn attribute_value(&self, name: &str) -> Option<&Fact> {
        self.0.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    pub(crate) fn lower_case_messages(&self) -> &[String] {
        &self.0.said
    }

    pub(crate) fn all_permissions(&self) -> &[String] {
        &self.0.permissions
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

    pub(crate) fn is_above_ceiling(&self, risk: RiskTier) -> bool {
        self.0.risk_ceiling.is_some_and(|ceiling| risk > ceiling)
    }

    pub(crate) fn allows_risk(&self, risk: RiskTier) -> bool {
        self.0.allowed_risk_tiers.as_ref().is_none_or(|tiers| tiers.contains(&risk))
    }
}

// `Debug` leaves out the user's words and attributes.
debug_fields!(Context, |context| {
    tier: context.0.tier,
    user: context.0.user,
    tenant: context.0.tenant,
    conversation: context.0.conversation,
    permissions: context.0.permissions,
});
