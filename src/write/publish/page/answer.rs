//! The turns that the player to move may answer with.

use super::frame_list::{hole_indices, position_symbols};
use super::html::{escape, fill_template, list_items};
use super::mail::percent_encoded;
use crate::ccn::record::Tags;
use crate::ccn::replay::named;
use crate::game::board::{Colour, Coords, Hole};
use crate::game::play::{Game, TurnAction};
use crate::text::{count, join};
use serde_json::{Value, json};
use std::collections::HashMap;

/// Swaps can give a great many paths between two holes. The shortest of them are offered.
const MAX_PATHS: usize = 8;

pub(super) struct AnswerPanel<'a> {
    game: &'a Game,
    coords: Coords,
    due: Colour,
    choices: Vec<AnswerChoice>,
    /// How many legal moves the record's names for holes cannot spell.
    unnamed: usize,
}

#[derive(serde::Serialize)]
struct AnswerChoice {
    /// Empty for a pass or a resignation.
    path: Vec<usize>,
    /// The whole turn, such as `12. G: n12-l10`.
    text: String,
    /// The index and the new symbol of each hole that the turn changes.
    changes: Vec<(usize, char)>,
}

impl<'a> AnswerPanel<'a> {
    /// None once the game is over.
    pub(super) fn new(game: &'a Game, coords: Coords) -> Option<Self> {
        let mut answers = Self {
            game,
            coords,
            due: game.to_move()?,
            choices: Vec::new(),
            unnamed: 0,
        };
        let mut path_counts: HashMap<(Hole, Hole), usize> = HashMap::new();
        for mv in game.legal_moves() {
            let known = path_counts.entry((mv.start(), mv.end())).or_default();
            *known += 1;
            let names = coords.names(mv.path(), mv.is_plain());
            match names.map(|names| join(names, "-")) {
                Some(action) if *known <= MAX_PATHS => {
                    answers.add(TurnAction::Path(mv.path()), &action)
                }
                Some(_) => {}
                None => answers.unnamed += 1,
            }
        }
        answers.add(TurnAction::Pass, "pass");
        answers.add(TurnAction::Resign, "resign");
        Some(answers)
    }

    /// Offers a turn if the judge allows it.
    fn add(&mut self, turn: TurnAction<'_>, action: &str) {
        let mut after = self.game.clone();
        if after.take(None, turn).is_err() {
            return;
        }
        let path = match turn {
            TurnAction::Path(path) => path,
            TurnAction::Pass | TurnAction::Resign => &[],
        };
        let piece = |&hole| self.game.position().piece_at(hole)?;
        let text = self.label(path.first().and_then(piece)) + action;
        let old = position_symbols(self.game);
        let new = position_symbols(&after);
        let holes = old.chars().zip(new.chars()).enumerate();
        let changes = holes.filter_map(|(hole, (old, new))| (old != new).then_some((hole, new)));
        self.choices.push(AnswerChoice {
            path: hole_indices(path),
            text,
            changes: changes.collect(),
        });
    }

    fn label(&self, piece: Option<Colour>) -> String {
        let letter = piece.unwrap_or(self.due).letter();
        format!("{}. {letter}: ", self.game.round())
    }

    pub(super) fn script_data(&self) -> Value {
        json!({
            "moves": self.choices,
            "hops": self.game.is_capture().then(|| self.hops()),
            "label": self.label(None),
            "pass": self.pass(),
        })
    }

    /// Capture has too many chains to list, so the script gets the hops that they are made of.
    fn hops(&self) -> Vec<Value> {
        let board = self.game.rules().board();
        let mut hops = self.game.capture_hops();
        let has_name = |hole| self.coords.name(hole).is_some();
        hops.retain(|hop| has_name(hop.from) && has_name(hop.to));
        let each = hops.iter().map(|hop| {
            json!({
                "from": hop.from.index(),
                "over": hop.over.index(),
                "to": hop.to.index(),
                "clear": hop.clear.iter(board).map(Hole::index).collect::<Vec<_>>(),
                "ends": hop.may_end,
            })
        });
        each.collect()
    }

    /// `mail` is the address that opens a reply.
    pub(super) fn html(&self, tags: &Tags, mail: &str) -> String {
        let chains = match self.game.is_capture() {
            true => " To hop on, add a hyphen and a hole for each further landing.",
            false => "",
        };
        let colours = self.game.due().map(|player| self.game.colours_of(player));
        let player = named(tags, colours.unwrap_or_default());
        let slots = [
            ("player", &*escape(&player)),
            ("chains", chains),
            ("mail", &escape(mail)),
        ];
        fill_template(include_str!("answer.html"), &slots)
    }

    /// The list of every turn. With `mail`, its links work without the script.
    pub(super) fn choices_html(&self, mail: Option<&str>) -> String {
        let links = self.choices.iter().enumerate().map(|(number, choice)| {
            let text = &choice.text;
            let reply = mail.map(|mail| escape(mail) + &percent_encoded(text));
            let address = reply.as_deref().unwrap_or("#");
            format!(r#"<a href="{address}" data-move="{number}">{text}</a>"#)
        });
        let moves = match self.game.is_capture() {
            true => "Every first hop",
            false => "Every move",
        };
        let passing = self.pass().map_or("", |_| " passing");
        let unnamed = match self.unnamed {
            0 => String::new(),
            moves => format!(
                "<p>Left out: {} with a hole that has no name.</p>\n",
                count(moves, "move")
            ),
        };
        let slots = [
            ("summary", &*format!("{moves},{passing} and resigning")),
            ("choices", &list_items(links)),
            ("unnamed", &unnamed),
        ];
        fill_template(include_str!("choices.html"), &slots)
    }

    /// The index of the pass among the choices, if one may pass.
    fn pass(&self) -> Option<usize> {
        let mut choices = self.choices.iter();
        choices.position(|choice| choice.text.ends_with("pass"))
    }
}
