//! Parsing the file that is imported, as JSON, JSON Lines or YAML.

use std::path::Path;

use aicf_codegen::__private::{Excerpt, Problems, parse_any_size, parse_yaml};
use aicf_codegen::Code;
use aicf_core::json::{Document, Json, parse_json};
use aicf_core::text::backticked;

use crate::Error;

/// The size of the largest file that can be imported: 64 MiB.
pub const MAX_IMPORT_BYTES: usize = 64 << 20;

/// Whether this is an OpenAPI document of any version. Version 2 was called Swagger.
pub fn is_openapi(root: Json<'_>) -> bool {
    ["openapi", "swagger"].iter().any(|key| root.get(key).is_some_and(|version| !version.is_object()))
}

/// Parses a file into one document, or one per line for JSON Lines. In a JSON list of tools, a flaw such as a duplicate key
/// does not fail the whole file: only the tool that has the flaw is skipped, later.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<Vec<Document<'static>>, Error> {
    if bytes.len() > MAX_IMPORT_BYTES {
        let path = backticked(&path.to_string_lossy());
        return Err(Error::Request(format!(
            "{path} passes the limit of 64 MiB; remove the paths that you do not need"
        )));
    }
    let as_yaml = || {
        let mut problems = Problems::default();
        let file = parse_yaml(path, bytes, &mut problems);
        file.map(|file| vec![file.document.clone()]).ok_or_else(|| problems.into_report().into())
    };
    let text = str::from_utf8(bytes).map(|text| text.trim_start_matches('\u{feff}'));
    let Some(text) = text.ok().filter(|text| text.trim_start().starts_with(['{', '['])) else {
        return as_yaml();
    };
    let is_named_yaml = path.extension().is_some_and(|extension| extension == "yaml" || extension == "yml");

    let has_a_value_per_line = text.trim().split_once('\n').is_some_and(|(line, _)| parse_json(line).is_ok());
    let values: Vec<_> = if has_a_value_per_line { text.split_inclusive('\n').collect() } else { vec![text] };
    let mut documents = Vec::new();
    let mut offset = 0;
    for value in values {
        match parse_json(value) {
            // An operation is spread over the file, so no one tool can be skipped for a flaw.
            Ok(document) if is_openapi(document.root()) && document.root().flaw().is_some() => {
                let mut problems = Problems::default();
                parse_any_size(path, "", None, bytes, &mut problems);
                return Err(problems.into_report().into());
            }
            Ok(document) => documents.push(document.into_owned()),
            Err(_) if value.trim().is_empty() => {}
            // YAML can be written with brackets too.
            Err(_) if is_named_yaml => return as_yaml(),
            Err(error) => {
                let mut problems = Problems::default();
                let excerpt = Excerpt::new(path, text, offset + error.offset);
                problems
                    .add_in_text(Code::Parse, excerpt, format!("the file is not JSON: {}", error.cause))
                    .help("give one JSON value that holds all the tools, or one value on each line");
                return Err(problems.into_report().into());
            }
        }
        offset += value.len();
    }
    Ok(documents)
}
