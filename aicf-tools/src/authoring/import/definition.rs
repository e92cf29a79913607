//! One tool as its file defines it, whatever kind of file that is.

use aicf_core::json::Document;

/// What a list of a file's tools shows of one. It is cheap to make for every tool.
pub struct Heading {
    /// The tool's name or the operation's id.
    pub name: Option<String>,
    /// The method and path of an operation, such as `GET /books`.
    pub route: Option<String>,
    /// The name of the OpenAI namespace that the tool is in.
    pub namespace: Option<String>,
    pub summary: String,
    pub tags: Vec<String>,
}

impl Heading {
    /// What messages call the tool.
    pub fn label(&self) -> Option<&str> {
        self.name.as_deref().or(self.route.as_deref())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Reads,
    /// It changes something. `is_repeatable` is for a call that sets a value, such as an HTTP `PUT`.
    Commits {
        side_effect: Option<&'static str>,
        is_repeatable: bool,
    },
}

/// All that a manifest is made from. The schemas are still the vendor's own, with the vendor's references.
pub struct Definition {
    pub description: String,
    pub title: Option<String>,
    pub namespace_description: Option<String>,
    pub effect: Effect,
    pub is_open_world: bool,
    pub input: Option<Document<'static>>,
    pub output: Option<Document<'static>>,
    /// The value of `extensions.http`.
    pub http: Option<Document<'static>>,
    /// What had to be assumed, or will not work as the file says.
    pub notes: Vec<String>,
}

/// A tool's schemas as its manifest will have them.
pub struct ToolSchemas {
    pub input: Option<Document<'static>>,
    pub output: Option<Document<'static>>,
    /// The positions in `Prepared::shared` of the files that the two refer to directly.
    pub uses: Vec<usize>,
    pub corrections: Vec<String>,
}

/// A schema that gets a file of its own, since several tools may refer to it.
pub struct SharedFile {
    /// The path below `Prepared::folder`, such as `input/book.yaml`.
    pub path: String,
    pub text: String,
    pub uses: Vec<usize>,
    pub corrections: Vec<String>,
}

/// The schemas of the chosen tools, ready to be written.
pub struct Prepared {
    /// For each definition in turn, its schemas or the reason why the tool must be skipped.
    pub tools: Vec<Result<ToolSchemas, String>>,
    pub shared: Vec<SharedFile>,
    /// The folder for `shared`, below the bundle, such as `schemas/gitea`.
    pub folder: String,
}
