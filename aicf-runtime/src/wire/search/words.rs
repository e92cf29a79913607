//! Splitting text into words, and a word into the terms that it is indexed under: its stem and its grams
//! (runs of four characters).

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;

/// Anything longer is no word, and is not worth stemming.
const MAX_WORD_BYTES: usize = 64;

const GRAM_LENGTH: usize = 4;

/// English words that say nothing of a task.
const STOP_WORDS: &[&str] = &[
    "a", "about", "also", "am", "an", "and", "any", "are", "as", "at", "be", "been", "but", "by", "can",
    "could", "d", "did", "do", "does", "for", "from", "had", "has", "have", "he", "her", "his", "how", "i",
    "if", "in", "into", "is", "it", "its", "just", "ll", "m", "me", "my", "of", "on", "or", "our", "please",
    "re", "s", "she", "should", "so", "some", "t", "than", "that", "the", "their", "them", "then", "there",
    "these", "they", "this", "those", "to", "us", "ve", "was", "we", "were", "what", "when", "where",
    "which", "who", "will", "with", "would", "you", "your",
];

/// Chinese, Japanese, Korean and Thai, whose words are not set apart, or have endings joined to them.
fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{20000}'..='\u{3ffff}')
}

/// Calls `add` with each word of `text`, in lower case and without accents. `camelCase` is two words. Text in
/// a script without spaces, such as Chinese, gives each character and each pair of neighbours.
pub(super) fn for_each_word(text: &str, add: &mut dyn FnMut(&str)) {
    if text.is_ascii() {
        split(text.chars(), add);
    } else {
        // NFKD separates accents so that they can be dropped. NFC then rejoins Hangul syllables and voiced
        // kana, which NFKD also takes apart.
        split(text.nfkd().filter(|character| !('\u{300}'..='\u{36f}').contains(character)).nfc(), add);
    }
}

fn split(characters: impl Iterator<Item = char>, add: &mut dyn FnMut(&str)) {
    let mut word = String::with_capacity(MAX_WORD_BYTES);
    let mut previous = ' ';
    for character in characters.chain([' ']) {
        let is_letter = character.is_alphanumeric() && !is_unspaced(character);
        if !word.is_empty() && (!is_letter || previous.is_lowercase() && character.is_uppercase()) {
            if word.len() <= MAX_WORD_BYTES {
                add(&word);
            }
            word.clear();
        }
        if character.is_ascii() && is_letter {
            word.push(character.to_ascii_lowercase());
        } else if is_letter {
            // Going through upper case first turns `ß` into `ss` and `ς` into `σ`, so both spellings match.
            word.extend(character.to_uppercase().flat_map(char::to_lowercase));
        } else if is_unspaced(character) {
            add(character.encode_utf8(&mut [0; 4]));
            if is_unspaced(previous) {
                add(&String::from_iter([previous, character]));
            }
        }
        previous = character;
    }
}

/// Each run of four characters in a word, with `^` and `$` marking its ends: `mug` gives `^mug` and `mug$`.
/// Grams match related words whose stems differ: compounds, abbreviations, typos, and inflected forms in
/// other languages.
pub(super) fn grams(word: &str) -> Vec<String> {
    if !word.chars().all(char::is_alphabetic) {
        return Vec::new();
    }
    let marked: Vec<char> = ['^'].into_iter().chain(word.chars()).chain(['$']).collect();
    marked.windows(GRAM_LENGTH.min(marked.len())).map(String::from_iter).collect()
}

/// The word's English stem, or `None` for a stop word.
pub(super) fn term(word: &str) -> Option<String> {
    STOP_WORDS
        .binary_search(&word)
        .is_err()
        .then(|| Stemmer::create(Algorithm::English).stem(word).into_owned())
}

#[cfg(test)]
mod tests {
    use super::{STOP_WORDS, for_each_word};

    #[test]
    fn words_ignore_case_accents_and_the_way_that_names_are_joined() {
        let mut words = Vec::new();
        for_each_word("getRÔTI_now.Straße 天气", &mut |word| words.push(word.to_owned()));
        assert_eq!(words, ["get", "roti", "now", "strasse", "天", "气", "天气"]);
        assert!(STOP_WORDS.is_sorted());
    }
}
