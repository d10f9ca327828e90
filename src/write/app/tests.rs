//! How a link's game is compared with those that a browser knows. The browser tests drive the rest.

use serde_json::{Value, json};

fn ask(mut request: Value, text: &str) -> Value {
    request["files"] = json!([{ "name": "text", "size": text.len() }]);
    let response = super::respond(request.to_string().as_bytes(), text.as_bytes());
    serde_json::from_str(&response).unwrap()
}

const NAMES: &str = "[Red \"Ana\"]\n[Green \"Bo\"]\n";
const SEEN: &str = "1. R: d6-e7 G: n12-m11 2. R: c7-e9";

/// The comparison of `linked` with the `known` games of Ana's browser.
fn compared(known: &[&str], linked: &str) -> Value {
    let game = |(id, record)| json!({ "id": format!("{id}"), "record": record, "byLink": true, "own": "R" });
    let known: Vec<_> = known.iter().enumerate().map(game).collect();
    ask(json!({ "ask": "receive", "known": known }), linked)["answer"]["comparison"].take()
}

#[test]
fn a_link_may_only_add_the_turns_of_others() {
    let known = format!("{NAMES}{SEEN}");
    let resigns = "[Result \"G R\"]\n[Termination \"agreed\"]\n";
    for (tags, turns, relation, words) in [
        ("", SEEN.to_owned(), "same", ""),
        ("", format!("{SEEN} G: n10-m9"), "continues", ""),
        ("", format!("{SEEN} G: resign"), "continues", ""),
        (
            "",
            "d6-e7".into(),
            "older",
            "1 turn, and the game now has 3",
        ),
        (
            "",
            format!("{SEEN} G: n10-m9 R: d5-e5"),
            "conflicts",
            "adds a turn for Red (Ana)",
        ),
        (
            "",
            format!("{SEEN} R: resign"),
            "conflicts",
            "adds a turn for Red (Ana)",
        ),
        (
            "",
            SEEN.replace("m11", "m12"),
            "conflicts",
            "alters a turn of round 1",
        ),
        (
            "",
            "1. R: d5-e5".into(),
            "conflicts",
            "alters a turn of round 1",
        ),
        ("[Rules \"fast\"]\n", SEEN.into(), "conflicts", "rules"),
        ("[ComputerPlays \"R\"]\n", SEEN.into(), "conflicts", "table"),
        (
            "",
            format!("{SEEN} (if n10-m9 d5-e5)"),
            "conflicts",
            "prepares other answers",
        ),
        (resigns, SEEN.into(), "conflicts", "declaring a result"),
    ] {
        let found = compared(&[&known], &format!("{NAMES}{tags}{turns}"));
        assert_eq!(found["relation"], relation, "{tags}{turns}");
        assert!(
            found["message"].as_str().unwrap().contains(words),
            "{found}"
        );
    }
    let altered = compared(&[&known], &known.replace("c7-e9", "d5-e5"));
    assert_eq!(altered["known"], json!(["2. R: c7-e9"]));
    assert_eq!(altered["linked"], json!(["2. R: d5-e5"]));
}

#[test]
fn a_link_is_compared_with_its_own_game() {
    let with_id = |id: &str, turns: &str| format!("[GameId \"{id}\"]\n{NAMES}{turns}");
    let (first, second) = (with_id("a", SEEN), with_id("b", "d6-e7"));
    let answer = with_id("b", "1. R: d6-e7 G: n12-m11");
    assert_eq!(compared(&[&first, &second], &answer)["id"], "1");
    assert_eq!(compared(&[&first], &answer), Value::Null);
    assert_eq!(
        compared(&[&first], &first.replace("Bo", "Cy"))["relation"],
        "conflicts"
    );

    let over = format!("{NAMES}{SEEN} G: resign");
    let rematch = format!("{NAMES}d6-e7");
    let found = compared(&[&over, &rematch], &format!("{rematch} n12-m11"));
    assert_eq!(
        (&found["id"], &found["relation"]),
        (&json!("1"), &json!("continues"))
    );
    assert_eq!(compared(&[&over], &format!("{NAMES}d5-e5")), Value::Null);
    assert_eq!(
        compared(&[&rematch], &rematch.replace("Bo", "Cy")),
        Value::Null
    );
}

#[test]
fn moves_are_tried_from_any_line_with_no_result_and_no_computer() {
    let record = "[ComputerPlays \"G\"]\n[Result \"R G\"]\n\
        1. R: d6-e7 G: n12-m11 (1. G: n10-m9 2. R: c7-e9) 2. G: resign";
    let trial = ask(json!({ "ask": "try-out", "moment": 5 }), record);
    assert_eq!(
        trial["answer"],
        "[CCN \"1\"]\n[Seats \"R=N G=S\"]\n\n1. R: d6-e7\n   G: n10-m9\n2. R: c7-e9\n"
    );
}
