//! The steps that `list`, `stats` and `convert` share: find the inputs, select games from them,
//! and say what was left out.

use super::bulk::{BulkRun, MailCounts};
use super::console::{Console, ExitStatus, Failure};
use super::filter::FilterOptions;
use super::parallel::JobsOption;
use super::reading::ReadOptions;
use crate::ccn::diagnostic::{Diagnostic, Severity};
use crate::ccn::record::Record;
use crate::ccn::replay::ReplayOptions;
use crate::season::{CheckedGame, Criteria, Selection};
use crate::text::{count, list, quoted};
use crate::write::report::GameTitle;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct QueryOptions {
    /// Files and folders; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    pub filter: FilterOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

/// The inputs to read, and the criteria that select games from them.
pub(super) struct Query<'a> {
    pub criteria: Criteria,
    pub run: BulkRun<'a>,
}

impl<'a> Query<'a> {
    pub(super) fn new(options: &'a QueryOptions, console: &mut Console) -> Result<Self, Failure> {
        let QueryOptions { paths, reading, .. } = options;
        Ok(Self {
            criteria: options.filter.criteria(paths, reading, console)?,
            run: BulkRun::new(paths, reading, options.jobs, console)?,
        })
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
        let mut notes = QueryNotes::default();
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

/// What `list` and `stats` have to say after their output.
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
    pub(super) fn report(&self, console: &mut Console) {
        self.mail.note_left_out(console);
        note_filtered_out(&self.selection, console);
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

/// Says what the filters dropped, where a user might not expect it.
pub(super) fn note_filtered_out(selection: &Selection, console: &mut Console) {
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
        console.note(&format!(
            "`--idle` passed over {} with no dated message",
            count(selection.undated, "unfinished game")
        ));
    }
    if selection.selected == 0 && selection.rejected > 0 {
        let similar = selection.similar_name.as_deref();
        let hint = similar.map(|name| format!("; a name must be whole, such as {}", quoted(name)));
        console.note(&format!(
            "the filters select none of {}{}",
            count(selection.rejected, "game"),
            hint.unwrap_or_default()
        ));
    }
}
