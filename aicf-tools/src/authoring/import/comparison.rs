//! Comparing two versions of a vendor's schemas, word for word. A schema that many tools share is compared once.

use std::collections::{BTreeSet, HashMap};

use aicf_core::json::{Json, canonical, shown};
use aicf_core::text::backticked;
use indexmap::IndexMap;

use super::graph::nearest_marked;
use super::subschemas::{Holds, flag_at, holds, subschemas, text_at};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Input,
    Output,
}

impl Side {
    pub fn key(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Output => "output",
        }
    }

    /// The flag of a property that is never sent in this direction.
    pub fn absence_flag(self) -> &'static str {
        match self {
            Self::Input => "readOnly",
            Self::Output => "writeOnly",
        }
    }
}

/// An old schema and a new one.
#[derive(Clone, Copy)]
struct Pair<'j> {
    /// Which import the old schema is from.
    run: usize,
    side: Side,
    old: Json<'j>,
    new: Json<'j>,
    /// The last part of the reference that led here, such as `Book`.
    name: Option<&'j str>,
}

/// `Old` finds a shared schema of an earlier import by its reference, and `New` one of the present file.
pub struct Comparison<'j, Old, New> {
    find_old: Old,
    find_new: New,
    pairs: Vec<Pair<'j>>,
    /// The position of each pair that a `$ref` leads to, by its run, its side and the indexes of its two schemas.
    referred: HashMap<(usize, Side, usize, usize, usize), usize>,
    found: Differences,
}

/// For each pair: its own changes, and the pairs that its references lead to.
#[derive(Default)]
pub struct Differences {
    changes: Vec<Vec<String>>,
    edges: Vec<Vec<usize>>,
    nearest_changed: Vec<Option<usize>>,
}

impl Differences {
    /// The changes of a pair, and for each of its references those of the nearest changed schema behind it.
    pub fn of(&self, pair: usize) -> impl Iterator<Item = &String> {
        let behind = self.edges[pair].iter().filter_map(|next| self.nearest_changed[*next]);
        let pairs: BTreeSet<_> = behind.chain([pair]).collect();
        pairs.into_iter().flat_map(|pair| &self.changes[pair])
    }
}

impl<'j, Old: Fn(usize, &str) -> Option<Json<'j>>, New: Fn(&str) -> Option<Json<'j>>>
    Comparison<'j, Old, New>
{
    pub fn new(find_old: Old, find_new: New) -> Self {
        Self {
            find_old,
            find_new,
            pairs: Vec::new(),
            referred: HashMap::new(),
            found: Differences::default(),
        }
    }

    /// Returns the number by which [`Differences::of`] knows the pair.
    pub fn add(&mut self, run: usize, side: Side, old: Json<'j>, new: Json<'j>) -> usize {
        self.pairs.push(Pair { run, side, old, new, name: None });
        self.pairs.len() - 1
    }

    pub fn finish(mut self) -> Differences {
        while let Some(pair) = self.pairs.get(self.found.changes.len()).copied() {
            self.found.changes.push(Vec::new());
            self.found.edges.push(Vec::new());
            self.compare(&mut Vec::from_iter(pair.name), pair.old, pair.new);
        }
        self.found.nearest_changed =
            nearest_marked(&self.found.edges, |pair| !self.found.changes[pair].is_empty());
        self.found
    }

    fn current(&self) -> usize {
        self.found.changes.len() - 1
    }

    fn report(&mut self, place: &[&str], change: String) {
        let current = self.current();
        self.found.changes[current].push(match place {
            [] => change,
            _ => format!("{}: {change}", backticked(&place.join("."))),
        });
    }

    fn compare(&mut self, place: &mut Vec<&'j str>, old: Json<'j>, new: Json<'j>) {
        if !old.is_object() || !new.is_object() {
            return changed_value("schema", Some(old), Some(new))
                .into_iter()
                .for_each(|change| self.report(place, change));
        }
        let follows = self.follow_references(old, new);
        // A schema that has moved into `components`, or out of them, is compared where its reference leads.
        if follows == [true, false] || follows == [false, true] {
            return;
        }
        for (keyword, [old, new]) in side_by_side(old, new) {
            let is_note = keyword.starts_with("x-") || matches!(keyword, "example" | "externalDocs" | "xml");
            match old.zip(new) {
                _ if is_note || keyword == "$ref" && follows[0] => {}
                Some((old, new))
                    if holds(keyword, old) == holds(keyword, new) && holds(keyword, old) != Holds::Data =>
                {
                    self.compare_subschemas(place, keyword, old, new);
                }
                _ => {
                    changed_value(keyword, old, new).into_iter().for_each(|change| self.report(place, change))
                }
            }
        }
    }

    /// Adds the pair that the references of `old` and `new` lead to. Returns which of the two were followed.
    fn follow_references(&mut self, old: Json<'j>, new: Json<'j>) -> [bool; 2] {
        let Pair { run, side, .. } = self.pairs[self.current()];
        let references = [old, new].map(|schema| text_at(schema, "$ref"));
        let targets =
            [references[0].and_then(|to| (self.find_old)(run, to)), references[1].and_then(&self.find_new)];
        let (old, new) = match targets {
            [Some(old), Some(new)] => (old, new),
            [Some(target), None] if old.count() == 1 && references[1].is_none() => (target, new),
            [None, Some(target)] if new.count() == 1 && references[0].is_none() => (old, target),
            _ => return [false; 2],
        };
        let follows = targets.map(|target| target.is_some());
        // An inline schema of the present file lies in its own tool's document, so its index alone does not identify it.
        let owner = if follows[1] { 0 } else { self.current() + 1 };
        let name = references.into_iter().flatten().last().and_then(|reference| reference.rsplit('/').next());
        let next = *self.referred.entry((run, side, old.index(), new.index(), owner)).or_insert_with(|| {
            self.pairs.push(Pair { run, side, old, new, name });
            self.pairs.len() - 1
        });
        let current = self.current();
        self.found.edges[current].push(next);
        follows
    }

    fn compare_subschemas(&mut self, place: &mut Vec<&'j str>, keyword: &str, old: Json<'j>, new: Json<'j>) {
        if holds(keyword, old) != Holds::NamedSchemas {
            let (old, new) = (subschemas(keyword, old), subschemas(keyword, new));
            if old.len() != new.len() {
                return self.report(
                    place,
                    format!("`{keyword}` had {} schema(s), and has {}", old.len(), new.len()),
                );
            }
            return old.into_iter().zip(new).for_each(|(old, new)| self.compare(place, old, new));
        }
        let absence_flag = self.pairs[self.current()].side.absence_flag();
        for (name, versions) in side_by_side(old, new) {
            place.push(name);
            match versions.map(|schema| schema.filter(|schema| flag_at(*schema, absence_flag) != Some(true)))
            {
                [Some(old), Some(new)] => self.compare(place, old, new),
                [Some(_), None] => self.report(place, "gone".to_owned()),
                [None, Some(_)] => self.report(place, "new".to_owned()),
                [None, None] => {}
            }
            place.pop();
        }
    }
}

/// The members of two objects, by name.
fn side_by_side<'j>(old: Json<'j>, new: Json<'j>) -> IndexMap<&'j str, [Option<Json<'j>>; 2]> {
    let mut members: IndexMap<_, [_; 2]> = IndexMap::new();
    for (version, object) in [old, new].into_iter().enumerate() {
        object
            .members()
            .for_each(|(name, value)| members.entry(name.text()).or_default()[version] = Some(value));
    }
    members
}

/// How the value of `key` has changed, if it has. The order in `required`, `enum` and `type` does not count.
pub fn changed_value(key: &str, old: Option<Json<'_>>, new: Option<Json<'_>>) -> Option<String> {
    let is_set = matches!(key, "required" | "enum" | "type" | "members");
    if is_set && [old, new].iter().flatten().all(|list| list.is_array()) {
        let [old, new] = [old, new]
            .map(|list| list.into_iter().flat_map(Json::items).map(canonical).collect::<BTreeSet<_>>());
        let gained = new.difference(&old).map(|item| format!("gained {item}"));
        let changes: Vec<_> = gained.chain(old.difference(&new).map(|item| format!("lost {item}"))).collect();
        return (!changes.is_empty())
            .then(|| format!("`{key}` {}", aicf_core::text::listed(changes.into_iter())));
    }
    let [was, is] = [old, new].map(|value| value.map_or_else(|| "left out".to_owned(), shown));
    (old != new).then(|| format!("{} was {was}, and is {is}", backticked(key)))
}
