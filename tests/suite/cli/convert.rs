//! `convert`, and reading YAML and JSON.

use crate::harness::*;
use insta::assert_snapshot;

#[test]
fn to_yaml_and_json() {
    assert_snapshot!(
        ["yaml", "json"]
            .map(|to| run(&format!("convert --to {to} fixtures/ladder.ccn")).ok())
            .concat()
    );
}

#[test]
fn prose_and_illegal_moves_survive() {
    let typed = "Hi Bo,\nd6-f8!? (too far)\nG: z9-z8\n";
    let notation = pipe("convert --to ccn", typed).ok();
    assert_eq!(
        notation,
        "[CCN \"1\"]\n\n{Hi Bo,}\nd6-f8!? {too far}\nG: z9-z8\n"
    );
    assert_eq!(
        pipe("convert --to ccn", pipe("convert --to yaml", typed).ok()).ok(),
        notation
    );
}

#[test]
fn yaml_typed_by_hand() {
    assert_snapshot!(run("convert --to ccn fixtures/typed/short-form.yaml"));
}

#[test]
fn strings_that_look_like_something_else_are_quoted() {
    for name in ["no", "on", "1_000", "12:30", "2026-01-02", "=", "~", "1.10"] {
        let yaml = pipe(
            "convert --to yaml",
            format!("[Red \"{name}\"]\n[No \"{name}\"]\n"),
        )
        .ok();
        assert!(
            yaml.contains(&format!("{{red: \"{name}\"}}"))
                && yaml.contains(&format!("{{\"No\": \"{name}\"}}")),
            "{yaml}"
        );
    }
}

#[test]
fn an_illegal_move_is_reported_at_its_line_of_yaml() {
    let first = text_of("fixtures/typed/short-form.yaml");
    assert_snapshot!(pipe(
        "check --quiet",
        format!("{first}---\nturns:\n- R: d6-e7\n- by: green\n  move: n12-l10\n")
    ));
}

#[test]
fn a_broken_document_does_not_hide_the_next() {
    for text in [
        "turns: [d6-e7\n---\nturns: [d6-e7]\n",
        "{\"ccn\":1,\"turns\":[\n{\"ccn\":1,\"turns\":[\"d6-e7\"]}\n",
    ] {
        assert_eq!(
            verdicts(text)
                .iter()
                .map(|game| &game["valid"])
                .collect::<Vec<_>>(),
            [false, true],
            "{text}"
        );
    }
}

#[test]
fn block_style_is_yaml_even_with_no_turns() {
    assert_eq!(verdict("rules:\n- fast\n")["rules"], "hop=long");
}

#[test]
fn duplicate_keys_are_errors() {
    for text in [
        "turns: []\nturns: [d6-e7]\n",
        "turns: [{move: d6-e7, move: d6-e6}]",
        r#"{"tags":{"A":"1","A":"2"}}"#,
    ] {
        assert_eq!(replayed(text).codes, ["bad-key"], "{text}");
    }
}

#[test]
fn json_may_hold_surrogate_pairs() {
    assert!(
        pipe("convert --to ccn", r#"{"players":{"red":"\ud83c\udfb2"}}"#)
            .ok()
            .contains("[Red \"🎲\"]")
    );
}

#[test]
fn saving_a_record_another_way_changes_nothing() {
    for file in files("fixtures/format-1") {
        let text = text_of(&file);
        let wanted = run(&format!("convert --to ccn {file}")).ok();
        let wide = |mark: &str, unit: fn(u16) -> [u8; 2]| {
            format!("{mark}{text}")
                .encode_utf16()
                .flat_map(unit)
                .collect()
        };
        let savings: [Vec<u8>; 8] = [
            format!("\u{feff}{text}").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\n\n{}", text.trim_end()).into(),
            encoding_rs::WINDOWS_1252.encode(&text).0.into(),
            wide("\u{feff}", u16::to_le_bytes),
            wide("\u{feff}", u16::to_be_bytes),
            wide("", u16::to_le_bytes),
        ];
        for (index, saved) in savings.iter().enumerate() {
            assert_eq!(
                pipe("convert --to ccn", saved).ok(),
                wanted,
                "{file}, saving {index}"
            );
        }
    }
}

#[test]
fn other_coordinates_and_back() {
    for (file, namings) in [
        ("ladder", "rhombus"),
        ("games/chaos", "index rows"),
        ("games/diamond", "gamesbyemail index rows"),
    ] {
        let text = text_of(&format!("fixtures/{file}.ccn"));
        for coords in namings.split(' ') {
            let renamed = pipe(&format!("convert --to ccn --to-coords {coords}"), &text).ok();
            assert_eq!(replayed(&renamed).state, replayed(&text).state);
            assert_eq!(
                pipe("convert --to ccn --to-coords grid", renamed).ok(),
                text
            );
        }
    }
}

#[test]
fn a_folder_goes_on_past_a_bad_file_and_overwrites_nothing() {
    let dir = ScratchDir::with("games/bad.ccn", "R: d6-\n");
    dir.write("games/later/good.ccn", "R: d6-e7\n");
    dir.write("games/taken.ccn", "R: d6-e6\n");
    dir.write("archive/taken.yaml", "mine");
    assert_snapshot!(dir.run("convert games --to yaml --out-dir archive"));
    assert!(dir.read("archive/later/good.yaml").contains("d6-e7"));
    assert!(!dir.path("archive/bad.yaml").exists());
    assert_eq!(dir.read("archive/taken.yaml"), "mine");
    dir.run("convert games/taken.ccn --to yaml --out-dir archive --force")
        .ok();
    assert!(dir.read("archive/taken.yaml").contains("d6-e6"));
}

#[test]
fn yaml_with_a_mistyped_key_is_still_yaml() {
    assert_eq!(
        replayed("rules: fast\nturn:\n- by: green\n  move: d6-e7\n").codes,
        ["bad-key"]
    );
}

#[test]
fn yaml_and_json_copied_from_a_forum() {
    for to in ["yaml", "json"] {
        let record = run(&format!("convert --to {to} fixtures/ladder.ccn")).ok();
        assert_eq!(
            pipe("convert --to ccn", format!("```{to}\n{record}```\n")).ok(),
            text_of("fixtures/ladder.ccn")
        );
    }
    pipe(
        "check",
        "turns:\n- R:\u{a0}d6-e7\n- by:\u{a0}green\n  move: n12-m11\n",
    )
    .exits(1, "no-break spaces");
    pipe("check", "turns:\n\t- R: d6-e7\n").exits(1, "tabs in its indent");
}

#[test]
fn a_clash_is_found_before_anything_is_written() {
    let dir = ScratchDir::with("d/a.ccn", "R: d6-e6\n");
    dir.write("d/g.ccn", "R: d6-e7\n");
    dir.write("d/g.yaml", "turns: [d5-e5]\n");
    for folder in ["d", "./d/", "new/../d"] {
        dir.run(&format!("convert d --to yaml --out-dir {folder} --force"))
            .exits(2, "would overwrite the input");
        assert_eq!(dir.read("d/g.yaml"), "turns: [d5-e5]\n");
        assert!(!dir.path("d/a.yaml").exists());
    }
    dir.run("convert d --to json --out-dir new")
        .exits(2, "would both become");
    assert!(!dir.path("new").exists());
}

#[test]
fn a_folder_may_be_converted_in_place() {
    let dir = ScratchDir::with("d/g.ccn", "d6-e7\n");
    let command = "convert d --to ccn --to-coords rows --out-dir d";
    dir.run(command).exits(2, "exists already");
    dir.run(&format!("{command} --force")).ok();
    assert!(dir.read("d/g.ccn").ends_with("d2-e7\n"));
}

#[cfg(unix)]
#[test]
fn an_input_is_not_overwritten_through_a_link() {
    let dir = ScratchDir::with("d/g.ccn", "d6-e7\n");
    dir.write("out/other", "");
    std::os::unix::fs::symlink("../d/g.ccn", dir.path("out/g.yaml")).unwrap();
    dir.run("convert d --to yaml --out-dir out --force")
        .exits(2, "would overwrite the input");
    assert_eq!(dir.read("d/g.ccn"), "d6-e7\n");
}

#[test]
fn a_file_with_no_selected_game_is_not_written() {
    let dir = ScratchDir::with("d/a.ccn", "R: d6-e7\n");
    dir.write("d/b.ccn", "1. d6-e7\n");
    let said = dir.run("convert d --to json --out-dir out --unique").ok();
    assert_eq!(said, "wrote 1 of 2 files to out\n");
    assert!(dir.path("out/a.json").exists() && !dir.path("out/b.json").exists());
}

const STUDY: &str = "[Result \"R\"]\n1. R: d6-e7! {a} (d6-e6? {b} (d5-e5 n10-m9) {c} (d5-e6)) {d} (c5-e5) {e}\n\
    G: n12-m11 (n10-m9 b6-d6 (c5-e5 n13-m13)) Bye\n(if b6-f8 p12-l10) {f}\n2. R: c7-e9 G: resign\n";

#[test]
fn a_comment_after_a_side_line_stays_after_it() {
    let order = |text: &str| -> Vec<usize> {
        let words = [
            "{a}", "d6-e6", "{b}", "d5-e5", "{c}", "d5-e6", "{d}", "c5-e5)", "{e}", "p12-", "{f}",
        ];
        words
            .iter()
            .map(|word| text.find(word).expect(word))
            .collect()
    };
    let written = pipe("convert --to ccn", STUDY).ok();
    for text in [
        &written,
        &pipe("fmt", STUDY).ok(),
        &pipe("publish --format bbcode", STUDY).ok(),
    ] {
        assert!(order(text).is_sorted(), "{text}");
    }
    for format in ["ccn", "yaml", "json"] {
        let other = pipe(&format!("convert --to {format}"), STUDY).ok();
        assert_eq!(pipe("convert --to ccn", other).ok(), written);
    }
    let yaml = "turns:\n- d6-e7\n- or: [d6-e6]\n# why\n- or: [c5-e5]\n";
    assert!(
        pipe("convert --to ccn", yaml)
            .ok()
            .ends_with("d6-e7 (d6-e6)\n{why}\n(c5-e5)\n")
    );
}

#[test]
fn strip_drops_only_what_it_names() {
    for (parts, gone) in [
        ("lines", "("),
        ("comments", "{"),
        ("marks", "!?"),
        ("marks,LINES,comments", "({!?"),
    ] {
        let text = pipe(&format!("convert --to ccn --strip {parts}"), STUDY).ok();
        for sign in ['(', '{', '!'] {
            assert_eq!(text.contains(sign), !gone.contains(sign), "{parts}: {text}");
        }
        assert!(!text.contains('?') || !gone.contains('?'));
        assert_eq!(
            pipe("check --format json", text).json_lines()[0]["turns"],
            4
        );
    }
}

#[test]
fn a_side_line_becomes_the_game() {
    for line in 1..=7 {
        let game =
            pipe(&format!("convert --to ccn --line {line}"), STUDY).exits(0, "takes the place of");
        let board = |shown: Run| shown.ok().lines().take(17).collect::<String>();
        assert_eq!(
            board(pipe("show", &game.out)),
            board(pipe(&format!("show --line {line}"), STUDY))
        );
        assert!(!game.out.contains("[Result"));
    }
    let dir = ScratchDir::with("study.ccn", STUDY);
    dir.run("convert study.ccn --to ccn --line 8 -o game.ccn")
        .exits(2, "the game has 7 side lines");
    assert!(!dir.path("game.ccn").exists());
}
