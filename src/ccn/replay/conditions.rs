//! Conditional lines, as play goes into them or past them.

use super::Referee;
use crate::ccn::record::{Line, SideLine};
use crate::game::play::{Game, Side};

/// Follows the conditional lines of a game through its turns from index `first` on, and plays any prepared answer.
///
/// `referee` is the game before that turn. It gives the indices of the answers.
pub(crate) fn follow(line: &mut Line, mut referee: Referee, first: usize) -> Vec<usize> {
    // Whose line play has gone into. Their own turn in it calls for no answer: what follows is their guess.
    let (mut answers, mut entered) = (Vec::new(), None);
    for index in first.. {
        let Some(turn) = line.get(index).copied() else {
            break;
        };
        let before = referee.clone();
        let Ok(by) = referee.take_from(line, &turn) else {
            break;
        };
        let is_same = |side: &SideLine| {
            after_first_turn(&before, &side.line).is_some_and(|it| are_alike(&it, &referee.game))
        };
        let due = referee
            .game
            .to_move()
            .and_then(|it| referee.game.side_of(it));
        let followed = line
            .conditionals_after(index)
            .filter(|side| is_same(side))
            .find_map(|side| Some((side, author(&before, &side.line)?)));
        let is_own = entered.is_some() && entered == before.game.side_of(by);
        entered = if is_own {
            entered
        } else {
            followed.map(|it| it.1)
        };
        let answer = followed
            .filter(|it| !is_own && Some(it.1) == due && index + 1 == line.len())
            .map(|it| it.0.line.clone());
        line.settle_conditionals(index, is_same);
        if let Some(prepared) = answer {
            // Its comments and lines follow when the rest of the line is settled against it.
            line.copy_bare_turn(&prepared, 1);
            answers.push(index + 1);
        }
    }
    answers
}

fn after_first_turn(before: &Referee, line: &Line) -> Option<Game> {
    let mut referee = before.clone();
    referee.take_from(line, line.first()?).ok()?;
    Some(referee.game)
}

/// Two writings are one turn when they leave the game the same.
fn are_alike(one: &Game, other: &Game) -> bool {
    (one.position(), one.due(), one.places()) == (other.position(), other.due(), other.places())
}

/// Whose line it is: the last to move in its legal part, of the sides that do not open it.
fn author(before: &Referee, line: &Line) -> Option<Side> {
    let mut referee = before.clone();
    let movers: Vec<_> = line
        .turns()
        .map_while(|turn| referee.take_from(line, turn).ok())
        .collect();
    let mut sides = movers.into_iter().filter_map(|by| before.game.side_of(by));
    let opener = sides.next()?;
    sides.rfind(|&side| side != opener)
}
