//! From a schema's JSON to nodes of the model, reporting all that is malformed.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use aicf_core::json::{Kind, Types, shown};

use super::{Combinator, EcmaPattern, Keyword, Model, Node, NodeId, cycles};
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::load::Files;
use crate::source::Spot;

/// Reads schemas into one [`Model`]. A schema that several refer to is read, and reported, once.
pub struct Reader<'r> {
    pub(super) files: Option<&'r Files>,
    pub(super) problems: &'r mut Problems,
    pub(super) model: Model,
    pub(super) patterns: HashMap<String, Result<Arc<EcmaPattern>, String>>,
    /// For each object that a `$ref` has looked into: its members by name, so that many references
    /// into one large `$defs` stay linear.
    pub(super) indexes: HashMap<(usize, usize), HashMap<String, Spot>>,
    pub(super) anchors: HashMap<(usize, usize), HashMap<String, Spot>>,
    ids: HashMap<(usize, usize), NodeId>,
    /// Nodes are filled in from this list and not by recursion, so no chain of references is too long.
    unread: Vec<NodeId>,
    /// For each node, the diagnostic code under which its mistakes are reported.
    codes: Vec<Code>,
    pub(super) code: Code,
    pub(super) current: NodeId,
}

impl<'r> Reader<'r> {
    /// Without `files`, a reference to another file does not resolve.
    pub fn new(files: Option<&'r Files>, problems: &'r mut Problems) -> Self {
        Self {
            files,
            problems,
            model: Model::default(),
            patterns: HashMap::new(),
            indexes: HashMap::new(),
            anchors: HashMap::new(),
            ids: HashMap::new(),
            unread: Vec::new(),
            codes: Vec::new(),
            code: Code::Schema,
            current: 0,
        }
    }

    /// Reads `schema` and every schema that it contains or refers to. Mistakes are reported under the
    /// diagnostic code `code`.
    pub fn read(&mut self, schema: &Spot, code: Code) -> NodeId {
        self.code = code;
        let first_new = self.model.nodes.len();
        let root = self.node_at(schema);
        self.read_unread();
        for id in first_new..self.model.nodes.len() {
            self.apply_discriminator(id);
        }
        self.read_unread();
        root
    }

    fn read_unread(&mut self) {
        while let Some(id) = self.unread.pop() {
            self.current = id;
            let spot = self.model[id].spot.clone();
            self.model.nodes[id].keywords = match spot.json().kind() {
                Kind::Object => self.keywords(&spot),
                Kind::Bool(true) => Vec::new(),
                Kind::Bool(false) => vec![Keyword::Type(Types::NONE)],
                _ => self
                    .reject(
                        &spot,
                        format!("expected a schema, found {}", shown(spot.json())),
                        "write an object such as `{type: string}`",
                    )
                    .unwrap_or_default(),
            };
        }
    }

    pub fn finish(mut self) -> Model {
        cycles::settle(&mut self.model, &self.codes, self.problems);
        super::decimals::mark_limits(&mut self.model);
        self.model
    }

    /// The node of the schema at `spot`. A new node starts empty, and is queued in `unread`.
    pub(super) fn node_at(&mut self, spot: &Spot) -> NodeId {
        if let Some(id) = self.ids.get(&spot.identity()) {
            return *id;
        }
        let id = self.add(spot, Vec::new());
        self.ids.insert(spot.identity(), id);
        self.unread.push(id);
        id
    }

    pub(super) fn add(&mut self, spot: &Spot, keywords: Vec<Keyword>) -> NodeId {
        self.model.nodes.push(Node {
            spot: spot.clone(),
            keywords,
            name: None,
            types: Types::ALL,
            is_broken: false,
        });
        self.codes.push(self.code);
        self.model.nodes.len() - 1
    }

    /// Reports a mistake in the current schema. It always gives `None`.
    pub(super) fn reject<T>(&mut self, at: &Spot, message: String, help: impl Into<String>) -> Option<T> {
        self.problems.add(self.code, at, message).help(help);
        self.model.nodes[self.current].is_broken = true;
        None
    }

    fn keywords(&mut self, schema: &Spot) -> Vec<Keyword> {
        let mut keywords = Vec::new();
        for (name, value) in schema.members() {
            self.keyword(schema, name, &value, &mut keywords);
        }
        if schema.json().get("dependencies").is_some() {
            self.separate_repeats(schema, &mut keywords);
        }
        if schema.json().get("nullable").is_some_and(|nullable| nullable.as_bool() == Some(true)) {
            return self.admit_null(schema, keywords);
        }
        keywords
    }

    /// Draft-07's `dependencies` is read as `dependentRequired` or `dependentSchemas`, which the schema may
    /// have already. A JSON object cannot repeat a key, so the second of the two moves into an `allOf`.
    fn separate_repeats(&mut self, schema: &Spot, keywords: &mut Vec<Keyword>) {
        let mut names = HashSet::new();
        let repeats: Vec<_> =
            keywords.extract_if(.., |keyword| !names.insert(keyword.name().to_owned())).collect();
        if repeats.is_empty() {
            return;
        }
        let member = self.add(schema, repeats);
        match keywords.iter_mut().find(|keyword| matches!(keyword, Keyword::Combine(Combinator::AllOf, _))) {
            Some(Keyword::Combine(_, members)) => members.push(member),
            _ => keywords.push(Keyword::Combine(Combinator::AllOf, vec![member])),
        }
    }

    /// OpenAPI's `nullable: true`, which means "or null" whatever else the schema says.
    fn admit_null(&mut self, schema: &Spot, mut keywords: Vec<Keyword>) -> Vec<Keyword> {
        if !keywords.iter().any(|keyword| keyword.values().is_some() || keyword.applies_in_place()) {
            for keyword in &mut keywords {
                if let Keyword::Type(types) = keyword {
                    *types = *types | Types::NULL;
                }
            }
            return keywords;
        }
        let (mut annotations, assertions): (Vec<_>, _) =
            keywords.into_iter().partition(Keyword::is_annotation);
        let branches = vec![self.add(schema, assertions), self.add(schema, vec![Keyword::Type(Types::NULL)])];
        annotations.push(Keyword::Combine(Combinator::AnyOf, branches));
        annotations
    }
}
