//! Mail as programs store it: mailboxes, Maildirs, digests and gzip.

use crate::harness::*;
use serde_json::{Value, json};
use std::io::Write;

#[path = "../../fuzz/reads_back.rs"]
mod reads_back;

const MOVES: [&str; 3] = ["d6-e7", "n12-m11", "b6-d6"];

/// The mail with a move of one game, and any further headers.
pub fn mail_with_turn(turn: usize, headers: &str) -> String {
    let sender = ["ana", "bo"][turn % 2];
    let day = turn + 2;
    format!(
        "From: {sender}@example.org\nSubject: Our game\nDate: {day} Nov 2026 09:00:00 +0000\n\
         {headers}\n{}\n",
        MOVES[turn]
    )
}

fn mailbox(separator: &str, mails: &[String]) -> String {
    mails
        .iter()
        .map(|mail| format!("{separator}\n{mail}\n"))
        .collect()
}

fn emlx(mail: &str, flags: u32) -> String {
    let list = format!("<plist><dict><key>flags</key>\n<integer>{flags}</integer></dict></plist>");
    format!("{}   \n{mail}<?xml version=\"1.0\"?>\n{list}\n", mail.len())
}

fn gzip(text: &str) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

/// The turns of each game, and what was left out of its mailbox.
fn turns(games: &[Value]) -> Value {
    games
        .iter()
        .map(|game| json!([game["turns"], game["left_out"]]))
        .collect()
}

#[test]
fn every_separator_of_a_mailbox() {
    let mails = [mail_with_turn(0, ""), mail_with_turn(1, "")];
    for separator in [
        "From",
        "From \r",
        "From - Mon Nov 02 09:00:00 2026",
        "From ana Mon Nov  2 09:00 2026",
    ] {
        assert_eq!(
            verdict(mailbox(separator, &mails))["messages"],
            2,
            "{separator}"
        );
    }
}

#[test]
fn a_body_line_that_starts_with_from() {
    for line in [
        "From 9:30 I am out.\nMove: ",
        "From bo@example.org I heard\nMove: ",
        "From\n",
    ] {
        let second = mail_with_turn(1, "").replace(MOVES[1], &format!("{line}{}", MOVES[1]));
        let found = verdict(mailbox("From -", &[mail_with_turn(0, ""), second]));
        assert_eq!([&found["turns"], &found["messages"]], [2, 2], "{line}");
    }
}

#[test]
fn deleted_mail_and_drafts_are_left_out_and_counted() {
    for (header, deleted, drafts) in [
        ("X-Mozilla-Status: 0009", 1, 0),
        ("X-Mozilla-Status2: 00200000", 1, 0),
        ("X-Mozilla-Draft-Info: internal/draft", 0, 1),
        ("X-Gmail-Labels: Opened,\n Trash", 1, 0),
        ("X-Gmail-Labels: Drafts", 0, 1),
        ("X-Status: AD", 1, 0),
    ] {
        let marked = mail_with_turn(1, &format!("{header}\n"));
        let kept = mail_with_turn(
            0,
            "X-Mozilla-Status: 0001\nX-Gmail-Labels: Sent,Drafts and chess\n",
        );
        let games = verdicts(mailbox("From -", &[kept, marked.clone()]));
        assert_eq!(
            turns(&games),
            json!([[1, {"deleted": deleted, "drafts": drafts}]]),
            "{header}"
        );
        assert_eq!(replayed(&marked).turns, 1);
        pipe("check", mailbox("From -", &[marked])).exits(1, "drafts are left out: 1 here");
    }
}

#[test]
fn a_maildir_and_an_apple_mailbox_are_each_one_input() {
    let dir = ScratchDir::with("mail/dir/new/2.host", mail_with_turn(1, ""));
    dir.write("mail/dir/.Sent/cur/1.host;2,S", mail_with_turn(0, ""));
    dir.write("mail/dir/cur/3.host;2,ST", mail_with_turn(2, ""));
    dir.write("mail/dir/dovecot.index", [0; 100]);
    for (turn, flags) in [(0, 1), (1, 1), (2, 64)] {
        let path = format!("mail/In.mbox/A1/Data/Messages/{turn}.emlx");
        dir.write(&path, emlx(&mail_with_turn(turn, ""), flags));
    }
    dir.write("mail/In.mbox/Info.plist", "<plist/>");
    dir.write(
        "mail/Out.mbox/mbox",
        mailbox("From -", &[mail_with_turn(0, "")]),
    );
    dir.write("mail/Out.mbox/table_of_contents", [0; 100]);
    dir.write(
        "mail/Sent",
        mailbox("From -", &[mail_with_turn(0, ""), mail_with_turn(1, "")]),
    );
    dir.write("mail/Sent.msf", "// an index");
    assert_eq!(
        turns(&dir.run("check --format json mail").json_lines()),
        json!([
            [2, {"deleted": 0, "drafts": 1}],
            [1, null],
            [2, null],
            [2, {"deleted": 1, "drafts": 0}]
        ])
    );
    assert!(dir.run("legal mail/dir").ok().contains("b6-d6"));
}

#[test]
fn a_digest_is_the_mails_in_it() {
    let other = mail_with_turn(0, "")
        .replace("Our game", "Table two")
        .replace("ana@", "kit@");
    let mails = [mail_with_turn(0, ""), other, mail_with_turn(1, "")];
    let head = "From: club@example.org\nSubject: Digest\n";
    let topics = "1. d6-e7 (Ana)\n";
    let parts: String = mails
        .iter()
        .map(|mail| format!("--B\n\n{mail}\n"))
        .collect();
    let mime = format!(
        "{head}Content-Type: multipart/mixed; boundary=A\n\n--A\n\n{topics}\n--A\n\
         Content-Type: multipart/digest; boundary=B\n\n{parts}--B--\n--A--\n"
    );
    let rule = "-".repeat(30);
    let ruled: String = mails
        .iter()
        .map(|mail| format!("\nMessage: 1\n{mail}\n{rule}\n"))
        .collect();
    let plain = format!(
        "{head}\n{topics}\n{}\n{ruled}\nEnd of Digest\n",
        "-".repeat(70)
    );
    for digest in [mime, plain] {
        let games = verdicts(&digest);
        assert_eq!(turns(&games), json!([[2, null], [1, null]]), "{digest}");
        assert!(games.iter().all(|game| codes(game).is_empty()), "{digest}");
    }
}

#[test]
fn a_footer_after_base64_is_no_damage() {
    let with_body = |body| {
        verdict(mail_with_turn(0, "Content-Transfer-Encoding: base64\n").replace(MOVES[0], body))
    };
    for body in [
        "ZDYtZTcK\n\n-- \nThe club's list",
        "ZDYt\nZTcK\n____\nList",
        "ZDYtZTcK\n\nThanks",
    ] {
        let found = with_body(body);
        assert_eq!(
            (&found["turns"], codes(&found)),
            (&json!(1), vec![]),
            "{body}"
        );
    }
    assert_eq!(codes(&with_body("ZDYt\nZT!K\nZDYt")), ["bad-mail"]);
}

#[test]
fn gzip_and_json_lines_are_read_in_a_folder() {
    let dir = ScratchDir::with(
        "games/a.ccn.gz",
        [gzip("1. R: d6-e7\n"), gzip("G: n12-m11\n")].concat(),
    );
    dir.write("games/b.jsonl", "{\"turns\": [\"d6-e7\"]}\n".repeat(2));
    dir.write(
        "games/c.mbox.gz",
        gzip(&mailbox("From -", &[mail_with_turn(0, "")])),
    );
    dir.write("games/d.tar.gz", gzip("other"));
    let run = dir
        .run("check --format json games")
        .exits(0, "passed over 1 file");
    assert_eq!(
        turns(&run.json_lines()),
        json!([[2, null], [1, null], [1, null], [1, null]])
    );
    pipe("check", &gzip("1. R: d6-e7\n")[..20]).exits(2, "damaged or cut short");
}

/// The fuzzers' own check, on mail and pages with pieces cut out of them.
#[test]
fn damaged_mail_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for file in files("fixtures/mail") {
        for _ in 0..quick_or_thorough(1, 4) {
            let mut bytes = std::fs::read(root().join(&file)).unwrap();
            let start = random.usize(..bytes.len());
            bytes.drain(start..bytes.len().min(start + random.usize(..40)));
            reads_back::check("", &bytes);
        }
    }
}

#[test]
fn gmail_labels_a_draft_in_the_language_of_the_account() {
    let mail = |labels: &str, body: &str| {
        format!(
            "From - Mon Nov  2 09:00:00 2026\nX-Gmail-Labels: {labels}\nSubject: game\n\n{body}\n\n"
        )
    };
    let mailbox = mail("Gesendet", "d6-e7") + &mail("=?UTF-8?Q?Wichtig,Entw=C3=BCrfe?=", "n12-m11");
    assert_eq!(replayed(mailbox).turns, 1);
}

#[test]
fn a_maildirs_trash_is_left_out_under_any_name() {
    for folder in [
        "Trash",
        ".Deleted Messages",
        ".INBOX.trash",
        ".DeletedItems",
        "Papierkorb",
    ] {
        let dir = ScratchDir::with("mail/cur/1.host", mail_with_turn(0, ""));
        dir.write("mail/tmp/.keep", "");
        dir.write(&format!("mail/{folder}/cur/2.host"), mail_with_turn(1, ""));
        let found = turns(&dir.run("check --format json mail").json_lines());
        assert_eq!(found, json!([[1, {"deleted": 1, "drafts": 0}]]), "{folder}");
    }
}

#[test]
fn a_mail_that_was_received_is_no_draft() {
    let answer = mail_with_turn(1, "Received: by example.org\nX-Unsent: 1\n");
    assert_eq!(
        replayed(mailbox("From -", &[mail_with_turn(0, ""), answer])).turns,
        2
    );
}

#[test]
fn a_list_archive_masks_addresses_and_may_start_with_any_header() {
    let mails = [0, 1].map(|turn| format!("Organization: a\n club\n{}", mail_with_turn(turn, "")));
    let masked = mailbox("From -", &mails).replace("bo@example.org", "bo at example.org (Bo Lind)");
    assert!(pipe("check", masked).ok().contains("Green (Bo Lind) at S"));
}

#[test]
fn the_html_part_is_the_better_witness_and_a_picture_may_be_damaged() {
    let parts = "--b\nContent-Type: multipart/alternative; boundary=c\n\n\
        --c\nContent-Type: text/plain\n\nHi Anan10-m9 n12-m11Bo\n\
        --c\nContent-Type: text/html\n\nHi Ana<br><s>n10-m9</s> n12-m11<br>Bo\n--c--\n\
        --b\nContent-Type: image/png\nContent-Transfer-Encoding: base64\n\n!!*\n--b--";
    let answer = mail_with_turn(1, "Content-Type: multipart/mixed; boundary=b\n");
    let found = replayed(mailbox(
        "From -",
        &[mail_with_turn(0, ""), answer.replace(MOVES[1], parts)],
    ));
    assert_eq!(
        (found.state, found.codes),
        (replayed("d6-e7 n12-m11").state, vec![])
    );
}
