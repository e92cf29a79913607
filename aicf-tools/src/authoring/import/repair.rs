//! Correcting or dropping the keywords of a vendor's schema that would fail a build, such as `min_items`.
//!
//! The generator's own reader says what is wrong, so an import and a build cannot disagree.

use std::collections::BTreeMap;

use aicf_codegen::__private::{SchemaSlip, is_like_permission, schema_slips};
use aicf_core::json::{Document, Json, build_json, parse_json};
use aicf_core::text::backticked;
use indexmap::IndexSet;

use super::subschemas::{Holds, Out, copy, holds, write_keyword, write_texts};

/// A correction can uncover another slip: `min_items: "1"` needs a new name, and then a number.
const MAX_CORRECTING_ROUNDS: usize = 3;
/// These mean something to aicf. A vendor must not decide what is logged, hidden or compared.
const OWN_ANNOTATIONS: [&str; 3] = ["x-permission", "x-log", "x-volatile"];

/// Something that was found at one place of a schema.
pub struct Finding {
    /// The names of the properties and definitions that lead to the place.
    pub place: Vec<String>,
    pub text: String,
}

impl Finding {
    /// Such as ``at `body.tags`, `min_items` became `minItems` ``. The first `skipped` names are left out.
    pub fn describe(&self, skipped: usize) -> String {
        match self.place.get(skipped..) {
            None | Some([]) => self.text.clone(),
            Some(names) => format!("at {}, {}", backticked(&names.join(".")), self.text),
        }
    }
}

pub struct Repaired {
    pub schema: Document<'static>,
    pub corrections: Vec<Finding>,
    /// What cannot be repaired, such as a dangling `$ref` or an unknown `type`.
    pub faults: Vec<Finding>,
}

pub fn repair(mut schema: Document<'static>) -> Repaired {
    let mut corrections = Vec::new();
    let mut rounds = 0;
    loop {
        let mut round = Round {
            slips: schema_slips(schema.clone()),
            may_correct: rounds < MAX_CORRECTING_ROUNDS,
            ..Round::default()
        };
        schema = build_json(|out| round.write_schema(out, schema.root()));
        if round.corrections.is_empty() {
            return Repaired { schema, corrections, faults: round.faults };
        }
        corrections.append(&mut round.corrections);
        rounds += 1;
    }
}

/// One copy of the schema, which mends each slip that the reader found in it.
#[derive(Default)]
struct Round {
    /// By the index of the key or value that is at fault.
    slips: BTreeMap<usize, SchemaSlip>,
    /// If false, a keyword with a slip is dropped even if it could be corrected, so that the rounds end.
    may_correct: bool,
    place: Vec<String>,
    corrections: Vec<Finding>,
    faults: Vec<Finding>,
}

impl Round {
    fn finding(&self, text: String) -> Finding {
        Finding { place: self.place.clone(), text }
    }

    fn write_schema(&mut self, out: &mut Out, schema: Json<'_>) {
        match self.slips.remove(&schema.index()) {
            Some(slip) if schema.is_object() || self.place.is_empty() => {
                self.faults.push(self.finding(slip.message))
            }
            Some(slip) => {
                self.corrections.push(self.finding(format!("any value is admitted: {}", slip.message)));
                return out.object(|_| {});
            }
            None => {}
        }
        if !schema.is_object() {
            return copy(out, schema);
        }
        out.object(|out| {
            for (key, value) in schema.members() {
                let keyword = key.text();
                if OWN_ANNOTATIONS.contains(&keyword) || is_like_permission(keyword) {
                    let text = format!("`{keyword}` was dropped: only the bundle's own authors may set it");
                    self.corrections.push(self.finding(text));
                } else if let Some(slip) = self.slip_of(key, value) {
                    self.mend(out, schema, keyword, value, slip);
                } else {
                    write_keyword(out, keyword, value, &mut |out, name, inner| {
                        let depth = self.place.len();
                        self.place.extend(name.map(str::to_owned));
                        self.write_schema(out, inner);
                        self.place.truncate(depth);
                    });
                }
            }
        });
    }

    /// The slip in one keyword, leaving out those inside the schemas that the keyword holds.
    fn slip_of(&mut self, key: Json<'_>, value: Json<'_>) -> Option<SchemaSlip> {
        let own = match holds(key.text(), value) {
            Holds::Data => self.slips.range(key.index()..value.end()).map(|(index, _)| *index).collect(),
            Holds::Schema => vec![key.index()],
            Holds::ListOfSchemas | Holds::NamedSchemas => {
                let names = value.members().map(|(name, _)| name.index());
                [key.index(), value.index()].into_iter().chain(names).collect()
            }
        };
        own.iter().find_map(|index| self.slips.remove(index))
    }

    fn mend(&mut self, out: &mut Out, schema: Json<'_>, keyword: &str, value: Json<'_>, slip: SchemaSlip) {
        let corrected =
            self.may_correct.then(|| write_corrected(out, schema, keyword, value, &slip)).flatten();
        match corrected {
            Some(text) => self.corrections.push(self.finding(text)),
            // Without its `$ref` or its `type`, a schema would admit any value.
            None if matches!(keyword, "$ref" | "type") => {
                out.key(keyword);
                copy(out, value);
                self.faults.push(self.finding(slip.message));
            }
            None => {
                let text = format!("{} was dropped: {}", backticked(keyword), slip.message);
                self.corrections.push(self.finding(text));
            }
        }
    }
}

/// Writes what the vendor plainly meant by a keyword, and says what changed. `None` if that is not plain.
fn write_corrected(
    out: &mut Out,
    schema: Json<'_>,
    keyword: &str,
    value: Json<'_>,
    slip: &SchemaSlip,
) -> Option<String> {
    match slip.meant {
        Some(format) if keyword == "format" => {
            out.key(keyword);
            out.string(format);
            Some(format!("the format {} became `{format}`", backticked(value.text())))
        }
        Some(meant) if schema.get(meant).is_none() => {
            out.key(meant);
            copy(out, value);
            Some(format!("{} became `{meant}`", backticked(keyword)))
        }
        Some(_) => None,
        // YAML reads the `null` of `type: [string, null]` and the `404` of `required: [404]` as no strings.
        None if matches!(keyword, "type" | "required") && value.is_array() => {
            let text_of = |item: Json<'_>| item.as_str().map_or_else(|| item.to_text(), str::to_owned);
            let names: IndexSet<_> = value.items().map(text_of).collect();
            let is_changed = names.len() < value.count() || value.items().any(|item| item.as_str().is_none());
            is_changed.then(|| {
                write_texts(out, keyword, names.iter().map(String::as_str));
                format!("`{keyword}` became a list of distinct strings")
            })
        }
        None if keyword.starts_with("min")
            || keyword.starts_with("max")
            || keyword.starts_with("exclusive") =>
        {
            let number = parse_json(value.as_str()?).ok()?.root().as_number()?;
            out.key(keyword);
            out.number(number);
            Some(format!("the text of {} became a number", backticked(keyword)))
        }
        None => None,
    }
}
