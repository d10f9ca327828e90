//! The verdict on a whole record.

use super::line_checker::{LineChecker, Options};
use super::start::own_rules;
use super::{Frame, Outcome, Referee, Setup, fault_rounds, homes, result, side_lines};
use crate::ccn::diagnostic::wording::text::TextFault;
use crate::ccn::diagnostic::{Findings, Severity};
use crate::ccn::record::Record;
use crate::game::board::Colour;
use crate::game::rules::Ruleset;

impl Record {
    /// Replays the game under its own rules.
    pub fn replay(&self) -> Outcome {
        replay(self, Options::VERDICT, |_, _| {})
    }

    /// Replays the game under `rules`, in place of those of its `Rules` tag.
    pub fn replay_under(&self, rules: &Ruleset) -> Outcome {
        let rules = Some(*rules);
        replay(
            self,
            Options {
                rules,
                ..Options::VERDICT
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
        // Input with no game in it has its error already, so no game is set up.
        _ if !record.holds_game() && findings.has_errors() => Err(Vec::new()),
        setup => setup,
    };
    let Setup {
        mut replayer,
        mut inferred,
    } = match setup {
        Ok(setup) => setup,
        Err(errors) => {
            findings.extend(errors);
            fault_rounds::add(record, None, &mut findings);
            return Outcome::without_game(findings);
        }
    };
    watch(&replayer, None);
    let readable_turns = findings.sound_turns().unwrap_or(usize::MAX);
    let checker = LineChecker {
        record,
        line: &record.line,
        unseen: &inferred.unseen,
        options,
    };
    let played = checker.run(
        &mut replayer,
        readable_turns,
        &mut findings,
        |replayer, by| watch(replayer, Some(by)),
    );
    if !findings.has_errors() && played.too_late == 0 {
        let is_held_to_result = !options.comparing
            || options
                .rules
                .is_none_or(|rules| own_rules(record).is_ok_and(|own| own == rules));
        let disagreement =
            result::apply_result(record, &mut replayer.game).filter(|_| is_held_to_result);
        findings.extend(disagreement.map(|found| options.apply_strictness(found)));
        findings.extend(homes::find(&record.tags, &replayer));
    }
    if !options.comparing {
        side_lines::inspect(record, &replayer, options, &mut findings);
    }
    fault_rounds::add(record, Some(&replayer), &mut findings);
    inferred.landings = played.filled_in;
    Outcome::new(replayer, inferred, findings, played.too_late)
}

fn reading_findings(record: &Record, strict: bool) -> Findings {
    if !strict {
        return record.findings.clone();
    }
    let mut findings = record.findings.clone().with_warnings_as_errors();
    for site in record.prose() {
        findings.push_with(Severity::Error, || {
            let error = TextFault::Prose(site.text()).at(site.clone());
            match record.line.turns_before(site.span.start) {
                earlier @ 1.. if record.thread.is_none() => error.after_turns(earlier),
                _ => error,
            }
        });
    }
    findings
}

/// Replays a record, and hands over the start and the game after each legal turn.
pub(crate) fn each_frame(record: &Record, take: impl FnMut(Frame)) -> Outcome {
    let outcome = record.replay();
    outcome.frames(record).for_each(take);
    outcome
}

/// The last frame that is `wanted`, if any is.
pub(crate) fn last_frame(
    record: &Record,
    wanted: impl Fn(&Frame) -> bool,
) -> (Option<Frame>, Outcome) {
    let mut found = None;
    let outcome = each_frame(record, |frame| {
        found = Some(frame).filter(&wanted).or(found.take())
    });
    (found, outcome)
}
