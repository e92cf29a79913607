//! Reading the members of a provider's JSON, any of which may be absent or null.

use aicf_core::json::Json;

/// The member under the first of `names` that is there and is not null.
pub(crate) fn field<'a>(object: impl Into<Option<Json<'a>>>, names: &[&str]) -> Option<Json<'a>> {
    let object = object.into()?;
    names.iter().find_map(|name| object.get(name).filter(|value| !value.is_null()))
}

/// The string under `name`, or the empty string.
pub(crate) fn text_of<'a>(object: impl Into<Option<Json<'a>>>, name: &str) -> &'a str {
    field(object, &[name]).map_or("", Json::text)
}

/// The items of an array that may be absent.
pub(crate) fn entries(list: Option<Json<'_>>) -> impl Iterator<Item = Json<'_>> + Clone {
    list.into_iter().flat_map(Json::items)
}

pub(crate) fn has_type(entry: Json<'_>, name: &str) -> bool {
    text_of(entry, "type") == name
}

pub(crate) fn is_true(object: Json<'_>, names: &[&str]) -> bool {
    field(object, names).and_then(Json::as_bool) == Some(true)
}

/// Picks one of a response's alternative answers (Chat's `choices`, Gemini's `candidates`): the first that
/// has a call, or else the first.
pub(crate) fn chosen<'a>(alternatives: Option<Json<'a>>, has_call: fn(Json<'a>) -> bool) -> Option<Json<'a>> {
    entries(alternatives).find(|alternative| has_call(*alternative)).or(entries(alternatives).next())
}

/// Whether a block's `text` is empty or only white space. Anthropic and Bedrock send such blocks, and refuse them in a
/// request.
pub(crate) fn has_blank_text(block: Json<'_>) -> bool {
    field(block, &["text"]).is_some_and(|text| text.text().trim().is_empty())
}
