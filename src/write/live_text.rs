//! What `play` says of a game, in whole lines.

use super::actions::legal_moves::{LegalMoveList, example_move};
use super::actions::live_game::LiveGame;
use super::publish::ruling_sentences;
use super::render::Scene;
use super::report::standing;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::replay::named;
use crate::game::board::Hole;
use crate::game::play::Move;
use crate::text::{clean, join, list};

/// A message under its severity, with each line of its help.
pub(crate) fn report(severity: &str, message: &str, help: Option<&str>) -> String {
    let help = help.into_iter().flat_map(str::lines);
    let help: String = help
        .map(|line| format!("help: {}\n", clean(line)))
        .collect();
    format!("{severity}: {}\n{help}", clean(message))
}

pub(crate) fn diagnostic(found: &Diagnostic) -> String {
    report(&found.severity().to_string(), found.message(), found.help())
}

/// Who plays what, and how to begin.
pub(crate) fn greeting(live: &LiveGame) -> String {
    let (game, tags) = (live.game(), &live.record().tags);
    let players = game.players().map(|player| game.colours_of(player));
    let (computer, people): (Vec<_>, Vec<_>) =
        players.partition(|colours| live.computer.plays(colours[0]));
    let names = |players: &[&[_]]| list(players.iter().map(|colours| named(tags, colours)), "and");
    let mut sentences = Vec::new();
    if !people.is_empty() {
        sentences.push(format!("You play {}.", names(&people)));
    }
    if !computer.is_empty() {
        let (names, level) = (names(&computer), live.computer.level);
        sentences.push(format!(
            "The computer plays {names}, at level {level} of 5."
        ));
    }
    let mut text = sentences.join(" ") + "\n";
    if !people.is_empty() && !game.is_over() {
        let example = example_move(game, live.coords()).filter(|_| !live.is_computers_turn());
        let example = example.map(|path| format!(", such as {path}"));
        let aim = ruling_sentences(game.rules())[0];
        text += &format!(
            "{aim}\nType a move{}, or `help`.\n",
            example.unwrap_or_default()
        );
    }
    text
}

/// The places at the end, or that a person must pass. Otherwise nothing.
pub(crate) fn prospect(live: &LiveGame) -> String {
    let game = live.game();
    if game.is_over() {
        let review = match game.is_capture() {
            true => "",
            false => "`review` to see where it was won and lost, or ",
        };
        let standing = standing::headline_and_places(game, &live.record().tags);
        format!("{standing}The game is over. Type {review}`quit`.\n")
    } else if !live.is_computers_turn() && game.legal_moves().is_empty() {
        "You have no legal move, so type `pass`.\n".to_owned()
    } else {
        String::new()
    }
}

/// `d6 can go to e6 or e7`, the farthest advance first.
pub(crate) fn targets(live: &LiveGame, piece: Hole) -> String {
    let moves = LegalMoveList::new(live.game(), live.coords(), Some(piece));
    let mut ends: Vec<Hole> = moves.moves().map(Move::end).collect();
    ends.dedup();
    targets_sentence(live, piece, ends)
}

pub(crate) fn targets_sentence(live: &LiveGame, from: Hole, targets: Vec<Hole>) -> String {
    let name = |hole| live.coords().spell(hole);
    let verb = if live.game().is_capture() {
        "hop"
    } else {
        "go"
    };
    match targets.is_empty() {
        true => format!("{} cannot move\n", name(from)),
        false => {
            let targets = list(targets.into_iter().map(name), "or");
            format!("{} can {verb} to {targets}\n", name(from))
        }
    }
}

/// That for each piece that can move.
pub(crate) fn all_targets(live: &LiveGame) -> String {
    let pieces = LegalMoveList::new(live.game(), live.coords(), None).pieces();
    let lines = pieces.into_iter().map(|piece| targets(live, piece));
    lines.collect::<String>() + &prospect(live)
}

/// The board, and the same in words.
pub(crate) fn board(scene: &Scene<'_>) -> String {
    let mut text = scene.text(false) + "\n";
    for piece in scene.game.colours().map(Some).chain([None]) {
        let own = scene.game.pieces().filter(|&(_, other)| other == piece);
        let holes = join(own.map(|(hole, _)| scene.coords.spell(hole)), " ");
        if !holes.is_empty() {
            let owner = piece.map_or("Pieces", |colour| colour.name());
            text += &format!("{owner}: {holes}\n");
        }
    }
    text
}

/// How to play, round a table of the words that may be typed.
pub(crate) fn help(live: &LiveGame, words: &str) -> String {
    let rules = ruling_sentences(live.game().rules()).join(" ");
    format!(
        "A move is the holes that a piece visits, joined by hyphens.\n\
         Each row of the board stands between the names of its first and last hole.\n\
         Type one hole to see where its piece can go.\n\n{words}\n{rules}\n"
    )
}
