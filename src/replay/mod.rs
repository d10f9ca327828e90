//! Playing a record through under its rules, turn by turn.

mod advice;
mod aliases;
mod bad_path;
pub(crate) mod compare;
mod complete;
mod infer;
mod jams;
mod outcome;
mod referee;
mod refusal;
mod rename;
mod result;
mod rounds;
mod seating_errors;
mod setup;
pub(crate) mod table;
mod timeline;

pub(crate) use aliases::bind_aliases;
pub(crate) use complete::{complete, complete_with_outcome};
pub use outcome::Outcome;
pub(crate) use referee::{Referee, Refusal};
pub(crate) use rename::rename;
pub(crate) use seating_errors::explain_setup;
pub(crate) use setup::{Inferred, Setup};
pub(crate) use timeline::{Frame, each_frame, last_frame};

use crate::board::Colour;
use crate::diagnostic::text::{join, quoted, shorten};
use crate::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::record::{Action, Record, Tags};
use crate::rules::Ruleset;
use rounds::Rounds;

/// How to replay.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    /// Warnings, prose and left-out landings are errors.
    pub strict: bool,
    /// Stands in for the record's own rules.
    pub rules: Option<Ruleset>,
    /// A game that ends before its record does is no error, and `Result` is held only against the record's own rules.
    pub comparing: bool,
    /// Nobody will read the help for an illegal turn, so none is searched for.
    pub without_advice: bool,
}

impl Record {
    /// Replays the game under its own rules.
    pub fn replay(&self) -> Outcome {
        replay(self, Options::default(), |_, _| {})
    }

    /// Replays the game under `rules`, in place of those of its `Rules` tag.
    pub fn replay_under(&self, rules: &Ruleset) -> Outcome {
        replay(
            self,
            Options {
                rules: Some(*rules),
                ..Options::default()
            },
            |_, _| {},
        )
    }
}

/// Replays as far as the first error. `watch` sees the start, and then each turn with the colour that took it.
pub(crate) fn replay(
    record: &Record,
    options: Options,
    mut watch: impl FnMut(&Referee, Option<Colour>),
) -> Outcome {
    let mut findings = reading_findings(record, options.strict);
    let setup = match Setup::new(record, options.rules) {
        // Input with no game in it has its error already, and no table to show.
        _ if !record.holds_game() && findings.has_errors() => Err(Vec::new()),
        setup => setup,
    };
    let Setup {
        mut referee,
        mut inferred,
    } = match setup {
        Ok(setup) => setup,
        Err(errors) => {
            findings.extend(errors);
            return Outcome::without_game(findings);
        }
    };
    watch(&referee, None);
    let sound = findings
        .sound_turns()
        .unwrap_or(usize::MAX)
        .min(record.line.len());
    let holes = referee.look_up(record.line.hole_names());
    let (mut rounds, mut unplayed) = (Rounds::new(record, options.comparing), 0);
    for (index, turn) in record.line.turns().take(sound).enumerate() {
        if let Some(warning) = rounds.check(record, index, &referee.game) {
            findings.push(if options.strict {
                warning.into_error()
            } else {
                warning
            });
            if options.strict {
                break;
            }
        }
        let before = options.strict.then(|| Box::new(referee.game.clone()));
        let by = match referee.take_among(&holes, record, turn) {
            Ok(by) => by,
            Err(refusal) => {
                if options.comparing && referee.came_too_late(refusal) {
                    unplayed = record.line.len() - index;
                } else {
                    refusal::report(
                        record,
                        index,
                        &referee,
                        &inferred,
                        refusal,
                        options,
                        &mut findings,
                    );
                }
                break;
            }
        };
        if matches!(turn.action, Action::Path { .. }) {
            if referee.last_move().path().len() > record.line.path(turn).len() {
                if let Some(before) = before {
                    findings.push(landings_left_out(record, index, &referee));
                    referee.game = *before;
                    break;
                }
                inferred.landings += 1;
            }
            if !referee.last_move().swaps().is_empty() {
                note_swaps(record, index, &referee, by, &mut findings);
            }
        }
        watch(&referee, Some(by));
    }
    if sound < record.line.len() && referee.game.turns() == sound {
        refusal::report_missing_holes(record, sound, &referee, &mut findings);
    }
    if !findings.has_errors() && unplayed == 0 {
        let own_rules = !options.comparing
            || options
                .rules
                .is_none_or(|rules| setup::own_rules(record).is_ok_and(|own| own == rules));
        match result::settle(record, &mut referee.game) {
            Some(found) if own_rules => findings.push(if options.strict {
                found.into_error()
            } else {
                found
            }),
            _ => {}
        }
        findings.extend(jams::find(&record.tags, &referee));
    }
    Outcome::new(referee, inferred, findings, unplayed)
}

fn reading_findings(record: &Record, strict: bool) -> Findings {
    if !strict {
        return record.findings.clone();
    }
    let mut findings = record.findings.clone().with_warnings_as_errors();
    for site in record.prose() {
        findings.push_with(Severity::Error, || {
            let in_file = record.thread.is_none();
            let earlier = if in_file {
                record.line.turns_before(site.span.start)
            } else {
                0
            };
            let error = Diagnostic::new(
                Code::Prose,
                format!("{} is no tag, move or comment", quoted(site.text())),
            )
            .at(site, "prose")
            .advise("`sternhalma fmt` turns prose into comments");
            if earlier > 0 {
                error.after_turns(earlier)
            } else {
                error
            }
        });
    }
    findings
}

fn landings_left_out(record: &Record, index: usize, referee: &Referee) -> Diagnostic {
    let whole = referee.coords.spell_path(referee.last_move().path());
    Diagnostic::new(Code::LandingsLeftOut, "this move leaves landings out")
        .at(
            record.line.action_site(record.line.turn(index)),
            "not every hop is written",
        )
        .advise(format!("in full it is {}", quoted(&whole)))
        .after_turns(index)
}

#[cold]
fn note_swaps(
    record: &Record,
    index: usize,
    referee: &Referee,
    by: Colour,
    findings: &mut Findings,
) {
    for swap in referee.last_move().swaps() {
        findings.push_with(Severity::Note, || {
            let (from, to) = (
                referee.coords.spell(swap.from),
                referee.coords.spell(swap.to),
            );
            Diagnostic::new(
                Code::Swap,
                format!("{by} swaps with the rival's piece at {from}, which goes to {to}"),
            )
            .at(record.line.action_site(record.line.turn(index)), "a swap")
            .during(format!(
                "round {}, {}",
                referee.game.last_round(),
                named(&record.tags, &[by])
            ))
            .after_turns(index)
        });
    }
}

/// `Red`, `Red (Ana)` or `Red+Green (Ana, Bo)`.
pub(crate) fn named(tags: &Tags, colours: &[Colour]) -> String {
    let mut names: Vec<String> = colours
        .iter()
        .filter_map(|&colour| Some(shorten(tags.name_of(colour)?, 40)))
        .collect();
    names.dedup();
    let colours = join(colours, "+");
    if names.is_empty() {
        colours
    } else {
        format!("{colours} ({})", names.join(", "))
    }
}
