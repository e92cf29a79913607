//! Conditions as formulas over variables that each have a few cases.
//!
//! A variable is something that conditions compare with constants: a path such as `args.cents`, or a term
//! that the diff does not look into, such as `args.price * args.count`. The constants cut its values into
//! cases, within which every comparison has one answer. For example, `args.cents > 100` gives the cases below
//! 100, exactly 100 and above 100.

use std::collections::BTreeSet;

use aicf_core::json::Number;
use aicf_core::tables::{Bound, Meaning};

/// The result of a condition. Between false and true are three ways to be undecided: a value is absent, it is
/// absent and has a default that could not be filled in (`Unfilled`), or evaluation failed.
///
/// The order matters: the result of `exists` is the greatest result of any item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Truth {
    False,
    Absent,
    Unfilled,
    Error,
    True,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

/// One case of a variable, held as a representative value: `Number(101)` can stand for all numbers above 100.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    Bool(bool),
    Number(Number),
    Text(String),
    /// A list or an object that is a constant of some rule, as canonical JSON.
    Constant(String),
    /// Any other list or object.
    Container,
    Absent,
    Error,
}

/// What one version's schema admits of a variable.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Range {
    pub is_optional: bool,
    pub can_fail: bool,
    pub kind: Kind,
    /// The strings of its `enum`.
    pub allowed: Option<Vec<String>>,
    pub bounds: Vec<(Bound, Number)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Int,
    Double,
    Text,
    Container,
    #[default]
    Any,
}

impl Range {
    pub fn admits(&self, case: &Case) -> bool {
        match (case, self.kind) {
            (Case::Absent, _) => self.is_optional,
            (Case::Error, _) => self.can_fail,
            (Case::Number(number), Kind::Int | Kind::Double | Kind::Any) => {
                let is_whole = number.as_f64().fract() == 0.0;
                (is_whole || self.kind != Kind::Int)
                    && self.bounds.iter().all(|(bound, limit)| bound.admits(number.cmp(limit)))
            }
            (Case::Text(text), Kind::Text) => {
                self.allowed.as_ref().is_none_or(|allowed| allowed.contains(text))
            }
            (_, Kind::Any)
            | (Case::Bool(_), Kind::Bool)
            | (Case::Constant(_) | Case::Container, Kind::Container) => true,
            _ => false,
        }
    }
}

/// Where an example puts a variable's value.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Argument(Vec<String>),
    /// What the string at this path of the arguments stands for.
    ValueOf(Meaning, Vec<String>),
    /// The fact's name, and the path in it.
    Fact(String, Vec<String>),
    Other,
}

pub struct Variable {
    pub source: Source,
    /// The values it can have in the old and in the new version. `None` where that version does not read it.
    pub ranges: [Option<Range>; 2],
    pub constants: BTreeSet<Case>,
    /// If the variable is the result of `list.exists(x, body)`: a key that identifies the list, and the body.
    pub quantifier: Option<(String, Formula)>,
}

impl Variable {
    /// Whether `case` stands for all the strings that no rule and no `enum` names.
    pub fn is_any_other_text(&self, case: &Case) -> bool {
        let mut allowed = self.ranges.iter().flatten().flat_map(|range| range.allowed.iter().flatten());
        matches!(case, Case::Text(text) if !self.constants.contains(case) && !allowed.any(|named| named == text))
    }

    /// A value from each of its cases that either version admits.
    pub fn cases(&self) -> Vec<Case> {
        let ranges = || self.ranges.iter().flatten();
        let limits = ranges().flat_map(|range| &range.bounds).map(|(_, limit)| Case::Number(*limit));
        let allowed = ranges().flat_map(|range| range.allowed.iter().flatten()).cloned().map(Case::Text);
        let mut cases: BTreeSet<_> = self.constants.iter().cloned().chain(limits).chain(allowed).collect();
        let numbers: Vec<_> = cases
            .iter()
            .filter_map(|case| if let Case::Number(number) = case { Some(*number) } else { None })
            .collect();
        cases.extend(numbers.iter().flat_map(|number| neighbours(*number)).map(Case::Number));
        let between = numbers.windows(2).map(|pair| pair[0].as_f64() / 2.0 + pair[1].as_f64() / 2.0);
        cases.extend(between.map(|middle| Case::Number(Number::from_f64(middle))));
        if numbers.is_empty() {
            cases.extend([Case::Number(Number::Signed(1)), Case::Number(Number::Float(0.5))]);
        }
        let mut other = "other".to_owned();
        while cases.contains(&Case::Text(other.clone())) {
            other.push('_');
        }
        cases.extend([
            Case::Text(other),
            Case::Bool(true),
            Case::Bool(false),
            Case::Container,
            Case::Absent,
            Case::Error,
        ]);
        cases.into_iter().filter(|case| ranges().any(|range| range.admits(case))).collect()
    }
}

/// The nearest integers on each side, or the nearest doubles where those lie further apart.
pub fn neighbours(number: Number) -> Vec<Number> {
    let double = number.as_f64();
    let whole = number.as_integer().map_or([double.floor() as i128, double.ceil() as i128], |whole| {
        [whole.saturating_sub(1), whole.saturating_add(1)]
    });
    let exact = |whole: i128| {
        i64::try_from(whole).map(Number::Signed).or_else(|_| u64::try_from(whole).map(Number::Unsigned)).ok()
    };
    let mut found: Vec<_> = whole.into_iter().filter_map(exact).collect();
    if double.abs() >= Number::MAX_EXACT as f64 {
        found.extend(
            [double.next_down(), double.next_up()]
                .into_iter()
                .filter(|next| next.is_finite())
                .map(Number::from_f64),
        );
    }
    found
}

/// A position among the variables.
pub type VariableId = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Constant(Truth),
    Not(Box<Formula>),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Choice(Box<[Formula; 3]>),
    /// Undecided if one of these variables is absent, and else the formula.
    Needs(Vec<VariableId>, Box<Formula>),
    Test(VariableId, Test),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    IsPresent,
    /// Compares a number with `limit`. `otherwise` is the answer for a value that is not a number.
    Compare {
        bound: Bound,
        limit: Number,
        otherwise: Truth,
    },
    /// Whether the value is one of `constants`. With `is_strict`, a value of another kind than the constants
    /// is an error. With `matches_containers`, every list or object passes the test.
    Among {
        constants: Vec<Case>,
        is_strict: bool,
        matches_containers: bool,
    },
}

impl Formula {
    pub fn negated(self) -> Self {
        if let Self::Not(inner) = self { *inner } else { Self::Not(Box::new(self)) }
    }

    pub fn choice(condition: Self, then: Self, otherwise: Self) -> Self {
        Self::Choice(Box::new([condition, then, otherwise]))
    }

    /// `formula`, unless `is_there` is undecided. `is_there` tests a value that may be absent, and is never true.
    pub fn if_there(is_there: Self, formula: Self) -> Self {
        Self::choice(is_there, Self::Constant(Truth::False), formula)
    }

    pub fn is_true(variable: VariableId) -> Self {
        Self::Test(
            variable,
            Test::Among { constants: vec![Case::Bool(true)], is_strict: true, matches_containers: false },
        )
    }
}

impl Test {
    pub fn answer(&self, case: &Case) -> Truth {
        match (self, case) {
            (_, Case::Error) => Truth::Error,
            (Self::IsPresent, _) => (*case != Case::Absent).into(),
            (_, Case::Absent) => Truth::Absent,
            (Self::Compare { bound, limit, .. }, Case::Number(number)) => {
                bound.admits(number.cmp(limit)).into()
            }
            (Self::Compare { otherwise, .. }, _) => *otherwise,
            (Self::Among { matches_containers: true, .. }, Case::Constant(_) | Case::Container) => {
                Truth::True
            }
            (Self::Among { constants, is_strict, .. }, _) => {
                let is_comparable =
                    |constant| std::mem::discriminant(constant) == std::mem::discriminant(case);
                if *is_strict && !constants.iter().all(is_comparable) {
                    Truth::Error
                } else {
                    constants.contains(case).into()
                }
            }
        }
    }
}

/// The test of `==` and of `in`.
pub fn among(constants: Vec<Case>) -> Test {
    Test::Among { constants, is_strict: true, matches_containers: false }
}
