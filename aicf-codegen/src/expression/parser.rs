//! From tokens to syntax, by CEL's grammar.

use aicf_core::tables::{Arithmetic, Bound, Comparison};
use aicf_core::text::{backticked, suggestion};

use super::lexer::{Token, tokens};
use super::mistake::{Mistake, Span, mistake};
use super::origins::Origins;
use super::syntax::{Construct, Operator, Syntax, Word};

pub(super) const MAX_BYTES: usize = 64 << 10;
/// An index into nested tables is repeated for each member of the outer table, so its length is limited.
const MAX_INNER_INDEX_BYTES: usize = 200;
const MAX_LEVELS: usize = 64;

/// The binary operators, from the loosest to the tightest.
const PRECEDENCE: [&[(&str, Operator)]; 3] = [
    &[
        ("==", Operator::Compare(Comparison::Equal)),
        ("!=", Operator::Compare(Comparison::NotEqual)),
        ("<", Operator::Compare(Comparison::Order(Bound::Below))),
        ("<=", Operator::Compare(Comparison::Order(Bound::AtMost))),
        (">", Operator::Compare(Comparison::Order(Bound::Above))),
        (">=", Operator::Compare(Comparison::Order(Bound::AtLeast))),
        ("in", Operator::In),
    ],
    &[("+", Operator::Arithmetic(Arithmetic::Add)), ("-", Operator::Arithmetic(Arithmetic::Subtract))],
    &[
        ("*", Operator::Arithmetic(Arithmetic::Multiply)),
        ("/", Operator::Arithmetic(Arithmetic::Divide)),
        ("%", Operator::Arithmetic(Arithmetic::Remainder)),
    ],
];

/// An expression that has parsed, but whose names and types have not been checked.
#[derive(Clone, Debug)]
pub struct Parsed {
    pub(super) source: String,
    pub(super) root: Syntax,
    /// The expression's tokens joined by spaces, so that layout and comments do not count: `a>1 // why` gives
    /// `a > 1`.
    pub(super) spelling: String,
    pub(super) origins: Origins,
}

/// Parses an expression as an author wrote it.
pub fn parse(source: &str) -> Result<Parsed, Mistake> {
    parse_text(source, false)
}

/// `has_tables` admits `{'key': value}`, which is how a constant that is a mapping is written out.
pub(super) fn parse_text(source: &str, has_tables: bool) -> Result<Parsed, Mistake> {
    if source.len() > MAX_BYTES {
        return too_long(&(0..source.len()));
    }
    let tokens = tokens(source)?;
    if let Some((_, span)) =
        tokens.iter().find(|(token, _)| !has_tables && matches!(token, Token::Symbol("{" | "}")))
    {
        let help = "there are no map literals; put a table under `constants`, or use a list or `? :`";
        return mistake(span, format!("unexpected {}", backticked(&source[span.clone()])), help);
    }
    let spelling = tokens.iter().map(|(_, span)| &source[span.clone()]).collect::<Vec<_>>().join(" ");
    let mut parser = Parser { source, tokens, next: 0, open: 0 };
    let root = parser.expression()?;
    if *parser.peek() != Token::End {
        return parser.unexpected("an operator");
    }
    Ok(Parsed { source: source.to_owned(), root, spelling, origins: Origins::default() })
}

pub(super) fn too_long<T>(span: &Span) -> Result<T, Mistake> {
    let message = "with its constants and variables written out, it is longer than the limit of 64 KiB";
    mistake(span, message, "split it into several rules, or make a long list a fact")
}

struct Parser<'s> {
    source: &'s str,
    tokens: Vec<(Token, Span)>,
    next: usize,
    /// How many calls of `expression` are in progress. The count is limited, so that input such as `((((…`
    /// cannot overflow the stack.
    open: usize,
}

type Parse = Result<Syntax, Mistake>;

impl Parser<'_> {
    fn peek(&self) -> &Token {
        &self.tokens[self.next].0
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1.clone()
    }

    fn eat(&mut self, wanted: &str) -> bool {
        let is_next = match self.peek() {
            Token::Symbol(symbol) => *symbol == wanted,
            Token::Word(word) => word == wanted,
            _ => false,
        };
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, symbol: &str) -> Result<(), Mistake> {
        if self.eat(symbol) { Ok(()) } else { self.unexpected(&backticked(symbol)) }
    }

    fn unexpected<T>(&self, expected: &str) -> Result<T, Mistake> {
        let text = &self.source[self.span()];
        let found = if *self.peek() == Token::End { "the end".to_owned() } else { backticked(text) };
        let help = match text.to_ascii_lowercase().as_str() {
            "and" => "write `&&`",
            "or" => "write `||`",
            "not" => "write `!`, as in `!(a in b)`",
            "" => "finish the expression; in YAML, quote one that holds ` #` or `: `",
            _ => "conditions are written in CEL, as in `args.amount > 500 && args.currency == 'EUR'`",
        };
        mistake(&self.span(), format!("expected {expected}, found {found}"), help)
    }

    /// Makes the node for `construct`, which spans from the byte `start` to the end of the last consumed
    /// token. Fails if the node is nested too deeply.
    fn finish(&self, start: usize, construct: Construct) -> Parse {
        let span = start..self.tokens[self.next - 1].1.end;
        let depth = 1 + construct.operands().iter().map(|operand| operand.depth).max().unwrap_or(0);
        if depth > MAX_LEVELS { too_deep(&span) } else { Ok(Syntax { construct, span, depth }) }
    }

    fn expression(&mut self) -> Parse {
        if self.open == MAX_LEVELS {
            return too_deep(&self.span());
        }
        self.open += 1;
        let start = self.span().start;
        let mut syntax = self.disjunction()?;
        if self.eat("?") {
            let then = self.disjunction()?;
            self.expect(":")?;
            let otherwise = self.expression()?;
            syntax = self.finish(start, Construct::Choice(Box::new([syntax, then, otherwise])))?;
        }
        self.open -= 1;
        Ok(syntax)
    }

    fn disjunction(&mut self) -> Parse {
        self.chain("||", Construct::Or, |parser| {
            parser.chain("&&", Construct::And, |parser| parser.binary(0))
        })
    }

    /// Parses operands separated by `symbol` into one flat node, so `a || b || c` is one `Or` of three. A
    /// single operand is returned as it is.
    fn chain(
        &mut self,
        symbol: &str,
        join: fn(Vec<Syntax>) -> Construct,
        operand: fn(&mut Self) -> Parse,
    ) -> Parse {
        let start = self.span().start;
        let mut operands = vec![operand(self)?];
        while self.eat(symbol) {
            operands.push(operand(self)?);
        }
        if operands.len() == 1 { Ok(operands.remove(0)) } else { self.finish(start, join(operands)) }
    }

    fn binary(&mut self, level: usize) -> Parse {
        let Some(operators) = PRECEDENCE.get(level) else { return self.unary() };
        let start = self.span().start;
        let mut left = self.binary(level + 1)?;
        while let Some((_, operator)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            let right = self.binary(level + 1)?;
            left = self.finish(start, Construct::Binary(*operator, Box::new([left, right])))?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parse {
        let mut prefixes = Vec::new();
        while matches!(self.peek(), Token::Symbol("!" | "-")) && !self.is_at_negative_number() {
            prefixes.push(self.tokens[self.next].clone());
            self.next += 1;
        }
        let mut syntax = self.member()?;
        for (prefix, span) in prefixes.into_iter().rev() {
            let construct = if prefix == Token::Symbol("!") { Construct::Not } else { Construct::Negate };
            syntax = self.finish(span.start, construct(Box::new(syntax)))?;
        }
        Ok(syntax)
    }

    fn is_at_negative_number(&self) -> bool {
        matches!(
            self.tokens[self.next..],
            [(Token::Symbol("-"), _), (Token::Int(_) | Token::Double(_), _), ..]
        )
    }

    fn member(&mut self) -> Parse {
        let start = self.span().start;
        let mut syntax = self.primary()?;
        loop {
            let construct = if self.eat(".") {
                let name = self.word()?;
                if self.eat("(") {
                    Construct::Call { target: Some(Box::new(syntax)), name, arguments: self.list(")")? }
                } else {
                    Construct::Select(Box::new(syntax), name)
                }
            } else if self.eat("[") {
                let key = self.expression()?;
                self.expect("]")?;
                Construct::Index(Box::new(syntax), Box::new(key))
            } else {
                return Ok(syntax);
            };
            syntax = self.finish(start, into_tables(construct)?)?;
        }
    }

    /// The members of a table, up to its `}`.
    fn table(&mut self) -> Result<Vec<(String, Syntax)>, Mistake> {
        let mut members = Vec::new();
        while !self.eat("}") {
            let key = self.primary()?.as_text().unwrap_or_default().to_owned();
            self.expect(":")?;
            members.push((key, self.expression()?));
            self.eat(",");
        }
        Ok(members)
    }

    fn word(&mut self) -> Result<Word, Mistake> {
        let Token::Word(text) = self.peek() else { return self.unexpected("a name") };
        let word = Word { text: text.clone(), span: self.span() };
        self.next += 1;
        Ok(word)
    }

    /// Expressions with commas between them, up to `closing`.
    fn list(&mut self, closing: &str) -> Result<Vec<Syntax>, Mistake> {
        let mut items = Vec::new();
        while !self.eat(closing) {
            items.push(self.expression()?);
            if !self.eat(",") {
                self.expect(closing)?;
                break;
            }
        }
        Ok(items)
    }

    fn primary(&mut self) -> Parse {
        let start = self.span().start;
        let construct = if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            return Ok(inner);
        } else if self.eat("{") {
            Construct::Table(self.table()?)
        } else if self.eat("[") {
            Construct::List(self.list("]")?)
        } else if matches!(self.peek(), Token::Word(word) if word != "in") {
            self.name_or_call()?
        } else {
            self.literal()?
        };
        self.finish(start, construct)
    }

    fn name_or_call(&mut self) -> Result<Construct, Mistake> {
        let name = self.word()?;
        Ok(match name.text.as_str() {
            "true" => Construct::Bool(true),
            "false" => Construct::Bool(false),
            "null" => {
                return mistake(
                    &name.span,
                    "there is no `null`: a null member is absent",
                    "test it with `has(a.b)`",
                );
            }
            _ if self.eat("(") => Construct::Call { target: None, name, arguments: self.list(")")? },
            _ => Construct::Name(name.text),
        })
    }

    fn literal(&mut self) -> Result<Construct, Mistake> {
        let is_negative = self.is_at_negative_number() && self.eat("-");
        let construct = match self.peek() {
            Token::Text(text) => Construct::Text(text.clone()),
            Token::Double(value) => Construct::Double(if is_negative { -value } else { *value }),
            Token::Int(magnitude) => {
                match i64::try_from(i128::from(*magnitude) * if is_negative { -1 } else { 1 }) {
                    Ok(value) => Construct::Int(value),
                    Err(_) => {
                        return mistake(
                            &self.span(),
                            "this integer does not fit 64 signed bits",
                            "write it as a double, with `.0`",
                        );
                    }
                }
            }
            _ => return self.unexpected("a value"),
        };
        self.next += 1;
        Ok(construct)
    }
}

fn too_deep(span: &Span) -> Parse {
    mistake(span, format!("it is nested more than {MAX_LEVELS} levels deep"), "split it into several rules")
}

/// Carries a property or an index into a table: `{'a': 1}.a` becomes `1`, and `{'a': {'b': 1}}[key].b` becomes a
/// lookup of `key` in `{'a': 1}`. Any other construct stays as it is.
fn into_tables(construct: Construct) -> Result<Construct, Mistake> {
    let (container, key) = match construct {
        Construct::Select(container, name) if container.has_tables() => {
            (container, Syntax { construct: Construct::Text(name.text), span: name.span, depth: 1 })
        }
        Construct::Index(container, key) if container.has_tables() => (container, *key),
        other => return Ok(other),
    };
    match (container.construct, key.as_text()) {
        (Construct::Table(mut members), Some(name)) => {
            match members.iter().position(|(known, _)| known == name) {
                Some(position) => Ok(members.swap_remove(position).1.construct),
                None => {
                    let help =
                        suggestion(name, members.iter().map(|(known, _)| known.as_str()), "its keys are");
                    mistake(&key.span, format!("the table has no {}", backticked(name)), help)
                }
            }
        }
        (Construct::Table(members), None) => Ok(Construct::Lookup(Box::new(key), members)),
        (Construct::Lookup(outer, members), _) if key.span.len() <= MAX_INNER_INDEX_BYTES => {
            let narrowed = members.into_iter().map(|(name, inner)| {
                let (span, depth) = (inner.span.clone(), inner.depth + key.depth);
                let construct = into_tables(Construct::Index(Box::new(inner), Box::new(key.clone())))?;
                Ok((name, Syntax { construct, span, depth }))
            });
            Ok(Construct::Lookup(outer, narrowed.collect::<Result<_, _>>()?))
        }
        _ => mistake(&key.span, "this index into a nested table is too long", "keep it under 200 bytes"),
    }
}
