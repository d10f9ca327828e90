//! The first page of a site.

use super::{GameIndexText, MAX_NAME_LENGTH, SiteGame};
use crate::season::{GroupBy, Standings, StandingsRow, name_key};
use crate::text::{count, join, shorten, without_addresses};
use crate::write::publish::page::{self, escape, fill_template, percent_encoded};
use crate::write::report::crosstable::{Crosstable, DIAGONAL, OPEN_GAME_LEGEND};
use crate::write::report::league::count_of_games;
use std::collections::HashMap;

/// The most characters of a subject that the index shows.
const MAX_SUBJECT_LENGTH: usize = 120;

pub(crate) struct SiteIndex {
    pub standings: Standings,
    games: Vec<IndexEntry>,
}

struct IndexEntry {
    summary: GameIndexText,
    /// The ids of its players' rows.
    rows: Vec<usize>,
    /// The address of its page.
    href: Option<String>,
}

/// A user's text as HTML, with no address.
fn text(plain: &str) -> String {
    escape(&without_addresses(plain))
}

fn name(row: &StandingsRow) -> String {
    shorten(&without_addresses(&row.key), MAX_NAME_LENGTH)
}

/// A player's name, which leads to their games.
fn player_heading(row: &StandingsRow) -> String {
    let name = name(row);
    format!(
        r##"<th scope="row"><a href="#player={}">{}</a></th>"##,
        percent_encoded(&name),
        escape(&name)
    )
}

impl SiteIndex {
    pub(crate) fn new() -> Self {
        Self {
            standings: Standings::new(GroupBy::Player),
            games: Vec::new(),
        }
    }

    /// `file_name` is that of the game's page.
    pub(crate) fn add(&mut self, game: SiteGame, file_name: Option<&str>) {
        self.games.push(IndexEntry {
            rows: self.standings.add(&game.scores),
            summary: game.summary,
            href: file_name.map(percent_encoded),
        });
    }

    /// With no title, it takes the subject that all the games share.
    pub(crate) fn html(&self, title: Option<&str>) -> String {
        let mut subjects = self.games.iter().map(|game| &*game.summary.subject);
        let shared = subjects
            .next()
            .filter(|&first| !first.is_empty() && subjects.all(|other| other == first));
        let shared = shared.map(|subject| shorten(&without_addresses(subject), MAX_SUBJECT_LENGTH));
        let title = title
            .or(shared.as_deref())
            .unwrap_or("A season of Chinese checkers");
        let mut rows = self.standings.rows();
        let standings = join((1..).zip(&rows).map(standings_row), "");
        rows.sort_by_cached_key(|row| name_key(&row.key));
        let option = |row: &&StandingsRow| {
            format!(
                "<option data-row=\"{}\" value=\"{name}\">{name}</option>\n",
                row.id,
                name = escape(&name(row))
            )
        };
        let crosstable = Crosstable::new(&self.standings);
        let crosstable = crosstable.map_or_else(
            |why| format!("<p>There is none, since {}.</p>", why.message),
            |table| self.crosstable(&table),
        );
        let slots = [
            ("head", page::HEAD),
            ("title", &*escape(title)),
            ("style", &(page::style() + include_str!("index.css"))),
            ("total", &count_of_games(&self.standings.overall)),
            ("standings", &standings),
            ("crosstable", &crosstable),
            ("players", &join(rows.iter().map(option), "")),
            ("games", &join(self.games.iter().map(IndexEntry::html), "")),
            ("script", include_str!("index.js")),
        ];
        fill_template(include_str!("index.html"), &slots)
    }

    /// A cell leads to its game, if the two have played only one.
    fn crosstable(&self, table @ Crosstable(rows): &Crosstable<'_>) -> String {
        let mut games: HashMap<(usize, usize), Vec<&IndexEntry>> = HashMap::new();
        for game in &self.games {
            for &row in &game.rows {
                game.rows
                    .iter()
                    .for_each(|&rival| games.entry((row, rival)).or_default().push(game));
            }
        }
        let cell = |row: &StandingsRow, rival: &StandingsRow| {
            let score = Crosstable::cell(row, rival);
            match games.get(&(row.id, rival.id)).map(Vec::as_slice) {
                _ if row.id == rival.id => format!(r#"<td class="own">{DIAGONAL}</td>"#),
                Some(
                    [
                        IndexEntry {
                            href: Some(href), ..
                        },
                    ],
                ) if !score.is_empty() => {
                    format!(r#"<td><a href="{href}">{score}</a></td>"#)
                }
                _ => format!("<td>{score}</td>"),
            }
        };
        let heading = |(number, rival): (usize, &&StandingsRow)| {
            format!(
                r#"<th scope="col" abbr="{name}" title="{name}">{number}</th>"#,
                name = escape(&name(rival))
            )
        };
        let line = |(number, row): (usize, &&StandingsRow)| {
            let cells = join(rows.iter().map(|rival| cell(row, rival)), "");
            format!("<tr><td>{number}</td>{}{cells}</tr>\n", player_heading(row))
        };
        let slots = [
            ("rivals", &*join((1..).zip(rows).map(heading), "")),
            ("rows", &join((1..).zip(rows).map(line), "")),
            (
                "legend",
                &if table.has_open_game() {
                    format!("; {OPEN_GAME_LEGEND}")
                } else {
                    String::new()
                },
            ),
        ];
        fill_template(include_str!("crosstable.html"), &slots)
    }
}

fn standings_row((number, row): (usize, &&StandingsRow)) -> String {
    let scores = &row.scores;
    let counts = [scores.games(), scores.wins, scores.draws, scores.losses];
    format!(
        "<tr><td>{number}</td>{}<td>{}</td><td class=\"points\">{:.1}</td></tr>\n",
        player_heading(row),
        join(counts, "</td><td>"),
        scores.points()
    )
}

impl IndexEntry {
    fn html(&self) -> String {
        let game = &self.summary;
        let href = self.href.as_ref().map(|href| format!(" href=\"{href}\""));
        let since = game
            .waiting_since
            .as_ref()
            .map(|day| format!(", since <time>{day}</time>"));
        format!(
            "<li data-rows=\"{}\"><a{}><b>{}</b> <span class=\"{}\">{}</span> <small>{}</small> <small>{}{}</small></a></li>\n",
            join(&self.rows, " "),
            href.unwrap_or_default(),
            text(&game.players),
            game.status.word(),
            text(&game.standing),
            escape(&shorten(
                &without_addresses(&game.subject),
                MAX_SUBJECT_LENGTH
            )),
            count(game.turns, "turn"),
            since.unwrap_or_default(),
        )
    }
}
