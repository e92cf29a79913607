//! Walks the nodes of an expression.

use std::time::Duration;

use super::value::{Value, both};
use super::{Inputs, Undecided, field};
use crate::json::{Builder, Document, Json, Number};
use crate::schema::is_among;
use crate::tables::{Expr, Id, Macro, Name, Tables};
use crate::time::Timestamp;

/// What one decision may take, beyond one step for each byte of its inputs.
const STEPS: isize = 1_000_000;

pub(super) type Evaluated<'a> = Result<Value<'a>, Undecided>;

/// The variables of the macros around a node, innermost first.
pub(super) struct Bindings<'b, 'a> {
    pub value: Value<'a>,
    pub outer: Option<&'b Bindings<'b, 'a>>,
}

pub(super) type Variables<'b, 'a> = Option<&'b Bindings<'b, 'a>>;

/// Evaluates the expressions of one decision, under one budget of steps. It allocates only for strings
/// and lists that an expression builds.
pub struct Evaluator<'a> {
    pub(super) tables: &'a Tables,
    pub(super) inputs: &'a Inputs<'a>,
    nodes: &'a [Expr],
    steps_left: isize,
    /// Measuring the inputs takes time, so their share of steps is added only if it is needed.
    has_input_steps: bool,
    pub(super) text: String,
    pub(super) items: Vec<Value<'a>>,
    /// The items of the lists that are being built, innermost last.
    pub(super) unfinished: Vec<Value<'a>>,
}

impl<'a> Evaluator<'a> {
    #[inline]
    pub fn new(tables: &'a Tables, inputs: &'a Inputs<'a>) -> Self {
        Self {
            tables,
            inputs,
            nodes: &[],
            steps_left: STEPS,
            has_input_steps: false,
            text: String::new(),
            items: Vec::new(),
            unfinished: Vec::new(),
        }
    }

    /// Whether the row `expression` is true.
    #[inline]
    pub fn condition(&mut self, expression: Id) -> Result<bool, Undecided> {
        let root = self.enter(expression);
        let verdict = self.test(root, None);
        self.charge(self.nodes.len()).and(verdict)
    }

    /// The entries of a record of scalars: the value, or each item of a list.
    pub(crate) fn scalars(&mut self, expression: Id) -> Result<Vec<Document<'static>>, Undecided> {
        let root = self.enter(expression);
        let value = self.value(root, None)?;
        let mut documents = Vec::new();
        if value.list_length().is_some() {
            let mut cursor = self.cursor(value)?;
            while let Some(item) = self.next_item(&mut cursor) {
                documents.push(self.document(|evaluator, out| evaluator.write_scalar(item, out))?);
            }
        } else {
            documents.push(self.document(|evaluator, out| evaluator.write_scalar(value, out))?);
        }
        self.charge(documents.len())?;
        Ok(documents)
    }

    /// The one entry of a record that is a mapping.
    pub(crate) fn mapping<'k>(
        &mut self,
        members: impl Iterator<Item = (&'k str, Id)>,
    ) -> Result<Document<'static>, Undecided> {
        self.document(|evaluator, out| {
            let mut written = Ok(());
            out.object(|out| {
                for (name, expression) in members {
                    let root = evaluator.enter(expression);
                    out.key(name);
                    let member =
                        evaluator.value(root, None).and_then(|value| evaluator.write_scalar(value, out));
                    if member.is_err() {
                        out.null();
                        written = member;
                    }
                }
            });
            written.and(evaluator.charge(1))
        })
    }

    fn document(
        &mut self,
        write: impl FnOnce(&mut Self, &mut Builder<'static>) -> Result<(), Undecided>,
    ) -> Result<Document<'static>, Undecided> {
        let mut written = Ok(());
        let document = Document::build(|out| written = write(self, out));
        written.map(|()| document)
    }

    fn write_scalar(&self, value: Value<'a>, out: &mut Builder<'_>) -> Result<(), Undecided> {
        match value {
            Value::Bool(value) => out.bool(value),
            Value::Double(value) => out.number(Number::from_f64(value)),
            Value::Int(value) => out.number(Number::Signed(value)),
            Value::Unsigned(value) => out.number(Number::Unsigned(value)),
            _ => out.string(self.text_of(value).ok_or(Undecided::ERROR)?),
        }
        Ok(())
    }

    /// Makes `expression` the current one, and gives its root.
    #[inline]
    fn enter(&mut self, expression: Id) -> Id {
        self.nodes = &self.tables.expressions[expression as usize];
        self.text.clear();
        self.items.clear();
        self.nodes.len() as Id - 1
    }

    /// Takes `steps` from the budget. Once that is spent, every later charge fails too.
    #[inline]
    pub(super) fn charge(&mut self, steps: usize) -> Result<(), Undecided> {
        self.steps_left = self.steps_left.saturating_sub_unsigned(steps);
        if self.steps_left >= 0 { Ok(()) } else { self.add_input_steps() }
    }

    #[cold]
    fn add_input_steps(&mut self) -> Result<(), Undecided> {
        if !self.has_input_steps {
            self.has_input_steps = true;
            self.steps_left = self.steps_left.saturating_add_unsigned(self.inputs.size());
        }
        if self.steps_left >= 0 { Ok(()) } else { Err(Undecided::OUT_OF_STEPS) }
    }

    /// Evaluates a node that is to be a boolean.
    pub(super) fn test(&mut self, id: Id, variables: Variables<'_, 'a>) -> Result<bool, Undecided> {
        let nodes = self.nodes;
        match &nodes[id as usize] {
            Expr::Compare(comparison, left, right) => {
                let (left, right) = both(self.value(*left, variables), self.value(*right, variables))?;
                self.compare(*comparison, left, right)
            }
            Expr::And(operands) => self.first_that_is(false, operands, variables).map(|found| !found),
            Expr::Or(operands) => self.first_that_is(true, operands, variables),
            Expr::Not(operand) => self.test(*operand, variables).map(|value| !value),
            Expr::InTexts(item, texts) => {
                let item = self.value(*item, variables)?;
                let text = self.text_of(item).ok_or(Undecided::ERROR)?;
                Ok(is_among(text.as_bytes(), texts))
            }
            Expr::InNumbers(item, numbers) => {
                let number = self.value(*item, variables)?.as_number().ok_or(Undecided::ERROR)?;
                Ok(numbers.binary_search(&number).is_ok())
            }
            Expr::Has(member) => self.has(*member, variables),
            Expr::TextTest(test, text, part) => {
                let (text, part) = both(self.value(*text, variables), self.value(*part, variables))?;
                self.test_text(*test, text, part)
            }
            Expr::Macro(Macro::All, list, body) => {
                self.any_item_is(false, *list, *body, variables).map(|found| !found)
            }
            Expr::Macro(Macro::Exists, list, body) => self.any_item_is(true, *list, *body, variables),
            Expr::Field(path, test) => field::test(&self.tables.schemas, self.inputs, path, test),
            _ => match self.value(id, variables)? {
                Value::Bool(value) => Ok(value),
                _ => Err(Undecided::ERROR),
            },
        }
    }

    /// Whether some operand is `wanted`. One that is settles it, whichever others are undecided.
    #[inline]
    fn first_that_is(
        &mut self,
        wanted: bool,
        operands: &[Id],
        variables: Variables<'_, 'a>,
    ) -> Result<bool, Undecided> {
        let mut causes = Undecided::NONE;
        for operand in operands {
            match self.test(*operand, variables) {
                Ok(value) if value == wanted => return Ok(true),
                Ok(_) => {}
                Err(cause) => causes = causes | cause,
            }
        }
        causes.or_else(false)
    }

    fn has(&mut self, member: Id, variables: Variables<'_, 'a>) -> Result<bool, Undecided> {
        match self.value(member, variables) {
            Ok(_) => Ok(true),
            Err(Undecided::ABSENT) => Ok(false),
            Err(Undecided::ABSENT_FACT) if matches!(self.nodes[member as usize], Expr::Fact(_)) => Ok(false),
            Err(cause) => Err(cause),
        }
    }

    /// Evaluates any node. The commonest ones are dealt with in place.
    #[inline(always)]
    pub(super) fn value(&mut self, id: Id, variables: Variables<'_, 'a>) -> Evaluated<'a> {
        let nodes = self.nodes;
        match &nodes[id as usize] {
            Expr::Int(value) => Ok(Value::Int(*value)),
            Expr::Text(text) => Ok(Value::Text(text)),
            Expr::Argument(name) => self.member(self.inputs.arguments, name),
            Expr::Variable(0) => variables.map_or(Value::Null, |innermost| innermost.value).present(),
            node => self.compute(id, node, variables),
        }
    }

    #[inline]
    pub(super) fn member(&mut self, object: Json<'a>, name: &str) -> Evaluated<'a> {
        // Scanning a few members is part of the node's own step.
        if object.count() > 32 {
            self.charge(object.count())?;
        }
        Value::of_member(object.get(name))
    }

    #[inline(never)]
    fn compute(&mut self, id: Id, node: &'a Expr, variables: Variables<'_, 'a>) -> Evaluated<'a> {
        match node {
            Expr::Select(object, name) => match self.value(*object, variables)? {
                Value::Object(object) => self.member(object, name),
                _ => Err(Undecided::ERROR),
            },
            Expr::Bool(value) => Ok(Value::Bool(*value)),
            Expr::Double(bits) => Ok(Value::Double(f64::from_bits(*bits))),
            Expr::Duration(nanos) => Ok(Value::Duration(*nanos)),
            Expr::Name(name) => self.name(*name),
            Expr::Fact(position) => self.declared(*position).map_err(|_| Undecided::ABSENT_FACT),
            Expr::Attribute(position) => self.declared(*position),
            Expr::History(list, window) => self.history(*list, *window),
            Expr::Variable(depth) => {
                let binding = std::iter::successors(variables, |binding| binding.outer).nth(*depth as usize);
                binding.map_or(Value::Null, |binding| binding.value).present()
            }
            Expr::List(items) => self.build_list(items, variables),
            Expr::Index(container, key) => {
                let (container, key) = both(self.value(*container, variables), self.value(*key, variables))?;
                self.index(container, key)
            }
            Expr::Choice(condition, then, otherwise) => {
                let branch = if self.test(*condition, variables)? { then } else { otherwise };
                self.value(*branch, variables)
            }
            Expr::In(item, container) => {
                let (item, container) =
                    both(self.value(*item, variables), self.value(*container, variables))?;
                self.contains(container, item).map(Value::Bool)
            }
            Expr::Arithmetic(operator, left, right) => {
                let (left, right) = both(self.value(*left, variables), self.value(*right, variables))?;
                self.arithmetic(*operator, left, right)
            }
            Expr::Call(function, operand) => {
                let operand = self.value(*operand, variables)?;
                self.call(*function, operand)
            }
            Expr::Matches(text, pattern) => {
                let text = self.value(*text, variables)?;
                self.matches(text, *pattern).map(Value::Bool)
            }
            Expr::Macro(Macro::ExistsOne, list, body) => self.exists_one(*list, *body, variables),
            Expr::Macro(Macro::Filter, list, body) => self.filter(*list, *body, variables),
            Expr::Macro(Macro::Map, list, body) => self.map(*list, *body, variables),
            Expr::Int(_) | Expr::Text(_) | Expr::Argument(_) => self.value(id, variables),
            Expr::Compare(..)
            | Expr::And(_)
            | Expr::Or(_)
            | Expr::Not(_)
            | Expr::InTexts(..)
            | Expr::InNumbers(..)
            | Expr::Has(_)
            | Expr::TextTest(..)
            | Expr::Macro(Macro::All | Macro::Exists, ..)
            | Expr::Field(..) => self.test(id, variables).map(Value::Bool),
        }
    }

    fn name(&self, name: Name) -> Evaluated<'a> {
        let inputs = self.inputs;
        match name {
            Name::Args => Ok(Value::of_json(inputs.arguments)),
            Name::Output => Value::of_member(inputs.output),
            Name::Now => {
                inputs.now.and_then(Timestamp::from_system_time).map(Value::Timestamp).ok_or(Undecided::ERROR)
            }
            Name::UserId => inputs.context.user_id().map(Value::Text).ok_or(Undecided::ABSENT),
            Name::TenantId => inputs.context.tenant_id().map(Value::Text).ok_or(Undecided::ABSENT),
            Name::Permissions => Ok(Value::Permissions(inputs.context.all_permissions())),
        }
    }

    fn declared(&self, position: Id) -> Evaluated<'a> {
        Value::of_member(self.inputs.facts.get(position as usize).copied().flatten())
    }

    fn history(&self, list: Id, window: Option<i64>) -> Evaluated<'a> {
        let entries = self.inputs.history.get(list as usize).copied().flatten().ok_or(Undecided::ERROR)?;
        let Some(window) = window else { return Ok(Value::Entries(entries)) };
        let start =
            self.inputs.now.ok_or(Undecided::ERROR)?.checked_sub(Duration::from_nanos(window.unsigned_abs()));
        Ok(Value::Entries(&entries[entries.partition_point(|entry| Some(entry.at()) <= start)..]))
    }

    #[inline]
    pub(super) fn text_of(&self, value: Value<'a>) -> Option<&str> {
        match value {
            Value::Text(text) => Some(text),
            Value::BuiltText(start, end) => self.text.get(start as usize..end as usize),
            _ => None,
        }
    }
}
