//! Checking a bundle and generating its code from a `build.rs`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs};

use aicf_core::tables::{Provider, StrictBudget, Tables, tool_list};
use aicf_core::text::sha256;

use crate::{Bundle, Error};

/// Checks the bundle in the folder `path`, relative to the crate, and generates its code for
/// `aicf_runtime::include_aicf!`. Call it from `build.rs`, once for each bundle.
///
/// Cargo runs the script again when a file of the bundle is edited, added or removed. Warnings are shown
/// through Cargo. Beside the code, `OUT_DIR` gets each provider's descriptors as `<provider>.json`.
///
/// ```no_run
/// // build.rs
/// fn main() -> Result<(), aicf_codegen::Error> {
///     aicf_codegen::compile("aicf")
/// }
/// ```
///
/// # Errors
///
/// All of the bundle's mistakes, each at its line.
#[allow(clippy::needless_doctest_main, reason = "the example is a whole build script")]
pub fn compile(path: impl AsRef<Path>) -> Result<(), Error> {
    static IS_FIRST: AtomicBool = AtomicBool::new(true);

    let variable = |name| env::var_os(name).map(PathBuf::from).ok_or(Error::NotInBuildScript(name));
    let name = path.as_ref().to_string_lossy();
    let out_dir = variable("OUT_DIR")?;
    let root = variable("CARGO_MANIFEST_DIR")?.join(&path);
    let loaded = Bundle::load_tracked(&root);
    let watch = Watch::of(&root, &loaded.files, &out_dir);
    watch.paths.iter().for_each(|path| println!("cargo::rerun-if-changed={}", path.display()));
    if !watch.sees_new_entries {
        println!(
            "cargo::warning=the bundle `{name}` holds the build's own output, so a file or folder that is added at its top level will go unnoticed; move the bundle into a folder of its own"
        );
    }
    let bundle = loaded.bundle?;
    bundle.report().render(false).lines().for_each(|line| println!("cargo::warning={line}"));

    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let folder =
        out_dir.join(if is_plain { name.to_string() } else { format!("aicf.{}", &sha256(&name)[..16]) });
    fs::create_dir_all(&folder).map_err(Error::io(&folder))?;
    let code = folder.join("aicf.rs");
    write_if_changed(&code, &bundle.rust()?)?;
    for provider in bundle.providers() {
        write_if_changed(
            &folder.join(format!("{provider}.json")),
            &all_descriptors(bundle.tables(), *provider),
        )?;
    }

    println!("cargo::rustc-env=AICF_BUNDLE:{name}={}", code.display());
    if IS_FIRST.swap(false, Ordering::Relaxed) {
        println!("cargo::rustc-env=AICF_BUNDLE={}", code.display());
    }
    Ok(())
}

/// The JSON list of the descriptors of every tool that can be offered to `provider`.
fn all_descriptors(tables: &Tables, provider: Provider) -> String {
    let mut budget = StrictBudget::new(tables.anthropic_strict_tools);
    let offers = tables.capabilities.iter().map(|capability| &capability.compiled.offers[provider as usize]);
    tool_list(provider, offers.filter_map(|offer| Some((offer.name()?, &*budget.choose(offer, false)?.json))))
}

/// The paths that Cargo is told to watch. Cargo watches a folder with everything below it, so watching the
/// bundle's folder is what makes it notice new files.
struct Watch {
    paths: Vec<PathBuf>,
    sees_new_entries: bool,
}

impl Watch {
    /// `files` are those that were read, some of which may lie outside `root`.
    fn of(root: &Path, files: &[PathBuf], out_dir: &Path) -> Self {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let out_dir = real(out_dir);
        // A folder that contains `OUT_DIR` changes with every build, so watching it would rerun the script
        // each time. If the bundle's folder is such a folder, its other children are watched instead.
        let holds_output = |folder: &Path| out_dir.starts_with(real(folder));
        let sees_new_entries = !holds_output(root);
        let mut paths = if sees_new_entries {
            vec![root.to_owned()]
        } else {
            let children = fs::read_dir(root).into_iter().flatten().flatten().map(|child| child.path());
            children.filter(|child| !holds_output(child) && !child.ends_with(".git")).collect()
        };
        paths.sort();
        let watched: Vec<_> = paths.iter().map(|path| real(path)).collect();
        let is_covered =
            |file: &Path| real(file).ancestors().any(|folder| watched.iter().any(|path| path == folder));
        paths.extend(files.iter().filter(|file| !is_covered(file)).cloned());
        Self { paths, sees_new_entries }
    }
}

/// Writes `text` unless the file already holds it. An unchanged file keeps its timestamp, so nothing that is
/// built from it is rebuilt.
fn write_if_changed(path: &Path, text: &str) -> Result<(), Error> {
    if fs::read(path).is_ok_and(|known| known == text.as_bytes()) {
        Ok(())
    } else {
        fs::write(path, text).map_err(Error::io(path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_bundle_is_watched_unless_it_holds_the_output() -> std::io::Result<()> {
        let folder = tempfile::tempdir()?;
        let root = folder.path().join("aicf");
        let template = folder.path().join("description.j2");
        for child in [".git", "target/out", "capabilities"] {
            fs::create_dir_all(root.join(child))?;
        }
        let files = [template.clone()];

        let apart = Watch::of(&root, &files, &folder.path().join("out"));
        assert_eq!((apart.paths, apart.sees_new_entries), (vec![root.clone(), template.clone()], true));
        let inside = Watch::of(&root, &files, &root.join("target/out"));
        assert_eq!(
            (inside.paths, inside.sees_new_entries),
            (vec![root.join("capabilities"), template], false)
        );
        Ok(())
    }
}
