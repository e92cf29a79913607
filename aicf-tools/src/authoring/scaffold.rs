//! `aicf init` and `aicf new`.

use std::fmt;
use std::path::{Path, PathBuf};

use aicf_codegen::__private::names;
use aicf_codegen::FileFormat;
use aicf_core::text::{backticked, printable};
use aicf_runtime::CapabilityType;
use serde_json::json;

use super::destination::{Destination, create, occupied};
use super::draft::Draft;
use super::names::is_id;
use crate::{Error, template};

const STARTER_ID: &str = "notes.note.get";
const STARTER_EVAL: &str = "evals/notes.note.get.by_id.yaml";

/// What [`init`] wrote, and what a host adds to use it. It displays as `aicf init` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Starter {
    /// The new manifests and options.
    pub files: Vec<PathBuf>,
    /// The lines for `Cargo.toml`, `build.rs` and `src/main.rs`, each under its file's name.
    pub instructions: String,
}

/// What [`new_capability`] wrote. It displays as `aicf new` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewCapability {
    /// The manifest.
    pub file: PathBuf,
    /// A `Handler` impl that compiles, and returns an error until it is filled in.
    pub handler: String,
}

/// Writes a valid starter bundle into `bundle`: a capability, an entity, an eval, a scenario and `aicf.yaml`.
///
/// # Errors
///
/// One of those files exists already, in which case nothing is written, or a file cannot be written.
pub fn init(bundle: impl AsRef<Path>) -> Result<Starter, Error> {
    let bundle = bundle.as_ref();
    let destination = Destination::open(bundle);
    let mut draft = Draft::new(STARTER_ID, CapabilityType::ReadData);
    draft.is_draft = false;
    draft.model_description = "Returns the text of the note that has this id.".to_owned();
    draft.golden_eval = Some(format!("../{STARTER_EVAL}"));
    let files = [
        (FileFormat::Options, bundle.join("aicf.yaml"), aicf_templates::STARTER_OPTIONS.to_owned()),
        (FileFormat::Capability, destination.capability_path(STARTER_ID), draft.render()?),
        (FileFormat::Entity, bundle.join("entities/Note.yaml"), aicf_templates::STARTER_ENTITY.to_owned()),
        (FileFormat::Eval, bundle.join(STARTER_EVAL), aicf_templates::STARTER_EVAL.to_owned()),
        (
            FileFormat::Scenarios,
            bundle.join("scenarios/notes.yaml"),
            aicf_templates::STARTER_SCENARIOS.to_owned(),
        ),
    ];
    if let Some(conflict) = files
        .iter()
        .find_map(|(_, path, _)| occupied(path))
        .or_else(|| destination.conflict(STARTER_ID, None))
    {
        return Err(Error::Request(format!(
            "{conflict}, so nothing was written; give another folder, or add to this one with `aicf new`"
        )));
    }
    for (format, path, text) in &files {
        create(path, text)?;
        destination.provide_schema(*format)?;
    }
    destination.provide_schema(FileFormat::Policy)?;
    let context = json!({ "journal": dependency("aicf-journal"), "runtime": dependency("aicf-runtime"), "codegen": dependency("aicf-codegen"), "bundle": format!("{:?}", bundle.to_string_lossy()) });
    Ok(Starter {
        files: files.map(|(_, path, _)| path).into(),
        instructions: template::render_text(aicf_templates::HOST, &context)?,
    })
}

/// The value for the dependency `name` in a host's `Cargo.toml`. It is a path if this crate was built in a
/// checkout that also holds `name`, as after `cargo install` with `--path` or `--git`. Otherwise it is this
/// crate's exact version.
fn dependency(name: &str) -> String {
    let sibling = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(name);
    if sibling.join("Cargo.toml").is_file() {
        format!("{{ path = {} }}", json!(sibling.to_string_lossy()))
    } else {
        format!("\"={}\"", env!("CARGO_PKG_VERSION"))
    }
}

/// Adds a valid, commented manifest to `bundle`, as a draft.
///
/// # Errors
///
/// `id` is malformed or taken, or the file exists or cannot be written.
pub fn new_capability(
    bundle: impl AsRef<Path>,
    id: &str,
    capability_type: CapabilityType,
) -> Result<NewCapability, Error> {
    if !is_id(id) {
        return Err(Error::Request(format!(
            "{} is not a capability id; write three or more lower-case words joined by dots, such as `shop.order.get`",
            backticked(id)
        )));
    }
    let destination = Destination::open(bundle.as_ref());
    if let Some(conflict) = destination.conflict(id, None) {
        return Err(Error::Request(format!("{conflict}; choose another id")));
    }
    let file = destination.capability_path(id);
    create(&file, &Draft::new(id, capability_type).render()?)?;
    destination.provide_schema(FileFormat::Capability)?;
    let context = json!({ "id": id, "module": module_path(id) });
    Ok(NewCapability { file, handler: template::render_text(aicf_templates::HANDLER, &context)? })
}

/// The path of a capability's module, as Rust source.
fn module_path(id: &str) -> String {
    let segments = id
        .split('.')
        .map(names::snake)
        .map(|name| if names::is_keyword(&name) { format!("r#{name}") } else { name });
    segments.collect::<Vec<_>>().join("::")
}

impl fmt::Display for Starter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.files
            .iter()
            .try_for_each(|file| writeln!(f, "Created {}", printable(&file.to_string_lossy())))?;
        write!(f, "\n{}", self.instructions.trim_end())
    }
}

impl fmt::Display for NewCapability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Created {}", printable(&self.file.to_string_lossy()))?;
        writeln!(f, "It is a draft, so no model is offered it until you set `status: active`.")?;
        write!(f, "\nAdd to src/main.rs:\n\n{}", self.handler.trim_end())
    }
}
