//! What the two renderers, `as_written` and `flat`, share: `$ref`s, and the handling of keywords that a
//! dialect lacks.

use aicf_core::json::quoted;
use aicf_core::text::{backticked, shorten};
use indexmap::IndexSet;

use super::table::{Rules, Structure};
use super::{Dialect, Object, References, array};
use crate::schema::{Keyword, Model, NodeId};

/// The most that a description says of one omitted keyword.
const NOTE_LENGTH: usize = 1000;

/// A schema in one dialect.
#[derive(Clone, Default)]
pub struct Rendered {
    pub root: Object,
    /// `root` as text.
    pub json: String,
    /// The root's properties: name, schema, and whether it is required.
    pub parameters: Vec<(String, String, bool)>,
    pub omissions: Vec<String>,
    /// The notes that the root's description has in place of omitted keywords. The flat renderer does not
    /// fill this in.
    pub root_notes: Vec<String>,
    /// Whether rendering changed which values are valid, by adding `additionalProperties: false` or by making
    /// an optional property required and nullable.
    pub is_rewritten: bool,
    pub optional_properties: u32,
    pub unions: u32,
}

/// Why a dialect cannot carry a schema.
pub(super) type Unfit = String;

pub(super) struct Renderer<'m> {
    pub model: &'m Model,
    pub references: &'m References,
    pub dialect: Dialect,
    pub rules: Rules,
    /// The schemas that a `$ref` has been written to so far, which must go into `$defs`.
    pub used: IndexSet<NodeId>,
    /// The properties on the way to the current schema.
    pub path: Vec<&'m str>,
    pub tally: Tally,
    pub result: Rendered,
}

/// What counts towards OpenAI's limits for one strict schema.
#[derive(Default)]
pub(super) struct Tally {
    pub schemas: usize,
    pub depth: usize,
    pub properties: usize,
    pub enum_values: usize,
    pub characters: usize,
}

/// A schema that is being rendered. `finish` adds its description and gives the JSON object.
#[derive(Clone, Default)]
pub(super) struct Draft<'m> {
    pub object: Object,
    pub description: Option<&'m str>,
    /// Omitted keywords to state in the description, such as `maxLength: 80`.
    pub notes: Vec<String>,
    /// The branches of an `anyOf` that may have no sibling keywords, as in Gemini's OpenAPI subset. The
    /// union's own keywords and description are copied into each branch.
    pub branches: Vec<Draft<'m>>,
    /// The contents of `properties` and `allOf` in `object`, which is already text. They are kept here so
    /// that the `as_written` renderer can add to them.
    pub properties: Object,
    pub all_of: Vec<String>,
}

impl Draft<'_> {
    pub fn finish(mut self) -> Object {
        if !self.branches.is_empty() {
            return self.finish_branches();
        }

        let notes = (!self.notes.is_empty()).then(|| format!("{{{}}}", self.notes.join(", ")));
        match (self.description, notes) {
            (Some(text), Some(notes)) => {
                self.object.set("description", quoted(&format!("{text}\n\n{notes}")))
            }
            (Some(text), None) => self.object.set("description", quoted(text)),
            (None, Some(notes)) => self.object.set("description", quoted(&notes)),
            (None, None) => {}
        }
        self.object
    }

    fn finish_branches(mut self) -> Object {
        // Copied into each branch, a default would be invalid in those of another type, so it becomes a note.
        self.notes.extend(self.object.take("default").map(|default| format!("default: {default}")));
        let finish = |mut branch: Self| {
            let texts: Vec<_> = self.description.into_iter().chain(branch.description).collect();
            let description = texts.join("\n\n");
            branch.notes.extend_from_slice(&self.notes);
            self.object.0.iter().for_each(|(key, json)| branch.object.set(key, json));
            Draft { description: (!texts.is_empty()).then_some(&description), ..branch }.into_json()
        };
        Object::default().with("anyOf", array(self.branches.into_iter().map(finish)))
    }

    pub fn into_json(self) -> String {
        self.finish().to_json()
    }
}

/// # Errors
///
/// Why the dialect cannot carry the schema's shape.
pub fn render(model: &Model, references: &References, dialect: Dialect) -> Result<Rendered, Unfit> {
    let mut renderer = Renderer::new(model, references, dialect);
    let is_flat = renderer.rules.structure != Structure::AsWritten;
    let mut root = if is_flat { renderer.flat_root()? } else { renderer.written_root()? }.finish();
    let mut definitions = Object::default();
    while let Some(id) = renderer.used.get_index(definitions.0.len()).copied() {
        renderer.path = vec![&references.kept[&id]];
        let draft = if is_flat { renderer.flat_definition(id)? } else { renderer.written_definition(id)? };
        definitions.push(&references.kept[&id], draft.into_json());
    }
    if !definitions.0.is_empty() {
        root.push("$defs", definitions.to_json());
    }
    renderer.check_limits()?;
    Ok(Rendered { json: root.to_json(), root, ..renderer.result })
}

impl<'m> Renderer<'m> {
    fn new(model: &'m Model, references: &'m References, dialect: Dialect) -> Self {
        Self {
            model,
            references,
            dialect,
            rules: dialect.rules(),
            used: IndexSet::new(),
            path: Vec::new(),
            tally: Tally::default(),
            result: Rendered::default(),
        }
    }

    /// The value of a `$ref` to `id` as JSON, or `None` if that schema is inlined instead of kept in `$defs`.
    pub fn reference_to(&mut self, id: NodeId) -> Option<String> {
        let name = self.references.kept.get(&id)?;
        self.used.insert(id);
        Some(format!("\"#/$defs/{name}\""))
    }

    pub fn place(&self) -> String {
        if self.path.is_empty() { "the root".to_owned() } else { backticked(&self.path.join(".")) }
    }

    pub fn unfit<T>(&self, what: &str) -> Result<T, Unfit> {
        Err(format!("{} {what}", self.place()))
    }

    pub fn check_name(&self, name: &str) -> Result<(), Unfit> {
        if (self.rules.allows_name)(name, self.path.is_empty()) {
            Ok(())
        } else {
            Err(format!(
                "the property name {} is refused; use up to 64 letters, digits and underscores",
                backticked(name)
            ))
        }
    }

    /// Leaves `keyword` out. A constraint is stated in the description and reported as an omission. A
    /// non-null `default` is only stated in the description, and other annotations are dropped.
    pub fn omit(&mut self, draft: &mut Draft<'m>, keyword: &'m Keyword) {
        if keyword.is_annotation() && !matches!(keyword, Keyword::Default(value) if !value.json().is_null()) {
            return;
        }
        let value =
            Self::new(self.model, self.references, Dialect::Exact).keyword_value(keyword).unwrap_or_default();
        let note = format!("{}: {}", keyword.name(), shorten(&value, NOTE_LENGTH));
        // No dialect has a limit on a string's value, so for a decimal the words are the exact form.
        if keyword.is_annotation() || matches!(keyword, Keyword::OfDecimal(_)) {
            draft.notes.push(note)
        } else {
            self.weaken(draft, keyword.name(), note)
        }
    }

    pub fn weaken(&mut self, draft: &mut Draft<'m>, keyword: &str, note: String) {
        if !draft.notes.contains(&note) {
            draft.notes.push(note);
            self.result.omissions.push(format!(
                "{} cannot have `{keyword}` at {}, so its description states it",
                self.dialect,
                self.place()
            ));
        }
    }
}
