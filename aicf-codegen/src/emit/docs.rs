//! Users' text as doc comments that stay text: no doctest, link, tag or heading can come of it.

use aicf_runtime::__private::printable;
use proc_macro2::{Literal, Span};
use syn::{Attribute, Expr, ExprLit, Lit, Meta, MetaNameValue};

/// One attribute for each line of `text`.
pub(super) fn doc(text: &str) -> Vec<Attribute> {
    text.trim().lines().map(|line| attribute(&escaped(line))).collect()
}

/// Like [`doc`], with `fallback` for a text that is absent or blank.
pub(super) fn doc_or(text: Option<&str>, fallback: impl FnOnce() -> String) -> Vec<Attribute> {
    text.filter(|text| !text.trim().is_empty()).map_or_else(|| doc(&fallback()), doc)
}

fn attribute(line: &str) -> Attribute {
    let text = Lit::new(Literal::string(&if line.is_empty() { String::new() } else { format!(" {line}") }));
    let value = Expr::Lit(ExprLit { attrs: Vec::new(), lit: text });
    let meta = MetaNameValue {
        path: syn::Ident::new("doc", Span::call_site()).into(),
        eq_token: Default::default(),
        value,
    };
    Attribute {
        pound_token: Default::default(),
        style: syn::AttrStyle::Outer,
        bracket_token: Default::default(),
        meta: Meta::NameValue(meta),
    }
}

/// Keeps simple code spans, escapes all other markup, and drops the indentation that would make code.
fn escaped(line: &str) -> String {
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let line = printable(&line);
    let has_simple_spans = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    let mut out = String::with_capacity(line.len());
    let (mut rest, mut is_code) = (&*line, false);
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
