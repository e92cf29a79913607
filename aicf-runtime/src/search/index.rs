//! BM25F: a word counts for more where it is rare, and in a field that is short and that says much.

use std::collections::{BTreeMap, HashMap};

use super::fields::{Field, WEIGHTS, for_each_text};
use super::words::{for_each_word, prefix, term};
use crate::tables::Tables;

// The textbook values.
const K1: f32 = 1.2;
const B: f32 = 0.75;

/// What sharing only the start of a word counts for, beside sharing its stem.
const PREFIX_WEIGHT: f32 = 0.5;

type Counts = [f32; WEIGHTS.len()];

#[derive(Debug, Default)]
pub(crate) struct Index {
    /// Stems, and prefixes with a `*` after them.
    terms: HashMap<String, usize>,
    /// The terms of each word that a capability has, which spares most of a query's words the stemmer.
    words: HashMap<String, [Option<usize>; 2]>,
    /// For each term, the position of each capability that has it, and what it adds to its score.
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
                    for term in index.intern(word).into_iter().flatten() {
                        counts.entry(term).or_default()[field as usize] += 1.0;
                    }
                });
            });
            // The id, the name and the tool's name mostly repeat each other.
            counts
                .values_mut()
                .for_each(|count| count[Field::Names as usize] = count[Field::Names as usize].min(1.0));
            documents.push(counts);
        }
        index.weigh(&documents);
        index
    }

    fn intern(&mut self, word: &str) -> [Option<usize>; 2] {
        if let Some(known) = self.words.get(word) {
            return *known;
        }
        let ids = terms_of(word).map(|term| {
            let next = self.terms.len();
            Some(*self.terms.entry(term?).or_insert(next))
        });
        self.words.insert(word.to_owned(), ids);
        ids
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
            let weight = if term.ends_with('*') { PREFIX_WEIGHT } else { 1.0 };
            let holders = postings.len() as f32;
            let rarity = (1.0 + (total - holders + 0.5) / (holders + 0.5)).ln();
            postings.iter_mut().for_each(|(_, score)| *score *= rarity * weight);
        }
    }

    /// The score of each capability. It is zero for one that has no word of `query`.
    pub fn scores(&self, query: &str) -> Vec<f32> {
        let mut terms = Vec::new();
        for_each_word(query, &mut |word| {
            let unseen = || terms_of(word).map(|term| self.terms.get(&term?).copied());
            terms.extend(self.words.get(word).copied().unwrap_or_else(unseen).into_iter().flatten());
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

fn terms_of(word: &str) -> [Option<String>; 2] {
    let stem = term(word);
    let prefix = stem.as_ref().and(prefix(word)).map(|start| format!("{start}*"));
    [stem, prefix]
}
