//! Files as programs save them: mail stores, encodings and gzip.

use crate::harness::*;
use serde_json::{Value, json};
use std::io::Write;

#[path = "../fuzz/reads_back.rs"]
mod reads_back;

const MOVES: [&str; 3] = ["d6-e7", "n12-m11", "b6-d6"];

/// The mail with a move of one game, and any further headers.
fn mail(turn: usize, headers: &str) -> String {
    let (sender, day) = (["ana", "bo"][turn % 2], turn + 2);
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
    let mails = [mail(0, ""), mail(1, "")];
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
        let second = mail(1, "").replace(MOVES[1], &format!("{line}{}", MOVES[1]));
        let found = verdict(mailbox("From -", &[mail(0, ""), second]));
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
        let marked = mail(1, &format!("{header}\n"));
        let kept = mail(
            0,
            "X-Mozilla-Status: 0001\nX-Gmail-Labels: Sent,Drafts and chess\n",
        );
        let games = verdicts(mailbox("From -", &[kept, marked.clone()]));
        assert_eq!(
            turns(&games),
            json!([[1, {"deleted": deleted, "drafts": drafts}]]),
            "{header}"
        );
        assert_eq!(verdict(&marked)["turns"], 1);
        pipe("check", mailbox("From -", &[marked])).fails(1, "drafts are left out: 1 here");
    }
}

#[test]
fn a_maildir_and_an_apple_mailbox_are_each_one_input() {
    let desk = Desk::with("mail/dir/new/2.host", mail(1, ""));
    desk.write("mail/dir/.Sent/cur/1.host;2,S", mail(0, ""));
    desk.write("mail/dir/cur/3.host;2,ST", mail(2, ""));
    desk.write("mail/dir/dovecot.index", [0; 100]);
    for (turn, flags) in [(0, 1), (1, 1), (2, 64)] {
        let path = format!("mail/In.mbox/A1/Data/Messages/{turn}.emlx");
        desk.write(&path, emlx(&mail(turn, ""), flags));
    }
    desk.write("mail/In.mbox/Info.plist", "<plist/>");
    desk.write("mail/Out.mbox/mbox", mailbox("From -", &[mail(0, "")]));
    desk.write("mail/Out.mbox/table_of_contents", [0; 100]);
    desk.write("mail/Sent", mailbox("From -", &[mail(0, ""), mail(1, "")]));
    desk.write("mail/Sent.msf", "// an index");
    assert_eq!(
        turns(&desk.run("check --format json mail").objects()),
        json!([
            [2, {"deleted": 0, "drafts": 1}],
            [1, null],
            [2, null],
            [2, {"deleted": 1, "drafts": 0}]
        ])
    );
    assert!(desk.run("legal mail/dir").ok().contains("b6-d6"));
}

#[test]
fn a_digest_is_the_mails_in_it() {
    let other = mail(0, "")
        .replace("Our game", "Table two")
        .replace("ana@", "kit@");
    let mails = [mail(0, ""), other, mail(1, "")];
    let (head, topics) = (
        "From: club@example.org\nSubject: Digest\n",
        "1. d6-e7 (Ana)\n",
    );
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
    let with_body =
        |body| verdict(mail(0, "Content-Transfer-Encoding: base64\n").replace(MOVES[0], body));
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

const JAPANESE: &str = "[Red \"山田太郎\"]\n1. R: d6-e7 {この手が本命です}\n";

fn encoded(text: &str, label: &str) -> Vec<u8> {
    let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
    encoding.encode(text).0.into_owned()
}

#[test]
fn a_guessed_encoding_is_named() {
    let bytes = encoded(JAPANESE, "shift_jis");
    let guessed = pipe("convert --to ccn", &bytes).fails(0, "was read as Shift_JIS");
    let given = pipe("convert --to ccn --encoding cp932", &bytes);
    assert!(guessed.out.contains("山田太郎"));
    assert_eq!((given.out, &*given.err), (guessed.out, ""));
    assert!(codes(&verdict(encoded("R: d6-e7 {déjà vu}", "latin1"))).is_empty());
    pipe("check --encoding klingon", "").fails(2, "such as windows-1252");
}

#[test]
fn a_given_encoding_beats_the_guess_and_spares_utf8() {
    for bytes in [
        encoded("R: d6-e7 {Ю}", "windows-1251"),
        "R: d6-e7 {Ю}".into(),
    ] {
        assert!(
            pipe("convert --to ccn --encoding windows-1251", bytes)
                .ok()
                .contains("{Ю}")
        );
    }
}

#[test]
fn pages_and_mail_name_their_own_encoding() {
    let in_mail = |kind: &str, body: &str| {
        format!("From: 山田 <a@example.org>\nSubject: Game\nContent-Type: text/{kind}\n\n{body}")
    };
    let page = format!("<html><meta charset=euc-jp><pre>{JAPANESE}");
    for (text, label, expected) in [
        (page.clone(), "euc-jp", &[][..]),
        (page.clone(), "utf-8", &[]),
        (in_mail("html", &page), "euc-jp", &[]),
        (
            in_mail("plain; charset=x-ms932", JAPANESE),
            "shift_jis",
            &[],
        ),
        (in_mail("plain; charset=us-ascii", JAPANESE), "utf-8", &[]),
        (
            in_mail("plain; charset=iso-2022-jp", JAPANESE),
            "iso-2022-jp",
            &[],
        ),
        (
            in_mail("plain", JAPANESE),
            "shift_jis",
            &["encoding-guessed"],
        ),
    ] {
        let found = verdict(encoded(&text, label));
        assert_eq!(
            (&found["players"]["R"], codes(&found)),
            (&json!("山田太郎"), expected.into()),
            "{text}"
        );
    }
    let named = mail(0, "").replace("ana@example.org", "=?cp932?B?jlKTYw==?= <a@example.org>");
    assert!(pipe("check --verbose", named).ok().contains("山田"));
}

#[test]
fn gzip_and_json_lines_are_read_in_a_folder() {
    let desk = Desk::with(
        "games/a.ccn.gz",
        [gzip("1. R: d6-e7\n"), gzip("G: n12-m11\n")].concat(),
    );
    desk.write("games/b.jsonl", "{\"turns\": [\"d6-e7\"]}\n".repeat(2));
    desk.write("games/c.mbox.gz", gzip(&mailbox("From -", &[mail(0, "")])));
    desk.write("games/d.tar.gz", gzip("other"));
    let run = desk
        .run("check --format json games")
        .fails(0, "passed over 1 file");
    assert_eq!(
        turns(&run.objects()),
        json!([[2, null], [1, null], [1, null], [1, null]])
    );
    pipe("check", &gzip("1. R: d6-e7\n")[..20]).fails(2, "damaged or cut short");
}

#[test]
fn the_environment_and_the_flag_decide_on_colour() {
    let (force, forbid) = (("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1"));
    for (flag, variables, expected) in [
        ("", &[][..], false),
        ("", &[force], true),
        ("", &[("CLICOLOR_FORCE", "0")], false),
        ("", &[force, forbid], false),
        ("--color never", &[force], false),
        ("--colour=always", &[forbid], true),
    ] {
        for line in ["show", "check --help", "check --unknown"] {
            let mut command = Desk::new().command(&format!("{line} {flag}"));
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
    assert_eq!(verdict(mailbox)["turns"], 1);
}
