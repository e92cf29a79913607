//! The search index, scored with BM25F. A word counts for more if few capabilities have it, and if it is in a
//! short field or in a heavily weighted one, such as the names.

use std::collections::{BTreeMap, HashMap};

use aicf_core::tables::Tables;

use super::fields::{Section, WEIGHTS, for_each_text};
use super::words::{for_each_word, grams, term};

/// BM25's `k1`. The larger it is, the longer further repeats of a word keep raising the score.
const K1: f32 = 2.0;
/// BM25's `b`: how much a long field lowers the score of its words, from 0 (not at all) to 1.
const B: f32 = 0.9;

/// The weight of a matching gram (a run of four characters), where a matching stem weighs 1. A word of six
/// letters has five grams, so together they weigh as much as its stem.
const GRAM_WEIGHT: f32 = 0.2;

type Counts = [f32; WEIGHTS.len()];

#[derive(Debug, PartialEq, Eq, Hash)]
enum Term {
    Stem(String),
    Gram(String),
}

#[derive(Debug, Default)]
pub(crate) struct Index {
    terms: HashMap<Term, usize>,
    /// The term ids of each indexed word. Most words of a query are found here, and need no stemming.
    words: HashMap<String, Box<[usize]>>,
    /// For each term id, the capabilities that have the term: each one's position, and the score that the
    /// term adds.
    postings: Vec<Vec<(u32, f32)>>,
    capabilities: usize,
}

impl Index {
    pub fn new(tables: &Tables) -> Self {
        let mut index = Self { capabilities: tables.capabilities.len(), ..Self::default() };
        let mut tool_names = vec![""; index.capabilities];
        tables.tool_names.iter().for_each(|(name, position)| tool_names[*position as usize] = name);
        let mut documents = Vec::new();
        for (capability, tool_name) in tables.capabilities.iter().zip(tool_names) {
            let mut counts: BTreeMap<usize, Counts> = BTreeMap::new();
            for_each_text(capability, tool_name, &mut |field, text| {
                for_each_word(text, &mut |word| {
                    for term in index.intern(word) {
                        counts.entry(*term).or_default()[field as usize] += 1.0;
                    }
                });
            });
            // The id, the name and the tool's name mostly repeat each other, so a term counts once among
            // them.
            counts
                .values_mut()
                .for_each(|count| count[Section::Names as usize] = count[Section::Names as usize].min(1.0));
            documents.push(counts);
        }
        index.weigh(&documents);
        index
    }

    fn intern(&mut self, word: &str) -> &[usize] {
        if !self.words.contains_key(word) {
            let ids = terms_of(word).into_iter().map(|term| {
                let next = self.terms.len();
                *self.terms.entry(term).or_insert(next)
            });
            self.words.insert(word.to_owned(), ids.collect());
        }
        &self.words[word]
    }

    fn weigh(&mut self, documents: &[BTreeMap<usize, Counts>]) {
        let total = documents.len() as f32;
        let length = |document: &BTreeMap<usize, Counts>, field: usize| {
            document.values().map(|count| count[field]).sum::<f32>()
        };
        let averages: Counts = std::array::from_fn(|field| {
            (documents.iter().map(|document| length(document, field)).sum::<f32>() / total).max(1.0)
        });
        self.postings = vec![Vec::new(); self.terms.len()];
        for (position, document) in documents.iter().enumerate() {
            let weights: Counts = std::array::from_fn(|field| {
                WEIGHTS[field] / (1.0 - B + B * length(document, field) / averages[field])
            });
            for (term, counts) in document {
                let frequency: f32 = counts.iter().zip(weights).map(|(count, weight)| count * weight).sum();
                self.postings[*term].push((position as u32, frequency / (K1 + frequency)));
            }
        }
        for (term, id) in &self.terms {
            let postings = &mut self.postings[*id];
            let weight = if matches!(term, Term::Gram(_)) { GRAM_WEIGHT } else { 1.0 };
            let holders = postings.len() as f32;
            let rarity = (1.0 + (total - holders + 0.5) / (holders + 0.5)).ln();
            postings.iter_mut().for_each(|(_, score)| *score *= rarity * weight);
        }
    }

    /// The score of each capability. It is zero for one that shares no term with `query`.
    pub fn scores(&self, query: &str) -> Vec<f32> {
        let mut terms = Vec::new();
        for_each_word(query, &mut |word| match self.words.get(word) {
            Some(known) => terms.extend_from_slice(known),
            None => terms.extend(terms_of(word).iter().filter_map(|term| self.terms.get(term))),
        });
        terms.sort_unstable();
        let mut scores = vec![0.0; self.capabilities];
        for repeats in terms.chunk_by(usize::eq) {
            // A word that the query repeats counts for more, and levels off as it does in a capability.
            let count = repeats.len() as f32;
            let weight = count / (K1 + count);
            for (position, score) in &self.postings[repeats[0]] {
                scores[*position as usize] += score * weight;
            }
        }
        scores
    }
}

fn terms_of(word: &str) -> Vec<Term> {
    let Some(stem) = term(word) else { return Vec::new() };
    [Term::Stem(stem)].into_iter().chain(grams(word).into_iter().map(Term::Gram)).collect()
}
