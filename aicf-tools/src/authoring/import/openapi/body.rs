//! Choosing the media type of an operation's request and of its response.

use aicf_core::json::Json;
use aicf_core::text::{backticked, listed};

use super::document::ApiDocument;
use super::styles::check_style;
use crate::authoring::import::subschemas::{Out, copy, flag_at, members_at, text_at, write_flag, write_text};

const FORM: &str = "application/x-www-form-urlencoded";

/// The body of a request or of a response, in one media type.
pub struct Content<'j> {
    media_type: &'j str,
    /// OpenAPI's media type object, which has the `schema`.
    media: Json<'j>,
    /// The reference to the request body or the response, if several operations may share it.
    shared_as: Option<&'j str>,
    pub is_required: bool,
}

/// The media type in lower case, without a parameter such as `charset`.
fn essence(media_type: &str) -> String {
    media_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
}

pub fn is_json(media_type: &str) -> bool {
    let essence = essence(media_type);
    essence == "application/json" || essence.ends_with("+json")
}

/// The content of `owner` that comes first in this order: `application/json`, other JSON, the media type `fallback`.
fn choose<'j>(owner: Json<'j>, shared_as: Option<&'j str>, fallback: &str) -> Option<Content<'j>> {
    let usable = members_at(owner, "content").filter(|(kind, _)| is_json(kind) || essence(kind) == fallback);
    let (media_type, media) =
        usable.min_by_key(|(kind, _)| (!is_json(kind), *kind != "application/json", *kind))?;
    Some(Content { media_type, media, shared_as, is_required: flag_at(owner, "required") == Some(true) })
}

fn media_types(owner: Json<'_>) -> Vec<&str> {
    members_at(owner, "content").map(|(media_type, _)| media_type).collect()
}

pub fn request_body<'j>(
    document: &ApiDocument<'j>,
    operation: Json<'j>,
) -> Result<Option<Content<'j>>, String> {
    let Some(body) = operation.get("requestBody") else { return Ok(None) };
    let (body, shared_as) = document.follow(body)?;
    let (chosen, offered) = (choose(body, shared_as, FORM), media_types(body));
    if chosen.is_none() && !offered.is_empty() {
        let offered = listed(offered.into_iter().map(backticked));
        return Err(format!("its body is {offered}, and only JSON and forms can be sent"));
    }
    chosen
        .iter()
        .flat_map(Content::styles)
        .try_for_each(|(name, style)| check_style(name, "query", style))?;
    Ok(chosen)
}

/// The first successful response that is JSON. There is none if the operation answers with text, or with nothing.
pub fn response_body<'j>(
    document: &ApiDocument<'j>,
    operation: Json<'j>,
) -> Result<Option<Content<'j>>, String> {
    let mut successes: Vec<_> =
        members_at(operation, "responses").filter(|(status, _)| status.starts_with('2')).collect();
    successes.sort_by_key(|(status, _)| *status);
    let mut others = Vec::new();
    for (_, response) in successes {
        let (response, shared_as) = document.follow(response)?;
        // Several generators write `*/*` for a response that is JSON.
        if let Some(content) = choose(response, shared_as, "*/*") {
            return Ok(Some(content));
        }
        others.extend(media_types(response));
    }
    let is_text = |kind: &&str| {
        kind.starts_with("text/") || ["xml", "yaml", "json"].iter().any(|name| kind.contains(name))
    };
    if others.is_empty() || others.iter().any(is_text) {
        return Ok(None);
    }
    Err(format!(
        "it answers with {}, and only JSON and text can be read",
        listed(others.into_iter().map(backticked))
    ))
}

impl Content<'_> {
    pub fn write_schema(&self, out: &mut Out) {
        match (self.media.get("schema"), self.shared_as) {
            (None, _) => out.object(|_| {}),
            // A reference has the schema copied once, however many operations use it.
            (Some(schema), Some(owner)) if schema.get("$ref").is_none() => {
                let media_type = self.media_type.replace('%', "%25").replace('~', "~0").replace('/', "~1");
                out.object(|out| write_text(out, "$ref", &format!("{owner}/content/{media_type}/schema")));
            }
            (Some(schema), _) => copy(out, schema),
        }
    }

    /// Writes the request's `body`, and the `encoding` of those members of a form that have a style of their own.
    pub fn write_http(&self, out: &mut Out) {
        write_text(out, "body", self.media_type);
        let is_styled = |(_, encoding): &(_, Json<'_>)| {
            ["style", "explode"].iter().any(|key| encoding.get(key).is_some())
        };
        let styled: Vec<_> = members_at(self.media, "encoding").filter(is_styled).collect();
        if styled.is_empty() || is_json(self.media_type) {
            return;
        }
        out.key("encoding");
        out.object(|out| {
            for (name, encoding) in styled {
                let style = text_at(encoding, "style").unwrap_or("form");
                out.key(name);
                out.object(|out| {
                    write_text(out, "style", style);
                    write_flag(out, "explode", flag_at(encoding, "explode").unwrap_or(style == "form"));
                });
            }
        });
    }

    /// The styles that `encoding` gives the members of a form, by member.
    fn styles(&self) -> impl Iterator<Item = (&str, &str)> {
        let encodings = members_at(self.media, "encoding").filter(|_| !is_json(self.media_type));
        encodings.filter_map(|(name, encoding)| Some((name, text_at(encoding, "style")?)))
    }
}
