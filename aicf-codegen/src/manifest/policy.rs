//! Rules, reviewers and records, and the file that shares them among capabilities.

use aicf_core::tables::{MissingBehavior, SideEffect};
use aicf_core::text::named_enum;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Value, json};

use super::common::{Allow, DURATION, Extensions, IDENTIFIER, InFile, constants, named_schemas, variables};

/// A rule states its condition with `when`, or with `field` and `operator`. If it has neither, the host
/// supplies a boolean fact under the rule's name.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// The rule's name. If the host supplies a boolean fact for the rule, the fact has this name too.
    #[schemars(length(min = 1))]
    pub rule: String,
    /// Why the rule exists. The model and reviewers are told this.
    #[schemars(length(min = 1))]
    pub reason: String,
    /// A condition in a subset of CEL, such as args.amount > 500.
    pub when: Option<String>,
    /// Who may approve a call that waits because of this rule.
    pub reviewers: Option<Reviewers>,
    /// A dotted path into the arguments, such as lines.0.amount.
    pub field: Option<String>,
    /// What happens when the rule is undecided, as it is if a field or a fact is missing.
    #[schemars(with = "Option<String>", extend("enum" = MissingBehavior::NAMES))]
    pub missing_behavior: Option<MissingBehavior>,
    /// How the field is compared with the value.
    #[schemars(with = "Option<String>", extend("enum" = Operator::NAMES))]
    pub operator: Option<Operator>,
    /// What the field is compared with.
    pub value: Option<Value>,
    /// With shadow, the rule changes nothing, and audit events say when it would have acted. The default is enforced.
    #[schemars(with = "Option<String>", extend("enum" = Mode::NAMES))]
    pub mode: Option<Mode>,
}

named_enum! {
    pub enum Mode {
        Enforced = "enforced",
        Shadow = "shadow",
    }
}

named_enum! {
    pub enum Operator {
        Eq = "eq",
        Neq = "neq",
        Gt = "gt",
        Gte = "gte",
        Lt = "lt",
        Lte = "lte",
        In = "in",
        NotIn = "not_in",
        Exists = "exists",
    }
}

/// Who may approve.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Reviewers {
    /// How many different people must approve. The default is 1.
    #[schemars(range(min = 1, max = 1000))]
    pub count: u32,
    /// A permission that each of them must have. Without one, they need all of the capability's.
    #[schemars(length(min = 1))]
    pub permission: Option<String>,
    /// Whether the user who made the request may approve it: false, which is the default, true, or only, which
    /// admits nobody else.
    #[schemars(schema_with = "requester")]
    pub requester: Requester,
    /// The arguments that reviewers may change, as dotted paths such as body.title. The default is none.
    pub amend: Vec<String>,
    /// Lets a reviewer approve and not be asked again about such calls. It needs the journal.
    pub remember: Option<Remember>,
}

/// Which later calls a remembered approval covers.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Remember {
    /// The required arguments that must be equal.
    pub by: Vec<String>,
    /// How long it lasts, such as 30d.
    #[serde(rename = "for")]
    #[schemars(regex(pattern = DURATION))]
    pub length: String,
}

impl Remember {
    pub fn nanos(&self) -> i64 {
        nanos_in(&self.length)
    }
}

/// The length of a duration whose spelling the format has checked, so that it fails to parse only by being too long.
pub fn nanos_in(duration: &str) -> i64 {
    crate::duration::parse_duration(duration).unwrap_or(i64::MAX)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "Value")]
pub enum Requester {
    Barred,
    Admitted,
    Only,
}

impl From<Value> for Requester {
    fn from(written: Value) -> Self {
        match written {
            Value::Bool(true) => Self::Admitted,
            Value::String(_) => Self::Only,
            _ => Self::Barred,
        }
    }
}

fn requester(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "enum": [false, true, "only"] })
}

impl std::fmt::Display for Reviewers {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.count, if self.count == 1 { "reviewer" } else { "reviewers" })?;
        if let Some(permission) = &self.permission {
            write!(f, " with the permission {permission}")?;
        }
        f.write_str(match self.requester {
            Requester::Barred => ", other than the requester",
            Requester::Admitted => ", the requester included",
            Requester::Only => ", who is the requester",
        })?;
        if !self.amend.is_empty() {
            write!(f, ", who may amend {}", self.amend.join(", "))?;
        }
        if let Some(Remember { by, length }) = &self.remember {
            let calls =
                if by.is_empty() { "any call".to_owned() } else { format!("the same {}", by.join(" and ")) };
            write!(f, ", who may have it remembered for {length} and {calls}")?;
        }
        Ok(())
    }
}

impl Default for Reviewers {
    fn default() -> Self {
        Self { count: 1, permission: None, requester: Requester::Barred, amend: Vec::new(), remember: None }
    }
}

pub(super) fn records(_: &mut SchemaGenerator) -> Schema {
    let named = |description: &str| {
        json!({
            "description": description,
            "type": "object",
            "propertyNames": { "pattern": IDENTIFIER },
            "additionalProperties": {
                "description": "An expression, a number, a boolean, or a mapping of those.",
                "type": ["string", "number", "boolean", "object"],
                "minProperties": 1,
                "propertyNames": { "pattern": IDENTIFIER },
                "additionalProperties": { "type": ["string", "number", "boolean"] },
            },
        })
    };
    json_schema!({
        "type": "object",
        "properties": {
            "before": named("Written together with the decision that allows the call."),
            "after": named("Written when the handler has succeeded. These can read output."),
        },
        "additionalProperties": false,
    })
}

/// Facts, rules and records for many capabilities.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SharedPolicy {
    /// One lower-case word, such as own_customers. It goes in front of the names of its rules and facts.
    #[schemars(regex(pattern = r"^[a-z][a-z0-9_]*$"))]
    pub id: String,
    /// What the policy is for, for people.
    pub summary: Option<String>,
    /// The policy applies to the capabilities that meet all of these keys.
    pub applies_to: AppliesTo,
    /// What the host looks up for its rules: a JSON Schema under each name.
    #[serde(default)]
    #[schemars(schema_with = "named_schemas")]
    facts: InFile,
    /// Data under each name, such as a limit, a list or a table. Conditions read `constants.NAME`.
    #[serde(default)]
    #[schemars(schema_with = "constants")]
    constants: InFile,
    /// An expression under each name, which may read those above it. Conditions read `variables.NAME`.
    #[serde(default)]
    #[schemars(schema_with = "variables")]
    variables: InFile,
    /// Rules that deny a call.
    #[serde(default)]
    #[schemars(with = "Vec<Rule>")]
    deny_if: InFile,
    /// Rules that make a call wait for approval.
    #[serde(default)]
    #[schemars(with = "Vec<Rule>")]
    approval_required_if: InFile,
    /// What a call writes to history for later rules to read, as in `before: { refunds: args.cents }`.
    #[serde(default)]
    #[schemars(schema_with = "records")]
    records: InFile,
    /// The codes of lints and warnings not to give for this file.
    #[serde(default)]
    pub allow: Allow,
    /// Anything that your team wants to keep here. aicf does not read it.
    pub extensions: Option<Extensions>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AppliesTo {
    /// The capability's id must match one of these ids or prefixes, such as `crm.*`.
    pub capabilities: Option<Vec<String>>,
    /// The capability must have at least one of these tags.
    pub tags: Option<Vec<String>>,
    /// The capability must have at least one of these side effects.
    #[schemars(with = "Option<Vec<String>>", extend("items" = { "enum": SideEffect::NAMES }))]
    pub side_effects: Option<Vec<SideEffect>>,
    /// The capability must have all of these top-level arguments. The host is given their values when it
    /// looks up the policy's facts.
    #[serde(default)]
    pub arguments: Vec<String>,
    /// The capability's id must match none of these ids or prefixes.
    #[serde(default)]
    pub except: Vec<String>,
}

impl AppliesTo {
    pub fn excepts(&self, id: &str) -> bool {
        self.except.iter().any(|pattern| covers(pattern, id))
    }
}

/// Whether `pattern`, which is an id or a prefix such as `crm.*`, covers `id`.
pub fn covers(pattern: &str, id: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(prefix) => (prefix.is_empty() || prefix.ends_with('.')) && id.starts_with(prefix),
        None => pattern == id,
    }
}
