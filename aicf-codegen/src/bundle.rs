//! Runs the stages (load, resolve, check, lower, emit) in order, and holds their result as a `Bundle`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use aicf_core::tables::{Provider, Tables};

use crate::check::check;
use crate::diagnostic::{Diagnostic, Problems, Report};
use crate::emit;
use crate::error::Error;
use crate::load::Files;
use crate::lower::{Lowered, lower, render_descriptors};
use crate::resolve::{Resolved, expanded, resolve};
use crate::tables::TableBuilder;

/// A folder of manifests that has passed every check.
pub struct Bundle {
    root: PathBuf,
    resolved: Resolved,
    lowered: Lowered,
    report: Report,
}

/// The result of checking a folder, whether or not the bundle is valid.
pub struct Loaded {
    /// The bundle, or its mistakes.
    pub bundle: Result<Bundle, Error>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

impl Bundle {
    /// Reads and checks the bundle in the folder `path`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`], with all of the bundle's mistakes and warnings.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_tracked(path.as_ref()).bundle
    }

    /// Like [`Self::load`], but also lists the files that were read, so that a build script or a macro can
    /// run again when one changes.
    #[doc(hidden)]
    pub fn load_tracked(path: &Path) -> Loaded {
        let mut problems = Problems::default();
        let mut tables = TableBuilder::default();
        let files = Files::find(path, &mut problems);
        let resolved = resolve(path, &files, &mut tables, &mut problems);
        check(&files, &resolved, &tables, &mut problems);
        let descriptors = render_descriptors(&resolved, &mut problems);

        problems.drop_allowed(&resolved.options.allow.0);
        let mut report = problems.into_report();
        if resolved.options.deny_warnings {
            report = report.deny_warnings();
        }
        let template = resolved.template_path.clone().filter(|path| path.is_file());
        let bundle = if report.is_valid() {
            Ok(Self {
                root: path.to_owned(),
                lowered: lower(&resolved, descriptors, tables),
                resolved,
                report,
            })
        } else {
            Err(Error::Invalid(report))
        };
        let read = files.entries.into_iter().map(|entry| entry.path).filter(|path| path.is_file());
        Loaded { bundle, files: read.chain(template).collect() }
    }

    /// The resolved bundle, which `aicf-tools` reads.
    #[doc(hidden)]
    pub fn resolved(&self) -> &Resolved {
        &self.resolved
    }

    /// The tables that the runtime decides calls with. Generated code holds the same tables.
    #[doc(hidden)]
    pub fn tables(&self) -> &Arc<Tables> {
        &self.lowered.tables
    }

    /// The bundle's report, which has no errors.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The bundle's warnings: things that are valid but probably mistakes.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.report.warnings()
    }

    /// How many capabilities, entities and evals the bundle has in total.
    pub fn manifest_count(&self) -> usize {
        self.resolved.capabilities.len() + self.resolved.entities.len() + self.resolved.evals.len()
    }

    /// The providers that the bundle has tool descriptors for.
    pub fn providers(&self) -> &[Provider] {
        &self.resolved.options.providers
    }

    /// The name that `provider` knows a capability by, if it can be offered there.
    pub fn tool_name(&self, capability_id: &str, provider: Provider) -> Option<&str> {
        let capability = &self.tables().capabilities[self.tables().position(capability_id)?];
        capability.compiled.offers[provider as usize].name()
    }

    /// The capabilities as full 1.0 manifests, in id order: the JSON text of each.
    pub fn expanded(&self) -> Vec<String> {
        let manifests = self.resolved.capabilities.iter().map(|capability| capability.manifest.spot.json());
        manifests.map(|written| expanded(written, &self.resolved.options.defaults)).collect()
    }

    /// The generated Rust. The same files give the same text, wherever the bundle lies.
    ///
    /// # Errors
    ///
    /// Only for a bug in aicf.
    pub fn rust(&self) -> Result<String, Error> {
        emit::rust(&self.resolved, &self.lowered).map_err(Error::Generation)
    }

    /// The generated Rust as a module's own file, which needs no macro and no build script, and which rustfmt
    /// leaves alone.
    ///
    /// # Errors
    ///
    /// Only for a bug in aicf.
    pub fn rust_module(&self) -> Result<String, Error> {
        Ok(emit::as_module(&self.rust()?))
    }

    /// A `#[test]` to put beside the generated Rust, which fails once the bundle's folder has changed. `from_crate`
    /// is the path of that folder from the crate's `Cargo.toml`, such as `aicf`.
    ///
    /// # Errors
    ///
    /// If the folder cannot be read.
    pub fn freshness_test(&self, from_crate: &str) -> Result<String, Error> {
        let template = self.resolved.options.description_template.as_deref();
        emit::freshness_test(&self.root, template, from_crate).map_err(Error::io(&self.root))
    }

    /// The folder that the bundle was loaded from.
    pub fn root(&self) -> &Path {
        &self.root
    }
}

impl std::fmt::Debug for Bundle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.tables().capabilities.iter().map(|capability| &capability.id)).finish()
    }
}
