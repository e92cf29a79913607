//! A manifest's `extensions.http`.

use std::collections::HashMap;

use serde::Deserialize;

#[derive(Deserialize)]
struct Extensions {
    http: Operation,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Operation {
    pub method: String,
    /// A template such as `/books/{isbn}`.
    pub path: String,
    /// The media type of the body, if there is one.
    pub body: Option<String>,
    /// How members of a form are written, where that is not the usual way.
    #[serde(default)]
    pub encoding: HashMap<String, Encoding>,
    #[serde(default)]
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encoding {
    pub style: Style,
    pub explode: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    pub argument: String,
    pub name: String,
    #[serde(rename = "in")]
    pub location: Location,
    pub style: Style,
    pub explode: bool,
    /// Whether the value is sent as JSON text.
    #[serde(default)]
    pub json: bool,
    /// For an object whose members each become a parameter of the request: the names that they may have.
    #[serde(default)]
    pub members: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Location {
    Path,
    Query,
    Header,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Style {
    Simple,
    Label,
    Matrix,
    Form,
    SpaceDelimited,
    PipeDelimited,
    DeepObject,
}

impl Operation {
    /// `extensions` is the JSON text of all of a manifest's extensions.
    pub fn read(extensions: &str) -> Result<Self, String> {
        let operation =
            serde_json::from_str::<Extensions>(extensions).map_err(|error| error.to_string())?.http;
        if !operation.path.starts_with('/') || operation.path.contains(['?', '#']) {
            return Err("`path` must start with `/`, and have no `?` or `#`".to_owned());
        }
        let parameters = operation.parameters.iter().map(|own| (&own.name, own.location, own.style));
        let members = operation.encoding.iter().map(|(name, own)| (name, Location::Query, own.style));
        for (name, location, style) in parameters.chain(members) {
            let fits = match style {
                Style::Simple => location != Location::Query,
                Style::Label | Style::Matrix => location == Location::Path,
                _ => location == Location::Query,
            };
            if !fits {
                return Err(format!("the `style` of `{name}` is not for its location"));
            }
        }
        Ok(operation)
    }
}
