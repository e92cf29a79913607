//! Random conditions give what the `cel` crate gives.
//!
//! These differences are deliberate, and the generator keeps clear of them. `docs/reference/rules.md` has them all.
//!
//! - Integers and doubles mix in aicf's arithmetic, so here each operation has one kind.
//! - A double that is not finite is undecided in aicf, so doubles are never divided.
//! - `has(a.b.c)` is false in aicf where `a.b` is absent, so `has` here has one step.
//! - `sum` is aicf's own.
//! - The crate counts a string's bytes, where CEL and aicf count its characters, so `size` gets ASCII only.
//! - The crate's `all` and `exists` stop at the first error, where CEL's and aicf's absorb it, so their bodies
//!   cannot fail.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::judge::Judge;

const SCHEMA: &str = "input_schema: { type: object, required: [i, j, d, s, b, ints, words, at, map], properties: { \
    at: { type: string, format: date-time }, map: { type: object, additionalProperties: { type: integer } }, \
    i: { type: integer }, j: { type: integer }, d: { type: number }, s: { type: string }, b: { type: boolean }, \
    maybe: { type: integer }, ints: { type: array, items: { type: integer } }, words: { type: array, items: { type: string } } } }";

struct Generator {
    random: Rng,
    /// Whether what is being written must not fail.
    is_total: bool,
    has_item: bool,
}

impl Generator {
    fn pick(&mut self, options: &[&str]) -> String {
        self.random.choice(options).unwrap().to_string()
    }

    /// One of `forms`, with each of `B I D S L W T U` replaced by a boolean, an integer, a double, a string, a list
    /// of integers, one of strings, a timestamp or a duration.
    fn fill(&mut self, forms: &[&str], depth: u8) -> String {
        let form = self.pick(forms);
        let mut text = String::new();
        let mut characters = form.chars();
        while let Some(character) = characters.next() {
            match character {
                '$' => text += &self.term(characters.next().unwrap(), depth.saturating_sub(1)),
                _ => text.push(character),
            }
        }
        text
    }

    fn term(&mut self, kind: char, depth: u8) -> String {
        let is_leaf = depth == 0 || self.random.u8(..5) == 0;
        let may_fail = !self.is_total && self.random.u8(..3) == 0;
        match (kind, is_leaf) {
            ('B', true) => self.pick(&["args.b", "true", "false", "has(args.maybe)"]),
            ('B', _) => self.fill(
                &[
                    "$B && $B",
                    "$B || $B",
                    "$B || $B && $B",
                    "!($B)",
                    "($B ? $B : $B)",
                    "($I < $I)",
                    "($I >= $I)",
                    "($I == $I)",
                    "($I != $I)",
                    "($D <= $D)",
                    "($D > $I)",
                    "($S == $S)",
                    "($S < $S)",
                    "($I in $L)",
                    "($S in $W)",
                    "($L == $L)",
                    "$S.startsWith($S)",
                    "$S.endsWith($S)",
                    "$S.contains($S)",
                    "$S.matches('^a+b')",
                    "($S in args.map)",
                    "args.map.exists(key, key == 'ab')",
                    "($T < $T)",
                    "($T - $T >= $U)",
                    "$L.all(x, $P)",
                    "$L.exists(x, $P)",
                    "$L.exists_one(x, $P)",
                ],
                depth,
            ),
            ('I', true) if self.has_item && self.random.bool() => "x".to_owned(),
            ('I', true) if may_fail => self.pick(&["args.maybe", "9223372036854775807", "0"]),
            ('I', true) => self.pick(&["args.i", "args.j", "1", "2", "(-3)", "0x10"]),
            ('I', _) if may_fail || !self.is_total && self.random.bool() => self.fill(
                &[
                    "($I + $I * $I)",
                    "($I - $I - $I)",
                    "($I / $I)",
                    "($I % $I)",
                    "$L[$I]",
                    "int($D)",
                    "int($S)",
                    "args.map[$S]",
                    "(-args.i)",
                ],
                depth,
            ),
            ('I', _) => self.fill(&["size($L)", "$S.size()", "size($W)", "($B ? $I : $I)"], depth),
            ('D', true) => self.pick(&["args.d", "0.5", "2.0", "1e3"]),
            ('D', _) => {
                self.fill(&["($D + $D * $D)", "($D - $D)", "double($I)", "double('1.5')", "(-args.d)"], depth)
            }
            ('S', true) => self.pick(&["args.s", "'a'", "\"ab\"", "''", "'12'", r"'\x61'", r"r'\n'"]),
            ('S', _) => self.fill(&["($S + $S)", "($B ? $S : $S)", "('Ab' + $S).lowerAscii()"], depth),
            ('L', true) => self.pick(&["args.ints", "[1, 2]"]),
            ('L', _) => self.fill(&["[$I, $I]", "($L + $L)", "$L.filter(x, $P)", "$L.map(x, $M)"], depth),
            ('T', true) => self.pick(&["timestamp(args.at)", "timestamp('2027-01-02T11:00:00+01:00')"]),
            ('T', _) => self.fill(&["($T + $U)", "($T - $U)"], depth),
            ('U', true) => self.pick(&["duration('1h')", "duration('30m')", "duration('1h30m')"]),
            ('U', _) => self.fill(&["($U + $U)", "($U - $U)"], depth),
            ('W', _) => self.fill(&["args.words", "['a', 'ab']", "[$S]"], depth),
            // The body of a macro.
            _ => {
                let outer = (self.is_total, self.has_item);
                (self.is_total, self.has_item) = (true, true);
                let body = self.term(if kind == 'P' { 'B' } else { 'I' }, depth);
                (self.is_total, self.has_item) = outer;
                body
            }
        }
    }

    fn arguments(&mut self) -> Value {
        let random = &mut self.random;
        let word = |random: &mut Rng| random.choice(["", "a", "ab", "aab", "12"]).unwrap();
        let mut arguments = json!({
            "i": random.i64(-3..4),
            "j": random.choice([0, 1, 2, 16]),
            "d": random.choice([-1.5, 0.5, 2.5]),
            "s": word(random),
            "b": random.bool(),
            "at": random.choice(["2027-01-02T10:00:00Z", "2027-01-02T09:30:00.5Z", "2027-01-02T06:30:00-05:00"]),
            "map": { word(random): 1, word(random): 2 },
            "ints": (0..random.u8(..4)).map(|_| random.i64(-1..3)).collect::<Vec<_>>(),
            "words": (0..random.u8(..3)).map(|_| word(random)).collect::<Vec<_>>(),
        });
        if random.bool() {
            arguments["maybe"] = json!(random.i64(0..3));
        }
        arguments
    }
}

fn cel_value(value: &Value) -> cel::Value {
    match value {
        Value::Bool(value) => (*value).into(),
        Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap().into(), Into::into),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => items.iter().map(cel_value).collect::<Vec<_>>().into(),
        _ => value
            .as_object()
            .unwrap()
            .iter()
            .map(|(name, member)| (name.clone(), cel_value(member)))
            .collect::<std::collections::HashMap<_, _>>()
            .into(),
    }
}

#[test]
fn random_conditions_agree_with_the_cel_crate() {
    let mut generator = Generator { random: Rng::with_seed(1), is_total: false, has_item: false };
    let conditions: Vec<_> = (0..500).map(|_| generator.term('B', 4)).collect();
    let judge = Judge::new(SCHEMA, &conditions);
    let mut environment = cel::Env::stdlib();
    environment.add_extension(cel::extensions::strings).unwrap();
    let environment = std::sync::Arc::new(environment);
    let programs: Vec<_> =
        conditions.iter().map(|condition| environment.compile(condition).unwrap()).collect();

    let mut answers = std::collections::BTreeMap::<_, usize>::new();
    for _ in 0..30 {
        let value = generator.arguments();
        let mut variables = cel::Context::with_env(environment.clone());
        variables.add_variable_from_value("args", cel_value(&value));
        for (number, (program, ours)) in programs.iter().zip(judge.answers(&value)).enumerate() {
            let theirs = program.execute(&variables).ok().map(|answer| answer == cel::Value::Bool(true));
            assert_eq!(ours, theirs, "{} for {value}", conditions[number]);
            *answers.entry(ours).or_default() += 1;
        }
    }
    assert!(answers.len() == 3 && answers.values().all(|count| *count > 500), "{answers:?}");
}

#[test]
fn the_calendar_agrees_with_the_cel_crate() {
    let accessors = "FullYear Month Date DayOfMonth DayOfWeek DayOfYear Hours Minutes Seconds Milliseconds";
    let accessors: Vec<_> =
        accessors.split(' ').map(|name| format!("timestamp(args.at).get{name}(args.zone)")).collect();
    let conditions: Vec<_> =
        (0..).zip(&accessors).map(|(number, term)| format!("{term} == args.parts[{number}]")).collect();
    let schema = "input_schema: { type: object, required: [at, zone, parts], properties: { \
        at: { type: string, format: date-time }, zone: { type: string }, parts: { type: array, items: { type: integer } } } }";
    let judge = Judge::new(schema, &conditions);
    let program = cel::Program::compile(&format!("[{}]", accessors.join(", "))).unwrap();
    let zones = [
        "UTC",
        "+05:30",
        "-11:00",
        "America/New_York",
        "Europe/London",
        "Australia/Lord_Howe",
        "Pacific/Apia",
    ];

    let mut random = Rng::with_seed(2);
    for _ in 0..2000 {
        // The two sides may have different releases of the zone database, and those agree on the past.
        let at = jiff::Timestamp::from_millisecond(random.i64(0..1_700_000_000_000)).unwrap();
        let mut value = json!({ "at": at.to_string(), "zone": random.choice(zones) });
        let mut variables = cel::Context::default();
        variables.add_variable_from_value("args", cel_value(&value));
        let cel::Value::List(parts) = program.execute(&variables).unwrap() else { panic!() };
        let whole = |part: &cel::Value| if let cel::Value::Int(whole) = part { *whole } else { panic!() };
        value["parts"] = parts.iter().map(whole).collect();
        assert_eq!(judge.answers(&value), [Some(true); 10], "{value}");
    }
}
