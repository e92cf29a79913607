//! What the manual shows is what happens.
#![cfg(test)]

#[path = "../pages.rs"]
mod pages;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use aicf_codegen::{Code, Error};
use aicf_runtime::{DiagnosticCode, EventOutcome, Provider, ReasonCode};
use aicf_tools::{Bundle, scenarios};
use pages::{Files, Page, ROOT, as_file, files_of, write_files};

fn load(files: &Files) -> Result<Bundle, Error> {
    let folder = tempfile::tempdir().unwrap();
    write_files(files, folder.path()).unwrap();
    Bundle::load(folder.path().join("aicf"))
}

fn guide() -> Vec<Page> {
    Page::all().unwrap().into_iter().filter(Page::is_in_guide).collect()
}

/// What the guide shows as the output of `command`.
fn output_of(command: &str) -> String {
    let (guide, prompt) = (guide(), format!("$ {command}\n"));
    let mut blocks = guide.iter().flat_map(|page| page.blocks_of("console"));
    blocks.find_map(|block| block.strip_prefix(&prompt)).unwrap().to_owned()
}

fn files_below(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_below(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn each_bundle_builds_without_warnings_and_its_scenarios_exercise_every_rule() {
    let pages = Page::all().unwrap();
    let others = pages.iter().filter(|page| !page.is_in_guide()).map(|page| (&*page.path, files_of([page])));
    for (path, files) in others.chain([("the guide", files_of(&guide()))]) {
        let needs_scenarios = !path.starts_with("docs/") || path.starts_with("docs/recipes/");
        if files.is_empty() && !needs_scenarios {
            continue;
        }
        let bundle = load(&files).unwrap_or_else(|error| panic!("{path}: {error}"));
        assert!(bundle.warnings().is_empty(), "{path}: {}", bundle.report().render(false));
        if needs_scenarios || files.keys().any(|file| file.starts_with("aicf/scenarios/")) {
            let report = scenarios::run(&bundle, Provider::Mcp);
            assert!(report.passed() && report.unexercised.is_empty(), "{path}: {report}");
        }
    }
}

#[test]
fn each_yaml_fragment_is_from_a_bundle_that_is_tested() {
    let pages = Page::all().unwrap();
    let tested =
        ["examples", "tests/bundles"].iter().flat_map(|folder| files_below(&Path::new(ROOT).join(folder)));
    let tested = tested.filter(|path| path.extension().is_some_and(|extension| extension == "yaml"));
    let files: String =
        tested.map(|path| fs::read_to_string(path).unwrap()).chain(files_of(&pages).into_values()).collect();
    for page in &pages {
        for fragment in page.blocks_of("yaml").filter(|block| as_file(block).is_none()) {
            assert!(files.contains(fragment), "{} has\n{fragment}", page.path);
        }
    }
}

#[test]
fn the_guide_shows_what_its_commands_print() {
    let printed = Command::new(env!("CARGO_BIN_EXE_aicf-manual")).output().unwrap();
    assert_eq!(String::from_utf8(printed.stdout).unwrap(), output_of("cargo run"));
    let report = scenarios::run(&load(&files_of(&guide())).unwrap(), Provider::Mcp);
    assert_eq!(report.to_string().trim_end(), output_of("aicf test").trim_end());
}

#[test]
fn the_errors_that_are_shown_are_those_that_the_slips_give() {
    for (pages, right, wrong) in [
        (vec![Page::read("README.md").unwrap()], "+ args.cents", "+ args.cent"),
        (guide(), "facts.paid", "facts.payd"),
    ] {
        let files = files_of(&pages).into_iter().map(|(path, text)| (path, text.replace(right, wrong)));
        let Err(Error::Invalid(report)) = load(&files.collect()) else { panic!("{wrong} builds") };
        let shown =
            pages.iter().flat_map(|page| page.blocks_of("text")).find(|block| block.starts_with("error"));
        let rendered = report.render(false);
        for line in shown.unwrap().lines() {
            assert!(rendered.contains(line.trim_start_matches("  --> ")), "{line}\nis not in\n{rendered}");
        }
    }
}

#[test]
fn the_guide_is_short_and_no_block_has_hidden_lines() {
    let words: usize = guide().iter().map(|page| page.text.split_whitespace().count()).sum();
    assert!(words < 4_000, "{words}");
    for page in Page::all().unwrap() {
        for (language, block) in page.blocks().filter(|(language, _)| language.starts_with("rust")) {
            // The build script would pass over a block such as `rust,ignore`.
            assert_eq!(language, "rust", "{}", page.path);
            assert!(!block.lines().any(|line| line.trim_start().starts_with("# ")), "{}", page.path);
        }
    }
}

#[test]
fn the_summary_lists_every_page_and_every_link_leads_somewhere() {
    let mut pages = Page::all().unwrap();
    let in_docs = files_below(&Path::new(ROOT).join("docs"));
    // The README is among the pages, and the summary among the files.
    assert_eq!(
        in_docs.iter().filter(|path| path.extension().is_some_and(|end| end == "md")).count(),
        pages.len()
    );

    pages.extend(["CHANGELOG.md", "CONTRIBUTING.md"].map(|path| Page::read(path).unwrap()));
    let mut broken = Vec::new();
    for page in &pages {
        for link in page.links().iter().filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let own = Path::new(&page.path);
            let target = if file.is_empty() { own.to_owned() } else { own.with_file_name(file) };
            let is_there = Path::new(ROOT).join(&target).exists()
                && (anchor.is_empty()
                    || anchors_of(&Page::read(target.to_str().unwrap()).unwrap())
                        .contains(&anchor.to_owned()));
            broken.extend((!is_there).then(|| format!("{}: {link}", page.path)));
        }
    }
    assert_eq!(broken, [""; 0]);
}

fn anchors_of(page: &Page) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    page.prose().lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn the_reference_has_every_code() {
    for (page, names) in [
        ("diagnostics", Code::NAMES),
        ("diagnostics", DiagnosticCode::NAMES),
        ("decisions", ReasonCode::NAMES),
        ("audit", EventOutcome::NAMES),
        ("options", Provider::NAMES),
    ] {
        let text = Page::read(&format!("docs/reference/{page}.md")).unwrap().text;
        let missing: Vec<_> = names.iter().filter(|name| !text.contains(&format!("`{name}`"))).collect();
        assert!(missing.is_empty(), "{page}.md lacks {missing:?}");
    }
}
