//! An operation's parameters, as top-level arguments.

use std::collections::HashSet;

use aicf_core::json::Json;
use aicf_core::text::backticked;
use indexmap::{IndexMap, IndexSet};

use super::body::is_json;
use super::document::ApiDocument;
use super::styles::{check_style, styles_for};
use crate::authoring::import::ids::distinct;
use crate::authoring::import::subschemas::{
    Out, copy, flag_at, items_at, members_at, text_at, write_flag, write_text, write_texts,
};

/// In the order in which they get to keep a name that several have.
const LOCATIONS: [&str; 3] = ["path", "query", "header"];
/// Besides `Content-*`: credentials, and what belongs to the connection or chooses the format.
const HOSTS_HEADERS: [&str; 12] = [
    "authorization",
    "cookie",
    "host",
    "accept",
    "connection",
    "keep-alive",
    "proxy-authenticate",
    "proxy-authorization",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
];
/// The longest property name that every provider takes.
const MAX_NAME_BYTES: usize = 64;
/// Room in a respelt name for a prefix such as `header_` and a suffix such as `_2`.
const AFFIX_BYTES: usize = 12;

pub struct Parameter<'j> {
    /// Its name among the tool's arguments.
    pub argument: String,
    pub is_required: bool,
    name: &'j str,
    location: &'j str,
    style: &'j str,
    explodes: bool,
    /// Whether the value is sent as JSON text, as it is if the parameter has `content` in place of a `schema`.
    is_json: bool,
    /// For an object whose members each become a parameter of the request: the names that they may have.
    members: Vec<&'j str>,
    schema: Option<Json<'j>>,
    description: Option<&'j str>,
}

/// The parameters of `operation` and its path `item` that a model fills in.
pub fn parameters<'j>(
    document: &ApiDocument<'j>,
    path: &'j str,
    item: Json<'j>,
    operation: Json<'j>,
    has_body: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<Parameter<'j>>, String> {
    let mut declared = IndexMap::new();
    for parameter in items_at(item, "parameters").chain(items_at(operation, "parameters")) {
        let (parameter, _) = document.follow(parameter)?;
        let key = text_at(parameter, "in").zip(text_at(parameter, "name"));
        declared.insert(key.ok_or("a parameter has no `in` or no `name`")?, Some(parameter));
    }
    for (name, _) in path.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
        declared.entry(("path", name)).or_insert_with(|| {
            notes.push(format!(
                "the path has {}, which is not declared, so it takes any string",
                backticked(name)
            ));
            None
        });
    }
    let credentials = api_keys(document);
    declared.retain(|(location, name), _| {
        let name = name.to_ascii_lowercase();
        let is_hosts_header =
            *location == "header" && (HOSTS_HEADERS.contains(&&*name) || name.starts_with("content-"));
        *location != "cookie" && !is_hosts_header && !credentials.contains(&(*location, name))
    });
    declared.sort_by_cached_key(|(location, _), _| LOCATIONS.iter().position(|known| known == location));

    let arguments = argument_names(declared.keys().copied(), has_body);
    let read = |(((location, name), declaration), argument)| {
        read(document, location, name, declaration, argument, notes)
    };
    declared.into_iter().zip(arguments).map(read).collect()
}

/// The location and the lower-case name of each parameter that carries an API key.
fn api_keys<'j>(document: &ApiDocument<'j>) -> HashSet<(&'j str, String)> {
    let schemes = document.resolve("#/components/securitySchemes").into_iter().flat_map(Json::members);
    let schemes = schemes.filter_map(|(_, scheme)| Some(document.follow(scheme).ok()?.0));
    let keys = schemes.filter(|scheme| text_at(*scheme, "type") == Some("apiKey"));
    keys.filter_map(|key| Some((text_at(key, "in")?, text_at(key, "name")?.to_ascii_lowercase()))).collect()
}

/// A distinct argument for each location and name. The second `id` becomes `query_id`, for example.
fn argument_names<'j>(declared: impl Iterator<Item = (&'j str, &'j str)>, has_body: bool) -> Vec<String> {
    let mut taken: HashSet<_> = has_body.then(|| "body".to_owned()).into_iter().collect();
    let prefixed = declared.map(|(location, name)| {
        let name = respelt(name);
        if taken.insert(name.clone()) { name } else { format!("{location}_{name}") }
    });
    distinct(&prefixed.collect::<Vec<_>>())
}

/// A name that every provider takes and a rule can write after `args.`: `filter[name]` becomes `filter_name`.
fn respelt(name: &str) -> String {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let starts_well = |name: &str| name.starts_with(|first: char| is_plain(first) && !first.is_ascii_digit());
    if name.chars().all(is_plain) && starts_well(name) && name.len() <= MAX_NAME_BYTES {
        return name.to_owned();
    }
    // Some APIs filter with `DateSent<` and `DateSent>`, which must not look alike.
    let ascii = deunicode::deunicode(name).replace('<', " lt ").replace('>', " gt ");
    let words: Vec<_> =
        ascii.split(|character| !is_plain(character)).filter(|word| !word.is_empty()).collect();
    let mut name = words.join("_");
    if !starts_well(&name) {
        name.insert(0, '_');
    }
    name.truncate(MAX_NAME_BYTES - AFFIX_BYTES);
    name
}

fn read<'j>(
    document: &ApiDocument<'j>,
    location: &'j str,
    name: &'j str,
    declaration: Option<Json<'j>>,
    argument: String,
    notes: &mut Vec<String>,
) -> Result<Parameter<'j>, String> {
    let Some(usual_style) = styles_for(location).first() else {
        return Err(format!(
            "the parameter {} is in {}, which is no location",
            backticked(name),
            backticked(location)
        ));
    };
    let style = declaration.and_then(|own| text_at(own, "style")).unwrap_or(usual_style);
    check_style(name, location, style)?;
    let explodes = declaration.and_then(|own| flag_at(own, "explode")).unwrap_or(style == "form");
    let content = declaration.and_then(|own| members_at(own, "content").next());
    let schema = content.map(|(_, media)| media).or(declaration).and_then(|owner| owner.get("schema"));
    let is_json = content.is_some_and(|(media_type, _)| is_json(media_type));

    let mut members = IndexSet::new();
    if let Some(schema) = schema.filter(|_| explodes && !is_json && matches!(style, "form" | "matrix")) {
        let branches = ["anyOf", "oneOf"]
            .into_iter()
            .filter_map(|union| document.nearest(schema, union))
            .flat_map(Json::items);
        let parts: Vec<_> =
            [schema].into_iter().chain(branches).flat_map(|branch| document.parts(branch)).collect();
        members.extend(parts.iter().flat_map(|part| members_at(*part, "properties")).map(|(name, _)| name));
        if members.is_empty() && parts.iter().any(|part| text_at(*part, "type") == Some("object")) {
            notes.push(format!(
                "a call with members in {} is refused, since each would be a parameter of the model's choosing; \
                 list them under its `members`, or change its `style` to `deepObject`",
                backticked(name)
            ));
        }
    }
    Ok(Parameter {
        argument,
        is_required: location == "path" || declaration.and_then(|own| flag_at(own, "required")) == Some(true),
        name,
        location,
        style,
        explodes,
        is_json,
        members: members.into_iter().collect(),
        schema,
        description: declaration.and_then(|own| text_at(own, "description")),
    })
}

impl Parameter<'_> {
    pub fn write_schema(&self, out: &mut Out) {
        out.object(|out| {
            if self.schema.is_none() {
                write_text(out, "type", "string");
            }
            for (keyword, value) in self.schema.into_iter().flat_map(Json::members) {
                if keyword.text() != "description" || self.description.is_none() {
                    out.key(keyword.text());
                    copy(out, value);
                }
            }
            self.description.inspect(|text| write_text(out, "description", text));
        });
    }

    pub fn write_http(&self, out: &mut Out) {
        out.object(|out| {
            write_text(out, "argument", &self.argument);
            write_text(out, "name", self.name);
            write_text(out, "in", self.location);
            write_text(out, "style", self.style);
            write_flag(out, "explode", self.explodes);
            if self.is_json {
                write_flag(out, "json", true);
            }
            if !self.members.is_empty() {
                write_texts(out, "members", self.members.iter().copied());
            }
        });
    }
}
