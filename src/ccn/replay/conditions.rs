//! Following conditional lines as the game goes on.

use super::Replayer;
use crate::ccn::record::{LineOfPlay, SideLine, SideLineKind};
use crate::game::play::{Game, Side};

#[derive(Default)]
pub(crate) struct PreparedAnswers {
    /// The indices of those that were added to the game.
    pub played: Vec<usize>,
    /// Whether one was due but not allowed. It then still opens its line, and whatever follows it there is only a guess.
    pub is_withheld: bool,
}

/// Settles a game's conditional lines against its turns from index `first` on. Where the last turn
/// is one that a line waited for, the answer that the line prepared is added to the game, if it `may_be_answered`.
///
/// `replayer` is the game before the turn at `first`.
pub(crate) fn follow_conditionals(
    line: &mut LineOfPlay,
    mut replayer: Replayer,
    first: usize,
    may_be_answered: bool,
) -> PreparedAnswers {
    let mut answers = PreparedAnswers::default();
    // The author of the line that the game is following. That side's own turn is never answered
    // from the line, since the line's next turn is only their guess at the rival's reply.
    let mut entered = None;
    for index in first.. {
        separate_waiting_branches(line, index, &replayer);
        let Some(turn) = line.get(index).copied() else {
            break;
        };
        let before = replayer.clone();
        let Ok(by) = replayer.take_from(line, &turn) else {
            break;
        };
        let is_same = |side: &SideLine| {
            after_first_turn(&before, &side.line)
                .is_some_and(|game| are_alike(&game, &replayer.game))
        };
        let due = replayer
            .game
            .to_move()
            .and_then(|colour| replayer.game.side_of(colour));
        let followed = line
            .conditionals_after(index)
            .filter(|side| is_same(side))
            .find_map(|side| Some((side, author(&before, &side.line)?)));
        let is_own = entered.is_some() && entered == before.game.side_of(by);
        entered = if is_own {
            entered
        } else {
            followed.map(|(_, author)| author)
        };
        let answer = followed
            .filter(|&(_, author)| !is_own && Some(author) == due && index + 1 == line.len())
            .map(|(side, _)| side.line.clone());
        line.settle_conditionals(index, is_same);
        answers.is_withheld = answer.is_some() && !may_be_answered;
        if let Some(prepared) = answer.filter(|_| may_be_answered) {
            // The answer's comments and side lines are added when the next pass settles it.
            line.copy_bare_turn(&prepared, 1);
            answers.played.push(index + 1);
        }
    }
    answers
}

/// A conditional line, and after it, as lines of their own, its branches at its first turn.
///
/// A branch is an alternative within the line that has the line's author. `before` is the game in which the line waits.
pub(crate) fn separate_branches(mut side: SideLine, before: &Replayer) -> Vec<SideLine> {
    let mut branches = Vec::new();
    if side.line.alternatives_to(0).next().is_some() {
        let own = author(before, &side.line);
        // A line of one turn shows no author, but between two sides there can be only one.
        let is_own = |found| own.map_or(before.game.unplaced().count() == 2, |own| own == found);
        let is_branch = |inner: &mut SideLine| {
            (inner.after, inner.kind) == (1, SideLineKind::Alternative)
                && author(before, &inner.line).is_some_and(is_own)
        };
        side.line
            .edit_side_lines(|all| branches.extend(all.extract_if(.., is_branch)));
    }
    let (after, kind) = (side.after, side.kind);
    let separate = |branch| {
        separate_branches(
            SideLine {
                after,
                kind,
                ..branch
            },
            before,
        )
    };
    let branches = branches.into_iter().flat_map(separate);
    [side].into_iter().chain(branches).collect()
}

/// Does that for each conditional line that follows the first `turns` turns, which lead to `before`.
pub(crate) fn separate_waiting_branches(line: &mut LineOfPlay, turns: usize, before: &Replayer) {
    let may_branch = |side: &SideLine| side.line.alternatives_to(0).next().is_some();
    if line.conditionals_after(turns).any(may_branch) {
        for side in line.take_conditionals(turns) {
            let separated = separate_branches(side, before).into_iter();
            separated.for_each(|side| line.add_side_line(side));
        }
    }
}

fn after_first_turn(before: &Replayer, line: &LineOfPlay) -> Option<Game> {
    let mut replayer = before.clone();
    replayer.take_from(line, line.first()?).ok()?;
    Some(replayer.game)
}

/// Two written turns count as the same if the games after them are alike.
fn are_alike(one: &Game, other: &Game) -> bool {
    (one.position(), one.due(), one.places()) == (other.position(), other.due(), other.places())
}

/// The side that wrote a conditional line: the last to move in its legal part, leaving out the side
/// whose turn opens it.
fn author(before: &Replayer, line: &LineOfPlay) -> Option<Side> {
    let mut replayer = before.clone();
    let movers: Vec<_> = line
        .turns()
        .map_while(|turn| replayer.take_from(line, turn).ok())
        .collect();
    let mut sides = movers.into_iter().filter_map(|by| before.game.side_of(by));
    let opener = sides.next()?;
    sides.rfind(|&side| side != opener)
}
