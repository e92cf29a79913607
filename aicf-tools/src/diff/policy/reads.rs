//! Which parts of the arguments, the output and the facts an expression reads, and which schema changes
//! affect those parts.

use aicf_codegen::__private::expression::Type;
use aicf_codegen::__private::schema::Model;
use aicf_core::tables::{Expr, Function, Id, Macro, Name};

use super::terms::{Terms, variable_count};
use crate::diff::schemas::{Difference, is_within};

const LENGTH_KEYWORDS: [&str; 3] = ["minItems", "maxItems", "uniqueItems"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Root {
    Arguments,
    Output,
    /// A position among the policy's facts, which include the caller's attributes.
    Fact(usize),
}

/// How much of a value the result of an expression depends on.
#[derive(Clone, Copy)]
enum Extent {
    Whole,
    /// How many items a list has.
    Length,
    /// Whether a list can be empty or short, which is all that `all` and `exists` read of the list itself. A
    /// higher `maxItems` gives them no new result, since the result always comes from one of the items.
    Emptiness,
}

#[derive(Clone)]
pub struct Read {
    pub root: Root,
    /// The place below `root`, written as the path of a `Difference` is: `.lines[].amount`.
    path: String,
    extent: Extent,
}

impl Read {
    pub fn whole(root: Root, path: String) -> Self {
        Self { root, path, extent: Extent::Whole }
    }

    fn then(self, segment: &str) -> Self {
        Self { path: self.path + segment, ..self }
    }

    /// Whether this read includes the whole value at `path`.
    pub fn covers(&self, path: &str) -> bool {
        matches!(self.extent, Extent::Whole) && is_within(path, &self.path)
    }

    pub fn is_reached_by(&self, difference: &Difference) -> bool {
        let path = difference.path_of_any_item();
        let is_of_length = LENGTH_KEYWORDS.iter().any(|keyword| difference.is_about(keyword));
        if path != self.path && is_within(&self.path, &path) {
            // The change is to an object or a list that encloses the value that is read. That can admit new
            // values inside it, unless only the list's length changed.
            return !is_of_length;
        }
        let admits_more_items = path == format!("{}[]", self.path) && difference.is_of_presence();
        match self.extent {
            Extent::Whole => self.covers(&path),
            Extent::Length => path == self.path || admits_more_items,
            Extent::Emptiness => path == self.path && !difference.is_about("maxItems"),
        }
    }
}

/// Everything that the expression node `id` reads. The node must not be inside the body of a macro, such as
/// `exists`.
pub fn reads(terms: Terms<'_>, schemas: &Model, id: Id) -> Vec<Read> {
    let mut reader = Reader { terms, schemas, items: Vec::new(), found: Vec::new() };
    reader.value(id);
    reader.found
}

struct Reader<'r> {
    terms: Terms<'r>,
    schemas: &'r Model,
    /// For each enclosing macro, outermost first, the place that its variable stands for: `.lines[]` for the
    /// `x` of `args.lines.exists(x, ...)`. `None` if the whole list is already counted as read.
    items: Vec<Option<Read>>,
    found: Vec<Read>,
}

impl Reader<'_> {
    fn value(&mut self, id: Id) {
        if let Some(place) = self.place(id) {
            return self.found.push(place);
        }
        match self.terms.expr(id) {
            Expr::Macro(Macro::Filter, ..) => {
                let item = self.items_of(id, Extent::Length);
                self.found.extend(item);
            }
            Expr::Macro(kind, list, body) => {
                let is_quantifier = matches!(kind, Macro::All | Macro::Exists);
                let item =
                    self.items_of(*list, if is_quantifier { Extent::Emptiness } else { Extent::Length });
                // The index of `all(i, x, p)` reads no more than the length.
                let outer = self.items.len();
                self.items.resize(outer + variable_count(*kind) - 1, None);
                self.body(*body, item);
                self.items.truncate(outer);
            }
            Expr::Call(Function::Size, list) => drop(self.items_of(*list, Extent::Length)),
            _ => self.terms.operands(id).into_iter().for_each(|operand| self.value(operand)),
        }
    }

    fn body(&mut self, body: Id, item: Option<Read>) {
        self.items.push(item);
        self.value(body);
        self.items.pop();
    }

    /// Notes that `extent` of `list` is read, and returns the place of its items. If `list` is not a list
    /// that the schema declares, notes that all of it is read, and returns `None`.
    fn items_of(&mut self, list: Id, extent: Extent) -> Option<Read> {
        if let Expr::Macro(Macro::Filter, unfiltered, body) = self.terms.expr(list) {
            let item = self.items_of(*unfiltered, extent);
            self.body(*body, item.clone());
            return item;
        }
        match (self.terms.ty(list), self.place(list)) {
            (Type::List(_), Some(place)) if self.is_declared(list) => {
                self.found.push(Read { extent, ..place.clone() });
                Some(place.then("[]"))
            }
            _ => {
                self.value(list);
                None
            }
        }
    }

    /// The place that a chain of properties such as `args.order.total` reads. The place stops at a map,
    /// because a map's schema does not name its members.
    fn place(&self, id: Id) -> Option<Read> {
        let root = |root| Some(Read::whole(root, String::new()));
        match self.terms.expr(id) {
            Expr::Name(Name::Args) => root(Root::Arguments),
            Expr::Name(Name::Output) => root(Root::Output),
            Expr::Fact(position) | Expr::Attribute(position) => root(Root::Fact(*position as usize)),
            Expr::Argument(name) => Some(Read::whole(Root::Arguments, format!(".{name}"))),
            Expr::Variable(depth) => self.items.iter().rev().nth(*depth as usize)?.clone(),
            Expr::Select(object, name) if self.is_declared(id) => {
                Some(self.place(*object)?.then(&format!(".{name}")))
            }
            Expr::Select(object, _) => self.place(*object),
            _ => None,
        }
    }

    /// Whether each step of a chain of properties is one that its object's schema names.
    fn is_declared(&self, id: Id) -> bool {
        let Expr::Select(object, name) = self.terms.expr(id) else { return true };
        let Type::Object { places, .. } = self.terms.ty(*object) else { return false };
        self.schemas.mention(&places.concat(), name).is_some() && self.is_declared(*object)
    }
}
