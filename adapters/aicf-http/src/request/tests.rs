//! Requests are read back with the `url` crate, which resolves `..` and splits a query as servers do.

use std::collections::BTreeSet;

use aicf_core::json::parse_json;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use url::Url;

use super::build;
use crate::operation::Operation;

const STYLES: [(&str, &str); 8] = [
    ("path", "simple"),
    ("path", "label"),
    ("path", "matrix"),
    ("query", "form"),
    ("query", "spaceDelimited"),
    ("query", "pipeDelimited"),
    ("query", "deepObject"),
    ("header", "simple"),
];

/// The request of an operation with one parameter, `id`, whose object may have the members `a` and `b`.
fn request(location: &str, style: &str, explode: bool, value: &Value) -> Option<http::Request<Vec<u8>>> {
    let parameter = json!({ "argument": "id", "name": "id", "in": location, "style": style, "explode": explode, "members": ["a", "b"] });
    let path = if location == "path" { "/shelves/{id}/books" } else { "/shelves/all/books" };
    let operation = Operation::read(
        &json!({ "http": { "method": "GET", "path": path, "parameters": [parameter] } }).to_string(),
    );
    let arguments = json!({ "id": value }).to_string();
    build(
        &operation.unwrap(),
        parse_json(&arguments).unwrap().root(),
        &[],
        "https://api.example.com/v1/",
        None,
    )
    .ok()
}

#[test]
fn each_style_is_written_as_openapi_says() {
    let (one, list, object) = (json!("x y"), json!([3, 4]), json!({ "a": 1, "b": true }));
    for (location, style, explode, expected) in [
        ("path", "simple", false, ["x%20y", "3,4", "a,1,b,true"]),
        ("path", "simple", true, ["x%20y", "3,4", "a=1,b=true"]),
        ("path", "label", false, [".x%20y", ".3,4", ".a,1,b,true"]),
        ("path", "label", true, [".x%20y", ".3.4", ".a=1.b=true"]),
        ("path", "matrix", false, [";id=x%20y", ";id=3,4", ";id=a,1,b,true"]),
        ("path", "matrix", true, [";id=x%20y", ";id=3;id=4", ";a=1;b=true"]),
        ("query", "form", false, ["id=x%20y", "id=3,4", "id=a,1,b,true"]),
        ("query", "form", true, ["id=x%20y", "id=3&id=4", "a=1&b=true"]),
        ("query", "spaceDelimited", false, ["id=x%20y", "id=3%204", "id=a%201%20b%20true"]),
        ("query", "pipeDelimited", false, ["id=x%20y", "id=3%7C4", "id=a%7C1%7Cb%7Ctrue"]),
        ("query", "deepObject", true, ["id=x%20y", "id%5B0%5D=3&id%5B1%5D=4", "id%5Ba%5D=1&id%5Bb%5D=true"]),
        ("header", "simple", false, ["x y", "3,4", "a,1,b,true"]),
        ("header", "simple", true, ["x y", "3,4", "a=1,b=true"]),
    ] {
        let written = [&one, &list, &object].map(|value| {
            let request = request(location, style, explode, value).unwrap();
            match location {
                "path" => request.uri().path().split('/').nth(3).unwrap().to_owned(),
                "query" => request.uri().query().unwrap().to_owned(),
                _ => request.headers()["id"].to_str().unwrap().to_owned(),
            }
        });
        assert_eq!(written, expected, "{style}, {explode}");
    }
}

fn random_text(random: &mut fastrand::Rng) -> String {
    const PIECES: [&str; 28] = [
        "a", "b", "id", "admin", "7", ".", "..", "/", "\\", "?", "#", "&", "=", ";", ",", "|", " ", "[", "]",
        "%", "%2e", "%2F", "+", "\r\n", "\t", "\0", "é", "@",
    ];
    (0..random.usize(..4)).map(|_| random.choice(PIECES).unwrap()).collect()
}

fn random_value(random: &mut fastrand::Rng, depth: u8) -> Value {
    match random.u8(..if depth == 0 { 6 } else { 10 }) {
        0 => random.choice([json!(null), json!(true), json!(-1.5)]).unwrap(),
        1..6 => random_text(random).into(),
        6..8 => (0..random.usize(..3)).map(|_| random_value(random, depth - 1)).collect(),
        _ => {
            let mut member = |_| {
                (
                    if random.bool() { "a".to_owned() } else { random_text(random) },
                    random_value(random, depth - 1),
                )
            };
            [0, 1].map(&mut member).into_iter().collect()
        }
    }
}

#[test]
fn no_argument_changes_the_path_or_adds_a_parameter_or_a_header() {
    let mut random = fastrand::Rng::with_seed(28);
    for ((location, style), explode) in STYLES.into_iter().flat_map(|style| [(style, false), (style, true)]) {
        let mut sent = 0;
        for _ in 0..2000 {
            let value = random_value(&mut random, 2);
            let Some(request) = request(location, style, explode, &value) else { continue };
            sent += 1;
            let url = Url::parse(&request.uri().to_string()).unwrap();
            let case = format!("{style}, {explode}, {value}: {url}");
            let segments: Vec<_> = url.path_segments().unwrap().collect();
            let ["v1", "shelves", segment, "books"] = segments[..] else { panic!("{case}") };
            assert_eq!((url.host_str(), url.fragment()), (Some("api.example.com"), None), "{case}");

            // Nor does a proxy that decodes the segment find a way up.
            let decoded = percent_decode_str(segment).decode_utf8().unwrap();
            assert!(!decoded.is_empty() && !decoded.split(['/', '\\']).any(|part| part == ".."), "{case}");
            assert!(location == "path" || segment == "all", "{case}");

            let in_matrix = segment.split(';').skip(1).map(|pair| pair.split('=').next().unwrap().to_owned());
            let names: BTreeSet<_> =
                url.query_pairs().map(|(name, _)| name.into_owned()).chain(in_matrix).collect();
            let is_own = |name: &String| match style {
                "deepObject" => name == "id" || name.starts_with("id["),
                "simple" | "label" => false,
                _ => ["id", "a", "b"].contains(&name.as_str()),
            };
            assert!(names.iter().all(is_own), "{case}");

            let headers: Vec<_> = request.headers().iter().filter(|(name, _)| *name != "accept").collect();
            assert_eq!(headers.len(), usize::from(location == "header" && !value.is_null()), "{case}");
            assert!(headers.iter().all(|(name, value)| *name == "id" && value.to_str().is_ok()), "{case}");

            if let (Some(text), "query") = (value.as_str(), location) {
                assert_eq!(url.query_pairs().map(|(_, value)| value).collect::<Vec<_>>(), [text], "{case}");
            }
        }
        assert!(sent > 400, "{style} sent only {sent}");
    }
}

#[test]
fn what_a_server_could_read_in_another_way_is_refused() {
    for value in [
        json!("."),
        json!(".."),
        json!(""),
        json!(null),
        json!([]),
        json!("a/../b"),
        json!("..;x"),
        json!(["a,b"]),
    ] {
        assert!(request("path", "simple", false, &value).is_none(), "{value}");
    }
    assert!(request("query", "pipeDelimited", false, &json!(["a|b"])).is_none());
    assert!(request("query", "form", true, &json!({ "admin": true })).is_none());
    assert!(request("query", "deepObject", true, &json!({ "a][admin": true })).is_none());
    assert!(request("header", "simple", false, &json!("admin ")).is_none());
    let path = request("path", "simple", false, &json!("feature/x")).unwrap().uri().path().to_owned();
    assert_eq!(path, "/v1/shelves/feature%2Fx/books");
}

/// The URL, the idempotency key and the body of a `POST` to `/reports/{name}.{ext}`, with these further arguments.
fn report(more: &Value) -> Option<(String, String, String)> {
    let parameter = |name: &str, location: &str| {
        let style = if location == "query" { "form" } else { "simple" };
        json!({ "argument": name, "name": name, "in": location, "style": style, "explode": true })
    };
    let mut filter = parameter("filter", "query");
    filter["members"] = json!(["owner", "year"]);
    let path = [parameter("name", "path"), parameter("ext", "path")];
    let others = [parameter("owner", "query"), filter, parameter("Idempotency-Key", "header")];
    let mut deep = [parameter("where", "query"), parameter("where[town]", "query")];
    deep[0]["style"] = json!("deepObject");
    let parameters = [&path[..], &others, &deep].concat();
    let http = json!({ "method": "POST", "path": "/reports/{name}.{ext}", "body": super::FORM, "parameters": parameters });
    let mut arguments = json!({ "name": "pay", "ext": "csv" });
    arguments.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let (operation, text) =
        (Operation::read(&json!({ "http": http }).to_string()).unwrap(), arguments.to_string());
    let request = build(&operation, parse_json(&text).unwrap().root(), &["tags[]"], "", Some("own")).ok()?;
    let keys: Vec<_> =
        request.headers().get_all("idempotency-key").iter().map(|key| key.to_str().unwrap()).collect();
    Some((request.uri().to_string(), keys.join(","), String::from_utf8(request.body().clone()).unwrap()))
}

#[test]
fn no_argument_speaks_for_another() {
    let sound = json!({ "owner": "u1", "filter": { "year": 9 }, "Idempotency-Key": "mine", "body": { "tags[]": ["a"] } });
    let (url, key, body) = report(&sound).unwrap();
    assert_eq!((&*url, &*key, &*body), ("/reports/pay.csv?owner=u1&year=9", "own", "tags%5B%5D=a"));
    for more in [
        json!({ "filter": { "owner": "u2" } }),
        json!({ "where": { "town": "Oslo" } }),
        json!({ "body": { "transfer[to]": "z" } }),
        json!({ "ext": "2026.csv" }),
        json!({ "name": "pay.2026" }),
    ] {
        assert_eq!(report(&more), None, "{more}");
    }
}

#[test]
fn an_empty_filter_is_not_sent_as_no_filter() {
    for more in [json!({ "owner": [] }), json!({ "filter": {} }), json!({ "body": { "tags[]": [] } })] {
        assert_eq!(report(&more), None, "{more}");
    }
    assert!(request("query", "deepObject", true, &json!({ "a": [] })).is_none());
}
