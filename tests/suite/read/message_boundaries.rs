//! Where one message ends and another begins, and which of them came first.

use crate::harness::*;
use sternhalma::{Outcome, Reader, Severity};

const TURNS: [&str; 4] = ["R: d6-e7", "G: n12-m11", "R: b6-d6-f8", "G: p12-n12-l10"];

/// Headings of an older message. `DAY`, `NAME` and `ADDRESS` are filled in.
const HEADINGS: [&str; 18] = [
    "---- 回复的原邮件 ----\n| 发件人 | NAME<ADDRESS> |\n| 发送日期 | 2026年11月DAY日 9:05 |",
    "Sūtītājs: NAME <ADDRESS>\nNosūtīts: 2026. gada DAY. novembris 09:00\nTēma: spēle",
    "*Küldő:* NAME [mailto:\nADDRESS]\n*Elküldve:* 2026. november DAY. 9:00",
    "Från: NAME\n\nSkickat: den DAY november 2026 09:00\n\nÄmne: Parti",
    "Kutoka: NAME\nTarehe: DAY Novemba 2026 09:00",
    "________________________________\n差出人: NAME <ADDRESS>\n送信日時: 2026年11月DAY日 9:00",
    "2026年11月DAY日(月) 9:00 NAME <ADDRESS>:",
    "2026년 11월 DAY일 (월) 오전 9:00, NAME <ADDRESS>님이 작성:",
    "Vào DAY thg 11, 2026 vào lúc 09:00 NAME <\nADDRESS> đã viết:",
    "On Nov DAY, 2026, at 12:47 PM, NAME <\nADDRESS\n> wrote:",
    "W dniu DAY listopada 2026 01:53 użytkownik NAME <ADDRESS>\nnapisał:",
    "Στις DAY Νοε 2026, 9:00 π.μ., ο χρήστης NAME έγραψε:",
    ">>> NAME <ADDRESS> 11/DAY/2026 9:00 AM >>>",
    "2026/11/DAY NAME <ADDRESS>",
    "NAME <ADDRESS> rašė:",
    "NAME schrieb:",
    "-------- Algne sõnum --------",
    "=== Mesazhi origjinal ===\nNga: ADDRESS\nPër: table@example.org",
];

fn heading(pattern: &str, index: usize) -> String {
    let name = ["Ana", "Bo"][index % 2];
    let address = format!("{}@example.org", name.to_lowercase());
    let dated = pattern.replace("DAY", &(index + 2).to_string());
    dated.replace("NAME", name).replace("ADDRESS", &address)
}

/// The reply with the last of `turns`, above all the messages before it.
fn reply(pattern: &str, turns: &[&str]) -> String {
    let older = turns.iter().enumerate().rev().skip(1);
    let older = older.map(|(index, turn)| format!("\n\n{}\n\n{turn}", heading(pattern, index)));
    format!("{}{}\n", turns[turns.len() - 1], older.collect::<String>())
}

pub fn outcome(text: &str) -> Outcome {
    let mut records: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
    assert_eq!(records.len(), 1, "{text}");
    records.remove(0).replay()
}

pub fn warnings(outcome: &Outcome) -> Vec<&'static str> {
    let all = outcome.diagnostics().iter();
    all.filter(|found| found.severity() != Severity::Note)
        .map(|found| found.code())
        .collect()
}

/// The position, who is to move, and how many turns led there.
pub fn standing(outcome: &Outcome) -> String {
    let game = outcome
        .game()
        .map(|game| (game.pieces().collect::<Vec<_>>(), game.to_move()));
    format!("{game:?} {}", outcome.turns())
}

#[track_caller]
fn assert_reads_as(text: &str, turns: &[&str], codes: &[&str]) {
    let found = outcome(text);
    assert_eq!(warnings(&found), codes, "{text}");
    assert_eq!(
        standing(&found),
        standing(&outcome(&turns.join("\n"))),
        "{text}"
    );
}

#[test]
fn an_older_message_under_a_heading_in_any_language() {
    for pattern in HEADINGS {
        assert_reads_as(&reply(pattern, &TURNS), &TURNS, &[]);
        assert_reads_as(
            &mail("Bo", 9, 8, "Re: Game", &reply(pattern, &TURNS[..2])),
            &TURNS[..2],
            &[],
        );
        let each = (1..=4).map(|id| {
            let body = reply(pattern, &TURNS[..id])
                .replace("R: ", "")
                .replace("G: ", "");
            mail(
                ["Bo", "Ana"][id % 2],
                id as u32,
                id as u32 - 1,
                "Game",
                &body,
            )
        });
        assert_reads_as(&each.collect::<String>(), &TURNS, &[]);
    }
}

#[test]
fn dates_say_that_a_log_runs_oldest_first() {
    for pattern in HEADINGS.iter().filter(|heading| heading.contains("DAY")) {
        let entry = |index| format!("{}\n{}\n\n", heading(pattern, index), TURNS[index]);
        assert_reads_as(
            &format!("The game:\n\n{}{}", entry(0), entry(1)),
            &TURNS[..2],
            &[],
        );
        assert_reads_as(
            &format!("The game:\n\n{}{}", entry(1), entry(0)),
            &TURNS[..2],
            &[],
        );
    }
}

#[test]
fn two_legal_orders_get_a_warning_unless_something_decides() {
    let divided = |upper, lower| format!("{upper}\n--- sõnum ---\n{lower}\n");
    assert_reads_as(
        &divided(TURNS[1], TURNS[0]),
        &TURNS[..2],
        &["doubtful-order"],
    );
    assert_reads_as(
        &divided("[Event \"Ladder\"]\nR: d6-e7", TURNS[1]),
        &TURNS[..2],
        &[],
    );
    assert_reads_as(
        &divided(TURNS[1], "[First \"R\"]\nR: d6-e7"),
        &TURNS[..2],
        &[],
    );
    assert_reads_as(
        &divided("2. R: b6-f8", "1. R: d6-e7 G: n12-m11"),
        &TURNS[..3],
        &[],
    );
}

#[test]
fn a_record_is_no_thread_whatever_its_prose() {
    let remarks = [
        "--- after lunch ---",
        "Notes: {as agreed\nOn 3 November 2026, Kit <kit@example.org> wrote:\nplay on}",
        "Adjourned: 2 November 2026\nWitness: kit@example.org",
        "On 3 November 2026 at 10:00 we went on:",
        "10:30 Ana: coffee?\n10:31 Bo: yes",
    ];
    for remark in remarks {
        let [a, b, c, d] = TURNS;
        for text in [
            format!("[Event \"Ladder\"]\n{a}\n{remark}\n{b}\n{c}\n{d}\n"),
            format!("{a}\n{b}\n{remark}\n{c}\n{d}\n"),
            format!("{remark}\n\n{a}\n{remark}\n{b}\n{c}\n{d}\n"),
        ] {
            assert_reads_as(&text, &TURNS, &[]);
            assert!(verdict(&text)["messages"].is_null(), "{text}");
        }
    }
    let games = verdicts("1. R: d6-e7 G: n12-m11\n=== Table two ===\n1. R: d6-e6 G: n12-m12\n");
    assert_eq!(games.len(), 2);
}

#[test]
fn one_remark_with_an_address_leaves_a_record_whole() {
    let numbered = [
        "1. R: d6-e7",
        "1. G: n12-m11",
        "2. R: b6-d6-f8",
        "2. G: p12-n12-l10",
    ];
    for remark in [
        "--- after lunch ---",
        "Annotator: kit@example.org\nDate: 2026-11-03",
        "Kit (kit@example.org) comments:",
        "Send corrections to kit@example.org:",
    ] {
        for (place, length) in [(1, 2), (1, 4), (2, 3), (2, 4), (3, 4)] {
            let (above, below) = numbered[..length].split_at(place);
            let text = format!("{}\n{remark}\n{}\n", above.join("\n"), below.join("\n"));
            assert_reads_as(&text, &TURNS[..length], &[]);
            pipe("fmt", &text).ok();
        }
    }
}

#[test]
fn the_days_on_which_members_joined_do_not_order_their_posts() {
    let post = |index: usize| {
        let (name, day) = [("Ana", 20), ("Bo", 15)][index % 2];
        format!(
            "{name}\nPosts: 12\nJoined: {day} Jan 2020\n\n{}\n\n",
            TURNS[index]
        )
    };
    for length in [2, 4] {
        assert_reads_as(
            &(0..length).map(post).collect::<String>(),
            &TURNS[..length],
            &[],
        );
    }
}

#[test]
fn a_date_in_any_calendar_introduces_a_message() {
    for pattern in [
        "เมื่อ DAY/11/2569 09:05, NAME เขียนว่า:",
        "เมื่อ จ. DAY พ.ย. 2569 เวลา 9:05 NAME เขียนว่า:",
        "令和8年11月DAY日 9:05、NAMEのメール:",
        "در ۱۴۰۵/۸/DAY ۹:۰۵، NAME نوشت:",
    ] {
        assert_reads_as(&reply(pattern, &TURNS), &TURNS, &[]);
        assert_reads_as(
            &reply(pattern, &TURNS[..2]),
            &TURNS[..2],
            &["doubtful-order"],
        );
    }
}

#[test]
fn an_address_with_a_date_and_a_time_leaves_no_doubt() {
    for pattern in [HEADINGS[0], "2026年11月DAY日(月) 9:00 NAME <ADDRESS>:"] {
        assert_reads_as(&reply(pattern, &TURNS[..2]), &TURNS[..2], &[]);
    }
}

#[test]
fn an_attribution_is_no_label_of_the_move_below() {
    for line in ["NAME wrote:", "NAME <ADDRESS> kirjoitti:"] {
        let [ana, bo] = [0, 1].map(|index| heading(line, index));
        let text = format!("b6-d6-f8\n\n{bo}\nn12-m11\n\n{ana}\nd6-e7\n");
        assert_reads_as(&text, &TURNS[..3], &[]);
    }
}

#[test]
fn bars_and_initials_quote_in_pasted_text_but_a_row_does_not() {
    assert_reads_as("G: n12-m11\n| R: d6-e7\n", &TURNS[..2], &[]);
    assert_reads_as("G: n12-m11\nZoë> R: d6-e7\n", &TURNS[..2], &[]);
    assert_reads_as("| d6-e7 | n12-m11 |\n| b6-f8 | p12-l10 |\n", &TURNS, &[]);
}

#[test]
fn a_reply_prefix_in_any_language() {
    for subject in [
        "Atb: Game",
        "Válasz: Game",
        "RE\u{a0}: Game",
        "Re[2]: [Halma Club] Game",
        "*** SPAM *** Re: Game",
        "{Roskaposti?} Re: Game",
    ] {
        let text = mail("Ana", 1, 0, "Game", TURNS[0]) + &mail("Bo", 2, 0, subject, TURNS[1]);
        assert_reads_as(&text, &TURNS[..2], &[]);
    }
    let two = mail("Ana", 1, 0, "Cup: one", TURNS[0]) + &mail("Ana", 2, 0, "Plate: one", TURNS[0]);
    assert_eq!(verdicts(two).len(), 2);
}

#[test]
fn a_list_that_markdown_renumbered_is_no_altered_history() {
    let played = "1. R: d6-e7\n1. G: n12-m11\n2. R: b6-f8\n";
    for quoted in ["1. R: d6-e7\n2. G: n12-m11\n3. R: b6-f8", "1. R: b6-f8"] {
        assert_reads_as(
            &format!("{played}\n{}\n2. G: p12-l10\n", quote(quoted)),
            &TURNS,
            &[],
        );
    }
    let altered = format!("{played}\n{}\n2. G: p12-l10\n", quote("1. R: d6-e6"));
    assert_eq!(replayed(altered).codes, ["history-differs"]);
}

#[test]
fn copies_of_a_tagged_game_are_records_though_their_prose_looks_like_a_heading() {
    let game = "[Event \"Club night\"]\n1. R: d6-e7\n\
        Date: 2026-01-02, write to ana@example.org\nG: n12-m11\n\
        Note: a fine day\n2. R: b6-d6\n\n";
    let text = game.repeat(3);
    let found: Vec<_> = Reader::new(text.as_bytes())
        .map(|record| record.unwrap().replay())
        .map(|outcome| (outcome.is_valid(), outcome.turns()))
        .collect();
    assert_eq!(found, [(true, 3); 3]);
}
