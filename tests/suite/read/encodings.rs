//! Encodings that are declared, given or guessed.

use super::mail_stores::mail_with_turn;
use crate::harness::*;
use serde_json::json;

const JAPANESE: &str = "[Red \"山田太郎\"]\n1. R: d6-e7 {この手が本命です}\n";

fn encoded(text: &str, label: &str) -> Vec<u8> {
    let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
    encoding.encode(text).0.into_owned()
}

#[test]
fn a_guessed_encoding_is_named() {
    let bytes = encoded(JAPANESE, "shift_jis");
    let guessed = pipe("convert --to ccn", &bytes).exits(0, "was read as Shift_JIS");
    let given = pipe("convert --to ccn --encoding cp932", &bytes);
    assert!(guessed.out.contains("山田太郎"));
    assert_eq!((given.out, &*given.err), (guessed.out, ""));
    assert!(
        replayed(encoded("R: d6-e7 {déjà vu}", "latin1"))
            .codes
            .is_empty()
    );
    pipe("check --encoding klingon", "").exits(2, "such as windows-1252");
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
    let named =
        mail_with_turn(0, "").replace("ana@example.org", "=?cp932?B?jlKTYw==?= <a@example.org>");
    assert!(pipe("check --verbose", named).ok().contains("山田"));
}
