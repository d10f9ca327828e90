//! Any change to a record can be saved, in any form, and touches no other game.

use super::RecordFile;
use crate::ccn::diagnostic::Span;
use crate::ccn::record::{Note, NoteKind, Record, SideLine, SideLineKind, Tag, TagKey};
use crate::read::input::InputSettings;
use fastrand::Rng;

const LAYOUTS: [&str; 7] = [
    "[CCN \"1\"]\n[Event \"É\"]\n\n1. R: d6-e7 {why}\n   G: n12-m11\n2. R: b6-f8\n\n",
    "[Red \"Ana\"] 1. R: d6-e7 (d6-e6) G: n12-m11! 2. R: b6-f8 (if p12-l10)\r\n",
    "[Red \"Ana\"]\nRules: fast\n**1. R: d6-e7**\n- G: n12-m11\n\n`2. R: b6-f8`\nSee you\n",
    "---\nplayers:\n  red: Ana # she\nturns:\n  - R: d6-e7\n  - or: [d6-e6]\n  \
     - by: green\n    move: n12-m11\n",
    "--- {tags: {Event: É}, turns: [d6-e7, # why\n  n12-m11, {if: [b6-f8]}]}\n",
    "{\"ccn\":1,\"tags\":null,\"turns\":[\"d6-e7\",\"n12-m11\",\"b6-f8\"]}\n",
    "{\n \"turns\": [\n  \"d6-e7\",\n  \"n12-m11\"\n ],\n \"result\": [\n  \"red\"\n ]\n}\n",
];

fn open(bytes: &[u8]) -> RecordFile {
    let file = RecordFile::new(bytes, &InputSettings::default());
    file.ok().unwrap()
}

fn change_at_random(record: &mut Record, random: &mut Rng) {
    const KEYS: [TagKey; 3] = [TagKey::Other, TagKey::Rules, TagKey::Result];
    const KINDS: [SideLineKind; 2] = [SideLineKind::Alternative, SideLineKind::Conditional];
    let other_file = open(b"G: n10-m9 {calm} (G: n13-m13)");
    let spare = other_file.games[0].line.clone();
    let after = random.usize(1..=record.line.len());
    match random.u8(..9) {
        0 => record.tags.set(Tag::named("Event", "a \"b\" ü".to_owned())),
        1 => record.tags.set(Tag::named("Green", "Bo".to_owned())),
        2 => record.tags.set(Tag::new(TagKey::Result, "draw")),
        3 => record.tags.remove(random.choice(KEYS).unwrap()),
        4 => record.line.truncate(after),
        5 => record.line.copy_turn(&spare, 0),
        6 => record.line.edit_side_lines(Vec::clear),
        7 => record.line.add_side_line(SideLine {
            after,
            kind: random.choice(KINDS).unwrap(),
            line: spare,
            span: Span::default(),
        }),
        _ => record.line.edit_notes(|notes| {
            notes.retain(|note| note.after != after || !note.is_on_turn());
            let marks = Note::new(after, NoteKind::Marks, "?");
            notes.insert(0, marks);
        }),
    }
}

/// The canonical text without the notes between turns, which stay where they were written.
fn comparable_text(record: &Record) -> String {
    let mut record = record.clone();
    let line = &mut record.line;
    line.edit_notes(|notes| notes.retain(Note::is_on_turn));
    record.to_ccn().unwrap()
}

#[test]
fn any_change_is_saved_in_any_layout() {
    for seed in 0..350 {
        let mut random = Rng::with_seed(seed);
        let layout = LAYOUTS[seed as usize % LAYOUTS.len()];
        let file = open(layout.repeat(3).as_bytes());
        let mut wanted = file.games[1].clone();
        (0..random.usize(1..5)).for_each(|_| change_at_random(&mut wanted, &mut random));
        let revision = file.with_game(1, &wanted);
        let wanted = comparable_text(&wanted);
        let revision = revision.unwrap_or_else(|| panic!("seed {seed}\n{wanted}"));
        let text = String::from_utf8(revision.bytes).unwrap();
        let keeps_others = text.starts_with(layout) && text.ends_with(layout);
        assert!(keeps_others, "seed {seed}\n{text}");
        let saved = comparable_text(&open(text.as_bytes()).games[1]);
        assert_eq!(saved, wanted, "seed {seed}");
        for words in ["# she", "# why", "See you"] {
            let before = 3 * layout.matches(words).count();
            assert_eq!(text.matches(words).count(), before);
        }
    }
}
