//! A legal move is played or reported, however it is spelt, whatever stands round it and whatever
//! holds it; and `move --from` takes the same game from a thread as `check` does.

use crate::harness::*;
use fastrand::Rng;
use serde_json::json;

const OPENING: [&str; 5] = ["d6-e7", "n12-m11", "b6-d6-f8", "p12-n12-l10", "c7-e9"];

/// `A` and `B` stand for a move's first and last hole.
const SPELLINGS: [&str; 10] = [
    "A-B",
    "A B",
    "A to B",
    "from A to B",
    "AB",
    "A -> B",
    "A→B",
    "A/B",
    "A – B",
    "A nach B",
];

/// `@` stands for the move, which is a line or a sentence of its own.
const PLAIN: [&str; 7] = [
    "@",
    "Morning! @",
    "Sorry, busy week. @",
    "Hi,\n\n@\n\nCheers",
    "@. Your turn!",
    "That was 31 passes ago :-{\n@",
    "Nice one 😀 @",
];

const IN_SENTENCE: [&str; 5] = [
    "I think I will go @ this time",
    "Ich ziehe heute @, mal sehen.",
    "我觉得 @ 不错",
    "ok then, @ I suppose",
    "(@)",
];

/// Places in which a move is never played.
const HIDDEN: [&str; 4] = [
    "<html><body><img alt=\"@\">",
    "date,who,text\n2026-11-02,Bo,@ I think\n",
    "<?xml version=\"1.0\"?><sms body=\"@\"/>",
    "If you like, @ is possible.",
];

fn writer(index: usize) -> &'static str {
    ["Ana", "Bo"][index % 2]
}

fn record(turns: &[&str]) -> String {
    format!(
        "[Red \"Ana\"]\n[Green \"Bo\"]\n[Seats \"R=N G=S\"]\n\n{}\n",
        turns.join("\n")
    )
}

fn written(turn: &str, surroundings: &[&str], random: &mut Rng) -> String {
    let (from, to) = (turn.split('-').next(), turn.rsplit('-').next());
    let spelling = random.choice(SPELLINGS).unwrap();
    let spelt = spelling
        .replace('A', from.unwrap())
        .replace('B', to.unwrap());
    random.choice(surroundings).unwrap().replace('@', &spelt)
}

/// The messages as a chat, an export, a mailbox with or without quotes, a pasted reply or a forum page.
fn contained(messages: &[String], random: &mut Rng) -> String {
    let each = |write: &dyn Fn(usize, &str) -> String| -> Vec<String> {
        let numbered = messages.iter().enumerate();
        numbered.map(|(index, text)| write(index, text)).collect()
    };
    let mut replies: Vec<String> = Vec::new();
    for (day, text) in messages.iter().enumerate() {
        let heading = format!("On {day} Nov 2026 at 09:00, {} wrote:", writer(day + 1));
        let older = replies
            .last()
            .map(|older| format!("\n{heading}\n{}", quote(older)));
        replies.push(format!("{text}\n{}", older.unwrap_or_default()));
    }
    match random.u8(..6) {
        0 => each(&|at, text| format!("[02/11/2026, 09:0{at}] {}: {text}\n", writer(at))).concat(),
        1 => {
            let all = each(&|at, text| json!({"from": writer(at), "text": text}).to_string());
            format!("{{\"messages\": [{}]}}", all.join(","))
        }
        2 => thread(messages),
        3 => thread(&replies),
        4 => replies.pop().unwrap(),
        _ => {
            let post = |at: usize, text: &str| {
                let text = text.replace('>', "&gt;").replace('\n', "<br>");
                let joined = 2011 - at % 2 * 7;
                format!(
                    "<div>#{at}<p>{}<p>Joined: 3 May {joined}<p>{text}</div>",
                    writer(at)
                )
            };
            format!("<html><body>{}", each(&post).concat())
        }
    }
}

/// Runs `move --from`, and gives the folder with the record as it then is.
fn receive(turns: &[&str], reply: &str) -> (ScratchDir, Run) {
    let dir = ScratchDir::with("game.ccn", record(turns));
    dir.write("reply", reply);
    let run = dir.run("move game.ccn --from reply");
    (dir, run)
}

#[test]
fn a_legal_move_is_played_or_named_with_the_command_that_accepts_it() {
    for seed in 0..quick_or_thorough(15, 600) {
        let random = &mut Rng::with_seed(seed);
        let turns = &OPENING[..random.usize(2..=OPENING.len())];
        let (last, earlier) = turns.split_last().unwrap();
        let any = [&PLAIN[..], &IN_SENTENCE].concat();
        let mut messages: Vec<_> = earlier
            .iter()
            .map(|turn| written(turn, &any, random))
            .collect();
        let is_plain = random.bool();
        messages.push(written(
            last,
            if is_plain { &PLAIN } else { &IN_SENTENCE },
            random,
        ));
        let text = contained(&messages, random);
        let wanted = replayed(record(turns)).state;

        let checked = replayed(&text);
        if is_plain {
            assert_eq!(checked.state, wanted, "seed {seed}\n{text}");
        } else {
            assert!(
                checked.codes.contains(&"move-not-played"),
                "seed {seed}\n{text}"
            );
        }
        let (dir, run) = receive(earlier, &text);
        assert_eq!(
            run.status,
            i32::from(!is_plain),
            "seed {seed}\n{text}\n{run}"
        );
        if let Some((_, command)) = run.err.split_once("run: sternhalma ") {
            dir.run(command.lines().next().unwrap()).ok();
        }
        assert_eq!(
            replayed(dir.read("game.ccn")).state,
            wanted,
            "seed {seed}\n{text}\n{run}"
        );
    }
}

#[test]
fn input_of_an_unknown_kind_hides_no_move() {
    for container in HIDDEN {
        let (_, run) = receive(&OPENING[..1], &container.replace('@', OPENING[1]));
        let run = run.exits(1, "run: sternhalma move game.ccn n12-m11");
        assert!(!run.err.contains("no new turn"), "{run}");
    }
}

#[test]
fn verbose_says_what_became_of_each_move() {
    let chat = "[09:00] Ana: d6-e7 {not c7-e7}\n\
        [09:01] Bo: ~n10-m9~ I think n12 to m11 will do\n\
        [09:02] Bo: If you go c5-e5 I am lost.\n\
        [09:03] Ana: Your n12-m11 is good. b6 f8\n\
        [09:04] Bo: Is k5-k6 any use?\n";
    insta::assert_snapshot!(pipe("check --verbose", chat).ok());
    let listed = pipe("check --verbose", "1. R: d6-e7 {or c7-e7} (1. R: d6-e6)\n").ok();
    assert!(
        listed.contains("comment   c7-e7") && listed.contains("side line d6-e6"),
        "{listed}"
    );
}

#[test]
fn a_move_with_spaced_or_numbered_holes_is_named_and_not_played() {
    for (record, reply, wanted) in [
        ("R: d6-e7\n", "N 12 to M 11", "n12-m11"),
        ("[Coords \"index\"]\nR: 7-16\n", "113 104", "113-104"),
    ] {
        let dir = ScratchDir::with("game.ccn", record);
        dir.write("reply", reply);
        let said = dir.run("move game.ccn --from reply").to_string();
        assert!(said.contains(&format!("move game.ccn {wanted}")), "{said}");
        assert_eq!(dir.read("game.ccn"), record);
    }
}
