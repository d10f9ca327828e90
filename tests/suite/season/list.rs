//! `list`.

use super::field_of_each;
use crate::harness::*;
use insta::assert_snapshot;
use serde_json::json;
use textwrap::core::display_width;

const FILES: &str = "fixtures/league.mbox fixtures/games/six-in-teams.ccn \
    fixtures/games/capture.ccn fixtures/faults/no-piece.ccn --now 2026-02-01";

fn in_columns(line: &str, columns: usize, input: &str) -> Run {
    let mut command = std::process::Command::new(BINARY);
    command.args(line.split_whitespace()).current_dir(root());
    command.env("COLUMNS", columns.to_string());
    Run::of(command, input.as_bytes())
}

#[test]
fn as_a_table_and_for_a_spreadsheet() {
    let [table, csv] = ["table", "csv"].map(|to| run(&format!("list {FILES} --format {to}")));
    assert_snapshot!(format!("{table}\n{csv}"));
}

#[test]
fn json_is_that_of_check() {
    let files = "--format json fixtures/league.mbox fixtures/faults/no-piece.ccn";
    let listed = run(&format!("list {files}"));
    assert_eq!(listed.out, run(&format!("check {files}")).out);
    assert_eq!(listed.json_lines()[4]["tags"]["Rules"], "fast");
    assert_eq!(listed.json_lines()[4]["seats"], json!({"R": "N", "G": "S"}));
}

#[test]
fn tables_fit_the_terminal() {
    let long = "[Red \"山田太郎 (東京チャイニーズチェッカー倶楽部)\"]\n\
        [Green \"Maximiliana von Hohenzollern-Sigmaringen\"]\n1. R: d6-e7\n";
    for columns in [24, 40, 60, 80] {
        for line in [&format!("list - {FILES}"), "stats -"] {
            let said = in_columns(line, columns, long).out;
            assert!(
                said.lines().all(|line| display_width(line) <= columns),
                "{said}"
            );
        }
    }
    assert_snapshot!(in_columns(&format!("list - {FILES}"), 80, long).out);
}

#[test]
fn a_name_never_becomes_a_formula() {
    let cells = |command: &str, name: &str| {
        let game = format!("[Event \"{name}\"]\n[Red \"{name}\"]\n1. R: d6-e7 G: resign\n");
        let said = pipe(&format!("{command} --format csv"), game).ok();
        let mut reader = csv::Reader::from_reader(said.as_bytes());
        let first = reader.records().next().unwrap().unwrap();
        first.iter().map(str::to_owned).collect::<Vec<_>>()
    };
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("+Ana", "'+Ana"),
        ("-Bo, Jr.", "'-Bo, Jr."),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("Ana;=1+1", "Ana;'=1+1"),
        ("Jean-Luc", "Jean-Luc"),
    ] {
        let row = cells("list", name);
        assert_eq!(row[2..4], [&format!("{cell} v Green"), cell]);
        assert_eq!((&*row[11], &*cells("stats", name)[0]), (cell, cell));
    }
}

#[test]
fn a_name_cannot_drive_the_terminal_or_break_a_row() {
    let game = "[Red \"A\\u001b[2Jna\\u000aB\\u202eo\"]\n1. R: d6-e7 G: resign\n";
    for command in ["list", "stats"] {
        for format in ["table", "csv", "json"] {
            let said = pipe(&format!("{command} --format {format}"), game).ok();
            assert!(!said.contains(['\x1b', '\u{202e}']) && !said.contains("\nB"));
        }
    }
}

#[test]
fn a_long_list_has_its_headings_once() {
    let games = "[Red \"Ana\"]\n[Seats \"R=N G=S\"]\n1. R: d6-e7\n".repeat(2100);
    for format in ["table", "csv"] {
        let said = pipe(&format!("list --format {format}"), &games).ok();
        assert_eq!(said.lines().count(), 2101);
    }
}

#[test]
fn a_file_that_cannot_be_read_does_not_stop_the_others() {
    let run = run("list --format json missing.ccn fixtures/ladder.ccn").exits(2, "missing.ccn");
    assert_eq!(field_of_each(&run, "file"), json!(["fixtures/ladder.ccn"]));
}

#[test]
fn warnings_are_pointed_out() {
    let run = pipe("list", "2. R: d6-e7\n").exits(0, "1 game with warnings");
    assert!(run.out.contains("wrong-round"), "{run}");
}

#[test]
fn for_a_forum() {
    let list = |format| {
        let line = format!("list - fixtures/league.mbox --now 2026-02-01 --format {format}");
        pipe(&line, "[Red \"*A*|<b>[/code]\"]\nR: d6-e7").ok()
    };
    assert_snapshot!(["markdown", "bbcode"].map(list).concat());
}
