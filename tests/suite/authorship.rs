//! A message speaks for its author: in threads, and through `move --from`.

use crate::harness::*;
use crate::threads::{mail, thread};
use insta::assert_snapshot;

const OPENING: [&str; 3] = ["R: d6-e7", "G: n12-m11", "R: b6-d6-f8"];
const RECORD: &str =
    "[Red \"Ana\"]\n[Green \"Bo\"]\n\n1. R: d6-e7\n   G: n12-m11\n2. R: b6-d6-f8\n";

/// The opening between Ana and Bo, and then further mails, each from someone.
fn after_opening(mails: &[(&str, &str)]) -> String {
    let each = (4..).zip(mails);
    let more = each.map(|(id, (from, body))| mail(from, id, id - 1, "Game", body));
    thread(&OPENING) + &more.collect::<String>()
}

#[track_caller]
fn gives(mails: &[(&str, &str)], more_turns: &str, warnings: &[&str]) {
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
        gives(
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
    gives(&mails, "p12-l10 c5-e5 n10-m9", &["held-back"]);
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
    gives(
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
    gives(&mails, "p12-l10 c7-e9 n10-m9", &["wrong-author"]);
}

#[test]
fn a_spectators_move_counts_until_the_player_gives_one() {
    gives(&[("Kit", "n10-m9")], "n10-m9", &["wrong-author"]);
    gives(
        &[("Kit", "n10-m9"), ("Bo", "p12-l10")],
        "p12-l10",
        &["wrong-author"],
    );
    gives(
        &[("Kit", "2. G: n10-m9"), ("Bo", "2. G: p12-l10")],
        "p12-l10",
        &["wrong-author"],
    );
    gives(
        &[("Bo", "p12-l10"), ("Kit", "n10-m9")],
        "p12-l10",
        &["held-back"],
    );
    gives(
        &[("Kit", "R: resign"), ("Bo", "p12-l10")],
        "p12-l10",
        &["wrong-author"],
    );
}

#[test]
fn a_players_own_illegal_move_is_still_an_error() {
    assert_eq!(
        codes(&verdict(after_opening(&[("Bo", "c7-e9")]))),
        ["not-your-piece"]
    );
}

#[test]
fn a_move_in_a_sentence_yields_to_a_plain_one() {
    let doubt = ("Bo", "n10-m9 ist leider schlecht, ich überlege noch.");
    gives(&[doubt], "n10-m9", &["doubtful-move"]);
    gives(&[doubt, ("Bo", "p12-l10")], "p12-l10", &["move-replaced"]);
}

#[test]
fn a_result_in_ones_own_favour_is_a_claim() {
    let (win, draw) = (
        "[Result \"G\"]\n[Termination \"time\"]",
        "[Result \"draw\"]",
    );
    gives(&[("Bo", win)], "", &["result-claimed"]);
    gives(
        &[("Bo", win), ("Ana", &quote(win))],
        "",
        &["result-claimed"],
    );
    gives(
        &[("Bo", win), ("Ana", "Agreed? Never.")],
        "",
        &["result-claimed"],
    );
    gives(&[("Bo", win), ("Ana", "I agree, sorry.")], win, &[]);
    gives(&[("Ana", win)], win, &[]);
    gives(&[("Referee", win)], win, &[]);
    gives(&[("Ana", draw), ("Bo", draw)], draw, &[]);
    gives(
        &[("Ana", draw), ("Bo", "p12-l10")],
        "p12-l10",
        &["result-claimed"],
    );
    gives(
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
    gives(&[offer], "p12-l10", &[]);
    gives(&[offer, ("Ana", "c5-e5")], "p12-l10 c5-e5", &[]);
    gives(&[offer, ("Ana", "c7-e9")], "p12-l10 c7-e9 n10-m9", &[]);
    gives(
        &[offer, ("Ana", "c7-e9"), ("Bo", "n10-m9")],
        "p12-l10 c7-e9 n10-m9",
        &[],
    );
    gives(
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
    gives(&mails, "p12-l10", &["held-back"]);
}

#[test]
fn a_later_conditional_line_replaces_one_for_the_same_turn() {
    let (old, new) = ("(if G: p12-l10 R: c7-e9)", "(if G: p12-l10 R: c5-e5)");
    let mails = [("Ana", old), ("Ana", new), ("Bo", "p12-l10")];
    gives(&mails, "p12-l10 c5-e5", &[]);
    let (desk, _) = receive(&after_opening(&mails[..1]));
    desk.pipe("move 'our game.ccn' --from -", after_opening(&mails[..2]))
        .ok();
    desk.pipe("move 'our game.ccn' --from -", "p12-l10\nn10-m9\n")
        .ok();
    let wanted = verdict(format!("{RECORD}p12-l10 c5-e5 n10-m9"));
    assert_eq!(play(&verdict(desk.read("our game.ccn"))), play(&wanted));
    receive(old).1.fails(1, "--from reply.txt --all");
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
        codes(&verdict(thread(&["1. R: d6-e7", "2. G: n12-m11"]))),
        ["wrong-round"]
    );
    let counted = thread(&["1. R: d6-e7", "2. G: n12-m11", "3. R: b6-f8"]);
    assert_eq!(codes(&verdict(counted)), [""; 0]);
}

#[test]
fn a_late_move_in_the_first_round_is_no_rematch() {
    let record = "[Result \"draw\"]\n[Termination \"agreed\"]\n1. R: d6-e7\n";
    let desk = Desk::with("game.ccn", record);
    let run = desk.pipe("move game.ccn --from -", "1. G: n12-m11\n");
    assert!(!run.fails(1, "game-over").err.contains("starts another"));
    assert_eq!(desk.read("game.ccn"), record);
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

/// Runs `move --from` on a fresh record, and gives the desk and the run.
fn receive(reply: &str) -> (Desk, Run) {
    let desk = Desk::with("our game.ccn", RECORD);
    desk.write("reply.txt", reply);
    let run = desk.run("move 'our game.ccn' --from reply.txt");
    (desk, run)
}

fn turns(desk: &Desk) -> u64 {
    replayed(desk.read("our game.ccn")).turns
}

#[test]
fn what_is_held_back_comes_with_the_command_that_accepts_it() {
    for (reply, certain, all) in [
        ("p12-l10\nc7-e9\n".to_owned(), 4, 5),
        (format!("{RECORD}G: p12-l10\n3. R: c7-e9\n"), 4, 5),
        ("p12-l10 ist leider schlecht.\n".to_owned(), 3, 4),
        ("I thought of p12-l10 today.\n".to_owned(), 3, 4),
        (after_opening(&[("Bo", "p12-l10\nc7-e9")]), 4, 5),
        (after_opening(&[("Kit", "p12-l10")]), 3, 4),
        (mail("Kit", 4, 3, "Game", "G: resign"), 3, 4),
        (
            mail(
                "Bo",
                4,
                3,
                "Game",
                "2. G: n10-m9\nSorry, I meant:\n2. G: p12-l10",
            ),
            3,
            4,
        ),
        ("n10-m9\nOops, I meant:\np12-l10\n".to_owned(), 3, 4),
        (
            mail("Bo", 6, 5, "Game", "G: n10-m9\n> R: c7-e9\n>> G: p12-l10"),
            4,
            6,
        ),
    ] {
        let (desk, run) = receive(&reply);
        assert_eq!((run.status, turns(&desk)), (1, certain), "{reply}{run}");
        let (_, command) = run.err.split_once("run: sternhalma ").unwrap();
        let command = command.lines().next().unwrap();
        desk.run(command).ok();
        assert_eq!(turns(&desk), all, "{reply}");
    }
}

#[test]
fn the_plain_move_of_a_reply_wins_over_its_talk() {
    for reply in [
        "n10-m9 wäre schlecht.\nMein Zug: p12-l10\n",
        "G: resign? Never!\np12-l10\n",
    ] {
        let (desk, run) = receive(reply);
        assert!(
            run.status == 0 && !run.err.contains("to accept it"),
            "{run}"
        );
        assert!(
            desk.read("our game.ccn").ends_with("G: p12-n12-l10\n"),
            "{reply}"
        );
    }
    let run = receive("~~n10-m9~~ p12-l10\n")
        .1
        .fails(1, "game.ccn' p12-l10");
    assert!(!run.err.contains("game.ccn' n10-m9"), "{run}");
}

#[test]
fn a_reply_cannot_prepare_its_readers_turn() {
    let body = "(if G: p12-l10 R: resign)\np12-l10\n";
    for reply in [body.to_owned(), mail("Bo", 4, 3, "Game", body)] {
        let (desk, run) = receive(&reply);
        run.fails(1, "prepares a turn for another player");
        assert_eq!(turns(&desk), 4);
    }
}

#[test]
fn a_move_from_someone_whom_the_record_does_not_name_gets_a_warning() {
    receive(&mail("Kit", 4, 3, "Game", "p12-l10"))
        .1
        .fails(0, "wrong-author");
    let (_, run) = receive(&mail("Bobby", 4, 3, "Game", "p12-l10"));
    assert_eq!(run.err, "note: `p12-l10` was sent by Bobby\n");
}

#[test]
fn a_reply_says_who_sent_each_turn() {
    let (_, run) = receive(&after_opening(&[("Bo", "p12-l10\nc7-e9")]));
    assert_snapshot!(run.err);
}

#[test]
fn a_reply_ends_the_game_only_against_its_sender() {
    let over = |desk: &Desk| verdict(desk.read("our game.ccn"))["over"].clone();
    let result = |winner| format!("[Result \"{winner}\"]\n[Termination \"agreed\"]\n");
    let (desk, run) = receive(&mail("Bo", 4, 3, "Game", &result("G")));
    assert_eq!((run.status, over(&desk)), (1, false.into()));
    desk.run("move 'our game.ccn' --from reply.txt --all").ok();
    assert_eq!(over(&desk), true);
    let (desk, run) = receive(&mail("Bo", 4, 3, "Game", &result("R")));
    assert_eq!((run.status, over(&desk)), (0, true.into()));
}

#[test]
fn a_whole_mailbox_adds_what_is_new() {
    let new = [("Bo", "p12-l10"), ("Ana", "c7-e9"), ("Bo", "n10-m9")];
    let other_game = mail("Cy", 20, 0, "Cup", "d6-e6") + &mail("Ana", 21, 20, "Cup", "n12-m12");
    let whole = after_opening(&new).replace("R: ", "").replace("G: ", "");
    let only_received =
        mail("Bo", 2, 1, "Game", "n12-m11") + &mail("Bo", 4, 3, "Re: Game", "p12-l10");
    for (mailbox, length) in [
        (whole.clone(), 6),
        (other_game + &whole, 6),
        (only_received, 4),
    ] {
        let (desk, run) = receive(&mailbox);
        assert_eq!((run.status, turns(&desk)), (0, length), "{run}");
        desk.run("move 'our game.ccn' --from reply.txt")
            .fails(0, "no new turn");
    }
    let altered = after_opening(&new).replace("G: n12-m11", "G: n12-m12");
    let altered = altered.replace("R: d6-e7", "[Green \"Bo\"]\nR: d6-e7");
    receive(&altered).1.fails(1, "history-differs");
}

#[test]
fn the_same_reply_twice_adds_nothing() {
    for reply in [
        "1. G: n12-m11\n",
        "> d6-e7\n\nn12-m11\n",
        "My move: n12-m11\n",
        "2. G: n12-m11\n",
        "[09:00] <Bo> n12-m11\n",
    ] {
        let desk = Desk::with("game.ccn", "1. R: d6-e7\n");
        desk.pipe("move game.ccn --from -", reply).ok();
        desk.pipe("move game.ccn --from -", reply)
            .fails(0, "no new turn");
        assert_eq!(desk.read("game.ccn"), "1. R: d6-e7\n   G: n12-m11\n");
    }
    let (desk, _) = receive("p12-l10\nc7-e9\n");
    desk.run("move 'our game.ccn' --from reply.txt")
        .fails(1, "held-back");
    assert_eq!(turns(&desk), 4);
}

#[test]
fn a_reply_with_another_history_is_refused() {
    let (desk, run) = receive("> 2. R: c7-e9\n\n2. G: p12-l10\n");
    run.fails(1, "was `b6-d6-f8`, but is given here as `c7-e9`");
    assert_eq!(desk.read("our game.ccn"), RECORD);
}

#[test]
fn a_reply_between_other_players_gets_a_warning() {
    receive("[Red \"Cy\"]\n2. G: p12-l10\n")
        .1
        .fails(0, "`Cy` for Red");
}

#[test]
fn a_folder_of_messages_is_one_reply() {
    let desk = Desk::with("game.ccn", "d6-e7\n");
    desk.write("replies/1.txt", "1. G: n12-m11\n");
    desk.write("replies/2.txt", "2. R: b6-f8\n");
    desk.run("move game.ccn --from replies --thread --all").ok();
    assert_eq!(verdict(desk.read("game.ccn"))["turns"], 3);
}
