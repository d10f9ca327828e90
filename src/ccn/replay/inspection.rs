//! The checks of one line of turns, as layers over the stepper: round numbers, strictness, comparison.

use super::rounds::Rounds;
use super::{Referee, Refusal, advice};
use crate::ccn::diagnostic::wording::advice::Advice;
use crate::ccn::diagnostic::wording::turn::{NameFault, Occasion, TurnFault};
use crate::ccn::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::ccn::record::{Line, Record, Turn};
use crate::game::board::Colour;
use crate::game::rules::Ruleset;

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

impl Options {
    /// For an outcome alone.
    pub(crate) const VERDICT: Self = Self {
        strict: false,
        rules: None,
        comparing: false,
        without_advice: false,
    };

    pub(super) fn harden(self, found: Diagnostic) -> Diagnostic {
        if self.strict {
            found.into_error()
        } else {
            found
        }
    }
}

pub(super) struct Inspection<'a> {
    pub record: &'a Record,
    /// The record's own line, or a side line.
    pub line: &'a Line,
    /// The colours that were seated only to complete the layout.
    pub unseen: &'a [Colour],
    pub options: Options,
}

#[derive(Default)]
pub(super) struct Played {
    /// How many moves had landings filled in.
    pub filled_in: usize,
    /// In a comparison: how many turns come after the game, or their player, has finished.
    pub too_late: usize,
}

impl Inspection<'_> {
    /// Plays the line as far as its first error, and at most its first `sound` turns.
    pub(super) fn run(
        &self,
        referee: &mut Referee,
        sound: usize,
        findings: &mut Findings,
        mut watch: impl FnMut(&Referee, Colour),
    ) -> Played {
        let holes = referee.look_up(self.line.hole_names());
        let (mut rounds, mut played) = (
            Rounds::new(self.line, self.options.comparing),
            Played::default(),
        );
        for (index, turn) in self.line.turns().enumerate().take(sound) {
            let wrong_number = rounds.wrong_number(turn, &referee.game);
            if (wrong_number.is_some() || self.options.strict)
                && !self.passes_muster(index, wrong_number, referee, findings)
            {
                return played;
            }
            let taken = match referee.step(self.line, turn, &holes) {
                Ok(taken) => taken,
                Err(refusal) if self.options.comparing && referee.came_too_late(refusal) => {
                    played.too_late = self.line.len() - index;
                    return played;
                }
                Err(refusal) => {
                    self.refuse(index, refusal, referee, findings);
                    return played;
                }
            };
            played.filled_in += usize::from(taken.filled_in);
            if taken.has_swaps {
                self.note_swaps(index, taken.colour, referee, findings);
            }
            watch(referee, taken.colour);
        }
        self.report_missing_holes(sound, referee, findings);
        played
    }

    fn occasion<'a>(&'a self, index: usize, referee: &'a Referee) -> Occasion<'a> {
        occasion(self.record, self.line, self.line.turn(index), referee)
    }

    /// Reports a wrong number, and under strict reading left-out landings. False if the replay stops at them.
    #[cold]
    fn passes_muster(
        &self,
        index: usize,
        wrong_number: Option<u32>,
        referee: &Referee,
        findings: &mut Findings,
    ) -> bool {
        let turn = self.line.turn(index);
        let whole = self
            .options
            .strict
            .then(|| referee.judge(self.line, turn).ok())
            .flatten();
        let whole = whole.filter(|whole| whole.path().len() > self.line.path(turn).len());
        let fault = wrong_number
            .map(TurnFault::WrongRound)
            .or(whole.as_ref().map(TurnFault::LandingsLeftOut));
        let Some(fault) = fault else { return true };
        let occasion = self.occasion(index, referee);
        let found = during(fault.on(&occasion), &occasion).after_turns(index);
        findings.push(self.options.harden(found));
        !self.options.strict
    }

    #[cold]
    fn note_swaps(&self, index: usize, by: Colour, referee: &Referee, findings: &mut Findings) {
        for &swap in referee.last_move().swaps() {
            findings.push_with(Severity::Note, || {
                let occasion = Occasion {
                    by: Some(by),
                    ..self.occasion(index, referee)
                };
                let moment = occasion.cast.moment(referee.game.last_round(), Some(by));
                TurnFault::Swap(swap)
                    .on(&occasion)
                    .during(moment)
                    .after_turns(index)
            });
        }
    }

    /// Adds the error for a refused turn. `referee` is as it was when it refused.
    #[cold]
    fn refuse(&self, index: usize, refusal: Refusal, referee: &Referee, findings: &mut Findings) {
        let (record, turn) = (self.record, self.line.turn(index));
        let Some(error) = explain(record, self.line, turn, refusal, referee, self.unseen) else {
            return;
        };
        let (is_own, is_read) = (
            std::ptr::eq(self.line, &record.line),
            !self.options.without_advice,
        );
        let names = self.line.hole_names();
        let lacks_hole = || referee.look_up(names).len() < names.len();
        // Other names matter even with no advice wanted, if they explain holes that seem not to exist.
        let other_names = (is_own && (is_read || lacks_hole()))
            .then(|| advice::other_coords(record, index, referee))
            .flatten();
        // Where the whole record is in other names, every later hole would only repeat this error.
        let is_enough =
            other_names.is_some() || (is_own && index == 0 && error.is(Code::NoSuchHole));
        let advice: [Option<Advice>; 4] = [
            is_read
                .then(|| advice::other_moves(refusal, referee))
                .flatten(),
            (is_read && is_own)
                .then(|| advice::other_rules(record, index, &referee.game))
                .flatten(),
            other_names,
            is_own
                .then(|| advice::starts_midway(record, index, refusal))
                .flatten(),
        ];
        let help = advice.iter().flatten().map(|it| it.words(referee.coords));
        findings.push(error.advise_all(help).after_turns(index));
        if !is_enough {
            self.report_missing_holes(index + 1, referee, findings);
        }
    }

    /// Holes that do not exist are wrong in any position, so they are reported past the first error too.
    fn report_missing_holes(&self, from: usize, referee: &Referee, findings: &mut Findings) {
        for (index, turn) in self.line.turns().enumerate().skip(from) {
            if let Some((at, fault)) = missing_hole(self.line, turn, referee) {
                let site = || self.line.site_of(turn).of_holes(at, at);
                findings.push_with(Severity::Error, || fault.at(site()).after_turns(index));
            }
        }
    }
}

fn occasion<'a>(
    record: &'a Record,
    line: &Line,
    turn: &Turn,
    referee: &'a Referee,
) -> Occasion<'a> {
    Occasion {
        game: &referee.game,
        by: turn.by,
        coords: referee.coords,
        cast: record.tags.cast(),
        site: line.site_of(turn),
    }
}

fn during(found: Diagnostic, Occasion { game, by, cast, .. }: &Occasion<'_>) -> Diagnostic {
    found.during(cast.moment(game.round(), by.or(game.to_move())))
}

/// The first name of a path that is no hole, and its index.
fn missing_hole(line: &Line, turn: &Turn, referee: &Referee) -> Option<(usize, NameFault)> {
    let (board, coords, path) = (
        referee.game.rules().board(),
        referee.coords,
        line.path(turn),
    );
    let at = path
        .iter()
        .position(|&name| coords.hole(board, name).is_none())?;
    Some((
        at,
        NameFault::NoSuchHole {
            name: path[at],
            board,
            coords,
        },
    ))
}

fn explain(
    record: &Record,
    line: &Line,
    turn: &Turn,
    refusal: Refusal,
    referee: &Referee,
    unseen: &[Colour],
) -> Option<Diagnostic> {
    let occasion = occasion(record, line, turn, referee);
    let error = match refusal {
        Refusal::Broken => return None,
        Refusal::NoSuchHole => {
            let (at, fault) = missing_hole(line, turn, referee)?;
            fault.at(occasion.site.of_holes(at, at))
        }
        Refusal::Illegal(why) => TurnFault::Illegal {
            why,
            written: referee.written(),
            unseen,
        }
        .on(&occasion),
    };
    Some(during(error, &occasion))
}

/// The error for one of a record's turns that `referee` has just refused, with the nearest legal moves.
pub(crate) fn refused(
    record: &Record,
    turn: &Turn,
    refusal: Refusal,
    referee: &Referee,
) -> Option<Diagnostic> {
    let help = advice::other_moves(refusal, referee).map(|it| it.words(referee.coords));
    Some(explain(record, &record.line, turn, refusal, referee, &[])?.advise_all(help))
}
