//! Strings that stand for values: how they are compared, their constructors and getters, and `isWithin`.

use aicf_core::format::{Decimal, Place, Unreadable, read};
use aicf_core::json::Number;
use aicf_core::tables::{Arithmetic, Expr, Function, Id, Meaning, Reading};
use aicf_core::text::backticked;

use super::checker::{Checked, Checker, Operand};
use super::mistake::{Mistake, Span, mistake};
use super::syntax::Syntax;
use super::{Type, type_of_property};

/// A literal of each meaning, for messages.
pub fn example_of(meaning: Meaning) -> &'static str {
    match meaning {
        Meaning::Decimal => "'1200.50', with at most 28 digits",
        Meaning::DateTime => "'2030-01-31T09:30:00Z'; for a whole day, compare `date(..)`",
        Meaning::Date => "'2030-01-31'",
        Meaning::Uuid => "'3f2b8c1e-5a4d-4e7f-9b6a-0c1d2e3f4a5b'",
        Meaning::Email => "'kim@example.com'; for a domain, use `isWithin('example.com')`",
        Meaning::Hostname => "'example.com'; for the hosts below it, use `isWithin('*.example.com')`",
        Meaning::Ip => "'10.0.0.1'; for a range, use `isWithin('10.0.0.0/8')`",
        Meaning::Uri => "'https://example.com/page'; for a whole site, use `isWithin('example.com')`",
        Meaning::Path => "'/srv/data'",
    }
}

fn example_of_place(meaning: Meaning) -> &'static str {
    match meaning {
        Meaning::Path => "'/srv/data' or 'docs', with no `..`, `~` or backslash",
        Meaning::Ip => "'10.0.0.1' or '10.0.0.0/8'",
        Meaning::Uri => {
            "'example.com', '*.example.com', '10.0.0.0/8' or 'https://example.com/v1', with no query"
        }
        _ => "'example.com', or '*.example.com' for all below it",
    }
}

impl Checker<'_> {
    /// Fails at a literal of the node `id` that is not of `meaning`.
    pub fn require_literals_of(&self, id: Id, meaning: Meaning) -> Result<(), Mistake> {
        let is_malformed = |text| read(meaning, text) == Err(Unreadable::Malformed);
        match self.typed.literals(id).into_iter().find(|(text, _)| is_malformed(text)) {
            Some((text, node)) => mistake(
                &node.span,
                format!("{} is not {}", backticked(text), Type::text_of(meaning)),
                format!("write it as in {}", example_of(meaning)),
            ),
            None => Ok(()),
        }
    }

    /// How a comparison reads its two sides, if either stands for a value. The other is then read the same way.
    pub fn reading(&self, left: &Operand, right: &Operand, span: &Span) -> Result<Option<Reading>, Mistake> {
        let (first, second) = (left.ty.innermost(), right.ty.innermost());
        if let Some(member) = [first, second].into_iter().find_map(|ty| self.member_with_meaning(ty, 0))
            && first.is_map()
            && second.is_map()
        {
            let message = format!("comparing these objects would compare {} as text", backticked(&member));
            return mistake(span, message, "compare their members one by one");
        }
        let meaning = match (first.meaning(), second.meaning()) {
            _ if (first, second) == (&Type::Timestamp, &Type::Timestamp) => return Ok(None),
            (None, None) => return Ok(None),
            (Some(one), Some(other)) if one != other => {
                let help = match [one, other].contains(&Meaning::Date) {
                    true => "compare two days with `date(t)`, or two instants with `timestamp(d)`",
                    false => {
                        "give both sides one `format`, or take a part with a getter such as `getDomain()`"
                    }
                };
                return mistake(span, format!("{first} cannot be compared with {second}"), help);
            }
            (Some(meaning), _) | (_, Some(meaning)) => meaning,
        };
        Ok(Some(Reading { meaning, is_plain: (first.meaning().is_none(), second.meaning().is_none()) }))
    }

    /// A member of an object, down to four levels, that has several spellings.
    fn member_with_meaning(&self, ty: &Type, depth: usize) -> Option<String> {
        let schemas = self.environment.schemas;
        let members = match ty.innermost() {
            Type::Entry(members) => members.to_vec(),
            Type::Object { places, .. } if depth < 4 => {
                let typed =
                    |name: &str| type_of_property(schemas, &schemas.property(places, name, false), false).ty;
                schemas
                    .declared_names(places)
                    .into_iter()
                    .map(|name| (name.to_owned(), typed(name)))
                    .collect()
            }
            _ => Vec::new(),
        };
        members.into_iter().find_map(|(name, ty)| match ty.innermost() {
            inner if inner.is_uuid() || inner.meaning() == Some(Meaning::Date) => None,
            inner => inner.meaning().map(|_| name).or_else(|| self.member_with_meaning(inner, depth + 1)),
        })
    }

    /// The type that all of `operands` share, as the branches of `? :` or the items of a list do. Literals take on
    /// the meaning of the others if they can, and beside a decimal they must.
    pub fn common_type(&self, operands: &[Operand]) -> Result<Option<Type>, Mistake> {
        let meaning = operands.iter().find_map(|operand| operand.ty.innermost().meaning());
        let mut common = Some(Type::Nothing);
        for Operand { id, ty, .. } in operands {
            let adopted = match meaning {
                Some(Meaning::Decimal) if ty.is_number() => meaning,
                Some(meaning) if ty.innermost().is_plain_text() && self.typed.is_literal(*id) => {
                    match self.require_literals_of(*id, meaning) {
                        Err(mistake) if meaning == Meaning::Decimal => return Err(mistake),
                        checked => checked.ok().map(|()| meaning),
                    }
                }
                _ => None,
            };
            let ty = adopted.map_or_else(|| ty.clone(), |meaning| ty.with_innermost(Type::text_of(meaning)));
            common = common.and_then(|common| common.join(&ty));
        }
        Ok(common)
    }

    /// `operand` as a string. Only a computed decimal needs converting.
    pub fn as_text(&mut self, operand: Operand) -> Operand {
        let is_as_written = matches!(
            self.expr(operand.id),
            Expr::Text(_) | Expr::Argument(_) | Expr::Select(..) | Expr::Fact(_) | Expr::Attribute(_)
        );
        if !operand.ty.is_decimal() || is_as_written {
            return operand;
        }
        self.add(Expr::Call(Function::DecimalText, operand.id), Type::TEXT)
    }

    /// `operand` as a timestamp, if it is a `date-time`.
    pub fn as_timestamp(&mut self, operand: Operand) -> Operand {
        match operand.ty {
            Type::Text { meaning: Some(Meaning::DateTime), .. } => {
                self.add(Expr::Call(Function::Timestamp, operand.id), Type::Timestamp)
            }
            _ => operand,
        }
    }

    /// Reads a literal that meets a decimal now, and not on every call.
    pub fn read_decimal_literal(&mut self, id: Id) {
        let decimal = match self.expr(id) {
            Expr::Text(text) => Decimal::parse(text),
            Expr::Double(bits) => Decimal::exactly(Number::Float(f64::from_bits(*bits))),
            _ => None,
        };
        if let Some(Decimal { mantissa, scale }) = decimal
            && let Ok(mantissa) = mantissa.try_into()
        {
            let node = &mut self.typed.nodes[id as usize];
            (node.expr, node.ty) = (Expr::Decimal(mantissa, scale), Type::text_of(Meaning::Decimal));
        }
    }

    pub fn decimal_arithmetic(&mut self, operator: Arithmetic, sides: [Operand; 2], span: &Span) -> Checked {
        if operator == Arithmetic::Remainder {
            return mistake(span, "`%` does not take a decimal", "give the argument a `multipleOf`");
        }
        for Operand { id, ty, .. } in &sides {
            let is_literal = ty.is_plain_text() && self.typed.is_literal(*id);
            if !(is_literal || ty.is_decimal() || ty.is_number() || ty.is_open()) {
                let message = format!("arithmetic on a decimal does not take {ty}");
                return mistake(
                    span,
                    message,
                    "convert a string with `decimal(..)`, or give it `format: decimal`",
                );
            }
            self.require_literals_of(*id, Meaning::Decimal)?;
            self.read_decimal_literal(*id);
        }
        Ok(self.add(
            Expr::DecimalArithmetic(operator, sides[0].id, sides[1].id),
            Type::text_of(Meaning::Decimal),
        ))
    }

    /// `decimal(s)`, `email(s)` and the like.
    pub fn constructor(&mut self, meaning: Meaning, source: &Syntax) -> Checked {
        let operand = match meaning {
            Meaning::Decimal => {
                self.fitting(source, "a string or a number", |ty| ty.may_be_text() || ty.is_number())?
            }
            _ => self.text(source)?,
        };
        self.require_literals_of(operand.id, meaning)?;
        Ok(self.add(Expr::Call(Function::Read(meaning), operand.id), Type::text_of(meaning)))
    }

    /// A method, such as `getHostname()`, that only values of `meaning` have.
    pub fn getter(&mut self, meaning: Meaning, function: Function, target: &Syntax) -> Checked {
        let (operand, _) = self.with_meaning(target, &[meaning])?;
        let ty = if function == Function::IsPublic { Type::Bool } else { Type::TEXT };
        Ok(self.add(Expr::Call(function, operand.id), ty))
    }

    fn with_meaning(&mut self, syntax: &Syntax, wanted: &[Meaning]) -> Result<(Operand, Meaning), Mistake> {
        let operand = self.operand(syntax)?;
        if let Some(meaning) = operand.ty.meaning().filter(|meaning| wanted.contains(meaning)) {
            return Ok((operand, meaning));
        }
        // While records are being typed, an entry has no type yet.
        if operand.ty == Type::Nothing {
            return Ok((operand, wanted[0]));
        }
        let types: Vec<_> = wanted.iter().map(|meaning| Type::text_of(*meaning).to_string()).collect();
        let help = format!(
            "this place takes {}; give the schema its `format`, or make one with `{}(..)`",
            types.join(" or "),
            wanted[0]
        );
        mistake(&syntax.span, format!("{} is {}", self.source(&syntax.span), operand.ty), help)
    }

    pub fn is_within(&mut self, target: &Syntax, places: &Syntax) -> Checked {
        let wanted = [Meaning::Path, Meaning::Uri, Meaning::Hostname, Meaning::Email, Meaning::Ip];
        let (value, meaning) = self.with_meaning(target, &wanted)?;
        let is_places =
            |ty: &Type| ty.may_be_text() || matches!(ty, Type::List(item) if item.ty.may_be_text());
        let places = self.fitting(places, "a string or a list of strings", is_places)?;
        let literals = self.typed.literals(places.id);
        if let Some((text, node)) =
            literals.into_iter().find(|(text, _)| Place::parse(meaning, text).is_none())
            && value.ty != Type::Nothing
        {
            let message = format!("{} is no place for {}", backticked(text), value.ty);
            return mistake(&node.span, message, format!("write it as in {}", example_of_place(meaning)));
        }
        Ok(self.add(Expr::Within(meaning, value.id, places.id), Type::Bool))
    }
}
