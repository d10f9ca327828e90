//! The verdict on a whole record.

use super::line_checker::{LineChecker, ReplayOptions};
use super::start::own_rules;
use super::{
    Outcome, ReplayStart, Replayer, clock, fault_rounds, homes, mentions, recent_starts, result,
    side_lines,
};
use crate::ccn::diagnostic::wording::referee::with_referee_help;
use crate::ccn::diagnostic::wording::text::TextFault;
use crate::ccn::diagnostic::{Findings, Severity};
use crate::ccn::record::Record;
use crate::game::rules::Ruleset;

impl Record {
    /// Replays the game under its own rules.
    pub fn replay(&self) -> Outcome {
        replay(self, ReplayOptions::default())
    }

    /// Replays the game under `rules`, in place of those of its `Rules` tag.
    pub fn replay_under(&self, rules: &Ruleset) -> Outcome {
        let options = ReplayOptions {
            rules: Some(*rules),
            ..ReplayOptions::default()
        };
        replay(self, options)
    }
}

/// Replays as far as the first error.
pub(crate) fn replay(record: &Record, options: ReplayOptions) -> Outcome {
    replay_watching(record, options, |_| {})
}

/// The same, and `watch` sees the game at its start and after each turn.
pub(crate) fn replay_watching(
    record: &Record,
    options: ReplayOptions,
    watch: impl FnMut(&Replayer),
) -> Outcome {
    let mut outcome = judge(record, options, watch);
    if let Some(command) = record
        .thread
        .as_ref()
        .and_then(|log| log.record_command.as_ref())
    {
        outcome.change_first_error(|error| with_referee_help(error, command));
    }
    outcome
}

fn judge(record: &Record, options: ReplayOptions, mut watch: impl FnMut(&Replayer)) -> Outcome {
    let mut findings = reading_findings(record, options.strict);
    // The browser app sets none, and must stay small.
    if let Some(days) = options.time_limit.filter(|_| !cfg!(web_app)) {
        findings.extend(clock::slow_turns(record, days).map(|slow| options.apply_strictness(slow)));
    }
    let setup = match recent_starts::start(record, options.rules) {
        // Input with no game in it has its error already, so no game is set up.
        _ if !record.holds_game() && findings.has_errors() => Err(Vec::new()),
        setup => setup,
    };
    let ReplayStart {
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
    watch(&replayer);
    let readable_turns = findings.turns_before_error().unwrap_or(usize::MAX);
    let checker = LineChecker {
        record,
        line: &record.line,
        unseen: &inferred.unseen,
        options,
    };
    let played = checker.run(&mut replayer, readable_turns, &mut findings, watch);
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
        mentions::inspect(record, &replayer, &mut findings);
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
    for span in record.prose() {
        findings.push_with(Severity::Error, || {
            let error = TextFault::Prose(span.text()).at(span.clone());
            match record.line.turns_before(span.bytes.start) {
                earlier @ 1.. if record.thread.is_none() => error.after_turns(earlier),
                _ => error,
            }
        });
    }
    findings
}
