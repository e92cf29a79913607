//! An approval that is remembered.

use std::fmt;
use std::time::SystemTime;

use aicf_core::json::{Json, canonical};
use aicf_core::tables::Text;
use aicf_runtime::__private::engine::Job;
use aicf_runtime::__private::storage::{Position, time_of};
use serde::{Deserialize, Serialize};

use super::fingerprint::normal_arguments;
use super::index::digest_of;
use super::{CallRow, Index, Indexed, Requester, position_at};

/// An approval that a reviewer gave with "do not ask again". Until it ends, it meets one need of the same user's
/// later calls to the same tool, if they have the same [arguments](Self::arguments).
#[derive(Clone, Serialize, Deserialize)]
pub struct Grant {
    id: String,
    call_id: String,
    capability_id: String,
    rule: Option<String>,
    requester: Requester,
    reviewer: String,
    arguments: Vec<(String, String)>,
    key: String,
    made: Position,
    end: i64,
}

/// What a grant for one need of one call would be.
pub struct GrantKey {
    pub condition: String,
    /// A digest of all that a later call must share with this one. Another version, rule or risk gives another key.
    pub key: String,
    rule: Option<String>,
    arguments: Vec<(String, String)>,
    length: i64,
}

/// One key for each need of the job's capability that has `remember`. A caller with no user gets none.
pub fn grant_keys(job: &Job<'_>) -> Vec<GrantKey> {
    let (Some(capability), Some(written), Some(user)) =
        (job.capability(), job.valid_arguments(), job.context.user_id())
    else {
        return Vec::new();
    };
    let policy = &capability.compiled.policy;
    let rules = policy.deny_if.iter().chain(policy.approval_required_if.iter());
    let reviews = rules.map(|rule| (Some(&rule.name), &rule.review)).chain([(None, &policy.blanket)]);
    let keys = reviews.filter_map(|(rule, review)| {
        let (by, length) = review.reviewers.as_ref()?.remember.as_ref()?;
        let values = named_values(normal_arguments(job)?.root(), by)?;
        let tool = (&*capability.id, &*capability.version, &*policy.terms);
        Some(GrantKey {
            condition: review.condition.to_string(),
            key: digest_of(&(tool, &*review.condition, job.context.tenant_id(), user, values)),
            rule: rule.map(ToString::to_string),
            arguments: named_values(written, by)?,
            length: *length,
        })
    });
    keys.collect()
}

fn named_values(arguments: Json<'_>, names: &[Text]) -> Option<Vec<(String, String)>> {
    let value_of =
        |name: &str| arguments.get(name).or_else(|| name.split('.').try_fold(arguments, Json::get));
    names.iter().map(|name| Some((name.to_string(), canonical(value_of(name)?)))).collect()
}

impl Grant {
    pub(crate) fn new(call: &CallRow, key: &GrantKey, reviewer: &str, now: i64) -> Self {
        Self {
            id: digest_of(&(&call.id, &key.key)),
            call_id: call.id.clone(),
            capability_id: call.capability_id.clone(),
            rule: key.rule.clone(),
            requester: call.requester.clone(),
            reviewer: reviewer.to_owned(),
            arguments: key.arguments.clone(),
            key: key.key.clone(),
            made: position_at(now),
            end: now.saturating_add(key.length),
        }
    }

    /// The id to revoke it by. The event of each call that uses it has this under `grants`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The id of the call whose approval made it.
    pub fn call_id(&self) -> &str {
        &self.call_id
    }

    /// The capability whose calls it covers.
    pub fn capability_id(&self) -> &str {
        &self.capability_id
    }

    /// The rule whose need it meets, or `None` for `approval_required: true`.
    pub fn rule(&self) -> Option<&str> {
        self.rule.as_deref()
    }

    /// Whose calls it covers, in any of their conversations.
    pub fn requester(&self) -> &Requester {
        &self.requester
    }

    /// The user who gave it.
    pub fn reviewer(&self) -> &str {
        &self.reviewer
    }

    /// Each argument under `remember.by`, with its value as JSON text.
    pub fn arguments(&self) -> &[(String, String)] {
        &self.arguments
    }

    /// The time from which it meets no need.
    pub fn end(&self) -> SystemTime {
        time_of(self.end)
    }
}

impl Indexed for Grant {
    const KIND: &'static str = "grant";

    fn id(&self) -> &str {
        &self.id
    }

    fn requester(&self) -> &Requester {
        &self.requester
    }

    fn places(&self) -> Vec<(Index<'_>, Position)> {
        let at_end = Position { at: self.end, ..self.made };
        let of_tenant = Index::Grants(self.requester.tenant_id.as_deref());
        vec![(of_tenant, self.made), (Index::GrantKey(&self.key), at_end), (Index::GrantEnds, at_end)]
    }
}

/// Leaves out the arguments.
impl fmt::Debug for Grant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grant")
            .field("id", &self.id)
            .field("capability_id", &self.capability_id)
            .finish_non_exhaustive()
    }
}
