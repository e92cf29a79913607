//! Whether a name keeps to the manifest format, by that format's own patterns.

use std::sync::LazyLock;

use aicf_codegen::__private::manifest::capability::{ID_PATTERN, TOOL_NAME_PATTERN};
use aicf_codegen::__private::schema::regex_engine;

type Matcher = Box<dyn Fn(&str) -> bool + Send + Sync>;

fn matcher(pattern: &str) -> Matcher {
    // The `1` is the limit on backtracking steps. The id and tool name patterns never backtrack.
    let search = regex_engine(pattern, 1);
    Box::new(move |text| search.as_ref().is_some_and(|search| search(text) == Some(true)))
}

pub fn is_id(text: &str) -> bool {
    static ID: LazyLock<Matcher> = LazyLock::new(|| matcher(ID_PATTERN));
    ID(text)
}

/// Whether `text` is one or more of the words of an id.
pub fn is_part_of_id(text: &str) -> bool {
    is_id(&format!("first.{text}.last"))
}

pub fn is_tool_name(text: &str) -> bool {
    static TOOL_NAME: LazyLock<Matcher> = LazyLock::new(|| matcher(TOOL_NAME_PATTERN));
    TOOL_NAME(text)
}
