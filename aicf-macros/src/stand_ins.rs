//! Placeholder names for when `aicf!` fails. Without them, each use of a generated item in the host would add
//! an error of its own to those in the manifests.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

const FIXED_NAMES: [&str; 12] = [
    "Bundle",
    "Call",
    "Handlers",
    "Input",
    "Permission",
    "REGISTRY",
    "Stream",
    "Toolset",
    "Turn",
    "caller",
    "policies",
    "schemas",
];

/// An unresolved import for each name that the bundle in `files` would have declared.
///
/// Beside a `compile_error!`, rustc reports neither such an import nor any path that goes through it.
pub fn stand_ins(files: &[PathBuf]) -> TokenStream {
    let texts: Vec<_> = files.iter().filter_map(|file| fs::read_to_string(file).ok()).collect();
    let names: BTreeSet<_> =
        texts.iter().flat_map(|text| first_words_of_ids(text)).chain(FIXED_NAMES).collect();
    let names = names.into_iter().filter_map(|name| syn::parse_str::<Ident>(&format!("r#{name}")).ok());
    quote!(#(#[allow(unused_imports)] pub use self::__not_generated as #names;)*)
}

/// The first segment of each id in `text`, which names a top-level module: `shop` for `id: shop.order.get`.
/// This searches the raw text, since a broken manifest may not parse. A false match does no harm.
fn first_words_of_ids(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices("id").filter_map(|(start, key)| {
        let rest = &text[start + key.len()..];
        let value = rest
            .trim_start_matches(['"', '\''])
            .strip_prefix(':')?
            .trim_start()
            .trim_start_matches(['"', '\'']);
        let end = value.find(|character: char| !character.is_ascii_alphanumeric() && character != '_')?;
        value[end..].starts_with('.').then(|| &value[..end])
    })
}

#[cfg(test)]
mod tests {
    use super::first_words_of_ids;

    #[test]
    fn ids_are_found_in_yaml_and_json_that_do_not_parse() {
        let text = "id: video.clip.get\nticket_id: { type: string\n{\"id\":\"shop.order.get\", id: 'a_1.b.c'";
        assert_eq!(first_words_of_ids(text).collect::<Vec<_>>(), ["video", "shop", "a_1"]);
    }
}
