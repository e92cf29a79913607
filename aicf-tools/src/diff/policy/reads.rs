//! What expressions read of the values that have a schema, and which changes to a schema reach that.

use aicf_codegen::__private::expression::Type;
use aicf_codegen::__private::schema::Model;
use aicf_core::tables::{Expr, Function, Id, Macro, Name};

use super::terms::Terms;
use crate::diff::schemas::{Difference, is_within};

const LENGTH_KEYWORDS: [&str; 3] = ["minItems", "maxItems", "uniqueItems"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Root {
    Arguments,
    Output,
    /// A position among the policy's facts, which include the caller's attributes.
    Fact(usize),
}

/// How much of a value decides an expression.
#[derive(Clone, Copy)]
enum Extent {
    Whole,
    /// How many items a list has.
    Length,
    /// Which items it can lack. `all` and `exists` give a longer list the answer of one of its items.
    Emptiness,
}

#[derive(Clone)]
pub struct Read {
    pub root: Root,
    /// As schema changes name it: `.lines[].amount`.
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

    /// Whether it takes in all of the value at `path`.
    pub fn covers(&self, path: &str) -> bool {
        matches!(self.extent, Extent::Whole) && is_within(path, &self.path)
    }

    pub fn is_reached_by(&self, difference: &Difference) -> bool {
        let path = difference.path_of_any_item();
        let is_of_length = LENGTH_KEYWORDS.iter().any(|keyword| difference.is_about(keyword));
        if path != self.path && is_within(&self.path, &path) {
            // A new form of what holds a value brings new values, and a new length does not.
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

/// All that the node `id` reads, which must lie outside any macro.
pub fn reads(terms: Terms<'_>, schemas: &Model, id: Id) -> Vec<Read> {
    let mut reader = Reader { terms, schemas, items: Vec::new(), found: Vec::new() };
    reader.value(id);
    reader.found
}

struct Reader<'r> {
    terms: Terms<'r>,
    schemas: &'r Model,
    /// Where the variable of each macro around the node comes from, outermost first. It is nowhere if the
    /// whole list has been counted as read.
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
                self.body(*body, item);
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

    /// Reads `extent` of a list, and gives the place of its items. Anything else is read whole.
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

    /// The place of a chain of properties. It ends at a map, whose schema knows no member by name.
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
        self.schemas.mentions(&places.concat()).contains_key(&**name) && self.is_declared(*object)
    }
}
