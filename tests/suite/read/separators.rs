//! Every spelling of a move that is read in a record is seen alike wherever else a move may stand.

use crate::harness::{is_thorough, quick_or_thorough};
use sternhalma::Reader;

/// Ways to write the move from hole `F` to hole `T`.
#[rustfmt::skip]
const SPELLINGS: &[&str] = &[
    "F - T", "F--T", "F---T", "F->T", "F-->T", "F=>T", "F ==> T", "F\\-T", "F:T", "F\t-\tT",
    "F‐T", "F‑T", "F‒T", "F–T", "F—T", "F―T", "F⁃T", "F−T", "F─T", "FーT", "F﹘T", "F﹣T", "F－T", "F：T",
    "F→T", "F↦T", "F⇒T", "F⇢T", "F⇨T", "F⇾T", "F⟶T", "F⟹T", "F⮕T", "F➔T", "F➜T", "F➡\u{fe0f}T",
    "F\u{f0e0}T", "F\u{f0e8}T", "F🡒T", "F🡪T", "F\u{a0}-\u{a0}T", "F\u{200b}-\u{200b}T",
    "F**-**T", "F` - `T", "F[/b]-[b]T",
];

/// A pasted thread that ends with the heading of Green's reply.
const THREAD: &str = "Hello\n\nFrom: Ana <ana@example.org>\nDate: 2 Nov 2026 09:00\n\nd6-e7\n\n\
     From: Bo <bo@example.org>\nDate: 3 Nov 2026 09:00\n";

/// The number of turns, the position and the codes of the diagnostics, for each game of a text.
fn reading(text: &str) -> Vec<(usize, Option<String>, Vec<String>)> {
    let games = Reader::new(text.as_bytes()).map(|record| {
        let record = record.unwrap();
        let outcome = record.replay();
        let diagnostics = outcome.diagnostics().iter();
        let codes = diagnostics.map(|found| found.code().to_owned()).collect();
        let position = outcome.game().map(ToString::to_string);
        (record.turns().count(), position, codes)
    });
    games.collect()
}

#[track_caller]
fn assert_turns(text: &str, turns: usize) {
    let counts: Vec<usize> = reading(text).iter().map(|game| game.0).collect();
    assert_eq!(counts, [turns], "{text}");
}

/// Puts Green's move for `MOVE` in every spelling. The text has so many turns with a plain hyphen.
#[track_caller]
fn assert_alike(template: &str, turns: usize) {
    let plain = template.replace("MOVE", "n12-m11");
    assert_turns(&plain, turns);
    let expected = reading(&plain);
    // A quick run takes a quarter of the spellings, which differs from text to text, and `⇒`.
    let is_taken =
        |index, form: &str| is_thorough() || index % 4 == template.len() % 4 || form == "F⇒T";
    let spelt = SPELLINGS
        .iter()
        .enumerate()
        .filter(|&(index, form)| is_taken(index, form))
        .map(|(_, form)| form.replace('F', "n12").replace('T', "m11"));
    for path in spelt.chain(["N12-M11", "ｎ１２－ｍ１１"].map(str::to_owned)) {
        let text = template.replace("MOVE", &path);
        assert_eq!(reading(&text), expected, "{text}");
    }
}

#[test]
fn in_a_record() {
    assert_alike("R: d6-e7\nG: MOVE\n", 2);
    assert_alike("R: d6-e7\nI thought about MOVE for a while.\n", 1);
}

#[test]
fn under_a_heading() {
    for line in ["My move: MOVE", "Bo: MOVE", "Green: MOVE", "MOVE"] {
        assert_alike(&format!("{THREAD}{line}\n"), 2);
    }
    assert_alike(&format!("{THREAD}MOVE\nNote: back on Monday\n"), 2);
    assert_alike(&format!("{THREAD}| Move | MOVE |\n"), 1);
    assert_alike(&format!("{THREAD}Idea: what about MOVE here\n"), 1);
}

#[test]
fn in_a_line_that_looks_like_a_heading() {
    assert_alike("d6-e7\nMOVE (3 Nov 2026 09:00)\ne7-f8\n", 3);
    assert_alike("d6-e7\n**** MOVE now ****\ne7-f8\n", 3);
}

#[test]
fn in_a_reply_above_an_older_message() {
    assert_alike("MOVE\n\nAna wrote:\nd6-e7\n", 2);
    assert_alike("MOVE\n\n| d6-e7\n", 2);
}

#[test]
fn in_a_chat() {
    let chat = "[02/11/2026, 09:00] Ana: d6-e7\n[02/11/2026, 09:05] Bo: MOVE\n";
    assert_alike(chat, 2);
    assert_alike(&format!("[Red \"Ana\"]\n{chat}"), 2);
}

#[test]
fn in_a_subject() {
    let mail = |name: &str, day: u8, subject: &str, body: &str| {
        format!(
            "From {name}@example.org Mon Nov {day} 09:00:00 2026\nFrom: {name}@example.org\n\
             Date: {day} Nov 2026 09:00 +0000\nSubject: {subject}\n\n{body}\n\n"
        )
    };
    let first = mail("ana", 2, "Our game", "d6-e7");
    assert_alike(
        &(first + &mail("bo", 3, "Re: Our game - G: MOVE", "Your turn.")),
        2,
    );
}

#[test]
fn in_a_command_for_the_server() {
    let first = "chinesecheckers move 4 ana secret d6-e7\n";
    assert_alike(&format!("{first}chinesecheckers move 4 bo plum MOVE\n"), 2);
}

#[test]
fn a_turn_with_no_whole_path_on_its_line_is_kept_under_a_heading() {
    for turn in [
        "My move: n12-\nm11",
        "Bo: n12⇒\nm11",
        "My move: I resign",
        "Bo: resign",
        "Grün: ich gebe auf",
        "Ｇ： resign",
    ] {
        assert_turns(&format!("{THREAD}{turn}\n"), 2);
    }
}

#[test]
fn a_turn_directly_under_the_first_headers_is_not_one_of_them() {
    let headers = "From: Ana <ana@example.org>\nSubject: Game\n";
    for turn in ["Move: d6-e7", "Move: resign", "Zug: aufgabe"] {
        assert_turns(&format!("{headers}{turn}\n"), 1);
    }
    // These stay headers, so the body is decoded.
    for header in ["SPF: pass", "Status: RO", "Lines: 12"] {
        let body = "Content-Transfer-Encoding: base64\n\nZDYtZTcK\n";
        assert_turns(&format!("{headers}{header}\n{body}"), 1);
    }
}

#[test]
fn a_date_a_time_or_an_address_in_a_heading_is_no_move() {
    let expected = reading(&format!("{THREAD}\nn12-m11\n"));
    for field in [
        "Sent: 03-11-26 09:00",
        "Received: 2026-11-03T09:00:00-05:00",
        "Cc: Cy <a1-b2@example.org>",
        "Reference: <a1:b2@example.org>",
        "Archive: https://example.org/a1:b2",
        "Origin: [2001:db8::a1:b2]",
        "SPF: pass",
    ] {
        assert_eq!(
            reading(&format!("{THREAD}{field}\n\nn12-m11\n")),
            expected,
            "{field}"
        );
    }
}

#[test]
fn a_long_run_of_holes_and_colons_is_searched_once() {
    let text = format!(
        "d6-e7\nSee {}-\n",
        "a1:".repeat(quick_or_thorough(2000, 20_000))
    );
    assert_turns(&text, 1);
}
