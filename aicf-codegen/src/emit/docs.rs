//! Turning text from manifests into doc comments. Markup is escaped, so that the text cannot become a
//! doctest, a link, an HTML tag or a heading.

use aicf_core::text::printable;
use proc_macro2::TokenStream;
use quote::quote;

/// One attribute for each line of `text`.
pub(super) fn doc(text: &str) -> TokenStream {
    let lines =
        text.trim().lines().map(escaped).map(|line| if line.is_empty() { line } else { format!(" {line}") });
    quote!(#(#[doc = #lines])*)
}

/// `text`, or `fallback` if it is absent or blank.
pub(super) fn or_else<'t>(text: Option<&'t str>, fallback: &'t str) -> &'t str {
    text.filter(|text| !text.trim().is_empty()).unwrap_or(fallback)
}

/// Keeps simple code spans, escapes all other markup, and drops the indentation that would make code.
fn escaped(line: &str) -> String {
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let line = printable(&line);
    let has_simple_spans = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    let mut out = String::with_capacity(line.len());
    let mut rest = &*line;
    let mut is_code = false;
    while let Some(at) = rest.bytes().position(|byte| {
        matches!(byte, b'\\' | b'`' | b'*' | b'[' | b']' | b'<' | b'>' | b'#' | b'~' | b'|' | b'&')
    }) {
        let is_span_edge = has_simple_spans && rest[at..].starts_with('`');
        is_code ^= is_span_edge;
        out.extend([&rest[..at], if is_code || is_span_edge { "" } else { "\\" }, &rest[at..=at]]);
        rest = &rest[at + 1..];
    }
    out + rest
}

#[cfg(test)]
mod tests {
    use super::escaped;

    #[test]
    fn markup_stays_text() {
        assert_eq!(escaped("    let x = [a](b) <c>"), r"let x = \[a\](b) \<c\>");
        assert_eq!(escaped("```rust"), r"\`\`\`rust");
        assert_eq!(escaped("use `a[0]`, not a[0]"), r"use `a[0]`, not a\[0\]");
        assert_eq!(escaped("a\u{202e}b"), r"a\\u{202e}b");
    }
}
