//! The README, `docs` and `spec` say what the program does.

use crate::harness::*;

/// The text of each fenced block of a language.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

fn pages() -> Vec<String> {
    [files("README.md"), files("docs"), files("spec")]
        .concat()
        .into_iter()
        .filter(|file| file.ends_with(".md"))
        .collect()
}

/// Whether `said` is `shown`, in which a line of `...` stands for any lines.
#[cfg(all(unix, feature = "png"))]
fn fits(shown: &[&str], said: &[&str]) -> bool {
    match shown {
        [] => said.is_empty(),
        ["...", rest @ ..] => (0..=said.len()).any(|skipped| fits(rest, &said[skipped..])),
        [line, rest @ ..] => said.first() == Some(line) && fits(rest, &said[1..]),
    }
}

/// Runs each page's `console` blocks in order, in a folder that holds the fixtures.
#[cfg(all(unix, feature = "png"))]
#[test]
fn every_example_prints_what_its_page_shows() {
    let mut examples = 0;
    for page in pages() {
        let dir = ScratchDir::new();
        let text = text_of(&page);
        std::os::unix::fs::symlink(root().join("fixtures"), dir.path("fixtures")).unwrap();
        for block in blocks(&text, "console") {
            for example in block.strip_prefix("$ ").unwrap().split("\n$ ") {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let said = dir.shell(&format!("exec 2>&1; {command}")).out;
                let [shown, said] = [shown, &said].map(|text| {
                    text.trim_end()
                        .lines()
                        .map(str::trim_end)
                        .collect::<Vec<_>>()
                });
                assert!(
                    fits(&shown, &said),
                    "{page}: `{command}` prints:\n{}",
                    said.join("\n")
                );
                examples += 1;
            }
        }
    }
    assert!(examples > 20);
}

#[test]
fn every_record_shown_is_valid() {
    let mut records = 0;
    for page in pages() {
        let text = text_of(&page);
        for record in blocks(&text, "ccn").chain(blocks(&text, "yaml")) {
            assert_eq!(replayed(record).codes, [""; 0], "{page}: {record}");
            records += 1;
        }
    }
    assert!(records > 2);
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let text = text_of(&page);
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
        {
            assert!(
                link.contains("://")
                    || root().join(&page).with_file_name(link).exists()
                    || link.is_empty(),
                "{page}: {link}"
            );
        }
    }
}

#[test]
fn the_spec_has_each_code_with_its_rule() {
    let row = |Explanation {
                   code,
                   severity,
                   text,
               }: &Explanation| {
        let rule = text.split("\n\n").nth(1).unwrap().trim().replace('\n', " ");
        format!("| `{code}` | {severity} | {rule} |")
    };
    let spec = text_of("spec/diagnostics.md");
    let rows: Vec<&str> = spec
        .lines()
        .skip_while(|line| !line.starts_with("| code |"))
        .skip(2)
        .take_while(|line| line.starts_with('|'))
        .collect();
    assert_eq!(rows, EXPLANATIONS.iter().map(row).collect::<Vec<_>>());
}

#[test]
fn the_spec_has_each_preset_and_ruling() {
    let listed = run("rules").ok();
    let spec = text_of("spec/rules.md");
    let words = listed
        .split_whitespace()
        .map(|word| word.trim_matches(['(', ')']))
        .filter(|word| word.contains('='));
    let presets = listed
        .lines()
        .skip_while(|line| *line != "Presets")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    words
        .chain(presets)
        .for_each(|word| assert!(spec.contains(&format!("`{word}`")), "{word}"));
}
