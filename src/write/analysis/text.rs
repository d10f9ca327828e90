//! An analysis in words.

use super::{chart, cost_in_words, spell_move, spell_path, tenths_in_words};
use crate::ccn::record::Tags;
use crate::ccn::replay::{Frame, named};
use crate::game::analysis::{
    Caveat, ColourToGo, GameReview, Mistake, MovesToGo, PositionAnalysis, RaceStatus, RatedMove,
    SideToGo,
};
use crate::game::board::{Colour, HoleSet};
use crate::game::play::Game;
use crate::game::rules::BlockedHome;
use crate::text::{clean, count, join, list};
use crate::write::render::{Scene, to_ansi_text};
use crate::write::report::{Screen, aligned_columns, indented, standing};

/// The width to fill where the output is no terminal.
const DEFAULT_WIDTH: usize = 100;

const NO_RACE: &str = "Capture is no race, so it has no moves to go";

/// With `shows_routes`, each colour's moves to go come with the moves.
pub(crate) fn position(
    game: &Game,
    analysis: &PositionAnalysis,
    tags: &Tags,
    screen: Screen,
    shows_routes: bool,
) -> String {
    let width = screen.width.unwrap_or(DEFAULT_WIDTH);
    let lead = lead(game, &analysis.race, tags).map(|lead| wrapped(&lead, 0, width));
    let mut parts = vec![heading(game, tags) + &lead.unwrap_or_default()];
    parts.extend(best_moves(game, analysis, tags));
    parts.push(match game.is_capture() {
        true => format!("{NO_RACE}.\n"),
        false => race(game, &analysis.race, tags, width, shows_routes),
    });
    parts.join("\n")
}

/// The board with the path of the best move, how the game stands, and that move.
pub(crate) fn hint(
    scene: Scene<'_>,
    best: Option<&RatedMove>,
    tags: &Tags,
    colour: bool,
) -> String {
    let game = scene.game;
    let advice = match best {
        Some(rated) => {
            let wins = rated.wins_in.map(|moves| format!(", wins in {moves}"));
            let (mv, gain) = (spell_move(tags, &rated.mv), gain_in_words(game, rated));
            format!("hint: {mv} ({gain}{})\n", wins.unwrap_or_default())
        }
        None if game.is_over() => "The game is over, so there is no move to suggest.\n".to_owned(),
        None => "hint: pass (there is no legal move)\n".to_owned(),
    };
    let trail = best.map_or(&[][..], |rated| rated.mv.path());
    let board = Scene { trail, ..scene }.text(colour);
    format!("{board}\n{}{advice}", heading(game, tags))
}

fn gain_in_words(game: &Game, rated: &RatedMove) -> String {
    let gain = usize::from(rated.gain.unsigned_abs());
    match rated.gain {
        _ if game.is_capture() => format!("takes {gain}"),
        0 => "sideways".to_owned(),
        1.. => format!("{} on", count(gain, "row")),
        _ => format!("{} back", count(gain, "row")),
    }
}

fn heading(game: &Game, tags: &Tags) -> String {
    let lines = standing::headline_and_places(game, tags);
    lines.lines().map(|line| clean(line) + "\n").collect()
}

/// `text` in lines of at most `width` columns, each indented by `indent` spaces. No path is broken.
fn wrapped(text: &str, indent: usize, width: usize) -> String {
    let options = textwrap::Options::new(width.saturating_sub(indent).max(20))
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    indented(&(textwrap::fill(&clean(text), options) + "\n"), indent)
}

fn bounded_count(count: MovesToGo) -> String {
    let bound = if count.exact { "exactly" } else { "at most" };
    format!("{bound} {}", count.moves)
}

fn race(game: &Game, race: &RaceStatus, tags: &Tags, width: usize, shows_routes: bool) -> String {
    let mut text = "Moves to go, each colour alone on the board\n".to_owned();
    for to_go in &race.colours {
        let count = match &to_go.route {
            Some(route) if route.paths.is_empty() => "home".to_owned(),
            Some(route) => bounded_count(route.count()),
            None => "no way home was found".to_owned(),
        };
        let who = named(tags, &[to_go.colour]);
        text += &wrapped(&format!("{who}: {count}"), 2, width);
        if let Some(route) = to_go
            .route
            .as_ref()
            .filter(|route| shows_routes && !route.paths.is_empty())
        {
            let paths = route.paths.iter().map(|path| spell_path(tags, path, true));
            text += &wrapped(&join(paths, " "), 4, width);
        }
        text.extend(caveat(game, to_go, tags).map(|caveat| wrapped(&caveat, 4, width)));
    }
    text
}

/// Why a colour's moves to go may mislead, as a sentence.
pub(super) fn caveat(game: &Game, to_go: &ColourToGo, tags: &Tags) -> Option<String> {
    let coords = tags.coords().unwrap_or_default();
    let at = |set: HoleSet| {
        let holes = set.iter(game.rules().board());
        list(holes.map(|hole| coords.spell(hole)), "and")
    };
    let why = match to_go.caveat? {
        Caveat::Unfillable => "pieces that will never move keep it from ever finishing".to_owned(),
        Caveat::HemmedIn(holes) => format!("others hem it in at {}", at(holes)),
        Caveat::InTheWay(holes) => format!("its line lands where others stand, at {}", at(holes)),
        Caveat::OnlyBlockersLeft(holes) | Caveat::Blockers(holes) => {
            let effect = match (game.rules().blocked(), to_go.caveat?) {
                (BlockedHome::Fill, _) => "counts as filled while they stay",
                (BlockedHome::Swap, _) => "it may take by a swap",
                (BlockedHome::SwapWhenFull, _) => "it may take by a swap once the home is full",
                (BlockedHome::None, Caveat::OnlyBlockersLeft(_)) => {
                    "is all that keeps it from finishing"
                }
                (BlockedHome::None, _) => "it cannot fill until they leave",
            };
            format!("rivals hold {} in its home, which {effect}", at(holes))
        }
    };
    let then = |moves| format!(", so it may need only {}", count(moves, "move"));
    let then = to_go.with_blockers.map(then).unwrap_or_default();
    Some(format!("This may mislead: {why}{then}."))
}

/// Who would finish next, and by how much.
fn lead(game: &Game, race: &RaceStatus, tags: &Tags) -> Option<String> {
    let [first, second, ..] = &race.sides[..] else {
        return None;
    };
    let [one, other] = [first, second].map(|to_go| named(tags, game.side_colours(to_go.side)));
    let (fewer, more) = first.count.zip(second.count)?;
    let is_sure = |side: &SideToGo| !side.misleading && side.count.is_some_and(|count| count.exact);
    let all_sure = race.sides.iter().all(is_sure);
    let is = if all_sure { "is" } else { "seems" };
    Some(match more.moves - fewer.moves {
        0 if game.is_over() => format!("{one} {is} level with {other}."),
        0 => format!("{one} {is} level with {other}, but moves first."),
        lead => format!("{one} {is} {} ahead of {other}.", count(lead, "move")),
    })
}

fn best_moves(game: &Game, analysis: &PositionAnalysis, tags: &Tags) -> Option<String> {
    let who = clean(&named(tags, game.colours_of(game.due()?)));
    let title = match analysis.tried_all_chains {
        _ if analysis.best_moves.is_empty() => {
            return Some(format!("{who} has no legal move, and must pass.\n"));
        }
        None => "Best moves",
        Some(true) => "Best chains",
        Some(false) => "Best chains found, among too many to try,",
    };
    let row = |(rank, rated): (usize, &RatedMove)| {
        let unit = if game.is_capture() { "piece" } else { "move" };
        let verdict = match (rank, rated.tenths_behind) {
            _ if let Some(moves) = rated.wins_in => format!("wins in {moves}"),
            (0, _) => "best".to_owned(),
            (_, 0) => "as good".to_owned(),
            (_, tenths) => format!("{} worse", tenths_in_words(tenths, unit)),
        };
        let mut cells = vec![spell_move(tags, &rated.mv), gain_in_words(game, rated)];
        cells.extend(rated.to_go.map(|count| bounded_count(count) + " to go"));
        cells.push(verdict);
        if let Some(reply) = &rated.reply
            && let Some(by) = reply.piece()
        {
            cells.push(format!("then {}: {}", by.letter(), spell_move(tags, reply)));
        }
        cells
    };
    let rows: Vec<Vec<String>> = analysis.best_moves.iter().enumerate().map(row).collect();
    Some(titled_table(&format!("{title} for {who}"), &rows))
}

fn titled_table(title: &str, rows: &[Vec<String>]) -> String {
    format!("{title}\n{}", indented(&aligned_columns(rows, 2), 2))
}

pub(crate) fn why_no_mistakes(game: &Game) -> &'static str {
    if game.is_capture() {
        "Capture is no race, so it has no moves to go, and no turn is weighed"
    } else {
        "no turn cost more than the search's own noise"
    }
}

pub(crate) fn review(frames: &[Frame], review: &GameReview, tags: &Tags, screen: Screen) -> String {
    let Some(Frame { game, .. }) = frames.last() else {
        return String::new();
    };
    let heading = heading(game, tags);
    if game.is_capture() {
        return format!("{heading}\n{NO_RACE}. Without `--review`, its chains are ranked.\n");
    }
    let width = screen.width.unwrap_or(DEFAULT_WIDTH);
    let entry = |side: &Vec<Colour>| format!("{} is {}", side[0].letter(), named(tags, side));
    let legend = join(review.sides.iter().map(entry), ", ");
    let title = format!("Moves to go after each round: {legend}; * is several");
    let chart = to_ansi_text(&chart::draw(review, width), screen.colour);
    let coords = tags.coords().unwrap_or_default();
    let row = |mistake: &Mistake| {
        let played = frames[mistake.turn].turn(coords).unwrap_or_default();
        let better = format!("better {}", spell_move(tags, &mistake.better));
        vec![played, format!("cost {}", cost_in_words(mistake)), better]
    };
    let mistakes: Vec<Vec<String>> = review.mistakes.iter().map(row).collect();
    let mistakes = if mistakes.is_empty() {
        format!("Losses: {}.\n", why_no_mistakes(game))
    } else {
        titled_table("The turns that cost most, marked ? above", &mistakes)
    };
    let title = wrapped(&title, 0, width);
    format!("{heading}\n{title}{chart}\n{mistakes}")
}
