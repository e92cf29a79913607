//! Copying one value of a document into a document of its own, without parsing it again.

use std::ops::Range;

use super::node::Node;
use super::{Document, Json};

/// Makes the empty document `copy` a copy of `value`.
pub(super) fn copy_into(copy: &mut Document<'static>, value: Json<'_>) {
    let whole = value.document;
    let first = value.index() as u32;
    let inside = &whole.nodes[value.index()..value.end()];
    let in_source = span(inside, |node| match *node {
        Node::Source { start, end } => Some(start..end),
        _ => None,
    });
    let in_strings = span(if whole.strings.is_empty() { &[] } else { inside }, |node| match *node {
        Node::Stored { start, end } => Some(start..end),
        _ => None,
    });
    let (source, strings) = (in_source.start as u32, in_strings.start as u32);
    let moved = |node: &Node| match *node {
        Node::Source { start, end } => Node::Source { start: start - source, end: end - source },
        Node::Stored { start, end } => Node::Stored { start: start - strings, end: end - strings },
        Node::Array { len, end } => Node::Array { len, end: end - first },
        Node::Object { len, end } => Node::Object { len, end: end - first },
        scalar => scalar,
    };
    copy.source.to_mut().push_str(&whole.source[in_source]);
    copy.strings.push_str(&whole.strings[in_strings]);
    copy.nodes.extend(inside.iter().map(moved));
    copy.flaws.extend(value.flaws().map(|(flaw, at)| (at.index() as u32 - first, flaw)));
    // These two describe the whole document, so they may be too high for the copy. That is safe: it only
    // makes later checks take their slower path.
    copy.depth = whole.depth;
    copy.has_inexact_number = whole.has_inexact_number;
}

/// The smallest range that covers every range that `range_of` gives for `nodes`.
fn span(nodes: &[Node], range_of: impl Fn(&Node) -> Option<Range<u32>>) -> Range<usize> {
    let all = nodes
        .iter()
        .filter_map(range_of)
        .reduce(|all, next| all.start.min(next.start)..all.end.max(next.end));
    all.map_or(0..0, |all| all.start as usize..all.end as usize)
}

#[cfg(test)]
mod tests {
    use crate::json::{OwnedDocument, parse_json};

    #[test]
    fn an_excerpt_has_the_value_and_its_flaws_and_nothing_of_its_neighbours() {
        let text =
            r#"[{"x": "secret\n"}, {"é": ["a\tb", {"k": 1, "k": [2]}, ""], "z": "\u00e5"}, "secret", 7]"#;
        let whole = parse_json(text).unwrap();
        for item in whole.root().items() {
            assert_eq!(OwnedDocument::excerpt(item).root().to_text(), item.to_text());
        }
        let excerpt = OwnedDocument::excerpt(whole.root().child("1").unwrap());
        assert_eq!(excerpt.root().flaw().unwrap().1.text(), "k");
        assert!(!excerpt.source.contains("secret") && !excerpt.strings.contains("secret"));
    }
}
