//! Which way an expression can move as a list of history gains entries.

use aicf_core::tables::{Arithmetic, Bound, Comparison, Expr, Function, Id, Macro};

use super::{Type, Typed};

/// A number rises by growing, a list by gaining items, and a condition by turning from false to true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Steady,
    Rises,
    Falls,
    Unknown,
}

impl Trend {
    fn reversed(self) -> Self {
        match self {
            Self::Rises => Self::Falls,
            Self::Falls => Self::Rises,
            other => other,
        }
    }

    fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::Steady, only) | (only, Self::Steady) => only,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }
}

impl Typed {
    /// `gains` says which history nodes gain entries. `adds_up` says that no item of a list node is negative.
    pub fn trend(&self, gains: impl Fn(Id) -> bool, adds_up: impl Fn(Id) -> bool) -> Trend {
        let mut trends: Vec<Trend> = Vec::new();
        for (id, node) in (0..).zip(&self.nodes) {
            let of = |operand: &Id| trends[*operand as usize];
            let is_steady = |operand: &Id| of(operand) == Trend::Steady;
            let operands = self.operands(id);
            let together = operands.iter().map(of).fold(Trend::Steady, Trend::with);
            let sign =
                |operand: &Id| self.literal_number(*operand).and_then(|number| number.partial_cmp(&0.0));
            let is_list = |operand: &Id| matches!(self.nodes[*operand as usize].ty, Type::List(_));
            let trend = match &node.expr {
                Expr::History(..) if gains(id) => Trend::Rises,
                _ if together == Trend::Steady => Trend::Steady,
                Expr::And(_) | Expr::Or(_) => together,
                Expr::Not(_) | Expr::Call(Function::Negate, _) => together.reversed(),
                Expr::Choice(condition, ..) if is_steady(condition) => together,
                Expr::Calendar(..) if is_list(&id) && operands[1..].iter().all(is_steady) => together,
                Expr::Macro(Macro::Filter | Macro::Map | Macro::Exists, _, body) if is_steady(body) => {
                    together
                }
                Expr::Macro(Macro::All, _, body) if is_steady(body) => together.reversed(),
                Expr::In(item, _) | Expr::InAs(_, item, _) if is_steady(item) => together,
                Expr::Call(Function::Size | Function::Double | Function::Int | Function::Read(_), _) => {
                    together
                }
                Expr::Call(Function::Sum | Function::SumOfDoubles | Function::SumOfDecimals, list)
                    if adds_up(*list) =>
                {
                    together
                }
                Expr::Compare(comparison, left, right) | Expr::CompareAs(_, comparison, left, right) => {
                    let is_emptiness = matches!(self.expr(*left), Expr::Call(Function::Size, _))
                        && sign(right).is_some_and(|sign| sign.is_eq());
                    match comparison {
                        Comparison::Order(Bound::Above | Bound::AtLeast) => {
                            of(left).with(of(right).reversed())
                        }
                        Comparison::Order(_) => of(right).with(of(left).reversed()),
                        Comparison::NotEqual if is_emptiness => together,
                        Comparison::Equal if is_emptiness => together.reversed(),
                        _ => Trend::Unknown,
                    }
                }
                Expr::Arithmetic(operator, left, right) | Expr::DecimalArithmetic(operator, left, right) => {
                    let is_positive = |operand| sign(operand).is_some_and(|sign| sign.is_gt());
                    match operator {
                        Arithmetic::Add => together,
                        Arithmetic::Subtract => of(left).with(of(right).reversed()),
                        Arithmetic::Multiply if is_positive(left) || is_positive(right) => together,
                        Arithmetic::Divide if is_positive(right) => together,
                        _ => Trend::Unknown,
                    }
                }
                _ => Trend::Unknown,
            };
            trends.push(trend);
        }
        trends.pop().unwrap_or(Trend::Steady)
    }

    /// The value of the node `id`, roughly, if it is a literal number.
    pub fn literal_number(&self, id: Id) -> Option<f64> {
        match self.expr(id) {
            Expr::Int(whole) => Some(*whole as f64),
            Expr::Double(bits) => Some(f64::from_bits(*bits)),
            Expr::Decimal(mantissa, scale) => Some(*mantissa as f64 / 10f64.powi(*scale as i32)),
            Expr::Call(Function::Negate, operand) => self.literal_number(*operand).map(|number| -number),
            _ => None,
        }
    }
}
