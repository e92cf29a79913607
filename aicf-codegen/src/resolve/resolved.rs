//! A bundle as every later stage and every tool reads it.

use std::ops::Deref;
use std::path::PathBuf;

use aicf_core::json::Number;
use aicf_core::tables::{Bound, Expr, HistoryList, Id, List, MissingBehavior, Offer, Text};

use super::{HostTypes, Manifest};
use crate::expression::{Member, Typed};
use crate::manifest;
use crate::manifest::options::BundleOptions;
use crate::manifest::policy::Reviewers;
use crate::schema::{Model, NodeId};
use crate::source::Spot;

/// What is sound in a bundle. Each list of manifests is ordered by id.
pub struct Resolved {
    pub options: BundleOptions,
    pub capabilities: Vec<Capability>,
    /// The capabilities that keep to the format, but have a mistake in a schema.
    pub broken: Vec<Manifest<manifest::capability::Capability>>,
    pub shared_policies: Vec<SharedPolicy>,
    /// The attributes that `aicf.yaml` declares.
    pub caller: Vec<Fact>,
    pub entities: Vec<Manifest<manifest::entity::Entity>>,
    pub evals: Vec<Manifest<manifest::eval::Eval>>,
    /// In the order of their files.
    pub scenarios: Vec<Scenario>,
    pub schemas: Model,
    pub host_types: HostTypes,
    /// The text of the description template.
    pub template: String,
    /// Its file, if it is the bundle's own.
    pub template_path: Option<PathBuf>,
    /// Whether every capability, policy, rule and record is here. If not, a name that seems unknown or
    /// unused may belong to what was left out.
    pub is_complete: bool,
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
    /// Its own rules and those of its shared policies. The manifest's `policy` has only the plain settings.
    pub whole_policy: Policy,
    pub key_paths: Vec<List<Text>>,
    /// What models are told of it.
    pub description: String,
}

impl Deref for Capability {
    type Target = manifest::capability::Capability;

    fn deref(&self) -> &Self::Target {
        &self.manifest
    }
}

/// In each list the capability's own come first, then those of its shared policies by id.
#[derive(Default)]
pub struct Policy {
    pub deny_if: Vec<Rule>,
    pub approval_required_if: Vec<Rule>,
    /// The declared facts, then the caller's attributes that are read.
    pub facts: Vec<Fact>,
    pub lists: Vec<HistoryList>,
    pub before: Vec<Record>,
    pub after: Vec<Record>,
    /// Positions in the bundle's shared policies.
    pub shared: Vec<usize>,
}

impl Policy {
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.deny_if.iter().chain(&self.approval_required_if)
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.before.iter().chain(&self.after)
    }

    /// Every node of every `when` and of every record.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let conditions = self.rules().filter_map(Rule::when);
        conditions.chain(self.records().flat_map(Record::expressions)).flat_map(Typed::exprs)
    }
}

/// A declared fact, or an attribute of the caller.
#[derive(Clone)]
pub struct Fact {
    /// As its own file spells it.
    pub name: String,
    /// The id of the shared policy that declares it.
    pub owner: Option<String>,
    pub is_attribute: bool,
    pub schema: NodeId,
    pub spot: Spot,
}

impl Fact {
    /// As a request or a scenario spells it.
    pub fn full_name(&self) -> String {
        qualified(self.owner.as_deref(), &self.name)
    }
}

pub(super) fn qualified(owner: Option<&str>, name: &str) -> String {
    owner.map_or_else(|| name.to_owned(), |owner| format!("{owner}.{name}"))
}

pub struct Rule {
    /// With its shared policy's id in front, if it has one.
    pub name: String,
    pub reason: String,
    /// The id of the shared policy that it comes from.
    pub owner: Option<String>,
    pub condition: Condition,
    /// Whether a boolean fact of its name counts.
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

    /// Its name without its shared policy's.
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
    /// The boolean fact of the rule's name.
    Flag,
    Field(FieldCondition),
    When(Typed),
}

pub struct FieldCondition {
    pub path: List<Text>,
    pub test: FieldTest,
    /// What the schema says of the field, and of each object on the way to it.
    pub steps: Vec<Member>,
    /// The field, the operator and the value.
    pub text: String,
}

pub enum FieldTest {
    Exists,
    Compare(Bound, Number),
    In(Vec<Spot>),
    NotIn(Vec<Spot>),
}

pub struct Record {
    pub name: String,
    /// The id of the shared policy that it comes from.
    pub owner: Option<String>,
    pub value: RecordValue,
    /// The positions in [`Policy::lists`] that it is written to. There is none if nothing reads it.
    pub lists: Vec<Id>,
    pub spot: Spot,
}

pub enum RecordValue {
    Scalars(Typed),
    Mapping(Vec<(String, Typed)>),
}

impl Record {
    pub fn expressions(&self) -> Vec<&Typed> {
        match &self.value {
            RecordValue::Scalars(typed) => vec![typed],
            RecordValue::Mapping(members) => members.iter().map(|(_, typed)| typed).collect(),
        }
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
    /// An object of the arguments that `applies_to` names, as any selected capability can have them.
    pub input: NodeId,
    /// Positions in [`Resolved::capabilities`], in order.
    pub selected: Vec<usize>,
}

pub struct Scenario {
    pub manifest: Manifest<manifest::scenario::Scenario>,
    pub steps: Vec<Manifest<manifest::scenario::Step>>,
}
