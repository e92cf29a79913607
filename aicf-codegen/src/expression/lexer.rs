//! From an expression's text to its tokens.

use aicf_core::text::backticked;

use super::mistake::{Mistake, Span, mistake};

/// Two-character symbols come first, so that `<=` is not read as `<` and then `=`.
const SYMBOLS: [&str; 24] = [
    "&&", "||", "==", "!=", "<=", ">=", "<", ">", "!", "+", "-", "*", "/", "%", "?", ":", ".", ",", "(", ")",
    "[", "]", "{", "}",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// The digits without their sign. A `u64` is needed because the digits of `i64::MIN` overflow an `i64`.
    Int(u64),
    Double(f64),
    Text(String),
    Word(String),
    Symbol(&'static str),
    End,
}

/// The tokens, of which the last is [`Token::End`].
pub(super) fn tokens(source: &str) -> Result<Vec<(Token, Span)>, Mistake> {
    let mut lexer = Lexer { source, at: 0 };
    let mut tokens: Vec<(Token, Span)> = Vec::new();
    loop {
        lexer.skip_space();
        let start = lexer.at;
        if start == source.len() {
            let end = tokens.last().map_or(0, |(_, span)| span.end);
            tokens.push((Token::End, end..end));
            return Ok(tokens);
        }
        let token = lexer.token()?;
        tokens.push((token, start..lexer.at));
    }
}

struct Lexer<'s> {
    source: &'s str,
    at: usize,
}

impl<'s> Lexer<'s> {
    fn rest(&self) -> &'s str {
        &self.source[self.at..]
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'s str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|character| !is_wanted(character)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let is_there = self.rest().starts_with(prefix);
        if is_there {
            self.at += prefix.len();
        }
        is_there
    }

    fn next_character(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|character| self.at += character.len_utf8())
    }

    fn skip_space(&mut self) {
        self.take_while(|character| character.is_ascii_whitespace());
        while self.eat("//") {
            self.take_while(|character| character != '\n');
            self.take_while(|character| character.is_ascii_whitespace());
        }
    }

    fn token(&mut self) -> Result<Token, Mistake> {
        let start = self.at;
        if matches!(self.rest().as_bytes(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) {
            return self.number();
        }
        if let Some(symbol) = SYMBOLS.iter().find(|symbol| self.eat(symbol)) {
            return Ok(Token::Symbol(symbol));
        }
        let word = self.take_while(is_word_character);
        match (word.to_ascii_lowercase().as_str(), self.rest().starts_with(['"', '\''])) {
            ("", true) => self.text(start, false),
            ("r", true) => self.text(start, true),
            ("b" | "br" | "rb", true) => {
                mistake(&(start..self.at + 1), "bytes are not in aicf's subset of CEL", "write a string")
            }
            ("", false) => self.stray_character(),
            _ => Ok(Token::Word(word.to_owned())),
        }
    }

    fn stray_character(&mut self) -> Result<Token, Mistake> {
        let start = self.at;
        let character = self.next_character().unwrap_or_default();
        let help = match character {
            '=' => "compare with `==`",
            '&' => "write `&&`",
            '|' => "write `||`",
            '“' | '”' | '‘' | '’' | '`' => "put a string in straight quotes",
            '#' => "a comment starts with `//`",
            _ => "remove it, or put it in a string",
        };
        mistake(&(start..self.at), format!("unexpected {}", backticked(&character.to_string())), help)
    }

    fn number(&mut self) -> Result<Token, Mistake> {
        let start = self.at;
        let token = if self.eat("0x") || self.eat("0X") {
            u64::from_str_radix(self.take_while(|digit| digit.is_ascii_hexdigit()), 16).ok().map(Token::Int)
        } else {
            self.decimal_number()
        };
        let suffix = self.take_while(is_word_character);
        let span = start..self.at;
        match (token, suffix) {
            (Some(token), "") => Ok(token),
            (_, "u" | "U") => {
                mistake(&span, "unsigned literals are not in aicf's subset of CEL", "leave out the `u`")
            }
            (None, "") => mistake(
                &span,
                "this number is out of range",
                "an integer has 64 bits; for more, write a double such as `1e20`",
            ),
            _ => mistake(
                &span,
                format!("{} is not a number", backticked(&self.source[span.clone()])),
                "write digits only; a duration is `duration('1h')`",
            ),
        }
    }

    fn decimal_number(&mut self) -> Option<Token> {
        let start = self.at;
        let whole = self.take_while(|digit| digit.is_ascii_digit());
        if matches!(self.rest().as_bytes(), [b'.', b'0'..=b'9', ..]) {
            self.at += 1;
            self.take_while(|digit| digit.is_ascii_digit());
        }
        if matches!(
            self.rest().as_bytes(),
            [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..]
        ) {
            self.at += 2;
            self.take_while(|digit| digit.is_ascii_digit());
        }
        let literal = &self.source[start..self.at];
        if literal == whole {
            literal.parse().ok().map(Token::Int)
        } else {
            literal.parse().ok().filter(|value: &f64| value.is_finite()).map(Token::Double)
        }
    }

    fn text(&mut self, start: usize, is_raw: bool) -> Result<Token, Mistake> {
        let quote =
            ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| self.eat(quote)).unwrap_or_default();
        let mut text = String::new();
        while !self.eat(quote) {
            let position = self.at;
            match self.next_character() {
                Some('\\') if !is_raw => text.push(self.escape(position)?),
                Some(character) if quote.len() == 3 || !matches!(character, '\n' | '\r') => {
                    text.push(character)
                }
                _ => {
                    return mistake(
                        &(start..position),
                        "this string does not end",
                        format!("close it with {quote}"),
                    );
                }
            }
        }
        Ok(Token::Text(text))
    }

    fn escape(&mut self, start: usize) -> Result<char, Mistake> {
        let character = match self.next_character() {
            Some(plain @ ('\\' | '?' | '"' | '\'' | '`')) => Some(plain),
            Some('a') => Some('\x07'),
            Some('b') => Some('\x08'),
            Some('f') => Some('\x0C'),
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            Some('t') => Some('\t'),
            Some('v') => Some('\x0B'),
            Some('x' | 'X') => self.code_point(2, 16),
            Some('u') => self.code_point(4, 16),
            Some('U') => self.code_point(8, 16),
            Some('0'..='3') => {
                self.at -= 1;
                self.code_point(3, 8)
            }
            _ => None,
        };
        let span = start..self.at.max(start + 1);
        character.map_or_else(
            || {
                mistake(
                    &span,
                    "unknown escape",
                    r"double the backslash, or write a raw string such as r'\d+'",
                )
            },
            Ok,
        )
    }

    fn code_point(&mut self, length: usize, radix: u32) -> Option<char> {
        let digits =
            self.rest().get(..length).filter(|digits| digits.chars().all(|digit| digit.is_digit(radix)))?;
        self.at += length;
        char::from_u32(u32::from_str_radix(digits, radix).ok()?)
    }
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Where `source` has `//` comments. A source that cannot be read has none.
pub fn comments(source: &str) -> Vec<Span> {
    let Ok(tokens) = tokens(source) else { return Vec::new() };
    let spans = tokens.into_iter().map(|(_, span)| span);
    let mut found = Vec::new();
    let mut at = 0;
    for next in spans.filter(|span| !span.is_empty()).chain(std::iter::once(source.len()..source.len())) {
        for line in source[at..next.start].split_inclusive('\n') {
            found.extend(line.find("//").map(|start| at + start..at + line.len()));
            at += line.len();
        }
        at = next.end;
    }
    found
}
