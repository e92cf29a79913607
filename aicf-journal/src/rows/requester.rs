//! Who made a call.

use aicf_runtime::{AutonomyTier, Context, PendingCall};
use serde::{Deserialize, Serialize};

/// Who made a call, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Requester {
    /// The user.
    pub user_id: Option<String>,
    /// Their tenant.
    pub tenant_id: Option<String>,
    /// Their conversation.
    pub conversation_id: Option<String>,
}

impl Requester {
    /// A context with these ids and no permissions yet.
    pub fn context(&self, tier: AutonomyTier) -> Context {
        let id = |id: &Option<String>| id.clone().unwrap_or_default();
        Context::new(tier)
            .user(id(&self.user_id))
            .tenant(id(&self.tenant_id))
            .conversation(id(&self.conversation_id))
    }

    pub(crate) fn of_context(context: &Context) -> Self {
        Self::of_ids([context.user_id(), context.tenant_id(), context.conversation_id()])
    }

    pub(crate) fn of_call(call: &PendingCall) -> Self {
        Self::of_ids([call.user_id(), call.tenant_id(), call.conversation_id()])
    }

    fn of_ids(ids: [Option<&str>; 3]) -> Self {
        let [user_id, tenant_id, conversation_id] = ids.map(|id| id.map(str::to_owned));
        Self { user_id, tenant_id, conversation_id }
    }

    /// Callers with neither a user nor a conversation cannot be told apart, so none of them gets a stored result.
    pub(crate) fn is_anonymous(&self) -> bool {
        self.user_id.is_none() && self.conversation_id.is_none()
    }
}
