//! The front end for `build.rs`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs};

use aicf_runtime::__private::text::sha256;
use aicf_runtime::Tools;

use crate::{Bundle, Error};

/// Checks the bundle in the folder `path`, relative to the crate, and generates its code for
/// [`include_aicf!`](aicf_runtime::include_aicf). Call it from `build.rs`, once for each bundle.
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
    let loaded = Bundle::load_tracked(&variable("CARGO_MANIFEST_DIR")?.join(&path));
    loaded.watched.iter().for_each(|path| println!("cargo::rerun-if-changed={}", path.display()));
    let bundle = loaded.bundle?;
    bundle.report().render(false).lines().for_each(|line| println!("cargo::warning={line}"));

    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let folder =
        out_dir.join(if is_plain { name.to_string() } else { format!("aicf.{}", &sha256(&name)[..16]) });
    fs::create_dir_all(&folder).map_err(Error::io(&folder))?;
    let code = folder.join("aicf.rs");
    write_if_changed(&code, &bundle.rust()?)?;
    for provider in bundle.providers() {
        let tools = bundle.catalog().all_tools(*provider);
        write_if_changed(
            &folder.join(format!("{provider}.json")),
            &Tools::new(*provider, &tools).to_string(),
        )?;
    }

    println!("cargo::rustc-env=AICF_BUNDLE:{name}={}", code.display());
    if IS_FIRST.swap(false, Ordering::Relaxed) {
        println!("cargo::rustc-env=AICF_BUNDLE={}", code.display());
    }
    Ok(())
}

/// Leaves an unchanged file's timestamp alone, for whatever else is built from it.
fn write_if_changed(path: &Path, text: &str) -> Result<(), Error> {
    if fs::read(path).is_ok_and(|known| known == text.as_bytes()) {
        Ok(())
    } else {
        fs::write(path, text).map_err(Error::io(path))
    }
}
