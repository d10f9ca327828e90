//! The fixtures as a conformance set.

use super::schema::validate;
use crate::harness::*;
use insta::assert_snapshot;

#[test]
fn every_preset_has_a_finished_game() {
    let rules = run("rules").ok();
    let presets = rules
        .lines()
        .skip_while(|line| *line != "Presets")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let presets: Vec<_> = presets
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert_eq!(presets.len(), 11);
    for preset in presets {
        let text = text_of(&format!("fixtures/games/{preset}.ccn"));
        let found = verdict(&text);
        assert!(
            text.contains(&format!("[Rules \"{preset}"))
                && found["valid"] == true
                && found["over"] == true,
            "{preset}"
        );
    }
}

#[test]
fn every_code_has_a_fixture_that_gives_it() {
    // These are about files, sizes, several inputs or the library, and other tests bring them about.
    let without_fixture = [
        "unreadable-file",
        "not-text",
        "too-large",
        "more-reports",
        "other-position",
        "bad-argument",
        "overruled",
    ];
    let listed = run("explain").ok();
    let faults = files("fixtures/faults");
    let mut reports = String::new();
    for (code, severity) in listed.lines().filter_map(|line| line.split_once(' ')) {
        let Some(file) = faults
            .iter()
            .find(|file| file.contains(&format!("/{code}.")))
        else {
            assert!(without_fixture.contains(&code), "{code} has no fixture");
            continue;
        };
        let report = run(&match code {
            "prose" | "landings-left-out" => format!("check --strict {file}"),
            "slow-turn" => format!("check --time-limit 7 {file}"),
            "nameless-hole" => format!("convert --to ccn --to-coords rhombus {file}"),
            _ => format!("check {file}"),
        });
        let report = report.exits(
            i32::from(severity.trim() == "error"),
            &format!("{}[{code}]", severity.trim()),
        );
        reports += &format!("==== {code}\n{}", report.err);
    }
    assert_snapshot!(reports);
}

#[test]
fn typed_and_mailed_games_are_all_the_same_game() {
    let ladder = text_of("fixtures/ladder.ccn");
    let wanted = game_state(&verdict(&ladder));
    let mut singles = [files("fixtures/typed"), files("fixtures/mail")].concat();
    singles.retain(|file| !file.contains("a-file-a-message"));
    let thread = "fixtures/mail/a-file-a-message".to_owned();
    for (flag, inputs) in [("", singles), ("--thread", vec![thread])] {
        let found = run(&format!("check --format json {flag} {}", inputs.join(" "))).json_lines();
        assert_eq!(found.len(), inputs.len());
        for (found, input) in found.iter().zip(inputs) {
            assert_eq!(game_state(found), wanted, "{input}");
            assert_eq!(
                codes(found).iter().all(|&code| code == "password-blanked"),
                !input.contains("plans"),
                "{input}"
            );
            let record = run(&format!("convert --to ccn {flag} {input}")).ok();
            assert_eq!(replayed(record).state, replayed(&ladder).state, "{input}");
        }
    }
}

/// The files of `fixtures/format-1` are never edited: they stand for what users have stored.
#[test]
fn format_1_opens_whole() {
    let notation = text_of("fixtures/format-1/every-tag.ccn");
    let tags = "CCN Event Red Orange Yellow Green Blue Purple Black White Rules Seats Sets Teams Position First Result Termination Coords";
    tags.split(' ')
        .for_each(|tag| assert!(notation.contains(&format!("[{tag} \"")), "{tag}"));
    for file in files("fixtures/format-1") {
        assert_eq!(
            run(&format!("convert --to ccn {file}")).ok(),
            notation,
            "{file}"
        );
        assert_eq!(
            verdicts(text_of(&file))
                .iter()
                .map(game_state)
                .collect::<Vec<_>>(),
            verdicts(&notation)
                .iter()
                .map(game_state)
                .collect::<Vec<_>>()
        );
    }
    assert_snapshot!(run("check fixtures/format-1/every-tag.ccn"));
}

/// Nor are those of `fixtures/format-2`.
#[test]
fn format_2_opens_whole() {
    let notation = text_of("fixtures/format-2/side-lines.ccn");
    for file in files("fixtures/format-2") {
        assert_eq!(
            run(&format!("convert --to ccn {file}")).ok(),
            notation,
            "{file}"
        );
        let games = verdicts(text_of(&file));
        let found = games
            .iter()
            .map(|game| (game["turns"].as_u64(), game["lines"].as_u64(), codes(game)));
        assert_eq!(
            found.collect::<Vec<_>>(),
            [
                (Some(4), Some(10), vec!["illegal-line"]),
                (Some(2), Some(1), vec![])
            ],
            "{file}"
        );
    }
}

#[test]
fn records_fit_the_schema() {
    let mut records =
        run("convert --to json fixtures/games fixtures/typed fixtures/format-1 fixtures/format-2 fixtures/mail")
            .json_lines();
    for file in files("fixtures")
        .iter()
        .filter(|file| file.ends_with(".yaml") && !file.contains("faults"))
    {
        records.extend(
            text_of(file)
                .split("---\n")
                .map(|document| serde_yaml::from_str(document).unwrap()),
        );
    }
    assert!(records.len() > 50);
    for record in &records {
        assert_eq!(validate(record), Ok(()), "{record}");
    }
    for wrong in [
        r#"{"turn": []}"#,
        r#"{"turns": [{"by": "red"}]}"#,
        r#"{"ccn": 3}"#,
        r#"{"turns": [{"comment": "a"}]}"#,
        r#"{"tags": {"Rules": "fast"}}"#,
        r#"{"turns": [{"move": "d6"}]}"#,
    ] {
        assert!(
            validate(&serde_json::from_str(wrong).unwrap()).is_err(),
            "{wrong}"
        );
        assert_eq!(verdict(wrong)["valid"], false, "{wrong}");
    }
}
