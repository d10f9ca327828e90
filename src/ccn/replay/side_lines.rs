//! Side lines, each played from the position at which it forks.

use super::inspection::{Inspection, Options};
use super::{Frame, Referee, Setup};
use crate::ccn::diagnostic::wording::turn::in_side_line;
use crate::ccn::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::ccn::record::{Line, Record, SideLine};

/// A side line, played.
pub(crate) struct Branch {
    /// From 1, in the order in which the lines open.
    pub number: usize,
    /// The game at the fork and after each legal turn. There are none if the fork lies past an error.
    pub frames: Vec<Frame>,
    /// The warning for its first illegal turn.
    pub fault: Option<Diagnostic>,
}

/// Every side line of a record, in the order of their numbers.
pub(crate) fn side_lines(record: &Record) -> Vec<Branch> {
    let (mut all, start) = (
        Vec::new(),
        Setup::new(record, None).ok().map(|it| it.referee),
    );
    each_fork(record, start, |fork| {
        let mut frames = Vec::from_iter(fork.start.as_ref().map(|it| it.1.clone()));
        let findings = fork.inspect(record, Options::default(), |frame| frames.push(frame()));
        all.push(Branch {
            number: fork.number,
            frames,
            fault: findings.into_iter().find(|it| it.is(Code::IllegalLine)),
        });
    });
    all
}

/// Adds what is wrong with each side line. `table` is any referee of the game.
pub(super) fn inspect(record: &Record, table: &Referee, options: Options, findings: &mut Findings) {
    if record.line.side_lines().is_empty() {
        return;
    }
    let start = Referee::new(table.game.at_start(), table.coords);
    each_fork(record, Some(start), |fork| {
        // Only so many warnings are kept, so the rest need no advice.
        let without_advice = options.without_advice || findings.is_full(Severity::Warning);
        let options = Options {
            without_advice,
            without_moves: true,
            ..options
        };
        findings.extend(
            fork.inspect(record, options, |_| {})
                .into_iter()
                .map(|it| options.harden(it)),
        );
    });
}

struct Junction<'a> {
    number: usize,
    side: &'a SideLine,
    /// The index of the game's own turn at which the outermost line round it forks.
    root: usize,
    start: Option<(Referee, Frame)>,
}

impl Junction<'_> {
    /// The line's warnings. `watch` is offered the frame after each legal turn.
    fn inspect(
        &self,
        record: &Record,
        options: Options,
        mut watch: impl FnMut(&dyn Fn() -> Frame),
    ) -> Vec<Diagnostic> {
        let Some((mut referee, _)) = self.start.clone() else {
            return Vec::new();
        };
        let (line, mut findings) = (&self.side.line, Findings::default());
        let (inspection, mut turns) = (
            Inspection {
                record,
                line,
                unseen: &[],
                options,
            },
            line.turns(),
        );
        inspection.run(&mut referee, usize::MAX, &mut findings, |referee, by| {
            let turn = turns.next();
            watch(&|| Frame::new(referee, Some(by).zip(turn)));
        });
        let faults = findings.iter().filter(|it| it.severity() != Severity::Note);
        faults
            .map(|it| in_side_line(it.clone(), self.number, &referee.game).after_turns(self.root))
            .collect()
    }
}

fn each_fork<'a>(record: &'a Record, start: Option<Referee>, mut visit: impl FnMut(&Junction<'a>)) {
    let start = start
        .map(|referee| (Frame::new(&referee, None), referee))
        .map(|(frame, referee)| (referee, frame));
    forks_of(&record.line, start, None, &mut 0, &mut visit);
}

/// Visits the side lines of a line that starts at `now`, each before those within it.
fn forks_of<'a>(
    line: &'a Line,
    mut now: Option<(Referee, Frame)>,
    root: Option<usize>,
    count: &mut usize,
    visit: &mut dyn FnMut(&Junction<'a>),
) {
    let mut played = 0;
    for side in line.side_lines() {
        for turn in line.turns().take(side.fork()).skip(played) {
            now = now.and_then(|(mut referee, _)| {
                let by = referee.take_from(line, turn).ok()?;
                let frame = Frame::new(&referee, Some((by, turn)));
                Some((referee, frame))
            });
        }
        (played, *count) = (side.fork(), *count + 1);
        let fork = Junction {
            number: *count,
            side,
            root: root.unwrap_or(played),
            start: now.clone(),
        };
        visit(&fork);
        forks_of(&side.line, fork.start, Some(fork.root), count, visit);
    }
}
