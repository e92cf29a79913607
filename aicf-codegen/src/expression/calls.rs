//! Functions, methods and macros.

use std::sync::Arc;

use aicf_core::tables::{Expr, Function, Id, Macro, TextTest};
use aicf_core::text::{backticked, suggestion};
use aicf_core::time::Timestamp;

use super::checker::{Checked, Checker, Operand, Variable};
use super::mistake::{Mistake, Span, mistake};
use super::syntax::{Construct, Syntax, Word};
use super::{Member, Type, parse_duration};
use crate::schema::EcmaPattern;

/// Each function's name, with an example call to show in error messages.
const USAGE: [(&str, &str); 19] = [
    ("has", "has(args.note)"),
    ("size", "size(args.lines)"),
    ("int", "int(args.text)"),
    ("double", "double(args.text)"),
    ("timestamp", "timestamp(args.due)"),
    ("duration", "duration('1h30m')"),
    ("startsWith", "args.name.startsWith('a')"),
    ("endsWith", "args.name.endsWith('a')"),
    ("contains", "args.name.contains('a')"),
    ("lowerAscii", "args.name.lowerAscii()"),
    ("matches", "args.name.matches('^[a-z]+$')"),
    ("sum", "args.amounts.sum()"),
    ("all", "args.lines.all(line, line.quantity > 0)"),
    ("exists", "args.lines.exists(line, line.quantity > 0)"),
    ("exists_one", "args.lines.exists_one(line, line.quantity > 0)"),
    ("filter", "args.lines.filter(line, line.quantity > 0)"),
    ("map", "args.lines.map(line, line.quantity)"),
    ("said", "caller.said(args.to)"),
    ("within", "user.refunds.within('24h')"),
];

impl Checker<'_> {
    pub fn call(
        &mut self,
        target: Option<&Syntax>,
        name: &Word,
        arguments: &[Syntax],
        span: &Span,
    ) -> Checked {
        match (target, name.text.as_str(), arguments) {
            (None, "has", [member]) => self.has(member, span),
            (None, "size", [operand]) | (Some(operand), "size", []) => self.size(operand),
            (None, "int", [operand]) => self.number_from(operand, Function::Int, Type::Int),
            (None, "double", [operand]) => self.number_from(operand, Function::Double, Type::Double),
            (None, "timestamp", [text]) => self.timestamp(text),
            (None, "duration", [text]) => {
                duration(text).map(|nanos| self.add(Expr::Duration(nanos), Type::Duration))
            }
            (Some(text), "startsWith", [part]) => self.text_test(TextTest::StartsWith, text, part),
            (Some(text), "endsWith", [part]) => self.text_test(TextTest::EndsWith, text, part),
            (Some(text), "contains", [part]) => self.text_test(TextTest::Contains, text, part),
            (Some(text), "lowerAscii", []) => {
                self.text(text).map(|text| self.add(Expr::Call(Function::LowerAscii, text.id), Type::TEXT))
            }
            (Some(text), "matches", [pattern]) | (None, "matches", [text, pattern]) => {
                self.matches(text, pattern)
            }
            (Some(list), "sum", []) => self.sum(list),
            (Some(list), "all", [variable, body]) => self.comprehension(Macro::All, list, variable, body),
            (Some(list), "exists", [variable, body]) => {
                self.comprehension(Macro::Exists, list, variable, body)
            }
            (Some(list), "exists_one", [variable, body]) => {
                self.comprehension(Macro::ExistsOne, list, variable, body)
            }
            (Some(list), "filter", [variable, body]) => {
                self.comprehension(Macro::Filter, list, variable, body)
            }
            (Some(list), "map", [variable, body]) => self.comprehension(Macro::Map, list, variable, body),
            (Some(caller), "said", [text]) if self.root_name(caller) == Some("caller") => {
                self.text(text).map(|text| self.add(Expr::Call(Function::Said, text.id), Type::Bool))
            }
            (Some(list), "within", [window]) => self.within(list, name, window),
            (_, written, _) => match USAGE.iter().find(|(known, _)| *known == written) {
                Some((_, usage)) => mistake(
                    &name.span,
                    format!("`{written}` is not called like this"),
                    format!("write it as in `{usage}`"),
                ),
                None => {
                    let help = suggestion(written, USAGE.map(|(known, _)| known), "the functions are");
                    mistake(
                        &name.span,
                        format!("aicf's subset of CEL has no function {}", backticked(written)),
                        help,
                    )
                }
            },
        }
    }

    /// Checks `syntax`, and fails unless `fits` accepts its type or the type is unknown. `expected` describes
    /// the accepted types for the error message, as in "a string".
    fn fitting(&mut self, syntax: &Syntax, expected: &str, fits: fn(&Type) -> bool) -> Checked {
        let operand = self.operand(syntax)?;
        if operand.ty.is_open() || fits(&operand.ty) {
            return Ok(operand);
        }
        mistake(
            &syntax.span,
            format!("{} is {}", self.source(&syntax.span), operand.ty),
            format!("this place takes {expected}"),
        )
    }

    fn text(&mut self, syntax: &Syntax) -> Checked {
        self.fitting(syntax, "a string", Type::may_be_text)
    }

    fn has(&mut self, member: &Syntax, span: &Span) -> Checked {
        if !matches!(member.construct, Construct::Select(..)) || self.history_list(member).is_some() {
            let help = "write it as in `has(args.note)`; for a key of a map, `'key' in map`; for history, `size(..) > 0`";
            return mistake(span, "`has` takes a property", help);
        }
        let unguarded = self.typed.unguarded.clone();
        let operand = self.operand(member)?;
        self.typed.unguarded = unguarded;
        self.guards.extend(operand.path);
        Ok(self.add(Expr::Has(operand.id), Type::Bool))
    }

    fn size(&mut self, operand: &Syntax) -> Checked {
        let has_size = |ty: &Type| ty.may_be_text() || ty.is_map() || matches!(ty, Type::List(_));
        let operand = self.fitting(operand, "a string, a list or a map", has_size)?;
        Ok(self.add(Expr::Call(Function::Size, operand.id), Type::Int))
    }

    fn number_from(&mut self, operand: &Syntax, function: Function, ty: Type) -> Checked {
        let operand =
            self.fitting(operand, "a number or a string", |ty| ty.is_number() || ty.may_be_text())?;
        let id = if (function, &operand.ty) == (Function::Int, &Type::Double) {
            self.as_double(operand.id)
        } else {
            operand.id
        };
        Ok(self.add(Expr::Call(function, id), ty))
    }

    fn timestamp(&mut self, text: &Syntax) -> Checked {
        if text.as_text().is_some_and(|literal| Timestamp::parse(literal).is_none()) {
            return mistake(
                &text.span,
                "this is no timestamp",
                "write it as in '2030-01-31T09:30:00Z', in the years 1 to 9999",
            );
        }
        let text = self.fitting(text, "a string", |ty| ty.may_be_text() || *ty == Type::Timestamp)?;
        Ok(self.add(Expr::Call(Function::Timestamp, text.id), Type::Timestamp))
    }

    fn text_test(&mut self, test: TextTest, text: &Syntax, part: &Syntax) -> Checked {
        let (whole, wanted) = (self.text(text)?, self.text(part)?);
        let (whole, wanted) = (self.in_case_of(&whole, &wanted.ty), self.in_case_of(&wanted, &whole.ty));
        Ok(self.add(Expr::TextTest(test, whole, wanted), Type::Bool))
    }

    fn matches(&mut self, text: &Syntax, pattern: &Syntax) -> Checked {
        let text = self.text(text)?;
        let Some(source) = pattern.as_text() else {
            return mistake(
                &pattern.span,
                "a pattern must be a literal",
                "write it in quotes, or use `contains`",
            );
        };
        match EcmaPattern::new(source) {
            Ok(compiled) => self.typed.patterns.push(Arc::new(compiled)),
            Err(cause) => {
                return mistake(
                    &pattern.span,
                    format!("the pattern does not compile: {cause}"),
                    "write it as JavaScript would take it, with no flags",
                );
            }
        }
        Ok(self.add(Expr::Matches(text.id, self.typed.patterns.len() as Id - 1), Type::Bool))
    }

    fn sum(&mut self, list: &Syntax) -> Checked {
        let has_numbers =
            |ty: &Type| matches!(ty, Type::List(item) if item.ty.is_number() || item.ty.is_open());
        let list = self.fitting(list, "a list of numbers, which `map` can make", has_numbers)?;
        let ty = if let Type::List(item) = list.ty { item.ty } else { Type::Dynamic };
        let function = if ty == Type::Double { Function::SumOfDoubles } else { Function::Sum };
        Ok(self.add(Expr::Call(function, list.id), if ty == Type::Nothing { Type::Int } else { ty }))
    }

    fn comprehension(&mut self, kind: Macro, list: &Syntax, variable: &Syntax, body: &Syntax) -> Checked {
        let Operand { id: list, ty, path } =
            self.fitting(list, "a list or a map", |ty| ty.is_map() || matches!(ty, Type::List(_)))?;
        let Some(name) = variable.as_name() else {
            return mistake(
                &variable.span,
                "the first argument names the item",
                "write it as in `list.exists(item, item > 0)`",
            );
        };
        let item = match ty {
            Type::List(item) => *item,
            ty if ty.is_map() => Member { ty: Type::TEXT, is_optional: false },
            _ => Member { ty: Type::Dynamic, is_optional: true },
        };

        let path = path.map(|path| [path, vec![format!("item {list}")]].concat());
        self.variables.push(Variable {
            name: name.to_owned(),
            item: item.clone(),
            path,
            is_constant: self.is_constant(list),
        });
        let (body, ty) = match kind {
            Macro::Map => self.operand(body).map(|mapped| (mapped.id, Type::list_of(mapped.ty)))?,
            Macro::Filter => (self.boolean(body, "a filter's test")?, Type::List(Box::new(item))),
            Macro::All | Macro::Exists | Macro::ExistsOne => {
                (self.boolean(body, "the test of each item")?, Type::Bool)
            }
        };
        self.variables.pop();
        Ok(self.add(Expr::Macro(kind, list, body), ty))
    }

    fn within(&mut self, list: &Syntax, method: &Word, window: &Syntax) -> Checked {
        let Some((scope, name)) = self.history_list(list) else {
            self.operand(list)?;
            return mistake(
                &method.span,
                "`within` goes directly on a list of history",
                "write it as in `user.refunds.within('24h')`",
            );
        };
        match duration(window)? {
            nanos @ 1.. => self.history(scope, name, Some(nanos)),
            _ => mistake(&window.span, "this window would always be empty", "give a duration above zero"),
        }
    }
}

fn duration(syntax: &Syntax) -> Result<i64, Mistake> {
    let help = "write a literal such as '90s', '1h30m' or '7d', of at most 292 years";
    syntax
        .as_text()
        .and_then(parse_duration)
        .map_or_else(|| mistake(&syntax.span, "this is no duration", help), Ok)
}
