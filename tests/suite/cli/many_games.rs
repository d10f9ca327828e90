//! Many games and many files.

use crate::harness::*;
use std::fs::File;
use std::io::{Read, Write};
use std::process::Stdio;

/// About 1.4 MB, which is several batches, with every seventh game invalid. In a quick run most
/// of that is comments, which are the quickest to read.
fn archive() -> Vec<String> {
    let mut good = text_of("fixtures/games/standard.ccn");
    if !is_thorough() {
        good += &format!("{{{}}}\n", "and so on ".repeat(3800));
    }
    let bad = good.replace("10. R:", "10. G:");
    let game = |number| if number % 7 == 0 { &bad } else { &good }.clone();
    (1..=quick_or_thorough(35, 700)).map(game).collect()
}

#[test]
fn output_is_the_same_for_any_number_of_jobs() {
    let games = archive();
    let archive = games.concat();
    for format in ["human", "json"] {
        let [one, two, five] = [1, 2, 5].map(|jobs| {
            let (output, threads) = check_with_threads(&archive, format, jobs);
            assert!(
                threads.is_none_or(|count| (count > 1) == (jobs > 1)),
                "{jobs}: {threads:?}"
            );
            output
        });
        assert!(one.contains(&games.len().to_string()) && one == two && one == five);
    }
}

/// What `check` prints, and how many threads it has once it has taken in its input, where the
/// system tells.
fn check_with_threads(input: &str, format: &str, jobs: usize) -> (String, Option<usize>) {
    let dir = ScratchDir::new();
    let file = |name| File::create(dir.path(name)).unwrap();
    let mut command = dir.command(&format!("check --format {format} --jobs {jobs}"));
    command
        .stdin(Stdio::piped())
        .stdout(file("out"))
        .stderr(file("err"));
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).map(Iterator::count);
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(1));
    (dir.read("out") + &dir.read("err"), threads.ok())
}

#[test]
fn games_keep_their_numbers_and_lines_across_batches() {
    let archive = archive();
    let games = verdicts(archive.concat().replace('\n', "\r\n"));
    let lines = archive[0].lines().count() as u64;
    let first = games[6]["diagnostics"][0]["line"].as_u64().unwrap();
    assert_eq!(games.len(), archive.len());
    for (number, game) in (1..).zip(&games) {
        assert_eq!(game["game"], number);
        assert_eq!(
            game["diagnostics"][0]["line"].as_u64(),
            (number % 7 == 0).then(|| first + (number - 7) * lines)
        );
    }
}

/// Stands after an input, and must not be reached.
struct FailingReader;

impl Read for FailingReader {
    fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
        Err(std::io::Error::other("the whole input was read"))
    }
}

#[test]
fn yaml_json_and_untagged_games_stream_too() {
    let game = format!(
        "1. R: d6-e7 G: n12-m11 {{{}}}\n",
        "a long comment ".repeat(200)
    );
    let [yaml, json] = ["yaml", "json"].map(|to| pipe(&format!("convert --to {to}"), &game).ok());
    for one in [game.clone(), format!("---\n{yaml}"), json] {
        let input = one.repeat(400);
        let mut games = sternhalma::Reader::new(input.as_bytes().chain(FailingReader));
        for record in games.by_ref().take(100) {
            assert_eq!(record.unwrap().replay().turns(), 2);
        }
        assert!(games.last().unwrap().is_err());
    }
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let run = run("check --format short fixtures/ladder.ccn missing.ccn fixtures/opening.ccn");
    assert!(
        run.exits(2, "missing.ccn: error[unreadable-file]")
            .out
            .ends_with("2 games: 2 valid, 0 invalid\n")
    );
}

#[cfg(unix)]
#[test]
fn a_link_loop_is_not_followed() {
    let dir = ScratchDir::with("games/inner/a.ccn", "d6-e7\n");
    std::os::unix::fs::symlink("..", dir.path("games/inner/up")).unwrap();
    assert_eq!(
        dir.run("check --format json games")
            .exits(0, "links back")
            .json_lines()
            .len(),
        1
    );
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    // Each command must print more than a pipe holds.
    let games = text_of("fixtures/ladder.ccn").repeat(quick_or_thorough(700, 5000));
    let dir = ScratchDir::with("archive.ccn", games);
    for command in ["check", "convert --to yaml", "fmt"] {
        let run = dir.shell(&format!("sternhalma {command} archive.ccn | head -n 1"));
        assert_eq!((run.out.lines().count(), &*run.err), (1, ""), "{command}");
    }
}
