//! Saving the chosen tools as drafts, with the schemas that they share and their originals.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use aicf_codegen::__private::resolve::{read_capability, read_capability_schemas};
use aicf_codegen::__private::{MAX_FILES, Problems, Spot, parse_file};
use aicf_codegen::FileFormat;
use aicf_core::json::{Document, build_json};
use aicf_core::text::backticked;
use aicf_runtime::CapabilityType;

use super::definition::{Definition, Effect, Heading, SharedFile, ToolSchemas};
use super::ids::ids;
use super::originals::{Original, Originals};
use super::source::{Source, keys};
use super::subschemas::{copy, write_text};
use super::{Import, Imported, Selection, Skipped, openapi, tool_list};
use crate::Error;
use crate::authoring::destination::{Destination, create, occupied};
use crate::authoring::draft::{Draft, ImportedParts};
use crate::authoring::names::is_tool_name;
use crate::authoring::yaml;

pub fn write_drafts(
    source: &Source<'_>,
    selection: &Selection,
    domain: &str,
    out: &Path,
) -> Result<Import, Error> {
    let headings = source.headings();
    let chosen = selection.positions(&headings, matches!(source, Source::Api(_)))?;
    let (ids, keys) = (ids(domain, &headings), keys(&headings));
    let destination = Destination::open(out);
    let originals = Originals::read(out, domain)?;

    let mut import = Import::default();
    let mut skip = |position: usize, reason| {
        let name = headings[position].label().map(str::to_owned);
        import.skipped.push(Skipped { position: position + 1, name, reason });
    };
    let mut defined = Vec::new();
    for position in chosen {
        match source.definition(position) {
            Ok(definition) => defined.push((position, definition)),
            Err(reason) => skip(position, reason),
        }
    }
    let definitions: Vec<_> = defined.iter().map(|(_, definition)| definition).collect();
    let prepared = match source {
        Source::Api(api) => {
            openapi::prepare(&api.document, &definitions, |shared| originals.folder_for(shared))
        }
        Source::Tools(_) => tool_list::prepare(&definitions),
    };

    let mut taken: HashSet<_> = ids.iter().flat_map(|id| destination.derived_names(id)).collect();
    let (mut files, mut kept, mut uses) = (Vec::new(), Vec::new(), Vec::new());
    for ((position, definition), schemas) in defined.iter().zip(prepared.tools) {
        let (heading, id) = (&headings[*position], &ids[*position]);
        let is_free =
            |name: &&str| is_tool_name(name) && !destination.has_tool(name) && !taken.contains(*name);
        let tool_name = heading.name.as_deref().filter(is_free);
        let file = destination.capability_path(id);
        let drafted = destination.conflict(id, tool_name).map_or(schemas, Err).and_then(|schemas| {
            let text = manifest(id, tool_name, heading, definition, &schemas)?;
            check(&text, &file, &schemas, definition.http.is_none())?;
            Ok((text, schemas))
        });
        let (text, schemas) = match drafted {
            Ok(drafted) => drafted,
            Err(reason) => {
                skip(*position, reason);
                continue;
            }
        };
        let name = heading.label().unwrap_or_default();
        let notes = definition.notes.iter().chain(&schemas.corrections);
        import.corrections.extend(notes.map(|note| format!("{}: {note}", backticked(name))));
        taken.extend(tool_name.map(str::to_owned));
        uses.extend(schemas.uses);
        kept.push(Original { id, name, key: &keys[*position], definition });
        import.imported.push(Imported { name: name.to_owned(), id: id.clone(), file: file.clone() });
        files.push((file, text));
    }
    import.skipped.sort_by_key(|skipped| skipped.position);
    if let Source::Tools(listing) = source {
        import.next_cursor.clone_from(&listing.next_cursor);
    }
    if import.imported.is_empty() {
        return Ok(import);
    }

    let shared = in_use(&prepared.shared, uses);
    if !shared.is_empty() && prepared.folder != originals.usual_folder() {
        import.corrections.push(format!(
            "the schemas are in `{}`, since some in `{}` differ from this file's; repeat your own edits there",
            prepared.folder,
            originals.usual_folder()
        ));
    }
    for schema in &shared {
        let file = out.join(&prepared.folder).join(&schema.path);
        if occupied(&file).is_none() {
            import.corrections.extend(schema.corrections.iter().cloned());
            files.push((file, schema.text.clone()));
        }
    }
    if destination.file_count() + files.len() > MAX_FILES {
        return Err(Error::Request(format!(
            "{} more files would take the bundle past its limit of {MAX_FILES}; choose fewer operations",
            files.len()
        )));
    }
    // The manifests are written last, so that an import that is cut short leaves no dangling reference.
    originals.add(&kept, source, &prepared.folder, &shared)?;
    files.iter().rev().try_for_each(|(file, text)| create(file, text))?;
    destination.provide_schema(FileFormat::Capability)?;
    Ok(import)
}

/// The files that `pending` lists by position, and all that those refer to.
fn in_use(shared: &[SharedFile], mut pending: Vec<usize>) -> Vec<&SharedFile> {
    let mut used = BTreeSet::new();
    while let Some(position) = pending.pop() {
        if used.insert(position) {
            pending.extend(&shared[position].uses);
        }
    }
    used.into_iter().map(|position| &shared[position]).collect()
}

fn manifest(
    id: &str,
    tool_name: Option<&str>,
    heading: &Heading,
    definition: &Definition,
    schemas: &ToolSchemas,
) -> Result<String, String> {
    let (kind, side_effect, is_repeatable) = match definition.effect {
        Effect::Reads => (CapabilityType::ReadData, None, false),
        Effect::Commits { side_effect, is_repeatable } => {
            (CapabilityType::WriteCommit, side_effect, is_repeatable)
        }
    };
    let extensions = build_json(|out| {
        out.object(|out| {
            let texts = [
                ("imported_name", heading.label()),
                ("imported_namespace", heading.namespace.as_deref()),
                ("imported_namespace_description", definition.namespace_description.as_deref()),
            ];
            for (key, text) in texts {
                text.inspect(|text| write_text(out, key, text));
            }
            if let Some(http) = &definition.http {
                out.key("http");
                copy(out, http.root());
            }
        });
    });
    let block = |schema: &Option<Document<'_>>| schema.as_ref().map(|schema| yaml::block(schema.root()));
    let mut draft = Draft::new(id, kind);
    draft.model_description = yaml::string(&definition.description);
    draft.source = Some(ImportedParts {
        tool_name: tool_name.map(yaml::string),
        // A name that cannot be the `tool_name`, because it is malformed or taken, is kept as the title if
        // the tool has no title.
        title: definition
            .title
            .as_deref()
            .or(heading.label().filter(|_| tool_name.is_none()))
            .map(yaml::string),
        domain: yaml::string(id.split('.').next().unwrap_or(id)),
        input_schema: block(&schemas.input),
        output_schema: block(&schemas.output),
        side_effect,
        is_repeatable,
        is_open_world: definition.is_open_world,
        extensions: yaml::block(extensions.root()),
    });
    draft.render().map_err(|error| error.to_string())
}

/// Checks a manifest as loading its bundle would, and that YAML has not changed its schemas. The schemas themselves
/// can be read only if they stand alone, with no reference to a file that is yet to be written.
fn check(text: &str, file: &Path, schemas: &ToolSchemas, stands_alone: bool) -> Result<(), String> {
    let mut problems = Problems::default();
    let source = parse_file(file, "", Some(FileFormat::Capability), text.as_bytes(), &mut problems);
    let is_kept =
        [("input_schema", &schemas.input), ("output_schema", &schemas.output)].iter().all(|(key, schema)| {
            source.as_ref().and_then(|source| source.document.root().get(key))
                == schema.as_ref().map(Document::root)
        });
    let manifest = source.and_then(|source| {
        read_capability(Spot::root(&source), Some(&serde_json::Map::new()), &mut problems)
    });
    read_capability_schemas(Vec::from_iter(manifest.filter(|_| stands_alone)), &mut problems);
    match problems.into_report().errors() {
        [first, ..] => Err(format!("{}: {}", first.code, first.message)),
        [] if is_kept => Ok(()),
        [] => Err(yaml::WOULD_CHANGE.to_owned()),
    }
}
