//! Natural spellings that would let a wrong call run, each beside one that is close and right.

use aicf_codegen::{Bundle, Code, Error};
use serde_json::json;

use crate::judge::Judge;
use crate::scratch;

const SCHEMA: &str = "input_schema: { type: object, required: [at, to, url, file], properties: { \
    at: { type: string, format: date-time }, to: { type: string, format: email }, \
    url: { type: string, format: uri }, file: { type: string, format: path } } }";

fn errors(when: &str) -> Vec<Code> {
    let policy = json!({ "deny_if": [{ "rule": "guard", "reason": "Why.", "when": when }] });
    let constants = "constants: { notes: { a@x.example: fraud }, blocked: [a@x.example] }";
    let manifest = scratch::manifest(&format!("{SCHEMA}\n{constants}\npolicy: {policy}"));
    match Bundle::load(scratch::folder([("capabilities/find.yaml", manifest)]).path()) {
        Err(Error::Invalid(report)) => report.errors().iter().map(|error| error.code).collect(),
        other => other.map(|_| Vec::new()).unwrap(),
    }
}

#[test]
fn each_slip_fails_the_build_and_its_neighbour_does_not() {
    for (code, slip, right) in [
        (Code::DeadCondition, "args.at.getDayOfWeek() in [6, 7]", "args.at.getDayOfWeek() in [6, 0]"),
        (Code::DeadCondition, "12 == args.at.getMonth()", "11 == args.at.getMonth()"),
        (Code::DeadCondition, "args.at.getHours('+01:00') > 23", "args.at.getHours('+01:00') >= 23"),
        (Code::UnsafePrefix, "args.at.startsWith('2027-12-25')", "date(args.at) == '2027-12-25'"),
        (Code::UnsafePrefix, "!args.to.contains('@corp.example')", "args.to.contains('noreply')"),
        (Code::UnsafePrefix, "!args.url.contains('bank.example')", "args.url.contains('token=')"),
        (Code::UnsafePrefix, "!args.url.endsWith('.bank.example')", "args.url.endsWith('.pdf')"),
        (Code::UnsafePrefix, "args.file.contains('/hr/exec/')", "args.file.contains('secret')"),
        (Code::TextOrdering, "args.to in constants.notes", "args.to in constants.blocked"),
    ] {
        assert_eq!((errors(slip), errors(right)), (vec![code], vec![]), "{slip}");
    }
}

#[test]
fn an_escaped_letter_does_not_hide_a_path() {
    let judge = Judge::new(SCHEMA, &["args.url.getEscapedPath().startsWith('/admin')"]);
    let arguments = json!({ "at": "2027-01-01T00:00:00Z", "to": "a@x.example", "url": "https://x.example/%61dmin", "file": "a" });
    assert_eq!(judge.answers(&arguments), [Some(true)]);
}
