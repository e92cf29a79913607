//! `--help` and colour.

use serde_json::json;

use crate::project::{Project, Run};

#[test]
fn each_command_has_an_example_and_is_in_the_manual() {
    let project = Project::new();
    let help = project.aicf("--help").exits(0).stdout;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect();
    assert!(commands.contains(&"init") && commands.contains(&"validate"), "{help}");
    for command in commands {
        let help = project.aicf(&format!("{command} --help")).exits(0).stdout;
        let (_, examples) = help.split_once("Example").unwrap_or_default();
        assert!(examples.contains(&format!("aicf {command}")), "{help}");
        assert!(
            include_str!("../../../docs/reference/cli.md").contains(&format!("`{command}")),
            "docs/reference/cli.md lacks {command}"
        );
    }
}

#[test]
fn a_pipe_gets_colour_only_when_forced_and_no_color_wins() {
    let project = Project::new();
    project.capability("aicf", "shop.cart.look", &json!({ "risk_tier": "huge" }));
    let has_colour = |variables: &[&str]| {
        let run = Run::of(project.command("validate").envs(variables.iter().map(|name| (name, "1"))));
        run.exits(1).stderr.contains('\u{1b}')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}
