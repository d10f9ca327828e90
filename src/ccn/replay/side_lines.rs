//! Side lines, each played from the position at which it forks.

use super::line_checker::{LineChecker, ReplayOptions};
use super::{Frame, Replayer};
use crate::ccn::diagnostic::wording::turn::in_side_line;
use crate::ccn::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::ccn::record::{LineOfPlay, Record, SideLine};

/// A side line as far as it is legal.
pub(crate) struct ReplayedSideLine {
    /// From 1, in the order in which the lines open.
    pub number: usize,
    /// The game at the fork and after each legal turn. There are none if the fork lies past an error.
    pub frames: Vec<Frame>,
    /// The warning for its first illegal turn.
    pub fault: Option<Diagnostic>,
}

/// Every side line of a record, in the order of their numbers.
pub(crate) fn side_lines(record: &Record) -> Vec<ReplayedSideLine> {
    let start = Replayer::of(record, None);
    let mut branches = Vec::new();
    each_fork(record, start, |fork| {
        let start = fork.start.clone().into_iter();
        let frames = start.flat_map(|(replayer, frame)| replayer.frames(frame, &fork.side.line));
        let mut warnings = fork.warnings(record, ReplayOptions::default()).into_iter();
        branches.push(ReplayedSideLine {
            number: fork.number,
            frames: frames.collect(),
            fault: warnings.find(|warning| warning.is(Code::IllegalLine)),
        });
    });
    branches
}

/// Adds what is wrong with each side line. `main` is the main line's game, at any turn.
pub(super) fn inspect(
    record: &Record,
    main: &Replayer,
    options: ReplayOptions,
    findings: &mut Findings,
) {
    if record.line.side_lines().is_empty() {
        return;
    }
    each_fork(record, Some(main.at_start()), |fork| {
        // Only so many warnings are kept, so the rest need no advice.
        let options = ReplayOptions {
            without_advice: options.without_advice || findings.is_full(Severity::Warning),
            ..options
        };
        let warnings = fork.warnings(record, options).into_iter();
        findings.extend(warnings.map(|warning| options.apply_strictness(warning)));
    });
}

/// A side line, and the game from which it starts.
struct SideLineStart<'a> {
    number: usize,
    side: &'a SideLine,
    /// How many turns of the main line come before the outermost side line that holds this one.
    main_turns: usize,
    /// None if the fork lies past an illegal turn.
    start: Option<(Replayer, Frame)>,
}

impl SideLineStart<'_> {
    fn warnings(&self, record: &Record, options: ReplayOptions) -> Vec<Diagnostic> {
        let Some((mut replayer, _)) = self.start.clone() else {
            return Vec::new();
        };
        let checker = LineChecker {
            record,
            line: &self.side.line,
            unseen: &[],
            options,
        };
        let mut findings = Findings::default();
        checker.run(&mut replayer, usize::MAX, &mut findings, |_| {});
        findings
            .iter()
            .filter(|found| found.severity() != Severity::Note)
            .map(|found| in_side_line(found.clone(), self.number, &replayer.game))
            .map(|warning| warning.after_turns(self.main_turns))
            .collect()
    }
}

fn each_fork<'a>(
    record: &'a Record,
    start: Option<Replayer>,
    mut visit: impl FnMut(&SideLineStart<'a>),
) {
    let frame = start
        .as_ref()
        .map(|replayer| Frame::at_start(&replayer.game));
    forks_of(&record.line, start.zip(frame), None, &mut 0, &mut visit);
}

/// Visits the side lines of a line that starts at `now`, each before those within it.
fn forks_of<'a>(
    line: &'a LineOfPlay,
    mut now: Option<(Replayer, Frame)>,
    main_turns: Option<usize>,
    count: &mut usize,
    visit: &mut dyn FnMut(&SideLineStart<'a>),
) {
    let mut played = 0;
    for side in line.side_lines() {
        for turn in line.turns().take(side.fork()).skip(played) {
            now = now.and_then(|(mut replayer, _)| {
                let frame = replayer.frame_after(line, turn)?;
                Some((replayer, frame))
            });
        }
        played = side.fork();
        *count += 1;
        let fork = SideLineStart {
            number: *count,
            side,
            main_turns: main_turns.unwrap_or(played),
            start: now.clone(),
        };
        visit(&fork);
        forks_of(&side.line, fork.start, Some(fork.main_turns), count, visit);
    }
}
