//! An analysis in words.

use super::{Appraisal, Naming, chart};
use crate::ccn::replay::{Frame, named};
use crate::game::analysis::{
    Caveat, ColourToGo, Count, Loss, Race, Rated, Review, SideToGo, moves,
};
use crate::game::board::HoleSet;
use crate::game::play::Game;
use crate::game::rules::Blocked;
use crate::text::{clean, count, join, list};
use crate::write::render::paint;
use crate::write::report::{Screen, indented, standing, table};

/// The width to fill where the output is no terminal.
const USUAL_WIDTH: usize = 100;

const NO_RACE: &str = "Capture is no race, so it has no moves to go";

pub(super) fn position(
    game: &Game,
    found: &Appraisal,
    naming: Naming<'_>,
    screen: Screen,
) -> String {
    let width = screen.width.unwrap_or(USUAL_WIDTH);
    let race = if game.is_capture() {
        format!("{NO_RACE}.\n")
    } else {
        race(game, &found.race, naming, width)
    };
    let parts = [
        Some(heading(game, naming)),
        Some(race),
        best(game, found, naming),
    ];
    join(parts.into_iter().flatten(), "\n")
}

fn heading(game: &Game, naming: Naming<'_>) -> String {
    let lines = standing::lines(game, naming.tags);
    lines.lines().map(|line| clean(line) + "\n").collect()
}

/// `text` in lines of at most `width` columns, each behind `indent` spaces. No path is broken.
fn filled(text: &str, indent: usize, width: usize) -> String {
    let options = textwrap::Options::new(width.saturating_sub(indent).max(20))
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    indented(&(textwrap::fill(&clean(text), options) + "\n"), indent)
}

fn figure(count: Count) -> String {
    let bound = if count.exact { "exactly" } else { "at most" };
    format!("{bound} {}", count.moves)
}

fn race(game: &Game, race: &Race, naming: Naming<'_>, width: usize) -> String {
    let mut text = "Moves to go, each colour alone on the board\n".to_owned();
    for to_go in &race.colours {
        let (colour, line) = (to_go.colour, to_go.way.iter().flat_map(|way| &way.line));
        let figure = match &to_go.way {
            Some(way) if way.line.is_empty() => "home".to_owned(),
            Some(way) => figure(way.count()),
            None => "no way home was found".to_owned(),
        };
        text += &filled(
            &format!("{}: {figure}", named(naming.tags, &[colour])),
            2,
            width,
        );
        let line = join(line.map(|path| naming.path(path, true)), " ");
        let more = [Some(line), caveat(game, to_go, naming)]
            .into_iter()
            .flatten();
        text.extend(
            more.filter(|it| !it.is_empty())
                .map(|it| filled(&it, 4, width)),
        );
    }
    text.extend(lead(game, race, naming).map(|lead| filled(&lead, 0, width)));
    text
}

/// Why a colour's figure may mislead, as a sentence.
pub(super) fn caveat(game: &Game, to_go: &ColourToGo, naming: Naming<'_>) -> Option<String> {
    let at = |set: HoleSet| {
        let holes = set.iter(game.rules().board());
        list(holes.map(|hole| naming.coords.spell(hole)), "and")
    };
    let why = match to_go.caveat? {
        Caveat::Unfillable => "pieces that will never move keep it from ever finishing".to_owned(),
        Caveat::Hemmed(holes) => format!("others hem it in at {}", at(holes)),
        Caveat::InTheWay(holes) => format!("its line lands where others stand, at {}", at(holes)),
        Caveat::Jammed(holes) | Caveat::Blockers(holes) => {
            let effect = match (game.rules().blocked(), to_go.caveat?) {
                (Blocked::Fill, _) => "counts as filled while they stay",
                (Blocked::Swap, _) => "it may take by a swap",
                (Blocked::SwapWhenFull, _) => "it may take by a swap once the home is full",
                (Blocked::None, Caveat::Jammed(_)) => "is all that keeps it from finishing",
                (Blocked::None, _) => "it cannot fill until they leave",
            };
            format!("rivals hold {} in its home, which {effect}", at(holes))
        }
    };
    let then = |moves| format!(", so it may need only {}", count(moves, "move"));
    let then = to_go.with_blockers.map(then).unwrap_or_default();
    Some(format!("This may mislead: {why}{then}."))
}

/// Who would finish next, and by how much.
fn lead(game: &Game, race: &Race, naming: Naming<'_>) -> Option<String> {
    let [first, second, ..] = &race.sides[..] else {
        return None;
    };
    let [one, other] = [first, second].map(|it| named(naming.tags, game.side_colours(it.side)));
    let (fewer, more) = first.count.zip(second.count)?;
    let is_sure = |it: &SideToGo| !it.misleading && it.count.is_some_and(|it| it.exact);
    let is = if race.sides.iter().all(is_sure) {
        "is"
    } else {
        "seems"
    };
    Some(match more.moves - fewer.moves {
        0 if game.is_over() => format!("{one} {is} level with {other}."),
        0 => format!("{one} {is} level with {other}, but moves first."),
        lead => format!("{one} {is} {} ahead of {other}.", count(lead, "move")),
    })
}

fn best(game: &Game, found: &Appraisal, naming: Naming<'_>) -> Option<String> {
    let who = clean(&named(naming.tags, game.colours_of(game.due()?)));
    let title = match found.all_chains {
        _ if found.best.is_empty() => {
            return Some(format!("{who} has no legal move, and must pass.\n"));
        }
        None => "Best moves",
        Some(true) => "Longest chains",
        Some(false) => "Longest chains found, among too many to try,",
    };
    let row = |(rank, rated): (usize, &Rated)| {
        let gain = usize::from(rated.gain.unsigned_abs());
        if game.is_capture() {
            return vec![format!("takes {gain}"), naming.mv(&rated.mv)];
        }
        let rows = match rated.gain {
            0 => "sideways".to_owned(),
            1.. => format!("{} on", count(gain, "row")),
            _ => format!("{} back", count(gain, "row")),
        };
        let worth = match (rank, rated.behind) {
            (0, _) => "best".to_owned(),
            (_, 0) => "as good".to_owned(),
            (_, tenths) => format!("{} worse", moves(tenths)),
        };
        let to_go = rated.to_go.map(|count| format!("{} to go", figure(count)));
        let reply = rated.reply.as_ref().and_then(|reply| {
            Some(format!(
                "then {}: {}",
                reply.piece()?.letter(),
                naming.mv(reply)
            ))
        });
        let cells = [
            Some(naming.mv(&rated.mv)),
            Some(rows),
            to_go,
            Some(worth),
            reply,
        ];
        cells.into_iter().flatten().collect()
    };
    let rows: Vec<Vec<String>> = found.best.iter().enumerate().map(row).collect();
    Some(format!(
        "{title} for {who}\n{}",
        indented(&table(&rows, 2), 2)
    ))
}

/// Why a review names no turn.
pub(super) fn no_losses(game: &Game) -> &'static str {
    if game.is_capture() {
        "Capture is no race, so it has no moves to go, and no turn is weighed"
    } else {
        "no turn cost more than the search's own noise"
    }
}

pub(super) fn review(
    frames: &[Frame],
    review: &Review,
    naming: Naming<'_>,
    screen: Screen,
) -> String {
    let Some(Frame { game, .. }) = frames.last() else {
        return String::new();
    };
    let heading = heading(game, naming);
    if game.is_capture() {
        return format!("{heading}\n{NO_RACE}. Without `--review`, its chains are ranked.\n");
    }
    let width = screen.width.unwrap_or(USUAL_WIDTH);
    let key = review
        .sides
        .iter()
        .map(|colours| format!("{} is {}", colours[0].letter(), named(naming.tags, colours)));
    let title = format!(
        "Moves to go after each round: {}; * is several",
        join(key, ", ")
    );
    let chart = paint(&chart::draw(review, width), screen.colour);
    let row = |loss: &Loss| {
        let played = frames[loss.turn].turn(naming.coords).unwrap_or_default();
        let better = format!("better {}", naming.mv(&loss.better));
        vec![played, format!("cost {}", loss.cost()), better]
    };
    let losses: Vec<Vec<String>> = review.losses.iter().map(row).collect();
    let losses = if losses.is_empty() {
        format!("Losses: {}.\n", no_losses(game))
    } else {
        format!(
            "The turns that cost most, marked ? above\n{}",
            indented(&table(&losses, 2), 2)
        )
    };
    format!("{heading}\n{}{chart}\n{losses}", filled(&title, 0, width))
}
