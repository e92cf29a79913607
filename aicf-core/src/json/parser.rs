//! JSON text to a document, in one pass and without recursion.

use std::borrow::Cow;
use std::fmt;

use super::key_filter::KeyFilter;
use super::nesting::{Nesting, Open};
use super::node::Node;
use super::number::Digits;
use super::scan::{Specials, plain_end};
use super::{Builder, Document, Flaw, Number};

/// The longest text that is parsed. The limit keeps every offset within 32 bits.
pub const MAX_BYTES: usize = 256 << 20;

/// The most significant digits that an `f64` is ever written with.
const F64_DIGITS: usize = 17;
/// An integer with at most this many digits is always exact as an `f64`.
const EXACT_DIGITS: usize = 15;
/// An integer with at most this many digits always fits an `i64`.
const I64_DIGITS: usize = 18;

/// The divisor for each count of decimals that `Parser::number` handles itself: `19.99` is read as 1999 /
/// 100.
static POWERS_OF_TEN: [i64; EXACT_DIGITS] = {
    let mut powers = [1; EXACT_DIGITS];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

/// What each byte stands for after a backslash, or zero. A `match` would cost a jump that is hard to predict.
static ESCAPED: [u8; 256] = {
    let letters = b"\"\\/bfnrt";
    let meanings = b"\"\\/\x08\x0C\n\r\t";
    let mut table = [0; 256];
    let mut position = 0;
    while position < letters.len() {
        table[letters[position] as usize] = meanings[position];
        position += 1;
    }
    table
};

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

/// Parses `text`. Duplicate keys and the like are no error here: ask [`Json::flaw`](super::Json::flaw) of
/// each value that will be used.
#[inline]
pub fn parse_json(text: &str) -> Result<Document<'_>, SyntaxError> {
    let mut builder = Builder::default();
    builder.document.source = Cow::Borrowed(text);
    parse_into(&mut builder, text)?;
    Ok(builder.document)
}

/// Adds the nodes of `text` to an empty document whose source is `text`, or a copy of it.
#[inline]
pub(super) fn parse_into(out: &mut Builder<'_>, text: &str) -> Result<(), SyntaxError> {
    if text.len() > MAX_BYTES {
        return Err(SyntaxError { offset: MAX_BYTES, cause: "the text passes the limit of 256 MiB" });
    }
    // Small enough for the allocator's fastest path, and enough for most calls.
    out.document.nodes.reserve((text.len() / 6).clamp(32, 4096));
    Parser { text }.document(out)?;
    out.finish();
    Ok(())
}

/// Each method takes the offset to read at, and returns the offset after what it read. The builder is an
/// argument and not a field, which lets the compiler keep `text` in registers.
#[derive(Clone, Copy)]
struct Parser<'s> {
    text: &'s str,
}

type Offset = Result<usize, SyntaxError>;

impl Parser<'_> {
    fn document(self, out: &mut Builder<'_>) -> Result<(), SyntaxError> {
        let mut nesting = Nesting::default();
        let mut open = Open::AROUND_ROOT;
        let mut at = 0;
        loop {
            open.count += 1;
            if open.closer == b'}' {
                at = self.key(out, at, &mut open.keys)?;
            }
            let byte;
            (at, byte) = self.token(at);
            at = match byte {
                b'"' => self.string(out, at + 1)?,
                b'0'..=b'9' => self.number(out, at, false)?,
                b'-' => self.number(out, at, true)?,
                b'{' | b'[' => {
                    // In ASCII, each closing bracket is two after its opening one.
                    open = nesting.enter(out, open, byte + 2);
                    let (next, first) = self.token(at + 1);
                    if first != open.closer {
                        at = next;
                        continue;
                    }
                    next
                }
                b't' => self.word(out, at, "true", Node::Bool(true))?,
                b'f' => self.word(out, at, "false", Node::Bool(false))?,
                b'n' => self.word(out, at, "null", Node::Null)?,
                _ => return Err(self.error(at, "expected a value")),
            };
            loop {
                let (next, byte) = self.token(at);
                at = next + 1;
                match (byte, open.closer) {
                    (_, 0) if next == self.text.len() => return Ok(()),
                    (_, 0) => return Err(self.error(next, "unexpected text after the value")),
                    (b',', _) => break,
                    _ if byte == open.closer => open = nesting.leave(out, open),
                    (_, b'}') => return Err(self.error(next, "expected `,` or `}`")),
                    _ => return Err(self.error(next, "expected `,` or `]`")),
                }
            }
        }
    }

    /// The byte at `at`, or zero past the end, which nothing accepts.
    #[inline(always)]
    fn byte(self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    /// The first byte from `at` on that is not white space, and its offset.
    #[inline(always)]
    fn token(self, at: usize) -> (usize, u8) {
        match self.byte(at) {
            byte @ b'!'.. => (at, byte),
            b' ' if self.byte(at + 1) > b' ' => (at + 1, self.byte(at + 1)),
            _ => self.distant_token(at),
        }
    }

    #[inline(never)]
    fn distant_token(self, mut at: usize) -> (usize, u8) {
        while matches!(self.byte(at), b' ' | b'\n' | b'\r' | b'\t') {
            at += 1;
        }
        (at, self.byte(at))
    }

    #[cold]
    fn error(self, offset: usize, cause: &'static str) -> SyntaxError {
        if offset >= self.text.len() {
            return SyntaxError { offset: self.text.len(), cause: "the text is cut off" };
        }
        SyntaxError { offset, cause }
    }

    #[inline(always)]
    fn word(self, out: &mut Builder<'_>, at: usize, word: &str, node: Node) -> Offset {
        if !self.text.as_bytes()[at..].starts_with(word.as_bytes()) {
            return Err(self.error(at, "expected a value"));
        }
        out.push(node);
        Ok(at + word.len())
    }

    #[inline(always)]
    fn key(self, out: &mut Builder<'_>, at: usize, keys: &mut KeyFilter) -> Offset {
        let (at, byte) = self.token(at);
        if byte != b'"' {
            return Err(self.error(at, "expected a key in double quotes"));
        }
        let start = at + 1;
        let end = plain_end(self.text.as_bytes(), at + 1);
        let after = if self.byte(end) == b'"' {
            keys.add(&self.text.as_bytes()[start..end]);
            out.push(Node::Source { start: start as u32, end: end as u32 });
            end + 1
        } else {
            keys.suspect();
            self.escaped_string(out, start, end)?
        };
        match self.token(after) {
            (at, b':') => Ok(at + 1),
            (at, _) => Err(self.error(at, "expected `:`")),
        }
    }

    #[inline(always)]
    fn string(self, out: &mut Builder<'_>, start: usize) -> Offset {
        let end = plain_end(self.text.as_bytes(), start);
        if self.byte(end) != b'"' {
            return self.escaped_string(out, start, end);
        }
        out.push(Node::Source { start: start as u32, end: end as u32 });
        Ok(end + 1)
    }

    #[inline(never)]
    fn escaped_string(self, out: &mut Builder<'_>, mut from: usize, mut at: usize) -> Offset {
        let mut strings = std::mem::take(&mut out.document.strings);
        let start = strings.len() as u32;
        strings.reserve(self.text.len() - from);
        let mut specials = Specials::new(self.text.as_bytes(), at);
        loop {
            if from < at {
                strings.push_str(&self.text[from..at]);
            }
            from = at + 2;
            match self.text.as_bytes().get(at..from) {
                Some(&[b'\\', letter]) if matches!(ESCAPED[usize::from(letter)], 1..0x80) => {
                    strings.push(char::from(ESCAPED[usize::from(letter)]));
                }
                _ => match (self.byte(at), self.byte(at + 1)) {
                    (b'"', _) => break,
                    (b'\\', b'u') => from = self.code_point(out, from, &mut strings)?,
                    (b'\\', _) => return Err(self.error(at + 1, "unknown escape")),
                    _ => return Err(self.error(at, "a control character in a string must be escaped")),
                },
            }
            at = specials.first_from(from);
        }
        out.push(Node::Stored { start, end: strings.len() as u32 });
        out.document.strings = strings;
        Ok(at + 1)
    }

    #[inline]
    fn code_point(self, out: &mut Builder<'_>, at: usize, strings: &mut String) -> Offset {
        let mut code = self.hex(at)?;
        let mut end = at + 4;
        if (0xD800..0xDC00).contains(&code)
            && self.text.as_bytes()[end..].starts_with(b"\\u")
            && let low @ 0xDC00..0xE000 = self.hex(end + 2)?
        {
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
            end += 6;
        }
        match char::from_u32(code) {
            Some(character) => strings.push(character),
            None => out.flag(Flaw::LoneSurrogate),
        }
        Ok(end)
    }

    #[inline]
    fn hex(self, start: usize) -> Result<u32, SyntaxError> {
        (start..start + 4).try_fold(0, |code, at| match char::from(self.byte(at)).to_digit(16) {
            Some(digit) => Ok(code << 4 | digit),
            None => Err(self.error(at, "expected four hex digits")),
        })
    }

    #[inline(always)]
    fn number(self, out: &mut Builder<'_>, start: usize, is_negative: bool) -> Offset {
        let first = start + usize::from(is_negative);
        let signed = |digits: i64| if is_negative { digits.wrapping_neg() } else { digits };
        let mut digits = 0;
        let point = if self.byte(first) == b'0' { first + 1 } else { self.digits(first, &mut digits)? };
        if self.byte(point) != b'.' {
            match point - first {
                _ if self.has_exponent(point) => return self.unusual_number(out, start, point),
                ..=EXACT_DIGITS => out.push(Node::Signed(signed(digits))),
                length if length <= I64_DIGITS => out.number(Number::Signed(signed(digits))),
                _ => return self.unusual_number(out, start, point),
            }
            return Ok(point);
        }
        let end = self.digits(point + 1, &mut digits)?;
        if end - first > EXACT_DIGITS + 1 || self.has_exponent(end) {
            return self.unusual_number(out, start, end);
        }
        let scale = POWERS_OF_TEN[end - point - 1];
        if self.byte(end - 1) == b'0' && digits % scale == 0 {
            out.push(Node::Signed(signed(digits) / scale));
        } else {
            // Both operands are exact as `f64`, so the quotient is correctly rounded.
            out.push(Node::Fraction(signed(digits) as f64 / scale as f64));
        }
        Ok(end)
    }

    #[inline(always)]
    fn has_exponent(self, at: usize) -> bool {
        matches!(self.byte(at), b'e' | b'E')
    }

    #[inline(always)]
    fn digits(self, start: usize, value: &mut i64) -> Offset {
        let mut at = start;
        while let digit @ b'0'..=b'9' = self.byte(at) {
            *value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            at += 1;
        }
        if at == start { Err(self.error(at, "expected a digit")) } else { Ok(at) }
    }

    /// Reads a long number, or one with an exponent, whose digits before any exponent go up to `end`.
    #[inline(never)]
    fn unusual_number(self, out: &mut Builder<'_>, start: usize, mut end: usize) -> Offset {
        if self.has_exponent(end) {
            let sign = usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
            end = self.digits(end + 1 + sign, &mut 0)?;
        }
        let literal = &self.text[start..end];
        let decimal = Digits::read(literal);
        let sign = if literal.starts_with('-') { -1 } else { 1 };
        match decimal.as_integer().and_then(|magnitude| Number::from_integer(sign * magnitude)) {
            Some(integer) => out.number(integer),
            None => {
                let value = literal.parse().unwrap_or(f64::NAN);
                out.float(value, decimal.exponent >= 0, decimal.length > F64_DIGITS);
            }
        }
        Ok(end)
    }
}
