//! Each `format` that is an assertion, at its edges.
#![cfg(test)]

mod scratch;

use aicf_runtime::{AutonomyTier, Context, Options, Provider};
use aicf_tools::Bundle;
use serde_json::json;

const CASES: [(&str, &[&str], &[&str]); 8] = [
    (
        "date",
        &["2024-02-29", "2000-02-29"],
        &["2023-02-29", "1900-02-29", "2024-13-01", "2024-1-01", "2024-04-31", "２024-01-01"],
    ),
    (
        "time",
        &["09:30:00Z", "09:30:00.25+05:30", "23:59:60Z", "15:59:60-08:00"],
        &["09:30:00", "24:00:00Z", "12:00:60Z", "09:30Z", "09:30:00+24:00"],
    ),
    (
        "date-time",
        &["2030-01-31T09:30:00Z", "2030-01-31t09:30:00.5z"],
        &["2030-01-31", "2030-01-31T09:30:00", "2030-02-30T09:30:00Z"],
    ),
    (
        "uuid",
        &["3f2b8c1e-5a4d-4e7f-9b6a-0c1d2e3f4a5b", "3F2B8C1E-5A4D-4E7F-9B6A-0C1D2E3F4A5B"],
        &["3f2b8c1e5a4d4e7f9b6a0c1d2e3f4a5b", "3f2b8c1e-5a4d-4e7f-9b6a-0c1d2e3f4a5g"],
    ),
    (
        "email",
        &["a@example.com", "o'brien+tag@mail.example.com"],
        &["a", "@example.com", "a@", "a..b@example.com", "a b@example.com", "a@example.com\n"],
    ),
    ("ipv4", &["192.0.2.1", "0.0.0.0"], &["192.0.2", "192.0.2.256", "192.0.2.01", " 192.0.2.1"]),
    (
        "ipv6",
        &["2001:db8::1", "::", "::ffff:192.0.2.1"],
        &["2001:db8::1::2", "2001:db8", "fe80::1%eth0", "12345::"],
    ),
    (
        "uri",
        &["https://example.com/a?b=c#d", "mailto:a@example.com", "urn:isbn:0451450523"],
        &["/relative", "example.com", "https://example.com/a b", "1http://example.com"],
    ),
];

#[test]
fn each_format_takes_what_its_standard_does_and_no_more() {
    for (format, valid, invalid) in CASES {
        let schema =
            json!({ "type": "object", "properties": { "value": { "type": "string", "format": format } } });
        let folder = scratch::folder([(
            "capabilities/find.yaml",
            scratch::manifest(&format!("input_schema: {schema}")),
        )]);
        let bundle = Bundle::load(folder.path()).unwrap();
        let context = Context::new(AutonomyTier::A2).permissions(["book.read"]);
        let toolset = bundle.catalog().untyped_toolset(Provider::Mcp, &context, Options::default());
        for text in valid.iter().chain(invalid).chain(&[""]) {
            let call = toolset.call("aicf_library_book_find", &json!({ "value": text }));
            assert_eq!(call.arguments().is_ok(), valid.contains(text), "{text:?} as {format}");
        }
    }
}
