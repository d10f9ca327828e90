//! The steps that `list`, `stats`, `convert` and `publish` share: find the inputs, select games from them,
//! and say what was left out.

use super::bulk::{BulkRun, MailCounts};
use super::console::{Console, ExitStatus, Failure};
use super::filter::FilterOptions;
use super::next_command::shell_quote;
use super::parallel::JobsOption;
use super::read_ahead::ReadAheadOptions;
use super::reading::ReadOptions;
use crate::ccn::diagnostic::{Diagnostic, Severity};
use crate::ccn::record::Record;
use crate::ccn::replay::ReplayOptions;
use crate::read::correspondence::thread::OverrulingRecords;
use crate::season::{
    CheckedGame, CopyComparisonKey, Criteria, DuplicateRule, GroupBy, RepeatFinder, Selection,
    Standings, similar_names,
};
use crate::text::{count, list, quoted};
use crate::write::report::GameTitle;
use std::path::PathBuf;

/// How many pairs of names that look alike a run points out.
const MOST_NAME_NOTES: usize = 10;

#[derive(clap::Args)]
pub(super) struct QueryOptions {
    /// Files and folders; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    pub jobs: JobsOption,
    #[command(flatten)]
    pub filter: FilterOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

/// The inputs to read, and the criteria that select games from them.
pub(super) struct Query<'a> {
    pub criteria: Criteria,
    pub run: BulkRun<'a>,
    unique: Option<DuplicateRule>,
}

impl<'a> Query<'a> {
    pub(super) fn new(options: &'a QueryOptions, console: &mut Console) -> Result<Self, Failure> {
        Self::with_records(options, OverrulingRecords::new(), console)
    }

    /// `records` overrule their threads, though they are not among the inputs.
    pub(super) fn with_records(
        options: &'a QueryOptions,
        records: OverrulingRecords,
        console: &mut Console,
    ) -> Result<Self, Failure> {
        let QueryOptions {
            paths,
            reading,
            filter,
            jobs,
        } = options;
        let mut criteria = filter.criteria(paths, reading, console)?;
        let needs = ReadAheadOptions {
            roster: Some(&filter.alias),
            several_passes: filter.unique.is_some(),
            records,
        };
        let run = BulkRun::new(paths, reading, *jobs, needs, console)?;
        criteria.use_names_of(&run.ahead.roster);
        Ok(Self {
            criteria,
            run,
            unique: filter.unique,
        })
    }

    /// An empty selection. Under `--unique` it knows the repeats already, since a game's fuller copy
    /// may come later. `prepare` gives a record as the filters will see it.
    pub(super) fn selection(
        &self,
        console: &mut Console,
        prepare: impl Fn(Record) -> Record + Sync,
    ) -> Selection {
        let Some(rule) = self.unique else {
            return Selection::default();
        };
        let mut copies = RepeatFinder::default();
        let copy = |game| CopyComparisonKey::new(&prepare(game), &self.criteria, rule);
        self.run.look_ahead(console, copy, |copy| copies.add(copy));
        let (mut repeats, unfinished) = copies.into_repeats();
        if !unfinished.is_empty() {
            let continued = |game| unfinished.continued_by(&prepare(game), &self.criteria, rule);
            self.run.look_ahead(console, continued, |games| {
                games.into_iter().for_each(|game| repeats[game] = true)
            });
        }
        Selection::without(repeats)
    }

    /// Says what the filters dropped, where a user might not expect it, and which aliases were of no use.
    pub(super) fn note_filtered_out(&self, selection: &Selection, console: &mut Console) {
        if selection.duplicates > 0 {
            let duplicates = count(selection.duplicates, "repeated game");
            console.note(&format!("`--unique` dropped {duplicates}"));
        }
        if selection.invalid > 0 {
            console.note(&format!(
                "the filters passed over {}; see `list --status invalid`",
                count(selection.invalid, "invalid game")
            ));
        }
        if selection.undated > 0 {
            let games = count(selection.undated, "unfinished game");
            console.note(&match self.criteria.min_waiting_days {
                Some(_) => format!("`--waiting` passed over {games} whose last turn has no date"),
                None => format!("`--idle` passed over {games} with no dated message"),
            });
        }
        if selection.selected == 0 && selection.rejected > 0 {
            let similar = selection.similar_name.as_deref();
            let hint =
                similar.map(|name| format!("; a name must be whole, such as {}", quoted(name)));
            console.note(&format!(
                "the filters select none of {}{}",
                count(selection.rejected, "game"),
                hint.unwrap_or_default()
            ));
        }
        for other in self.run.ahead.roster.unused_aliases() {
            console.note(&format!("`--alias` found no player {}", quoted(other)));
        }
    }

    /// Says which names were taken for one player's, and which others may be.
    pub(super) fn note_names(&self, standings: &Standings, console: &mut Console) {
        if standings.group_by != GroupBy::Player {
            return;
        }
        for names in self.run.ahead.roster.joined_by_address.iter() {
            let names = list(names.iter().map(|name| quoted(name)), "and");
            console.note(&format!(
                "{names} write from one address, and count as one player"
            ));
        }
        if standings.unnamed > 0 {
            let players = count(standings.unnamed, "player");
            console.note(&format!(
                "the mail gives no name for {players}; `--alias ADDRESS=NAME` gives one"
            ));
        }
        let similar = similar_names(standings);
        for [other, name] in similar.iter().take(MOST_NAME_NOTES) {
            let alias = shell_quote(format!("{other}={name}"));
            let [other, name] = [other, name].map(|name| quoted(name));
            console.note(&format!(
                "{other} and {name} look alike; if they are one player, add --alias {alias}"
            ));
        }
        if let more @ 1.. = similar.len().saturating_sub(MOST_NAME_NOTES) {
            console.note(&format!(
                "the names look alike in {}",
                count(more, "more pair")
            ));
        }
    }

    /// Replays the games and calls `describe` for each selected one, on any thread. `consume` gets
    /// the results in input order. `with_advice` searches for the help of each illegal turn.
    pub(super) fn for_each_selected<T: Send>(
        &self,
        console: &mut Console,
        with_advice: bool,
        describe: impl Fn(CheckedGame<'_>) -> T + Sync,
        mut consume: impl FnMut(GameTitle<'_>, T, &mut Console) -> Result<(), Failure>,
    ) -> Result<QueryNotes, Failure> {
        let options = ReplayOptions {
            without_advice: !with_advice,
            ..ReplayOptions::default()
        };
        let examine = |record: Record, _: &mut _| {
            self.criteria.apply(&record, options).map(|outcome| {
                let game = CheckedGame::new(&record, &outcome);
                let worst = game.first_problem().map(Diagnostic::severity);
                (describe(game), worst)
            })
        };
        let mut notes = QueryNotes {
            selection: self.selection(console, |record| record),
            ..QueryNotes::default()
        };
        let consume_selected = |title: GameTitle<'_>, result, console: &mut Console| {
            let Some((description, worst)) = notes.selection.accept(result) else {
                return Ok(());
            };
            notes.invalid += usize::from(worst == Some(Severity::Error));
            notes.with_warnings += usize::from(worst == Some(Severity::Warning));
            consume(title, description, console)
        };
        let mail = self.run.for_each_game(console, examine, consume_selected)?;
        Ok(QueryNotes { mail, ..notes })
    }
}

/// What a command has to say after its output.
#[derive(Default)]
pub(super) struct QueryNotes {
    mail: MailCounts,
    selection: Selection,
    /// Selected games that are invalid.
    invalid: usize,
    /// Selected games that are valid but have warnings.
    with_warnings: usize,
}

impl QueryNotes {
    /// Prints the notes. An invalid game among the selected ones makes the run fail.
    pub(super) fn report(&self, query: &Query<'_>, console: &mut Console) {
        self.mail.note_left_out(console);
        query.note_filtered_out(&self.selection, console);
        let mut problems = Vec::new();
        if self.invalid > 0 {
            problems.push(count(self.invalid, "invalid game"));
            console.raise_status(ExitStatus::Invalid);
        }
        if self.with_warnings > 0 {
            problems.push(count(self.with_warnings, "game") + " with warnings");
        }
        if !problems.is_empty() {
            let problems = list(problems, "and");
            console.note(&format!("`check` says what is wrong in {problems}"));
        }
        self.mail.suggest_thread(console);
    }
}
