//! Finding the special bytes of a string: quotes, backslashes and control characters.

/// The offset of the next special byte, or the length of `bytes`.
#[inline(always)]
pub(super) fn plain_end(bytes: &[u8], at: usize) -> usize {
    // Most keys and many values end within 16 bytes, so those bytes are checked without entering a loop.
    let Some(([first, second], _)) = bytes.get(at..at + 16).map(<[u8]>::as_chunks) else {
        return distant_plain_end(bytes, at);
    };
    if let Some(offset) = first_special(first) {
        return at + offset;
    }
    match first_special(second) {
        Some(offset) => at + 8 + offset,
        None => distant_plain_end(bytes, at + 16),
    }
}

#[inline(never)]
fn distant_plain_end(bytes: &[u8], mut at: usize) -> usize {
    let (words, tail) = bytes.get(at..).unwrap_or_default().as_chunks();
    for word in words {
        if let Some(offset) = first_special(word) {
            return at + offset;
        }
        at += 8;
    }
    at + tail.iter().take_while(|byte| !is_special(**byte)).count()
}

/// The position of the first special byte among eight, which are tested at once as one `u64`. XOR with 0x02
/// maps the quote and the control characters to values below 0x21, and XOR with 0x5C maps the backslash to
/// zero. Subtracting 0x21 or 1 from each byte then sets the top bit of the first such byte.
#[inline(always)]
fn first_special(bytes: &[u8; 8]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    let word = u64::from_le_bytes(*bytes);
    let quote_or_control = (word ^ (ONES * 0x02)).wrapping_sub(ONES * 0x21);
    let backslash = (word ^ (ONES * 0x5C)).wrapping_sub(ONES);
    let found = (quote_or_control | backslash) & !word & (ONES << 7);
    (found != 0).then(|| found.trailing_zeros() as usize / 8)
}

#[inline(always)]
fn is_special(byte: u8) -> bool {
    (byte == b'"') | (byte == b'\\') | (byte < b' ')
}

/// Finds special bytes that come close together, by marking those of a whole block at once.
pub(super) struct Specials<'s> {
    bytes: &'s [u8],
    /// A bit for each special byte that is still to come in the block that ends at `block_end`.
    marks: u64,
    block_end: usize,
}

const BLOCK: usize = 64;

impl<'s> Specials<'s> {
    /// Starts a search of `bytes` at the offset `start`.
    pub fn new(bytes: &'s [u8], start: usize) -> Self {
        Self { bytes, marks: 0, block_end: start }
    }

    /// Like [`plain_end`], but `at` must lie past the offset that the previous call returned.
    #[inline(always)]
    pub fn first_from(&mut self, at: usize) -> usize {
        loop {
            while self.marks != 0 {
                let found = self.block_end - BLOCK + self.marks.trailing_zeros() as usize;
                self.marks &= self.marks - 1;
                if found >= at {
                    return found;
                }
            }
            let Some(block) = self.bytes.get(self.block_end..).and_then(<[u8]>::first_chunk) else {
                return distant_plain_end(self.bytes, at.max(self.block_end));
            };
            self.marks = marks_of(block);
            self.block_end += BLOCK;
        }
    }
}

#[inline(never)]
fn marks_of(block: &[u8; BLOCK]) -> u64 {
    // The compiler makes vector instructions of this loop.
    let mut flags = [0; BLOCK];
    for (flag, byte) in flags.iter_mut().zip(block) {
        *flag = u8::from(is_special(*byte));
    }
    // Multiplying gathers the low bits of eight bytes in the top byte.
    let gather = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |marks, flags| marks << 8 | gather(flags))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_search_finds_any_special_byte_at_any_offset() {
        for byte in 0..=u8::MAX {
            for position in 0..150 {
                let mut bytes = [b'a'; 151];
                (bytes[position], bytes[150]) = (byte, b'"');
                let is_special = matches!(byte, b'"' | b'\\' | ..0x20);
                for at in [0, position, position + 1] {
                    let mut specials = Specials::new(&bytes, 0);
                    let is_ahead = at <= position && is_special;
                    let expected = if is_ahead { position } else { 150 };
                    assert_eq!([plain_end(&bytes, at), specials.first_from(at)], [expected; 2]);
                }
            }
        }
    }
}
