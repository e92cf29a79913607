//! BM25F: a word counts for more where it is rare, and in a field that is short and that says much.

use std::collections::{BTreeMap, HashMap};

use super::fields::{Field, WEIGHTS, for_each_text};
use super::words::{for_each_word, term};
use crate::tables::Tables;

// The textbook values.
const K1: f32 = 1.2;
const B: f32 = 0.75;

type Counts = [f32; WEIGHTS.len()];

#[derive(Debug, Default)]
pub(crate) struct Index {
    terms: HashMap<String, usize>,
    /// The term of each word that a capability has, which spares most of a query's words the stemmer.
    words: HashMap<String, Option<usize>>,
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
                    if let Some(term) = index.intern(word) {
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

    fn intern(&mut self, word: &str) -> Option<usize> {
        if let Some(known) = self.words.get(word) {
            return *known;
        }
        let next = self.terms.len();
        let id = term(word).map(|term| *self.terms.entry(term).or_insert(next));
        self.words.insert(word.to_owned(), id);
        id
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
        for postings in &mut self.postings {
            let holders = postings.len() as f32;
            let rarity = (1.0 + (total - holders + 0.5) / (holders + 0.5)).ln();
            postings.iter_mut().for_each(|(_, score)| *score *= rarity);
        }
    }

    /// The score of each capability. It is zero for one that has no word of `query`.
    pub fn scores(&self, query: &str) -> Vec<f32> {
        let mut terms = Vec::new();
        for_each_word(query, &mut |word| {
            let unseen = || self.terms.get(&term(word)?).copied();
            terms.extend(self.words.get(word).copied().unwrap_or_else(unseen));
        });
        terms.sort_unstable();
        terms.dedup();
        let mut scores = vec![0.0; self.capabilities];
        for term in terms {
            self.postings[term].iter().for_each(|(position, score)| scores[*position as usize] += score);
        }
        scores
    }
}
