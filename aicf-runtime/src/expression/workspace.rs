//! The step budget and the buffers that the expressions of one decision share.

use aicf_core::format::Decimal;
use aicf_core::json::{Json, Siblings};
use aicf_core::tables::Tables;

use super::Inputs;
use super::meaning::money;
use super::value::{Evaluated, Undecided, Value};
#[cfg(feature = "history")]
use crate::entry::Entry;

/// How many steps of evaluation one decision may take, in addition to one step for each byte of its inputs.
const STEPS: isize = 1_000_000;

/// A place in a list, or among the keys of a map.
pub(super) enum Cursor<'a> {
    Items(Siblings<'a>),
    Keys(Siblings<'a>),
    Built(std::ops::Range<usize>),
    Permissions(std::slice::Iter<'a, String>),
    #[cfg(feature = "history")]
    Entries(std::slice::Iter<'a, Entry>),
}

pub(super) struct Workspace<'a> {
    pub tables: &'a Tables,
    pub inputs: &'a Inputs<'a>,
    steps_left: isize,
    /// Whether the steps for the size of the inputs have been added to `steps_left`. Measuring the inputs
    /// takes time, so that is done only once `STEPS` has run out.
    has_input_steps: bool,
    /// The strings that the current expression has built. A [`Value::BuiltText`] is a range of it.
    pub text: String,
    /// The items of the lists that the current expression has built. A [`Value::BuiltList`] is a range of
    /// them.
    pub items: Vec<Value<'a>>,
    /// The items of the lists that are still being built, innermost last.
    pub unfinished: Vec<Value<'a>>,
}

impl<'a> Workspace<'a> {
    #[inline]
    pub fn new(tables: &'a Tables, inputs: &'a Inputs<'a>) -> Self {
        Self {
            tables,
            inputs,
            steps_left: STEPS,
            has_input_steps: false,
            text: String::new(),
            items: Vec::new(),
            unfinished: Vec::new(),
        }
    }

    /// Takes `steps` from the budget. Once that is spent, every later charge fails too.
    #[inline]
    pub fn charge(&mut self, steps: usize) -> Result<(), Undecided> {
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

    #[inline]
    pub fn text_of(&self, value: Value<'a>) -> Option<&str> {
        match value {
            Value::Text(text) => Some(text),
            Value::BuiltText(start, end) => self.text.get(start as usize..end as usize),
            _ => None,
        }
    }

    #[inline]
    pub fn member(&mut self, object: Json<'a>, name: &str) -> Evaluated<'a> {
        // Searching a small object is covered by the one step that every node costs.
        if object.count() > 32 {
            self.charge(object.count())?;
        }
        Value::of_member(object.get(name))
    }

    /// The text of `value`, after charging one step for each of its bytes.
    #[inline]
    pub fn scanned_text(&mut self, value: Value<'a>) -> Result<&str, Undecided> {
        self.charge(self.text_of(value).map_or(0, str::len))?;
        self.text_of(value).ok_or(Undecided::ERROR)
    }

    /// Joins `parts` into a new string at the end of `self.text`.
    pub fn build_text(&mut self, parts: &[Value<'a>]) -> Evaluated<'a> {
        // Growing from nothing would take several allocations for a few short strings.
        self.text.reserve(128);
        let start = self.text.len();
        for part in parts {
            self.scanned_text(*part)?;
            match *part {
                Value::BuiltText(from, to) => self.text.extend_from_within(from as usize..to as usize),
                Value::Text(text) => self.text.push_str(text),
                _ => {}
            }
        }
        Ok(Value::BuiltText(start as u32, self.text.len() as u32))
    }

    #[inline]
    pub fn cursor(&self, collection: Value<'a>) -> Result<Cursor<'a>, Undecided> {
        Ok(match collection {
            Value::Array(array) => Cursor::Items(array.contents()),
            Value::Object(object) => Cursor::Keys(object.contents()),
            Value::BuiltList(start, end) => Cursor::Built(start as usize..end as usize),
            Value::Permissions(permissions) => Cursor::Permissions(permissions.iter()),
            #[cfg(feature = "history")]
            Value::Entries(entries) => Cursor::Entries(entries.iter()),
            _ => return Err(Undecided::ERROR),
        })
    }

    #[inline]
    pub fn next_item(&self, cursor: &mut Cursor<'a>) -> Option<Value<'a>> {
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
            #[cfg(feature = "history")]
            Cursor::Entries(entries) => entries.next().map(|entry| Value::of_json(entry.value())),
        }
    }

    /// Whether two lists are equal, given `equals` for their items. One unequal pair settles it, whichever others
    /// are undecided.
    pub fn all_pairs(
        &mut self,
        left: Value<'a>,
        right: Value<'a>,
        equals: impl Fn(&mut Self, Value<'a>, Value<'a>) -> Result<bool, Undecided>,
    ) -> Result<bool, Undecided> {
        let lengths = left.list_length().zip(right.list_length()).ok_or(Undecided::ERROR)?;
        if lengths.0 != lengths.1 {
            return Ok(false);
        }
        let mut others = self.cursor(right)?;
        let is_unequal = |workspace: &mut Self, item| {
            let other = workspace.next_item(&mut others).unwrap_or(Value::Null);
            equals(workspace, item, other).map(|is_equal| !is_equal)
        };
        self.any_item(left, is_unequal).map(|found| !found)
    }

    /// Whether `test` holds for some item. One for which it does settles it, whichever others are undecided.
    #[inline]
    pub fn any_item(
        &mut self,
        list: Value<'a>,
        mut test: impl FnMut(&mut Self, Value<'a>) -> Result<bool, Undecided>,
    ) -> Result<bool, Undecided> {
        let mut cursor = self.cursor(list)?;
        let mut causes = Undecided::NONE;
        while let Some(item) = self.next_item(&mut cursor) {
            self.charge(1)?;
            match test(self, item) {
                Ok(true) => return Ok(true),
                Ok(false) => {}
                Err(cause) => causes = causes | cause,
            }
        }
        causes.or_else(false)
    }

    /// Adds a string that was worked out elsewhere.
    pub fn keep_text(&mut self, text: &str) -> Value<'a> {
        let start = self.text.len();
        self.text.push_str(text);
        Value::BuiltText(start as u32, self.text.len() as u32)
    }

    /// A decimal string, a computed decimal or a number, as a decimal.
    #[inline]
    pub fn decimal_of(&self, value: Value<'a>) -> Result<Decimal, Undecided> {
        let decimal = match (value, value.as_number()) {
            (Value::Decimal(decimal), _) => Some(decimal),
            (_, Some(number)) => money::decimal_of(number),
            _ => self.text_of(value).and_then(Decimal::parse),
        };
        decimal.ok_or(Undecided::ERROR)
    }

    /// Makes a list of the unfinished items from position `first` on.
    pub fn finish_list(&mut self, first: usize) -> Value<'a> {
        let start = self.items.len();
        self.items.extend(self.unfinished.drain(first..));
        Value::BuiltList(start as u32, self.items.len() as u32)
    }
}
