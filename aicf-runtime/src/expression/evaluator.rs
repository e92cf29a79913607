//! Walks the nodes of an expression.

use aicf_core::format::Decimal;
use aicf_core::json::{Document, Number, build_json};
use aicf_core::schema::is_among;
use aicf_core::tables::{Expr, Id, Macro, Name, RecordValue, Tables};
#[cfg(feature = "history")]
use aicf_core::tables::{Function, HistoryRead, LookUp};
use aicf_core::time::Timestamp;

use super::arithmetic::{arithmetic, decimal_arithmetic};
use super::by_value::{compare_as, equals_as, is_within, test_text_as};
use super::collections::{contains, index};
use super::comparison::compare;
use super::functions::{call, matches, test_text};
#[cfg(feature = "history")]
use super::past::{Key, Past, Window};
use super::times::calendar;
use super::value::{Evaluated, Value, both};
#[cfg(feature = "history")]
use super::window::window_of;
use super::workspace::Workspace;
use super::{Inputs, Undecided, field};
#[cfg(feature = "history")]
use crate::entry::Entry;

/// The variables of the macros around a node, innermost first, such as `x` in `list.all(x, x > 0)`.
struct Bindings<'b, 'a> {
    pub value: Value<'a>,
    pub outer: Option<&'b Bindings<'b, 'a>>,
}

type Variables<'b, 'a> = Option<&'b Bindings<'b, 'a>>;

/// Evaluates the expressions of one decision, under one budget of steps. It allocates only for strings
/// and lists that an expression builds.
pub struct Evaluator<'a> {
    workspace: Workspace<'a>,
    /// The expression that is being evaluated.
    nodes: &'a [Expr],
    /// While `look_up` tries some entries out: the node of their list, and those entries.
    #[cfg(feature = "history")]
    trial: Option<(Id, &'a [Entry])>,
}

impl<'a> Evaluator<'a> {
    #[inline]
    pub fn new(tables: &'a Tables, inputs: &'a Inputs<'a>) -> Self {
        Self {
            workspace: Workspace::new(tables, inputs),
            nodes: &[],
            #[cfg(feature = "history")]
            trial: None,
        }
    }

    pub(crate) fn with_own_budget(&self) -> Self {
        Self::new(self.workspace.tables, self.workspace.inputs)
    }

    /// Whether the condition in row `expression` of `Tables::expressions` is true, or why it has no value.
    #[inline]
    pub fn condition(&mut self, expression: Id) -> Result<bool, Undecided> {
        let root = self.enter(expression);
        let verdict = self.test(root, None);
        self.workspace.charge(self.nodes.len()).and(verdict)
    }

    /// The history entries that a record gives: one for a mapping or a scalar, and one for each item of a list.
    pub(crate) fn entries(&mut self, record: &RecordValue) -> Result<Vec<Document<'static>>, Undecided> {
        let mut entries = Vec::new();
        match record {
            RecordValue::Scalars(expression) => {
                let value = self.evaluate(*expression)?;
                if value.list_length().is_none() {
                    entries.push(self.scalar(value)?);
                } else {
                    let mut cursor = self.workspace.cursor(value)?;
                    while let Some(item) = self.workspace.next_item(&mut cursor) {
                        entries.push(self.scalar(item)?);
                    }
                }
            }
            RecordValue::Mapping(members) => {
                let mut values = Vec::new();
                for (name, expression) in members.iter() {
                    values.push((name, self.evaluate(*expression).and_then(|value| self.scalar(value))?));
                }
                entries.push(build_json(|out| {
                    out.object(|out| {
                        for (name, value) in values {
                            out.key(name);
                            out.copy(value.root(), &|_| true);
                        }
                    });
                }));
            }
        }
        self.workspace.charge(entries.len()).map(|()| entries)
    }

    fn evaluate(&mut self, expression: Id) -> Evaluated<'a> {
        let root = self.enter(expression);
        self.value(root, None)
    }

    fn scalar(&self, value: Value<'a>) -> Result<Document<'static>, Undecided> {
        Ok(match (value, value.as_number(), self.workspace.text_of(value)) {
            (Value::Bool(value), ..) => build_json(|out| out.bool(value)),
            (Value::Double(value), ..) => build_json(|out| out.number(Number::from_f64(value))),
            (Value::Decimal(decimal), ..) => build_json(|out| out.string(&decimal.to_string())),
            (_, Some(number), _) => build_json(|out| out.number(number)),
            (_, _, Some(text)) => build_json(|out| out.string(text)),
            _ => return Err(Undecided::ERROR),
        })
    }

    /// Makes `expression` the current one, and gives its root.
    #[inline]
    fn enter(&mut self, expression: Id) -> Id {
        self.nodes = &self.workspace.tables.expressions[expression as usize];
        self.workspace.text.clear();
        self.workspace.items.clear();
        self.nodes.len() as Id - 1
    }

    /// Evaluates a node that is to be a boolean.
    fn test(&mut self, id: Id, variables: Variables<'_, 'a>) -> Result<bool, Undecided> {
        let nodes = self.nodes;
        match &nodes[id as usize] {
            Expr::Compare(comparison, left, right) => {
                let (left, right) = self.pair(*left, *right, variables)?;
                compare(&mut self.workspace, *comparison, left, right)
            }
            Expr::And(operands) => self.first_that_is(false, operands, variables).map(|found| !found),
            Expr::Or(operands) => self.first_that_is(true, operands, variables),
            Expr::Not(operand) => self.test(*operand, variables).map(|value| !value),
            Expr::InTexts(item, texts) => {
                let item = self.value(*item, variables)?;
                let text = self.workspace.text_of(item).ok_or(Undecided::ERROR)?;
                Ok(is_among(text.as_bytes(), texts))
            }
            Expr::InNumbers(item, numbers) => {
                let number = self.value(*item, variables)?.as_number().ok_or(Undecided::ERROR)?;
                Ok(numbers.binary_search(&number).is_ok())
            }
            Expr::Has(member) => self.has(*member, variables),
            Expr::TextTest(test, text, part) => {
                let (text, part) = self.pair(*text, *part, variables)?;
                test_text(&mut self.workspace, *test, text, part)
            }
            Expr::Macro(Macro::All, list, body) => {
                self.any_item_is(false, *list, *body, variables).map(|found| !found)
            }
            Expr::Macro(Macro::Exists, list, body) => self.any_item_is(true, *list, *body, variables),
            Expr::CompareAs(reading, comparison, left, right) => {
                let (left, right) = self.pair(*left, *right, variables)?;
                compare_as(&mut self.workspace, *reading, *comparison, left, right)
            }
            Expr::Field(path, test) => field::test(&mut self.workspace, path, test),
            _ => match self.value(id, variables)? {
                Value::Bool(value) => Ok(value),
                _ => Err(Undecided::ERROR),
            },
        }
    }

    /// Whether some operand evaluates to `wanted`. One such operand settles the result even if others are
    /// undecided, so `a || true` is true when `a` reads an absent argument.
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

    /// Evaluates any node. The commonest kinds are handled inline, and the rest by `compute`.
    #[inline(always)]
    fn value(&mut self, id: Id, variables: Variables<'_, 'a>) -> Evaluated<'a> {
        let nodes = self.nodes;
        match &nodes[id as usize] {
            Expr::Int(value) => Ok(Value::Int(*value)),
            Expr::Double(bits) => Ok(Value::Double(f64::from_bits(*bits))),
            Expr::Text(text) => Ok(Value::Text(text)),
            Expr::Argument(name) => self.workspace.member(self.workspace.inputs.arguments, name),
            Expr::Variable(0) => variables.map_or(Value::Null, |innermost| innermost.value).present(),
            node => self.compute(id, node, variables),
        }
    }

    #[inline(never)]
    fn compute(&mut self, id: Id, node: &'a Expr, variables: Variables<'_, 'a>) -> Evaluated<'a> {
        match node {
            Expr::Select(object, name) => match self.value(*object, variables)? {
                Value::Object(object) => self.workspace.member(object, name),
                _ => Err(Undecided::ERROR),
            },
            Expr::Bool(value) => Ok(Value::Bool(*value)),
            Expr::Duration(nanos) => Ok(Value::Duration(*nanos)),
            Expr::Decimal(mantissa, scale) => {
                Ok(Value::Decimal(Decimal { mantissa: (*mantissa).into(), scale: *scale }))
            }
            Expr::Name(name) => self.name(*name),
            Expr::Fact(position) => self.declared(*position).map_err(|_| Undecided::ABSENT_FACT),
            Expr::Attribute(position) => self.declared(*position),
            Expr::History(..) => Err(Undecided::ERROR),
            #[cfg(not(feature = "history"))]
            Expr::Entries(_) | Expr::Total(..) => Err(Undecided::ERROR),
            #[cfg(feature = "history")]
            Expr::Entries(read) => self.entries_of(id, read, variables).map(Value::Entries),
            #[cfg(feature = "history")]
            Expr::Total(function, operand, list, member) => {
                match self.total(*function, *list, member.as_deref(), variables)? {
                    Some(total) => Ok(total),
                    None => {
                        let operand = self.value(*operand, variables)?;
                        call(&mut self.workspace, *function, operand)
                    }
                }
            }
            Expr::Variable(depth) => {
                let binding = std::iter::successors(variables, |binding| binding.outer).nth(*depth as usize);
                binding.map_or(Value::Null, |binding| binding.value).present()
            }
            Expr::List(items) => self.build_list(items, variables),
            Expr::Index(container, key) => {
                let (container, key) = self.pair(*container, *key, variables)?;
                index(&mut self.workspace, container, key)
            }
            Expr::Choice(condition, then, otherwise) => {
                let branch = if self.test(*condition, variables)? { then } else { otherwise };
                self.value(*branch, variables)
            }
            Expr::In(item, container) => {
                let (item, container) = self.pair(*item, *container, variables)?;
                contains(&mut self.workspace, container, item).map(Value::Bool)
            }
            Expr::Arithmetic(operator, left, right) => {
                let (left, right) = self.pair(*left, *right, variables)?;
                arithmetic(&mut self.workspace, *operator, left, right)
            }
            Expr::DecimalArithmetic(operator, left, right) => {
                let (left, right) = self.pair(*left, *right, variables)?;
                decimal_arithmetic(&self.workspace, *operator, left, right)
            }
            Expr::InAs(reading, wanted, list) => {
                let (wanted, list) = self.pair(*wanted, *list, variables)?;
                let is_wanted = |workspace: &mut _, item| equals_as(workspace, *reading, wanted, item);
                self.workspace.any_item(list, is_wanted).map(Value::Bool)
            }
            Expr::TextTestAs(meaning, test, text, part) => {
                let (text, part) = self.pair(*text, *part, variables)?;
                test_text_as(&mut self.workspace, *meaning, *test, text, part).map(Value::Bool)
            }
            Expr::Within(meaning, value, places) => {
                let (value, places) = self.pair(*value, *places, variables)?;
                is_within(&mut self.workspace, *meaning, value, places).map(Value::Bool)
            }
            Expr::Calendar(function, operands) => {
                let mut value_at =
                    |at: usize| operands.get(at).map_or(Ok(Value::Null), |id| self.value(*id, variables));
                let (subject, (first, second)) = both(value_at(0), both(value_at(1), value_at(2)))?;
                let arguments = &[first, second][..operands.len() - 1];
                calendar(&mut self.workspace, *function, subject, arguments).ok_or(Undecided::ERROR)
            }
            Expr::Lookup(key, keys, values) => {
                let key = self.value(*key, variables)?;
                let key = self.workspace.text_of(key).ok_or(Undecided::ERROR)?;
                // An unknown key is no absence, or a model could name one to have a rule ignored.
                let position =
                    keys.binary_search_by(|known| (**known).cmp(key)).map_err(|_| Undecided::ERROR)?;
                self.value(values[position], variables)
            }
            Expr::Macro(kind @ (Macro::AllIndexed | Macro::ExistsIndexed), list, body) => {
                let wanted = *kind == Macro::ExistsIndexed;
                let mut position = -1;
                let found = self.each_item(*list, *body, variables, |evaluator, item| {
                    position += 1;
                    let index = Bindings { value: Value::Int(position), outer: item.outer };
                    Ok(evaluator.test(*body, Some(&Bindings { value: item.value, outer: Some(&index) }))?
                        == wanted)
                });
                found.map(|found| Value::Bool(found == wanted))
            }
            Expr::Call(function, operand) => {
                let operand = self.value(*operand, variables)?;
                call(&mut self.workspace, *function, operand)
            }
            Expr::Matches(text, pattern) => {
                let text = self.value(*text, variables)?;
                matches(&mut self.workspace, text, *pattern).map(Value::Bool)
            }
            Expr::Macro(Macro::ExistsOne, list, body) => self.exists_one(*list, *body, variables),
            Expr::Macro(Macro::Filter, list, body) => self.filter(*list, *body, variables),
            Expr::Macro(Macro::Map, list, body) => self.map(*list, *body, variables),
            Expr::Int(_) | Expr::Double(_) | Expr::Text(_) | Expr::Argument(_) => self.value(id, variables),
            Expr::Compare(..)
            | Expr::And(_)
            | Expr::Or(_)
            | Expr::Not(_)
            | Expr::InTexts(..)
            | Expr::InNumbers(..)
            | Expr::Has(_)
            | Expr::TextTest(..)
            | Expr::Macro(Macro::All | Macro::Exists, ..)
            | Expr::CompareAs(..)
            | Expr::Field(..) => self.test(id, variables).map(Value::Bool),
        }
    }

    /// Calls `visit` with the macro's variable bound to each item of `list`, until `visit` returns true, and
    /// returns whether it did. If it never did and was undecided for some items, the error has all their
    /// causes.
    #[inline]
    fn each_item(
        &mut self,
        list: Id,
        body: Id,
        outer: Variables<'_, 'a>,
        mut visit: impl FnMut(&mut Self, &Bindings<'_, 'a>) -> Result<bool, Undecided>,
    ) -> Result<bool, Undecided> {
        let collection = self.value(list, outer)?;
        if let Value::Object(map) = collection {
            self.workspace.charge(map.count())?;
        }
        let mut cursor = self.workspace.cursor(collection)?;
        let mut causes = Undecided::NONE;
        while let Some(value) = self.workspace.next_item(&mut cursor) {
            // Charge one step for each node of the body. Those nodes are stored after the node `list` and end
            // at the node `body`, so the difference counts them.
            self.workspace.charge(body.saturating_sub(list).max(1) as usize)?;
            match visit(self, &Bindings { value, outer }) {
                Ok(true) => return Ok(true),
                Ok(false) => {}
                Err(cause) => causes = causes | cause,
            }
        }
        causes.or_else(false)
    }

    fn any_item_is(
        &mut self,
        wanted: bool,
        list: Id,
        body: Id,
        outer: Variables<'_, 'a>,
    ) -> Result<bool, Undecided> {
        self.each_item(list, body, outer, |evaluator, item| Ok(evaluator.test(body, Some(item))? == wanted))
    }

    fn exists_one(&mut self, list: Id, body: Id, outer: Variables<'_, 'a>) -> Evaluated<'a> {
        let mut count = 0;
        self.each_item(list, body, outer, |evaluator, item| {
            count += usize::from(evaluator.test(body, Some(item))?);
            Ok(false)
        })?;
        Ok(Value::Bool(count == 1))
    }

    fn filter(&mut self, list: Id, body: Id, outer: Variables<'_, 'a>) -> Evaluated<'a> {
        self.collect(|evaluator| {
            evaluator.each_item(list, body, outer, |evaluator, item| {
                if evaluator.test(body, Some(item))? {
                    evaluator.workspace.unfinished.push(item.value);
                }
                Ok(false)
            })
        })
    }

    fn map(&mut self, list: Id, body: Id, outer: Variables<'_, 'a>) -> Evaluated<'a> {
        self.collect(|evaluator| {
            evaluator.each_item(list, body, outer, |evaluator, item| {
                let mapped = evaluator.value(body, Some(item))?;
                evaluator.workspace.unfinished.push(mapped);
                Ok(false)
            })
        })
    }

    fn build_list(&mut self, items: &[Id], variables: Variables<'_, 'a>) -> Evaluated<'a> {
        self.collect(|evaluator| {
            let mut causes = Undecided::NONE;
            for item in items {
                match evaluator.value(*item, variables) {
                    Ok(value) => evaluator.workspace.unfinished.push(value),
                    Err(cause) => causes = causes | cause,
                }
            }
            causes.or_else(())
        })
    }

    /// Builds a list of the items that `fill` pushes to `Workspace::unfinished`.
    fn collect<T>(&mut self, fill: impl FnOnce(&mut Self) -> Result<T, Undecided>) -> Evaluated<'a> {
        let first = self.workspace.unfinished.len();
        let filled = fill(self);
        let list = self.workspace.finish_list(first);
        filled.map(|_| list)
    }

    /// The values of two operands, or the causes of both if either is undecided.
    #[inline(always)]
    fn pair(
        &mut self,
        left: Id,
        right: Id,
        variables: Variables<'_, 'a>,
    ) -> Result<(Value<'a>, Value<'a>), Undecided> {
        both(self.value(left, variables), self.value(right, variables))
    }

    fn name(&self, name: Name) -> Evaluated<'a> {
        let inputs = self.workspace.inputs;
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
        Value::of_member(self.workspace.inputs.facts.get(position as usize).copied().flatten())
    }
}

/// Reading history.
#[cfg(feature = "history")]
impl<'a> Evaluator<'a> {
    fn window(
        &mut self,
        read: &HistoryRead,
        variables: Variables<'_, 'a>,
    ) -> Result<(&'a dyn Past, Window), Undecided> {
        let zone = read.period.and_then(|(_, zone)| zone).map(|zone| self.value(zone, variables)).transpose();
        let (past, zone) = both(self.workspace.inputs.past.ok_or(Undecided::ERROR), zone)?;
        Ok((past, window_of(&self.workspace, read, zone).ok_or(Undecided::ERROR)?))
    }

    /// The entries of the node `id`, or as many of them as its user needs.
    fn entries_of(
        &mut self,
        id: Id,
        read: &HistoryRead,
        variables: Variables<'_, 'a>,
    ) -> Result<&'a [Entry], Undecided> {
        if let Some((_, entries)) = self.trial.filter(|(list, _)| *list == id) {
            return Ok(entries);
        }
        let (past, window) = self.window(read, variables)?;
        match &read.look_up {
            Some(look_up) => self.look_up(id, look_up, past, window, variables),
            None => past.entries(window, usize::MAX),
        }
    }

    /// Some entries of the node `list` for which `look_up.user` gives what it would give for all of them.
    fn look_up(
        &mut self,
        list: Id,
        look_up: &LookUp,
        past: &'a dyn Past,
        window: Window,
        variables: Variables<'_, 'a>,
    ) -> Result<&'a [Entry], Undecided> {
        // A key in a macro's body does not read the macro's variable, but counts on its place among the others.
        let in_body = Bindings { value: Value::Null, outer: variables };
        let is_in_body = matches!(self.nodes[look_up.user as usize], Expr::Macro(..));
        let key = self.value(look_up.key, if is_in_body { Some(&in_body) } else { variables }).ok();
        let key = key.and_then(|key| match key {
            Value::Bool(flag) => Some(Key::Bool(flag)),
            Value::Decimal(decimal) => Some(Key::Decimal(decimal)),
            Value::Timestamp(time) => Some(Key::Time(time.as_nanos())),
            _ => key.as_number().map(Key::Number).or(self.workspace.text_of(key).map(Key::Text)),
        });
        let found = key.map(|key| past.with_key(window, look_up.member.as_deref(), look_up.reading, key));
        let mut result_for = |entries| {
            let outer = self.trial.replace((list, entries));
            let result = self.value(look_up.user, variables);
            self.trial = outer;
            result
        };
        if let Some((entries, is_complete)) = found.transpose()?
            && (is_complete || matches!(result_for(entries), Ok(Value::Bool(true))))
        {
            return Ok(entries);
        }
        // The key is absent or doubtful. One entry that this leaves undecided settles the whole result.
        for count in [16, 1024] {
            let newest = past.entries(window, count)?;
            if newest.len() != count || result_for(newest).is_err() {
                return Ok(newest);
            }
        }
        past.entries(window, usize::MAX)
    }

    /// `function` of the entries of the node `list`, or `None` if it must be called on them after all.
    fn total(
        &mut self,
        function: Function,
        list: Id,
        member: Option<&str>,
        variables: Variables<'_, 'a>,
    ) -> Result<Option<Value<'a>>, Undecided> {
        let nodes = self.nodes;
        let Expr::Entries(read) = &nodes[list as usize] else { return Ok(None) };
        let (past, window) = self.window(read, variables)?;
        if function == Function::Last {
            return call(&mut self.workspace, function, Value::Entries(past.entries(window, 1)?)).map(Some);
        }
        let value = |total: Decimal| match function {
            Function::SumOfDecimals => Ok(Value::Decimal(total)),
            Function::SumOfDoubles => Ok(Value::Double(total.to_f64())),
            _ => call(&mut self.workspace, Function::Int, Value::Decimal(total)),
        };
        past.total(window, function, member)?.map(value).transpose()
    }
}
