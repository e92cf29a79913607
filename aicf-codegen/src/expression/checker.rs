//! Types an expression, and gives the nodes that the runtime evaluates.

use std::sync::Arc;

use aicf_core::tables::{Expr, Function, Id, Macro, Meaning};
use aicf_core::text::backticked;

use super::mistake::{Mistake, Span, mistake};
use super::origins::Origins;
use super::syntax::{Construct, Syntax};
use super::{Environment, Member, Parsed, Slots, Type};
use crate::schema::EcmaPattern;

/// An expression that has passed type checking.
#[derive(Clone, Debug)]
pub struct Typed {
    /// The expression, with its constants and variables written out.
    pub source: String,
    /// The tokens joined by spaces, which is the same for two expressions that differ only in layout and
    /// comments.
    pub spelling: String,
    /// Each node comes after its operands, so the last node is the root. [`Expr::Matches`] refers to a
    /// position in `patterns`.
    pub nodes: Vec<TypedNode>,
    pub patterns: Vec<Arc<EcmaPattern>>,
    /// Where the expression first reads an optional argument with no `has` before it, as in
    /// `args.note == 'x'` without `has(args.note)`.
    pub unguarded: Option<Span>,
    /// Whether some time zone in it is not a literal offset or `'UTC'`, so that the host needs the zone database.
    pub needs_named_zones: bool,
    /// The spans here are bytes of `source`. This finds them in what the author wrote.
    pub origins: Origins,
}

#[derive(Clone, Debug)]
pub struct TypedNode {
    pub expr: Expr,
    pub ty: Type,
    /// Whether this node can be absent even when all its operands have values, as an optional property can.
    pub is_optional: bool,
    pub span: Span,
    /// For a macro's variable, the node of the list whose items it stands for.
    pub ranges_over: Option<Id>,
}

impl Typed {
    pub fn ty(&self) -> &Type {
        self.nodes.last().map_or(&Type::Nothing, |root| &root.ty)
    }

    /// The source on one line, for people.
    pub fn one_line(&self) -> String {
        // Once the lines are joined, a `//` comment would seem to cover the code after it. `spelling` has no
        // comments.
        let text = if self.source.contains("//") && self.source.trim().contains('\n') {
            &self.spelling
        } else {
            &self.source
        };
        text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
    }

    pub fn expr(&self, id: Id) -> &Expr {
        &self.nodes[id as usize].expr
    }

    pub fn root(&self) -> Id {
        self.nodes.len() as Id - 1
    }

    pub fn operands(&self, id: Id) -> Vec<Id> {
        match self.expr(id) {
            Expr::List(ids) | Expr::And(ids) | Expr::Or(ids) | Expr::Calendar(_, ids) => ids.to_vec(),
            Expr::Lookup(key, _, values) => [&[*key], &values[..]].concat(),
            Expr::Select(only, _) | Expr::Has(only) | Expr::Not(only) | Expr::Call(_, only) => vec![*only],
            Expr::InTexts(only, _) | Expr::InNumbers(only, _) | Expr::Matches(only, _) => vec![*only],
            Expr::Index(left, right) | Expr::In(left, right) | Expr::Compare(_, left, right) => {
                vec![*left, *right]
            }
            Expr::Arithmetic(_, left, right)
            | Expr::TextTest(_, left, right)
            | Expr::CompareAs(_, _, left, right)
            | Expr::InAs(_, left, right)
            | Expr::TextTestAs(_, _, left, right)
            | Expr::Within(_, left, right)
            | Expr::DecimalArithmetic(_, left, right)
            | Expr::Macro(_, left, right) => vec![*left, *right],
            Expr::Choice(condition, then, otherwise) => vec![*condition, *then, *otherwise],
            Expr::Bool(_)
            | Expr::Int(_)
            | Expr::Double(_)
            | Expr::Text(_)
            | Expr::Duration(_)
            | Expr::Decimal(..)
            | Expr::Name(_)
            | Expr::Argument(_)
            | Expr::Fact(_)
            | Expr::Attribute(_)
            | Expr::Variable(_)
            | Expr::Field(..)
            | Expr::Entries(_)
            | Expr::Total(..)
            | Expr::History(..) => Vec::new(),
        }
    }

    /// The string literals whose text the node `id` can give or hold as it is: itself, a list's items, the
    /// branches of `? :`, a table's values, or the list that a macro's variable goes through.
    pub fn literals(&self, id: Id) -> Vec<(&str, &TypedNode)> {
        let node = &self.nodes[id as usize];
        match &node.expr {
            Expr::Text(text) => vec![(text, node)],
            _ => self
                .sources(id)
                .unwrap_or_default()
                .into_iter()
                .flat_map(|source| self.literals(source))
                .collect(),
        }
    }

    /// Whether every string that the node `id` can give or hold is a literal.
    pub fn is_literal(&self, id: Id) -> bool {
        matches!(self.expr(id), Expr::Text(_))
            || self
                .sources(id)
                .is_some_and(|sources| sources.into_iter().all(|source| self.is_literal(source)))
    }

    /// The nodes whose values the node `id` passes on unchanged, unless it computes new ones.
    fn sources(&self, id: Id) -> Option<Vec<Id>> {
        let node = &self.nodes[id as usize];
        match &node.expr {
            Expr::List(items) | Expr::Lookup(_, _, items) => Some(items.to_vec()),
            Expr::Choice(_, left, right) => Some(vec![*left, *right]),
            Expr::Arithmetic(_, left, right) if matches!(node.ty, Type::List(_)) => Some(vec![*left, *right]),
            Expr::Variable(_) => node.ranges_over.map(|list| vec![list]),
            _ => None,
        }
    }

    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.nodes.iter().map(|node| &node.expr)
    }
}

/// `is_condition` says that the result must be a boolean.
pub fn check(
    parsed: &Parsed,
    is_condition: bool,
    environment: Environment<'_>,
    slots: &mut Slots,
) -> Result<Typed, Mistake> {
    let typed = Typed {
        source: parsed.source.clone(),
        spelling: parsed.spelling.clone(),
        nodes: Vec::new(),
        patterns: Vec::new(),
        unguarded: None,
        needs_named_zones: false,
        origins: parsed.origins.clone(),
    };
    let mut checker =
        Checker { environment, slots, typed, variables: Vec::new(), guards: Vec::new(), span: 0..0 };
    let checked = match is_condition {
        true => checker.boolean(&parsed.root, "a condition").map(drop),
        false => checker.operand(&parsed.root).map(drop),
    };
    checked.map_err(|mistake| Mistake { span: parsed.origins.written(&mistake.span), ..mistake })?;
    Ok(checker.typed)
}

pub(super) struct Checker<'c> {
    pub environment: Environment<'c>,
    pub slots: &'c mut Slots,
    pub typed: Typed,
    /// The variables of the macros that enclose the syntax being checked, outermost first. In the body of
    /// `args.lines.all(line, …)` that is `line`.
    pub variables: Vec<Variable>,
    /// The argument paths that a `has` earlier in the expression has tested. Any earlier test counts, even a
    /// negated one, since it shows that the author thought of absence.
    pub guards: Vec<Path>,
    /// The syntax that is being checked.
    span: Span,
}

pub(super) struct Variable {
    pub name: String,
    pub item: Member,
    pub path: Option<Path>,
    /// The node of the list that it goes through. An index has none.
    pub list: Option<Id>,
}

/// The steps from `args` to a value: `args.customer.name` is `["customer", "name"]`. The item that a macro's
/// variable stands for counts as one step below its list.
pub(super) type Path = Vec<String>;

/// A subexpression that has been checked and added to `Typed::nodes`, at the position `id`.
#[derive(Clone)]
pub(super) struct Operand {
    pub id: Id,
    pub ty: Type,
    /// The value's path from `args`, or `None` if the value is not a part of the arguments.
    pub path: Option<Path>,
}

pub(super) type Checked = Result<Operand, Mistake>;

impl Checker<'_> {
    pub fn add(&mut self, expr: Expr, ty: Type) -> Operand {
        self.add_member(expr, Member { ty, is_optional: false })
    }

    pub fn add_member(&mut self, expr: Expr, Member { ty, is_optional }: Member) -> Operand {
        self.typed.nodes.push(TypedNode {
            expr,
            ty: ty.clone(),
            is_optional,
            span: self.span.clone(),
            ranges_over: None,
        });
        Operand { id: self.typed.nodes.len() as Id - 1, ty, path: None }
    }

    pub fn expr(&self, id: Id) -> &Expr {
        self.typed.expr(id)
    }

    pub fn source(&self, span: &Span) -> String {
        backticked(&self.typed.source[span.clone()])
    }

    pub fn operand(&mut self, syntax: &Syntax) -> Checked {
        let outer = std::mem::replace(&mut self.span, syntax.span.clone());
        let checked = self.construct(syntax);
        self.span = outer;
        checked
    }

    fn construct(&mut self, syntax: &Syntax) -> Checked {
        match &syntax.construct {
            Construct::Bool(value) => Ok(self.add(Expr::Bool(*value), Type::Bool)),
            Construct::Int(value) => Ok(self.add(Expr::Int(*value), Type::Int)),
            Construct::Double(value) => Ok(self.add(Expr::Double(value.to_bits()), Type::Double)),
            Construct::Text(text) => Ok(self.add(Expr::Text(text.clone().into()), Type::TEXT)),
            Construct::List(items) => self.list(items),
            Construct::Table(_) => mistake(
                &syntax.span,
                "a table is no value by itself",
                "index it, as in `constants.limits[args.plan]`",
            ),
            Construct::Lookup(key, members) => self.lookup(key, members),
            Construct::Name(name) => self.name(name, &syntax.span),
            Construct::Select(object, name) => self.select(object, name, &syntax.span),
            Construct::Index(container, key) => self.index(container, key, &syntax.span),
            Construct::Call { target, name, arguments } => {
                self.call(target.as_deref(), name, arguments, &syntax.span)
            }
            Construct::Not(operand) => {
                let operand = self.boolean(operand, "the operand of `!`")?;
                Ok(self.add(Expr::Not(operand), Type::Bool))
            }
            Construct::Negate(operand) => self.negation(operand),
            Construct::And(operands) => self
                .booleans(operands, "an operand of `&&`")
                .map(|ids| self.add(Expr::And(ids.into()), Type::Bool)),
            Construct::Or(operands) => self
                .booleans(operands, "an operand of `||`")
                .map(|ids| self.add(Expr::Or(ids.into()), Type::Bool)),
            Construct::Choice(parts) => self.choice(parts),
            Construct::Binary(operator, sides) => self.binary(*operator, sides, &syntax.span),
        }
    }

    pub fn boolean(&mut self, syntax: &Syntax, role: &str) -> Result<Id, Mistake> {
        let operand = self.operand(syntax)?;
        if operand.ty == Type::Bool || operand.ty.is_open() {
            return Ok(operand.id);
        }
        let message =
            format!("{role} must be a boolean, and {} is {}", self.source(&syntax.span), operand.ty);
        mistake(&syntax.span, message, "compare it with something, or test for it with `has`")
    }

    fn booleans(&mut self, operands: &[Syntax], role: &str) -> Result<Vec<Id>, Mistake> {
        operands.iter().map(|operand| self.boolean(operand, role)).collect()
    }

    fn choice(&mut self, [condition, then, otherwise]: &[Syntax; 3]) -> Checked {
        let condition = self.boolean(condition, "the condition of `?`")?;
        let (first, second) = (self.operand(then)?, self.operand(otherwise)?);
        let Some(ty) = self.common_type(&[first.clone(), second.clone()])? else {
            let message = format!("one branch is {}, and the other is {}", first.ty, second.ty);
            return mistake(&otherwise.span, message, "give both branches one type");
        };
        let (first, second) = (self.converted(first, &ty), self.converted(second, &ty));
        Ok(self.add(Expr::Choice(condition, first, second), ty))
    }

    fn lookup(&mut self, key: &Syntax, members: &[(String, Syntax)]) -> Checked {
        let index = self.text(key)?;
        let mut members: Vec<_> = members.iter().collect();
        members.sort_by_key(|(name, _)| name);
        if let Type::Text { allowed: Some(allowed), .. } = &index.ty
            && let Some(lacking) =
                allowed.iter().find(|value| members.binary_search_by_key(value, |(name, _)| name).is_err())
        {
            let message =
                format!("{} can be {}, which the table lacks", self.source(&key.span), backticked(lacking));
            return mistake(&key.span, message, "give the table a member for each value of the `enum`");
        }
        let values = members.iter().map(|(_, value)| self.operand(value)).collect::<Result<Vec<_>, _>>()?;
        let ty = self.common_type(&values)?.unwrap_or(Type::Dynamic);
        let values = values.into_iter().map(|value| self.converted(value, &ty)).collect();
        let keys = members.iter().map(|(name, _)| name.clone().into()).collect();
        Ok(self.add(Expr::Lookup(index.id, keys, values), ty))
    }

    fn list(&mut self, items: &[Syntax]) -> Checked {
        let items = items.iter().map(|item| self.operand(item)).collect::<Result<Vec<_>, _>>()?;
        let ty = self.common_type(&items)?.unwrap_or(Type::Dynamic);
        let items = items.into_iter().map(|item| self.converted(item, &ty)).collect();
        Ok(self.add(Expr::List(items), Type::list_of(ty)))
    }

    /// Converts `operand` to `ty`, the common type that `Type::join` found for it and its neighbours. In
    /// `[1, 2.5]`, for example, the `1` becomes a double.
    pub fn converted(&mut self, operand: Operand, ty: &Type) -> Id {
        match (&operand.ty, ty) {
            (Type::Int, Type::Double) | (Type::Double, Type::Dynamic) => self.as_double(operand.id),
            (Type::List(from), Type::List(to)) if (&from.ty, &to.ty) == (&Type::Int, &Type::Double) => {
                let item = self.add(Expr::Variable(0), Type::Int);
                self.typed.nodes[item.id as usize].ranges_over = Some(operand.id);
                let body = self.as_double(item.id);
                self.add(Expr::Macro(Macro::Map, operand.id, body), ty.clone()).id
            }
            (Type::Text { .. }, Type::Timestamp) => self.as_timestamp(operand).id,
            (Type::Int | Type::Double, _) if ty.is_decimal() => {
                self.add(Expr::Call(Function::Read(Meaning::Decimal), operand.id), ty.clone()).id
            }
            _ if !ty.is_decimal() => self.as_text(operand).id,
            _ => operand.id,
        }
    }

    /// Converts the node `id` to a double. JSON does not tell 5 from 5.0, so a value typed as a double can
    /// arrive as an integer, and without this `args.price / 2` could be an integer division.
    pub fn as_double(&mut self, id: Id) -> Id {
        let node = &mut self.typed.nodes[id as usize];
        match node.expr {
            Expr::Int(value) => (node.expr, node.ty) = (Expr::Double((value as f64).to_bits()), Type::Double),
            Expr::Double(_) | Expr::Call(Function::Double | Function::SumOfDoubles, _) => {}
            _ => return self.add(Expr::Call(Function::Double, id), Type::Double).id,
        }
        id
    }
}
