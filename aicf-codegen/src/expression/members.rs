//! Names, properties and indexes.

use aicf_core::tables::{Expr, Id, Name, Scope};
use aicf_core::text::{backticked, suggestion};

use super::checker::{Checked, Checker, Operand, Path};
use super::mistake::{Mistake, Span, Undeclared, mistake};
use super::syntax::{Construct, Syntax, Word};
use super::{Member, Type, Visible, type_of, type_of_property};
use crate::schema::{NodeId, Places, Spelling};

const ROOTS: [&str; 9] =
    ["args", "facts", "constants", "variables", "caller", "now", "conversation", "user", "tenant"];
/// The members of `caller` that exist without being declared in `aicf.yaml`.
pub const CALLER_PARTS: [&str; 3] = ["user_id", "tenant_id", "permissions"];

impl Checker<'_> {
    pub fn name(&mut self, name: &str, span: &Span) -> Checked {
        if let Some((depth, variable)) =
            self.variables.iter().rev().enumerate().find(|(_, variable)| variable.name == name)
        {
            let (item, path, list) = (variable.item.clone(), variable.path.clone(), variable.list);
            let operand = self.add_member(Expr::Variable(depth as u32), item);
            self.typed.nodes[operand.id as usize].ranges_over = list;
            return Ok(Operand { path, ..operand });
        }
        match (name, self.environment.output) {
            ("args", _) => {
                let arguments =
                    self.add(Expr::Name(Name::Args), self.type_of_root(self.environment.input).ty);
                Ok(Operand { path: Some(Path::new()), ..arguments })
            }
            ("output", Some(output)) => {
                Ok(self.add_member(Expr::Name(Name::Output), self.type_of_root(output)))
            }
            ("output", None) => mistake(
                span,
                "the handler has not run yet, so there is no `output`",
                "only a record under `after` can read it",
            ),
            ("now", _) => Ok(self.add(Expr::Name(Name::Now), Type::Timestamp)),
            _ if ROOTS.contains(&name) => mistake(
                span,
                format!("`{name}` is no value by itself"),
                format!("name a part of it, as in `{name}.something`"),
            ),
            _ => mistake(span, format!("unknown name {}", backticked(name)), self.advice_on_name(name)),
        }
    }

    fn advice_on_name(&self, name: &str) -> String {
        if self.environment.schemas.mentions(&[self.environment.input]).contains_key(name) {
            return format!("did you mean `args.{name}`?");
        }
        let variables = self.variables.iter().map(|variable| variable.name.as_str());
        suggestion(name, variables.chain(ROOTS), "the names are")
    }

    fn type_of_root(&self, schema: NodeId) -> Member {
        type_of(self.environment.schemas, &vec![vec![schema]], true)
    }

    /// The name, if `syntax` is a bare name such as `args` and no macro's variable shadows it.
    pub fn root_name<'s>(&self, syntax: &'s Syntax) -> Option<&'s str> {
        syntax.as_name().filter(|name| !self.variables.iter().any(|variable| variable.name == *name))
    }

    /// The scope and the record's name, if `syntax` names a history list, as `user.refunds` does.
    pub fn history_list<'s>(&self, syntax: &'s Syntax) -> Option<(Scope, &'s Word)> {
        let Construct::Select(scope, name) = &syntax.construct else { return None };
        Some((self.root_name(scope)?.parse().ok()?, name))
    }

    pub fn select(&mut self, object: &Syntax, name: &Word, span: &Span) -> Checked {
        match self.root_name(object) {
            Some("facts") => self.fact(name),
            Some("caller") => self.caller_part(name),
            root => match root.and_then(|root| root.parse().ok()) {
                Some(Scope::Conversation) => self.history(Scope::Conversation, name, None),
                Some(scope) => {
                    let help = format!(
                        "write `{scope}.{}.within('24h')`, so that a store can let old entries go",
                        name.text
                    );
                    self.history(scope, name, None)
                        .and_then(|_| mistake(span, format!("a `{scope}` list needs a window"), help))
                }
                None => self.property(object, name, Spelling::Dot, span),
            },
        }
    }

    fn fact(&mut self, name: &Word) -> Checked {
        let facts = self.environment.facts;
        let Some(position) = facts.iter().position(|fact| fact.name == name.text) else {
            let help = suggestion(
                &name.text,
                facts.iter().map(|fact| fact.name),
                "declare it under `facts` in this file; the facts there are",
            );
            return mistake(&name.span, format!("no fact is called {}", backticked(&name.text)), help);
        };
        Ok(self.declared(Expr::Fact((self.environment.first_fact + position) as Id), facts[position]))
    }

    fn declared(&mut self, expr: Expr, declared: Visible<'_>) -> Operand {
        self.add_member(expr, Member { is_optional: true, ..self.type_of_root(declared.schema) })
    }

    fn caller_part(&mut self, name: &Word) -> Checked {
        let optional_text = Member { ty: Type::TEXT, is_optional: true };
        let attributes = self.environment.attributes;
        match (name.text.as_str(), attributes.iter().position(|attribute| attribute.name == name.text)) {
            ("user_id", _) => Ok(self.add_member(Expr::Name(Name::UserId), optional_text)),
            ("tenant_id", _) => Ok(self.add_member(Expr::Name(Name::TenantId), optional_text)),
            ("permissions", _) => Ok(self.add(Expr::Name(Name::Permissions), Type::list_of(Type::TEXT))),
            (_, Some(position)) => {
                let slot = self.environment.first_attribute + self.slots.attribute(position);
                Ok(self.declared(Expr::Attribute(slot as Id), attributes[position]))
            }
            (unknown, None) => {
                let known = attributes.iter().map(|attribute| attribute.name).chain(CALLER_PARTS);
                let help =
                    suggestion(unknown, known, "declare it under `caller` in `aicf.yaml`; the caller has");
                Err(Mistake {
                    span: name.span.clone(),
                    message: format!("the caller has no {}", backticked(unknown)),
                    help,
                    undeclared: Some(Undeclared::Attribute),
                })
            }
        }
    }

    pub fn history(&mut self, scope: Scope, name: &Word, window: Option<i64>) -> Checked {
        let entries = self.environment.entries;
        let Some(entry) = entries.get(&name.text) else {
            return Err(Mistake {
                span: name.span.clone(),
                message: format!("no record writes {}", backticked(&name.text)),
                help: suggestion(
                    &name.text,
                    entries.keys().map(String::as_str),
                    "add it under some `records`; the records are",
                ),
                undeclared: Some(Undeclared::Record),
            });
        };
        let list = self.slots.list(scope, &name.text) as Id;
        Ok(self.add(Expr::History(list, window), Type::list_of(entry.clone())))
    }

    fn property(&mut self, container: &Syntax, name: &Word, spelling: Spelling, span: &Span) -> Checked {
        let object = self.operand(container)?;
        let member = match &object.ty {
            Type::Object { places, is_plain } => {
                self.declared_property(places, *is_plain, name, spelling, container)?
            }
            Type::Entry(members) => match members.iter().find(|(known, _)| *known == name.text) {
                Some((_, ty)) => Member { ty: ty.clone(), is_optional: false },
                None => {
                    let help = suggestion(
                        &name.text,
                        members.iter().map(|(known, _)| known.as_str()),
                        "the entries have",
                    );
                    return mistake(
                        &name.span,
                        format!("the entries have no {}", backticked(&name.text)),
                        help,
                    );
                }
            },
            ty if ty.is_open() => Member { ty: Type::Dynamic, is_optional: true },
            ty => {
                let message = format!("{} is {ty}, and has no properties", self.source(&container.span));
                let help = if matches!(ty, Type::List(_)) {
                    "go through it with `exists` or `all`"
                } else {
                    "remove the property"
                };
                return mistake(&name.span, message, help);
            }
        };

        let path = object.path.map(|path| [path, vec![name.text.clone()]].concat());
        if let Some(path) = &path
            && member.is_optional
            && !object.ty.is_open()
            && !self.guards.iter().any(|guard| guard.starts_with(path))
        {
            self.typed.unguarded.get_or_insert(span.clone());
        }
        let expr = if *self.expr(object.id) == Expr::Name(Name::Args) {
            self.typed.nodes.pop();
            Expr::Argument(name.text.clone().into())
        } else {
            Expr::Select(object.id, name.text.clone().into())
        };
        Ok(Operand { path, ..self.add_member(expr, member) })
    }

    fn declared_property(
        &self,
        places: &Places,
        is_plain: bool,
        name: &Word,
        spelling: Spelling,
        container: &Syntax,
    ) -> Result<Member, Mistake> {
        let schemas = self.environment.schemas;
        let is_root = self.root_name(container) == Some("args");
        let found = schemas.property(places, &name.text, is_root);
        let is_there = found.is_declared
            || found.is_in_map
            || spelling == Spelling::Brackets
                && (!found.places.is_empty() || self.environment.keeps_unknown_members);
        if !is_there {
            let mut help = suggestion(&name.text, schemas.declared_names(places), "its properties are");
            if !found.places.is_empty() {
                help += &format!(" An undeclared member is written `['{}']`.", name.text);
            }
            return mistake(
                &name.span,
                format!("{} has no property {}", self.source(&container.span), backticked(&name.text)),
                help,
            );
        }
        Ok(type_of_property(schemas, &found, is_plain))
    }

    pub fn index(&mut self, container: &Syntax, key: &Syntax, span: &Span) -> Checked {
        if let Some(text) = key.as_text() {
            let name = Word { text: text.to_owned(), span: key.span.clone() };
            return match self.root_name(container) {
                Some("facts" | "caller") => self.select(container, &name, span),
                _ => self.property(container, &name, Spelling::Brackets, span),
            };
        }
        let (outer, position) = (self.operand(container)?, self.operand(key)?);
        let position = self.as_text(position);
        let untyped = Member { ty: Type::Dynamic, is_optional: true };
        let member = match &outer.ty {
            Type::List(item) if position.ty == Type::Int || position.ty.is_open() => (**item).clone(),
            Type::Object { places, .. } if position.ty.may_be_text() => {
                let schemas = self.environment.schemas;
                Member { is_optional: true, ..type_of(schemas, &schemas.any_member(places), false) }
            }
            Type::Entry(_) if position.ty.may_be_text() => untyped,
            ty if ty.is_open() && (position.ty == Type::Int || position.ty.may_be_text()) => untyped,
            ty => {
                let message = format!(
                    "{} is {ty}, which cannot be indexed by {}",
                    self.source(&container.span),
                    position.ty
                );
                return mistake(&key.span, message, "index a list by an integer, and an object by a string");
            }
        };
        let path = outer.path.map(|path| [path, vec![self.source(&key.span)]].concat());
        Ok(Operand { path, ..self.add_member(Expr::Index(outer.id, position.id), member) })
    }
}
