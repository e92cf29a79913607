//! Parsing YAML. This is the only module that uses `serde_yaml`.

mod anchors;
mod locate;
mod tree;

use aicf_core::json::{Document, MAX_DEPTH, build_json};
pub(crate) use locate::offset_of;
use serde::de::DeserializeSeed;
use tree::{Budget, Tree};

/// The document, or `None` if there is none. An error has its offset and its cause.
pub(crate) fn parse(text: &str) -> Result<Option<Document<'static>>, (usize, String)> {
    if let Some(offset) = excessive_brackets(text) {
        return Err((offset, format!("values are nested more than {MAX_DEPTH} deep")));
    }
    if let Some((offset, name)) = anchors::misread(text) {
        return Err((offset, format!("the anchor `&{name}` is defined twice; give this one another name")));
    }
    let budget = Budget::for_text(text);
    let mut found = None;
    for document in serde_yaml::Deserializer::from_str(text) {
        match budget.seed().deserialize(document).map_err(describe)? {
            Tree::Null => {}
            tree if found.is_none() => found = Some(build_json(|out| tree.write(out))),
            _ => {
                return Err((
                    text.rfind("\n---").map_or(0, |end| end + 1),
                    "it holds more than one document".to_owned(),
                ));
            }
        }
    }
    Ok(found)
}

fn describe(error: serde_yaml::Error) -> (usize, String) {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let cause = cause.replace("repetition limit exceeded", tree::OUT_OF_PROPORTION);
    (error.location().map_or(0, |location| location.index()), cause)
}

/// The offset at which `[` and `{` first nest ten times deeper than `MAX_DEPTH`. `serde_yaml` takes quadratic
/// time on such text before its own depth limit applies. This scan recognizes strings and comments only
/// roughly, hence the wide margin.
fn excessive_brackets(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    let mut closer = None;
    let mut previous = b'\n';
    text.bytes().position(|byte| {
        let starts_token = previous.is_ascii_whitespace() || b"[{,:".contains(&previous);
        match (closer, byte) {
            (Some(b'"'), b'"') if previous == b'\\' => {}
            (Some(end), _) if byte == end || byte == b'\n' => closer = None,
            (None, b'"' | b'\'') if starts_token => closer = Some(byte),
            (None, b'#') if previous.is_ascii_whitespace() => closer = Some(b'\n'),
            (None, b'[' | b'{') => depth += 1,
            (None, b']' | b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = byte;
        depth > 10 * MAX_DEPTH
    })
}
