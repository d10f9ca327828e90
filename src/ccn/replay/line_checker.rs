//! Replays one line of turns and reports its faults: illegal turns, round numbers and missing holes.

use super::round_numbers::RoundChecker;
use super::start::find_hole;
use super::{Replayer, TurnRefusal, advice};
use crate::ccn::diagnostic::wording::advice::Advice;
use crate::ccn::diagnostic::wording::turn::{HoleNameFault, TurnContext, TurnFault};
use crate::ccn::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::ccn::record::{LineOfPlay, Record, Turn};
use crate::game::board::Colour;
use crate::game::play::Move;
use crate::game::rules::Ruleset;

/// How to replay.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ReplayOptions {
    /// Warnings, prose and left-out landings are errors.
    pub strict: bool,
    /// Replaces the record's own rules.
    pub rules: Option<Ruleset>,
    /// A game that ends before its record does is no error, and `Result` is held only against the record's own rules.
    pub comparing: bool,
    /// Nobody will read the help for an illegal turn, so none is searched for.
    pub without_advice: bool,
    /// A turn of a thread that took more days gets a warning.
    pub time_limit: Option<u32>,
}

impl ReplayOptions {
    pub(super) fn apply_strictness(self, found: Diagnostic) -> Diagnostic {
        if self.strict {
            found.into_error()
        } else {
            found
        }
    }
}

pub(super) struct LineChecker<'a> {
    pub record: &'a Record,
    /// The record's own line, or a side line.
    pub line: &'a LineOfPlay,
    /// The colours that were seated only to complete the layout.
    pub unseen: &'a [Colour],
    pub options: ReplayOptions,
}

#[derive(Default)]
pub(super) struct ReplayedTurnCounts {
    /// How many moves had landings filled in.
    pub filled_in: usize,
    /// In a comparison: how many turns come after the game, or their player, has finished.
    pub too_late: usize,
}

impl LineChecker<'_> {
    /// Plays the line as far as its first error, and at most its first `readable_turns` turns.
    pub(super) fn run(
        &self,
        replayer: &mut Replayer,
        readable_turns: usize,
        findings: &mut Findings,
        mut watch: impl FnMut(&Replayer),
    ) -> ReplayedTurnCounts {
        let holes = replayer.look_up(self.line.hole_names());
        let mut rounds = RoundChecker::new(
            &self.record.line,
            self.line,
            replayer.game.turns(),
            self.options.comparing,
        );
        let mut counts = ReplayedTurnCounts::default();
        for (index, turn) in self.line[..readable_turns.min(self.line.len())]
            .iter()
            .enumerate()
        {
            let wrong_number = rounds.wrong_number(turn, &replayer.game);
            if (wrong_number.is_some() || self.options.strict)
                && !self.check_round_and_landings(index, wrong_number, replayer, findings)
            {
                return counts;
            }
            let taken = match replayer.step(self.line, turn, &holes) {
                Ok(taken) => taken,
                Err(refusal) if self.options.comparing && replayer.came_too_late(refusal) => {
                    counts.too_late = self.line.len() - index;
                    return counts;
                }
                Err(refusal) => {
                    self.report_refusal(index, refusal, replayer, findings);
                    return counts;
                }
            };
            counts.filled_in += usize::from(taken.filled_in);
            if taken.has_swaps {
                self.note_swaps(index, taken.colour, replayer, findings);
            }
            watch(replayer);
        }
        self.report_missing_holes(readable_turns, replayer, findings);
        counts
    }

    fn turn_context<'a>(&'a self, index: usize, replayer: &'a Replayer) -> TurnContext<'a> {
        turn_context(self.record, self.line, self.line.turn(index), replayer)
    }

    /// Reports a wrong number, and under strict reading left-out landings. False if the replay stops at them.
    #[cold]
    fn check_round_and_landings(
        &self,
        index: usize,
        wrong_number: Option<u32>,
        replayer: &Replayer,
        findings: &mut Findings,
    ) -> bool {
        let turn = self.line.turn(index);
        let judged = replayer.judge(self.line, turn);
        let has_more_landings = |mv: &Move| mv.path().len() > self.line.path(turn).len();
        let whole = judged.filter(|mv| self.options.strict && has_more_landings(mv));
        let fault = wrong_number
            .map(TurnFault::WrongRound)
            .or(whole.as_ref().map(TurnFault::LandingsLeftOut));
        let Some(fault) = fault else { return true };
        let turn_context = self.turn_context(index, replayer);
        let found = with_round_and_player(fault.in_context(&turn_context), &turn_context)
            .after_turns(index);
        findings.push(self.options.apply_strictness(found));
        !self.options.strict
    }

    #[cold]
    fn note_swaps(&self, index: usize, by: Colour, replayer: &Replayer, findings: &mut Findings) {
        for &swap in replayer.last_move().swaps() {
            findings.push_with(Severity::Note, || {
                let turn_context = TurnContext {
                    by: Some(by),
                    ..self.turn_context(index, replayer)
                };
                let round_and_player = turn_context
                    .names
                    .round_and_player(replayer.game.last_round(), Some(by));
                TurnFault::Swap(swap)
                    .in_context(&turn_context)
                    .with_context(round_and_player)
                    .after_turns(index)
            });
        }
    }

    /// Adds the error for a refused turn. `replayer` is as it was when it refused.
    #[cold]
    fn report_refusal(
        &self,
        index: usize,
        refusal: TurnRefusal,
        replayer: &Replayer,
        findings: &mut Findings,
    ) {
        let record = self.record;
        let turn = self.line.turn(index);
        let Some(error) = explain(record, self.line, turn, refusal, replayer, self.unseen) else {
            return;
        };
        let is_main_line = std::ptr::eq(self.line, &record.line);
        let wants_advice = !self.options.without_advice;
        let names = self.line.hole_names();
        let lacks_hole = || replayer.look_up(names).len() < names.len();
        // Another way of naming holes is looked for even without advice, since it explains missing holes.
        let other_names = (is_main_line && (wants_advice || lacks_hole()))
            .then(|| advice::other_coords(record, index, replayer))
            .flatten();
        // If the whole record names holes another way, each later hole would only repeat this error.
        let is_enough =
            other_names.is_some() || (is_main_line && index == 0 && error.is(Code::NoSuchHole));
        let advice: [Option<Advice>; 4] = [
            wants_advice
                .then(|| advice::other_moves(refusal, replayer))
                .flatten(),
            (wants_advice && is_main_line)
                .then(|| advice::other_rules(record, index, &replayer.game))
                .flatten(),
            other_names,
            is_main_line
                .then(|| advice::starts_midway(record, index, refusal))
                .flatten(),
        ];
        let help = advice
            .iter()
            .flatten()
            .map(|advice| advice.help_text(replayer.coords));
        findings.push(error.with_help_lines(help).after_turns(index));
        if !is_enough {
            self.report_missing_holes(index + 1, replayer, findings);
        }
    }

    /// Holes that do not exist are wrong in any position, so they are reported past the first error too.
    fn report_missing_holes(&self, from: usize, replayer: &Replayer, findings: &mut Findings) {
        for (index, turn) in self.line.turns().enumerate().skip(from) {
            if let Some((at, fault)) = missing_hole(self.line, turn, replayer) {
                let span = || self.line.span_of(turn).of_holes(at, at);
                findings.push_with(Severity::Error, || fault.at(span()).after_turns(index));
            }
        }
    }
}

fn turn_context<'a>(
    record: &'a Record,
    line: &LineOfPlay,
    turn: &Turn,
    replayer: &'a Replayer,
) -> TurnContext<'a> {
    TurnContext {
        game: &replayer.game,
        by: turn.by,
        coords: replayer.coords,
        names: record.tags.names(),
        span: line.span_of(turn),
    }
}

fn with_round_and_player(found: Diagnostic, turn: &TurnContext<'_>) -> Diagnostic {
    let by = turn.by.or(turn.game.to_move());
    found.with_context(turn.names.round_and_player(turn.game.round(), by))
}

/// The first name of a path that is no hole, and its index.
fn missing_hole(
    line: &LineOfPlay,
    turn: &Turn,
    replayer: &Replayer,
) -> Option<(usize, HoleNameFault)> {
    let board = replayer.game.rules().board();
    let fault = |&name| find_hole(name, board, replayer.coords).err();
    let mut faults = line.path(turn).iter().map(fault).enumerate();
    faults.find_map(|(index, fault)| Some((index, fault?)))
}

fn explain(
    record: &Record,
    line: &LineOfPlay,
    turn: &Turn,
    refusal: TurnRefusal,
    replayer: &Replayer,
    unseen: &[Colour],
) -> Option<Diagnostic> {
    let turn_context = turn_context(record, line, turn, replayer);
    let error = match refusal {
        TurnRefusal::Broken => return None,
        TurnRefusal::NoSuchHole => {
            let (at, fault) = missing_hole(line, turn, replayer)?;
            fault.at(turn_context.span.of_holes(at, at))
        }
        TurnRefusal::Illegal(why) => TurnFault::Illegal {
            why,
            written: replayer.written(),
            unseen,
        }
        .in_context(&turn_context),
    };
    Some(with_round_and_player(error, &turn_context))
}

/// The error for one of a record's turns that `replayer` has just refused, with the nearest legal moves.
pub(crate) fn refusal_error(
    record: &Record,
    turn: &Turn,
    refusal: TurnRefusal,
    replayer: &Replayer,
) -> Option<Diagnostic> {
    let help =
        advice::other_moves(refusal, replayer).map(|advice| advice.help_text(replayer.coords));
    Some(explain(record, &record.line, turn, refusal, replayer, &[])?.with_help_lines(help))
}
