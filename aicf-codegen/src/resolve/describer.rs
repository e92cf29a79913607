//! The description that a model gets of each tool.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use minijinja::value::Serde;
use minijinja::{Environment, ErrorKind, UndefinedBehavior};
use serde_json::json;

use super::Manifest;
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::load::{MAX_FILE_BYTES, read_limited};
use crate::manifest::capability::Capability;
use crate::manifest::options::BundleOptions;
use crate::source::Excerpt;

const NAME: &str = "description";
/// The most template instructions that rendering one description may run.
const MAX_STEPS: u64 = 1_000_000;
/// Room for all the text of the largest manifest, and as much again.
const MAX_DESCRIPTION_BYTES: usize = 2 * MAX_FILE_BYTES;

/// The bundle's description template, or the built-in one.
pub(super) struct Describer {
    environment: Environment<'static>,
    pub source: String,
    /// The file of the bundle's own template.
    pub path: Option<PathBuf>,
    has_failed: bool,
}

impl Describer {
    pub fn new(root: &Path, options: Option<&Manifest<BundleOptions>>, problems: &mut Problems) -> Self {
        let path = options
            .and_then(|options| options.description_template.as_ref())
            .map(|relative| root.join(relative));
        let own = path.as_ref().zip(options).and_then(|(path, options)| {
            let text = read_template(path);
            let report = |cause| {
                problems
                    .add(
                        Code::MissingReference,
                        &options.spot.nearest("description_template"),
                        format!("the template cannot be read: {cause}"),
                    )
                    .help("give the path of a UTF-8 file of up to 4 MiB, relative to `aicf.yaml`");
            };
            text.map_err(report).ok()
        });
        let source = own
            .as_deref()
            .unwrap_or(aicf_templates::DESCRIPTION)
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n");
        let mut environment = Environment::new();
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.set_fuel(Some(MAX_STEPS));
        let added = environment.add_template_owned(NAME, source.clone());
        let mut describer = Self { environment, source, path, has_failed: false };
        added.unwrap_or_else(|error| describer.fail(error.line(), &error.to_string(), problems));
        describer
    }

    pub(super) fn describe(&mut self, capability: &Capability, problems: &mut Problems) -> String {
        if self.has_failed {
            return String::new();
        }
        let variables = json!({
            "id": capability.id,
            "version": capability.version,
            "name": capability.name,
            "summary": capability.summary,
            "model_description": capability.model_description,
            "domain": capability.domain,
            "tags": capability.tags,
            "capability_type": capability.capability_type,
            "risk_tier": capability.risk_tier,
            "autonomy_tier": capability.autonomy_tier,
            "lifecycle": capability.lifecycle.steps().collect::<Vec<_>>(),
            "side_effects": capability.side_effects().collect::<Vec<_>>(),
            "when_to_use": capability.when_to_use,
            "when_not_to_use": capability.when_not_to_use,
        });
        match self.render(&variables) {
            Ok(text) if !text.trim().is_empty() => {
                return text.trim_start().trim_end_matches('\n').to_owned();
            }
            Ok(_) => self.fail(
                None,
                &format!("it gives `{}` an empty description, which Bedrock refuses", capability.id),
                problems,
            ),
            Err(error) => {
                let cause = match error.kind() {
                    ErrorKind::OutOfFuel => {
                        "it passes the limit of 1,000,000 steps for one description".to_owned()
                    }
                    ErrorKind::WriteFailure => "it passes the limit of 8 MiB for one description".to_owned(),
                    _ => error.to_string(),
                };
                self.fail(error.line(), &cause, problems);
            }
        }
        String::new()
    }

    fn render(&self, variables: &serde_json::Value) -> Result<String, minijinja::Error> {
        let mut text = LimitedText(Vec::new());
        self.environment.get_template(NAME)?.render_captured_to(Serde(variables), &mut text)?;
        Ok(String::from_utf8_lossy(&text.0).into_owned())
    }

    /// A template's mistake is reported once, and not for each capability.
    fn fail(&mut self, line: Option<usize>, cause: &str, problems: &mut Problems) {
        if !std::mem::replace(&mut self.has_failed, true) {
            let offset = self
                .source
                .split_inclusive('\n')
                .take(line.unwrap_or(1).saturating_sub(1))
                .map(str::len)
                .sum();
            let excerpt = Excerpt::new(self.path.as_deref().unwrap_or(Path::new(NAME)), &self.source, offset);
            problems.add_in_text(Code::Parse, excerpt, format!("the description template fails: {cause}")).help(
                "its variables are id, version, name, summary, model_description, domain, tags, capability_type, risk_tier, autonomy_tier, lifecycle, side_effects, when_to_use and when_not_to_use",
            );
        }
    }
}

fn read_template(path: &Path) -> Result<String, String> {
    let bytes = read_limited(path).map_err(|error| error.to_string())?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err("it passes the limit of 4 MiB".to_owned());
    }
    String::from_utf8(bytes).map_err(|error| error.to_string())
}

struct LimitedText(Vec<u8>);

impl Write for LimitedText {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_DESCRIPTION_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
