//! Following a dotted path through the input schema.

use aicf_runtime::__private::{List, Text, Types, suggestion, ticked};

use crate::load::Spot;
use crate::schema::{Applicator, Merged, Model, NodeId, Others};

/// Enough for any schema that a person wrote; past it a field counts as free-form.
const MAX_PLACES: usize = 256;

/// A field of the arguments.
pub(super) struct Field {
    pub path: List<Text>,
    /// For each way in which the field can be there, the schemas that it then passes.
    pub places: Vec<Vec<NodeId>>,
    /// Whether every form of the object around it can have it.
    is_in_every_form: bool,
}

impl Field {
    /// The field's default, if it has the same one wherever it can be.
    pub fn default<'m>(&self, model: &'m Model) -> Option<&'m Spot> {
        let mut defaults = self.places.iter().map(|place| model.merge(place).default());
        let first = defaults.next()??;
        (self.is_in_every_form && defaults.all(|other| other == Some(first))).then_some(first)
    }
}

/// The field that `text` names, or else a message and its help.
pub(super) fn resolve(model: &Model, input: NodeId, text: &str) -> Result<Field, (String, String)> {
    match text.strip_prefix("args.") {
        Some(rest) => {
            follow(model, input, rest).or_else(|error| follow(model, input, text).map_err(|_| error))
        }
        None => follow(model, input, text),
    }
}

fn follow(model: &Model, input: NodeId, text: &str) -> Result<Field, (String, String)> {
    let (mut places, mut path, mut rest) = (vec![vec![input]], Vec::new(), Some(text));
    let mut is_in_every_form = true;
    while let Some(remaining) = rest {
        let alternatives = places.iter().map(|place| model.merge(place)).flat_map(|merged| {
            match merged.alternatives(|_| false) {
                Some(alternatives) => {
                    alternatives.into_iter().map(|alternative| alternative.merged).collect()
                }
                None => vec![merged],
            }
        });
        let containers: Vec<_> = alternatives.collect();
        let declared: Vec<_> =
            containers.iter().flat_map(|container| model.mentions(&container.members).into_keys()).collect();
        // A property's own name may hold dots.
        let is_whole_name = |name: &&&str| {
            remaining.strip_prefix(**name).is_some_and(|after| after.is_empty() || after.starts_with('.'))
        };
        let segment = declared
            .iter()
            .filter(is_whole_name)
            .min_by_key(|name| name.len())
            .copied()
            .unwrap_or_else(|| remaining.split('.').next().unwrap_or_default());

        let steps: Vec<_> =
            containers.iter().map(|container| step(container, segment, path.is_empty())).collect();
        is_in_every_form = containers
            .iter()
            .zip(&steps)
            .all(|(container, step)| !step.is_empty() || !container.types.overlaps(Types::OBJECT));
        places = steps.concat();
        if places.is_empty() || segment.is_empty() && !declared.contains(&"") {
            let inside =
                if path.is_empty() { "the input schema".to_owned() } else { ticked(&path.join(".")) };
            return Err((
                format!("{inside} declares no field {}", ticked(segment)),
                suggestion(segment, declared, "the fields there are"),
            ));
        }
        places.sort();
        places.dedup();
        if places.len() > MAX_PLACES {
            places = vec![Vec::new()];
        }
        path.push(Text::Owned(segment.to_owned()));
        rest = remaining[segment.len()..].strip_prefix('.');
    }
    Ok(Field { path: path.into(), places, is_in_every_form })
}

/// The places that `segment` can lead to inside `container`.
fn step(container: &Merged<'_>, segment: &str, is_root: bool) -> Vec<Vec<NodeId>> {
    if container.types.overlaps(Types::ARRAY)
        && let Ok(position) = segment.parse::<usize>()
    {
        let leading = container.prefix_items().and_then(|items| items.get(position));
        return vec![leading.map_or_else(|| container.applied(Applicator::Items), |item| vec![*item])];
    }
    if !container.types.overlaps(Types::OBJECT) {
        return Vec::new();
    }
    if let Some(schemas) = container.properties().swap_remove(segment) {
        return vec![schemas];
    }
    match (container.model.mentions(&container.members).swap_remove(segment), container.others()) {
        (Some(schemas), _) if !schemas.is_empty() => schemas.into_iter().map(|schema| vec![schema]).collect(),
        (_, Others::Like(schemas)) => vec![schemas],
        (Some(_), Others::Unstated) => vec![Vec::new()],
        (None, Others::Unstated) if container.is_free_form(is_root) => vec![Vec::new()],
        _ => Vec::new(),
    }
}
