//! What a newcomer to a game must be told: the names of holes, how to answer, and the rulings.
//!
//! These words come back in the quotes of every reply, wrapped at any width. So they hold no path,
//! colon or bracket, no sentence that opens with a condition, and no verb that is a turn by itself.

use crate::game::board::Coords;
use crate::game::play::Game;
use crate::game::rules::{
    BlockedHome, Finish, GameKind, Hop, LeaveHome, OtherPoints, Passing, Repetition,
    ResignedPieces, Ruleset, UnusedPoints,
};
use crate::text::join;

/// The three lines of a game's first reply, to stand under its turn.
pub(crate) fn primer(game: &Game, coords: Coords) -> String {
    let usual = ruling_sentences(&Ruleset::default());
    let all = ruling_sentences(game.rules());
    // The aim and the hop are always explained; the rest only where they are not the usual ones.
    let (always, rest) = all.split_at(2);
    let unusual = rest.iter().filter(|sentence| !usual.contains(sentence));
    let rulings = join(always.iter().chain(unusual), " ");
    let how = if game.turns() == 0 {
        HOW_TO_BEGIN
    } else {
        HOW_TO_ANSWER
    };
    format!("{}\n{how}\n{rulings}\n", coords_sentence(coords))
}

const HOW_TO_BEGIN: &str = "To begin, write the holes that your piece visits, joined by hyphens, \
    on a line of their own.";

const HOW_TO_ANSWER: &str = "To answer, write your turn like the one above, on a line of its own, \
    with the holes that your piece visits.";

fn coords_sentence(coords: Coords) -> &'static str {
    match coords {
        Coords::Grid => {
            "A hole is a row letter and a number; count along a row from the names at its ends."
        }
        Coords::GamesByEmail => {
            "A hole is a letter and a row number; count along a row from the names at its ends."
        }
        Coords::Rows => "A hole is a row letter and its place in that row, counted from the left.",
        Coords::Index => "Holes are numbered from zero, row by row from the top left.",
        Coords::Rhombus => {
            "A hole is a letter, which rises down to the right, and a number, \
             which rises down to the left; the four side points have no names."
        }
    }
}

/// A sentence for each ruling that bears on play, the aim and the hop first.
pub(crate) fn ruling_sentences(rules: &Ruleset) -> Vec<&'static str> {
    let aim = match rules.game() {
        GameKind::Race => {
            "Race your pieces into the opposite point, by one step or a chain of hops each turn."
        }
        GameKind::Chaos => {
            "Race your pieces into your own point, by one step or a chain of hops each turn."
        }
        GameKind::Capture => {
            "Make a chain of hops with any piece, taking each one that you hop; most pieces wins."
        }
    };
    let hop = match rules.hop() {
        Hop::Short => "A hop goes over one neighbouring piece into the hole behind it.",
        Hop::Long => "A hop goes over one piece at any distance and lands as far behind it.",
    };
    let unused = match rules.unused_points() {
        UnusedPoints::Open => "You may stop in an unused point.",
        UnusedPoints::Through => "You may hop through an unused point, but not stop there.",
        UnusedPoints::Filled => "Spare pegs fill the unused points, so nobody lands there.",
    };
    let passing = match rules.passing() {
        Passing::Forced => "You must move whenever you can.",
        Passing::Free => "Passing your turn is always allowed.",
    };
    let repetition = match rules.repetition() {
        Repetition::Allowed => None,
        Repetition::Draw => Some("A position that stands for the third time ends the game level."),
    };
    let mut all = vec![aim, hop];
    if rules.game() != GameKind::Capture {
        all.extend(race_sentences(rules));
    }
    all.extend([unused, passing]);
    all.extend(repetition);
    all
}

fn race_sentences(rules: &Ruleset) -> [&'static str; 5] {
    let blocked = match rules.blocked() {
        BlockedHome::None => "Only your own pieces fill your home.",
        BlockedHome::Fill => "A rival's piece in your home counts towards filling it.",
        BlockedHome::Swap => {
            "You may land on a rival's piece in your home, and swap places with it."
        }
        BlockedHome::SwapWhenFull => {
            "Once your home has no empty hole, you may swap places with a rival's piece in it."
        }
    };
    let leaving = match rules.leave_home() {
        LeaveHome::Never => "A piece that has reached its home moves only within it.",
        LeaveHome::MidChain => "A chain that starts in your home may leave it, but must end there.",
        LeaveHome::Freely => "A piece may leave its home again.",
    };
    let finish = match rules.finish() {
        Finish::PlayOn => "Play goes on until every place is settled.",
        Finish::First => "The game ends as soon as one side is home.",
    };
    let others = match rules.other_points() {
        OtherPoints::Open => "You may stop in another player's point.",
        OtherPoints::Through => "You may hop through another player's point, but not stop there.",
        OtherPoints::Closed => "You may not land in another player's point.",
    };
    let resigned = match rules.resigned() {
        ResignedPieces::Stay => "After a resignation, that side's pieces stay on the board.",
        ResignedPieces::Remove => "After a resignation, that side's pieces leave the board.",
    };
    [blocked, leaving, finish, others, resigned]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::play::tests::seed_count;
    use crate::read::input::Reader;

    #[test]
    fn every_ruling_on_play_has_its_words() {
        let usual = Ruleset::default();
        for change in usual.changes().filter(|change| !change.ruling().is_set_up) {
            let changed = ruling_sentences(&usual.with(change));
            assert_ne!(changed, ruling_sentences(&usual), "{change}");
        }
    }

    #[test]
    fn no_wrapping_or_quoting_makes_the_words_mean_anything() {
        let usual = Ruleset::default();
        let mut sentences: Vec<&str> = Coords::ALL.map(coords_sentence).into();
        sentences.push(HOW_TO_ANSWER);
        for change in usual.changes() {
            sentences.extend(ruling_sentences(&usual.with(change)));
        }
        sentences.sort_unstable();
        sentences.dedup();
        let step = seed_count(13, 3) as usize;
        for (width, mark) in (1..90).step_by(step).zip(["", "> "].into_iter().cycle()) {
            let options = textwrap::Options::new(width).break_words(false);
            let words = textwrap::fill(&sentences.join(" "), options);
            let older = textwrap::indent(&format!("1. R: d6-e7\n\n{words}\n"), mark);
            let text = format!("{older}\nG: n12-m11\n");
            let records: Vec<_> = Reader::new(text.as_bytes()).flatten().collect();
            let outcome = records[0].replay();
            assert!(records.len() == 1 && records[0].tags.is_empty(), "{text}");
            assert!(outcome.diagnostics().is_empty(), "{outcome:?}");
            assert_eq!(outcome.turns(), 2, "{text}");
        }
    }
}
