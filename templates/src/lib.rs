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
