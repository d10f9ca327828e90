//! When output is coloured.

use crate::harness::*;

#[test]
fn colour_comes_only_when_asked_for() {
    let coloured = |line| run(line).err.contains('\x1b');
    assert!(!coloured("check fixtures/faults/no-piece.ccn"));
    assert!(coloured(
        "check --color always fixtures/faults/no-piece.ccn"
    ));
}

#[test]
fn the_environment_and_the_flag_decide_on_colour() {
    let force = ("CLICOLOR_FORCE", "1");
    let forbid = ("NO_COLOR", "1");
    for (flag, variables, expected) in [
        ("", &[][..], false),
        ("", &[force], true),
        ("", &[("CLICOLOR_FORCE", "0")], false),
        ("", &[force, forbid], false),
        ("--color never", &[force], false),
        ("--colour=always", &[forbid], true),
    ] {
        for line in ["show", "check --help", "check --unknown"] {
            let mut command = ScratchDir::new().command(&format!("{line} {flag}"));
            command
                .current_dir(root())
                .env_remove("CLICOLOR_FORCE")
                .envs(variables.iter().copied());
            let said = Run::of(command, b"d6-e7").to_string();
            assert_eq!(
                said.contains('\u{1b}'),
                expected,
                "{line} {flag} {variables:?}"
            );
        }
    }
}
