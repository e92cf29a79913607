//! Keywords of a schema that look like constraints, and check nothing.

use aicf_core::json::Types;
use aicf_core::text::backticked;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::schema::{Keyword, Model, Node};
use crate::spelling::is_respelling;

pub fn check_keywords(schemas: &Model, problems: &mut Problems) {
    for node in &schemas.nodes {
        for keyword in &node.keywords {
            if let Some((message, help)) = misnamed(keyword).or_else(|| misplaced(node, keyword)) {
                let at = node.spot.get(keyword.name()).map_or_else(|| node.spot.clone(), |value| value.key());
                problems
                    .add(Code::UncheckedKeyword, &at, message)
                    .help(help)
                    .meant(meant_format(keyword))
                    .lenient_in_openapi();
            }
        }
    }
}

/// The format that `keyword` is a near miss of, if it is one.
fn meant_format(keyword: &Keyword) -> Option<&'static str> {
    let Keyword::Format(format) = keyword else { return None };
    if is_respelling(format, "url") {
        return Some("uri");
    }
    ["decimal", "hostname", "path"].into_iter().find(|known| known != format && is_respelling(format, known))
}

/// The message and the help, if `keyword` is a near miss of one that is enforced.
fn misnamed(keyword: &Keyword) -> Option<(String, String)> {
    let (written, meant) = match keyword {
        Keyword::Annotation(name, _) if name == "min" => {
            (name, "`minimum`, `minLength` or `minItems`".to_owned())
        }
        Keyword::Annotation(name, _) if name == "max" => {
            (name, "`maximum`, `maxLength` or `maxItems`".to_owned())
        }
        Keyword::Format(format) => (format, backticked(meant_format(keyword)?)),
        _ => return None,
    };
    Some((
        format!("{} means nothing in JSON Schema, so it checks nothing", backticked(written)),
        format!("write {meant}"),
    ))
}

/// The same, if `keyword` is for other values than the `type` beside it admits.
fn misplaced(node: &Node, keyword: &Keyword) -> Option<(String, String)> {
    let stated = node
        .keywords
        .iter()
        .find_map(|own| if let Keyword::Type(types) = own { Some(*types - Types::NULL) } else { None })?;
    // A limit that applies to decimals is in the list twice, once for numbers and once for strings.
    let applies = |own: &Keyword| own.name() == keyword.name() && own.subject().overlaps(stated);
    // OpenAPI's generators write `format: decimal` on numbers, which lose nothing by it.
    let is_harmless =
        matches!(keyword, Keyword::Format(format) if format == "decimal") && stated.overlaps(Types::NUMBER);
    if stated == Types::NONE || keyword.is_annotation() || is_harmless || node.keywords.iter().any(applies) {
        return None;
    }
    let help = match (stated, keyword) {
        (Types::STRING, Keyword::Bound(..) | Keyword::MultipleOf(_)) => {
            "for an amount, add `format: decimal`; for a length, write `minLength` or `maxLength`"
        }
        (Types::STRING, Keyword::Count(..)) => "write `minLength` or `maxLength`",
        (Types::ARRAY, _) => "move it under `items`, or for the list's length write `minItems` or `maxItems`",
        (Types::INTEGER | Types::NUMBER, Keyword::Count(..)) => "write `minimum` or `maximum`",
        _ => "remove it, or change the `type`",
    };
    Some((format!("`{}` checks nothing on {}", keyword.name(), stated.describe()), help.to_owned()))
}
