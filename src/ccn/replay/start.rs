//! From a record's tags to the game before its first turn.

use super::setup_tags::SetupTags;
use super::{InferredFacts, Referee, infer_seats};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::setup::{SetupFault, TableFault, TableSites};
use crate::ccn::diagnostic::wording::turn::NameFault;
use crate::ccn::record::{Key, Record, Tag, values};
use crate::game::board::{Colour, Coords, Hole};
use crate::game::play::{Groups, Piece, Seat, Seating};
use crate::game::rules::Ruleset;

/// A record's game before its first turn.
// RENAME Setup ReplayStart
pub(crate) struct Setup {
    pub replayer: Referee,
    pub inferred: InferredFacts,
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
    fn read<T>(&mut self, key: Key, read: fn(&str) -> Result<T, values::BadTagValue>) -> Option<T> {
        self.record
            .tags
            .get(key)?
            .parse(read)
            .map_err(|error| self.errors.push(error))
            .ok()
    }
}

impl Setup {
    /// Fails with an error for each tag that cannot be read, or else with why the game cannot be set up.
    pub(crate) fn new(record: &Record, rules: Option<Ruleset>) -> Result<Self, Vec<Diagnostic>> {
        let site = |key| record.tags.get(key).and_then(|tag| tag.site.clone());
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
                tags.errors
                    .push(TableFault::SetsAndTeams(site(Key::Teams)).into());
                Groups::None
            }
            (Some(sets), None) => Groups::Sets(at_most_nine(sets)),
            (None, Some(teams)) => Groups::Teams(at_most_nine(teams)),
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
            .map(|pieces| look_up_pieces(record, &pieces, &rules, coords))
            .transpose()
            .map_err(|error| vec![error])?;
        let setup = SetupTags {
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
                InferredFacts::default(),
            ),
            None => infer_seats::seats(record, &setup).map_err(|error| vec![error])?,
        };
        match setup.start(record, &seats) {
            Ok(replayer) => Ok(Self { replayer, inferred }),
            Err(error) => {
                let fault = SetupFault {
                    error,
                    rules: &rules,
                    seating: &Seating {
                        seats,
                        groups: setup.groups,
                    },
                    coords,
                    lacks_seats: record.tags.get(Key::Seats).is_none() && !record.tags.is_empty(),
                    sites: TableSites {
                        rules: site(Key::Rules),
                        seats: site(Key::Seats),
                        groups: site(Key::Sets).or(site(Key::Teams)),
                        position: site(Key::Position),
                        first: site(Key::First),
                    },
                };
                Err(vec![fault.into()])
            }
        }
    }
}

/// Cuts an overlong `Sets` or `Teams` value, so that trying layouts stays quick. There are eight
/// colours, so the first nine still give the error for a colour named twice.
fn at_most_nine(mut groups: Vec<Vec<Colour>>) -> Vec<Vec<Colour>> {
    groups.truncate(9);
    groups.iter_mut().for_each(|group| group.truncate(9));
    groups
}

fn look_up_pieces(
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
        let hole = coords.hole(rules.board(), name).ok_or_else(|| {
            NameFault::NoSuchHole {
                name,
                board: rules.board(),
                coords,
            }
            .at(site())
        })?;
        Ok((piece, hole))
    })
    .collect()
}
