//! The resolved bundle, which the later stages and `aicf-tools` read.

use std::ops::Deref;
use std::path::PathBuf;

use aicf_core::json::Number;
use aicf_core::tables::{
    Bound, Comparison, Effect, Expr, HistoryList, Id, List, Meaning, MissingBehavior, Name, Text,
};
use aicf_core::time::Timestamp;

use super::{HostTypes, Manifest};
use crate::expression::{Member, Typed, parse_duration};
use crate::manifest;
use crate::manifest::options::BundleOptions;
use crate::manifest::policy::Reviewers;
use crate::schema::{Model, NodeId};
use crate::source::Spot;

/// The parts of a bundle that resolved without an error. Each list of manifests is ordered by id.
pub struct Resolved {
    pub options: BundleOptions,
    /// The whole of `aicf.yaml`, if there is one.
    pub options_file: Option<Spot>,
    pub capabilities: Vec<Capability>,
    /// The capabilities that keep to the format, but have a mistake in a schema.
    pub broken: Vec<Manifest<manifest::capability::Capability>>,
    pub shared_policies: Vec<SharedPolicy>,
    /// The caller's attributes, which `aicf.yaml` declares under `caller`.
    pub caller: Vec<Fact>,
    pub entities: Vec<Manifest<manifest::entity::Entity>>,
    pub evals: Vec<Manifest<manifest::eval::Eval>>,
    /// In the order of their files.
    pub scenarios: Vec<Scenario>,
    pub schemas: Model,
    pub host_types: HostTypes,
    /// The text of the description template.
    pub template: String,
    /// The file of the description template, or `None` for the built-in template.
    pub template_path: Option<PathBuf>,
    /// Whether every capability, policy, rule and record is here. If not, a name that seems unknown or
    /// unused may belong to what was left out.
    pub is_complete: bool,
    /// Whether a host that serves the whole bundle has a `Clock`.
    pub needs_clock: bool,
}

impl Resolved {
    pub fn capability(&self, id: &str) -> Option<&Capability> {
        let position =
            self.capabilities.binary_search_by(|capability| capability.id.as_str().cmp(id)).ok()?;
        Some(&self.capabilities[position])
    }
}

pub struct Capability {
    pub manifest: Manifest<manifest::capability::Capability>,
    pub input: NodeId,
    pub output: NodeId,
    /// The rules, facts and records of the capability and of its shared policies. The manifest's `policy`
    /// exposes only settings such as `approval_required`, and no rules.
    pub whole_policy: Policy,
    pub key_paths: Vec<List<Text>>,
    /// The limit that the manifest or `aicf.yaml` states.
    pub result_limit: Option<u32>,
    /// The tool description that models get, rendered from the description template.
    pub description: String,
}

impl Capability {
    /// Whether the manifest has no `schema_version`, and so gets defaults.
    pub fn is_short(&self) -> bool {
        self.manifest.spot.get("schema_version").is_none()
    }

    /// The rules that can make a call wait.
    pub fn holding_rules(&self) -> impl Iterator<Item = &Rule> {
        let policy = &self.whole_policy;
        let when_undecided =
            policy.deny_if.iter().filter(|rule| rule.missing == MissingBehavior::ApprovalRequired);
        policy.approval_required_if.iter().chain(when_undecided)
    }
}

impl Deref for Capability {
    type Target = manifest::capability::Capability;

    fn deref(&self) -> &Self::Target {
        &self.manifest
    }
}

/// All the rules, facts and records that apply to one capability. In each list of those, the capability's own
/// come first, then those of its shared policies in the order of the policies' ids.
#[derive(Default)]
pub struct Policy {
    pub deny_if: Vec<Rule>,
    pub approval_required_if: Vec<Rule>,
    /// The rules with `mode: shadow`, and what each would do.
    pub shadow: Vec<(Effect, Rule)>,
    /// The declared facts, then those attributes of the caller that some expression reads.
    pub facts: Vec<Fact>,
    pub lists: Vec<HistoryList>,
    pub before: Vec<Record>,
    pub after: Vec<Record>,
    /// The shared policies that apply, as positions in `Resolved::shared_policies`.
    pub shared: Vec<usize>,
}

impl Policy {
    /// The rules that are enforced.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.deny_if.iter().chain(&self.approval_required_if)
    }

    pub fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules().chain(self.shadow.iter().map(|(_, rule)| rule))
    }

    /// Every node of the enforced rules and of the records.
    pub fn enforced_exprs(&self) -> impl Iterator<Item = &Expr> {
        self.rules()
            .filter_map(Rule::when)
            .chain(self.records().flat_map(Record::expressions))
            .flat_map(Typed::exprs)
    }

    /// Whether shadow rules read the fact at `position`, and nothing else does.
    pub fn is_shadow_fact(&self, position: usize) -> bool {
        let reads =
            |expr: &Expr| matches!(expr, Expr::Fact(id) | Expr::Attribute(id) if *id as usize == position);
        !self.shadow.is_empty() && self.exprs().any(reads) && !self.enforced_exprs().any(reads)
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.before.iter().chain(&self.after)
    }

    /// Every `when`, and every expression of a record.
    pub fn expressions(&self) -> impl Iterator<Item = &Typed> {
        self.all_rules().filter_map(Rule::when).chain(self.records().flat_map(Record::expressions))
    }

    /// Whether a scenario can give a fact of this name: a declared one, or the boolean fact of a rule.
    pub fn takes_fact(&self, name: &str) -> bool {
        self.declared_fact(name).is_some() || self.flags().any(|flag| flag == name)
    }

    pub fn declared_fact(&self, full_name: &str) -> Option<&Fact> {
        self.facts.iter().find(|fact| !fact.is_attribute && fact.full_name() == full_name)
    }

    /// The names of the boolean facts that rules read.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        self.all_rules()
            .filter(|rule| rule.reads_flag && rule.when().is_none())
            .map(|rule| rule.name.as_str())
    }

    pub fn needs_clock(&self) -> bool {
        !self.lists.is_empty() || self.exprs().any(|expr| *expr == Expr::Name(Name::Now))
    }

    /// Every node of every expression.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.expressions().flat_map(Typed::exprs)
    }
}

/// A declared fact, or an attribute of the caller.
#[derive(Clone)]
pub struct Fact {
    /// The name as it is declared, with no shared policy's id in front.
    pub name: String,
    /// The id of the shared policy that declares it.
    pub owner: Option<String>,
    pub is_attribute: bool,
    pub schema: NodeId,
    pub spot: Spot,
}

impl Fact {
    /// The name that a request or a scenario uses: `own_customers.owner` for the fact `owner` of the shared
    /// policy `own_customers`.
    pub fn full_name(&self) -> String {
        qualified(self.owner.as_deref(), &self.name)
    }
}

pub(super) fn qualified(owner: Option<&str>, name: &str) -> String {
    owner.map_or_else(|| name.to_owned(), |owner| format!("{owner}.{name}"))
}

pub struct Rule {
    /// The rule's name. A shared policy's rule has the policy's id in front, as in `budgets.daily`.
    pub name: String,
    pub reason: String,
    /// The id of the shared policy that it comes from.
    pub owner: Option<String>,
    pub condition: Condition,
    /// Whether the rule reads a boolean fact that the host supplies under the rule's name. It is false if a
    /// fact declared under `facts` has that name.
    pub reads_flag: bool,
    pub missing: MissingBehavior,
    pub states_missing: bool,
    pub reviewers: Option<Reviewers>,
    pub spot: Spot,
}

impl Rule {
    pub fn when(&self) -> Option<&Typed> {
        if let Condition::When(typed) = &self.condition { Some(typed) } else { None }
    }

    /// The rule's name without the shared policy's id: `daily` for `budgets.daily`.
    pub fn own_name(&self) -> &str {
        &self.name[self.owner.as_ref().map_or(0, |owner| owner.len() + 1)..]
    }

    /// The condition on one line, for people.
    pub fn condition_text(&self) -> String {
        match &self.condition {
            Condition::Flag => format!("the fact {} is true", self.name),
            Condition::Field(field) => field.text.clone(),
            Condition::When(typed) => typed.one_line(),
        }
    }
}

pub enum Condition {
    /// The rule states no condition. The host supplies a boolean fact under the rule's name.
    Flag,
    Field(FieldCondition),
    When(Typed),
}

pub struct FieldCondition {
    pub path: List<Text>,
    pub test: FieldTest,
    /// What the schema says of the field, and of each object on the way to it.
    pub steps: Vec<Member>,
    /// The condition as text for people, such as `amount gt 500`.
    pub text: String,
}

pub enum FieldTest {
    Exists,
    Compare(Bound, Number),
    In(Vec<Spot>),
    NotIn(Vec<Spot>),
    /// For a string that stands for a value. `NotEqual` holds if none of the values is equal.
    ByValue(Meaning, Comparison, Vec<Spot>),
}

pub struct Record {
    pub name: String,
    /// The id of the shared policy that it comes from.
    pub owner: Option<String>,
    pub value: RecordValue,
    /// The positions in [`Policy::lists`] that the record is written to. It is empty if nothing in the bundle
    /// reads the record.
    pub lists: Vec<Id>,
    pub spot: Spot,
}

pub enum RecordValue {
    Scalars(Typed),
    Mapping(Vec<(String, Typed)>),
}

impl Record {
    /// Each expression, with its key if the record is a mapping.
    pub fn members(&self) -> Vec<(Option<&str>, &Typed)> {
        match &self.value {
            RecordValue::Scalars(typed) => vec![(None, typed)],
            RecordValue::Mapping(members) => {
                members.iter().map(|(name, typed)| (Some(name.as_str()), typed)).collect()
            }
        }
    }

    pub fn expressions(&self) -> Vec<&Typed> {
        self.members().into_iter().map(|(_, typed)| typed).collect()
    }

    /// The value on one line, for people.
    pub fn value_text(&self) -> String {
        match &self.value {
            RecordValue::Scalars(typed) => typed.one_line(),
            RecordValue::Mapping(members) => {
                let members: Vec<_> =
                    members.iter().map(|(name, typed)| format!("{name}: {}", typed.one_line())).collect();
                format!("{{{}}}", members.join(", "))
            }
        }
    }
}

pub struct SharedPolicy {
    pub manifest: Manifest<manifest::policy::SharedPolicy>,
    pub facts: Vec<Fact>,
    /// The schema of an object that holds the arguments listed in `applies_to.arguments`. Each accepts
    /// whatever any selected capability accepts for that argument.
    pub input: NodeId,
    /// The capabilities that the policy applies to, as ascending positions in [`Resolved::capabilities`].
    pub selected: Vec<usize>,
}

pub struct Scenario {
    pub manifest: Manifest<manifest::scenario::Scenario>,
    pub steps: Vec<Manifest<manifest::scenario::Step>>,
}

impl Scenario {
    /// The scenario's file, and then the scenario, whose `context` and `facts` replace the file's key by key.
    pub fn layers(&self) -> [Spot; 2] {
        [Spot::root(&self.manifest.spot.file), self.manifest.spot.clone()]
    }

    /// The time of the start and then of each step, in nanoseconds since 1970.
    pub fn times(&self) -> Vec<i128> {
        let instant = |text: &str| Timestamp::parse(text).map(|time| time.as_nanos());
        let mut now = instant(self.manifest.now.as_deref().unwrap_or("2000-01-01T00:00:00Z")).unwrap_or(0);
        let start = now;
        let time_of = |step: &Manifest<manifest::scenario::Step>| {
            now += step.wait.as_deref().and_then(parse_duration).map_or(0, i128::from);
            now = step.now.as_deref().and_then(instant).unwrap_or(now);
            now
        };
        [start].into_iter().chain(self.steps.iter().map(time_of)).collect()
    }
}
