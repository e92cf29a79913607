//! Comparisons, `in` and arithmetic.

use aicf_core::format::read;
use aicf_core::json::Number;
use aicf_core::tables::{Arithmetic, Comparison, Expr, Function, Id, Meaning, Reading, Text};
use aicf_core::text::{backticked, suggestion};

use super::Type;
use super::checker::{Checked, Checker, Operand};
use super::mistake::{Mistake, Span, mistake};
use super::syntax::{Operator, Syntax};

impl Checker<'_> {
    pub fn binary(&mut self, operator: Operator, [left, right]: &[Syntax; 2], span: &Span) -> Checked {
        if let (Operator::In, Some(keys)) = (operator, right.keys()) {
            let (item, keys) = (self.text(left)?, self.operand(&keys)?);
            let expr = self.search_of_literals(item.id, keys.id).unwrap_or(Expr::In(item.id, keys.id));
            return Ok(self.add(expr, Type::Bool));
        }
        let (first, second) = (self.operand(left)?, self.operand(right)?);
        match operator {
            Operator::Compare(comparison) => self.comparison(comparison, first, second, span),
            Operator::In => self.membership(first, second, span),
            Operator::Arithmetic(operator) if first.ty.is_decimal() || second.ty.is_decimal() => {
                self.decimal_arithmetic(operator, [first, second], span)
            }
            Operator::Arithmetic(operator) => self.arithmetic(operator, first, second, span),
        }
    }

    fn comparison(&mut self, comparison: Comparison, left: Operand, right: Operand, span: &Span) -> Checked {
        let is_equality = !matches!(comparison, Comparison::Order(_));
        let expr = match self.check_sides(&left, &right, is_equality, span)? {
            Some(reading) => {
                if reading.meaning == Meaning::Decimal {
                    self.read_decimal_literal(left.id);
                    self.read_decimal_literal(right.id);
                }
                Expr::CompareAs(reading, comparison, left.id, right.id)
            }
            None => Expr::Compare(comparison, left.id, right.id),
        };
        Ok(self.add(expr, Type::Bool))
    }

    /// Checks that two values can be compared, and says how they are read if that is by their meaning.
    fn check_sides(
        &self,
        left: &Operand,
        right: &Operand,
        is_equality: bool,
        span: &Span,
    ) -> Result<Option<Reading>, Mistake> {
        let reading =
            self.reading(left, right, span)?.filter(|reading| is_equality || is_ordered(reading.meaning));
        let meaning = reading.map(|reading| reading.meaning);
        let as_read = |ty: &Type| match (meaning, ty.innermost()) {
            (Some(Meaning::Decimal), Type::Int | Type::Double)
            | (Some(Meaning::DateTime), Type::Timestamp) => ty.with_innermost(Type::TEXT),
            _ => ty.clone(),
        };
        require_comparable(&as_read(&left.ty), &as_read(&right.ty), is_equality, span)?;
        for (side, other) in [(left, right), (right, left)] {
            meaning.map_or(Ok(()), |meaning| self.require_literals_of(side.id, meaning))?;
            if is_equality {
                self.require_allowed(side.id, other.ty.innermost())?;
            }
        }
        Ok(reading)
    }

    /// Refuses a string literal of the node `id` that a value of `ty` can never equal, such as `'EURO'` when the
    /// schema has `enum: [EUR, USD]`.
    fn require_allowed(&self, id: Id, ty: &Type) -> Result<(), Mistake> {
        let Type::Text { allowed: Some(allowed), meaning, .. } = ty else { return Ok(()) };
        if !matches!(self.expr(id), Expr::Text(_) | Expr::List(_) | Expr::Lookup(..)) {
            return Ok(());
        }
        let is_same = |one: &str, other: &str| {
            one == other
                || meaning.is_some_and(|meaning| {
                    read(meaning, one).is_ok_and(|one| Ok(one) == read(meaning, other))
                })
        };
        match self
            .typed
            .literals(id)
            .into_iter()
            .find(|(text, _)| !allowed.iter().any(|value| is_same(value, text)))
        {
            Some((text, node)) => {
                let help = suggestion(text, allowed.iter().map(String::as_str), "its values are");
                mistake(&node.span, format!("the other side is never {}", backticked(text)), help)
            }
            None => Ok(()),
        }
    }

    fn membership(&mut self, mut item: Operand, container: Operand, span: &Span) -> Checked {
        let member = match &container.ty {
            Type::List(member) => Some(member.ty.clone()),
            ty if ty.is_open() => None,
            ty if ty.is_map() && item.ty.may_be_text() => None,
            ty => {
                let message = format!("`in` cannot look for {} in {ty}", item.ty);
                return mistake(
                    span,
                    message,
                    "it takes an item and a list, or a string and a map; for a part of a string, use `contains`",
                );
            }
        };
        match member {
            Some(ty) => {
                if let Some(reading) =
                    self.check_sides(&item, &Operand { ty, ..container.clone() }, true, span)?
                {
                    return Ok(self.add(Expr::InAs(reading, item.id, container.id), Type::Bool));
                }
            }
            // An untyped value that turns out to be a list is searched by meaning too.
            None if let Some(meaning) = item.ty.meaning().filter(|_| container.ty.is_open()) => {
                let reading = Reading { meaning, is_plain: (false, true) };
                return Ok(self.add(Expr::InAs(reading, item.id, container.id), Type::Bool));
            }
            None => item = self.as_text(item),
        }
        let expr = self.search_of_literals(item.id, container.id).unwrap_or(Expr::In(item.id, container.id));
        Ok(self.add(expr, Type::Bool))
    }

    /// Turns `x in ['b', 'a']` into a search of a sorted list, if the items are all string literals or all
    /// number literals. The list and its items were the last nodes to be added, and are removed.
    fn search_of_literals(&mut self, item: Id, list: Id) -> Option<Expr> {
        let Expr::List(ids) = self.expr(list) else { return None };
        let first = *ids.first()?;
        let literals = || ids.iter().map(|id| self.expr(*id));
        let texts =
            literals().map(|expr| if let Expr::Text(text) = expr { Some(text.clone()) } else { None });
        let numbers = literals().map(|expr| match expr {
            Expr::Int(value) => Some(Number::Signed(*value)),
            Expr::Double(bits) => Some(Number::Float(f64::from_bits(*bits))),
            _ => None,
        });
        let expr = match texts.collect::<Option<Vec<Text>>>() {
            Some(texts) => Expr::InTexts(item, sorted(texts).into()),
            None => Expr::InNumbers(item, sorted(numbers.collect::<Option<_>>()?).into()),
        };
        self.typed.nodes.truncate(first as usize);
        Some(expr)
    }

    fn arithmetic(&mut self, operator: Arithmetic, left: Operand, right: Operand, span: &Span) -> Checked {
        // A `date-time` stands for a timestamp, except where `+` joins it to another string.
        let joins_text = operator == Arithmetic::Add && left.ty.may_be_text() && right.ty.may_be_text();
        let (left, right) =
            if joins_text { (left, right) } else { (self.as_timestamp(left), self.as_timestamp(right)) };
        let mut ty = result_of(operator, &left.ty, &right.ty);
        if let (Some(Type::List(_)), Type::List(_), Type::List(_)) = (&ty, &left.ty, &right.ty) {
            ty = self.common_type(&[left.clone(), right.clone()])?.or(ty);
        }
        let Some(ty) = ty else {
            let verb = match operator {
                Arithmetic::Add => "`+`",
                Arithmetic::Subtract => "`-`",
                Arithmetic::Multiply => "`*`",
                Arithmetic::Divide => "`/`",
                Arithmetic::Remainder => "`%`",
            };
            return mistake(
                span,
                format!("{verb} does not take {} and {}", left.ty, right.ty),
                advice(&left.ty, &right.ty),
            );
        };
        // The runtime computes in doubles if either side is one, so converting one side is enough.
        let is_literal = |id| matches!(self.expr(id), Expr::Int(_) | Expr::Double(_));
        let (left, right) = match ty {
            Type::Double if is_literal(right.id) || !left.ty.is_number() => {
                (left.id, self.as_double(right.id))
            }
            Type::Double => (self.as_double(left.id), right.id),
            Type::List(_) => (self.converted(left, &ty), self.converted(right, &ty)),
            _ => (left.id, right.id),
        };
        Ok(self.add(Expr::Arithmetic(operator, left, right), ty))
    }

    pub fn negation(&mut self, syntax: &Syntax) -> Checked {
        let operand = self.operand(syntax)?;
        if operand.ty.is_decimal() {
            let zero = self.add(Expr::Int(0), Type::Int);
            return self.decimal_arithmetic(Arithmetic::Subtract, [zero, operand], &syntax.span);
        }
        let id = match operand.ty {
            Type::Double => self.as_double(operand.id),
            Type::Int | Type::Dynamic | Type::Nothing => operand.id,
            ty => {
                return mistake(
                    &syntax.span,
                    format!("`-` does not take {ty}"),
                    "it negates a number; `!` negates a boolean",
                );
            }
        };
        Ok(self.add(Expr::Call(Function::Negate, id), operand.ty))
    }
}

fn sorted<T: Ord>(mut values: Vec<T>) -> Vec<T> {
    values.sort_unstable();
    values.dedup();
    values
}

/// Decimals and times are ordered by value. Ordering any other string orders its text.
pub fn is_ordered(meaning: Meaning) -> bool {
    matches!(meaning, Meaning::Decimal | Meaning::DateTime | Meaning::Date)
}

fn require_comparable(left: &Type, right: &Type, is_equality: bool, span: &Span) -> Result<(), Mistake> {
    let has_order = |ty: &Type| !ty.is_map() && !matches!(ty, Type::List(_));
    let is_alike = left.join(right).is_some() || left.is_map() && right.is_map();
    if !is_alike {
        return mistake(span, format!("{left} cannot be compared with {right}"), advice(left, right));
    }
    if !(is_equality || has_order(left) && has_order(right)) {
        return mistake(
            span,
            "lists and objects have no order",
            "compare their `size`, or their items with `exists` or `all`",
        );
    }
    Ok(())
}

fn advice(left: &Type, right: &Type) -> &'static str {
    let either = |is: fn(&Type) -> bool| is(left) || is(right);
    let has_text = either(|ty| matches!(ty, Type::Text { .. }));
    if either(|ty| ty.meaning() == Some(Meaning::Date)) {
        "a date takes `addMonths`; for days or hours, make it a `timestamp(..)` first"
    } else if has_text && either(Type::is_number) {
        "write a number with no quotes, or convert the string with `decimal`, `int` or `double`"
    } else if has_text && either(|ty| *ty == Type::Timestamp) {
        "convert the string with `timestamp`, or give it `format: date-time`"
    } else if either(|ty| matches!(ty, Type::Timestamp | Type::Duration)) {
        "subtract two timestamps, or add a `duration('1h')` to one"
    } else if either(|ty| matches!(ty, Type::List(_))) {
        "use the list's `size`, `in`, `exists` or `all`"
    } else {
        "give both sides one type"
    }
}

fn result_of(operator: Arithmetic, left: &Type, right: &Type) -> Option<Type> {
    use Arithmetic::{Add, Remainder, Subtract};
    use Type::{Double, Duration, Dynamic, Int, List, Text, Timestamp};
    Some(match (operator, left, right) {
        (_, Int, Int) => Int,
        (Remainder, Double, _) | (Remainder, _, Double) => return None,
        (_, Double, other) | (_, other, Double) if other.is_number() || other.is_open() => Double,
        (Add, Text { .. }, other) | (Add, other, Text { .. }) if other.may_be_text() => Type::TEXT,
        (Add, List(_), List(_)) => left.join(right).unwrap_or(Type::list_of(Dynamic)),
        (Subtract, Timestamp, Timestamp) | (Add | Subtract, Duration, Duration) => Duration,
        (Add | Subtract, Timestamp, Duration) | (Add, Duration, Timestamp) => Timestamp,
        (_, open, other) | (_, other, open) if open.is_open() && (other.is_open() || *other == Int) => {
            Dynamic
        }
        (Add, open, List(_)) | (Add, List(_), open) if open.is_open() => Type::list_of(Dynamic),
        _ => return None,
    })
}
