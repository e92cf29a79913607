//! The stages in order, and what comes out of them.

use std::path::{Path, PathBuf};

use aicf_runtime::{Catalog, Provider};

use crate::check::{Checked, Contents, check};
use crate::diagnostic::{Diagnostic, Problems, Report};
use crate::load::Files;
use crate::lower::types::{self, Plan};
use crate::lower::{self, Describer, Layouts};
use crate::manifest::Manifest;
use crate::manifest::entity::Entity;
use crate::manifest::eval::Eval;
use crate::manifest::options::BundleOptions;
use crate::schema::Model;
use crate::tables::Tables;
use crate::{Error, emit};

/// A folder of manifests that has passed every check.
pub struct Bundle {
    pub(crate) options: BundleOptions,
    pub(crate) capabilities: Vec<Checked>,
    pub(crate) entities: Vec<Manifest<Entity>>,
    pub(crate) evals: Vec<Manifest<Eval>>,
    pub(crate) model: Model,
    pub(crate) plan: Plan,
    pub(crate) layouts: Layouts,
    catalog: Catalog,
    report: Report,
}

/// What checking a folder came to, whether or not the bundle is valid.
pub struct Loaded {
    /// The bundle, or its mistakes.
    pub bundle: Result<Bundle, Error>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// The folders and files under which a change can change the bundle.
    pub watched: Vec<PathBuf>,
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

    /// Like [`Self::load`], for a front end that must rebuild when the files change.
    #[doc(hidden)]
    pub fn load_tracked(path: &Path) -> Loaded {
        let (mut problems, mut tables) = (Problems::default(), Tables::default());
        let files = Files::find(path, &mut problems);
        let contents = check(&files, &mut tables, &mut problems);
        let mut describer = Describer::new(path, &contents, &mut problems);
        let plan = types::plan(&contents.model, &contents.capabilities, &tables);
        let layouts = Layouts::new(&plan, &mut tables);
        let catalog = lower::catalog(&contents, &tables, &layouts, &mut describer, &mut problems);

        let Contents { options, capabilities, entities, evals, model, .. } = contents;
        let report = if options.deny_warnings {
            problems.into_report().deny_warnings()
        } else {
            problems.into_report()
        };
        let bundle = if report.is_valid() {
            Ok(Self { options, capabilities, entities, evals, model, plan, layouts, catalog, report })
        } else {
            Err(Error::Invalid(report))
        };
        let template = describer.path.filter(|path| path.is_file());
        let read = files.entries.into_iter().map(|entry| entry.path).filter(|path| path.is_file());
        Loaded {
            bundle,
            files: read.chain(template.clone()).collect(),
            watched: files.watched.into_iter().chain(template).collect(),
        }
    }

    /// The tables that generated code holds, ready to run: metadata, decisions, toolsets and parsing.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The bundle's report, which has no errors.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// What is allowed but probably not meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.report.warnings()
    }

    /// How many capabilities, entities and evals it has.
    pub fn manifest_count(&self) -> usize {
        self.capabilities.len() + self.entities.len() + self.evals.len()
    }

    /// The providers that it has descriptors for.
    pub fn providers(&self) -> &[Provider] {
        &self.options.providers
    }

    /// The name that `provider` knows a capability by, if it can be offered there.
    pub fn tool_name(&self, capability_id: &str, provider: Provider) -> Option<&str> {
        self.catalog
            .all_tools(provider)
            .into_iter()
            .find(|tool| tool.capability().id == capability_id)
            .map(|tool| tool.name())
    }

    /// The generated Rust. The same files give the same text, wherever the bundle lies.
    ///
    /// # Errors
    ///
    /// Only for a bug in aicf.
    pub fn rust(&self) -> Result<String, Error> {
        emit::rust(self)
    }
}

impl std::fmt::Debug for Bundle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.capabilities.iter().map(|capability| &capability.id)).finish()
    }
}
