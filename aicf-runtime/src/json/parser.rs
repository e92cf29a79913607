//! JSON text to a document, in one pass and without recursion.

use std::fmt;

use super::document::Node;
use super::number::Decimal;
use super::{Builder, Document, Flaw, Number};

/// Keeps every offset within 32 bits.
const MAX_BYTES: usize = 256 << 20;

/// The most significant digits that an `f64` is ever written with.
const F64_DIGITS: usize = 17;

/// Text that is not JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub offset: usize,
    pub cause: &'static str,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at byte {}", self.cause, self.offset)
    }
}

impl<'s> Document<'s> {
    /// Parses `text`. The caller still asks [`Json::flaw`](super::Json::flaw) of what it will use.
    #[inline]
    pub fn parse(text: &'s str) -> Result<Self, SyntaxError> {
        if text.len() > MAX_BYTES {
            return Err(SyntaxError { offset: MAX_BYTES, cause: "the text passes the limit of 256 MiB" });
        }
        let mut parser = Parser { text, out: Builder::over(text) };
        parser.document()?;
        Ok(parser.out.finish())
    }
}

/// Each method takes the offset to read at, and returns the offset after what it read.
struct Parser<'s> {
    text: &'s str,
    out: Builder<'s>,
}

type Offset = Result<usize, SyntaxError>;

impl Parser<'_> {
    fn document(&mut self) -> Result<(), SyntaxError> {
        let mut at = 0;
        loop {
            let byte;
            (at, byte) = self.token(at);
            at = match byte {
                b'"' => self.string::<false>(at + 1)?,
                b'-' | b'0'..=b'9' => self.number(at)?,
                b'{' | b'[' => {
                    self.out.open(byte == b'{');
                    let (next, first) = self.token(at + 1);
                    // In ASCII, each closing bracket is two after its opening one.
                    if first != byte + 2 {
                        at = if byte == b'{' { self.key(next)? } else { next };
                        continue;
                    }
                    self.out.close();
                    next + 1
                }
                b't' => self.word(at, "true", Node::Bool(true))?,
                b'f' => self.word(at, "false", Node::Bool(false))?,
                b'n' => self.word(at, "null", Node::Null)?,
                _ => return Err(self.error(at, "expected a value")),
            };
            at = loop {
                let (next, byte) = self.token(at);
                if self.out.depth() == 0 {
                    let is_all = next == self.text.len();
                    return if is_all {
                        Ok(())
                    } else {
                        Err(self.error(next, "unexpected text after the value"))
                    };
                }
                match (byte, self.out.innermost.is_object) {
                    (b',', true) => break self.key(next + 1)?,
                    (b',', false) => break next + 1,
                    (b'}', true) | (b']', false) => self.out.close(),
                    (_, true) => return Err(self.error(next, "expected `,` or `}`")),
                    (_, false) => return Err(self.error(next, "expected `,` or `]`")),
                }
                at = next + 1;
            };
        }
    }

    /// The byte at `at`, or zero past the end, which nothing accepts.
    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn token(&self, mut at: usize) -> (usize, u8) {
        loop {
            let byte = self.byte(at);
            if byte > b' ' || !matches!(byte, b' ' | b'\n' | b'\r' | b'\t') {
                return (at, byte);
            }
            at += 1;
        }
    }

    #[cold]
    fn error(&self, offset: usize, cause: &'static str) -> SyntaxError {
        if offset >= self.text.len() {
            return SyntaxError { offset: self.text.len(), cause: "the text is cut off" };
        }
        SyntaxError { offset, cause }
    }

    #[inline(always)]
    fn word(&mut self, at: usize, word: &str, node: Node) -> Offset {
        if !self.text.as_bytes()[at..].starts_with(word.as_bytes()) {
            return Err(self.error(at, "expected a value"));
        }
        self.out.push(node);
        Ok(at + word.len())
    }

    #[inline(always)]
    fn key(&mut self, at: usize) -> Offset {
        let (at, byte) = self.token(at);
        if byte != b'"' {
            return Err(self.error(at, "expected a key in double quotes"));
        }
        let end = self.string::<true>(at + 1)?;
        match self.token(end) {
            (at, b':') => Ok(at + 1),
            (at, _) => Err(self.error(at, "expected `:`")),
        }
    }

    #[inline(always)]
    fn string<const IS_KEY: bool>(&mut self, start: usize) -> Offset {
        let end = plain_end(self.text.as_bytes(), start);
        if self.byte(end) != b'"' {
            // An escaped key may spell another one.
            self.out.innermost.keys.suspect |= IS_KEY;
            return self.escaped_string(start, end);
        }
        if IS_KEY {
            self.out.innermost.keys.add(&self.text.as_bytes()[start..end]);
        }
        self.out.push(Node::Source { start: start as u32, end: end as u32 });
        Ok(end + 1)
    }

    #[inline(never)]
    fn escaped_string(&mut self, mut from: usize, mut at: usize) -> Offset {
        let mut strings = std::mem::take(&mut self.out.document.strings);
        let start = strings.len() as u32;
        strings.reserve(self.text.len() - from);
        loop {
            if from < at {
                strings.push_str(&self.text[from..at]);
            }
            match self.byte(at) {
                b'"' => break,
                b'\\' => {}
                _ => return Err(self.error(at, "a control character in a string must be escaped")),
            }
            from = at + 2;
            match self.byte(at + 1) {
                b'n' => strings.push('\n'),
                b'"' => strings.push('"'),
                b'\\' => strings.push('\\'),
                b't' => strings.push('\t'),
                b'r' => strings.push('\r'),
                b'/' => strings.push('/'),
                b'b' => strings.push('\u{8}'),
                b'f' => strings.push('\u{c}'),
                b'u' => from = self.code_point(from, &mut strings)?,
                _ => return Err(self.error(at + 1, "unknown escape")),
            }
            at = plain_end(self.text.as_bytes(), from);
        }
        self.out.push(Node::Stored { start, end: strings.len() as u32 });
        self.out.document.strings = strings;
        Ok(at + 1)
    }

    #[inline]
    fn code_point(&mut self, at: usize, strings: &mut String) -> Offset {
        let (mut code, mut end) = (self.hex(at)?, at + 4);
        if (0xD800..0xDC00).contains(&code)
            && self.text.as_bytes()[end..].starts_with(b"\\u")
            && let low @ 0xDC00..0xE000 = self.hex(end + 2)?
        {
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
            end += 6;
        }
        match char::from_u32(code) {
            Some(character) => strings.push(character),
            None => self.out.flag(Flaw::LoneSurrogate),
        }
        Ok(end)
    }

    #[inline]
    fn hex(&self, start: usize) -> Result<u32, SyntaxError> {
        (start..start + 4).try_fold(0, |code, at| match char::from(self.byte(at)).to_digit(16) {
            Some(digit) => Ok(code << 4 | digit),
            None => Err(self.error(at, "expected four hex digits")),
        })
    }

    #[inline(always)]
    fn number(&mut self, start: usize) -> Offset {
        let is_negative = self.byte(start) == b'-';
        let first = start + usize::from(is_negative);
        let mut digits = 0;
        let point = if self.byte(first) == b'0' { first + 1 } else { self.digits(first, &mut digits)? };
        let end = if self.byte(point) == b'.' { self.digits(point + 1, &mut digits)? } else { point };
        let signed = if is_negative { digits.wrapping_neg() } else { digits };
        if matches!(self.byte(end), b'e' | b'E') {
            let sign = usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
            let end = self.digits(end + 1 + sign, &mut 0)?;
            return Ok(self.unusual_number(start, end));
        }
        if end == point && end - first <= 18 {
            self.out.push(Node::Signed(signed));
        } else if end - first <= 16 {
            // Both operands are exact as `f64`, so the quotient is correctly rounded.
            let scale = 10i64.pow((end - point - 1) as u32);
            let is_whole = self.text.as_bytes()[point + 1..end].iter().all(|digit| *digit == b'0');
            self.out.push(if is_whole {
                Node::Signed(signed / scale)
            } else {
                Node::Fraction(signed as f64 / scale as f64)
            });
        } else {
            self.unusual_number(start, end);
        }
        Ok(end)
    }

    #[inline(always)]
    fn digits(&self, start: usize, value: &mut i64) -> Offset {
        let mut at = start;
        while let digit @ b'0'..=b'9' = self.byte(at) {
            *value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            at += 1;
        }
        if at == start { Err(self.error(at, "expected a digit")) } else { Ok(at) }
    }

    #[inline(never)]
    fn unusual_number(&mut self, start: usize, end: usize) -> usize {
        let literal = &self.text[start..end];
        let decimal = Decimal::read(literal);
        let sign = if literal.starts_with('-') { -1 } else { 1 };
        match decimal.as_integer().and_then(|magnitude| Number::from_integer(sign * magnitude)) {
            Some(integer) => self.out.number(integer),
            None => {
                let value = literal.parse().unwrap_or(f64::NAN);
                self.out.float(value, decimal.exponent >= 0, decimal.length > F64_DIGITS);
            }
        }
        end
    }
}

/// The offset of the next quote, backslash or control character, or the length of `bytes`.
#[inline(always)]
pub(super) fn plain_end(bytes: &[u8], mut at: usize) -> usize {
    const ONES: u64 = u64::MAX / 255;
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        // Eight bytes at once: subtracting sets the top bit of the first byte that is below the bound.
        let word = u64::from_le_bytes(*chunk);
        let below = |word: u64, bound: u64| word.wrapping_sub(ONES * bound) & !word;
        let quote_or_control = below(word ^ (ONES * 0x02), 0x21);
        let found = (quote_or_control | below(word ^ (ONES * 0x5C), 1)) & (ONES << 7);
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    while bytes.get(at).is_some_and(|byte| !matches!(byte, b'"' | b'\\' | ..0x20)) {
        at += 1;
    }
    at
}
