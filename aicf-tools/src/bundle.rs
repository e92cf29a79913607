//! A checked bundle that is ready to run.

use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use aicf_runtime::Catalog;

/// A folder of manifests that has passed every check, with the [`Catalog`] that its generated code would
/// hold.
///
/// It dereferences to the generator's [`Bundle`](aicf_codegen::Bundle), which has the warnings and the
/// generated Rust.
pub struct Bundle {
    checked: aicf_codegen::Bundle,
    catalog: Catalog,
}

impl Bundle {
    /// Reads and checks the bundle in the folder `path`.
    ///
    /// # Errors
    ///
    /// [`Invalid`](aicf_codegen::Error::Invalid), with all of the bundle's mistakes and warnings.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, aicf_codegen::Error> {
        aicf_codegen::Bundle::load(path).map(Self::from)
    }

    /// The bundle's metadata, decisions and toolsets, with no generated types.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }
}

impl From<aicf_codegen::Bundle> for Bundle {
    fn from(checked: aicf_codegen::Bundle) -> Self {
        Self { catalog: Catalog::new(Arc::clone(checked.tables())), checked }
    }
}

impl Deref for Bundle {
    type Target = aicf_codegen::Bundle;

    fn deref(&self) -> &Self::Target {
        &self.checked
    }
}

impl fmt::Debug for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.checked.fmt(f)
    }
}
