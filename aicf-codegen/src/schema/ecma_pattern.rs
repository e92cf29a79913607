//! Translating an ECMA-262 pattern into the syntax of Rust's regex engines, which give the same
//! escapes other meanings.

use std::fmt::Write;
use std::ops::Range;

use aicf_core::tables::Alphabet;

use super::alphabet::abridge;
use super::regex_engine::compile_regex;

const DIGIT: &str = "0-9";
const POSIX_CLASSES: &str =
    "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit";
const WORD: &str = "0-9A-Za-z_";
const SPACE: &str = r"\t-\r \x{A0}\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}";
const ANY: &str = r"\x{0}-\x{10FFFF}";

/// A pattern with a repetition count at least this large, such as `.{1,32}`, gets an `abridged` form.
const LONG_REPETITION: u32 = 32;

/// A pattern that is known to compile.
#[derive(Debug, Default)]
pub struct EcmaPattern {
    pub source: String,
    pub translated: String,
    pub has_lookaround: bool,
    /// Whether it has a backreference or a word boundary.
    pub has_backtracking: bool,
    /// Whether it has `\p{..}` or `\0`.
    pub has_unicode_escape: bool,
    pub largest_repetition: u32,
    /// The pattern rewritten so that characters that it treats alike share one ASCII symbol, with the map
    /// from characters to symbols. Only long repetitions get this form, which compiles much smaller.
    pub abridged: Option<(Alphabet, String)>,
}

impl EcmaPattern {
    pub fn new(source: &str) -> Result<Self, String> {
        let mut translator = Translator {
            rest: source,
            pattern: Self { source: source.to_owned(), ..Self::default() },
            group_names: Vec::new(),
            atoms: Vec::new(),
        };
        translator.translate()?;
        let Translator { mut pattern, atoms, .. } = translator;
        // A backreference compares actual characters, and `(?i:` adds the other letter case to a class.
        // Neither works once several characters share one symbol.
        let compares_characters = pattern.has_backtracking || pattern.translated.contains("(?i:");
        if pattern.largest_repetition >= LONG_REPETITION && !compares_characters {
            pattern.abridged = abridge(&pattern.translated, &atoms);
        }
        let compiled = pattern.abridged.as_ref().map_or(&pattern.translated, |(_, abridged)| abridged);
        compile_regex(compiled, 1).map_err(|cause| engine_cause(&cause))?;
        Ok(pattern)
    }

    /// Whether the pattern matches `text`, or `None` if that takes too many steps to tell.
    pub fn matches(&self, text: &str) -> Option<bool> {
        const MAX_STEPS: usize = 1_000_000;
        compile_regex(&self.translated, MAX_STEPS).ok()?.is_match(text).ok()
    }
}

/// Shortens the regex engine's error. Its positions and excerpts refer to the translated pattern, which the
/// author never saw, so only the end of the message is kept.
fn engine_cause(cause: &str) -> String {
    if cause.contains("NFA") || cause.contains("too big") {
        return "with its repetitions written out, it passes the limit of 10 MiB, or about 100,000 characters".to_owned();
    }
    cause.trim().rsplit([':', '\n']).next().unwrap_or_default().trim().to_lowercase()
}

/// What an escape or a plain character stands for.
enum Atom {
    Character(u32),
    /// The inside of a character class.
    Class(String),
}

struct Translator<'s> {
    rest: &'s str,
    pattern: EcmaPattern,
    /// The name of each capturing group so far, or `""` for an unnamed group.
    group_names: Vec<&'s str>,
    /// The parts of the translation that each match one character.
    atoms: Vec<Range<usize>>,
}

impl<'s> Translator<'s> {
    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: char) -> Result<&'s str, String> {
        let (inside, rest) = self.rest.split_once(end).ok_or_else(|| format!("a `{end}` is missing"))?;
        self.rest = rest;
        Ok(inside)
    }

    fn translate(&mut self) -> Result<(), String> {
        let mut can_repeat = false;
        while let Some(character) = self.next() {
            let quantifier = self.quantifier(character);
            let is_atom = quantifier.is_none() && !matches!(character, '(' | '|' | '^' | '$');
            let piece = match (quantifier, character) {
                (Some(_), _) if !can_repeat => return Err(format!("`{character}` has nothing to repeat")),
                (Some(quantifier), _) => quantifier + if self.eat("?") { "?" } else { "" },
                (_, '(') => self.group()?.to_owned(),
                (_, '[') => self.class()?,
                (_, '.') => r"[^\n\r\x{2028}\x{2029}]".to_owned(),
                (_, ')' | '|' | '^' | '$') => character.to_string(),
                (_, '\\') => self.escape_outside_class()?,
                _ => outside_class(Atom::Character(character.into())),
            };
            let start = self.pattern.translated.len();
            self.pattern.translated.push_str(&piece);
            if is_atom && character != ')' {
                self.atoms.push(start..start + piece.len());
            }
            can_repeat = is_atom;
        }
        Ok(())
    }

    /// A brace that starts no well-formed quantifier is an ordinary character.
    fn quantifier(&mut self, first: char) -> Option<String> {
        if first != '{' {
            return matches!(first, '*' | '+' | '?').then(|| first.to_string());
        }
        let length = self.rest.find(|character: char| !character.is_ascii_digit() && character != ',')?;
        let bounds = &self.rest[..length];
        let rest = self.rest[length..].strip_prefix('}')?;
        let (min, max) = bounds.split_once(',').unwrap_or((bounds, ""));
        if min.is_empty() || max.contains(',') {
            return None;
        }
        let largest = if max.is_empty() { min } else { max }.parse().unwrap_or(u32::MAX);
        self.pattern.largest_repetition = self.pattern.largest_repetition.max(largest);
        self.rest = rest;
        Some(format!("{{{bounds}}}"))
    }

    fn group(&mut self) -> Result<&'static str, String> {
        if let Some(opening) =
            ["(?=", "(?!", "(?<=", "(?<!"].into_iter().find(|opening| self.eat(&opening[1..]))
        {
            self.pattern.has_lookaround = true;
            return Ok(opening);
        }
        if let Some(opening) = ["(?:", "(?i:"].into_iter().find(|opening| self.eat(&opening[1..])) {
            return Ok(opening);
        }
        let name = if self.eat("?<") { self.until('>')? } else { "" };
        if self.rest.starts_with('?') {
            return Err("this kind of group is not ECMA-262".to_owned());
        }
        self.group_names.push(name);
        Ok("(")
    }

    fn class(&mut self) -> Result<String, String> {
        let is_negated = self.eat("^");
        let mut inside = String::new();
        while !self.eat("]") {
            let posix_name = self.rest.strip_prefix("[:").and_then(|rest| rest.split_once(":]"));
            if let Some((name, _)) = posix_name.filter(|(name, _)| {
                POSIX_CLASSES.split(' ').any(|known| known == name.trim_start_matches('^'))
            }) {
                return Err(format!("`[:{name}:]` is not ECMA-262; write a range such as `0-9` or `a-zA-Z`"));
            }
            let first = self.class_atom()?;
            if self.rest.starts_with("-]") || !self.eat("-") {
                inside += &inside_class(first);
                continue;
            }
            inside += &match (first, self.class_atom()?) {
                (Atom::Character(low), Atom::Character(high)) if low > high => {
                    return Err("a range runs backwards".to_owned());
                }
                (Atom::Character(low), Atom::Character(high)) => range(low, high),
                (first, second) => format!(r"{}\-{}", inside_class(first), inside_class(second)),
            };
        }
        Ok(bracket(&inside, is_negated))
    }

    fn class_atom(&mut self) -> Result<Atom, String> {
        match self.next().ok_or("a `]` is missing")? {
            '\\' if self.eat("b") => Ok(Atom::Character(8)),
            '\\' => self.escape(),
            character => Ok(Atom::Character(character.into())),
        }
    }

    fn escape_outside_class(&mut self) -> Result<String, String> {
        let digits = self.rest.len()
            - self.rest.trim_start_matches(|character: char| character.is_ascii_digit()).len();
        let after_word = format!("(?<=[{WORD}])");
        let before_word = format!("(?=[{WORD}])");
        let after_other = format!("(?<![{WORD}])");
        let before_other = format!("(?![{WORD}])");
        let backreference = |group: usize| format!(r"(?({group})\k<{group}>|)");
        let piece = if self.eat("b") {
            format!("(?:{after_word}{before_other}|{after_other}{before_word})")
        } else if self.eat("B") {
            format!("(?:{after_word}{before_word}|{after_other}{before_other})")
        } else if self.eat("k<") {
            let name = self.until('>')?;
            backreference(
                1 + self
                    .group_names
                    .iter()
                    .position(|known| *known == name)
                    .ok_or_else(|| format!("no earlier group is called `{name}`"))?,
            )
        } else if digits > 0 && !self.rest.starts_with('0') {
            let (group, rest) = self.rest.split_at(digits);
            self.rest = rest;
            backreference(
                group
                    .parse()
                    .ok()
                    .filter(|group| *group <= self.group_names.len())
                    .ok_or_else(|| format!("there is no earlier group {group}"))?,
            )
        } else {
            return self.escape().map(outside_class);
        };
        self.pattern.has_backtracking = true;
        Ok(piece)
    }

    fn escape(&mut self) -> Result<Atom, String> {
        let letter = self.next().ok_or("it ends in a backslash")?;
        let class = |members: &str| Atom::Class(bracket(members, letter.is_ascii_uppercase()));
        self.pattern.has_unicode_escape |= matches!(letter, 'p' | 'P' | '0');
        Ok(Atom::Character(match letter {
            'd' | 'D' => return Ok(class(DIGIT)),
            'w' | 'W' => return Ok(class(WORD)),
            's' | 'S' => return Ok(class(SPACE)),
            'p' | 'P' if self.eat("{") => {
                return Ok(Atom::Class(format!(r"\{letter}{{{}}}", self.until('}')?)));
            }
            't' => 9,
            'n' => 10,
            'v' => 11,
            'f' => 12,
            'r' => 13,
            '0' if !self.rest.starts_with(|next: char| next.is_ascii_digit()) => 0,
            'c' => {
                u32::from(self.next().filter(char::is_ascii_alphabetic).ok_or(r"`\c` needs a letter")?) % 32
            }
            'x' => self.hex(2)?,
            'u' => self.code_point()?,
            // Taking `\A` or `\Z` for a letter, as browsers do, would silently check something else.
            _ if letter.is_ascii_alphanumeric() => {
                return Err(format!(r"`\{letter}` is not an escape in ECMA-262"));
            }
            _ => letter.into(),
        }))
    }

    fn hex(&mut self, length: usize) -> Result<u32, String> {
        let digits = self
            .rest
            .split_at_checked(length)
            .filter(|(digits, _)| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let (code, rest) = digits
            .and_then(|(digits, rest)| Some((u32::from_str_radix(digits, 16).ok()?, rest)))
            .ok_or("an escape lacks its hex digits")?;
        self.rest = rest;
        Ok(code)
    }

    fn code_point(&mut self) -> Result<u32, String> {
        if self.eat("{") {
            let code = self.hex(self.rest.find('}').unwrap_or(0))?;
            return if self.eat("}") && code <= char::MAX.into() {
                Ok(code)
            } else {
                Err("an escape is beyond Unicode".to_owned())
            };
        }
        let high = self.hex(4)?;
        let before = self.rest;
        if (0xD800..0xDC00).contains(&high)
            && self.eat(r"\u")
            && let Ok(low @ 0xDC00..0xE000) = self.hex(4)
        {
            return Ok(0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00));
        }
        self.rest = before;
        Ok(high)
    }
}

/// Rust's regex syntax has no empty class, so `[]` is written as the negation of all characters.
fn bracket(inside: &str, is_negated: bool) -> String {
    let (inside, is_negated) = if inside.is_empty() { (ANY, !is_negated) } else { (inside, is_negated) };
    format!("[{}{inside}]", if is_negated { "^" } else { "" })
}

/// A range for a class, without the surrogates that no Rust string holds.
fn range(low: u32, high: u32) -> String {
    let mut out = String::new();
    for (low, high) in
        [(low, high.min(0xD7FF)), (low.max(0xE000), high)].into_iter().filter(|(low, high)| low <= high)
    {
        let _ = write!(out, r"\x{{{low:X}}}-\x{{{high:X}}}");
    }
    out
}

fn inside_class(atom: Atom) -> String {
    match atom {
        Atom::Character(code) => range(code, code),
        Atom::Class(class) => class,
    }
}

fn outside_class(atom: Atom) -> String {
    match atom {
        Atom::Character(code) => match char::from_u32(code) {
            Some(character) if character.is_alphanumeric() => character.to_string(),
            Some(_) => format!(r"\x{{{code:X}}}"),
            None => bracket("", false),
        },
        Atom::Class(class) => class,
    }
}
