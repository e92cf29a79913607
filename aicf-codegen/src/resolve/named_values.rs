//! Reading the `constants` and `variables` of one file.

use aicf_core::text::backticked;

use super::objection::Objection;
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::expression::NamedValues;
use crate::source::Spot;

/// `outer` has the names of `aicf.yaml`, unless `file` is that.
pub(super) fn read_names<'n>(
    file: &Spot,
    outer: Option<&'n NamedValues<'n>>,
    problems: &mut Problems,
) -> NamedValues<'n> {
    let mut names = NamedValues { outer, ..NamedValues::default() };
    let declared_twice = |name: &str, spot: &Spot, problems: &mut Problems| {
        problems
            .add(
                Code::InvalidPolicyRule,
                &spot.key(),
                format!("{} is declared in `aicf.yaml` too", backticked(name)),
            )
            .help("remove one of the two, or give this one another name");
    };
    for (name, spot) in file.members_at("constants") {
        if outer.is_some_and(|outer| outer.constants.contains_key(&name)) {
            declared_twice(&name, &spot, problems);
        }
        names.constants.insert(name, spot);
    }
    for (name, spot) in file.members_at("variables") {
        if outer.is_some_and(|outer| outer.variables.contains_key(&name)) {
            declared_twice(&name, &spot, problems);
        }
        let parsed = names.parse(&source_of(&spot)).map_err(|mistake| {
            let subject = format!("the variable {} could never work", backticked(&name));
            Objection::in_expression(&spot, mistake).report(Code::InvalidPolicyRule, &subject, problems);
        });
        names.variables.insert(name, parsed.ok());
    }
    names
}

/// The text of the expression at `spot`. A YAML number or boolean, such as the `1` in `calls: 1`, is that literal.
pub(super) fn source_of(spot: &Spot) -> String {
    spot.json().as_str().map_or_else(|| spot.json().to_text(), str::to_owned)
}
