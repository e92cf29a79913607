//! The minijinja templates of aicf. They are a crate so that they are packaged with the generator.
//!
//! ```
//! // A starting point for a bundle's own `description_template`.
//! assert!(aicf_templates::DESCRIPTION.contains("{{ id }}"));
//! ```

/// The description of a tool that models get.
pub const DESCRIPTION: &str = include_str!("../description.txt.j2");

/// The text of `aicf inspect`.
pub const SUMMARY: &str = include_str!("../summary.txt.j2");

/// A commented capability manifest, for `aicf init`, `aicf new` and `aicf import`.
pub const CAPABILITY: &str = include_str!("../scaffold/capability.yaml.j2");

/// The stub of a handler that `aicf new` prints.
pub const HANDLER: &str = include_str!("../scaffold/handler.rs.j2");

/// What `aicf init` says to add to a host.
pub const HOST: &str = include_str!("../scaffold/host.txt.j2");

/// The `aicf.yaml` of a starter bundle.
pub const STARTER_OPTIONS: &str = include_str!("../scaffold/options.yaml");

/// The entity of a starter bundle.
pub const STARTER_ENTITY: &str = include_str!("../scaffold/entity.yaml");

/// The eval of a starter bundle.
pub const STARTER_EVAL: &str = include_str!("../scaffold/eval.yaml");

/// The scenarios of a starter bundle.
pub const STARTER_SCENARIOS: &str = include_str!("../scaffold/scenarios.yaml");

/// The page of `aicf inspect --format html`.
pub const REVIEW_PAGE: &str = include_str!("../review.html.j2");
