//! YAML and JSON as other programs write them, and with side lines.

use super::schema::validate;
use crate::harness::*;
use serde_json::Value;

fn notation(text: &str) -> String {
    pipe("convert --to ccn", text).ok()
}

/// The code, line and column of a text's first diagnostic.
#[track_caller]
fn first_fault(text: &str) -> (String, u64, u64) {
    let found = &verdict(text)["diagnostics"][0];
    let number = |field| found[field].as_u64().unwrap();
    let code = found["code"].as_str().unwrap().to_owned();
    (code, number("line"), number("column"))
}

#[test]
fn a_fault_is_shown_where_it_stands() {
    for (text, line, column) in [
        (
            "{\"turns\": [\n \"c7-e7\",\n \"o12-m10\",\n \"a5\\u2013i9\"\n]}",
            4,
            3,
        ),
        (
            "{\"tags\": {\"A\": \"\\ud83c\\udfb2é\"}, \"turns\": [\"a5\\u2013i9\"]}",
            1,
            45,
        ),
        ("turns:\n- c7-e7 # é\n- o12-m10\n- \"a5\\u2013i9\"\n", 4, 4),
        (
            "turns:\n- move: c7-e7\n  comment: 'it''s\n    é'\n- o12-m10\n- !!str a5-i9\n",
            6,
            9,
        ),
        (
            "turns: [\nc7-e7, # no indent\no12-m10,\n\"a5\\u2013i9\"\n]\n",
            4,
            2,
        ),
        ("ccn: 1\u{2028}turns: [c7-e7,\u{85}o12-m10,\n a5-i9]", 2, 2),
        ("tags: {A: &far a5-i9}\nturns:\n- *far\n", 3, 3),
    ] {
        let wanted = ("no-route".to_owned(), line, column);
        assert_eq!(first_fault(text), wanted, "{text}");
    }
}

#[test]
fn null_is_a_key_left_out() {
    let turn = "[CCN \"1\"]\n\nc7-e7\n";
    for text in [
        "ccn: null\nplayers: {red: null, green: ~}\ntags:\n  Event:\nturns:\n\
         - {round: null, by: NULL, move: c7-e7, marks: ~, comment: null, comments: [null]}\n",
        "seats: {red: null}\nrules:\nfirst: ~\ntags: {A: !!null \"null\"}\nturns: [c7-e7]\n",
        r#"{"ccn":null,"tags":{"Event":null},"turns":[{"by":null,"move":"c7-e7","note":null}]}"#,
    ] {
        assert_eq!(notation(text), turn, "{text}");
    }
    let quoted = notation("tags: {null: 'null', A: !!str null, B: ''}\n");
    assert!(quoted.ends_with("[null \"null\"]\n[A \"null\"]\n[B \"\"]\n"));
}

#[test]
fn numbers_and_truth_values_keep_their_spelling() {
    let tags = r#"{"Round": 1.50, "Rated": true, "Id": 123456789012345678901234, "Elo": -1e3}"#;
    for text in [format!("{{\"tags\": {tags}}}"), format!("tags: {tags}")] {
        assert_eq!(
            notation(&text),
            "[CCN \"1\"]\n[Round \"1.50\"]\n[Rated \"true\"]\n\
             [Id \"123456789012345678901234\"]\n[Elo \"-1e3\"]\n"
        );
    }
    let round = notation(r#"{"ccn": 1.0, "turns": [{"round": 1.0, "move": "c7-e7"}]}"#);
    assert!(round.ends_with("1. c7-e7\n"));
}

#[test]
fn any_document_may_have_directives() {
    for game in [
        "%YAML 1.2\n---\nturns: [c7-e7]\n...\n",
        "%YAML 1.1\n--- {turns: [c7-e7]}\n",
        "%TAG !e! tag:example.org,2026:\n---\nturns: [{move: !e!path c7-e7}]\n...\n",
        "---\n---\nturns: [c7-e7]\n...\n",
    ] {
        let turns: Vec<_> = verdicts(game.repeat(3)).iter().map(game_state).collect();
        assert_eq!(turns, vec![game_state(&verdict("c7-e7")); 3], "{game}");
    }
}

#[test]
fn every_comment_survives_and_nothing_else_becomes_one() {
    let text = "# one\n```yaml\n%YAML 1.2 # two\n--- # three\nturns: # four\n- move: c7-e7\n  \
        comment: | # five\n    # text\n- move: o12-m10\n  comment: a line that runs\n    \
        'til here # six\n- {note: \"a # b\"}# seven\n```\n# eight\n";
    let games: Value = serde_json::from_str(&pipe("convert --to json", text).ok()).unwrap();
    let words = |item: &Value| {
        let text = item["note"].as_str().or(item["comment"].as_str());
        text.unwrap().to_owned()
    };
    let words: Vec<_> = games["turns"]
        .as_array()
        .unwrap()
        .iter()
        .map(words)
        .collect();
    assert_eq!(
        words.join("|"),
        "one|two|three|four|# text\n|five|a line that runs 'til here|six|a # b|seven|eight"
    );
}

/// As `jq -S` and PyYAML do.
fn sorted(json: &str) -> String {
    let mut game: Value = serde_json::from_str(json).unwrap();
    game.sort_all_objects();
    game.to_string()
}

#[test]
fn sorting_the_keys_does_not_change_the_game() {
    for (record, needs_order) in [
        ("[Seats \"R=N G=S\"]\n", true),
        (
            "[Rules \"passing=free\"]\n[Seats \"R=N G=S\"]\n1. pass\n",
            true,
        ),
        (
            "[Rules \"turns=listed\"]\n[Seats \"R=N G=S O=NE B=SW\"]\nR: d6-e7\n",
            true,
        ),
        (
            "[Rules \"capture\"]\n[Seats \"R=N G=S Y=SE\"]\n[First \"R\"]\n",
            true,
        ),
        ("[SeatOrder \"G R\"]\n[Seats \"R=N G=S\"]\n", true),
        ("[Rules \"capture\"]\n[Seats \"R G Y\"]\n", false),
        (
            "[Rules \"turns=listed\"]\n[Seats \"R=N G=S\"]\nd6-e7\n",
            false,
        ),
        (
            "[Position \"R: e5 e6 e7 e8 e9 f5 f6 f7 f8 f9; G: l5 l6 l7 l8 l9 m5 m6 m7 m8 m9\"]",
            false,
        ),
        ("[Seats \"R=N G=S\"]\n[First \"R\"]\n", false),
        ("[Seats \"R=N G=S O=NE B=SW\"]\nd6-e7\n", false),
    ] {
        let json = pipe("convert --to json", record).ok();
        assert_eq!(json.contains("SeatOrder"), needs_order, "{json}");
        assert_eq!(replayed(sorted(&json)).state, replayed(record).state);
        let kept = if needs_order { sorted(&json) } else { json };
        assert_eq!(notation(&kept), notation(record));
    }
}

const LINES: &str = "\
ccn: 2
turns:
- if:
  - {round: 1, by: red, move: d6-e6}
- {round: 1, by: red, move: d6-e7}
- or:
  - {note: \"or else\"}
  - {round: 1, by: red, move: c7-e9, marks: \"!\", comment: \"calmer\"}
  - {by: green, move: n10-m9}
  - or:
    - {round: 1, by: green, move: n13-m13}
- {note: \"between\"}
- if:
  - {round: 1, by: green, move: n12-m11}
  - {round: 2, by: red, move: b6-d6-f8}
";

#[test]
fn side_lines_go_through_every_form() {
    let ccn = notation(LINES);
    assert!(
        ccn.contains("1. R: d6-e7 ({or else} 1. R: c7-e9! {calmer} G: n10-m9 (1. G: n13-m13))")
    );
    let json = pipe("convert --to json", &ccn).ok();
    for text in [LINES, &ccn, &json, &sorted(&json)] {
        assert_eq!(pipe("convert --to yaml", text).ok(), LINES);
    }
    assert_eq!(validate(&serde_json::from_str(&json).unwrap()), Ok(()));
    let without = pipe("convert --to yaml", "ccn: 2\nturns: [d6-e7]\n").ok();
    assert!(without.starts_with("ccn: 1\n"));
}

#[test]
fn a_comment_ends_at_any_line_end_of_yaml() {
    for end in ['\u{85}', '\u{2028}'] {
        let text = format!("ccn: 1 # why{end}turns: [c7-e7]\n");
        assert_eq!(notation(&text), "[CCN \"1\"]\n\n{why}\nc7-e7\n");
    }
}

#[test]
fn a_comment_stays_in_its_side_line() {
    let text = "turns:\n- d6-e7\n- or:\n  - c7-e9 # inside\n  - n10-m9\n# outside\n";
    assert!(
        pipe("convert --to yaml", text)
            .ok()
            .ends_with("  - {note: \"inside\"}\n  - {move: n10-m9}\n- {note: \"outside\"}\n")
    );
}

#[test]
fn side_lines_that_cannot_be_read() {
    let nested = |depth| {
        format!(
            "d6-e7{}{}",
            ", {or: [d6-e7".repeat(depth),
            "]}".repeat(depth)
        )
    };
    assert_eq!(verdict(format!("turns: [{}]", nested(10)))["valid"], true);
    for (turns, words) in [
        ("{or: [d6-e7]}", "there is none"),
        ("d6-e7, {or: []}", "has no turn"),
        ("d6-e7, {if: n12-m11}", "must be a list"),
        ("{move: d6-e7, or: [d6-e6]}", "must stand alone"),
        ("d6-e7, {or: [d6-]}", "broken-move"),
        (&nested(11), "more than 10 deep"),
    ] {
        pipe("check", format!("turns: [{turns}]")).exits(1, words);
    }
    let named_or = "players: {red: Or}\nturns:\n- or: d6-e7\n";
    assert_eq!(replayed(named_or).turns, 1);
}

#[test]
fn marks_and_comments_that_start_like_a_type_are_text() {
    let text =
        "turns:\n- move: d6-e7\n  marks: !\n- move: n12-m11\n  marks: !?\n  comment: ! good one\n";
    assert!(
        notation(text).ends_with("d6-e7!\nn12-m11!? {! good one}\n"),
        "{}",
        notation(text)
    );
}
