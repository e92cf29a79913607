//! Going through lists and maps: the macros, `in`, indexes and sums.

use super::evaluator::{Bindings, Evaluated, Evaluator, Variables};
use super::value::{Undecided, Value};
use crate::history::Entry;
use crate::json::Siblings;
use crate::tables::{Arithmetic, Id};

/// A place in a list, or among the keys of a map.
pub(super) enum Cursor<'a> {
    Items(Siblings<'a>),
    Keys(Siblings<'a>),
    Built(std::ops::Range<usize>),
    Permissions(std::slice::Iter<'a, String>),
    Entries(std::slice::Iter<'a, Entry>),
}

impl<'a> Evaluator<'a> {
    #[inline]
    pub(super) fn cursor(&self, collection: Value<'a>) -> Result<Cursor<'a>, Undecided> {
        Ok(match collection {
            Value::Array(array) => Cursor::Items(array.contents()),
            Value::Object(object) => Cursor::Keys(object.contents()),
            Value::BuiltList(start, end) => Cursor::Built(start as usize..end as usize),
            Value::Permissions(permissions) => Cursor::Permissions(permissions.iter()),
            Value::Entries(entries) => Cursor::Entries(entries.iter()),
            _ => return Err(Undecided::ERROR),
        })
    }

    #[inline]
    pub(super) fn next_item(&self, cursor: &mut Cursor<'a>) -> Option<Value<'a>> {
        match cursor {
            Cursor::Items(items) => items.next().map(Value::of_json),
            Cursor::Keys(contents) => loop {
                let (key, member) = (contents.next()?, contents.next()?);
                if !member.is_null() {
                    return Some(Value::Text(key.text()));
                }
            },
            Cursor::Built(positions) => positions.next().map(|position| self.items[position]),
            Cursor::Permissions(permissions) => permissions.next().map(|permission| Value::Text(permission)),
            Cursor::Entries(entries) => entries.next().map(|entry| Value::of_json(entry.value())),
        }
    }

    /// Calls `visit` with each item bound, until it gives true. Says whether it did, or else the causes
    /// of all the turns that were undecided.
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
            self.charge(map.count())?;
        }
        let mut cursor = self.cursor(collection)?;
        let mut causes = Undecided::NONE;
        while let Some(value) = self.next_item(&mut cursor) {
            // The body's nodes lie between the list's root and its own.
            self.charge(body.saturating_sub(list).max(1) as usize)?;
            match visit(self, &Bindings { value, outer }) {
                Ok(true) => return Ok(true),
                Ok(false) => {}
                Err(cause) => causes = causes | cause,
            }
        }
        causes.or_else(false)
    }

    pub(super) fn any_item_is(
        &mut self,
        wanted: bool,
        list: Id,
        body: Id,
        outer: Variables<'_, 'a>,
    ) -> Result<bool, Undecided> {
        self.each_item(list, body, outer, |evaluator, item| Ok(evaluator.test(body, Some(item))? == wanted))
    }

    pub(super) fn exists_one(&mut self, list: Id, body: Id, outer: Variables<'_, 'a>) -> Evaluated<'a> {
        let mut count = 0;
        self.each_item(list, body, outer, |evaluator, item| {
            count += usize::from(evaluator.test(body, Some(item))?);
            Ok(false)
        })?;
        Ok(Value::Bool(count == 1))
    }

    pub(super) fn filter(&mut self, list: Id, body: Id, outer: Variables<'_, 'a>) -> Evaluated<'a> {
        self.collect(|evaluator| {
            evaluator.each_item(list, body, outer, |evaluator, item| {
                if evaluator.test(body, Some(item))? {
                    evaluator.unfinished.push(item.value);
                }
                Ok(false)
            })
        })
    }

    pub(super) fn map(&mut self, list: Id, body: Id, outer: Variables<'_, 'a>) -> Evaluated<'a> {
        self.collect(|evaluator| {
            evaluator.each_item(list, body, outer, |evaluator, item| {
                let mapped = evaluator.value(body, Some(item))?;
                evaluator.unfinished.push(mapped);
                Ok(false)
            })
        })
    }

    pub(super) fn build_list(&mut self, items: &[Id], variables: Variables<'_, 'a>) -> Evaluated<'a> {
        self.collect(|evaluator| {
            let mut causes = Undecided::NONE;
            for item in items {
                match evaluator.value(*item, variables) {
                    Ok(value) => evaluator.unfinished.push(value),
                    Err(cause) => causes = causes | cause,
                }
            }
            causes.or_else(())
        })
    }

    pub(super) fn join_lists(&mut self, left: Value<'a>, right: Value<'a>) -> Evaluated<'a> {
        let lengths = left.list_length().zip(right.list_length()).ok_or(Undecided::ERROR)?;
        self.charge(lengths.0 + lengths.1)?;
        self.collect(|evaluator| {
            for list in [left, right] {
                let mut cursor = evaluator.cursor(list)?;
                while let Some(item) = evaluator.next_item(&mut cursor) {
                    evaluator.unfinished.push(item);
                }
            }
            Ok(())
        })
    }

    /// The list of what `fill` adds to the unfinished items.
    fn collect<T>(&mut self, fill: impl FnOnce(&mut Self) -> Result<T, Undecided>) -> Evaluated<'a> {
        let first = self.unfinished.len();
        let filled = fill(self);
        let start = self.items.len();
        self.items.extend(self.unfinished.drain(first..));
        filled.map(|_| Value::BuiltList(start as u32, self.items.len() as u32))
    }

    pub(super) fn index(&mut self, container: Value<'a>, key: Value<'a>) -> Evaluated<'a> {
        if let Value::Object(object) = container {
            self.charge(object.count())?;
            return Value::of_member(object.get(self.text_of(key).ok_or(Undecided::ERROR)?));
        }
        let Value::Int(position) = key else { return Err(Undecided::ERROR) };
        let length = container.list_length().ok_or(Undecided::ERROR)?;
        let position =
            usize::try_from(position).ok().filter(|position| *position < length).ok_or(Undecided::ERROR)?;
        let item = match container {
            Value::Array(array) => {
                self.charge(position)?;
                array.items().nth(position).map_or(Value::Null, Value::of_json)
            }
            Value::BuiltList(start, _) => self.items[start as usize + position],
            Value::Permissions(permissions) => Value::Text(&permissions[position]),
            Value::Entries(entries) => Value::of_json(entries[position].value()),
            _ => Value::Null,
        };
        item.present()
    }

    pub(super) fn contains(&mut self, container: Value<'a>, wanted: Value<'a>) -> Result<bool, Undecided> {
        if let Value::Object(_) = container {
            return match self.index(container, wanted) {
                Err(Undecided::ABSENT) => Ok(false),
                member => member.map(|_| true),
            };
        }
        let mut cursor = self.cursor(container)?;
        let mut causes = Undecided::NONE;
        while let Some(item) = self.next_item(&mut cursor) {
            self.charge(1)?;
            match self.equals(wanted, item) {
                Ok(true) => return Ok(true),
                Ok(false) => {}
                Err(cause) => causes = causes | cause,
            }
        }
        causes.or_else(false)
    }

    /// Like `&&` over the pairs of items.
    pub(super) fn lists_are_equal(&mut self, left: Value<'a>, right: Value<'a>) -> Result<bool, Undecided> {
        let lengths = left.list_length().zip(right.list_length()).ok_or(Undecided::ERROR)?;
        if lengths.0 != lengths.1 {
            return Ok(false);
        }
        self.charge(lengths.0)?;
        let mut left = self.cursor(left)?;
        let mut right = self.cursor(right)?;
        let mut causes = Undecided::NONE;
        while let (Some(left), Some(right)) = (self.next_item(&mut left), self.next_item(&mut right)) {
            match self.equals(left, right) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(cause) => causes = causes | cause,
            }
        }
        causes.or_else(true)
    }

    /// How many items a list has, or how many keys a map.
    pub(super) fn count(&mut self, collection: Value<'a>) -> Result<usize, Undecided> {
        let Value::Object(map) = collection else { return collection.list_length().ok_or(Undecided::ERROR) };
        self.charge(map.count())?;
        Ok(map.members().filter(|(_, member)| !member.is_null()).count())
    }

    pub(super) fn sum(&mut self, list: Value<'a>, mut total: Value<'a>) -> Evaluated<'a> {
        self.charge(list.list_length().ok_or(Undecided::ERROR)?)?;
        let mut cursor = self.cursor(list)?;
        while let Some(item) = self.next_item(&mut cursor) {
            total = match (total, item) {
                (Value::Int(total), Value::Int(item)) => {
                    Value::Int(total.checked_add(item).ok_or(Undecided::ERROR)?)
                }
                // A null among numbers must not excuse the others from a limit on their sum.
                _ if item.as_number().is_none() => return Err(Undecided::ERROR),
                _ => self.arithmetic(Arithmetic::Add, total, item)?,
            };
        }
        Ok(total)
    }
}
