//! Every rule for making a Rust name out of any text. Names are ASCII, since rustc's lints on other
//! scripts cannot be silenced from inside a module.

use std::collections::HashMap;

use heck::{ToPascalCase, ToSnakeCase};

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else",
    "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro",
    "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait",
    "true", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

fn spell(symbol: char) -> &'static str {
    match symbol {
        '+' => "plus",
        '-' => "minus",
        '*' => "star",
        '/' => "slash",
        '<' => "less",
        '>' => "greater",
        '=' => "equal",
        '!' | '~' => "not",
        '%' => "percent",
        '#' => "hash",
        '&' => "and",
        '|' => "or",
        '.' => "dot",
        ',' => "comma",
        '_' => "underscore",
        _ => "symbol",
    }
}

/// `text` as ASCII words. Most symbols only separate words. A symbol is spelt out where it may be all that
/// tells two values apart: in a text with no letter or digit (`*`), as a leading `-` or `!` (`-1`), and
/// always for `+<>=#` (`C++` gives `C plus plus`).
fn words(text: &str) -> String {
    let text = deunicode::deunicode(text);
    let has_word = text.contains(|character: char| character.is_ascii_alphanumeric());
    let mut words = String::new();
    for (position, character) in text.trim().char_indices() {
        if !character.is_ascii_alphanumeric()
            && (!has_word || "+<>=#".contains(character) || position == 0 && "-!".contains(character))
        {
            words.extend([" ", spell(character), " "]);
        } else {
            words.push(character);
        }
    }
    if words.is_empty() { "empty".to_owned() } else { words }
}

/// The name of a type or a variant.
pub fn pascal(text: &str) -> String {
    let name = words(text).to_pascal_case();
    match name.as_str() {
        "Self" => "Self_".to_owned(),
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => format!("V{name}"),
        _ => name,
    }
}

/// The name of a field.
pub fn snake(text: &str) -> String {
    let is_snake = text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    unreserved(if is_snake { text.to_owned() } else { words(text).to_snake_case() })
}

/// Changes the names that are not valid even as raw identifiers: `self` becomes `self_`, and `2fa` becomes
/// `_2fa`.
fn unreserved(name: String) -> String {
    match name.as_str() {
        "self" | "super" | "crate" => name + "_",
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => format!("_{name}"),
        _ => name,
    }
}

pub fn is_keyword(name: &str) -> bool {
    KEYWORDS.binary_search(&name).is_ok()
}

/// The name for an item of the list or map called `container`. It is the singular if there is one (`Lines`
/// gives `Line`), and otherwise has `suffix` added (`Data` gives `DataItem`).
pub fn element(container: &str, suffix: &str) -> String {
    let adds_es = ["sses", "xes", "ches", "shes", "tuses"].iter().any(|ending| container.ends_with(ending));
    if let Some(stem) = container.strip_suffix("es")
        && adds_es
    {
        return stem.to_owned();
    }
    let is_plain_plural = container.len() > 3
        && !["ss", "us", "is", "as", "series", "Series", "ews"]
            .iter()
            .any(|ending| container.ends_with(ending));
    match (container.strip_suffix("ies"), container.strip_suffix('s')) {
        (Some(stem), _) if is_plain_plural => format!("{stem}y"),
        (None, Some(stem)) if is_plain_plural => stem.to_owned(),
        _ => format!("{container}{suffix}"),
    }
}

/// Names that must differ from each other.
#[derive(Default)]
pub struct Namespace(HashMap<String, usize>);

impl Namespace {
    pub fn with(reserved: &[&str]) -> Self {
        Self(reserved.iter().map(|name| (name.to_string(), 1)).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// `name`, or if that is taken, `name` with the first free number after it.
    pub fn claim(&mut self, name: String) -> String {
        let mut candidate = name.clone();
        while self.has(&candidate) {
            let number = self.0.entry(name.clone()).or_default();
            *number += 1;
            let needs_separator = name.starts_with(char::is_lowercase) && !name.ends_with('_')
                || name.ends_with(|last: char| last.is_ascii_digit());
            candidate = format!("{name}{}{number}", if needs_separator { "_" } else { "" });
        }
        self.0.insert(candidate.clone(), 1);
        candidate
    }

    /// A distinct name in `style` for each text. Texts that are already in that style claim their names
    /// first, so `["orderId", "order_id"]` gives `["order_id_2", "order_id"]`.
    pub fn claim_all<'t>(
        &mut self,
        texts: impl Iterator<Item = &'t str>,
        style: fn(&str) -> String,
    ) -> Vec<String> {
        let mut names: Vec<_> =
            texts.map(|text| (style(text), text)).map(|(name, text)| (name == text, name)).collect();
        for wanted in [true, false] {
            for (_, name) in names.iter_mut().filter(|(is_exact, _)| *is_exact == wanted) {
                *name = self.claim(std::mem::take(name));
            }
        }
        names.into_iter().map(|(_, name)| name).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_gets_a_name() {
        assert_eq!(
            ["+1", "-1", "", "1st", "Self", "in-progress", ">=", "C++"].map(pascal),
            ["Plus1", "Minus1", "Empty", "V1st", "Self_", "InProgress", "GreaterEqual", "CPlusPlus"]
        );
        assert_eq!(
            ["$select", "2fa", "orderId", "self", "größe", "_"].map(snake),
            ["select", "_2fa", "order_id", "self_", "grosse", "underscore"]
        );
    }

    #[test]
    fn an_exact_name_wins_a_collision() {
        assert_eq!(
            Namespace::default().claim_all(["orderId", "order_id"].into_iter(), snake),
            ["order_id_2", "order_id"]
        );
    }

    #[test]
    fn elements_are_singular() {
        assert_eq!(
            ["Lines", "Entries", "Addresses", "Statuses", "Cases", "Status", "Data"]
                .map(|name| element(name, "Item")),
            ["Line", "Entry", "Address", "Status", "Case", "StatusItem", "DataItem"]
        );
    }

    #[test]
    fn keywords_are_sorted_for_searching() {
        assert!(KEYWORDS.is_sorted());
    }
}
