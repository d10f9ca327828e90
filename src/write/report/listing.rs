//! What `list` says of each game.

use super::sheet::{Column, Sheet};
use super::{Screen, Title};
use crate::game::board::Colour;
use crate::game::play::Game;
use crate::season::{Ending, GameStatus, Judged, Timestamp};
use crate::text::{clean, shorten};

/// So many rows are measured before any is written. It bounds memory, however many there are.
const PAGE: usize = 1000;
/// A table gives no more characters of a name, or of a subject.
const LONGEST: usize = 60;

const TABLE: [Column; 9] = [
    Column::text("file")
        .cut_before_last(usize::MAX)
        .unless_all(""),
    Column::number("game").unless_all(""),
    Column::text("players").cut_before_last(0),
    Column::text("subject")
        .cut_before_last(4)
        .unless_all("")
        .spare(2),
    Column::text("rules").cut_before_last(0).spare(4),
    Column::number("round").spare(3),
    Column::text("standing").cut_before_last(" to move".len()),
    Column::number("days").unless_all(""),
    Column::text("fault")
        .cut_before_last(0)
        .unless_all("")
        .spare(1),
];

const CSV: [&str; 14] = [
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
];

/// A game's cells. The first two are blank until its title is known.
pub(crate) struct Row(Vec<String>);

impl Row {
    pub(crate) fn for_table(judged: Judged<'_>, now: Timestamp) -> Self {
        let (game, names) = (judged.outcome.game(), Names(judged, LONGEST));
        Self(vec![
            String::new(),
            String::new(),
            names.all(),
            shorten(subject(judged), LONGEST),
            cell(game.map(Game::rules)),
            cell(game.map(Game::round)),
            names.standing(),
            cell(judged.idle_days(now)),
            cell(judged.fault().map(|fault| fault.code())),
        ])
    }

    pub(crate) fn for_csv(judged: Judged<'_>, now: Timestamp) -> Self {
        let (game, names) = (judged.outcome.game(), Names(judged, usize::MAX));
        let result = judged.ending().map(|ending| match ending {
            Ending::Won(_) => "won",
            Ending::Drawn => "draw",
            Ending::Abandoned => "abandoned",
        });
        Self(vec![
            String::new(),
            String::new(),
            names.all(),
            clean(subject(judged)),
            cell(game.map(Game::rules)),
            cell(game.map(Game::round)),
            judged.outcome.turns().to_string(),
            judged.status().word().to_owned(),
            cell(judged.to_move().map(|colours| names.player(colours))),
            cell(judged.idle_days(now)),
            cell(judged.last_message()),
            cell(judged.winner().map(|colours| names.side(colours))),
            cell(result),
            cell(judged.fault().map(|fault| fault.code())),
        ])
    }
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A thread's subject, or else the event.
fn subject(judged: Judged<'_>) -> &str {
    let tag = |name| judged.record.tag(name);
    let subject = judged.subject().or_else(|| tag("Subject"));
    subject.or_else(|| tag("Event")).unwrap_or_default()
}

/// The names of a game's players, each of at most so many characters. A colour stands in for none.
#[derive(Clone, Copy)]
struct Names<'a>(Judged<'a>, usize);

impl Names<'_> {
    fn player(self, colours: &[Colour]) -> String {
        match self.0.name_of(colours) {
            Some(name) => shorten(name, self.1),
            None => cell(colours.first().map(|colour| colour.name())),
        }
    }

    /// `Ana`, or for a team `Ana+Cy`.
    fn side(self, colours: &[Colour]) -> String {
        let Some(game) = self.0.outcome.game().filter(|_| colours.len() > 1) else {
            return self.player(colours);
        };
        let players = game.players().map(|player| game.colours_of(player));
        let members = players.filter(|own| colours.contains(&own[0]));
        let names: Vec<String> = members.map(|own| self.player(own)).collect();
        names.join("+")
    }

    /// `Ana v Bo`, in the order of play.
    fn all(self) -> String {
        let Some(game) = self.0.outcome.game() else {
            let names = self.0.players().map(|(colour, _)| self.player(&[colour]));
            return names.collect::<Vec<_>>().join(" v ");
        };
        let mut sides = Vec::new();
        for player in game.players() {
            let side = game.side_of(game.colour_of(player));
            sides.extend(side.filter(|side| !sides.contains(side)));
        }
        let names = sides.iter().map(|&side| self.side(game.side_colours(side)));
        names.collect::<Vec<_>>().join(" v ")
    }

    fn standing(self) -> String {
        match (self.0.to_move(), self.0.ending()) {
            (Some(colours), _) => self.player(colours) + " to move",
            (_, Some(Ending::Won(colours))) => self.side(colours) + " wins",
            (_, Some(Ending::Drawn)) => "draw".to_owned(),
            (_, Some(Ending::Abandoned)) => "abandoned".to_owned(),
            (None, None) => GameStatus::Invalid.word().to_owned(),
        }
    }
}

/// Rows on their way out.
pub(crate) struct Listing {
    sheet: Sheet,
    look: Look,
}

#[derive(Clone, Copy)]
enum Look {
    Table { screen: Screen, names_files: bool },
    Csv,
}

impl Listing {
    pub(crate) fn table(screen: Screen, names_files: bool) -> Self {
        Self {
            sheet: Sheet::new(TABLE.into()),
            look: Look::Table {
                screen,
                names_files,
            },
        }
    }

    pub(crate) fn csv() -> Self {
        Self {
            sheet: Sheet::new(CSV.map(Column::text).into()),
            look: Look::Csv,
        }
    }

    /// Gives a page to print whenever one is full.
    pub(crate) fn add(&mut self, title: Title<'_>, Row(mut cells): Row) -> Option<Vec<u8>> {
        let (with_file, with_number) = match self.look {
            Look::Table { names_files, .. } => (names_files, title.among_others),
            Look::Csv => (true, true),
        };
        cells[0] = cell(with_file.then(|| clean(title.file)));
        cells[1] = cell(with_number.then_some(title.game));
        self.sheet.push(cells);
        (self.sheet.waiting() >= PAGE).then(|| self.page())
    }

    /// The rows that have not been given yet.
    pub(crate) fn page(&mut self) -> Vec<u8> {
        match self.look {
            Look::Table { screen, .. } => self.sheet.take_columns(screen.width).into_bytes(),
            Look::Csv => self.sheet.take_csv(),
        }
    }
}
