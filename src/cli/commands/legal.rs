//! `sternhalma legal`.

use crate::cli::console::{Console, Failure};
use crate::cli::moment::Moment;
use crate::cli::reading::Reading;
use crate::cli::walk;
use crate::game::board::{Coords, Hole, HoleName};
use crate::game::play::{Game, Move};
use crate::game::rules::Passing;
use crate::text::{count, join, quoted};
use crate::write::render::{self, Scene};
use crate::write::report::standing;
use std::cmp::Reverse;
use std::path::PathBuf;

/// List the legal moves, the farthest advance first
///
/// Each distinct result is listed once, by its shortest route. In Capture only single hops are.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma legal game.ccn
  sternhalma legal game.ccn c6 --board")]
pub(in crate::cli) struct Legal {
    /// The record; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Only the moves of the piece in this hole
    hole: Option<String>,
    /// Also mark that piece's targets on the board
    #[arg(long, requires = "hole")]
    board: bool,
    #[command(flatten)]
    moment: Moment,
    #[command(flatten)]
    reading: Reading,
}

impl Legal {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let input = walk::input(&self.file, self.reading.thread, console)?;
        let chosen = self.reading.one_game(&input, console)?;
        let (frame, outcome) = self.moment.find(&chosen.record)?;
        console.report_faults(&outcome, chosen.title(&input.name));
        let (game, coords) = (&frame.ok_or(Failure::Reported)?.game, outcome.coords);
        let headline = standing::headline(game, &chosen.record.tags);
        if !outcome.is_valid() {
            console.note(&format!(
                "these moves are from a position before the error: {headline}"
            ));
        }
        if game.is_over() {
            console.note(&format!("the game is over: {headline}"));
            return Ok(());
        }
        let origin = self
            .hole
            .as_deref()
            .map(|word| piece(game, coords, word))
            .transpose()?;
        let mut moves = origin.map_or_else(
            || game.legal_moves(),
            |origin| game.moves_from(origin, usize::MAX),
        );
        moves.sort_by_key(|mv| (Reverse(game.advance(mv)), mv.start(), mv.end()));
        if self.board {
            let targets: Vec<Hole> = moves.iter().map(Move::end).collect();
            let board = render::board(&Scene {
                trail: &targets,
                ringed: origin.as_slice(),
                ..Scene::new(game, coords)
            });
            console.print(render::paint(&board, console.screen().colour) + "\n")?;
        }
        let playable = |mv: &Move| Some(join(coords.names(mv.path(), mv.is_plain())?, "-"));
        let written: Vec<String> = moves.iter().filter_map(playable).collect();
        console.print(
            written
                .iter()
                .map(|line| format!("{line}\n"))
                .collect::<String>(),
        )?;
        if written.len() < moves.len() {
            console.note(&format!(
                "left out: {} with a hole that has no `{}` name",
                count(moves.len() - written.len(), "move"),
                coords.word()
            ));
        }
        match origin {
            Some(origin) if moves.is_empty() => console.note(&format!(
                "the piece at {} cannot move",
                coords.spell(origin)
            )),
            None if moves.is_empty() || game.rules().passing() == Passing::Free => {
                console.print("pass\n")?
            }
            _ => {}
        }
        Ok(())
    }
}

/// The hole named, if the player to move has a piece there.
fn piece(game: &Game, coords: Coords, word: &str) -> Result<Hole, Failure> {
    let hole = HoleName::parse(word).and_then(|name| coords.hole(game.rules().board(), name));
    hole.filter(|&hole| game.movable().any(|own| own == hole))
        .ok_or_else(|| {
            let message = match hole.map(|hole| game.position().piece_at(hole).flatten()) {
                None => format!("there is no hole {}", quoted(word)),
                Some(None) => format!("there is no piece at {word}"),
                Some(Some(owner)) => format!(
                    "the piece at {word} is {owner}'s, and it is {}'s turn",
                    game.to_move().unwrap_or(owner)
                ),
            };
            Failure::advised(
                message,
                format!(
                    "the player to move has pieces at {}",
                    join(game.movable().map(|hole| coords.spell(hole)), " ")
                ),
            )
        })
}
