//! The id of each imported capability.

use std::collections::{HashMap, HashSet};

use heck::ToSnakeCase;

use super::definition::Heading;
use crate::authoring::names::is_part_of_id;

/// The longest last word of an id. The id is also the manifest's file name, whose length file systems limit.
const MAX_WORD_BYTES: usize = 100;

/// `<domain>.tools.<word>` for each tool of a file, chosen or not, so that a tool gets the same id in every import.
pub fn ids(domain: &str, headings: &[Heading]) -> Vec<String> {
    let words = distinct(&headings.iter().map(word).collect::<Vec<_>>());
    words.iter().map(|word| format!("{domain}.tools.{word}")).collect()
}

fn word(heading: &Heading) -> String {
    let parts = [heading.namespace.as_deref(), heading.label()].map(Option::unwrap_or_default);
    let mut word = deunicode::deunicode(&parts.join(" ")).to_snake_case();
    word.truncate(MAX_WORD_BYTES);
    if is_part_of_id(&word) { word } else { format!("tool_{word}").trim_end_matches('_').to_owned() }
}

/// A repeated word gets the lowest suffix that no other word has: `search` twice becomes `search` and `search_2`.
pub fn distinct(words: &[String]) -> Vec<String> {
    let taken: HashSet<_> = words.iter().collect();
    let mut last_numbers = HashMap::new();
    let numbered = words.iter().map(|word| {
        let number = last_numbers.entry(word).or_insert(0);
        loop {
            *number += 1;
            let candidate = format!("{word}_{number}");
            match *number {
                1 => break word.clone(),
                _ if !taken.contains(&candidate) => break candidate,
                _ => {}
            }
        }
    });
    numbered.collect()
}
