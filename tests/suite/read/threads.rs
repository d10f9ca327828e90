//! Mail and forum threads.

use crate::harness::*;
use insta::assert_snapshot;

#[test]
fn verbose_lists_each_turn_with_its_message() {
    assert_snapshot!(run("check --verbose fixtures/mail/top-posted.mbox"));
}

#[test]
fn a_mailbox_becomes_a_clean_record() {
    assert_snapshot!(run("convert --to ccn fixtures/mail/top-posted.mbox"));
}

#[test]
fn an_altered_quote_shows_both_versions() {
    assert_snapshot!(pipe(
        "check",
        thread(&[
            "1. R: d6-e7",
            "1. G: n12-m11",
            "> 1. G: n12-m12\n\n2. R: b6-d6"
        ])
    ));
}

#[test]
fn an_error_names_the_message_and_shows_the_decoded_line() {
    let headers = "From: =?utf-8?q?Zo=C3=AB?= <z@example.org>\nDate: 2 Nov 2026 09:00:00 +0000\n";
    let encoding =
        "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n";
    assert_snapshot!(pipe(
        "check --quiet",
        format!("{headers}{encoding}\nR: d6=E2=80=93=\nf8\n")
    ));
}

#[test]
fn two_writings_of_one_move_count_once() {
    let found = verdict(thread(&[
        "d6-e7",
        "n12-m11",
        "b6-d6-f8",
        "> B6 -> F8\n\np12-l10",
    ]));
    assert_eq!((&found["turns"], codes(&found)), (&4.into(), vec![]));
}

#[test]
fn a_move_may_be_replaced_only_until_it_is_answered() {
    let first = mail("Ana", 1, 0, "Game", "1. R: d6-e7");
    let again = mail("Ana", 3, 1, "Re: Game", "1. R: d6-e6");
    let replaced = verdict(format!("{first}{again}"));
    assert_eq!(codes(&replaced), ["move-replaced"]);
    assert_eq!(replaced["position"], verdict("d6-e6")["position"]);
    let answer = mail("Bo", 2, 1, "Re: Game", "1. G: n12-m11");
    assert_eq!(
        replayed(format!("{first}{answer}{again}")).codes,
        ["history-differs"]
    );
}

#[test]
fn a_mailbox_holds_a_game_a_thread() {
    let mailbox = [
        mail("Ana", 1, 0, "First game", "d6-e7"),
        mail("Cy", 2, 0, "Lunch", "At noon?"),
        mail("Cy", 3, 0, "Second game", "d6-e6"),
        mail("Bo", 4, 1, "Something else", "n12-m11"),
    ];
    assert_eq!(
        verdicts(mailbox.concat())
            .iter()
            .map(|game| &game["turns"])
            .collect::<Vec<_>>(),
        [2, 1]
    );
}

#[test]
fn a_rematch_follows_a_finished_game() {
    let games = verdicts(thread(&[
        "1. R: d6-e7",
        "1. G: resign",
        "> 1. G: resign\n\n1. R: d6-e6",
    ]));
    assert_eq!(
        games
            .iter()
            .map(|game| (&game["turns"], &game["valid"]))
            .collect::<Vec<_>>(),
        [(&2.into(), &true.into()), (&1.into(), &true.into())]
    );
}

#[test]
fn reply_headers_in_a_cycle_do_no_harm() {
    let found = verdict(mail("Ana", 1, 2, "Game", "d6-e7") + &mail("Bo", 2, 1, "Game", "n12-m11"));
    assert_eq!((&found["turns"], codes(&found)), (&2.into(), vec![]));
}

#[test]
fn very_many_messages_that_each_quote_all_before() {
    let count = quick_or_thorough(40, 300);
    let shuffle = ["R: d6-e7", "G: n12-m11", "R: e7-d6", "G: m11-n12"];
    let mut bodies = vec![shuffle[0].to_owned()];
    for turn in 1..count {
        let earlier: String = bodies[turn - 1]
            .lines()
            .map(|line| format!(">{line}\n"))
            .collect();
        bodies.push(format!("{}\n{earlier}", shuffle[turn % 4]));
    }
    let found = verdict(thread(&bodies));
    assert_eq!(
        (&found["turns"], &found["messages"], codes(&found)),
        (&count.into(), &count.into(), vec![])
    );
}

#[test]
fn a_password_reaches_no_output() {
    // `diff` is quick to find the ruling that allows a pass, and slow to find that there is none.
    let illegal = quick_or_thorough("pass", "c7-g11");
    let spoiled = text_of("fixtures/mail/server-commands.mbox").replace("c7-e9", illegal);
    let pasted = "chinesecheckers set ana opensesame flip\nR: d6-e7 {chinesecheckers move 4 ana opensesame d6-e7}\n";
    for (input, command) in [&spoiled, pasted].into_iter().flat_map(|input| {
        [
            "check --verbose",
            "check --strict",
            "check --format json",
            "convert --to yaml",
            "fmt",
            "diff",
            "show",
        ]
        .map(|command| (input, command))
    }) {
        let said = pipe(command, input).to_string();
        assert!(
            said.len() > 40 && !said.contains("opensesame"),
            "{command}: {said}"
        );
    }
}

#[test]
fn our_own_output_is_safe_to_quote() {
    let commands = [
        "check",
        "check --format short",
        "show",
        "show --labels",
        "show --from red",
        "show --format markdown",
        "show --format bbcode",
        "diff",
        "diff - fast ruling-a",
    ];
    for coords in ["grid", "index", "rows"] {
        let record = run(&format!(
            "convert --to ccn --to-coords {coords} fixtures/ladder.ccn"
        ))
        .ok();
        for command in commands {
            let said = pipe(command, &record).out;
            for reply in [
                format!("{}\n{}\nThanks", quote(&record), quote(&said)),
                format!("{record}\n{said}"),
            ] {
                let found = replayed(&reply);
                assert_eq!((found.turns, found.codes), (6, vec![]), "{reply}");
            }
        }
    }
}

/// Checks that a text is the game `1. R: d6-e7 G: n12-m11`, with nothing to report.
#[track_caller]
fn assert_is_first_round(text: &str) {
    let found = replayed(text);
    assert_eq!(
        (found.state, found.codes),
        (replayed("d6-e7 n12-m11").state, vec![]),
        "{text}"
    );
}

#[test]
fn an_earlier_message_under_any_attribution() {
    for earlier in [
        "On Monday, November 2, 2026, 9:00 AM, Ana <ana@example.org>\nwrote:\n\nR: d6-e7",
        "---- On Mon, 02 Nov 2026 09:00:00 +0000 Ana <ana@example.org> wrote ----\nR: d6-e7",
        "In a message dated 11/2/2026 9:00:00 A.M., ana@example.org writes:\nR: d6-e7",
        "Ana wrote on 11/02/2026 09:00 AM:\nR: d6-e7",
        "-------- Original message --------From: Ana <ana@example.org> Date: 2/11/26\nR: d6-e7",
        "Ana wrote:\n| R: d6-e7",
        "    Ana> R: d6-e7",
    ] {
        assert_is_first_round(&mail(
            "Bo",
            2,
            1,
            "Re: Game",
            &format!("G: n12-m11\n\n{earlier}"),
        ));
    }
}

#[test]
fn forum_quotes_as_saved_or_copied() {
    for quote in [
        "<blockquote><cite>Ana wrote:</cite>R: d6-e7</blockquote>",
        "<gg-markup-quote><div>Ana wrote:</div>R: d6-e7</gg-markup-quote>",
        "<div class='quote'><div>Ana wrote:</div><div class='quotebody'>R: d6-e7</div></div>",
        "<div>Ana wrote:</div><div class=\"quotecontent\">R: d6-e7</div>",
    ] {
        assert_is_first_round(&format!(
            "<html><div>R: d6-e7</div><div>{quote}G: n12-m11</div>"
        ));
    }
    for quote in [
        "Ana said:\nR: d6-e7\nClick to expand...",
        "    Ana wrote: ↑Mon Nov 02, 2026\n    R: d6-e7\n",
        "[QUOTE=\"Ana, post: 7, member: 1\"]R: d6-e7[/QUOTE]",
        "[quote=\"Ana, post:1, topic:9\"]\nR: d6-e7\n[/quote]",
        "&gt; R: d6-e7\n",
    ] {
        assert_is_first_round(&format!("R: d6-e7\n\nBo\n{quote}\nG: n12-m11\n"));
    }
}

#[test]
fn html_counts_where_the_plain_text_is_a_stub() {
    for stub in ["", "This message needs an HTML viewer."] {
        assert_is_first_round(&format!(
            "From: bo@example.org\nContent-Type: multipart/alternative; boundary=b\n\n\
             --b\nContent-Type: text/plain\n\n{stub}\n--b\nContent-Type: text/html\n\n<p>d6-e7<p>n12-m11\n--b--\n"
        ));
    }
}

#[test]
fn a_filters_stamp_splits_no_thread() {
    for subject in [
        "EXTERNAL: Re: Game",
        "***SPAM*** Re: Game",
        "[club] AW: Game",
    ] {
        assert_is_first_round(
            &(mail("Ana", 1, 0, "Game", "d6-e7") + &mail("Bo", 2, 0, subject, "n12-m11")),
        );
    }
}

#[test]
fn a_digest_is_read_from_the_top() {
    let entry =
        |name, subject, turn| format!("From: {name}@example.org\nSubject: {subject}\n\n{turn}\n\n");
    let digest = entry("ana", "Game", "R: d6-e7") + &entry("bo", "Re: Game", "G: n12-m11");
    assert_is_first_round(&mail("List", 1, 0, "Digest", &digest));
}

#[test]
fn pasted_commands_part_by_board() {
    let command =
        |board, path| format!("chinesecheckers move {board} player{path} secret {path}\n");
    let games = verdicts(command(1, "d6-e7") + &command(2, "d6-e6") + &command(1, "n12-m11"));
    assert_eq!(
        games.iter().map(|game| &game["turns"]).collect::<Vec<_>>(),
        [2, 1]
    );
}

#[test]
fn a_late_tag_that_cannot_be_read_spoils_nothing() {
    let found = verdict(thread(&["d6-e7", "Seats: any you like\nn12-m11"]));
    assert_eq!(
        (&found["turns"], codes(&found)),
        (&2.into(), vec!["late-tag"])
    );
}

#[test]
fn an_illegal_turn_may_be_corrected_many_times_with_seats_unknown() {
    let shuffle = ["R: d6-e7 G: n12-m11", "R: e7-d6 G: m11-n12"];
    let rounds = (1..=20).map(|round| format!("{round}. {}\n", shuffle[(round + 1) % 2]));
    let record = format!("[Sets \"R+O G+B\"]\n{}", rounds.collect::<String>());
    let tries = (0..50).map(|each| format!("21. R: a5-i{}-k{}", 5 + each % 8, 5 + each / 8));
    let bodies = [record]
        .into_iter()
        .chain(tries)
        .chain(["21. R: d6-e7".to_owned()]);
    let mailbox: String = (1..)
        .zip(bodies)
        .map(|(id, body)| mail("Ana", id, id - 1, "Game", &body))
        .collect();
    let found = verdict(mailbox);
    assert_eq!(
        (&found["valid"], &found["turns"]),
        (&true.into(), &41.into())
    );
}
