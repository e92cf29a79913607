//! Policy rules in plain words.

use aicf_runtime::__private::{Id, Rule, Schemas, Test, ticked};

/// What sets `rule` off, such as "`amount` is more than 100".
pub fn trigger(rule: &Rule, tables: &Schemas) -> String {
    let Some(condition) = &rule.condition else {
        return format!("the host reports {}", ticked(&rule.name));
    };
    // A reviewer needs every value, so none is left out for length.
    let values =
        |ids: &[Id]| ids.iter().map(|id| tables.constant(*id).to_text()).collect::<Vec<_>>().join(", ");
    let test = match &condition.test {
        Test::Exists => "given".to_owned(),
        Test::Compare(bound, limit) => format!("{} {limit}", bound.in_words()),
        Test::In(ids) if ids.len() == 1 => values(ids),
        Test::In(ids) => format!("one of {}", values(ids)),
        Test::NotIn(ids) if ids.len() == 1 => format!("not {}", values(ids)),
        Test::NotIn(ids) => format!("none of {}", values(ids)),
    };
    format!("{} is {test}", ticked(&condition.path.join(".")))
}
