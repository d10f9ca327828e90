//! What `list` says of each game.

use super::headed_table::{Column, HeadedTable};
use super::{GameTitle, Screen, forum};
use crate::ccn::diagnostic::Diagnostic;
use crate::game::board::Colour;
use crate::game::play::Game;
use crate::season::{CheckedGame, GameEnding, GameStatus, Timestamp};
use crate::text::{clean, join, shorten};

/// The number of rows that are measured before any is written. This bounds memory.
const ROWS_PER_PAGE: usize = 1000;
/// The most characters of a name or a subject that a table shows.
const MAX_TEXT_LENGTH: usize = 60;

fn table_columns() -> Vec<Column> {
    vec![
        Column::text("file")
            .truncatable(usize::MAX)
            .hidden_if_all(""),
        Column::number("game").hidden_if_all(""),
        Column::text("players").truncatable(0),
        Column::text("subject")
            .truncatable(4)
            .hidden_if_all("")
            .optional(2),
        Column::text("rules").truncatable(0).optional(4),
        Column::number("round").optional(3),
        Column::text("standing").truncatable(" to move".len()),
        Column::number("waiting").hidden_if_all(""),
        Column::number("idle").hidden_if_all("").optional(3),
        Column::text("fault")
            .truncatable(0)
            .hidden_if_all("")
            .optional(1),
    ]
}

const CSV_HEADINGS: [&str; 16] = [
    "file",
    "game",
    "players",
    "subject",
    "rules",
    "round",
    "turns",
    "status",
    "to_move",
    "idle_days",
    "last_message",
    "winner",
    "result",
    "fault",
    "waiting_days",
    "waiting_since",
];

/// A game's cells. The first two are blank until its title is known.
pub(crate) struct ListingRow(Vec<String>);

impl ListingRow {
    pub(crate) fn for_table(checked: CheckedGame<'_>, now: Timestamp) -> Self {
        let game = checked.outcome.game();
        let names = PlayerNames::new(checked, MAX_TEXT_LENGTH);
        Self(vec![
            String::new(),
            String::new(),
            names.all(),
            shorten(subject(checked), MAX_TEXT_LENGTH),
            cell(game.map(Game::rules)),
            cell(game.map(Game::round)),
            names.standing(),
            cell(checked.waiting_days(now)),
            cell(checked.idle_days(now)),
            cell(checked.first_problem().map(Diagnostic::code)),
        ])
    }

    pub(crate) fn for_csv(checked: CheckedGame<'_>, now: Timestamp) -> Self {
        let game = checked.outcome.game();
        let names = PlayerNames::new(checked, usize::MAX);
        let waiting_since = checked.waiting_since();
        let result = checked.ending().map(|ending| match ending {
            GameEnding::Won(_) => "won",
            GameEnding::Drawn => "draw",
            GameEnding::Abandoned => "abandoned",
            GameEnding::Forfeited => "forfeit",
        });
        Self(vec![
            String::new(),
            String::new(),
            names.all(),
            clean(subject(checked)),
            cell(game.map(Game::rules)),
            cell(game.map(Game::round)),
            checked.outcome.turns().to_string(),
            checked.status().word().to_owned(),
            cell(checked.to_move().map(|colours| names.player(colours))),
            cell(checked.idle_days(now)),
            cell(checked.last_message()),
            cell(checked.winner().map(|colours| names.side(colours))),
            cell(result),
            cell(checked.first_problem().map(Diagnostic::code)),
            cell(waiting_since.map(|since| since.days_until(now))),
            cell(waiting_since),
        ])
    }
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A thread's subject, or else the event.
pub(crate) fn subject(checked: CheckedGame<'_>) -> &str {
    let tag = |name| checked.record.tag(name);
    let subject = checked.subject().or_else(|| tag("Subject"));
    subject.or_else(|| tag("Event")).unwrap_or_default()
}

/// Writes the names of a game's players. A player with no name is called by colour.
#[derive(Clone, Copy)]
pub(crate) struct PlayerNames<'a> {
    checked: CheckedGame<'a>,
    max_length: usize,
}

impl<'a> PlayerNames<'a> {
    pub(crate) fn new(checked: CheckedGame<'a>, max_length: usize) -> Self {
        Self {
            checked,
            max_length,
        }
    }

    fn player(self, colours: &[Colour]) -> String {
        match self.checked.name_of(colours) {
            Some(name) => shorten(name, self.max_length),
            None => cell(colours.first().map(|colour| colour.name())),
        }
    }

    /// `Ana`, or for a team `Ana+Cy`.
    fn side(self, colours: &[Colour]) -> String {
        let Some(game) = self.checked.outcome.game().filter(|_| colours.len() > 1) else {
            return self.player(colours);
        };
        let players = game.players().map(|player| game.colours_of(player));
        let members = players.filter(|own| colours.contains(&own[0]));
        join(members.map(|own| self.player(own)), "+")
    }

    /// `Ana v Bo`, in the order of play.
    pub(crate) fn all(self) -> String {
        let Some(game) = self.checked.outcome.game() else {
            let players = self.checked.players();
            return join(players.map(|(colour, _)| self.player(&[colour])), " v ");
        };
        let sides = game.sides_in_turn_order().into_iter();
        join(sides.map(|side| self.side(game.side_colours(side))), " v ")
    }

    pub(crate) fn standing(self) -> String {
        match (self.checked.to_move(), self.checked.ending()) {
            (Some(colours), _) => self.player(colours) + " to move",
            (_, Some(GameEnding::Won(colours))) => self.side(colours) + " wins",
            (_, Some(GameEnding::Drawn)) => "draw".to_owned(),
            (_, Some(GameEnding::Abandoned)) => "abandoned".to_owned(),
            (_, Some(GameEnding::Forfeited)) => "all forfeit".to_owned(),
            (None, None) => GameStatus::Invalid.word().to_owned(),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum ListingForm {
    Text(Screen),
    Csv,
    Markdown,
    Bbcode,
}

/// Collects rows, and gives them back a page at a time. For a forum, each page is a table of its own.
pub(crate) struct Listing {
    table: HeadedTable,
    form: ListingForm,
    with_file: bool,
    with_number: bool,
}

impl Listing {
    /// A forum's readers have no use for the names of files.
    pub(crate) fn new(form: ListingForm, has_several_files: bool) -> Self {
        let (columns, with_file) = match form {
            ListingForm::Csv => (CSV_HEADINGS.map(Column::text).into(), true),
            ListingForm::Text(_) => (table_columns(), has_several_files),
            ListingForm::Markdown | ListingForm::Bbcode => (table_columns(), false),
        };
        let with_number = with_file || !has_several_files;
        let table = HeadedTable::new(columns);
        Self {
            table,
            form,
            with_file,
            with_number,
        }
    }

    /// Gives a page to print whenever one is full.
    pub(crate) fn add(&mut self, title: GameTitle<'_>, row: ListingRow) -> Option<Vec<u8>> {
        let ListingRow(mut cells) = row;
        let needs_number = title.among_others || matches!(self.form, ListingForm::Csv);
        cells[0] = cell(self.with_file.then(|| clean(title.file)));
        cells[1] = cell((self.with_number && needs_number).then_some(title.game));
        self.table.rows.push(cells);
        (self.table.rows.len() >= ROWS_PER_PAGE).then(|| self.take_page())
    }

    /// Takes out the rows that have not been returned yet.
    pub(crate) fn take_page(&mut self) -> Vec<u8> {
        let text = match self.form {
            ListingForm::Csv => return self.table.take_csv(),
            _ if self.table.rows.is_empty() => String::new(),
            ListingForm::Text(screen) => self.table.take_text(screen.width),
            ListingForm::Markdown => self.table.take_markdown() + "\n",
            ListingForm::Bbcode => forum::bbcode_block(&self.table.take_text(None)),
        };
        text.into_bytes()
    }
}
