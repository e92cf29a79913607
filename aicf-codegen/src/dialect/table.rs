//! What each provider accepts in a schema. The rules come from vendors' documentation and SDKs.

use aicf_core::tables::Bound;
use aicf_core::text::named_enum;

use super::plain_pattern::plain_pattern;
use crate::schema::{Applicator, Count, EcmaPattern, Keyword};

named_enum! {
    pub enum Dialect {
        /// All of JSON Schema 2020-12, with its meaning unchanged.
        Exact = "JSON Schema",
        OpenAi = "OpenAI",
        OpenAiStrict = "OpenAI's strict mode",
        /// OpenAI's dialect, with only the patterns that local servers such as llama.cpp accept.
        Chat = "Chat Completions",
        ChatStrict = "the strict mode of Chat Completions",
        Anthropic = "Anthropic",
        AnthropicStrict = "Anthropic's strict mode",
        GeminiJsonSchema = "Gemini",
        GeminiOpenApi = "Gemini's OpenAPI subset",
GeminiInteractions = "Gemini's Interactions API",
        /// What OpenAI and Anthropic both accept outside strict mode, for frameworks that serve any model.
        Portable = "a portable schema",
    }
}

pub(super) struct Rules {
    pub structure: Structure,
    /// Whether a keyword may be sent. A flat `Structure` writes the keywords that give a schema its shape,
    /// such as `type`, `properties` and `items`, without asking this function.
    pub keeps: fn(&Keyword) -> bool,
    /// Whether the root must do without `anyOf`, `oneOf` and `allOf`.
    pub merges_root: bool,
    /// Whether the root must also do without `enum`, `const` and `not`, objects must have `properties`,
    /// and arrays `items`.
    pub is_for_openai: bool,
    /// Whether Gemini's rules hold: required names are declared, `const` is an `enum`, `$ref` stands
    /// alone, and recursion can end.
    pub is_for_gemini: bool,
    /// Whether class escapes in a pattern are spelt out: `\d` is sent as `[0-9]`.
    pub has_plain_patterns: bool,
    pub allows_name: fn(name: &str, is_at_root: bool) -> bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Structure {
    /// The structure that the author wrote. The other three are "flat": `allOf` is merged away, and each
    /// schema has one type or is an `anyOf`.
    AsWritten,
    /// Flat, with closed objects whose properties are all required and, if they were optional, nullable.
    AllRequired,
    /// Flat, with closed objects whose required properties come first.
    RequiredFirst,
    /// Flat, with `nullable`, and with open objects.
    OpenApi,
}

const OPENAI_FORMATS: &[&str] =
    &["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

impl Dialect {
    pub(super) fn rules(self) -> Rules {
        let exact = Rules {
            structure: Structure::AsWritten,
            keeps: |_| true,
            merges_root: false,
            is_for_openai: false,
            is_for_gemini: false,
            has_plain_patterns: false,
            allows_name: |_, _| true,
        };
        let for_models = Rules { keeps: is_standard, merges_root: true, ..exact };
        let openai = Rules { keeps: openai_keeps, is_for_openai: true, ..for_models };
        match self {
            Self::Exact => exact,
            Self::OpenAi => openai,
            Self::OpenAiStrict => {
                Rules { structure: Structure::AllRequired, keeps: openai_strict_keeps, ..openai }
            }
            Self::Chat => Rules {
                keeps: |keyword| openai_keeps(keyword) && is_plain(keyword),
                has_plain_patterns: true,
                ..openai
            },
            Self::ChatStrict => Rules {
                structure: Structure::AllRequired,
                keeps: |keyword| openai_strict_keeps(keyword) && is_plain(keyword),
                has_plain_patterns: true,
                ..openai
            },
            Self::Anthropic => Rules { allows_name: is_anthropic_name, ..for_models },
            Self::AnthropicStrict => Rules {
                structure: Structure::RequiredFirst,
                keeps: anthropic_strict_keeps,
                allows_name: |name, _| is_anthropic_name(name, true),
                ..for_models
            },
            Self::GeminiJsonSchema => Rules {
                keeps: |keyword| is_standard(keyword) && !matches!(keyword, Keyword::Default(_)),
                is_for_gemini: true,
                ..exact
            },
            Self::GeminiInteractions => Rules { keeps: interactions_keeps, is_for_gemini: true, ..exact },
            Self::GeminiOpenApi => Rules {
                structure: Structure::OpenApi,
                keeps: openapi_keeps,
                is_for_gemini: true,
                allows_name: is_gemini_name,
                ..for_models
            },
            Self::Portable => Rules { allows_name: is_anthropic_name, ..openai },
        }
    }
}

fn is_standard(keyword: &Keyword) -> bool {
    !matches!(keyword, Keyword::Annotation(..))
}

fn is_plain(keyword: &Keyword) -> bool {
    !matches!(keyword, Keyword::Pattern(pattern) if plain_pattern(&pattern.source).is_none())
}

fn is_openai_pattern(pattern: &EcmaPattern) -> bool {
    !pattern.has_lookaround && !pattern.has_unicode_escape
}

fn openai_keeps(keyword: &Keyword) -> bool {
    match keyword {
        Keyword::Pattern(pattern) => is_openai_pattern(pattern),
        Keyword::PatternProperties(patterns) => {
            patterns.iter().all(|(pattern, _)| is_openai_pattern(pattern))
        }
        _ => is_standard(keyword),
    }
}

fn openai_strict_keeps(keyword: &Keyword) -> bool {
    match keyword {
        Keyword::Bound(..)
        | Keyword::MultipleOf(_)
        | Keyword::Count(Count::MinItems | Count::MaxItems, _) => true,
        Keyword::Pattern(pattern) => is_openai_pattern(pattern) && !pattern.has_backtracking,
        Keyword::Format(format) => OPENAI_FORMATS.contains(&format.as_str()),
        _ => keyword
            .values()
            .is_some_and(|values| !values.iter().any(|value| value.json().text().contains(['"', '\n']))),
    }
}

fn anthropic_strict_keeps(keyword: &Keyword) -> bool {
    match keyword {
        Keyword::Count(Count::MinItems, 0 | 1)
        | Keyword::Default(_)
        | Keyword::Enum(_)
        | Keyword::Const(_) => true,
        Keyword::Pattern(pattern) => {
            is_openai_pattern(pattern) && !pattern.has_backtracking && pattern.largest_repetition <= 64
        }
        Keyword::Format(format) => format == "uri" || OPENAI_FORMATS.contains(&format.as_str()),
        _ => false,
    }
}

fn openapi_keeps(keyword: &Keyword) -> bool {
    match keyword {
        Keyword::Bound(Bound::AtLeast | Bound::AtMost, _) | Keyword::Pattern(_) => true,
        Keyword::Count(count, _) => !matches!(count, Count::MinContains | Count::MaxContains),
        Keyword::Format(format) => format == "date-time",
        _ => keyword.values().is_some_and(|values| {
            values.iter().all(|value| value.json().is_null() || !value.json().text().is_empty())
        }),
    }
}

/// The API takes the keywords that are left out here, and ignores them. In words, the model still learns of them.
fn interactions_keeps(keyword: &Keyword) -> bool {
    match keyword {
        Keyword::Count(count, _) => matches!(count, Count::MinItems | Count::MaxItems),
        Keyword::UniqueItems | Keyword::Apply(Applicator::Contains, _) => false,
        _ => is_standard(keyword),
    }
}

pub(crate) fn is_anthropic_name(name: &str, is_at_root: bool) -> bool {
    !is_at_root
        || (1..=64).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
}

fn is_gemini_name(name: &str, _: bool) -> bool {
    name.len() <= 64
        && name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
