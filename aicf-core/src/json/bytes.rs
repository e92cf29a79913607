//! Comparing short strings, which most keys and names are.

/// `left == right`, without a call to `memcmp` for the lengths that names have.
#[inline(always)]
pub fn same_bytes(left: &[u8], right: &[u8]) -> bool {
    #[inline(always)]
    fn same_ends<const N: usize>(left: &[u8], right: &[u8]) -> bool {
        left.first_chunk::<N>() == right.first_chunk() && left.last_chunk::<N>() == right.last_chunk()
    }
    left.len() == right.len()
        && match left.len() {
            8..=16 => same_ends::<8>(left, right),
            4..8 => same_ends::<4>(left, right),
            2..4 => same_ends::<2>(left, right),
            _ => left == right,
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn byte_comparisons_agree_with_the_standard_ones() {
        let mut texts = vec![Vec::new()];
        for length in 1..20 {
            texts.push(vec![b'm'; length]);
            for (position, byte) in (0..length).flat_map(|position| [(position, 0), (position, 0xFF)]) {
                let mut text = vec![b'm'; length];
                text[position] = byte;
                texts.push(text);
            }
        }
        for left in &texts {
            for right in &texts {
                assert_eq!(same_bytes(left, right), left == right);
            }
        }
    }
}
