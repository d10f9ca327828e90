//! Passing and resigning, in words.

use crate::ccn::parsers::lexer::{colour_word, words_follow};
use crate::ccn::parsers::token::{Input, skip_blanks, trim_markup_end};
use crate::ccn::record::Action;
use crate::ccn::vocabulary::{self, Role};

#[derive(Clone, Copy)]
pub(crate) struct ActionWord<'a> {
    /// A pass or a resignation.
    pub action: Action,
    pub rest: Input<'a>,
    pub in_first_person: bool,
    /// In other languages the word may also be an ordinary one: `Aufgabe` is a task, and `paso` a step.
    pub is_english: bool,
}

/// `pass`, `resigns`, `I resign`, in any language.
pub(crate) fn action_word(input: Input<'_>) -> Option<ActionWord<'_>> {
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
            let rest = &input[found.length..];
            let is_english = found.is_english;
            // The vocabulary lists words that continue a sentence only for English. Elsewhere any word does.
            (is_english || !words_follow(rest)).then_some(ActionWord {
                action,
                rest,
                in_first_person,
                is_english,
            })
        })
}

/// The action of a line that is only `pass` or `resign`, or has a clause such as `I resign`, and
/// whether it has a subject.
pub(crate) fn unlabelled_action(line: Input<'_>) -> Option<(Action, bool)> {
    let starts = (1..line.len().min(200)).filter(|&at| b",.!;[".contains(&line[at - 1]));
    action_clause(line).or_else(|| {
        starts
            .filter_map(|at| action_clause(skip_blanks(&line[at..])))
            .find(|found| found.1)
    })
}

fn action_clause(line: Input<'_>) -> Option<(Action, bool)> {
    let subject = colour_word(line).ok().map(|(rest, _)| rest);
    let found = action_word(subject.map_or(line, skip_blanks))?;
    let has_subject = subject.is_some() || found.in_first_person;
    let whole = matches!(trim_markup_end(found.rest), [] | [b'.' | b'!'])
        || (has_subject && matches!(found.rest, [b'.' | b',' | b'!' | b']', ..]));
    whole.then_some((found.action, has_subject))
}
