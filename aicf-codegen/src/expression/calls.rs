//! Functions, methods and macros.

use std::sync::Arc;

use aicf_core::tables::{Calendar, Expr, Function, Id, Macro, Meaning, TextTest};
use aicf_core::text::{backticked, suggestion};

use super::checker::{Checked, Checker, Operand, Variable};
use super::mistake::{Mistake, Span, mistake};
use super::syntax::{Construct, Syntax, Word};
use super::{Member, Type, parse_duration};
use crate::schema::EcmaPattern;

/// Each function's name, with an example call to show in error messages.
const USAGE: [(&str, &str); 47] = [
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
    ("last", "args.lines.last()"),
    ("this", "tenant.refunds.this('month', 'Europe/Paris')"),
    ("decimal", "decimal(args.text)"),
    ("date", "date(now, 'Asia/Tokyo')"),
    ("email", "email(args.text)"),
    ("hostname", "hostname(args.text)"),
    ("ip", "ip(args.text)"),
    ("url", "url(args.text)"),
    ("path", "path(args.text)"),
    ("isIP", "isIP(args.text)"),
    ("isPublic", "args.address.isPublic()"),
    ("isWithin", "args.file.isWithin('/srv')"),
    ("getScheme", "args.url.getScheme()"),
    ("getHostname", "args.url.getHostname()"),
    ("getEscapedPath", "args.url.getEscapedPath()"),
    ("getDomain", "args.to.getDomain()"),
    ("getName", "args.file.getName()"),
    ("addMonths", "now.addMonths(1, 'Europe/Paris')"),
    ("getFullYear", "now.getFullYear('Europe/Paris')"),
    ("getMonth", "now.getMonth('Europe/Paris')"),
    ("getDate", "now.getDate('Europe/Paris')"),
    ("getDayOfMonth", "now.getDayOfMonth('Europe/Paris')"),
    ("getDayOfWeek", "now.getDayOfWeek('Europe/Paris')"),
    ("getDayOfYear", "now.getDayOfYear('Europe/Paris')"),
    ("getHours", "now.getHours('Europe/Paris')"),
    ("getMinutes", "now.getMinutes('Europe/Paris')"),
    ("getSeconds", "now.getSeconds('Europe/Paris')"),
    ("getMilliseconds", "now.getMilliseconds('Europe/Paris')"),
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
            (None, "timestamp", [source, zone @ ..]) if zone.len() <= 1 => {
                self.timestamp(source, zone.first())
            }
            (None, "date", [source, zone @ ..]) if zone.len() <= 1 => self.date(source, zone.first()),
            (None, "decimal", [source]) => self.constructor(Meaning::Decimal, source),
            (None, "email", [source]) => self.constructor(Meaning::Email, source),
            (None, "hostname", [source]) => self.constructor(Meaning::Hostname, source),
            (None, "ip", [source]) => self.constructor(Meaning::Ip, source),
            (None, "url", [source]) => self.constructor(Meaning::Uri, source),
            (None, "path", [source]) => self.constructor(Meaning::Path, source),
            (None, "isIP", [text]) => {
                self.text(text).map(|text| self.add(Expr::Call(Function::IsIp, text.id), Type::Bool))
            }
            (Some(address), "isPublic", []) => self.getter(Meaning::Ip, Function::IsPublic, address),
            (Some(uri), "getScheme", []) => self.getter(Meaning::Uri, Function::Scheme, uri),
            (Some(uri), "getHostname", []) => self.getter(Meaning::Uri, Function::Hostname, uri),
            (Some(uri), "getEscapedPath", []) => self.getter(Meaning::Uri, Function::EscapedPath, uri),
            (Some(address), "getDomain", []) => self.getter(Meaning::Email, Function::Domain, address),
            (Some(path), "getName", []) => self.getter(Meaning::Path, Function::FileName, path),
            (Some(value), "isWithin", [places]) => self.is_within(value, places),
            (Some(time), "addMonths", [count, zone @ ..]) if zone.len() <= 1 => {
                self.add_months(time, count, zone.first())
            }
            (Some(time), method, zone @ ([] | [_]))
                if let Ok(accessor) = method.parse()
                    && accessor <= Calendar::Milliseconds =>
            {
                self.accessor(accessor, time, zone.first())
            }
            (Some(list), "this", [period, zone @ ..]) if zone.len() <= 1 => {
                self.this(list, name, period, zone.first())
            }
            (Some(list), "last", []) => self.last(list),
            (Some(list), "all", [index, item, body]) => {
                self.comprehension(Macro::AllIndexed, list, &[index, item], body)
            }
            (Some(list), "exists", [index, item, body]) => {
                self.comprehension(Macro::ExistsIndexed, list, &[index, item], body)
            }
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
            (Some(list), "all", [variable, body]) => self.comprehension(Macro::All, list, &[variable], body),
            (Some(list), "exists", [variable, body]) => {
                self.comprehension(Macro::Exists, list, &[variable], body)
            }
            (Some(list), "exists_one", [variable, body]) => {
                self.comprehension(Macro::ExistsOne, list, &[variable], body)
            }
            (Some(list), "filter", [variable, body]) => {
                self.comprehension(Macro::Filter, list, &[variable], body)
            }
            (Some(list), "map", [variable, body]) => self.comprehension(Macro::Map, list, &[variable], body),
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
    pub fn fitting(&mut self, syntax: &Syntax, expected: &str, fits: fn(&Type) -> bool) -> Checked {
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

    pub fn text(&mut self, syntax: &Syntax) -> Checked {
        self.fitting(syntax, "a string", Type::may_be_text).map(|operand| self.as_text(operand))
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
        let operand =
            self.fitting(operand.keys().as_ref().unwrap_or(operand), "a string, a list or a map", has_size)?;
        let operand = self.as_text(operand);
        Ok(self.add(Expr::Call(Function::Size, operand.id), Type::Int))
    }

    fn number_from(&mut self, source: &Syntax, function: Function, ty: Type) -> Checked {
        let operand = match function {
            Function::Int => {
                let is_source = |ty: &Type| ty.is_number() || ty.may_be_text() || *ty == Type::Timestamp;
                self.fitting(source, "a number, a string or a timestamp", is_source)?
            }
            _ => self.fitting(source, "a number or a string", |ty| ty.is_number() || ty.may_be_text())?,
        };
        let id = match &operand.ty {
            _ if function == Function::Double => operand.id,
            Type::Double => self.as_double(operand.id),
            from if from.is_decimal() => {
                self.add(Expr::Call(Function::Read(Meaning::Decimal), operand.id), from.clone()).id
            }
            _ => self.as_timestamp(operand).id,
        };
        Ok(self.add(Expr::Call(function, id), ty))
    }

    fn last(&mut self, list: &Syntax) -> Checked {
        let Operand { id, ty, path } = self.fitting(list, "a list", |ty| matches!(ty, Type::List(_)))?;
        let item =
            if let Type::List(item) = ty { *item } else { Member { ty: Type::Dynamic, is_optional: true } };
        let path = path.map(|path| [path, vec!["last".to_owned()]].concat());
        Ok(Operand { path, ..self.add_member(Expr::Call(Function::Last, id), item) })
    }

    fn text_test(&mut self, test: TextTest, text: &Syntax, part: &Syntax) -> Checked {
        let (whole, wanted) = (self.text(text)?, self.text(part)?);
        let expr = match whole.ty.meaning() {
            Some(meaning @ (Meaning::Email | Meaning::Hostname)) => {
                Expr::TextTestAs(meaning, test, whole.id, wanted.id)
            }
            // A uuid is held in lower case, so the other side's capitals could never match.
            _ if whole.ty.is_uuid() || wanted.ty.is_uuid() => {
                Expr::TextTestAs(Meaning::Uuid, test, whole.id, wanted.id)
            }
            _ => Expr::TextTest(test, whole.id, wanted.id),
        };
        Ok(self.add(expr, Type::Bool))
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
        let has_numbers = |ty: &Type| matches!(ty, Type::List(item) if item.ty.is_number() || item.ty.is_decimal() || item.ty.is_open());
        let list = self.fitting(list, "a list of numbers, which `map` can make", has_numbers)?;
        let ty = if let Type::List(item) = list.ty { item.ty } else { Type::Dynamic };
        if ty.is_decimal() {
            return Ok(
                self.add(Expr::Call(Function::SumOfDecimals, list.id), Type::text_of(Meaning::Decimal))
            );
        }
        let function = if ty == Type::Double { Function::SumOfDoubles } else { Function::Sum };
        Ok(self.add(Expr::Call(function, list.id), if ty == Type::Nothing { Type::Int } else { ty }))
    }

    /// `variables` has the item's name, after the index's if there is one.
    fn comprehension(
        &mut self,
        kind: Macro,
        source: &Syntax,
        variables: &[&Syntax],
        body: &Syntax,
    ) -> Checked {
        let keys = source.keys();
        let source = keys.as_ref().unwrap_or(source);
        let Operand { id: list, ty, path } = match variables {
            [_] => {
                self.fitting(source, "a list or a map", |ty| ty.is_map() || matches!(ty, Type::List(_)))?
            }
            _ => self.fitting(source, "a list", |ty| matches!(ty, Type::List(_)))?,
        };
        let item = match ty {
            Type::List(item) => *item,
            ty if ty.is_map() => Member { ty: Type::TEXT, is_optional: false },
            _ => Member { ty: Type::Dynamic, is_optional: true },
        };
        let outside = self.variables.len();
        for (position, variable) in variables.iter().enumerate() {
            let is_new = |name: &&str| self.variables[outside..].iter().all(|other| other.name != *name);
            let Some(name) = variable.as_name().filter(is_new).map(str::to_owned) else {
                let help =
                    "write it as in `list.exists(item, item > 0)`, or `list.exists(i, item, item > i)`";
                return mistake(&variable.span, "the first argument names the item", help);
            };
            self.variables.push(if position + 1 < variables.len() {
                Variable { name, item: Member { ty: Type::Int, is_optional: false }, path: None, list: None }
            } else {
                let path = path.clone().map(|path| [path, vec![format!("item {list}")]].concat());
                Variable { name, item: item.clone(), path, list: Some(list) }
            });
        }
        let (body, ty) = match kind {
            Macro::Map => self.operand(body).map(|mapped| (mapped.id, Type::list_of(mapped.ty)))?,
            Macro::Filter => (self.boolean(body, "a filter's test")?, Type::List(Box::new(item))),
            _ => (self.boolean(body, "the test of each item")?, Type::Bool),
        };
        self.variables.truncate(outside);
        Ok(self.add(Expr::Macro(kind, list, body), ty))
    }

    fn within(&mut self, list: &Syntax, method: &Word, window: &Syntax) -> Checked {
        match duration(window)? {
            nanos @ 1.. => self.windowed(list, method, nanos),
            _ => mistake(&window.span, "this window would always be empty", "give a duration above zero"),
        }
    }

    /// The entries of the last `nanos` of a list of history.
    pub fn windowed(&mut self, list: &Syntax, method: &Word, nanos: i64) -> Checked {
        let Some((scope, name)) = self.history_list(list) else {
            self.operand(list)?;
            let help = "write it as in `user.refunds.within('24h')` or `user.refunds.this('month')`";
            return mistake(
                &method.span,
                format!("`{}` goes directly on a list of history", method.text),
                help,
            );
        };
        self.history(scope, name, Some(nanos))
    }
}

fn duration(syntax: &Syntax) -> Result<i64, Mistake> {
    let help = "write a literal such as '90s', '1h30m' or '7d', of at most 292 years";
    syntax
        .as_text()
        .and_then(parse_duration)
        .map_or_else(|| mistake(&syntax.span, "this is no duration", help), Ok)
}
