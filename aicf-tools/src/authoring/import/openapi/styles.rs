//! The ways of writing a parameter that `aicf-http` knows.

use aicf_core::text::backticked;

/// The styles for a location, with OpenAPI's default first.
pub fn styles_for(location: &str) -> &'static [&'static str] {
    match location {
        "path" => &["simple", "label", "matrix"],
        "query" => &["form", "spaceDelimited", "pipeDelimited", "deepObject"],
        "header" => &["simple"],
        _ => &[],
    }
}

pub fn check_style(name: &str, location: &str, style: &str) -> Result<(), String> {
    if styles_for(location).contains(&style) {
        return Ok(());
    }
    Err(format!("{} has the style {}, which is not supported there", backticked(name), backticked(style)))
}
