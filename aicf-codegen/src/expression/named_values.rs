//! `constants.NAME` and `variables.NAME`. Their text is put into the expression before it is checked, so a rule
//! means, digests and diffs the same as if its author had written it out.

use std::collections::{BTreeMap, BTreeSet};

use aicf_core::json::{Json, Kind};
use aicf_core::tables::Arithmetic;
use aicf_core::text::{backticked, suggestion};

use super::lexer::tokens;
use super::mistake::{Mistake, Span, Undeclared, mistake};
use super::origins::Origins;
use super::parser::{MAX_BYTES, Parsed, parse, parse_text, too_long};
use super::syntax::{Construct, Operator, Syntax, Word};
use crate::source::Spot;

/// The names that one file can use: its own, and those of `aicf.yaml`.
#[derive(Default)]
pub struct NamedValues<'n> {
    pub outer: Option<&'n NamedValues<'n>>,
    pub constants: BTreeMap<String, Spot>,
    /// Each with its own names written out already. `None` marks one that has a mistake.
    pub variables: BTreeMap<String, Option<Parsed>>,
}

/// How tightly a construct binds. An operand that binds less tightly than its place asks for needs parentheses.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Choice,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Prefix,
    Member,
}

impl NamedValues<'_> {
    fn scopes(&self) -> impl Iterator<Item = &NamedValues<'_>> {
        [self].into_iter().chain(self.outer)
    }

    /// Parses `source` with each constant and variable written out.
    pub fn parse(&self, source: &str) -> Result<Parsed, Mistake> {
        let written = parse(source)?;
        let mut expansion =
            Expansion { names: self, source, text: String::new(), copied: 0, origins: Origins::default() };
        expansion.visit(&written.root, Binding::Choice, &mut Vec::new())?;
        let Expansion { text, copied, origins, .. } = expansion;
        if origins.0.is_empty() {
            return Ok(written);
        }
        match parse_text(&(text + &source[copied..]), true) {
            Ok(parsed) => Ok(Parsed { origins, ..parsed }),
            Err(mistake) => Err(Mistake { span: origins.written(&mistake.span), ..mistake }),
        }
    }
}

struct Expansion<'e> {
    names: &'e NamedValues<'e>,
    source: &'e str,
    /// The result so far, which stands for the first `copied` bytes of `source`.
    text: String,
    copied: usize,
    origins: Origins,
}

impl<'e> Expansion<'e> {
    /// `bound` has the variables of the macros around `syntax`.
    fn visit<'s>(
        &mut self,
        syntax: &'s Syntax,
        needed: Binding,
        bound: &mut Vec<&'s str>,
    ) -> Result<(), Mistake> {
        if let Some(value) = self.constant(syntax, bound)? {
            let mut text = String::new();
            write_literal(&mut text, value).map_or_else(|| null_constant(&syntax.span), Ok)?;
            return self.replace(&syntax.span, &text, false);
        }
        if let Some(name) = member_of("variables", syntax, bound) {
            let variable = self.variable(name, bound)?;
            return self.replace(
                &syntax.span,
                &one_line(&variable.source),
                binding_of(&variable.root) < needed,
            );
        }
        let declared = macro_variables(syntax);
        let operands = syntax.construct.operands();
        for (position, operand) in operands.iter().enumerate() {
            // A macro's variables are visible only in its last argument.
            let outside = bound.len();
            if position + 1 == operands.len() {
                bound.extend(&declared);
            }
            self.visit(operand, needed_by(syntax, position), bound)?;
            bound.truncate(outside);
        }
        Ok(())
    }

    /// The value, if `syntax` is a constant or a member of one, such as `constants.monthly.free`.
    fn constant(&self, syntax: &Syntax, bound: &[&str]) -> Result<Option<Json<'e>>, Mistake> {
        if let Some(name) = member_of("constants", syntax, bound) {
            let found = self.names.scopes().find_map(|scope| scope.constants.get(&name.text));
            let known = self.names.scopes().flat_map(|scope| scope.constants.keys());
            return found.map(|spot| Some(spot.json())).ok_or_else(|| unknown("constant", name, known));
        }
        let Construct::Select(table, name) = &syntax.construct else { return Ok(None) };
        Ok(self.constant(table, bound)?.and_then(|table| table.get(&name.text)))
    }

    fn variable(&self, name: &Word, bound: &[&str]) -> Result<&'e Parsed, Mistake> {
        let known = self.names.scopes().flat_map(|scope| scope.variables.keys());
        let found = self.names.scopes().find_map(|scope| scope.variables.get(&name.text));
        let Some(variable) = found.ok_or_else(|| unknown("variable", name, known))? else {
            return mistake(
                &name.span,
                format!("the variable {} has a mistake", backticked(&name.text)),
                "correct that first",
            );
        };
        match free_names(&variable.root).into_iter().find(|free| bound.contains(free)) {
            Some(hidden) => mistake(
                &name.span,
                format!("the variable reads `{hidden}`, which a macro around it gives another meaning"),
                "give the macro's variable another name",
            ),
            None => Ok(variable),
        }
    }

    fn replace(&mut self, name: &Span, text: &str, binds_too_loosely: bool) -> Result<(), Mistake> {
        let is_in_parentheses = self.source[..name.start].trim_end().ends_with('(')
            && self.source[name.end..].trim_start().starts_with(')');
        self.text.push_str(&self.source[self.copied..name.start]);
        let start = self.text.len();
        self.text.extend(if binds_too_loosely && !is_in_parentheses {
            ["(", text, ")"]
        } else {
            ["", text, ""]
        });
        self.origins.0.push((start..self.text.len(), name.clone()));
        self.copied = name.end;
        if self.text.len() > MAX_BYTES { too_long(name) } else { Ok(()) }
    }
}

/// The name, if `syntax` is `root.NAME` and no macro's variable hides `root`.
fn member_of<'s>(root: &str, syntax: &'s Syntax, bound: &[&str]) -> Option<&'s Word> {
    let Construct::Select(object, name) = &syntax.construct else { return None };
    (object.as_name() == Some(root) && !bound.contains(&root)).then_some(name)
}

fn unknown<'k>(what: &str, name: &Word, known: impl Iterator<Item = &'k String>) -> Mistake {
    let introduction =
        format!("declare it under `{what}s` in this file or in `aicf.yaml`, before its use; those here are");
    Mistake {
        span: name.span.clone(),
        message: format!("no {what} is called {}", backticked(&name.text)),
        help: suggestion(&name.text, known.map(String::as_str), &introduction),
        undeclared: Some(Undeclared::NamedValue),
    }
}

fn null_constant(span: &Span) -> Result<(), Mistake> {
    mistake(
        span,
        "this constant holds a null, which no condition can",
        "give it a value, or leave that member out",
    )
}

/// The variables that a macro declares: `i` and `x` for `list.all(i, x, x > i)`.
fn macro_variables(syntax: &Syntax) -> Vec<&str> {
    match &syntax.construct {
        Construct::Call { target: Some(_), name, arguments }
            if ["all", "exists", "exists_one", "filter", "map"].contains(&name.text.as_str()) =>
        {
            arguments.iter().rev().skip(1).filter_map(Syntax::as_name).collect()
        }
        _ => Vec::new(),
    }
}

/// The names that `syntax` reads and does not declare itself.
fn free_names(syntax: &Syntax) -> BTreeSet<&str> {
    let declared = macro_variables(syntax);
    let mut names: BTreeSet<_> = syntax.as_name().into_iter().collect();
    for (position, operand) in syntax.construct.operands().into_iter().enumerate() {
        names
            .extend(free_names(operand).into_iter().filter(|name| position == 0 || !declared.contains(name)));
    }
    names
}

fn binding_of(syntax: &Syntax) -> Binding {
    match &syntax.construct {
        Construct::Choice(_) => Binding::Choice,
        Construct::Or(_) => Binding::Or,
        Construct::And(_) => Binding::And,
        Construct::Binary(Operator::Compare(_) | Operator::In, _) => Binding::Comparison,
        Construct::Binary(Operator::Arithmetic(Arithmetic::Add | Arithmetic::Subtract), _) => Binding::Sum,
        Construct::Binary(..) => Binding::Product,
        Construct::Not(_) | Construct::Negate(_) => Binding::Prefix,
        _ => Binding::Member,
    }
}

/// How tightly the operand of `syntax` at `position` must bind.
fn needed_by(syntax: &Syntax, position: usize) -> Binding {
    match (&syntax.construct, position, binding_of(syntax)) {
        (Construct::Choice(_), 0 | 1, _) => Binding::Or,
        // `a - (b - c)` is not `a - b - c`, so a right operand must bind more tightly than its operator.
        (Construct::Binary(..), 1, Binding::Comparison) => Binding::Sum,
        (Construct::Binary(..), 1, Binding::Sum) => Binding::Product,
        (Construct::Binary(..), 1, _) => Binding::Prefix,
        (Construct::Select(..) | Construct::Index(..) | Construct::Call { target: Some(_), .. }, 0, _) => {
            Binding::Member
        }
        (_, _, Binding::Member) => Binding::Choice,
        (_, _, own) => own,
    }
}

/// `source` with no comment and no line break, so that it can stand inside another expression.
fn one_line(source: &str) -> String {
    let mut text = String::new();
    let mut end = 0;
    for (_, span) in tokens(source).unwrap_or_default() {
        if span.start > end && !text.is_empty() {
            text.push(' ');
        }
        end = span.end;
        text.push_str(&source[span]);
    }
    text
}

/// Writes a constant as a literal. It gives `None` if there is a null in it.
fn write_literal(out: &mut String, value: Json<'_>) -> Option<()> {
    match value.kind() {
        Kind::Null => return None,
        Kind::Bool(_) | Kind::Number(_) => out.push_str(&value.to_text()),
        Kind::String(text) => {
            out.push('\'');
            for letter in text.chars() {
                match letter {
                    '\'' | '\\' => out.extend(['\\', letter]),
                    _ if letter.is_control() => out.push_str(&format!("\\u{:04x}", u32::from(letter))),
                    _ => out.push(letter),
                }
            }
            out.push('\'');
        }
        Kind::Array | Kind::Object => {
            out.push(if value.is_array() { '[' } else { '{' });
            for (position, part) in value.contents().enumerate() {
                let follows_key = value.is_object() && position % 2 == 1;
                out.push_str(if follows_key {
                    ": "
                } else if position > 0 {
                    ", "
                } else {
                    ""
                });
                write_literal(out, part)?;
            }
            out.push(if value.is_array() { ']' } else { '}' });
        }
    }
    Some(())
}
