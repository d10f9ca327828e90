//! Links that hold a game: alone, and as mail programs, chats and forums pass them on.

use crate::harness::*;
use serde_json::Value;

const BASE: &str = "https://example.org/play/";
const TURNS: [&str; 5] = ["d6-e7", "n12-m11", "b6-d6-f8", "p12-n12-l10", "c7-e9"];

fn link_to(record: &str) -> String {
    let printed = pipe(&format!("publish --link {BASE}"), record).out;
    printed.trim_end().to_owned()
}

fn record(turns: usize) -> String {
    format!(
        "[Red \"Ana\"]\n[Green \"Bo\"]\n{}\n",
        TURNS[..turns].join("\n")
    )
}

/// The link after so many of `TURNS`.
fn link(turns: usize) -> String {
    link_to(&record(turns))
}

fn wrapped(text: &str, width: usize, gap: &str) -> String {
    let pieces = text.as_bytes().chunks(width).map(String::from_utf8_lossy);
    pieces.collect::<Vec<_>>().join(gap)
}

#[track_caller]
fn assert_game(found: &Value, turns: usize, wanted: &[&str], input: &str) {
    let facts = (&found["turns"], codes(found));
    assert_eq!(facts, (&turns.into(), wanted.to_vec()), "{input}\n{found}");
}

/// The files of `fixtures/link-1` are never edited: they stand for links that users have sent.
#[test]
fn a_stored_link_opens_whole() {
    for file in files("fixtures/link-1")
        .iter()
        .filter(|file| file.ends_with(".txt"))
    {
        let record = text_of(&file.replace(".txt", ".ccn"));
        assert_eq!(run(&format!("convert --to ccn {file}")).ok(), record);
    }
}

#[test]
fn a_link_is_short_plain_and_exact() {
    for file in files("fixtures/games") {
        let link = link_to(&text_of(&file));
        let fragment = link.strip_prefix(&format!("{BASE}#")).unwrap();
        assert!(fragment.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        assert!(link.len() < 900 || !file.ends_with("/standard.ccn"));
        assert_eq!(
            run(&format!("convert --to ccn '{link}'")).ok(),
            text_of(&file)
        );
    }
}

#[test]
fn an_illegal_game_has_a_link_and_an_unreadable_one_has_none() {
    let illegal = pipe("publish --link x", "d6-e7 n12-l10").exits(1, "nothing-to-hop");
    assert_eq!(codes(&verdict(illegal.out)), ["nothing-to-hop"]);
    let unreadable = pipe("publish --link x", "1. R: d6-e7 G: n12-").exits(1, "broken-move");
    assert_eq!(unreadable.out, "");
    run("publish fixtures/ladder.ccn --link 'a b'").exits(2, "no spaces");
}

#[test]
fn a_link_is_read_however_it_is_passed_on() {
    let link = link(4);
    let html_mail = |html: String| {
        format!("From: Bo <bo@example.org>\nSubject: Game\nContent-Type: text/html\n\n{html}\n")
    };
    let inputs = [
        format!("\u{feff}  {link}\r\n"),
        format!("<{link}>"),
        format!("Your go: {link}. See you!"),
        format!("Hi,\n{}\nBo\n", wrapped(&link, 72, "\n")),
        format!("Hi,\r\n{}\r\nBo\r\n", wrapped(&link, 27, "\r\n")),
        format!("Hi {} bye", wrapped(&link, 50, " ")),
        wrapped(&link, 40, "\u{200b}"),
        format!("Look:\n{}", quote(&wrapped(&link, 60, "\n"))),
        format!("[my move]({link})"),
        format!("[url={link}]{}...[/url]", &link[..50]),
        format!("{link}<{link}>"),
        format!(
            "https://safe.example.net/?url={}&data=05",
            link.replace('#', "%23")
        ),
        html_mail(format!("<p>Here is <a href=\"{link}\">my move</a>.")),
        html_mail(format!(
            "<a href='{link}'>{}</a>",
            wrapped(&link, 30, "<wbr>")
        )),
        format!(
            "<html><body><p>Bo: <a href=\"{link}\">{} ... x</a></p>",
            &link[..39]
        ),
        format!(
            r#"{{"messages": [{{"from": "Bo", "text": [{{"type": "text_link", "text": "go", "href": "{link}"}}]}}]}}"#
        ),
    ];
    for (found, input) in verdict_of_each(&inputs).iter().zip(&inputs) {
        assert_game(found, 4, &[], input);
        assert_eq!(found["players"]["G"], "Bo");
    }
}

#[test]
fn a_thread_of_links_is_one_game() {
    let links: Vec<String> = (1..=5).map(link).collect();
    let chat = |form: &dyn Fn(usize, &str, &str) -> String| -> String {
        let message = |(at, link): (usize, &String)| form(at, ["Ana", "Bo"][at % 2], link);
        links.iter().enumerate().map(message).collect()
    };
    let mut quoting = vec![links[0].clone()];
    for link in &links[1..] {
        let older = quote(&quoting[quoting.len() - 1]);
        quoting.push(format!("Your go!\n{link}\n\n{older}"));
    }
    let inputs = [
        links.join("\n"),
        thread(&links),
        thread(&quoting),
        quoting[4].clone(),
        thread(&[&links[0], TURNS[1], &links[2], TURNS[3], &links[4]]),
        chat(&|at, name, link| format!("02/11/2026, 09:0{at} - {name}: {link}\n")),
        chat(&|at, name, link| format!("[09:0{at}] <{name}> your go {link}\n")),
        chat(&|at, name, link| format!("{name} — Today at 9:0{at} AM\n{link}\n")),
    ];
    for (found, input) in verdict_of_each(&inputs).iter().zip(&inputs) {
        assert_game(found, 5, &[], input);
    }
}

#[test]
fn a_link_is_held_to_the_rules_of_a_restatement() {
    let altered = link_to(
        &record(4)
            .replace("d6-e7", "d5-e5")
            .replace("b6-d6-f8", "d7-e7"),
    );
    let input = thread(&[link(1), link(2), link(3), altered.clone()]);
    assert_game(&verdict(&input), 3, &["history-differs"], &input);
    let input = thread(&[link(1), link(3)]);
    assert_game(&verdict(&input), 2, &["held-back"], &input);

    let dir = ScratchDir::with("game.ccn", record(3));
    let from = |link: &str| dir.run(&format!("move game.ccn --from '{link}'"));
    from(&altered).exits(1, "history-differs");
    from(&link(2)).exits(0, "no new turn");
    from(&link(5)).exits(1, "held-back");
    assert_eq!(verdict(dir.read("game.ccn"))["turns"], 4);
}

#[test]
fn a_link_that_cannot_be_read_is_an_error_unless_nothing_is_lost() {
    let whole = link(2);
    let cut = whole[..whole.len() - 25].to_owned();
    pipe("check", &cut).exits(1, "the link is cut short: it lacks 25 characters");
    pipe(
        "check",
        format!("{cut}\nSee you on Monday at the club, and bring the board"),
    )
    .exits(1, "it lacks 25 characters");
    pipe("check", format!("{cut}{}", "0".repeat(25))).exits(1, "the link is damaged");
    pipe("check", "x#ccn1 ".repeat(10_001)).exits(1, "may have 10000 links");
    pipe("check", whole.replace("ccn1", "ccn2")).exits(1, "error[later-version]");
    for (bodies, turns, is_valid) in [
        (vec![link(1), cut.clone()], 1, false),
        (vec![link(1), format!("{}\n{cut}", TURNS[1])], 2, true),
        (
            vec![link(1), cut.clone(), "It is cut".into(), whole],
            2,
            true,
        ),
        (vec![link(1), link(2), quote(&cut)], 2, true),
    ] {
        let input = thread(&bodies);
        let found = verdict(&input);
        assert_game(&found, turns, &["bad-link"], &input);
        assert_eq!(found["valid"], is_valid, "{input}");
    }
}

#[test]
fn a_link_in_a_tag_or_a_comment_stays_text() {
    let link = link(4);
    let record = format!("[Site \"{link}\"]\nR: d5-e5 {{unlike {link}}} # ccn1\n#ccn2026\n");
    assert_game(&verdict(&record), 1, &[], &record);
    assert_eq!(
        pipe("convert --to ccn", &record)
            .ok()
            .matches(&link)
            .count(),
        2
    );
}

#[test]
fn a_reply_with_a_link_is_read_alone_or_added_to_a_record() {
    let dir = ScratchDir::new();
    dir.run("new ana.ccn --name Ana --name Bo").ok();
    dir.write("bo.ccn", dir.read("ana.ccn"));
    for (at, turn) in TURNS.iter().enumerate() {
        let [own, other] = [at % 2, 1 - at % 2].map(|side| ["ana.ccn", "bo.ccn"][side]);
        let format = ["text", "markdown", "bbcode"][at % 3];
        dir.run(&format!(
            "move {own} {turn} --link {BASE} --format {format} -o reply.txt"
        ))
        .ok();
        let reply = dir.read("reply.txt");
        assert!(reply.lines().last().unwrap().starts_with(BASE), "{reply}");
        assert_game(&verdict(&reply), at + 1, &[], &reply);
        dir.run(&format!("move {other} --from reply.txt")).ok();
        assert_eq!(dir.read(other), dir.read(own));
    }
    let with_page = dir.run(&format!("move ana.ccn --link {BASE} -o game.html"));
    assert!(with_page.ok().contains("#ccn1"));
    dir.run("move ana.ccn --link x --format svg")
        .exits(2, "cannot hold the link");
    dir.run(&format!("move ana.ccn '{}'", link(1)))
        .exits(2, "`--from`");
    dir.run(&format!("move '{}' n12-m11", link(1)))
        .exits(2, "<link> is not a file");
}

#[test]
fn an_id_tells_apart_the_games_of_the_same_people() {
    let of_game = |id: &str, turns: &str| format!("[GameId \"{id}\"]\n{turns}\n");
    let sent = [
        ("Ana", "a", "d6-e7"),
        ("Ana", "b", "d5-e5"),
        ("Bo", "a", "d6-e7 n12-m11"),
        ("Bo", "b", "d5-e5 n10-m9"),
        ("Ana", "a", "d6-e7 n12-m11 c7-e9"),
    ];
    let message = |(at, (name, id, turns))| {
        format!(
            "02/11/2026, 09:0{at} - {name}: {}\n",
            link_to(&of_game(id, turns))
        )
    };
    let chat: String = sent.into_iter().enumerate().map(message).collect();
    let found = verdicts(&chat);
    assert_eq!(found.len(), 2);
    assert_game(&found[0], 3, &[], &chat);
    assert_game(&found[1], 2, &[], &chat);

    let dir = ScratchDir::with("game.ccn", of_game("b", "1. R: d5-e5"));
    let other = link_to(&of_game("old", "1. R: d5-e5 G: resign"));
    dir.pipe("move game.ccn --from -", other)
        .exits(0, "holds another game");
    dir.pipe("move game.ccn --from -", &chat).ok();
    assert_eq!(
        dir.read("game.ccn"),
        of_game("b", "1. R: d5-e5\n   G: n10-m9")
    );
}

#[test]
fn a_second_link_in_a_mail_is_a_version_of_the_first() {
    let other = link_to(&format!("{}n10-m9", record(3)));
    for (body, wanted) in [
        (
            format!("{other}\nOops, I meant this one:\n{}", link(4)),
            &["move-replaced"][..],
        ),
        (format!("{}\nin answer to\n{}", link(4), link(3)), &[]),
    ] {
        let input = thread(&[link(1), link(2), link(3), body]);
        assert_game(&verdict(&input), 4, wanted, &input);
    }
}
