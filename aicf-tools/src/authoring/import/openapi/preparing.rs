//! From the operations' schemas to a bundle's: copy, repair, and split into files.

use std::path::Path;

use aicf_codegen::__private::{Problems, parse_file};
use aicf_core::json::{Document, Json, build_json};
use aicf_core::text::backticked;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::copies::{Copies, SchemaCopy, number_in};
use super::document::ApiDocument;
use super::inputs::write_input;
use super::outputs::{write_output, write_whole_output};
use crate::authoring::import::comparison::Side;
use crate::authoring::import::definition::{Definition, Prepared, SharedFile, ToolSchemas};
use crate::authoring::import::graph::nearest_marked;
use crate::authoring::import::ids::distinct;
use crate::authoring::import::repair::{Finding, repair};
use crate::authoring::import::subschemas::{Out, copy, members_at, write_keyword, write_text};
use crate::authoring::yaml;

/// The characters that are percent-encoded in the fragment of a reference.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-').remove(b'.').remove(b'~');
const MAX_FILE_STEM_BYTES: usize = 100;

/// `choose_folder` gives the folder that the shared files can go into.
pub fn prepare<'j>(
    document: &ApiDocument<'j>,
    definitions: &[&'j Definition],
    choose_folder: impl FnOnce(&[SharedFile]) -> String,
) -> Prepared {
    // The tools' own schemas get the first numbers, and the shared ones follow.
    let mut copies = Copies::new(document);
    let mut add = |side, schema: &'j Option<Document<'_>>| {
        schema.as_ref().map(|schema| copies.add(side, schema.root(), None))
    };
    let roots: Vec<_> = definitions
        .iter()
        .map(|tool| [add(Side::Input, &tool.input), add(Side::Output, &tool.output)])
        .collect();
    let first_shared = copies.all.len();
    let repaired = repair(build_json(|out| write_all(out, &mut copies)));
    let schemas: Vec<_> = members_at(repaired.schema.root(), "$defs").map(|(_, schema)| schema).collect();

    let mut all = copies.all;
    let owner = |finding: &Finding| {
        finding.place.first().and_then(|number| number.parse::<usize>().ok()).unwrap_or(0)
    };
    for fault in &repaired.faults {
        all[owner(fault)].fault.get_or_insert_with(|| fault.describe(1));
    }
    let mut corrections = vec![Vec::new(); all.len()];
    for found in &repaired.corrections {
        corrections[owner(found)].push(located(&all[owner(found)], &found.describe(1)));
    }

    let paths = file_paths(&all[first_shared..]);
    let references: Vec<_> =
        paths.iter().zip(&all[first_shared..]).map(|(path, schema)| reference(path, schema)).collect();
    let shared_uses =
        |schema: &SchemaCopy<'_>| schema.uses.iter().map(|number| number - first_shared).collect::<Vec<_>>();
    let mut shared = Vec::new();
    for (number, path) in (first_shared..).zip(paths) {
        // A shared schema refers only to others of its own side, which lie beside it.
        let beside =
            |to: usize| references[to - first_shared].split_once('/').unwrap_or_default().1.to_owned();
        let text = file_text(&mut all[number], schemas[number], &beside);
        let corrections = std::mem::take(&mut corrections[number]);
        shared.push(SharedFile { path, text, uses: shared_uses(&all[number]), corrections });
    }

    let folder = choose_folder(&shared);
    let edges: Vec<_> = all.iter().map(|schema| schema.uses.clone()).collect();
    let nearest_fault = nearest_marked(&edges, |number| all[number].fault.is_some());
    let from_manifest = |to: usize| format!("../{folder}/{}", references[to - first_shared]);
    let tools = roots.iter().map(|roots| {
        let numbers = || roots.iter().flatten().copied();
        if let Some(faulty) = numbers().find_map(|number| nearest_fault[number]).map(|number| &all[number]) {
            return Err(located(faulty, faulty.fault.as_deref().unwrap_or_default()));
        }
        let [input, output] = roots.map(|root| {
            root.map(|number| build_json(|out| write_linked(out, schemas[number], &from_manifest)))
        });
        Ok(ToolSchemas {
            input,
            output,
            uses: numbers().flat_map(|number| shared_uses(&all[number])).collect(),
            corrections: numbers().flat_map(|number| corrections[number].clone()).collect(),
        })
    });
    Prepared { tools: tools.collect(), shared, folder }
}

/// Writes every copy under `$defs`. Writing one adds those that it refers to.
fn write_all(out: &mut Out, copies: &mut Copies<'_, '_>) {
    out.object(|out| {
        out.key("$defs");
        out.object(|out| {
            while let Some(next) = copies.all.get(copies.current) {
                out.key(&copies.current.to_string());
                match (next.side, next.original, next.name.is_some()) {
                    (Side::Input, original, _) => write_input(out, copies, original),
                    (Side::Output, original, true) => write_output(out, copies, original),
                    (Side::Output, original, false) => write_whole_output(out, copies, original),
                }
                copies.current += 1;
            }
        });
    });
}

fn located(schema: &SchemaCopy<'_>, text: &str) -> String {
    match &schema.name {
        Some(name) => format!("in the schema {}, {text}", backticked(name)),
        None => format!("in its {}, {text}", schema.side.key()),
    }
}

/// A path for each shared schema, such as `input/book.yaml`. It is in lower case, since some file systems ignore case.
fn file_paths(shared: &[SchemaCopy<'_>]) -> Vec<String> {
    let stem = |schema: &SchemaCopy<'_>| {
        let mut stem = heck::ToSnakeCase::to_snake_case(&*deunicode::deunicode(
            schema.name.as_deref().unwrap_or_default(),
        ));
        stem.truncate(MAX_FILE_STEM_BYTES);
        format!("{}/{}", schema.side.key(), if stem.is_empty() { "schema" } else { &stem })
    };
    distinct(&shared.iter().map(stem).collect::<Vec<_>>()).into_iter().map(|stem| stem + ".yaml").collect()
}

/// The schema keeps its own name inside its file, since a `discriminator` with no `mapping` goes by that name.
fn reference(path: &str, schema: &SchemaCopy<'_>) -> String {
    let name = schema.name.as_deref().unwrap_or_default().replace('~', "~0").replace('/', "~1");
    format!("{path}#/$defs/{}", utf8_percent_encode(&name, ENCODED))
}

/// The YAML of a shared schema. If a bundle could not read it back, that becomes the schema's fault.
fn file_text(shared: &mut SchemaCopy<'_>, schema: Json<'_>, link: &dyn Fn(usize) -> String) -> String {
    let definitions = build_json(|out| {
        out.object(|out| {
            out.key(shared.name.as_deref().unwrap_or_default());
            write_linked(out, schema, link);
        });
    });
    let text = format!("$defs:{}\n", yaml::block(definitions.root()));
    let mut problems = Problems::default();
    let file = parse_file(Path::new("schema.yaml"), "", None, text.as_bytes(), &mut problems);
    if file.as_ref().and_then(|file| file.document.root().get("$defs")) != Some(definitions.root()) {
        let report = problems.into_report();
        let cause = report.errors().first().map_or(yaml::WOULD_CHANGE, |error| &error.message);
        shared.fault.get_or_insert_with(|| cause.to_owned());
    }
    text
}

/// Copies a schema, with the reference that `link` gives in place of each `#/$defs/<number>`.
fn write_linked(out: &mut Out, schema: Json<'_>, link: &dyn Fn(usize) -> String) {
    if !schema.is_object() {
        return copy(out, schema);
    }
    let linked = |reference: Json<'_>| number_in(reference.text()).map(link);
    out.object(|out| {
        for (keyword, value) in schema.members() {
            match (keyword.text(), linked(value)) {
                ("$ref", Some(reference)) => write_text(out, "$ref", &reference),
                ("discriminator", _) => {
                    out.key("discriminator");
                    out.copy_replacing(value, &mut |text| linked(text));
                }
                (keyword, _) => {
                    write_keyword(out, keyword, value, &mut |out, _, inner| write_linked(out, inner, link))
                }
            }
        }
    });
}
