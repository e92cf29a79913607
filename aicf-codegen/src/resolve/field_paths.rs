//! Following a dotted path through the input schema.

use aicf_core::tables::{List, Text};
use aicf_core::text::{backticked, suggestion};

use crate::expression::{Member, Type, type_of, type_of_property};
use crate::schema::{Model, NodeId, Places};

/// An undeclared name within this many edits of a declared one, such as `amuont` for `amount`, is taken for a
/// typo, even if the schema allows undeclared properties.
const MAX_SLIP_EDITS: usize = 2;

/// A field of the arguments.
pub(super) struct FieldPath {
    pub path: List<Text>,
    pub places: Places,
    /// For each segment of the path, the type of its value and whether it can be absent.
    pub steps: Vec<Member>,
    /// Set if a segment is allowed by the schema, but is undeclared and looks like a typo of a declared name.
    pub doubt: Option<WrongPath>,
}

pub(super) struct WrongPath {
    pub message: String,
    pub help: String,
}

/// The field that `text` names, with or without `args.` in front.
pub(super) fn resolve(schemas: &Model, input: NodeId, text: &str) -> Result<FieldPath, WrongPath> {
    match text.strip_prefix("args.") {
        Some(rest) => follow(schemas, input, rest).or_else(|error| {
            let is_property =
                schemas.mentions(&[input]).keys().any(|name| *name == "args" || name.starts_with("args."));
            if is_property { follow(schemas, input, text) } else { Err(error) }
        }),
        None => follow(schemas, input, text),
    }
}

fn follow(schemas: &Model, input: NodeId, text: &str) -> Result<FieldPath, WrongPath> {
    let mut places = vec![vec![input]];
    let mut path = Vec::new();
    let mut steps = Vec::new();
    let mut doubt = None;
    let mut is_plain = true;
    let mut rest = Some(text);
    while let Some(remaining) = rest {
        let declared = schemas.declared_names(&places);
        let segment = next_segment(remaining, &declared);
        let step = schemas.property(&places, segment, path.is_empty());
        let inside =
            if path.is_empty() { "the input schema".to_owned() } else { backticked(&path.join(".")) };
        let undeclared = || WrongPath {
            message: format!("{inside} declares no field {}", backticked(segment)),
            help: suggestion(segment, declared.iter().copied(), "the fields there are"),
        };
        if segment == "*" && !step.is_declared {
            let help =
                "write the rule with `when`, as in `args.lines.exists(line, line.amount > 100)`".to_owned();
            return Err(WrongPath { message: "a path has no wildcard".to_owned(), help });
        }
        if step.places.is_empty() || segment.is_empty() && !step.is_declared {
            return Err(undeclared());
        }
        let is_position = segment.parse::<usize>().is_ok();
        if !step.is_declared
            && !is_position
            && declared.iter().any(|name| strsim::osa_distance(name, segment) <= MAX_SLIP_EDITS)
        {
            doubt.get_or_insert_with(undeclared);
        }

        is_plain &= matches!(type_of(schemas, &places, true).ty, Type::Object { is_plain: true, .. });
        steps.push(type_of_property(schemas, &step, is_plain));
        places = step.places;
        path.push(Text::Owned(segment.to_owned()));
        rest = remaining[segment.len()..].strip_prefix('.');
    }
    Ok(FieldPath { path: path.into(), places, steps, doubt })
}

/// The first segment of `remaining`. A property's name may contain dots, so the shortest declared name that
/// fits wins over splitting at the first dot: `a.b.c` gives `a.b` if `a.b` is declared and `a` is not.
pub(super) fn next_segment<'t>(remaining: &'t str, declared: &[&str]) -> &'t str {
    let is_whole_name = |name: &&&str| {
        remaining.strip_prefix(**name).is_some_and(|after| after.is_empty() || after.starts_with('.'))
    };
    match declared.iter().filter(is_whole_name).map(|name| name.len()).min() {
        Some(length) => &remaining[..length],
        None => remaining.split('.').next().unwrap_or_default(),
    }
}
