//! Types an expression, and gives the nodes that the runtime evaluates.

use std::sync::Arc;

use aicf_core::tables::{Expr, Function, Id, Macro};
use aicf_core::text::backticked;

use super::mistake::{Mistake, Span, mistake};
use super::syntax::{Construct, Syntax};
use super::{Environment, Member, Parsed, Slots, Type};
use crate::schema::EcmaPattern;

/// An expression that has passed type checking.
#[derive(Clone, Debug)]
pub struct Typed {
    /// The expression as the author wrote it.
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
}

#[derive(Clone, Debug)]
pub struct TypedNode {
    pub expr: Expr,
    pub ty: Type,
    /// Whether this node can be absent even when all its operands have values, as an optional property can.
    pub is_optional: bool,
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
    };
    let mut checker = Checker { environment, slots, typed, variables: Vec::new(), guards: Vec::new() };
    if is_condition {
        checker.boolean(&parsed.root, "a condition")?;
    } else {
        checker.operand(&parsed.root)?;
    }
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
}

pub(super) struct Variable {
    pub name: String,
    pub item: Member,
    pub path: Option<Path>,
    /// Whether the variable ranges over string literals alone, as `x` does in `['a', 'b'].exists(x, …)`.
    pub is_constant: bool,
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
        self.typed.nodes.push(TypedNode { expr, ty: ty.clone(), is_optional });
        Operand { id: self.typed.nodes.len() as Id - 1, ty, path: None }
    }

    pub fn expr(&self, id: Id) -> &Expr {
        &self.typed.nodes[id as usize].expr
    }

    pub fn source(&self, span: &Span) -> String {
        backticked(&self.typed.source[span.clone()])
    }

    pub fn operand(&mut self, syntax: &Syntax) -> Checked {
        match &syntax.construct {
            Construct::Bool(value) => Ok(self.add(Expr::Bool(*value), Type::Bool)),
            Construct::Int(value) => Ok(self.add(Expr::Int(*value), Type::Int)),
            Construct::Double(value) => Ok(self.add(Expr::Double(value.to_bits()), Type::Double)),
            Construct::Text(text) => Ok(self.add(Expr::Text(text.clone().into()), Type::TEXT)),
            Construct::List(items) => self.list(items),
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
        let Some(ty) = first.ty.join(&second.ty) else {
            let message = format!("one branch is {}, and the other is {}", first.ty, second.ty);
            return mistake(&otherwise.span, message, "give both branches one type");
        };
        let (first, second) = (self.converted(first, &ty), self.converted(second, &ty));
        Ok(self.add(Expr::Choice(condition, first, second), ty))
    }

    fn list(&mut self, items: &[Syntax]) -> Checked {
        let items = items.iter().map(|item| self.operand(item)).collect::<Result<Vec<_>, _>>()?;
        let ty = items.iter().try_fold(Type::Nothing, |ty, item| ty.join(&item.ty)).unwrap_or(Type::Dynamic);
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
                let body = self.as_double(item.id);
                self.add(Expr::Macro(Macro::Map, operand.id, body), ty.clone()).id
            }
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
