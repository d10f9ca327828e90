//! `sternhalma end`.

mod adjudication;

use super::analyse::Search;
use crate::ccn::notation::write_tag;
use crate::ccn::record::values::{Claim, TERMINATIONS};
use crate::ccn::record::{Fit, Record, Tags};
use crate::cli::console::{Console, Failure};
use crate::cli::editing::{Editing, Intent};
use crate::cli::reading::Reading;
use crate::game::board::Colour;
use crate::game::play::Game;
use crate::text::{did_you_mean, join, quoted};
use crate::write::edit::declaration;
use crate::write::report::standing;
use std::path::PathBuf;

/// Declare the result of a game that was not played out
#[derive(clap::Args)]
#[command(after_help = "\
`sternhalma undo` lifts the result again.

Examples:
  sternhalma end game.ccn --draw
  sternhalma end game.ccn --winner green --by time
  sternhalma end game.ccn --adjudicate --yes")]
#[command(group = clap::ArgGroup::new("decision").required(true))]
pub(in crate::cli) struct End {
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
    /// How it ended [default: agreed for a draw, else adjudicated]
    #[arg(long, value_name = "HOW", value_parser = TERMINATIONS, conflicts_with = "abandoned")]
    by: Option<String>,
    #[command(flatten, next_help_heading = "Adjudicating")]
    search: Search,
    #[command(flatten)]
    reading: Reading,
}

impl End {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let is_proposal = self.adjudicate && !self.yes;
        let intent = if is_proposal {
            Intent::Try
        } else {
            Intent::Change
        };
        let file = Editing::open(&self.file, intent, &self.reading, console)?;
        let mut record = file.record().clone();
        // A `Result` that lacks its `Termination` is what this command mends.
        let replaced = match declaration::is_wrong(&record) {
            true => declaration::lift(&mut record),
            false => Vec::new(),
        };
        let before = record.replay();
        let Some(game) = before.game().filter(|_| before.is_valid()) else {
            return Err(file.refuse_invalid("no result was declared", console));
        };
        if game.is_over() {
            return Err(already_over(game, &record));
        }
        let (claim, how) = if self.draw {
            (Claim::Draw, "agreed")
        } else if self.abandoned {
            (Claim::Open, "abandoned")
        } else if self.adjudicate {
            let proposal = adjudication::propose(game, &record.tags, self.search)?;
            console.print(proposal.grounds)?;
            (proposal.claim, "adjudicated")
        } else {
            (
                Claim::Order(self.winners(game, &record.tags)?),
                "adjudicated",
            )
        };
        declaration::declare(&mut record, &claim, self.by.as_deref().unwrap_or(how));
        let after = record.replay();
        if let Some(error) = after.first_error() {
            let mut help = standing::lines(game, &record.tags);
            let first = declaration::finishers(game).into_iter();
            let first: String = first
                .map(|it| format!("--winner {} ", it[0].letter()))
                .collect();
            if !first.is_empty() {
                help += &format!(
                    "places that were earned stay: `{first}--winner COLOUR` gives the next one, \
                     and `--abandoned` no more"
                );
            }
            return Err(Failure::advised(error.to_string(), help));
        }
        file.save(&record, console)?;
        if !replaced.is_empty() && !is_proposal {
            let tags = join(replaced.iter().map(write_tag), " ");
            console.note(&format!("this replaces {tags}, which did not fit the game"));
        }
        let tags = record.tags.iter().filter(|tag| tag.key.is_closing());
        let standing = after.game().map(|game| standing::lines(game, &record.tags));
        console.print(format!(
            "{} {}\n{}",
            if is_proposal { "proposed" } else { "declared" },
            join(tags.map(write_tag), " "),
            standing.unwrap_or_default()
        ))?;
        if is_proposal {
            console.note(&format!(
                "{} is unchanged; `--yes` writes these places",
                file.title()
            ));
        }
        Ok(())
    }

    /// Each named side's colours.
    fn winners(&self, game: &Game, tags: &Tags) -> Result<Vec<Vec<Colour>>, Failure> {
        let side = |word: &String| {
            let colour = colour_named(word, tags)?;
            let side = game.side_of(colour);
            let side =
                side.ok_or_else(|| Failure::new(format!("{colour} has no seat in this game")))?;
            Ok(game.side_colours(side).to_vec())
        };
        self.winner.iter().map(side).collect()
    }
}

fn colour_named(word: &str, tags: &Tags) -> Result<Colour, Failure> {
    let letter = Colour::parse(word).filter(|_| word.len() == 1);
    match letter.map_or_else(|| tags.fit(word), Fit::One) {
        Fit::One(colour) => Ok(colour),
        Fit::Two(one, other) => Err(Failure::advised(
            format!("{} could be {one} or {other}", quoted(word)),
            "a colour's letter always means that colour",
        )),
        Fit::Nobody => Err(Failure::Trouble(
            format!("{} is no colour and no player", quoted(word)),
            did_you_mean(word, tags.labels()),
        )),
    }
}

fn already_over(game: &Game, record: &Record) -> Failure {
    let what = match declaration::is_declared(record) {
        true => "lifts its result",
        false => "takes back its last turn",
    };
    Failure::advised(
        format!(
            "the game is already over: {}",
            standing::headline(game, &record.tags)
        ),
        format!("`sternhalma undo` {what}"),
    )
}
