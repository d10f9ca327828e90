//! The game settles which of a player's moves counts, and which game a message belongs to.

use super::authorship::{RECORD, after_opening};
use crate::harness::*;

/// Checks the turns that further mails add to the opening, and their diagnostics.
#[track_caller]
fn assert_plays(mails: &[(&str, &str)], turns: &str, codes: &[&str]) {
    let found = replayed(after_opening(mails));
    assert_eq!(
        found.state,
        replayed(format!("{RECORD}{turns}")).state,
        "{mails:?}"
    );
    assert_eq!(found.codes, codes, "{mails:?}");
}

#[test]
fn a_later_turn_decides_between_two_moves() {
    // Only after `n10-m9` is there a piece on m9.
    let mails = [
        ("Bo", "n10-m9"),
        ("Bo", "p12-l10"),
        ("Ana", "c7-e9"),
        ("Bo", "m9-l9"),
    ];
    assert_plays(&mails, "n10-m9 c7-e9 m9-l9", &["held-back"]);
    assert_plays(&mails[..3], "p12-l10 c7-e9", &["move-replaced"]);
}

#[test]
fn a_correction_beats_a_plain_move_and_that_beats_a_sentence() {
    let answer = ("Ana", "c7-e9");
    for (text, code) in [
        ("n10-m9\nsorry I meant p12-l10 there", "move-replaced"),
        ("p12-l10\nI nearly went n10-m9 there", "move-not-played"),
        ("p12-l10\nIf you play c5-e5, fine", "move-not-played"),
        ("p12-k10\nThat is illegal. p12-l10", "move-replaced"),
    ] {
        assert_plays(&[("Bo", text), answer], "p12-l10 c7-e9", &[code]);
    }
    let again = [
        ("Bo", "p12-l10"),
        ("Bo", "Did you get it? p12 to l10"),
        answer,
    ];
    assert_plays(&again, "p12-l10 c7-e9", &[]);
}

#[test]
fn an_illegal_move_that_was_answered_is_not_repaired() {
    let found = verdict(after_opening(&[("Bo", "p12 k10"), ("Ana", "c7-e9")]));
    assert_eq!(
        (&found["valid"], &found["turns"]),
        (&false.into(), &3.into())
    );
}

#[test]
fn prose_spoils_nothing() {
    for talk in [
        "{",
        "31 passes",
        "<bo@example.\norg>",
        "Position: hopeless",
        "R2-D2",
        "(if only",
    ] {
        let found = verdict(after_opening(&[("Bo", "p12-l10"), ("Ana", talk)]));
        assert_eq!(
            (&found["valid"], &found["turns"]),
            (&true.into(), &4.into()),
            "{talk}"
        );
    }
    let rules = replayed(thread(&["Rules: whatever you like.\nd6-e7", "n12-m11"]));
    assert_eq!((rules.turns, rules.codes), (2, vec!["tag-in-sentence"]));
    assert_plays(
        &[("Bo", "Shall we call it a draw?")],
        "",
        &["draw-mentioned"],
    );
}

#[test]
fn a_resignation_may_stand_alone() {
    assert_plays(&[("Bo", "Well played. I resign")], "G: resign", &[]);
    let dir = ScratchDir::with("game.ccn", RECORD);
    for reply in [
        "Well played, I resign.",
        "gg I resign",
        "Sorry, I have to resign",
    ] {
        dir.pipe("move game.ccn --from -", reply)
            .exits(1, "move game.ccn resign");
    }
}

#[test]
fn a_typed_move_may_be_spelt_as_in_a_message() {
    for words in [
        "p12 l10",
        "p12 to l10",
        "from p12 to l10",
        "p12l10",
        "'Morning! p12-l10'",
    ] {
        let dir = ScratchDir::with("game.ccn", RECORD);
        dir.run(&format!("move game.ccn {words}")).ok();
        assert_eq!(dir.read("game.ccn"), format!("{RECORD}   G: p12-n12-l10\n"));
    }
}

#[test]
fn a_stored_records_prose_keeps_its_meaning() {
    let found = replayed(format!(
        "{RECORD}Bo thought of p12 to l10 here.\n3. R: c7-e9\n"
    ));
    assert_eq!(
        (found.turns, found.codes),
        (3, vec!["move-not-played", "wrong-turn"])
    );
}

#[test]
fn an_answer_under_a_new_subject_belongs_to_its_game() {
    let later =
        mail("Bo", 4, 0, "Photos", "p12 to l10") + &mail("Ana", 5, 4, "Re: Photos", "c7-e9");
    let mailbox = after_opening(&[]) + &later;
    assert_eq!(replayed(&mailbox).turns, 5);
    let dir = ScratchDir::with("game.ccn", RECORD);
    dir.pipe("move game.ccn --from -", mailbox).ok();
    assert_eq!(replayed(dir.read("game.ccn")).turns, 5);
}

#[test]
fn a_withdrawn_move_in_an_old_quote_is_no_contradiction() {
    let reply = "p12-l10\n> b6-f8\n>> Oops, no. n12-m11\n>>> n10-m9\n>>>> d6-e7\n";
    let dir = ScratchDir::with("game.ccn", RECORD);
    dir.pipe("move game.ccn --from -", reply).ok();
    assert!(dir.read("game.ccn").ends_with("G: p12-n12-l10\n"));
}

#[test]
fn games_that_open_alike_stay_apart_under_their_titles() {
    let game = "1. d6-e7 n12-m11\n2. b6-f8 p12-l10\n";
    for title in [
        "Ana v NAME",
        "== Ana v NAME ==",
        "Ana v NAME, 2 November 2026",
    ] {
        let [one, other] = ["Bo", "Cy"].map(|name| title.replace("NAME", name));
        let archive = format!("{one}\n{game}\n{other}\n{game}3. c7-e9\n");
        for text in [mail("Kit", 1, 0, "Results", &archive), archive] {
            let turns: Vec<_> = verdicts(&text)
                .iter()
                .map(|game| game["turns"].clone())
                .collect();
            assert_eq!(turns, [4, 5], "{text}");
        }
    }
}

#[test]
fn a_reply_above_a_bare_rule_gets_a_warning() {
    assert_eq!(
        replayed("G: n12-m11\n\n-----\nR: d6-e7\n").codes,
        ["doubtful-order"]
    );
    assert!(replayed("R: d6-e7\n\n-----\nG: n12-m11\n").codes.is_empty());
    assert_eq!(
        replayed("c7-e9\n\nBo wrote:\nn12-m11\n\nAna wrote:\nd6-e7\n").turns,
        3
    );
}

#[test]
fn an_evaluation_sign_is_a_comment() {
    for sign in ["±", "=", "+=", "+/-", "∞"] {
        let text = format!("1. d6-e7 {sign} n12-m11 2. b6-f8 (2. c7-e9 {sign} n10-m9) p12-l10\n");
        let record = pipe("convert --to ccn", &text).ok();
        assert_eq!(replayed(&text).turns, 4, "{text}");
        assert_eq!(
            record.matches(&format!("{{{sign}}}")).count(),
            2,
            "{record}"
        );
    }
}

#[test]
fn of_two_moves_in_a_sentence_the_one_that_is_only_weighed_loses() {
    for text in [
        "p12-l10 instead of n13-m13",
        "so p12-l10 because n13-m13 is too slow",
    ] {
        assert_plays(
            &[("Bo", text), ("Ana", "c7-e9")],
            "p12-l10 c7-e9",
            &["move-not-played"],
        );
    }
    assert_plays(
        &[
            ("Bo", "Sorry if I am late but p12-l10 it is"),
            ("Ana", "c7-e9"),
        ],
        "p12-l10 c7-e9",
        &[],
    );
}

#[test]
fn a_musing_is_answered_neither_by_another_nor_by_a_resignation() {
    let musing = ("Bo", "Hm, n13-m13 is tempting");
    let mails = [
        musing,
        ("Ana", "then I would go c5-e5"),
        ("Bo", "p12-l10"),
        ("Ana", "c7-e9"),
    ];
    assert_plays(&mails, "p12-l10 c7-e9", &["move-not-played"]);
    assert_plays(
        &[musing, ("Ana", "I resign")],
        "R: resign",
        &["move-not-played"],
    );
}

#[test]
fn talk_after_the_end_changes_nothing() {
    let plan = ("Bo", "I had this lined up. n13-m13");
    let won = [("Bo", "p12-l10"), ("Ana", "I resign"), plan];
    assert_plays(&won, "p12-l10 R: resign", &["held-back"]);
    let draw = "[Result \"draw\"]";
    let drawn = [("Bo", "p12-l10"), ("Ana", draw), ("Bo", "I agree"), plan];
    assert_plays(&drawn, &format!("p12-l10\n{draw}"), &["held-back"]);
}

#[test]
fn a_withdrawn_move_is_not_written_even_if_its_correction_is_illegal() {
    let dir = ScratchDir::with("game.ccn", RECORD);
    dir.pipe("move game.ccn --from -", "p12-l10\nsorry I meant p12-k10\n")
        .exits(1, "nothing was added");
    assert_eq!(dir.read("game.ccn"), RECORD);
}

#[test]
fn a_sidebar_or_a_signature_on_a_page_plays_nothing() {
    for aside in [
        "<aside>n13-m13</aside>",
        "<div class=signature>n13-m13</div>",
    ] {
        let page = format!("<html><body><p>d6-e7<p>Bo<p>n12-m11</p>{aside}");
        assert_eq!(replayed(page).state, replayed("d6-e7 n12-m11").state);
    }
}

#[test]
fn a_score_is_no_move_in_index_names() {
    let found = replayed(thread(&[
        "[Coords \"index\"]\n7-16",
        "113 to 104",
        "2-7-29",
        "118-113-91",
        "2-1",
    ]));
    assert_eq!((found.turns, found.codes), (4, vec![]));
}

#[test]
fn each_post_with_its_own_pairing_is_its_own_game() {
    let first = mail("Kit", 1, 0, "Cup", "Ana v Bo\n1. d6-e7 n12-m11");
    let second = mail("Kit", 2, 1, "Cup", "Cy v Di\n1. d6-e7 n12-m11\n2. b6-f8");
    assert_eq!(verdicts(first + &second).len(), 2);
}

#[test]
fn a_second_move_after_a_lost_mail_is_no_correction() {
    let found = replayed(after_opening(&[]) + &mail("Ana", 5, 4, "Game", "R: c7-e9"));
    assert!(found.codes.contains(&"missing-turn"), "{found:?}");
}

#[test]
fn a_reply_is_held_against_the_end_of_the_record() {
    for (reply, status, words, turns) in [
        ("Sorry, I meant c7-e9 there", 1, "history-differs", 3),
        ("p12-l10\nYour n12-m11 and b6-f8 were fine.", 0, "", 4),
        ("p12-l10\n> b6-f8\n>> n10-m9\n>> Oops. n12-m11", 0, "", 4),
        (
            "<html><p>p12-l10<p>Bo<p>n12-m11<p>Ana<p>b6-f8",
            1,
            "move game.ccn p12-l10",
            3,
        ),
    ] {
        let dir = ScratchDir::with("game.ccn", RECORD);
        dir.pipe("move game.ccn --from -", reply)
            .exits(status, words);
        assert_eq!(replayed(dir.read("game.ccn")).turns, turns, "{reply}");
    }
}

#[test]
fn a_round_in_sentences_is_talk_if_the_game_cannot_go_on_from_it() {
    let mails = [
        ("Bo", "maybe p12-l10 then"),
        ("Ana", "and c7-e9 for me"),
        ("Bo", "p12-n12"),
        ("Ana", "c7-e9"),
    ];
    assert_plays(&mails, "p12-n12 c7-e9", &["move-not-played"]);
}

#[test]
fn a_page_gives_each_of_its_new_posts() {
    let post = |turn: &str| format!("<div><p>A member<p>2 days ago<p>Posts: 14<p>{turn}</div>");
    let posts = ["b6-f8", "p12 l10", "c7-e9", "n10-m9"].map(post).concat();
    let dir = ScratchDir::with("game.ccn", RECORD);
    dir.pipe("move game.ccn --from -", format!("<html><body>{posts}"))
        .ok();
    assert_eq!(replayed(dir.read("game.ccn")).turns, 6);
}

#[test]
fn a_forwarded_move_is_added_only_on_request() {
    let dir = ScratchDir::with("game.ccn", RECORD);
    dir.write(
        "chat.txt",
        "[09:00] Ana: b6-f8\n[09:05] Bo: [Forwarded from Cy]\np12-l10\n",
    );
    dir.run("move game.ccn --from chat.txt")
        .exits(1, "forwarded");
    dir.run("move game.ccn --from chat.txt --all").ok();
    assert_eq!(replayed(dir.read("game.ccn")).turns, 4);
}

#[test]
fn players_may_hedge_every_move() {
    let turns =
        ["d6-e7", "n12-m11", "b6-f8", "p12-l10"].map(|turn| format!("I might try {turn} now"));
    let found = replayed(thread(&[&turns[..], &["c7-e9".to_owned()]].concat()));
    assert_eq!((found.turns, found.codes), (5, vec![]));
}

#[test]
fn an_old_quote_is_not_taken_for_the_records_last_turn() {
    // Ana withdraws `c7-e9` in round 1, and plays it in round 2 after another slip.
    let sent = [
        ("Ana", "c7-e9"),
        ("Ana", "d6-e7"),
        ("Bo", "n12-m11\n> d6-e7\n>> c7-e9"),
        ("Bo", "Your go.\n> n12-m11\n\nNot:\n> c7-e9"),
        ("Ana", "c5-e5"),
        ("Ana", "c7-e9"),
        ("Bo", "n10-m9"),
    ];
    let mails = (1..)
        .zip(sent)
        .map(|(id, (from, body))| mail(from, id, id - 1, "Game", body));
    let dir = ScratchDir::with("game.ccn", RECORD.replace("b6-d6-f8", "c7-e9"));
    dir.pipe("move game.ccn --from -", mails.collect::<String>())
        .ok();
    assert_eq!(replayed(dir.read("game.ccn")).turns, 4);
}

#[test]
fn an_illegal_move_in_a_sentence_counts_once_it_is_answered() {
    let is_valid = |talk| {
        let mails = [("Bo", talk), ("Ana", "c7-e9"), ("Bo", "n10-m9")];
        verdict(after_opening(&mails))["valid"].clone()
    };
    assert_eq!(is_valid("going p12-k10 today"), false);
    assert_eq!(is_valid("p12-k10 would be nice"), true);
}
