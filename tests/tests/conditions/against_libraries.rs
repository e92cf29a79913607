//! Whenever a rule about a URL, a path, an amount or a date is decided, it agrees with what a handler's library
//! makes of the same text.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use fastrand::Rng;
use rust_decimal::Decimal;
use serde_json::{Value, json};
use url::Url;

use crate::judge::Judge;

/// A schema in which each member of `sample` is required, and is a plain string or an integer.
fn schema_of(sample: &Value) -> String {
    let members = sample.as_object().unwrap();
    let type_of = |value: &Value| json!({ "type": if value.is_string() { "string" } else { "integer" } });
    let properties: BTreeMap<_, _> = members.iter().map(|(name, value)| (name, type_of(value))).collect();
    let required: Vec<_> = members.keys().collect();
    format!("input_schema: {}", json!({ "type": "object", "required": required, "properties": properties }))
}

/// Runs `conditions` on each case, which has the arguments and the library's answers. An answer is `None` if the
/// library refuses the text. Each condition must be decided often, or the test would show nothing.
fn agree<const N: usize>(
    conditions: [&str; N],
    mut case: impl FnMut(&mut Rng) -> (Value, [Option<bool>; N]),
) {
    let mut random = Rng::with_seed(3);
    let judge = Judge::new(&schema_of(&case(&mut random).0), &conditions);
    let mut decided = BTreeMap::<_, usize>::new();
    for _ in 0..20_000 {
        let (arguments, theirs) = case(&mut random);
        for ((condition, ours), theirs) in conditions.iter().zip(judge.answers(&arguments)).zip(theirs) {
            if ours.is_some() && theirs.is_some() {
                assert_eq!(ours, theirs, "{condition} for {arguments}");
                *decided.entry((condition, ours)).or_default() += 1;
            }
        }
    }
    for condition in &conditions {
        assert!(decided.get(&(condition, Some(true))).is_some_and(|count| *count > 20), "{decided:?}");
    }
}

/// One of the words of each of `parts`. A `_` is nothing, and the first words are the likeliest.
fn assembled(random: &mut Rng, parts: &[&str]) -> String {
    let pick = |part: &&str| {
        let words: Vec<_> = part.split(' ').collect();
        let limit = if random.bool() { words.len().min(2) } else { words.len() };
        words[random.usize(..limit)].replace('_', "")
    };
    parts.iter().map(pick).collect()
}

#[test]
fn urls_agree_with_the_url_crate() {
    let segment = "_ /v1 /V1 /v10 /a /.. /. /%2e%2E /.%2e // /%2F /%5c /%761 /a;b /%252e \\a /%09";
    let parts = [
        "https:// HTTPS:// http:// https:/ https:/// https:\\\\ wss://",
        "_ _ api.example.com@ u:p@ api.example.com:443@ api.example.com\\@ api.example.com#@",
        "api.example.com a.cdn.example.com API.Example.com. cdn.example.com api.example.com.evil.test evilapi.example.com \
         api%2eexample.com 10.0.0.1 10.1 010.0.0.1 0xa.0.0.1 167772161 10.0.0.1. [::ffff:10.0.0.1] [::1] api.example.com..",
        "_ :443 : :0443 :80 :8443 :65979",
        segment,
        segment,
        segment,
        "_ / ?/v1 #/../x ?a#b",
    ];
    let conditions = [
        "url(args.text).isWithin('https://api.example.com/v1')",
        "url(args.text).isWithin('*.cdn.example.com')",
        "url(args.text).isWithin('10.0.0.0/8')",
        "url(args.text).getScheme() == args.scheme",
        "url(args.text).getHostname() == args.host || isIP(args.host) && ip(url(args.text).getHostname()) == args.host",
        "url(args.text).getEscapedPath() == args.path",
    ];
    agree(conditions, |random| {
        let text = assembled(random, &parts);
        let Ok(url) = Url::parse(&text) else {
            return (json!({ "text": text, "scheme": "", "host": "", "path": "" }), [None; 6]);
        };
        let host = url.host_str().unwrap().trim_matches(['[', ']']);
        let host = host.strip_suffix('.').unwrap_or(host);
        // A server reads `%76` as `v`, and the crate leaves it as it is.
        let path = url.path().replace("%76", "v");
        let is_api =
            (url.scheme(), host, url.port_or_known_default()) == ("https", "api.example.com", Some(443));
        let address = host.parse::<std::net::IpAddr>().map(|address| address.to_canonical());
        let theirs = [
            is_api && path.split('/').nth(1) == Some("v1"),
            host.ends_with(".cdn.example.com"),
            matches!(address, Ok(std::net::IpAddr::V4(address)) if address.octets()[0] == 10),
            true,
            true,
            true,
        ];
        (json!({ "text": text, "scheme": url.scheme(), "host": host, "path": path }), theirs.map(Some))
    });
}

/// Where `text` leads if no folder on the way is a link.
fn resolved(text: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for component in Path::new(text).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            other => path.push(other),
        }
    }
    path
}

#[test]
fn paths_agree_with_std_path() {
    let segment = "srv/ data/ _ ./ ../ / database/ SRV/ .../ ..a/ é/ ~/ a\\b/ c:/";
    let parts = ["/ _ // ./ ~/", segment, segment, segment, "_ a.txt .. . data"];
    let conditions = [
        "path(args.text).isWithin('/srv/data')",
        "path(args.text).isWithin(args.place)",
        "path(args.text).getName() == args.name",
        "path(args.text) == args.place",
    ];
    agree(conditions, |random| {
        let (text, place) = (assembled(random, &parts), assembled(random, &parts[..3]));
        let (path, folder) = (resolved(&text), resolved(&place));
        let name = path.file_name().map(|name| name.to_str().unwrap());
        let theirs = [
            Some(path.starts_with("/srv/data")),
            Some(path.starts_with(&folder)),
            name.map(|_| true),
            Some(path == folder),
        ];
        (json!({ "text": text, "place": place, "name": name.unwrap_or_default() }), theirs)
    });
}

#[test]
fn money_agrees_with_rust_decimal() {
    let conditions = [
        "decimal(args.a) < args.b",
        "decimal(args.a) + decimal(args.b) == args.sum",
        "decimal(args.a) * decimal(args.b) == args.product",
        "decimal(args.product) / decimal(args.b) == args.a",
        "double(args.a) + double(args.b) == double(args.sum)",
    ];
    agree(conditions, |random| {
        let mut amount =
            || Decimal::new(random.i64(-9_999_999_999..9_999_999_999) >> random.u8(..32), random.u32(..5));
        let (a, b) = (amount(), amount());
        let [a_text, b_text, sum, product] = [a, b, a + b, a * b].map(|amount| amount.to_string());
        (
            json!({ "a": a_text, "b": b_text, "sum": sum, "product": product }),
            [a < b, true, true, true, true].map(Some),
        )
    });
}

#[test]
fn months_and_days_agree_with_jiff() {
    let conditions = [
        "timestamp(args.at).addMonths(args.months, args.zone) == timestamp(args.later)",
        "date(timestamp(args.at), args.zone) == args.day",
        "timestamp(date(args.day), args.zone) == timestamp(args.midnight)",
    ];
    agree(conditions, |random| {
        let zone =
            random.choice(["UTC", "America/Sao_Paulo", "Europe/Paris", "Australia/Lord_Howe"]).unwrap();
        let at = jiff::Timestamp::from_second(random.i64(0..2_000_000) * 1800).unwrap();
        let local = at.to_zoned_datetime(jiff::tz::TimeZoneDatabase::bundled().get(zone).unwrap());
        let months = random.choice([-25, -1, 1, 6, 13]).unwrap();
        let later = local.checked_add(jiff::Span::new().months(months)).unwrap().timestamp();
        let midnight = local.start_of_day().unwrap().timestamp();
        let arguments = json!({ "at": at, "zone": zone, "months": months, "later": later, "day": local.date(), "midnight": midnight });
        (arguments, [Some(true); 3])
    });
}

#[test]
fn the_generator_knows_the_zones_that_the_runtime_has() {
    let built_in: BTreeSet<_> =
        jiff::tz::TimeZoneDatabase::bundled().available().map(|name| name.to_string()).collect();
    let known: BTreeSet<_> = aicf_codegen::__private::expression::zone_names().map(str::to_owned).collect();
    assert_eq!(known, built_in);
}
