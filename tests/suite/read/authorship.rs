//! In a thread, a message counts only for the turns of its author.

use crate::harness::*;

const OPENING: [&str; 3] = ["R: d6-e7", "G: n12-m11", "R: b6-d6-f8"];
pub const RECORD: &str =
    "[Red \"Ana\"]\n[Green \"Bo\"]\n\n1. R: d6-e7\n   G: n12-m11\n2. R: b6-d6-f8\n";

/// The opening between Ana and Bo, and then further mails, each from someone.
pub fn after_opening(mails: &[(&str, &str)]) -> String {
    let each = (4..).zip(mails);
    let more = each.map(|(id, (from, body))| mail(from, id, id - 1, "Game", body));
    thread(&OPENING) + &more.collect::<String>()
}

#[track_caller]
fn assert_thread_gives(mails: &[(&str, &str)], more_turns: &str, warnings: &[&str]) {
    let found = replayed(after_opening(mails));
    let wanted = replayed(format!("{RECORD}{more_turns}"));
    assert_eq!(found.codes, warnings, "{mails:?}");
    assert_eq!(found.state, wanted.state, "{mails:?}");
}

#[test]
fn nothing_is_played_after_the_authors_own_turn() {
    for more in [
        "c7-e9",
        "Your best:\nR: c7-e9\nG: n10-m9",
        "R: resign",
        "--- then ---\n3. R: c7-e9",
    ] {
        assert_thread_gives(
            &[("Bo", &format!("2. G: p12-l10\n{more}"))],
            "p12-l10",
            &["held-back"],
        );
    }
}

#[test]
fn a_guess_is_no_history_when_it_is_quoted() {
    let guess = "G: p12-l10\nR: c7-e9";
    let answer = format!("R: c5-e5\n{}", quote(guess));
    let next = format!("G: n10-m9\n{}", quote(&answer));
    let mails = [("Bo", guess), ("Ana", &answer), ("Bo", &next)];
    assert_thread_gives(&mails, "p12-l10 c5-e5 n10-m9", &["held-back"]);
}

#[test]
fn a_restatement_ends_at_its_authors_turn() {
    let restated = format!("{}\nG: p12-l10\nR: c7-e9", OPENING.join("\n"));
    let found = verdict(after_opening(&[("Bo", &restated)]));
    assert_eq!(
        (&found["turns"], codes(&found)),
        (&4.into(), vec!["held-back"])
    );
    // It may carry the turns of mails that are lost, but of no others in silence.
    let longer = format!("{restated}\nG: n10-m9");
    assert_thread_gives(
        &[("Bo", &longer)],
        "p12-l10 c7-e9 n10-m9",
        &["wrong-author"],
    );
    let found = verdict(thread(&OPENING) + &mail("Bo", 6, 5, "Re: Game", &longer));
    assert_eq!((&found["turns"], codes(&found)), (&6.into(), vec![]));
}

#[test]
fn a_forged_quote_plays_nobodys_move_in_silence() {
    let mails = [("Bo", "G: p12-l10"), ("Bo", "> R: c7-e9\nG: n10-m9")];
    assert_thread_gives(&mails, "p12-l10 c7-e9 n10-m9", &["wrong-author"]);
}

#[test]
fn a_spectators_move_counts_until_the_player_gives_one() {
    assert_thread_gives(&[("Kit", "n10-m9")], "n10-m9", &["wrong-author"]);
    assert_thread_gives(
        &[("Kit", "n10-m9"), ("Bo", "p12-l10")],
        "p12-l10",
        &["wrong-author"],
    );
    assert_thread_gives(
        &[("Kit", "2. G: n10-m9"), ("Bo", "2. G: p12-l10")],
        "p12-l10",
        &["wrong-author"],
    );
    assert_thread_gives(
        &[("Bo", "p12-l10"), ("Kit", "n10-m9")],
        "p12-l10",
        &["held-back"],
    );
    assert_thread_gives(
        &[("Kit", "R: resign"), ("Bo", "p12-l10")],
        "p12-l10",
        &["held-back"],
    );
}

#[test]
fn a_players_own_illegal_move_is_still_an_error() {
    assert_eq!(
        replayed(after_opening(&[("Bo", "c7-e9")])).codes,
        ["not-your-piece"]
    );
}

#[test]
fn a_move_in_a_sentence_yields_to_a_plain_one() {
    let doubt = ("Bo", "n10-m9 ist leider schlecht, ich überlege noch.");
    assert_thread_gives(&[doubt], "", &["move-not-played"]);
    assert_thread_gives(&[doubt, ("Bo", "p12-l10")], "p12-l10", &["move-not-played"]);
}

#[test]
fn a_result_in_ones_own_favour_is_a_claim() {
    let win = "[Result \"G\"]\n[Termination \"time\"]";
    let draw = "[Result \"draw\"]";
    assert_thread_gives(&[("Bo", win)], "", &["result-claimed"]);
    assert_thread_gives(
        &[("Bo", win), ("Ana", &quote(win))],
        "",
        &["result-claimed"],
    );
    assert_thread_gives(
        &[("Bo", win), ("Ana", "Agreed? Never.")],
        "",
        &["result-claimed"],
    );
    assert_thread_gives(&[("Bo", win), ("Ana", "I agree, sorry.")], win, &[]);
    assert_thread_gives(&[("Ana", win)], win, &[]);
    assert_thread_gives(&[("Referee", win)], win, &[]);
    assert_thread_gives(&[("Ana", draw), ("Bo", draw)], draw, &[]);
    assert_thread_gives(
        &[("Ana", draw), ("Bo", "p12-l10")],
        "p12-l10",
        &["result-claimed"],
    );
    assert_thread_gives(
        &[("Bo", &format!("{win}\n{}", OPENING.join("\n")))],
        "",
        &["result-claimed"],
    );
    let whole = verdict(mail("Bo", 1, 0, "Game", &format!("{RECORD}{win}")));
    assert_eq!((&whole["over"], codes(&whole)), (&true.into(), vec![]));
}

#[test]
fn a_conditional_line_counts_once_it_is_played_into() {
    let offer = ("Bo", "G: p12-l10 (if R: c7-e9 G: n10-m9)");
    assert_thread_gives(&[offer], "p12-l10", &[]);
    assert_thread_gives(&[offer, ("Ana", "c5-e5")], "p12-l10 c5-e5", &[]);
    assert_thread_gives(&[offer, ("Ana", "c7-e9")], "p12-l10 c7-e9 n10-m9", &[]);
    assert_thread_gives(
        &[offer, ("Ana", "c7-e9"), ("Bo", "n10-m9")],
        "p12-l10 c7-e9 n10-m9",
        &[],
    );
    assert_thread_gives(
        &[offer, ("Ana", "c7-e9 n10-m9 c5-e5")],
        "p12-l10 c7-e9 n10-m9 c5-e5",
        &[],
    );
    let broken = verdict(after_opening(&[offer, ("Ana", "c7-e9"), ("Bo", "n11-m12")]));
    assert_eq!(codes(&broken), ["history-differs"]);
}

#[test]
fn a_conditional_line_binds_only_its_author() {
    let mails = [("Bo", "(if G: p12-l10 R: c7-e9)"), ("Bo", "p12-l10")];
    assert_thread_gives(&mails, "p12-l10", &["held-back"]);
}

#[test]
fn a_later_conditional_line_replaces_one_for_the_same_turn() {
    let old = "(if G: p12-l10 R: c7-e9)";
    let new = "(if G: p12-l10 R: c5-e5)";
    let mails = [("Ana", old), ("Ana", new), ("Bo", "p12-l10")];
    assert_thread_gives(&mails, "p12-l10 c5-e5", &[]);
}

#[test]
fn turns_on_both_sides_of_a_prepared_answer_show_their_player() {
    let found = verdict(thread(&[
        "d6-e7 (if G: n12-m11 R: b6-f8)",
        "n12-m11\np12-l10",
    ]));
    assert_eq!(
        (&found["turns"], &found["players"]["G"]),
        (&4.into(), &"Bo".into())
    );
}

#[test]
fn a_second_turn_numbered_two_may_follow_a_lost_round() {
    assert_eq!(
        replayed(thread(&["1. R: d6-e7", "2. G: n12-m11"])).codes,
        ["wrong-round"]
    );
    let counted = thread(&["1. R: d6-e7", "2. G: n12-m11", "3. R: b6-f8"]);
    assert_eq!(replayed(counted).codes, [""; 0]);
}

#[test]
fn an_alternative_travels_with_its_turn() {
    let mailbox = after_opening(&[("Bo", "G: p12-l10 (G: n10-m9)")]);
    assert_eq!(verdict(mailbox)["lines"], 1);
}

#[test]
fn a_list_gives_everyone_one_address() {
    let mailbox = after_opening(&[("Bo", "My move: resign")]);
    let listed = ["ana@", "bo@"]
        .iter()
        .fold(mailbox, |text, user| text.replace(user, "club@"));
    let found = verdict(listed.replace(" <club", " via Club <club"));
    assert_eq!(
        (codes(&found), &found["players"]["G"]),
        (vec![], &"Bo".into())
    );
    assert_eq!(found["places"][0]["colours"][0], "R");
}

#[test]
fn replies_to_one_announcement_between_different_people() {
    let to = |name: &str, mail: String| {
        mail.replace(
            "Subject:",
            &format!("To: {name} <{}@example.org>\nSubject:", name.to_lowercase()),
        )
    };
    let mailbox = [
        to(
            "Club",
            mail("Referee", 1, 0, "Round one", "[Rules \"fast\"]"),
        ),
        to("Bo", mail("Ana", 2, 1, "Re: Round one", "d6-e7")),
        to("Cy", mail("Ana", 3, 1, "Re: Round one", "d6-e6")),
        to("Ana", mail("Bo", 4, 1, "Re: Round one", "n12-m11")),
    ];
    let games = verdicts(mailbox.concat());
    let summary: Vec<_> = games
        .iter()
        .map(|game| (game["turns"].clone(), game["rules"].clone()))
        .collect();
    let rules = &verdict("[Rules \"fast\"]")["rules"];
    assert_eq!(
        summary,
        [(2.into(), rules.clone()), (1.into(), rules.clone())]
    );
}
