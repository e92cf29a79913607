//! The diff never passes a policy that some call shows to be looser, and seldom blocks one that none does.

use aicf_runtime::{Arguments, AutonomyTier, Context, Operation, Request, Status};
use aicf_tools::{Bundle, diff};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::scratch;

const PAIRS: usize = 300;
const SCHEMA: &str = "input_schema: { type: object, required: [n, kind, sizes], properties: { n: { type: integer }, \
    maybe: { type: integer }, kind: { enum: [a, b, c] }, sizes: { type: array, items: { type: integer } } } }";

/// One call from each case that the constants below can tell apart, and some more.
fn calls() -> Vec<Value> {
    let mut calls = Vec::new();
    let lists = json!([[], [0], [1], [2], [3], [0, 2], [0, 3], [1, 3]]);
    for n in [0, 1, 2, 3, i64::MAX] {
        for maybe in [None, Some(0), Some(1), Some(2), Some(3)] {
            for kind in ["a", "b", "c"] {
                for sizes in lists.as_array().unwrap() {
                    let call = calls.push_mut(json!({ "n": n, "kind": kind, "sizes": sizes }));
                    maybe.into_iter().for_each(|maybe| call["maybe"] = json!(maybe));
                }
            }
        }
    }
    calls
}

/// Makes the same choices as another of its seed, except at the choice number `slip`.
struct Author {
    random: Rng,
    slip: isize,
}

impl Author {
    fn pick<'o>(&mut self, options: &[&'o str]) -> &'o str {
        self.slip -= 1;
        options[(self.random.usize(..options.len()) + usize::from(self.slip == 0)) % options.len()]
    }

    fn comparison(&mut self, subject: &str) -> String {
        format!("{subject} {} {}", self.pick(&["<", "<=", "==", ">", ">=", "!="]), self.pick(&["1", "2"]))
    }

    fn condition(&mut self, depth: u8) -> String {
        match self.random.u8(if depth == 0 { 0..8 } else { 0..16 }) {
            0 | 1 => self.comparison("args.n"),
            2 | 3 => self.comparison("args.maybe"),
            4 => format!("args.kind {}", self.pick(&["== 'a'", "in ['a', 'b']", "!= 'b'"])),
            5 => self.pick(&["has(args.maybe)", "args.n > args.maybe", "args.maybe <= args.n"]).to_owned(),
            6 => format!("args.sizes.{}(x, {})", self.pick(&["all", "exists"]), self.comparison("x")),
            7 => {
                let subject = self.pick(&["args.n + 1", "size(args.sizes)", "args.sizes[0]"]);
                self.comparison(subject)
            }
            8 | 9 => format!("!({})", self.condition(depth - 1)),
            10 => format!("({} ? {} : {})", self.condition(0), self.condition(depth - 1), self.condition(0)),
            _ => format!(
                "({} {} {})",
                self.condition(depth - 1),
                self.pick(&["&&", "||"]),
                self.condition(depth - 1)
            ),
        }
    }

    fn policy(&mut self) -> Value {
        let mut policy = json!({ "deny_if": [], "approval_required_if": [] });
        for number in 0..self.random.u8(1..4) {
            let when = self.condition(2);
            let rule = json!({ "rule": format!("r{number}"), "reason": "Why.", "when": when, "missing_behavior": self.pick(&["deny", "approval_required", "ignore"]) });
            policy[self.pick(&["deny_if", "approval_required_if"])].as_array_mut().unwrap().push(rule);
        }
        policy
    }
}

fn strictness(bundle: &Bundle, id: &str, arguments: &Arguments<'_>) -> usize {
    let context = Context::new(AutonomyTier::A2).permissions(["book.read"]);
    let status =
        bundle.catalog().decide(&Request::new(id, Operation::Invoke, &context).arguments(arguments)).status();
    [Status::Allowed, Status::ApprovalRequired, Status::Denied]
        .iter()
        .position(|known| *known == status)
        .unwrap()
}

#[test]
fn the_diff_agrees_with_trying_every_call() {
    let policy = |number: usize, is_new: bool| {
        Author {
            random: Rng::with_seed(number as u64),
            slip: if is_new { 1 + number as isize % 6 } else { -1 },
        }
        .policy()
    };
    let [old, new] = [false, true].map(|is_new| {
        let manifest = |number| {
            scratch::manifest(&format!(
                "id: pair.case.n{number}\n{SCHEMA}\npolicy: {}",
                policy(number, is_new)
            ))
        };
        Bundle::load(
            scratch::folder(
                (0..PAIRS).map(|number| (format!("capabilities/{number}.yaml"), manifest(number))),
            )
            .path(),
        )
        .unwrap()
    });
    let (changes, calls) = (diff::compare(&old, &new).changes, calls());
    let calls: Vec<_> = calls.iter().map(|call| Arguments::parse(call).unwrap()).collect();

    let (mut looser, mut with_example, mut needlessly_blocked) = (0, 0, 0);
    for number in 0..PAIRS {
        let id = format!("pair.case.n{number}");
        let is_looser = |call: &Arguments<'_>| strictness(&new, &id, call) < strictness(&old, &id, call);
        let blocking: Vec<_> = changes.iter().filter(|change| change.id == id && change.blocking).collect();
        let examples: Vec<_> = blocking.iter().filter_map(|change| change.example.as_ref()).collect();
        let case = format!("{} → {}", policy(number, false), policy(number, true));
        assert!(
            examples.iter().all(|example| is_looser(&Arguments::parse(&example.arguments).unwrap())),
            "{case}"
        );
        if calls.iter().any(is_looser) || !examples.is_empty() {
            assert!(!blocking.is_empty(), "{case}");
            looser += 1;
            with_example += usize::from(!examples.is_empty());
        } else {
            needlessly_blocked += usize::from(!blocking.is_empty());
        }
    }
    let counts =
        format!("{looser} are looser, {with_example} have an example, and {needlessly_blocked} others block");
    assert!(
        looser > PAIRS / 4 && with_example * 10 >= looser * 9 && needlessly_blocked * 10 <= PAIRS - looser,
        "{counts}"
    );
}
