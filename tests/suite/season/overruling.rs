//! A thread's record overrules the thread.

use super::field_of_each;
use crate::harness::*;
use serde_json::{Value, json};

const SPLIT: &str = "convert league.mbox --split --out-dir games";
const RECORD: &str = "games/Game.ccn";

/// The turns of a fixture's game, each with its round and colour, or bare.
fn turns(is_numbered: bool) -> Vec<String> {
    let text = text_of("fixtures/games/standard.ccn");
    let paths = text.lines().filter_map(|line| line.rsplit_once(": "));
    let turn = |(index, (_, path)): (usize, (_, &str))| match is_numbered {
        true => format!("{}. {}: {path}", index / 2 + 1, ["R", "G"][index % 2]),
        false => path.to_owned(),
    };
    paths.take(40).enumerate().map(turn).collect()
}

fn split(mailbox: &str) -> ScratchDir {
    let dir = ScratchDir::with("league.mbox", mailbox);
    dir.run(SPLIT).ok();
    dir
}

/// The one game that the records and the mailbox give together.
#[track_caller]
fn together(dir: &ScratchDir) -> Value {
    let run = dir.run("check games league.mbox --format json");
    let [game] = &run.json_lines()[..] else {
        panic!("{run}")
    };
    game.clone()
}

fn codes(game: &Value) -> Vec<String> {
    let found = game["diagnostics"].as_array().unwrap().iter();
    found
        .map(|one| {
            format!(
                "{} {}",
                one["severity"].as_str().unwrap(),
                one["code"].as_str().unwrap()
            )
        })
        .collect()
}

#[test]
fn a_lost_or_illegal_turn_is_mended_wherever_it_is() {
    for is_numbered in [true, false] {
        let right = turns(is_numbered);
        let wanted = game_state(&verdict(thread(&right)));
        for at in (1..right.len()).step_by(quick_or_thorough(13, 1)) {
            let illegal = format!("{}-m5", right[at].split('-').next().unwrap());
            for (wrong, noted) in [
                ("Sorry, no time.", vec![]),
                (&illegal, vec!["note overruled"]),
            ] {
                let mut sent = right.clone();
                sent[at] = wrong.to_owned();
                let dir = split(&thread(&sent[..at]));
                dir.write("league.mbox", thread(&sent));
                dir.run(&format!("move {RECORD} '{}'", right[at])).ok();
                let game = together(&dir);
                assert_eq!(game_state(&game), wanted, "{at}: {wrong}");
                assert_eq!(codes(&game), noted, "{at}: {wrong}");
            }
        }
    }
}

#[test]
fn the_help_under_an_error_leads_to_a_mended_game() {
    let mut sent = turns(true);
    let lost = [sent[20].clone(), sent[31].clone()];
    (sent[20], sent[31]) = Default::default();
    let dir = ScratchDir::with("league.mbox", thread(&sent));
    let split = "sternhalma convert --split --out-dir games league.mbox";
    dir.run("check league.mbox").exits(1, split);
    dir.run("end league.mbox --draw").exits(2, split);
    dir.run(SPLIT)
        .exits(0, "run: sternhalma move games/Game.ccn MOVE");
    dir.run(&format!("move {RECORD} '{}'", lost[0])).ok();

    let update = "move games/Game.ccn --from league.mbox";
    dir.run("check league.mbox games").exits(1, update);
    dir.run(SPLIT).exits(
        0,
        &format!("to add its 10 later turns, run: sternhalma {update}"),
    );
    dir.run(update)
        .exits(1, "Green's turn in round 16 is missing");
    dir.run(&format!("move {RECORD} '{}'", lost[1])).ok();
    assert_eq!(together(&dir)["turns"], 40);
    dir.run(update).ok();
    assert_eq!(verdict(dir.read(RECORD))["turns"], 40);
}

#[test]
fn a_result_stands_whatever_is_sent_later() {
    let sent = turns(true);
    let dir = split(&thread(&sent[..3]));
    dir.run(&format!("end {RECORD} --winner Ana --by time"))
        .ok();
    let late = [&sent[..4], &["[Result \"G\"]\nR: resign".to_owned()]].concat();
    dir.write("league.mbox", thread(&late));
    let game = together(&dir);
    assert_eq!(
        json!([game["turns"], game["tags"]["Result"], game["messages"]]),
        json!([3, "R", 5])
    );
    assert_eq!(codes(&game), ["note overruled"]);
    dir.write("league.mbox", thread(&sent[..9]));
    assert_eq!(
        codes(&together(&dir)),
        ["note overruled", "warning overruled"]
    );
}

#[test]
fn every_command_takes_them_as_one_game_in_any_order_and_form() {
    let sent = turns(true);
    let dir = split(&thread(&sent[..3]));
    dir.run(&format!("move {RECORD} '{}'", sent[3])).ok();
    dir.write("league.mbox", thread(&sent[..7]));
    dir.run(&format!(
        "convert {RECORD} --to yaml --to-coords rows -o rows.yaml"
    ))
    .ok();
    dir.run(&format!("convert {RECORD} --to json -o copy.json"))
        .ok();
    (1..=7).for_each(|id| {
        dir.write(
            &format!("mails/{id}.eml"),
            mail(
                ["Bo", "Ana"][id as usize % 2],
                id,
                id - 1,
                "Game",
                &sent[id as usize - 1],
            ),
        )
    });
    for (inputs, piped) in [
        ("games league.mbox", ""),
        ("league.mbox games league.mbox", ""),
        ("rows.yaml league.mbox", ""),
        ("copy.json games league.mbox", ""),
        ("games - --unique", "league.mbox"),
        ("league.mbox -", RECORD),
        ("--thread mails games", ""),
    ] {
        let input = if piped.is_empty() {
            String::new()
        } else {
            dir.read(piped)
        };
        let listed = dir.pipe(&format!("list --format json {inputs}"), input);
        assert_eq!(field_of_each(&listed, "turns"), json!([7]), "{inputs}");
    }
    let converted = dir.run("convert games league.mbox --to json").ok();
    assert_eq!(verdict(converted)["turns"], 7);
    assert!(dir.run("stats games league.mbox").ok().contains("1 game:"));
    dir.write("games/league.mbox", dir.read("league.mbox"));
    assert_eq!(
        dir.run("diff games fast --format json").json_lines().len(),
        1
    );
}

#[test]
fn two_different_records_of_one_thread_are_refused() {
    let dir = split(&thread(&turns(true)[..3]));
    dir.write("games/old.ccn", dir.read(RECORD));
    dir.run(&format!("end {RECORD} --draw")).ok();
    dir.run("stats games league.mbox")
        .exits(2, "are different records of one thread");
    dir.run("stats games").ok();
}

#[test]
fn a_players_correction_changes_only_a_record_that_nobody_has_edited() {
    let opening = thread(&["d6-e7", "n12-m11"]);
    let dir = split(&opening);
    dir.write(
        "league.mbox",
        opening + &mail("Bo", 3, 2, "Re: Game", "Sorry, I meant:\nn10-m9"),
    );
    let corrected = together(&dir);
    assert_eq!(game_state(&corrected), game_state(&verdict("d6-e7 n10-m9")));
    dir.run(&format!("move {RECORD} --comment 'this stands'"))
        .ok();
    assert_eq!(
        game_state(&together(&dir)),
        game_state(&verdict("d6-e7 n12-m11"))
    );
    assert_eq!(codes(&together(&dir)), ["warning overruled"]);
}

#[test]
fn the_later_part_of_a_thread_finds_the_record_of_its_start() {
    let sent = turns(true);
    let dir = split(&thread(&sent[..4]));
    let whole = thread(&sent[..8]);
    let later = &whole[thread(&sent[..4]).len()..];
    dir.write(
        "league.mbox",
        later.replace(
            "In-Reply-To: <4@",
            "References: <1@example.org>\nIn-Reply-To: <4@",
        ),
    );
    assert_eq!(together(&dir)["turns"], 8);
    // So does a new thread that goes on from the record itself.
    let resumed = mail("Ana", 9, 0, "Again", &(dir.read(RECORD) + &sent[4]));
    dir.write("league.mbox", thread(&sent[..4]) + &resumed);
    assert_eq!(together(&dir)["turns"], 5);
}

#[test]
fn the_record_of_a_thread_that_joins_a_mended_game_is_no_game_of_its_own() {
    let sent = turns(true);
    let rest =
        mail("Ana", 6, 0, "New phone", &sent[4]) + &mail("Bo", 7, 6, "Re: New phone", &sent[5]);
    let dir = split(&(thread(&sent[..3]) + &rest));
    dir.run(&format!("move {RECORD} '{}'", sent[3])).ok();
    assert_eq!(together(&dir)["turns"], 6);
    dir.run(SPLIT).exits(
        0,
        "New-phone.ccn go on with league.mbox, so that file can be deleted",
    );
}

#[test]
fn a_warning_about_a_turn_is_not_lost_by_copying_the_turn() {
    let mailbox = thread(&["d6-e7", "n12-m11", "b6-f8"])
        + &mail("Ana", 4, 3, "Re: Game", "G: p12-l10")
        + &mail("Ana", 5, 4, "Re: Game", "c7-e9");
    let dir = ScratchDir::with("league.mbox", mailbox);
    dir.run(SPLIT).exits(0, "warning[wrong-author]");
    assert_eq!(codes(&together(&dir)), ["warning wrong-author"]);
}

#[test]
fn a_record_settles_what_its_thread_disputes() {
    for dispute in [
        "2. R: b6-f8\n> 1. R: d6-e6 G: n12-m11",
        "[Rules \"fast\"]\n2. R: b6-f8",
    ] {
        let dir = split(&thread(&[
            "1. R: d6-e7",
            "1. G: n12-m11",
            dispute,
            "2. G: p12-l10",
        ]));
        dir.run("check league.mbox").exits(1, "error");
        let game = together(&dir);
        assert_eq!(
            json!([game["valid"], game["turns"], game["rules"]]),
            json!([true, 4, "standard"]),
            "{game}"
        );
    }
}

#[test]
fn an_invalid_record_is_the_game_with_its_own_error() {
    let dir = split(&thread(&["d6-e7", "n12-m11", "b6-f8"]));
    dir.write(RECORD, dir.read(RECORD).replace("n12-m11", "n12-k9"));
    let run = dir
        .run("check games league.mbox")
        .exits(1, "games/Game.ccn, round 1, Green");
    assert!(
        !run.err.contains("--from") && !run.out.contains("games:"),
        "{run}"
    );
}

#[test]
fn the_tag_tells_apart_games_that_open_alike() {
    let table = |first: u32, subject, answer| {
        mail("Ana", first, 0, subject, "d6-e7")
            + &mail("Bo", first + 1, first, &format!("Re: {subject}"), answer)
    };
    let dir = split(&(mail("Ana", 1, 0, "Cup", "d6-e7") + &mail("Ana", 3, 0, "Ladder", "d6-e7")));
    dir.write(
        "league.mbox",
        table(1, "Cup", "n12-m11") + &table(3, "Ladder", "n10-m9"),
    );
    for (record, answer) in [("Ladder", "n10-m9"), ("Cup", "n12-m11")] {
        let said = dir
            .run(&format!("move games/{record}.ccn --from league.mbox"))
            .ok();
        assert!(said.contains(&format!("G: {answer}")), "{said}");
    }
}

#[test]
fn a_first_move_that_the_record_replaces_starts_no_rematch() {
    let dir = split(&thread(&["1. R: d6-g9"]));
    for step in [
        "move RECORD d6-e7",
        "move RECORD n12-m11",
        "end RECORD --draw",
    ] {
        dir.run(&step.replace("RECORD", RECORD)).ok();
    }
    assert_eq!(together(&dir)["status"], "over");
}

#[test]
fn an_added_turn_is_not_taken_for_a_later_move_with_the_same_ends() {
    let sent = [
        "d6-e7", "n12-m11", "d5-e5", "", "e5-f5", "l11-k11", "f5-g5", "n11-m11", "g5-h5", "m11-l11",
    ];
    let dir = split(&thread(&sent[..3]));
    dir.run(&format!("move {RECORD} m11-l11")).ok();
    dir.write("league.mbox", thread(&sent));
    assert_eq!(together(&dir)["turns"], 10);
}

#[test]
fn each_game_of_one_thread_has_its_own_record() {
    let first = ["1. R: d6-e7", "1. G: n12-m11", "2. R: b6-f8"];
    let dir = split(&thread(&first));
    dir.run(&format!("end {RECORD} --winner Ana --by time"))
        .ok();
    // Only the record shows that the first game is over, and so that this is a rematch.
    let sent = [
        &first[..],
        &[
            "Sorry!",
            "1. R: d6-e7",
            "1. G: n10-m9",
            "2. R: resign",
            "",
            "1. R: d5-e5",
        ],
    ]
    .concat();
    dir.write("league.mbox", thread(&sent[..6]));
    assert_eq!(
        dir.run(SPLIT).ok(),
        "wrote 1 record to games; 1 left alone\n"
    );
    dir.write("league.mbox", thread(&sent));
    let listed = dir.run("list games league.mbox --format json");
    assert_eq!(field_of_each(&listed, "turns"), json!([3, 3, 1]));
    assert_eq!(
        field_of_each(&listed, "status"),
        json!(["over", "over", "playing"])
    );
}

#[test]
fn a_record_finds_its_thread_after_an_earlier_mail_turns_up() {
    let answer = mail("Bo", 2, 1, "Re: Game", "n12-m11\n\n> d6-e7");
    let dir = split(&answer);
    dir.write(
        "league.mbox",
        answer
            + &mail("Ana", 1, 0, "Game", "[Rules \"fast\"]\nd6-e7")
            + &mail("Ana", 3, 2, "Re: Game", "b6-f8"),
    );
    assert_eq!(together(&dir)["rules"], "hop=long");
    assert_eq!(dir.run(SPLIT).ok(), "wrote 1 record to games\n");
    assert_eq!(together(&dir)["turns"], 3);
}

#[test]
fn a_record_that_is_not_edited_changes_no_verdict() {
    let threads = files("fixtures/mail")
        .into_iter()
        .filter(|file| !file.contains("a-file-a-message"));
    for file in threads {
        let (dir, path) = (
            ScratchDir::new(),
            root().join(&file).display().to_string().replace('\\', "/"),
        );
        dir.run(&format!("convert '{path}' --split --out-dir games"))
            .ok();
        let [alone, both] = ["", "games"].map(|records| {
            dir.run(&format!("check --format json '{path}' {records}"))
                .json_lines()
        });
        assert_eq!(
            Vec::from_iter(both.iter().map(game_state)),
            Vec::from_iter(alone.iter().map(game_state)),
            "{file}"
        );
    }
}

/// Stored records hold these ids, so they must never change.
#[test]
fn the_ids_of_a_mail_and_of_a_chat() {
    let id = |file| {
        let dir = ScratchDir::with(file, text_of(&format!("fixtures/mail/{file}")));
        dir.run(&format!("convert {file} --split --out-dir games"))
            .ok();
        dir.run("check games --format json").json_lines()[0]["tags"]["ThreadId"].clone()
    };
    assert_eq!(
        json!(["top-posted.mbox", "whatsapp-chat.txt"].map(id)),
        json!(["42175b72c37f0b1b", "0b7beccb51fb29ea"])
    );
}

#[test]
fn the_help_for_a_folder_of_mails_can_be_run() {
    let sent = turns(true);
    let dir = split(&thread(&sent[..3]));
    dir.write("mails/1.mbox", thread(&sent[..5]));
    dir.write("mails/2.eml", mail("Ana", 7, 6, "Re: Game", &sent[6]));
    let update = "move games/Game.ccn --from mails --thread";
    dir.run("check --thread mails games").exits(1, update);
    dir.run(update)
        .exits(1, "Green's turn in round 3 is missing");
    assert_eq!(verdict(dir.read(RECORD))["turns"], 5);
}
