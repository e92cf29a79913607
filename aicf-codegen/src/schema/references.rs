//! Resolving a `$ref`.

use std::collections::HashMap;
use std::path::Path;

use aicf_core::text::{backticked, nearest, suggestion};
use percent_encoding::percent_decode_str;

use super::resource::resource_root;
use super::{NodeId, Reader};
use crate::source::Spot;

impl Reader<'_> {
    pub(super) fn reference(&mut self, value: &Spot) -> Option<NodeId> {
        let text = value.json().text();
        let (path, fragment) = text.split_once('#').unwrap_or((text, ""));
        let (path, fragment) =
            (percent_decode_str(path).decode_utf8_lossy(), percent_decode_str(fragment).decode_utf8_lossy());
        let root = if path.is_empty() { resource_root(value) } else { self.other_file(value, &path)? };
        let (target, name) = match fragment.strip_prefix('/') {
            Some(pointer) => self.follow_pointer(value, root, pointer)?,
            None if fragment.is_empty() => {
                (root, Path::new(&*path).file_stem().map(|stem| stem.to_string_lossy().into_owned()))
            }
            None => (self.find_anchor(value, &root, &fragment)?, Some(fragment.to_string())),
        };
        let id = self.node_at(&target);
        self.model.nodes[id].name = self.model.nodes[id].name.take().or(name);
        Some(id)
    }

    fn other_file(&mut self, value: &Spot, path: &str) -> Option<Spot> {
        if path.contains(':') || path.starts_with("//") {
            return self.reject(
                value,
                format!("the reference {} is a URL, which is never fetched", backticked(path)),
                "copy that schema into the bundle, and give its relative path",
            );
        }
        let Some(entry) = self.files.and_then(|files| files.resolve(&value.file, path)) else {
            let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
            let mut entries = self.files.iter().flat_map(|files| &files.entries);
            let similar = entries.find(|entry| nearest(&name, entry.relative.rsplit('/').next()).is_some());
            let hint = similar.map_or_else(String::new, |entry| {
                format!("; the bundle has {}", backticked(&entry.relative))
            });
            return self.reject(
                value,
                format!("{} is not a YAML or JSON file of this bundle", backticked(path)),
                format!("give a path relative to this file that stays inside the bundle{hint}"),
            );
        };
        let root = entry.open(self.problems);
        // If the file cannot be opened, that has its own diagnostic, so only mark this schema as broken.
        self.model.nodes[self.current].is_broken |= root.is_none();
        root
    }

    /// The schema that `pointer` leads to, and its name if it is a definition: `Money` for `$defs/Money`.
    fn follow_pointer(&mut self, value: &Spot, root: Spot, pointer: &str) -> Option<(Spot, Option<String>)> {
        let segments: Vec<_> =
            pointer.split('/').map(|segment| segment.replace("~1", "/").replace("~0", "~")).collect();
        let mut target = root;
        for segment in &segments {
            let members = self.indexes.entry(target.identity()).or_insert_with(|| {
                target.members().map(|(name, member)| (name.to_owned(), member)).collect()
            });
            let Some(next) = members.get(segment).cloned().or_else(|| target.get(segment)) else {
                let help = suggestion(segment, target.members().map(|(name, _)| name), "the names there are");
                return self.reject(
                    value,
                    format!(
                        "the reference {} does not resolve: there is no {}",
                        backticked(value.json().text()),
                        backticked(segment)
                    ),
                    help,
                );
            };
            target = next;
        }
        let is_definition = match &segments[..] {
            [.., parent, _] => matches!(parent.as_str(), "$defs" | "definitions" | "schemas"),
            _ => true,
        };
        Some((target, if is_definition { segments.last().cloned() } else { None }))
    }

    fn find_anchor(&mut self, value: &Spot, root: &Spot, name: &str) -> Option<Spot> {
        let anchors = self.anchors.entry(root.identity()).or_insert_with(|| anchors_in(root));
        if let Some(target) = anchors.get(name) {
            return Some(target.clone());
        }
        let mut known: Vec<_> = anchors.keys().map(String::as_str).collect();
        known.sort_unstable();
        let help = suggestion(name, known, "a JSON pointer starts with `#/`, and the anchors are");
        self.reject(value, format!("no schema has the `$anchor` {}", backticked(name)), help)
    }
}

fn anchors_in(root: &Spot) -> HashMap<String, Spot> {
    let mut anchors = HashMap::new();
    let mut pending = vec![(root.json(), false)];
    // `has_names` marks an object such as `properties` or `$defs`, whose keys are names and not keywords.
    while let Some((value, has_names)) = pending.pop() {
        pending.extend(value.items().map(|item| (item, false)));
        for (key, member) in value.members() {
            match key.text() {
                _ if has_names => pending.push((member, false)),
                "$anchor" | "$dynamicAnchor" => {
                    drop(anchors.insert(member.text().to_owned(), root.to(value)))
                }
                "enum" | "const" | "default" | "examples" => {}
                keyword => pending.push((member, matches!(keyword, "properties" | "$defs" | "definitions"))),
            }
        }
    }
    anchors
}
