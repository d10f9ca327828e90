//! What a line of prose can still mean: a title, a typed tag, a condition, a move talked about.

use super::bracket;
use super::token::{
    Input, blanks, decoration, hole, hyphen, is_one_of, plausible_hole, skip, text, undecorated,
    word,
};
use crate::board::Colour;
use crate::record::Key;
use crate::rules::Ruleset;
use std::ops::Range;

/// Words that, after a path with no label, make it the subject of a sentence.
pub(super) const SENTENCE_GOES_ON: [&str; 36] = [
    "is", "isnt", "are", "was", "wasnt", "were", "would", "wouldnt", "could", "couldnt", "might",
    "may", "should", "will", "wont", "can", "cant", "has", "had", "does", "doesnt", "did", "looks",
    "looked", "seems", "seemed", "wins", "loses", "blocks", "gives", "leaves", "but", "or",
    "instead", "if", "unless",
];

/// Words that, after `I play` and a path, make it only a plan.
pub(super) const ONLY_A_PLAN: [&str; 6] = ["if", "unless", "or", "when", "next", "later"];

/// Words that show `pass` or `resign` to be part of a sentence.
pub(super) const NOT_A_TURN: [&str; 14] = [
    "the", "me", "it", "on", "by", "through", "myself", "is", "was", "or", "if", "would",
    "already", "this",
];

/// Where a path stands in a text, or a colour's label with `pass` or `resign`.
pub(super) fn find_move(input: Input<'_>, index: bool) -> Option<Range<usize>> {
    let mut at = 0;
    while at < input.len() {
        let length =
            input.len() - at - skip(&input[at..], |byte| !byte.is_ascii_whitespace()).len();
        let token = &input[at..at + length];
        // Links and addresses are full of things like `a5-c5`.
        if !token.contains(&b'@') && memchr::memmem::find(token, b"://").is_none() {
            let starts = (at..at + length)
                .filter(|&start| start == at || !input[start - 1].is_ascii_alphanumeric());
            for start in starts {
                if let Some(rest) =
                    lettered_path(&input[start..]).or_else(|| labelled_turn(&input[start..], index))
                {
                    return Some(start..input.len() - rest.len());
                }
            }
        }
        at += length + 1;
    }
    None
}

fn lettered_path(input: Input<'_>) -> Option<Input<'_>> {
    let link = |rest: &Input<'_>| {
        Some(
            rest.len()
                - plausible_hole(blanks(hyphen(blanks(rest)).ok()?.0))
                    .ok()?
                    .0
                    .len(),
        )
    };
    let (first, _) = plausible_hole(input).ok()?;
    std::iter::successors(Some(first), |rest| Some(&rest[link(rest)?..]))
        .skip(1)
        .last()
}

fn labelled_turn(input: Input<'_>, index: bool) -> Option<Input<'_>> {
    let (rest, _) = word(input)
        .ok()
        .filter(|it| Colour::parse(it.1).is_some())?;
    let rest = blanks(rest.strip_prefix(b":")?);
    let spelt = word(rest)
        .ok()
        .filter(|it| is_one_of(it.1, &["pass", "resign"]))
        .map(|it| it.0);
    spelt.or_else(|| {
        Some(
            hole(hyphen(hole(rest).ok().filter(|_| index)?.0).ok()?.0)
                .ok()?
                .0,
        )
    })
}

/// Where each sentence of a line starts.
pub(super) fn sentences(line: Input<'_>) -> impl Iterator<Item = Input<'_>> {
    let breaks = line
        .windows(2)
        .enumerate()
        .filter(|(_, pair)| b".!?:;".contains(&pair[0]) && pair[1] == b' ');
    std::iter::once(line).chain(breaks.map(|(at, _)| decoration(&line[at + 1..])))
}

/// How far a condition reaches past its own line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// To the next blank line.
    Paragraph,
    /// The line ends with `:` or `then`, so the lines that it governs may stand after a blank one.
    NextParagraph,
}

/// Whether the lines after this one run on from an `If`.
pub(super) fn condition(line: Input<'_>) -> Option<Reach> {
    let opens = |sentence: &Input<'_>| {
        let first = word(skip(sentence, |byte| b"( ".contains(&byte))).ok();
        let after_joiner = first
            .filter(|it| is_one_of(it.1, &["and", "but", "or", "so"]))
            .and_then(|it| word(blanks(it.0)).ok());
        after_joiner
            .or(first)
            .is_some_and(|it| it.1.eq_ignore_ascii_case("if"))
    };
    let sentence = undecorated(sentences(line).find(opens)?);
    let about_a_move = find_move(sentence, true).is_some();
    match sentence {
        [.., b':'] | [.., b' ', b't', b'h', b'e', b'n'] if about_a_move => {
            Some(Reach::NextParagraph)
        }
        // A whole sentence about something else, such as "If I am slow, nudge me."
        [.., b'.' | b'!' | b'?'] if !about_a_move && !sentence.ends_with(b"..") => None,
        _ => Some(Reach::Paragraph),
    }
}

/// Whether a line stops in mid-sentence, as when a mail program wraps it.
pub(super) fn runs_on(line: Input<'_>) -> bool {
    const OPEN_ENDS: [&str; 20] = [
        "about",
        "of",
        "with",
        "than",
        "after",
        "before",
        "to",
        "for",
        "or",
        "and",
        "like",
        "not",
        "that",
        "playing",
        "played",
        "considered",
        "considering",
        "expected",
        "maybe",
        "the",
    ];
    let line = text(line).trim_end();
    let last = line.rsplit(' ').next().unwrap_or_default();
    last.ends_with(char::is_alphabetic)
        && !line.ends_with("for playing")
        && (is_one_of(last, &OPEN_ENDS)
            || (line.len() > 60 && last.starts_with(char::is_lowercase)))
}

/// `Game 2`, alone on its line but for decoration.
pub(super) fn is_title(line: Input<'_>) -> bool {
    let frame = |byte: u8| b"#=-*_:. \t".contains(&byte);
    let Ok((rest, first)) = word(decoration(skip(line, frame))) else {
        return false;
    };
    let number = skip(rest, |byte| byte == b' ' || byte == b'#');
    let after = skip(number, |byte| byte.is_ascii_digit());
    first.eq_ignore_ascii_case("game")
        && after.len() < number.len()
        && skip(decoration(skip(after, frame)), frame).is_empty()
}

/// The name and the value in a line such as `Rules: fast`.
pub(super) fn typed_tag(line: Input<'_>) -> Option<(&str, Input<'_>)> {
    let (rest, name) = bracket::name(line).ok()?;
    let value = undecorated(decoration(decoration(rest).strip_prefix(b":")?));
    (!value.is_empty()).then_some((name.trim_end_matches('_'), value))
}

/// Whether words could be somebody's name, rather than something that they said.
pub(super) fn is_name(words: &str) -> bool {
    let first = words.split(' ').next().unwrap_or_default();
    let talk = [
        "if", "i", "im", "ill", "your", "my", "good", "hi", "hello", "thanks", "ok", "well",
        "nice", "sorry", "note", "ps", "edit", "hint", "idea", "plan", "threat", "example", "or",
    ];
    words.starts_with(|c: char| c.is_alphanumeric() || c == '@')
        && words.split(' ').count() <= 5
        && !words.contains(['!', '?', ':'])
        && !is_one_of(first, &talk)
}

/// Where a line says `pass` or `resign` alone, or has a clause such as `I resign`: the verb, and whether it has a subject.
pub(super) fn bare_word(line: Input<'_>) -> Option<(&'static str, bool)> {
    let starts = (1..line.len().min(200)).filter(|&at| b",.!;[".contains(&line[at - 1]));
    clause(line).or_else(|| {
        starts
            .filter_map(|at| clause(blanks(&line[at..])))
            .find(|found| found.1)
    })
}

fn clause(line: Input<'_>) -> Option<(&'static str, bool)> {
    let (rest, first) = word(line).ok()?;
    let in_earnest = first == "I" || Colour::parse(first).is_some();
    let (rest, verb) = if in_earnest {
        word(blanks(rest)).ok()?
    } else {
        (rest, first)
    };
    let verb = ["pass", "resign"]
        .into_iter()
        .find(|known| is_one_of(verb, &[known, &format!("{known}s"), &format!("{known}es")]))?;
    let whole = matches!(undecorated(rest), [] | [b'.' | b'!'])
        || (in_earnest && matches!(rest, [b'.' | b',' | b'!' | b']', ..]));
    whole.then_some((verb, in_earnest))
}

/// The stretches of a line that stand outside `{comments}`.
pub(super) fn outside_braces(line: Input<'_>) -> impl Iterator<Item = Input<'_>> {
    let after_comment = |(index, part): (usize, _)| match memchr::memchr(b'}', part) {
        Some(close) if index > 0 => &part[close + 1..],
        _ => part,
    };
    line.split(|&byte| byte == b'{')
        .enumerate()
        .map(after_comment)
}

/// Whether a line names one hole and then another in some way that is no path, such as `from d6 to e7` or `D-6 to E-7`.
pub(super) fn goes_from_hole_to_hole(line: Input<'_>) -> bool {
    let is_hole = |word: &str| plausible_hole(word.replace('-', "").as_bytes()).is_ok();
    let words: Vec<&str> = text(line).split_whitespace().collect();
    words
        .windows(3)
        .any(|three| is_hole(three[0]) && three[1] == "to" && is_hole(three[2]))
}

/// The name of a table's tag that stands in the middle of a line.
pub(super) fn buried_tag(line: Input<'_>) -> Option<&str> {
    let line = &line[..line.len().min(400)];
    let is_table = |name: &&str| !Key::of(name).is_free_text();
    let bracketed = |at: usize| {
        let (rest, name) = bracket::name(&line[at + 1..]).ok()?;
        (blanks(rest).starts_with(b"\"") || blanks(rest).starts_with("“".as_bytes()))
            .then_some(name)
    };
    let typed = |at: usize| {
        let (name, value) = typed_tag(blanks(&line[at + 1..]))?;
        let first = text(value).split([' ', ',', '.', ';']).next()?;
        (Key::of(name) == Key::Rules
            && (first.parse::<Ruleset>().is_ok() || first.eq_ignore_ascii_case("ruling")))
        .then_some(name)
    };
    let found = |at: usize| match line[at] {
        b'[' => bracketed(at),
        b',' | b';' | b'.' | b'!' => typed(at),
        _ => None,
    };
    (0..line.len()).filter_map(found).find(is_table)
}
