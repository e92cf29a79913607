//! Comparisons, `in` and arithmetic.

use aicf_core::json::Number;
use aicf_core::tables::{Arithmetic, Comparison, Expr, Function, Id, Text};
use aicf_core::text::{backticked, suggestion};

use super::Type;
use super::checker::{Checked, Checker, Operand};
use super::mistake::{Mistake, Span, mistake};
use super::syntax::{Construct, Operator, Syntax};

impl Checker<'_> {
    pub fn binary(&mut self, operator: Operator, [left, right]: &[Syntax; 2], span: &Span) -> Checked {
        let (first, second) = (self.operand(left)?, self.operand(right)?);
        match operator {
            Operator::Compare(comparison) => {
                let is_equality = !matches!(comparison, Comparison::Order(_));
                require_comparable(&first.ty, &second.ty, is_equality, span)?;
                if is_equality {
                    require_allowed(right, &first.ty)?;
                    require_allowed(left, &second.ty)?;
                }
                let (first, second) =
                    (self.in_case_of(&first, &second.ty), self.in_case_of(&second, &first.ty));
                Ok(self.add(Expr::Compare(comparison, first, second), Type::Bool))
            }
            Operator::In => self.membership((left, first), (right, second), span),
            Operator::Arithmetic(operator) => self.arithmetic(operator, first, second, span),
        }
    }

    fn membership(
        &mut self,
        (left, item): (&Syntax, Operand),
        (right, container): (&Syntax, Operand),
        span: &Span,
    ) -> Checked {
        match &container.ty {
            Type::List(member) => {
                require_comparable(&item.ty, &member.ty, true, span)?;
                require_allowed(right, &Type::list_of(item.ty.clone()))?;
                require_allowed(left, &member.ty)?;
            }
            ty if ty.is_open() || ty.is_map() && item.ty.may_be_text() => {}
            ty => {
                let message = format!("`in` cannot look for {} in {ty}", item.ty);
                return mistake(
                    span,
                    message,
                    "it takes an item and a list, or a string and a map; for a part of a string, use `contains`",
                );
            }
        }
        let (item, container) =
            (self.in_case_of(&item, &container.ty), self.in_case_of(&container, &item.ty));
        let expr = self.search_of_literals(item, container).unwrap_or(Expr::In(item, container));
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
        let Some(ty) = result_of(operator, &left.ty, &right.ty) else {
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

/// Refuses a string literal in `syntax` that a value of `ty` can never equal, such as `'EURO'` when the
/// schema has `enum: [EUR, USD]`.
fn require_allowed(syntax: &Syntax, ty: &Type) -> Result<(), Mistake> {
    match (&syntax.construct, ty) {
        (Construct::Text(text), Type::Text { allowed: Some(allowed), .. }) if !allowed.contains(text) => {
            let help = suggestion(text, allowed.iter().map(String::as_str), "its values are");
            mistake(&syntax.span, format!("the other side is never {}", backticked(text)), help)
        }
        (Construct::List(items), Type::List(item)) => {
            items.iter().try_for_each(|syntax| require_allowed(syntax, &item.ty))
        }
        _ => Ok(()),
    }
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
    if has_text && either(Type::is_number) {
        "write a number with no quotes, or convert the string with `int` or `double`"
    } else if has_text && either(|ty| *ty == Type::Timestamp) {
        "a `date-time` is a string: convert it with `timestamp`"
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
