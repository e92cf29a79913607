//! Writing JSON values as block YAML that reads back the same, with members in their order.

use aicf_core::json::{Json, Kind, quoted};
use aicf_core::text::printable;

/// Words that YAML 1.1 or 1.2 reads as something other than a string.
const KEYWORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];

/// Why a schema that does not read back the same cannot be written.
pub const WOULD_CHANGE: &str =
    "YAML would change the schema, as it does a key called `<<`; write it as JSON by hand";

/// `text` on one line: bare where that is plainly safe, and else in double quotes.
pub fn string(text: &str) -> String {
    let is_bare = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '$' || c == '_')
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || " _-.,/$()'".contains(c))
        && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(text));
    if is_bare {
        return text.to_owned();
    }
    // Control and invisible characters that JSON leaves unescaped. They are escaped here, because a YAML
    // parser would trip over them, or a reader of the file would not see them.
    let is_awkward = |c: char| {
        matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..='\u{e007f}')
            || !c.is_ascii_graphic() && printable(c.encode_utf8(&mut [0; 4])).starts_with('\\')
    };
    let mut escaped = String::new();
    for c in quoted(text).chars() {
        match u32::from(c) {
            _ if !is_awkward(c) => escaped.push(c),
            code @ ..=0xffff => escaped.push_str(&format!("\\u{code:04x}")),
            code => escaped.push_str(&format!("\\U{code:08x}")),
        }
    }
    escaped
}

/// What follows the colon of a top-level key whose value is `value`.
pub fn block(value: Json<'_>) -> String {
    let mut out = String::new();
    write(&mut out, value, 1, false);
    out
}

/// A short list of scalars, such as `[string, "null"]`. In that form a comma would end a bare string.
fn on_one_line(list: Json<'_>) -> Option<String> {
    const MAX_BYTES: usize = 80;
    let scalar = |item: Json<'_>| match item.kind() {
        Kind::Object | Kind::Array => None,
        Kind::String(text) => (!text.contains(',')).then(|| string(text)),
        _ => Some(item.to_text()),
    };
    let line = format!("[{}]", list.items().map(scalar).collect::<Option<Vec<_>>>()?.join(", "));
    (line.len() <= MAX_BYTES).then_some(line)
}

/// After a dash, the first member or item stays on the dash's line.
fn write(out: &mut String, value: Json<'_>, depth: usize, follows_dash: bool) {
    let start_entry = |out: &mut String, position: usize| {
        out.push_str(&if follows_dash && position == 0 {
            " ".to_owned()
        } else {
            format!("\n{}", "  ".repeat(depth))
        });
    };
    match value.kind() {
        Kind::Object if value.count() > 0 => {
            for (position, (key, member)) in value.members().enumerate() {
                start_entry(out, position);
                out.push_str(&format!("{}:", string(key.text())));
                write(out, member, depth + 1, false);
            }
        }
        Kind::Array if let Some(line) = on_one_line(value) => out.push_str(&format!(" {line}")),
        Kind::Array => {
            for (position, item) in value.items().enumerate() {
                start_entry(out, position);
                out.push('-');
                write(out, item, depth + 1, true);
            }
        }
        Kind::String(text) => out.push_str(&format!(" {}", string(text))),
        _ => out.push_str(&format!(" {}", value.to_text())),
    }
}
