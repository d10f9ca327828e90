//! The grammar takes all that the writer writes, and the lenient layer reads it alike.

use super::*;
use crate::ccn::diagnostic::Source;
use crate::ccn::record::{SideLine, SideLineKind};
use crate::game::board::{Colour, HoleName};
use crate::game::play::tests::seed_count;
use fastrand::Rng;

fn words(random: &mut Rng) -> String {
    const PARTS: [&str; 20] = [
        "a", " ", "If ", "d6-e7", "\n", "{", "}", "\\", "\"", "[", "]", "(", ")", "–", "é",
        "\u{200b}", "\u{1b}", "R: ", "-- ", "1. ",
    ];
    let mut part = |_| PARTS[random.usize(..PARTS.len())];
    (0..3).map(&mut part).collect()
}

fn line(random: &mut Rng, is_index: bool, depth: usize) -> LineOfPlay {
    let mut line = LineOfPlay::default();
    for index in 0..random.u32(u32::from(depth > 0)..6) {
        if random.u8(..6) == 0 {
            line.add_note(NoteKind::OwnLineComment, words(random), Default::default());
        }
        let hole = |random: &mut Rng| match is_index {
            true => HoleName::new(None, random.u8(..121)),
            false => HoleName::new(Some(random.u8(b'a'..=b'z')), random.u8(..100)),
        };
        let action = match random.u8(..8) {
            0 => Action::Pass,
            1 => Action::Resign,
            _ => line.add_path((0..random.u8(2..6)).map(|_| hole(random))),
        };
        line.push(Turn {
            round: random.bool().then_some(index / 2 + 1),
            by: random.choice(Colour::ALL).filter(|_| random.u8(..4) > 0),
            action,
            source: 0,
            start: 0,
            span: Default::default(),
        });
        if random.u8(..4) == 0 {
            line.add_note(
                NoteKind::Marks,
                "!?"[random.usize(..2)..].to_owned(),
                Default::default(),
            );
        }
        while random.u8(..4) == 0 {
            line.add_note(NoteKind::Comment, words(random), Default::default());
        }
        while depth < 3 && random.u8(..6) == 0 {
            line.add_side_line(SideLine {
                after: line.len(),
                kind: if random.bool() {
                    SideLineKind::Alternative
                } else {
                    SideLineKind::Conditional
                },
                line: self::line(random, is_index, depth + 1),
                span: Default::default(),
            });
            if random.u8(..3) == 0 {
                line.add_note(NoteKind::Comment, words(random), Default::default());
            }
        }
    }
    line
}

fn game(random: &mut Rng) -> String {
    let mut record = Record::default();
    let is_index = random.u8(..4) == 0;
    for name in ["Event", "Zoë", "Rule", "Red"] {
        if random.bool() {
            record.tags.set(Tag::named(name, words(random)));
        }
    }
    if random.bool() {
        record.tags.set(Tag::named("Result", "R".to_owned()));
    }
    if is_index && random.bool() {
        record.tags.set(Tag::named("Coords", "index".to_owned()));
    }
    record.line = line(random, is_index, 0);
    write(&record)
}

/// Whether the text matches the productions `file` and `game`, which have no parser of their own.
fn is_canonical(mut input: &[u8]) -> bool {
    while let [first, after @ ..] = input {
        let lines = [
            grammar::tag(input).ok().map(|(rest, _)| rest),
            grammar::turn_line(input, &mut Vec::new())
                .ok()
                .map(|(rest, _)| rest),
            grammar::note_line(input).ok().map(|(rest, _)| rest),
            (*first == b'\n').then_some(after),
        ];
        match lines.into_iter().flatten().next() {
            Some(rest) => input = rest,
            None => return false,
        }
    }
    true
}

#[test]
fn both_layers_read_canonical_text_alike() {
    let mut side_lines = 0;
    let seeds = seed_count(300, 1000);
    for seed in 0..seeds {
        let mut random = Rng::with_seed(seed);
        let written: Vec<String> = (0..2).map(|_| game(&mut random)).collect();
        let source = Source::whole(written.join("\n"));
        assert!(
            is_canonical(source.text.as_bytes()),
            "seed {seed}\n{}",
            source.text
        );
        let [by_grammar, leniently] = [true, false].map(|tries_grammar| {
            let mut games = Games::new(&source, ReadContext::default());
            games.tries_grammar = tries_grammar;
            games.collect::<Vec<_>>()
        });
        let again: Vec<String> = by_grammar.iter().map(write).collect();
        assert_eq!(again, written, "seed {seed}");
        assert_eq!(
            format!("{by_grammar:?}"),
            format!("{leniently:?}"),
            "seed {seed}\n{}",
            source.text
        );
        side_lines += by_grammar[0].line.side_line_count();
    }
    assert!(10 * side_lines as u64 > 3 * seeds);
}
