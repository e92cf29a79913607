//! One operation, as the definition of a tool.

use aicf_core::json::{Document, Json, build_json};

use super::body::{Content, request_body, response_body};
use super::document::ApiDocument;
use super::parameters::{Parameter, parameters};
use crate::authoring::import::definition::{Definition, Effect, Heading};
use crate::authoring::import::subschemas::{items_at, text_at, write_flag, write_text, write_texts};

#[derive(Clone, Copy)]
pub struct Operation<'j> {
    /// In lower case, as the document has it.
    pub method: &'j str,
    pub path: &'j str,
    /// The path item, whose parameters all of the path's operations share.
    pub item: Json<'j>,
    pub own: Json<'j>,
}

impl<'j> Operation<'j> {
    fn route(self) -> String {
        format!("{} {}", self.method.to_uppercase(), self.path)
    }

    pub fn heading(self) -> Heading {
        Heading {
            name: text_at(self.own, "operationId").map(str::to_owned),
            route: Some(self.route()),
            namespace: None,
            summary: self.prose().first().map_or_else(String::new, |text| (*text).to_owned()),
            tags: items_at(self.own, "tags").filter_map(Json::as_str).map(str::to_owned).collect(),
        }
    }

    /// The summary and the description. A description that starts with the summary stands for both.
    fn prose(self) -> Vec<&'j str> {
        let both = |object| ["summary", "description"].map(|key| text_at(object, key).map(str::trim));
        let own = Some(both(self.own)).filter(|own| own.iter().any(Option::is_some));
        match own.unwrap_or_else(|| both(self.item)) {
            [Some(summary), Some(description)] if description.starts_with(summary) => vec![description],
            texts => texts.into_iter().flatten().collect(),
        }
    }

    pub fn definition(self, document: &ApiDocument<'j>) -> Result<Definition, String> {
        if !self.own.is_object() {
            return Err("it is not an object".to_owned());
        }
        if !self.path.starts_with('/') || self.path.contains(['?', '#']) {
            return Err("its path does not start with `/`, or has a query or a fragment in it".to_owned());
        }
        let mut notes = Vec::new();
        let body = request_body(document, self.own)?;
        let parameters = parameters(document, self.path, self.item, self.own, body.is_some(), &mut notes)?;
        let response = response_body(document, self.own)?;
        let prose = self.prose();
        Ok(Definition {
            description: if prose.is_empty() { self.route() } else { prose.join("\n\n") },
            title: None,
            namespace_description: None,
            effect: match self.method {
                "get" | "head" => Effect::Reads,
                method => Effect::Commits {
                    side_effect: (method == "delete").then_some("deletes_records"),
                    is_repeatable: method != "post",
                },
            },
            is_open_world: false,
            input: Some(input_schema(&parameters, body.as_ref())),
            output: response.map(|response| build_json(|out| response.write_schema(out))),
            http: Some(self.http(&parameters, body.as_ref())),
            notes,
        })
    }

    /// What `aicf-http` needs to make a request of the arguments.
    fn http(self, parameters: &[Parameter<'_>], body: Option<&Content<'_>>) -> Document<'static> {
        build_json(|out| {
            out.object(|out| {
                write_text(out, "method", &self.method.to_uppercase());
                write_text(out, "path", self.path);
                body.inspect(|body| body.write_http(out));
                out.key("parameters");
                out.array(|out| parameters.iter().for_each(|parameter| parameter.write_http(out)));
            });
        })
    }
}

fn input_schema(parameters: &[Parameter<'_>], body: Option<&Content<'_>>) -> Document<'static> {
    let required = parameters.iter().filter(|parameter| parameter.is_required);
    let mut required: Vec<_> = required.map(|parameter| parameter.argument.as_str()).collect();
    required.extend(body.filter(|body| body.is_required).map(|_| "body"));
    build_json(|out| {
        out.object(|out| {
            write_text(out, "type", "object");
            write_flag(out, "additionalProperties", false);
            if !required.is_empty() {
                write_texts(out, "required", required);
            }
            out.key("properties");
            out.object(|out| {
                for parameter in parameters {
                    out.key(&parameter.argument);
                    parameter.write_schema(out);
                }
                if let Some(body) = body {
                    out.key("body");
                    body.write_schema(out);
                }
            });
        });
    })
}
