//! From a record's tags to the game before its first turn.

use super::{Referee, explain_setup, infer, refusal};
use crate::board::{Colour, Coords, Hole};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Game, Groups, Piece, Seat, Seating, SetupError};
use crate::record::{Action, Key, Record, Tag, values};
use crate::rules::Ruleset;

/// What the record left to be worked out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inferred {
    pub seats: bool,
    /// Colours seated only to complete the layout.
    pub unseen: Vec<Colour>,
    /// How many moves had landings filled in.
    pub landings: usize,
}

pub(crate) struct Setup {
    pub referee: Referee,
    pub inferred: Inferred,
}

/// The table's tags, read.
pub(super) struct Terms {
    pub rules: Ruleset,
    pub coords: Coords,
    pub groups: Groups,
    pub pieces: Option<Vec<(Piece, Hole)>>,
    pub first: Option<Colour>,
}

pub(super) fn own_rules(record: &Record) -> Result<Ruleset, Diagnostic> {
    record
        .tags
        .get(Key::Rules)
        .map_or(Ok(Ruleset::default()), Tag::ruleset)
}

/// Reads tags one after another, and keeps every error.
struct TagReader<'a> {
    record: &'a Record,
    errors: Vec<Diagnostic>,
}

impl TagReader<'_> {
    fn read<T>(&mut self, key: Key, read: fn(&str) -> Result<T, values::BadValue>) -> Option<T> {
        self.record
            .tags
            .get(key)?
            .parse(read)
            .map_err(|error| self.errors.push(error))
            .ok()
    }
}

impl Setup {
    /// Fails with an error for each tag that cannot be read, or else with why the table cannot be set.
    pub(crate) fn new(record: &Record, rules: Option<Ruleset>) -> Result<Self, Vec<Diagnostic>> {
        let mut tags = TagReader {
            record,
            errors: Vec::new(),
        };
        let rules = rules
            .map_or_else(|| own_rules(record), Ok)
            .map_err(|error| tags.errors.push(error));
        let seats = tags.read(Key::Seats, values::seats);
        let groups = match (
            tags.read(Key::Sets, values::groups),
            tags.read(Key::Teams, values::groups),
        ) {
            (Some(_), Some(_)) => {
                let error = Diagnostic::new(Code::BadSeating, "a game may have `Sets` or `Teams`, but not both")
                    .at(record.tags.get(Key::Teams).and_then(|tag| tag.site.clone()), "teams as well as sets")
                    .advise("`Sets` gives one player several colours; `Teams` lets several players win together");
                tags.errors.push(error);
                Groups::None
            }
            (Some(sets), None) => Groups::Sets(enough(sets)),
            (None, Some(teams)) => Groups::Teams(enough(teams)),
            (None, None) => Groups::None,
        };
        let arrangement = tags.read(Key::Position, values::position);
        let first = tags.read(Key::First, values::colour);
        tags.read(Key::Result, values::claim);
        tags.read(Key::Termination, values::termination);
        let coords = tags.read(Key::Coords, values::coords).unwrap_or_default();
        let (Ok(rules), true) = (rules, tags.errors.is_empty()) else {
            return Err(tags.errors);
        };
        let pieces = arrangement
            .map(|pieces| resolve(record, &pieces, &rules, coords))
            .transpose()
            .map_err(|error| vec![error])?;
        let terms = Terms {
            rules,
            coords,
            groups,
            pieces,
            first,
        };
        let (seats, inferred) = match seats {
            Some(seats) => (
                seats
                    .into_iter()
                    .map(|(colour, point)| Seat { colour, point })
                    .collect(),
                Inferred::default(),
            ),
            None => infer::seats(record, &terms).map_err(|error| vec![error])?,
        };
        match terms.start(record, &seats) {
            Ok(referee) => Ok(Self { referee, inferred }),
            Err(error) => Err(vec![explain_setup(
                error,
                &record.tags,
                &terms.rules,
                terms.coords,
                &seats,
            )]),
        }
    }
}

impl Terms {
    /// The game with these seats. Without `First`, whoever makes the first move moves first.
    pub(super) fn start(&self, record: &Record, seats: &[Seat]) -> Result<Referee, SetupError> {
        let set_up = |first| {
            let seating = Seating {
                seats: seats.to_vec(),
                groups: self.groups.clone(),
            };
            Game::set_up(self.rules, seating, self.pieces.as_deref(), first)
        };
        let opener = record
            .line
            .turns()
            .find(|turn| turn.action != Action::Resign)
            .or(record.line.first());
        let labelled = opener
            .and_then(|turn| turn.by)
            .filter(|&colour| seats.iter().any(|seat| seat.colour == colour));
        let mut game = set_up(self.first.or(labelled))?;
        if self.first.or(labelled).is_none() {
            let origin = opener.and_then(|turn| {
                self.coords
                    .hole(self.rules.board(), *record.line.path(turn).first()?)
            });
            if let Some(owner) = origin
                .and_then(|hole| game.position().piece_at(hole))
                .flatten()
            {
                game = set_up(Some(owner))?;
            }
        }
        Ok(Referee::new(game, self.coords))
    }
}

/// Nine colours already name one twice, and each layout that is tried would go through all the rest.
fn enough(mut groups: Vec<Vec<Colour>>) -> Vec<Vec<Colour>> {
    groups.truncate(9);
    groups.iter_mut().for_each(|group| group.truncate(9));
    groups
}

fn resolve(
    record: &Record,
    pieces: &values::Arrangement,
    rules: &Ruleset,
    coords: Coords,
) -> Result<Vec<(Piece, Hole)>, Diagnostic> {
    let each = pieces
        .iter()
        .flat_map(|(piece, names)| names.iter().map(move |&name| (*piece, name)));
    each.map(|(piece, name)| {
        let site = || {
            record
                .tags
                .get(Key::Position)
                .and_then(|tag| tag.site_of(&name.to_string()))
        };
        let hole = coords
            .hole(rules.board(), name)
            .ok_or_else(|| refusal::no_such_hole(name, rules.board(), coords, site()))?;
        Ok((piece, hole))
    })
    .collect()
}
