//! Chats, as they are exported or copied.

use crate::harness::*;
use insta::assert_snapshot;

/// Kit suggests a move, and one message runs over two lines.
const MESSAGES: [(&str, &str); 7] = [
    ("Ana Lind", "d6-e7"),
    ("Bo", "My move: n12-m11"),
    ("Ana Lind", "Back at 10:30, sorry.\nb6-d6-f8"),
    ("Kit", "n10-m9"),
    ("Bo", "G: p12-n12-l10"),
    ("Bo", "Your turn"),
    ("Ana Lind", "c7-e9"),
];

fn chat(pattern: &str) -> String {
    let line = |(minute, (name, text)): (usize, &(&str, &str))| {
        let timed = pattern.replace("MM", &format!("{minute:02}"));
        timed.replace("NAME", name).replace("TEXT", text) + "\n"
    };
    MESSAGES.iter().enumerate().map(line).collect()
}

/// Checks that each text is the game of [`MESSAGES`], and gives the verdicts.
#[track_caller]
fn assert_each_is_the_game<const N: usize>(texts: [String; N]) -> Vec<serde_json::Value> {
    let wanted = game_state(&verdict("d6-e7 n12-m11 b6-f8 p12-l10 c7-e9"));
    let players = serde_json::json!({"R": "Ana Lind", "G": "Bo"});
    let verdicts = verdict_of_each(&texts);
    for (found, text) in verdicts.iter().zip(texts) {
        assert_eq!(codes(found), ["wrong-author"], "{text}");
        assert_eq!(game_state(found), wanted, "{text}");
        assert_eq!(found["players"], players, "{text}");
    }
    verdicts
}

#[test]
fn a_time_and_a_name_in_any_arrangement() {
    let patterns = [
        "3/6/18, 1:MM p.m. - NAME: TEXT",
        "13.06.18 21.MM.15: NAME: TEXT",
        "13. 6. 2018. 21:MM:15 NAME: TEXT",
        "\u{200e}[3/6/18 1:MM:00\u{202f}p. m.] ~\u{202f}NAME: TEXT",
        "2.11.2026 ÖS 9:MM - NAME: TEXT",
        "2/11/26, 9:MM da tarde - NAME: TEXT",
        "٢/١١/٢٠٢٦ ٩:MM م - NAME: TEXT",
        "[09:MM, 02/11/2026] NAME: TEXT",
        "2026年11月2日 下午9:MM NAME：TEXT",
        "2026년 11월 2일 오전 9:MM, NAME : TEXT",
        "[NAME] [오전 9:MM] TEXT",
        "2026-11-02 09:MM:00,\"NAME\",\"TEXT\"",
        "Nov 02 09:MM:00 <NAME>\tTEXT",
        "09:MM <@NAME> TEXT",
        "2026-11-02 09 h MM - NAME : TEXT",
        "2026-11-02T09:MM:00.000Z <NAME> TEXT",
        "2026-11-02 09:MM:00\tNAME\tTEXT",
        "(9:MM:00 AM) NAME: TEXT",
        "午前9:MM\tNAME\tTEXT",
        "09:MM NAME TEXT",
        "09:MM:00 From NAME to Everyone: TEXT",
        "09:MM:00 From NAME to Everyone:\n\tTEXT",
        "NAME (09:MM): TEXT",
        "NAME — Today at 9:MM AM\nTEXT",
        "NAME, [02.11.2026 09:MM]\nTEXT\n",
        "NAME  9:MM AM\nTEXT",
        "NAME [9:MM AM]\nTEXT",
        "NAME\n  9:MM AM\nTEXT\n",
        "[02-Nov-26 09:MM AM] NAME\nTEXT\n",
        "Nov 02, 2026  9:MM:00 AM\nNAME\nTEXT\n",
        "Beitrag von NAME » 2. Nov 2026, 09:MM\nTEXT\n",
    ];
    assert_each_is_the_game(patterns.map(chat));
}

#[test]
fn the_dates_of_a_chat_in_its_own_date_order() {
    let latest = |text: String| assert_each_is_the_game([text])[0]["last_message"].clone();
    let system = "11/2/26, 8:00 AM - Messages are encrypted. Tap to learn more.\n";
    let american = format!("{system}{}", chat("11/2/26, 9:MM PM - NAME: TEXT"));
    assert_eq!(latest(american), "2026-11-02T21:06:00Z");
    assert_eq!(
        latest(chat("02/11/26, 09:MM - NAME: TEXT")),
        "2026-11-02T09:06:00Z"
    );
    let by_day = format!(
        "Saved on: 2026/12/01 10:00\n\n2026/11/02(Mon)\n{}",
        chat("09:MM\tNAME\tTEXT")
    );
    assert_eq!(latest(by_day), "2026-11-02T09:06:00Z");
}

#[test]
fn notices_may_outnumber_the_messages() {
    let notices: String = (0..20)
        .map(|number| format!("02/11/26, 08:00 - Ana added guest {number}\n"))
        .collect();
    assert_each_is_the_game([notices + &chat("02/11/26, 09:MM - NAME: TEXT")]);
}

#[test]
fn a_second_move_before_any_answer_is_a_correction() {
    let found = verdict("[09:00] <Ana> d6-e7\n[09:01] <Bo> n10-m9\n[09:01] <Bo> n12-m11\n");
    assert_eq!(codes(&found), ["move-replaced"]);
    assert_eq!(game_state(&found), game_state(&verdict("d6-e7 n12-m11")));
}

#[test]
fn a_time_alone_begins_another_message_of_the_same_writer() {
    let text = "Ana — 02/11/2026 09:00\nd6-e7\nBo — 02/11/2026 09:05\nn10-m9\n[09:06]\nn12-m11\n";
    let found = verdict(text);
    assert_eq!(codes(&found), ["move-replaced"]);
    assert_eq!(game_state(&found), game_state(&verdict("d6-e7 n12-m11")));
}

fn telegram() -> String {
    let post = |(name, text): &(&str, &str)| {
        let struck = serde_json::json!({"type": "strikethrough", "text": "a5-a6 "});
        serde_json::json!({
            "type": "message", "date": "2026-11-02T09:00:00", "from": name, "from_id": name.len(),
            "text": [struck, {"type": "bold", "text": text}],
        })
    };
    let posts: Vec<_> = MESSAGES.iter().map(post).collect();
    serde_json::json!({"name": "Ladder", "messages": posts}).to_string()
}

#[test]
fn telegram_exports_one_chat_or_all() {
    assert_eq!(
        assert_each_is_the_game([telegram()])[0]["subject"],
        "Ladder"
    );
    let other = telegram().replace("Ladder", "Cup");
    let all = format!("{{\"chats\": {{\"list\": [{}, {other}]}}}}", telegram());
    assert_eq!(verdicts(all).len(), 2);
    pipe("check", &telegram()[..300]).exits(1, "cut short");
}

#[test]
fn a_report_names_the_message_and_its_line() {
    assert_snapshot!(pipe("check --quiet", chat("[09:MM] <NAME> TEXT")));
}

#[test]
fn a_name_may_hold_what_looks_like_holes_joined_by_a_colon() {
    let found = verdict("[09:00] <Ana d6:e7> c7-e7\n[09:01] <Bo> n12-m11\n");
    assert_eq!(game_state(&found), game_state(&verdict("c7-e7 n12-m11")));
}

#[test]
fn holes_joined_by_a_colon_in_a_broken_header_do_not_make_a_record() {
    let text = "[09:00] <Ana d6:e7\n[09:01] <Bo> c7-e7\n";
    assert_eq!(replayed(text).turns, 1);
}

#[test]
fn a_forwarded_move_is_not_its_senders() {
    let found = replayed("[09:00] Ana: d6-e7\n[09:05] Bo: [Forwarded from Cy]\nn12-m11\n");
    assert_eq!((found.turns, found.codes), (1, vec!["held-back"]));
}

#[test]
fn a_mark_of_editing_is_neither_text_nor_name() {
    for second in [
        "Bo — 11/02/2026 9:05 AM (pinned)\nn12-m11",
        "Bo (edited) — 11/02/2026 9:05 AM\nn12-m11",
        "Bo — 11/02/2026 9:05 AM\nn12-m11 (edited)",
    ] {
        let text =
            format!("Ana — 11/02/2026 9:00 AM\nd6-e7\n{second}\nAna — 11/02/2026 9:09 AM\nc7-e9\n");
        let said = pipe("check", &text).ok();
        assert!(
            said.contains("3 turns") && said.contains("Green (Bo) to"),
            "{said}"
        );
        assert!(!pipe("convert --to ccn", &text).ok().contains("edited"));
    }
}

#[test]
fn a_long_chat_counts_its_small_talk_and_keeps_its_moves() {
    if !is_thorough() {
        return;
    }
    let talk = "[09:00] Bo: See you on Sunday\n".repeat(21_000);
    let text = format!(
        "[09:00] Ana: d6-e7\n{talk}[09:01] Bo: n12 m11\n{talk}[09:02] Ana: I resign\n{talk}"
    );
    let said = pipe("check", text).ok();
    assert!(
        said.contains("3 turns") && said.contains("63003 messages, 63000 lines"),
        "{said}"
    );
}

#[test]
fn one_header_may_have_another_dash_or_space() {
    for dash in [" – ", "\u{a0}- "] {
        let text = format!(
            "02/11/26, 09:00 - Ana: d6-e7\n02/11/26, 09:05{dash}Bo: n12-m11\n02/11/26, 09:09 - Ana: c7-e9\n"
        );
        assert!(
            pipe("check", text)
                .ok()
                .contains("Green (Bo) to move in round 2")
        );
    }
}
