//! Text from a record is only ever text.

use crate::harness::*;

const CONTROLS: &str = "\x1b[2J\x1b]0;title\x07\u{9b}1m\u{202e}\u{2066}";

#[test]
fn no_control_character_reaches_the_terminal() {
    let record = format!(
        "[Red \"Ana{CONTROLS}\"]\n[Rule \"{CONTROLS}\"]\nHi{CONTROLS}\nR: d6-e7 {{{CONTROLS}}}\n"
    );
    // `diff` is quick to find the ruling that allows a pass, and slow to find that there is none.
    let illegal = quick_or_thorough("pass", "n12-l10");
    let spoiled = format!("{record}G: {illegal} {{{CONTROLS}}}\n");
    let mailed = format!("From: \"{CONTROLS}\" <a@example.org>\nSubject: {CONTROLS}\n\n{spoiled}");
    let commands = [
        "check --verbose",
        "check --format json",
        "show",
        "show --format svg",
        "diff",
        "diff --format json",
        "fmt",
        "convert --to yaml",
        "convert --to json",
        "legal",
    ];
    for (input, command) in [&record, &spoiled, &mailed]
        .into_iter()
        .flat_map(|input| commands.map(|command| (input, command)))
    {
        let said = pipe(command, input).to_string();
        assert!(
            said.len() > 60 && !said.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}', '\u{2066}']),
            "{command}: {said:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn nor_does_one_in_a_file_name() {
    let said = ScratchDir::with(&format!("games/{CONTROLS}.ccn"), "d6-f8")
        .run("check games")
        .exits(1, "nothing-to-hop");
    assert!(!said.to_string().contains(['\x1b', '\u{202e}']));
}

#[test]
fn no_name_breaks_out_of_its_wrapping() {
    let shown = |name: &str, format: &str| {
        pipe(
            &format!("show --format {format}"),
            format!("[Green \"{name}\"]\nd6-e7\n"),
        )
        .ok()
    };
    let markdown = shown("``` <b>", "markdown");
    assert!(
        markdown.starts_with("````\n") && markdown.ends_with("\n````\n"),
        "{markdown}"
    );
    assert_eq!(shown("[/code][url=x]", "bbcode").matches('[').count(), 2);
    let svg = shown("</text><script>&", "svg");
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;&amp;") && !svg.contains("<script"));
}

#[test]
fn no_name_or_comment_becomes_a_tag_or_a_move() {
    let text = "\"]\n[Rules \"fast\"]\n} G: n12-m11 {\n> [quote]";
    for file in ["game.ccn", "game.yaml", "game.json"] {
        let dir = ScratchDir::new();
        let with_text = |line: &str| {
            let mut command = dir.command(line);
            command.arg(text);
            Run::of(command, b"").ok()
        };
        with_text(&format!("new {file} --name"));
        let reply = with_text(&format!("move {file} d6-e7 --comment"));
        let record = &dir.run(&format!("convert --to json {file}")).json_lines()[0];
        assert_eq!(
            (&record["players"]["red"], &record["turns"][0]["comment"]),
            (&text.into(), &text.into())
        );
        for found in [verdict(dir.read(file)), verdict(reply)] {
            assert_eq!(
                (&found["turns"], &found["rules"]),
                (&1.into(), &"standard".into())
            );
        }
    }
}

#[test]
fn no_control_character_of_a_broken_move_reaches_a_write_up() {
    for format in ["markdown", "bbcode"] {
        let post = pipe(
            &format!("publish --format {format}"),
            "1. R: d6-e7\nG: n12-\u{1b}[2Jm11\n",
        )
        .out;
        assert!(post.contains("n12-") && !post.contains('\u{1b}'), "{post}");
    }
}
