//! From an allowed call to a request.

use aicf_core::json::{Json, build_json};
use aicf_core::text::backticked;
use aicf_core::value::{declared_members, layout_within};
use aicf_runtime::__private::generated::encode_input;
use aicf_runtime::{Allowed, Bundle, Capability, HandlerError};
use http::header::{ACCEPT, CONTENT_TYPE};
use http::{HeaderValue, Method, Request};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::operation::{Encoding, Location, Operation, Parameter, Style};
use crate::styles::{Flat, IS_EMPTY, Objection, Pair, add_deep_pairs, encoded, pair, text_of};

const FORM: &str = "application/x-www-form-urlencoded";
const IDEMPOTENCY_KEY: &str = "idempotency-key";
/// What the fixed parts of a path template may hold, and a URL may not.
const NOT_IN_PATHS: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'\\');

/// The request for `call`, with `base_url` in front of its path. A `POST` has the call's idempotency key as
/// `Idempotency-Key`. The host adds its credentials, and should not follow redirects.
///
/// # Errors
///
/// If the manifest has no valid `extensions.http`, or an argument cannot be sent as data, such as `..` for a path
/// parameter. The model is told of the second kind. Both are [without effect](HandlerError::without_effect).
pub fn request<C: Capability>(call: &Allowed<C>, base_url: &str) -> Result<Request<Vec<u8>>, HandlerError> {
    let operation = Operation::read(&C::info().extensions).map_err(|cause| {
        HandlerError::new(format!("`{}` has no valid `extensions.http`: {cause}", C::ID)).without_effect()
    })?;
    let arguments = build_json(|out| encode_input::<C>(call.input(), out));
    let declared = declared_in_body::<C>(arguments.root());
    build(&operation, arguments.root(), &declared, base_url, call.idempotency_key())
        .map_err(HandlerError::without_effect)
}

/// The members of the argument `body` that the input schema declares by name.
fn declared_in_body<C: Capability>(arguments: Json<'_>) -> Vec<&str> {
    let tables = &C::Bundle::tables().schemas;
    let (layout, _) = layout_within(tables.layout(C::info().compiled.input.layout), "body");
    let declared = arguments.get("body").into_iter().flat_map(|body| declared_members(tables, layout, body));
    declared.map(|(name, _)| name).collect()
}

fn refusal(argument: &str) -> impl FnOnce(Objection) -> HandlerError {
    move |objection| {
        HandlerError::for_model(format!("Nothing was sent: {} {objection}.", backticked(argument)))
    }
}

fn build(
    operation: &Operation,
    arguments: Json<'_>,
    declared_in_body: &[&str],
    base_url: &str,
    idempotency_key: Option<&str>,
) -> Result<Request<Vec<u8>>, HandlerError> {
    if base_url.contains(['?', '#']) {
        return Err(HandlerError::new("the base URL has a `?` or a `#`, so no path can follow it"));
    }
    let method = Method::from_bytes(operation.method.to_uppercase().as_bytes())?;
    let mut request = Request::builder().method(&method).header(ACCEPT, "application/json, */*;q=0.1");
    // A `PUT` may be repeated on purpose, and an API would answer the repeat from its cache.
    let own_key = idempotency_key.filter(|_| method == Method::POST);
    let mut query = Vec::new();
    for parameter in &operation.parameters {
        let Some(value) = value_of(parameter, arguments) else { continue };
        match parameter.location {
            Location::Path => {}
            Location::Query => {
                add_to_query(&mut query, operation, parameter, value).map_err(refusal(&parameter.argument))?
            }
            // A retry must carry the first attempt's key, which a model cannot be trusted to repeat.
            Location::Header if own_key.is_some() && parameter.name.eq_ignore_ascii_case(IDEMPOTENCY_KEY) => {
            }
            Location::Header => {
                request = request
                    .header(&parameter.name, header(parameter, value).map_err(refusal(&parameter.argument))?);
            }
        }
    }
    let mut body = String::new();
    if let Some((media_type, value)) = operation.body.as_deref().zip(arguments.get("body")) {
        let is_form = media_type.to_ascii_lowercase().starts_with(FORM);
        body = if is_form {
            form(operation, value, declared_in_body).map_err(refusal("body"))?
        } else {
            value.to_text()
        };
        // A range such as `application/*+json` is no type to send.
        request = request
            .header(CONTENT_TYPE, if media_type.contains('*') { "application/json" } else { media_type });
    }
    if let Some(key) = own_key {
        request = request.header(IDEMPOTENCY_KEY, key);
    }
    let mark = if query.is_empty() { "" } else { "?" };
    let url = format!(
        "{}{}{mark}{}",
        base_url.trim_end_matches('/'),
        path(operation, arguments)?,
        query_text(&query)
    );
    Ok(request.uri(url).body(body.into_bytes())?)
}

fn value_of<'a>(parameter: &Parameter, arguments: Json<'a>) -> Option<Json<'a>> {
    arguments.get(&parameter.argument).filter(|value| !value.is_null())
}

fn flat(parameter: &Parameter, value: Json<'_>) -> Flat {
    if parameter.json { Flat::Scalar(value.to_text()) } else { Flat::of(value) }
}

/// Fills in the path template, one segment at a time.
fn path(operation: &Operation, arguments: Json<'_>) -> Result<String, HandlerError> {
    let mut segments = Vec::new();
    for mut template in operation.path.split('/') {
        let (mut segment, mut last_argument) = (String::new(), None);
        // In `{name}.{ext}`, a dot in either value would let a server split the segment at another place.
        let separators: Vec<_> = template
            .split('}')
            .skip(1)
            .filter_map(|between| Some(between.split_once('{')?.0))
            .filter(|text| !text.is_empty())
            .collect();
        while let Some((fixed, (name, rest))) =
            template.split_once('{').and_then(|(fixed, rest)| Some((fixed, rest.split_once('}')?)))
        {
            let mut declared = operation.parameters.iter();
            let parameter =
                declared.find(|parameter| parameter.location == Location::Path && parameter.name == name);
            let parameter =
                parameter.ok_or_else(|| format!("no parameter fills in `{{{name}}}` of the path"))?;
            segment.extend(utf8_percent_encode(fixed, NOT_IN_PATHS));
            let text =
                in_path(parameter, value_of(parameter, arguments)).map_err(refusal(&parameter.argument))?;
            if let Some(separator) = separators.iter().find(|separator| text.contains(&encoded(separator))) {
                let objection =
                    format!("cannot hold {}, which separates it from its neighbour", backticked(separator));
                return Err(refusal(&parameter.argument)(objection));
            }
            segment += &text;
            (template, last_argument) = (rest, Some(&parameter.argument));
        }
        segment.extend(utf8_percent_encode(template, NOT_IN_PATHS));
        if let Some(argument) = last_argument.filter(|_| is_dot_segment(&segment)) {
            return Err(refusal(argument)(LEAVES_ITS_SEGMENT.to_owned()));
        }
        segments.push(segment);
    }
    Ok(segments.join("/"))
}

const LEAVES_ITS_SEGMENT: &str = "cannot be empty, `.` or `..`, or have such a part";

/// Some servers cut a segment at `;`, and so read `..;x` as `..`.
fn is_dot_segment(segment: &str) -> bool {
    matches!(segment.split(';').next(), Some("." | ".."))
}

fn in_path(parameter: &Parameter, value: Option<Json<'_>>) -> Result<String, Objection> {
    let value = value.map_or(Flat::List(Vec::new()), |value| flat(parameter, value));
    // A slash is sent as `%2F`, but a proxy may decode that, and then resolve `a/../b`.
    let climbs = |text: &&str| text.is_empty() || text.split(['/', '\\']).any(is_dot_segment);
    if value.texts().is_empty() || value.texts().iter().any(climbs) {
        return Err(LEAVES_ITS_SEGMENT.to_owned());
    }
    Ok(match parameter.style {
        Style::Label => {
            format!(
                ".{}",
                value.joined(if parameter.explode { '.' } else { ',' }, parameter.explode, encoded)?
            )
        }
        Style::Matrix => {
            let pairs =
                value.pairs(&parameter.name, parameter.style, parameter.explode, &parameter.members)?;
            pairs.iter().map(|(name, value)| format!(";{name}={value}")).collect()
        }
        _ => value.joined(',', parameter.explode, encoded)?,
    })
}

fn add_to_query(
    query: &mut Vec<Pair>,
    operation: &Operation,
    parameter: &Parameter,
    value: Json<'_>,
) -> Result<(), Objection> {
    let mut pairs = Vec::new();
    if parameter.style == Style::DeepObject && !parameter.json {
        add_deep_pairs(&mut pairs, &parameter.name, value)?;
    } else {
        pairs = flat(parameter, value).pairs(
            &parameter.name,
            parameter.style,
            parameter.explode,
            &parameter.members,
        )?;
    }
    // `filter: {owner: x}` is sent as `owner=x` or `filter[owner]=x`. It must not speak for a parameter of that
    // name, which a rule may check.
    let others = operation
        .parameters
        .iter()
        .filter(|other| other.location == Location::Query && other.argument != parameter.argument);
    for name in others
        .flat_map(|other| other.members.iter().chain([&other.name]))
        .filter(|name| **name != parameter.name)
    {
        if pairs.iter().any(|(own, _)| *own == encoded(name)) {
            return Err(format!("has a member that would pass for the parameter {}", backticked(name)));
        }
    }
    query.append(&mut pairs);
    Ok(())
}

fn query_text(pairs: &[Pair]) -> String {
    pairs.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("&")
}

fn header(parameter: &Parameter, value: Json<'_>) -> Result<HeaderValue, Objection> {
    let text = flat(parameter, value).joined(',', parameter.explode, str::to_owned)?;
    // A server trims a header, and may read other bytes in any encoding, so it would not get what the rules saw.
    let is_plain = text.trim() == text && text.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
    let value = HeaderValue::from_str(&text).ok().filter(|_| is_plain);
    value.ok_or_else(|| {
        "goes into a header, so it takes only printable ASCII, with no space at either end".to_owned()
    })
}

/// A form. Unless `encoding` says otherwise, a list repeats its name, and an object is JSON text.
fn form(operation: &Operation, body: Json<'_>, declared: &[&str]) -> Result<String, Objection> {
    if !body.is_object() {
        return Err("is sent as a form, so it must be an object".to_owned());
    }
    let mut pairs = Vec::new();
    for (name, value) in body.members().filter(|(_, value)| !value.is_null()) {
        let name = name.text();
        // Many servers read `transfer[to]` as a member of `transfer`, which a rule may have forbidden.
        if name.contains(['[', ']']) && !declared.contains(&name) {
            return Err(format!("has the undeclared member {}, whose name has a bracket", backticked(name)));
        }
        match operation.encoding.get(name) {
            Some(Encoding { style: Style::DeepObject, .. }) => add_deep_pairs(&mut pairs, name, value)?,
            // The members of an exploded object would pass for other members of the form.
            Some(Encoding { style, explode }) if !(value.is_object() && *explode) => {
                pairs.extend(Flat::of(value).pairs(name, *style, *explode, &[])?);
            }
            _ if value.is_array() && value.items().next().is_none() => return Err(IS_EMPTY.to_owned()),
            _ if value.is_array() => pairs.extend(value.items().map(|item| pair(name, &text_of(item)))),
            _ => pairs.push(pair(name, &text_of(value))),
        }
    }
    Ok(query_text(&pairs))
}

#[cfg(test)]
mod tests;
