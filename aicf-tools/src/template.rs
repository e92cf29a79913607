//! Rendering the templates that ship with aicf.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde::Serialize;

use crate::Error;

pub fn render_text(template: &str, context: &impl Serialize) -> Result<String, Error> {
    render(template, context, false)
}

/// Like `render_text`, but every inserted value is HTML-escaped.
pub fn render_html(template: &str, context: &impl Serialize) -> Result<String, Error> {
    render(template, context, true)
}

fn render(template: &str, context: &impl Serialize, is_html: bool) -> Result<String, Error> {
    let rendered = SyntaxConfig::builder()
        .trim_blocks(true)
        .lstrip_blocks(true)
        .keep_trailing_newline(true)
        .build()
        .and_then(|syntax| {
            let mut environment = Environment::new();
            environment.set_syntax(syntax);
            environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
            environment
                .set_auto_escape_callback(move |_| if is_html { AutoEscape::Html } else { AutoEscape::None });
            environment.render_str(template, Serde(context))
        });
    rendered.map_err(|error| Error::Template(error.into()))
}
