//! Comparing short strings, which most keys and names are.

use std::cmp::Ordering;

/// `left == right`, without a call to `memcmp` for the lengths that names have.
#[inline(always)]
pub(crate) fn same_bytes(left: &[u8], right: &[u8]) -> bool {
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

/// `left.cmp(right)`, without a call to `memcmp`.
#[inline(always)]
pub(crate) fn compare_bytes(mut left: &[u8], mut right: &[u8]) -> Ordering {
    while let (Some(ours), Some(theirs)) = (left.split_first_chunk(), right.split_first_chunk()) {
        if ours.0 != theirs.0 {
            return u64::from_be_bytes(*ours.0).cmp(&u64::from_be_bytes(*theirs.0));
        }
        (left, right) = (ours.1, theirs.1);
    }
    left.iter().cmp(right)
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
                assert_eq!(compare_bytes(left, right), left.cmp(right));
            }
        }
    }
}
