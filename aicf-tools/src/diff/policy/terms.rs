//! String keys for the parts of expressions. A part such as `args.price * args.count` gets the same key in
//! both versions of a policy, which is how the diff recognizes it.

use aicf_codegen::__private::expression::{Type, Typed};
use aicf_codegen::__private::resolve::{Condition, Policy};
use aicf_core::format::Decimal;
use aicf_core::tables::{Arithmetic, Comparison, Expr, Function, Id, Macro, Name};

use super::formula::{Kind, Source};

/// For each version, its declared and boolean facts as (own name, full name). The full name of a shared
/// policy's fact has that policy's id in front.
pub struct FactNames(Vec<Vec<(String, String)>>);

impl FactNames {
    pub fn of(policies: [&Policy; 2]) -> Self {
        let names = |policy: &Policy| {
            let flags = policy.rules().filter(|rule| matches!(rule.condition, Condition::Flag));
            let declared = policy
                .facts
                .iter()
                .filter(|fact| !fact.is_attribute)
                .map(|fact| (fact.name.clone(), fact.full_name()));
            declared.chain(flags.map(|rule| (rule.own_name().to_owned(), rule.name.clone()))).collect()
        };
        Self(policies.map(names).into())
    }

    /// The name that identifies a fact across versions. That is its own name, so that a fact that moves to a
    /// shared policy is still the same fact. If one version has two facts of that name, it is the full name.
    pub fn key<'n>(&self, own: &'n str, full: &'n str) -> &'n str {
        let differs = |names: &Vec<(String, String)>| {
            let mut namesakes = names.iter().filter(|(name, _)| name == own).map(|(_, full)| full);
            namesakes.next().is_some_and(|first| namesakes.any(|other| other != first))
        };
        if self.0.iter().any(differs) { full } else { own }
    }
}

/// One expression, with the policy whose facts and lists its nodes point to.
#[derive(Clone, Copy)]
pub struct Terms<'t> {
    pub typed: &'t Typed,
    pub policy: &'t Policy,
    pub fact_names: &'t FactNames,
}

pub fn kind_of(ty: &Type) -> Kind {
    match ty {
        Type::Bool => Kind::Bool,
        Type::Int | Type::Duration => Kind::Int,
        Type::Double => Kind::Double,
        Type::Text { .. } => Kind::Text,
        Type::List(_) | Type::Object { .. } | Type::Entry(_) => Kind::Container,
        Type::Dynamic | Type::Nothing | Type::Timestamp => Kind::Any,
    }
}

/// How many variables a macro binds in its body: two for `all(i, x, p)`, and else one.
pub fn variable_count(kind: Macro) -> usize {
    if matches!(kind, Macro::AllIndexed | Macro::ExistsIndexed) { 2 } else { 1 }
}

pub fn path_key(root: &str, steps: &[String]) -> String {
    format!("{root}{steps:?}")
}

impl<'t> Terms<'t> {
    pub fn root(self) -> Id {
        self.typed.root()
    }

    pub fn expr(self, id: Id) -> &'t Expr {
        &self.typed.nodes[id as usize].expr
    }

    pub fn ty(self, id: Id) -> &'t Type {
        &self.typed.nodes[id as usize].ty
    }

    pub fn operands(self, id: Id) -> Vec<Id> {
        self.typed.operands(id)
    }

    /// The node and all below it.
    pub fn subtree(self, id: Id) -> Vec<Id> {
        let mut found = vec![id];
        let mut next = 0;
        while let Some(id) = found.get(next) {
            found.extend(self.operands(*id));
            next += 1;
        }
        found
    }

    /// Splits a chain of properties such as `args.order.total` into its first node and the property names.
    /// `None` for any other expression.
    pub fn path(self, id: Id) -> Option<(Id, Vec<String>)> {
        match self.expr(id) {
            Expr::Argument(name) => Some((id, vec![name.to_string()])),
            Expr::Fact(_)
            | Expr::Attribute(_)
            | Expr::Variable(_)
            | Expr::Name(Name::UserId | Name::TenantId | Name::Output) => Some((id, Vec::new())),
            Expr::Select(object, name) => {
                self.path(*object).map(|(start, steps)| (start, [steps, vec![name.to_string()]].concat()))
            }
            _ => None,
        }
    }

    pub fn source(self, id: Id) -> Source {
        match self.path(id).map(|(start, steps)| (self.expr(start), steps)) {
            Some((Expr::Argument(_), steps)) => Source::Argument(steps),
            Some((Expr::Fact(position), steps)) => {
                Source::Fact(self.policy.facts[*position as usize].full_name(), steps)
            }
            _ => Source::Other,
        }
    }

    /// Whether the expression `id` reads anything that can be absent, such as an optional property.
    pub fn may_be_absent(self, id: Id) -> bool {
        self.subtree(id).iter().any(|id| self.typed.nodes[*id as usize].is_optional)
    }

    pub fn can_fail(self, id: Id) -> bool {
        let fails = |id: &Id| match self.expr(*id) {
            Expr::Arithmetic(..)
            | Expr::Index(..)
            | Expr::CompareAs(..)
            | Expr::InAs(..)
            | Expr::TextTestAs(..)
            | Expr::Within(..)
            | Expr::Calendar(..)
            | Expr::Lookup(..)
            | Expr::DecimalArithmetic(..)
            | Expr::History(..)
            | Expr::Matches(..)
            | Expr::Name(Name::Now) => true,
            Expr::Call(Function::Size | Function::LowerAscii | Function::Said, _) => false,
            Expr::Call(Function::Double, operand) => !self.ty(*operand).is_number(),
            Expr::Call(..) => true,
            _ => self.operands(*id).iter().any(|operand| self.ty(*operand).is_open()),
        };
        self.subtree(id).iter().any(fails)
    }

    /// The key of the expression `id`. `scope` has the key of the list of each enclosing macro, outermost
    /// first: in the body of `args.lines.exists(x, ...)`, that is the key of `args.lines`.
    pub fn key(self, id: Id, scope: &[String]) -> String {
        if let Some((start, steps)) = self.path(id) {
            let root = match self.expr(start) {
                Expr::Argument(_) => "args".to_owned(),
                Expr::Fact(position) => {
                    let fact = &self.policy.facts[*position as usize];
                    format!("facts.{}", self.fact_names.key(&fact.name, &fact.full_name()))
                }
                Expr::Attribute(position) => format!("caller.{}", self.policy.facts[*position as usize].name),
                Expr::Variable(depth) => {
                    let level = scope.len().saturating_sub(*depth as usize + 1);
                    format!("item{level}")
                }
                other => format!("{other:?}"),
            };
            return path_key(&root, &steps);
        }
        let head = match self.expr(id) {
            Expr::History(list, window) => {
                let list = &self.policy.lists[*list as usize];
                format!("{}.{}{window:?}", list.scope, list.name)
            }
            Expr::Macro(kind, list, body) => {
                let list = self.typed_key(*list, scope);
                let variables = vec![list.clone(); variable_count(*kind)];
                let body = self.typed_key(*body, &[scope, &variables].concat());
                return format!("{kind:?}({list},{body})");
            }
            Expr::Matches(_, pattern) => {
                format!("matches{:?}", self.typed.patterns[*pattern as usize].source)
            }
            Expr::Select(_, name) => format!("select{name:?}"),
            Expr::InTexts(_, texts) => format!("in{texts:?}"),
            Expr::InNumbers(_, numbers) => format!("in{numbers:?}"),
            Expr::Compare(comparison, ..) => format!("{comparison:?}"),
            Expr::Arithmetic(operator, ..) => format!("{operator:?} {:?}", kind_of(self.ty(id))),
            Expr::DecimalArithmetic(operator, ..) => format!("decimal {operator:?}"),
            Expr::CompareAs(reading, comparison, ..) => format!("{comparison:?} as {}", reading.meaning),
            Expr::InAs(reading, ..) => format!("in as {}", reading.meaning),
            Expr::TextTestAs(meaning, test, ..) => format!("{test:?} as {meaning}"),
            Expr::Within(meaning, ..) => format!("within as {meaning}"),
            Expr::Calendar(function, _) => format!("{function:?}"),
            Expr::Lookup(_, keys, _) => format!("lookup{keys:?}"),
            Expr::Decimal(mantissa, scale) => {
                return Decimal { mantissa: (*mantissa).into(), scale: *scale }.to_string();
            }
            Expr::Call(function, _) => format!("{function:?}"),
            Expr::TextTest(test, ..) => format!("{test:?}"),
            other if self.operands(id).is_empty() => return format!("{other:?}"),
            other => format!("{:?}", std::mem::discriminant(other)),
        };
        let mut operands: Vec<_> =
            self.operands(id).into_iter().map(|operand| self.operand_key(id, operand, scope)).collect();
        if self.is_commutative(id) {
            operands.sort();
        }
        format!("{head}({})", operands.join(","))
    }

    /// Arithmetic in doubles converts one of its operands, and which one depends on their order. So its operands'
    /// keys leave the conversion out, and the key of the whole says that it is in doubles.
    fn operand_key(self, parent: Id, operand: Id, scope: &[String]) -> String {
        if !matches!(self.expr(parent), Expr::Arithmetic(..)) || *self.ty(parent) != Type::Double {
            return self.typed_key(operand, scope);
        }
        match self.expr(operand) {
            Expr::Call(Function::Double, inner) if self.ty(*inner).is_number() => {
                self.typed_key(*inner, scope)
            }
            _ => self.typed_key(operand, scope),
        }
    }

    fn is_commutative(self, id: Id) -> bool {
        match self.expr(id) {
            Expr::And(_) | Expr::Or(_) => true,
            Expr::Compare(comparison, ..) | Expr::CompareAs(_, comparison, ..) => {
                !matches!(comparison, Comparison::Order(_))
            }
            // `+` also joins strings and lists, where the order matters.
            Expr::Arithmetic(Arithmetic::Add | Arithmetic::Multiply, left, right) => {
                self.ty(*left).is_number() && self.ty(*right).is_number()
            }
            Expr::DecimalArithmetic(Arithmetic::Add | Arithmetic::Multiply, ..) => true,
            _ => false,
        }
    }

    /// The key with the kind of value appended, because an operation on integers can give another result than
    /// the same operation on doubles.
    pub fn typed_key(self, id: Id, scope: &[String]) -> String {
        let meaning = self.ty(id).innermost().meaning().map_or("", |meaning| meaning.as_str());
        format!("{}:{:?}{meaning}", self.key(id, scope), kind_of(self.ty(id)))
    }
}
