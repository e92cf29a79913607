//! Reading `aicf.yaml`.

use aicf_core::text::backticked;

use super::Manifest;
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::load::Files;
use crate::manifest::FileFormat;
use crate::manifest::options::BundleOptions;
use crate::source::Spot;

pub(super) fn read_options(files: &Files, problems: &mut Problems) -> Option<Manifest<BundleOptions>> {
    for second in files.of_format(FileFormat::Options).skip(1) {
        problems
            .add_for_path(Code::Schema, &second.path, "the bundle has two files of options")
            .help("keep only `aicf.yaml`");
    }
    let entry = files.of_format(FileFormat::Options).next().filter(|entry| !entry.has_only_comments())?;
    let options = Manifest::read(FileFormat::Options, entry.open(problems)?, problems)?;
    check_derives(&options.spot.items_at("derives"), problems);
    Some(options)
}

/// Reports each derive that could not compile on any type.
fn check_derives(derives: &[Spot], problems: &mut Problems) {
    fn trait_name(derive: &Spot) -> &str {
        derive.json().text().rsplit("::").next().unwrap_or_default()
    }
    let is_listed = |name: &str| derives.iter().any(|derive| trait_name(derive) == name);
    for derive in derives {
        let path = derive.json().text();
        if syn::parse_str::<syn::Path>(path).is_err() {
            problems
                .add(Code::Schema, derive, format!("{} is not the path of a derive macro", backticked(path)))
                .help(
                    "write one such as `PartialOrd` or `::schemars::JsonSchema`, with no Rust keyword in it",
                );
        } else if trait_name(derive) == "Ord" && !(is_listed("Eq") && is_listed("PartialOrd")) {
            problems
                .add(Code::Schema, derive, "`Ord` cannot be derived without `Eq` and `PartialOrd`")
                .help("write `derives: [Eq, PartialOrd, Ord]`");
        }
    }
}
