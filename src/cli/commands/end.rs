//! `sternhalma end`.

use super::analyse::SearchOptions;
use crate::ccn::notation::write_tag;
use crate::ccn::record::values::{FORFEIT, ResultClaim, TERMINATIONS};
use crate::cli::console::{Console, Failure};
use crate::cli::editing::{EditMode, OpenGame};
use crate::cli::reading::ReadOptions;
use crate::text::join;
use crate::write::actions::end_game::UnfinishedGame;
use crate::write::report::standing;
use std::path::PathBuf;

/// Declare the result of a game that was not played out
#[derive(clap::Args)]
#[command(after_help = "\
`sternhalma undo` lifts the result again.

Examples:
  sternhalma end game.ccn --draw
  sternhalma end game.ccn --winner green --by time
  sternhalma end game.ccn --by forfeit
  sternhalma end game.ccn --adjudicate --yes")]
#[command(group = clap::ArgGroup::new("decision"))]
pub(in crate::cli) struct EndCommand {
    /// The record, in notation, YAML or JSON
    file: PathBuf,
    /// The sides still playing share first place; only while nobody has won
    #[arg(long, group = "decision")]
    draw: bool,
    /// The winner's colour or name; repeat it for the second place, and so on
    #[arg(long, value_name = "COLOUR", group = "decision")]
    winner: Vec<String>,
    /// The game ends with no further place given
    #[arg(long, group = "decision")]
    abandoned: bool,
    /// Propose places by each side's moves to go
    #[arg(long, group = "decision")]
    adjudicate: bool,
    /// Write the places that --adjudicate proposes
    #[arg(short, long)]
    yes: bool,
    /// How it ended; `forfeit` with no winner is a loss for every side [default: agreed for a draw, else adjudicated]
    #[arg(long, value_name = "HOW", value_parser = TERMINATIONS)]
    by: Option<String>,
    #[command(flatten, next_help_heading = "Adjudicating")]
    search: SearchOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

impl EndCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let has_decision =
            self.draw || self.abandoned || self.adjudicate || !self.winner.is_empty();
        if !has_decision && self.by.as_deref() != Some(FORFEIT) {
            return Err(Failure::with_help(
                "a result is required",
                "give `--winner COLOUR`, `--draw`, `--abandoned`, `--adjudicate` or `--by forfeit`",
            ));
        }
        let is_proposal = self.adjudicate && !self.yes;
        let mode = EditMode::change_if(!is_proposal);
        let file = OpenGame::open(&self.file, mode, &self.reading, console)?;
        let Some(unfinished) = UnfinishedGame::new(file.record().clone())? else {
            return Err(file.refuse_invalid("no result was declared", console));
        };
        let claim = self.claim(&unfinished, console)?;
        let record = unfinished.declare(&claim, self.by.as_deref())?;
        file.save(&record, console)?;
        if !unfinished.removed_tags.is_empty() && !is_proposal {
            let tags = join(unfinished.removed_tags.iter().map(write_tag), " ");
            console.note(&format!("this replaces {tags}, which did not fit the game"));
        }
        let tags = record.tags.iter().filter(|tag| tag.key.is_about_ending());
        let outcome = record.replay();
        let standing = outcome
            .game()
            .map(|game| standing::headline_and_places(game, &record.tags));
        console.print(format!(
            "{} {}\n{}",
            if is_proposal { "proposed" } else { "declared" },
            join(tags.map(write_tag), " "),
            standing.unwrap_or_default()
        ))?;
        if is_proposal {
            let title = file.title();
            console.note(&format!(
                "{title} is unchanged; `--yes` writes these places"
            ));
        }
        Ok(())
    }

    /// The result that the flags ask for. An adjudication prints its reasons.
    fn claim(
        &self,
        unfinished: &UnfinishedGame,
        console: &mut Console,
    ) -> Result<ResultClaim, Failure> {
        if self.draw {
            Ok(ResultClaim::Draw)
        } else if self.adjudicate {
            let search = |game: &_| self.search.run(game, |analyser| analyser.race(game)).sides;
            let (claim, reasons) = unfinished.adjudicate(search)?;
            console.print(reasons)?;
            Ok(claim)
        } else if self.winner.is_empty() {
            Ok(ResultClaim::Open)
        } else {
            let sides = self.winner.iter().map(|name| unfinished.side_named(name));
            Ok(ResultClaim::Order(sides.collect::<Result<_, _>>()?))
        }
    }
}
