//! The place, message and help of each kind of mistake, from the cases in `cases/diagnostics.yaml`.
#![cfg(test)]

mod scratch;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use aicf_codegen::{Bundle, Code, Diagnostic, Error};
use scratch::MARK;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    code: Code,
    /// The changes to the valid manifest for each capability, by file name.
    #[serde(default)]
    capabilities: BTreeMap<String, String>,
    /// Whole files, by path.
    #[serde(default)]
    files: BTreeMap<String, String>,
    message: String,
    help: String,
}

impl Case {
    fn marked_files(&self) -> Vec<(String, String)> {
        let manifests = self
            .capabilities
            .iter()
            .map(|(name, changes)| (format!("capabilities/{name}.yaml"), scratch::manifest(changes)));
        manifests.chain(self.files.clone()).collect()
    }

    /// The file, line and column of the mark.
    fn place(&self) -> Option<(String, usize, usize)> {
        self.marked_files().into_iter().find_map(|(path, text)| {
            let (before, _) = text.split_once(MARK)?;
            Some((path, before.split('\n').count(), before.rsplit('\n').next()?.chars().count() + 1))
        })
    }

    fn diagnostics(&self, folder: &Path) -> Vec<Diagnostic> {
        match Bundle::load(folder) {
            Ok(bundle) => bundle.warnings().to_vec(),
            Err(Error::Invalid(report)) => {
                assert!(!self.code.is_warning(), "{}", report.render(false));
                [report.errors(), report.warnings()].concat()
            }
            Err(error) => panic!("{error}"),
        }
    }
}

fn cases() -> Vec<Case> {
    serde_yaml::from_str(include_str!("cases/diagnostics.yaml")).unwrap()
}

#[test]
fn one_mistake_gives_one_diagnostic_at_its_place() {
    for case in cases() {
        let folder = scratch::folder(
            case.marked_files().into_iter().map(|(path, text)| (path, text.replace(MARK, ""))),
        );
        let diagnostics = case.diagnostics(folder.path());
        let help = case.help.replace("BUNDLE", &folder.path().to_string_lossy());
        let [found] = &diagnostics[..] else { panic!("for `{}`: {diagnostics:#?}", case.message) };
        assert_eq!(
            (found.code, &found.message, found.help.as_ref()),
            (case.code, &case.message, Some(&help))
        );
        let (path, line, column) = case.place().unwrap_or((String::new(), 1, 1));
        assert_eq!(Path::new(&found.path), folder.path().join(path));
        assert_eq!((found.line, found.column), (line, column), "{found}");
    }
}

#[test]
fn every_code_has_a_case() {
    assert_eq!(
        BTreeSet::from_iter(cases().iter().map(|case| case.code)),
        Code::ALL.iter().copied().collect()
    );
}

#[test]
fn all_mistakes_are_reported_in_one_run() {
    let files = [
        ("capabilities/a.yaml", "id: [".to_owned()),
        ("capabilities/b.yaml", scratch::manifest("id: library.book.b\nstatus: live\nrisk_tier: tiny")),
        ("capabilities/c.yaml", scratch::manifest("output_schema: { type: object, maximun: 1 }")),
    ];
    let Err(Error::Invalid(report)) = Bundle::load(scratch::folder(files).path()) else {
        panic!("no report")
    };
    let codes: Vec<_> = report.errors().iter().map(|error| error.code).collect();
    assert_eq!(codes, [Code::Parse, Code::Schema, Code::Schema, Code::InvalidOutputSchema]);
}

/// The message of the first error of a bundle that has these files beside a valid capability.
fn first_error(files: &[(&str, &str)]) -> String {
    let valid = scratch::manifest("");
    let folder = scratch::folder([&[("capabilities/find.yaml", valid.as_str())], files].concat());
    let Err(Error::Invalid(report)) = Bundle::load(folder.path()) else { panic!("no report") };
    report.errors()[0].message.clone()
}

#[test]
fn a_description_template_has_limits() {
    for (template, limit) in [
        (
            "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}x",
            "1,000,000 steps",
        ),
        ("{% for a in range(99999) %}{{ 'x' * 99999 }}{% endfor %}", "8 MiB"),
        (&"x".repeat(5 << 20), "4 MiB"),
    ] {
        let message = first_error(&[("aicf.yaml", "description_template: tool.j2"), ("tool.j2", template)]);
        assert!(message.contains(limit), "{message}");
    }
}

#[test]
fn a_long_chain_of_references_under_a_discriminator_is_an_error() {
    let links: String =
        (0..30_000).map(|link| format!(r##""{link}":{{"$ref":"#/{}"}},"##, link + 1)).collect();
    let schema =
        "{ type: object, oneOf: [{ $ref: '../chain.json#/0' }], discriminator: { propertyName: kind } }";
    let manifest = scratch::manifest(&format!("id: library.book.list\ninput_schema: {schema}"));
    let chain = format!(r#"{{{links}"30000":{{}}}}"#);
    let message = first_error(&[("capabilities/list.yaml", &manifest), ("chain.json", &chain)]);
    assert!(message.contains("64 levels"), "{message}");
}

#[test]
fn the_tier_of_a_reviewer_is_checked() {
    let steps = "[{ call: library.book.find }, { approve: 1, reviewer: { autonomyTier: A9 } }]";
    let file = format!(
        "scenarios: [{{ name: n, context: {{ autonomyTier: A1, permissions: [] }}, steps: {steps} }}]"
    );
    assert!(first_error(&[("scenarios/all.yaml", &file)]).contains("reviewer.autonomyTier"));
}

#[test]
fn a_bundle_that_only_looks_wrong_gets_no_warning() {
    let manifest = r#"
id: library.book.find
capability_type: read_data
model_description: Find a book.
authorization: { permissions: [read] }
input_schema:
  type: object
  required: [id, kinds, pair, amounts, count]
  properties:
    id: { type: string, format: uuid }
    kinds: { type: array, uniqueItems: true, items: { enum: [a, b] } }
    pair: { type: array, prefixItems: [{ type: string }], items: false }
    amounts: { type: array, items: { type: integer } }
    count: { type: integer, exclusiveMinimum: -1 }
records: { before: { kinds: args.kinds, pairs: args.pair, spent: "args.amounts.filter(n, n > 0).sum() + args.count" } }
policy:
  deny_if:
    - { rule: many, reason: r, when: "size(conversation.kinds) + size(conversation.pairs) + conversation.spent.sum() > 9" }
    - { rule: odd, reason: r, when: "!args.id.matches('^[0-9A-Fa-z-]+$')" }
"#;
    let shared = "{ id: all, applies_to: {}, records: { before: { spent: 1 } } }";
    let files = [("capabilities/find.yaml", manifest.to_owned()), ("policies/all.yaml", shared.to_owned())];
    let bundle = Bundle::load(scratch::folder(files).path()).unwrap();
    assert!(bundle.warnings().is_empty(), "{:?}", bundle.warnings());
}
