//! The options that select games, the same for `list`, `stats` and `convert`.

use super::console::{Console, Failure, Status};
use super::reading::{InputFiles, Reading, is_stdin};
use crate::game::play::Game;
use crate::season::{Criteria, GameStatus, Judged, Likeness, Selection, Timestamp};
use crate::text::{count, list, quoted};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub(super) struct Filter {
    /// Games of this player; give it twice for the games between two
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Games that this player or colour has won
    #[arg(long, value_name = "NAME|COLOUR")]
    winner: Option<String>,
    /// Games that wait for this player or colour
    #[arg(long, value_name = "NAME|COLOUR")]
    to_move: Option<String>,
    /// Games with this tag
    #[arg(long, value_name = "NAME=VALUE", value_parser = tag)]
    tag: Vec<(String, String)>,
    /// Games that stand so; commas part several
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    status: Vec<GameStatus>,
    /// Games of A to B turns, both included; either may be left out
    #[arg(long, value_name = "A..B", value_parser = range)]
    turns: Option<RangeInclusive<usize>>,
    /// Games that go on, and have had no message for at least so many days
    #[arg(long, value_name = "DAYS")]
    idle: Option<u64>,
    /// Count idle days up to this date or time [default: the present]
    #[arg(long, value_name = "DATE")]
    now: Option<Timestamp>,
    /// Games that pass through the last position of this record
    #[arg(long, value_name = "FILE")]
    reaches: Option<PathBuf>,
    /// Drop each game that repeats an earlier one
    #[arg(
        long,
        value_name = "HOW",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "exact"
    )]
    unique: Option<Likeness>,
}

fn tag(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .filter(|(name, _)| !name.trim().is_empty())
        .map(|(name, value)| (name.trim().to_owned(), value.to_owned()))
        .ok_or("give a tag's name and its value, such as \"Event=Winter ladder\"")
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let bound = |bound: &str, open| match bound.trim() {
        "" if text.contains("..") => Ok(open),
        bound => bound
            .parse()
            .map_err(|_| "give numbers of turns, such as 20..60, 20.., ..60 or 20"),
    };
    let range = bound(least, 0)?..=bound(most, usize::MAX)?;
    if range.is_empty() {
        return Err("the smaller number comes first");
    }
    Ok(range)
}

impl Filter {
    /// `paths` are those of the games to select from.
    pub(super) fn criteria(
        &self,
        paths: &[PathBuf],
        reading: &Reading,
        console: &mut Console,
    ) -> Result<Criteria, Failure> {
        let reaches = match &self.reaches {
            Some(path) if is_stdin(path) && paths.iter().any(|it| is_stdin(it)) => {
                return Err(Failure::advised(
                    "standard input cannot hold both the games and the record for `--reaches`",
                    "name a file for one of them",
                ));
            }
            Some(path) => Some(last_position(path, reading, console)?),
            None => None,
        };
        Ok(Criteria {
            players: self.player.clone(),
            winner: self.winner.clone(),
            to_move: self.to_move.clone(),
            tags: self.tag.clone(),
            statuses: self.status.clone(),
            turns: self.turns.clone(),
            idle: self.idle,
            now: self.now.unwrap_or_else(Timestamp::now),
            reaches,
            unique: self.unique,
        })
    }

    /// The record that `--reaches` reads.
    pub(super) fn file(&self) -> Option<&PathBuf> {
        self.reaches.as_ref()
    }
}

fn last_position(path: &Path, reading: &Reading, console: &mut Console) -> Result<Game, Failure> {
    let input = InputFiles::file(path);
    let refusal = |what: &str| {
        Failure::advised(
            format!("{} {what}, so it gives no one position", input.name),
            "`--reaches` takes a file with one valid game",
        )
    };
    let game = reading
        .games(&input)
        .next()
        .ok_or_else(|| refusal("is empty"))?
        .map_err(|error| console.unreadable(&input.name, &error))?;
    if game.among_others {
        return Err(refusal("holds several games"));
    }
    let outcome = game.record.replay();
    console.report_faults(&outcome, game.title(&input.name));
    let valid = outcome.game().filter(|_| outcome.is_valid());
    valid.cloned().ok_or_else(|| refusal("is invalid"))
}

/// Says what the filters dropped, where a user might not expect it.
pub(super) fn account_for(selection: &Selection, console: &mut Console) {
    if selection.repeats > 0 {
        let repeats = count(selection.repeats, "repeated game");
        console.note(&format!("`--unique` dropped {repeats}"));
    }
    if selection.invalid > 0 {
        console.note(&format!(
            "the filters passed over {}; see `list --status invalid`",
            count(selection.invalid, "invalid game")
        ));
    }
    if selection.undated > 0 {
        console.note(&format!(
            "`--idle` passed over {} with no dated message",
            count(selection.undated, "unfinished game")
        ));
    }
    if selection.kept == 0 && selection.rejected > 0 {
        let similar = selection.similar_name.as_deref();
        let hint = similar.map(|name| format!("; a name must be whole, such as {}", quoted(name)));
        console.note(&format!(
            "the filters select none of {}{}",
            count(selection.rejected, "game"),
            hint.unwrap_or_default()
        ));
    }
}

/// How many games have faults that a command does not show in full.
#[derive(Clone, Copy, Default)]
pub(super) struct Faulty {
    invalid: usize,
    with_warnings: usize,
}

impl Faulty {
    pub(super) fn of(judged: Judged<'_>) -> Self {
        let is_valid = judged.outcome.is_valid();
        Self {
            invalid: usize::from(!is_valid),
            with_warnings: usize::from(is_valid && judged.fault().is_some()),
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.invalid += other.invalid;
        self.with_warnings += other.with_warnings;
    }

    /// Points to `check`. An invalid game makes the run fail.
    pub(super) fn report(self, console: &mut Console) {
        let kinds = [
            (self.invalid, count(self.invalid, "invalid game")),
            (
                self.with_warnings,
                count(self.with_warnings, "game") + " with warnings",
            ),
        ];
        let met = kinds.into_iter().filter(|kind| kind.0 > 0);
        let met = list(met.map(|kind| kind.1), "and");
        if !met.is_empty() {
            console.note(&format!("`check` says what is wrong in {met}"));
        }
        if self.invalid > 0 {
            console.worsen(Status::Invalid);
        }
    }
}
