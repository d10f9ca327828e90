//! Passing and resigning, in words.

use crate::ccn::notation::lexer::{colour_word, words_follow};
use crate::ccn::notation::token::{Input, blanks, phrase, undecorated};
use crate::ccn::record::Action;
use crate::ccn::vocabulary::{self, Role};

#[derive(Clone, Copy)]
pub(crate) struct Spelt<'a> {
    /// A pass or a resignation.
    pub action: Action,
    pub rest: Input<'a>,
    pub in_first_person: bool,
    /// The word is the notation's own. In other languages it may be an ordinary one: "task", "step".
    pub is_english: bool,
}

/// `pass`, `resigns`, `I resign`, in any language.
pub(crate) fn spelt(input: Input<'_>) -> Option<Spelt<'_>> {
    let roles = [
        (Role::IPass, Action::Pass, true),
        (Role::IResign, Action::Resign, true),
        (Role::Pass, Action::Pass, false),
        (Role::Resign, Action::Resign, false),
    ];
    roles
        .into_iter()
        .find_map(|(role, action, in_first_person)| {
            let found = vocabulary::find(role, input)?;
            let (rest, is_english) = (&input[found.length..], found.is_english);
            // Only in English are the words known that would make it part of a sentence.
            (is_english || !words_follow(rest)).then_some(Spelt {
                action,
                rest,
                in_first_person,
                is_english,
            })
        })
}

/// Where a line says `pass` or `resign` alone, or has a clause such as `I resign`: which, and whether it has a subject.
pub(crate) fn bare_word(line: Input<'_>) -> Option<(Action, bool)> {
    let starts = (1..line.len().min(200)).filter(|&at| b",.!;[".contains(&line[at - 1]));
    clause(line).or_else(|| {
        starts
            .filter_map(|at| clause(blanks(&line[at..])))
            .find(|found| found.1)
    })
}

fn clause(line: Input<'_>) -> Option<(Action, bool)> {
    let subject = colour_word(line).ok().map(|(rest, _)| rest);
    let found = spelt(subject.map_or(line, blanks))?;
    let in_earnest = subject.is_some() || found.in_first_person;
    let whole = matches!(undecorated(found.rest), [] | [b'.' | b'!'])
        || (in_earnest && matches!(found.rest, [b'.' | b',' | b'!' | b']', ..]));
    whole.then_some((found.action, in_earnest))
}

/// Whether the words after `pass` or `resign` show it to be part of a sentence.
pub(crate) fn goes_on(rest: Input<'_>) -> bool {
    phrase(rest, Role::NotATurn).is_some()
}
