//! `rules`, `explain`, `completions` and `--help`.

use crate::harness::*;
use insta::assert_snapshot;

const COMMANDS: &str = "check show diff convert fmt new move undo legal view rules explain completions \
    list stats end publish analyse play hint man";

#[test]
fn help_groups_every_command_by_its_job() {
    let help = run("-h").ok();
    // The hidden list of subcommands is complete, whatever the overview says.
    let script = run("completions fish").ok();
    let offered = script
        .lines()
        .filter(|line| line.contains("needs_command"))
        .filter_map(|line| line.split_once("\" -f -a \"")?.1.split('"').next());
    let offered: Vec<&str> = offered.collect();
    assert!(offered.len() > COMMANDS.split(' ').count());
    for command in offered {
        assert!(
            help.split(|c: char| !c.is_alphabetic())
                .any(|word| word == command),
            "{command}"
        );
    }
    assert_snapshot!(help);
}

#[test]
fn rules() {
    assert_snapshot!(run("rules"));
}

#[test]
fn explain() {
    assert_snapshot!(run("explain two-in-a-row"));
    run("explain two-in-row").exits(2, "did you mean `two-in-a-row`?");
}

#[test]
fn every_example_is_shown_with_its_report() {
    // An example must be UTF-8 to be shown, and that of a guessed encoding cannot be.
    let files = files("fixtures/faults").into_iter();
    for file in files.filter(|file| !file.contains("encoding-guessed")) {
        let code = file.rsplit(['/', '.']).nth(1).unwrap();
        let explanation = EXPLANATIONS
            .iter()
            .find(|explanation| explanation.code == code);
        let text = &explanation.unwrap().text;
        assert_eq!(text.matches(&format!("[{code}]")).count(), 2, "{code}");
    }
}

#[test]
fn completions_know_every_command() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = run(&format!("completions {shell}")).ok();
        assert!(
            COMMANDS.split(' ').all(|command| script.contains(command)),
            "{shell}"
        );
    }
}

/// Flags are public, so this snapshot may gain some but never lose one.
#[test]
fn every_help_has_an_example() {
    let help = |command| {
        let help = run(&format!("{command} -h")).ok();
        assert!(
            help.split("Example")
                .nth(1)
                .is_some_and(|rest| rest.contains(&format!("sternhalma {command}")))
        );
        help
    };
    assert_snapshot!(
        COMMANDS
            .split(' ')
            .map(help)
            .collect::<Vec<_>>()
            .join("\n====\n")
    );
}

#[test]
fn only_the_long_help_has_the_reading_options() {
    let [short, long] = ["-h", "--help"].map(|flag| run(&format!("show {flag}")).ok());
    for option in ["--rules", "--coords", "--game", "--thread", "--encoding"] {
        assert!(long.contains(option) && !short.contains(option), "{option}");
    }
}

#[test]
fn each_command_has_a_man_page() {
    let dir = ScratchDir::new();
    let said = dir.run("man pages/man1").ok();
    let pages = std::fs::read_dir(dir.path("pages/man1")).unwrap().count();
    assert_eq!(said, format!("wrote {pages} pages to pages/man1\n"));
    for command in COMMANDS.split(' ') {
        let page = dir.read(&format!("pages/man1/sternhalma-{command}.1"));
        assert!(page.contains(&format!("sternhalma {command}")), "{page}");
    }
    assert!(
        dir.read("pages/man1/sternhalma-show.1")
            .contains("such as shift_jis")
    );
    dir.run("man pages/man1/sternhalma.1")
        .exits(2, "cannot write");
}
