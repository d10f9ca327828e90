//! From a record's tags to the game before its first turn.

use super::setup_tags::SetupTags;
use super::{InferredFacts, Replayer, infer_seats};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::setup::{SeatingFault, SetupFault, SetupSpans};
use crate::ccn::diagnostic::wording::turn::HoleNameFault;
use crate::ccn::record::{Record, Tag, TagKey, values};
use crate::game::board::{Board, Colour, Coords, Hole, HoleName};
use crate::game::play::{ColourGroups, Piece, Seating};
use crate::game::rules::Ruleset;

/// A record's game before its first turn.
pub(crate) struct ReplayStart {
    pub replayer: Replayer,
    pub inferred: InferredFacts,
}

pub(super) fn own_rules(record: &Record) -> Result<Ruleset, Diagnostic> {
    record
        .tags
        .get(TagKey::Rules)
        .map_or(Ok(Ruleset::default()), Tag::ruleset)
}

/// Reads tags one after another, and keeps every error.
struct TagReader<'a> {
    record: &'a Record,
    errors: Vec<Diagnostic>,
}

impl TagReader<'_> {
    fn read<T>(
        &mut self,
        key: TagKey,
        read: fn(&str) -> Result<T, values::BadTagValue>,
    ) -> Option<T> {
        self.record
            .tags
            .get(key)?
            .parse(read)
            .map_err(|error| self.errors.push(error))
            .ok()
    }
}

impl Replayer {
    /// A record's game before its first turn, if it can be set up. `rules` replace its own.
    pub(crate) fn of(record: &Record, rules: Option<Ruleset>) -> Option<Self> {
        Some(ReplayStart::new(record, rules).ok()?.replayer)
    }
}

impl ReplayStart {
    /// Fails with an error for each tag that cannot be read, or else with why the game cannot be set up.
    pub(crate) fn new(record: &Record, rules: Option<Ruleset>) -> Result<Self, Vec<Diagnostic>> {
        let span = |key| record.tags.get(key).and_then(|tag| tag.span.clone());
        let mut tags = TagReader {
            record,
            errors: Vec::new(),
        };
        let rules = rules
            .map_or_else(|| own_rules(record), Ok)
            .map_err(|error| tags.errors.push(error));
        let seats = tags.read(TagKey::Seats, values::seats);
        let groups = match (
            tags.read(TagKey::Sets, values::groups),
            tags.read(TagKey::Teams, values::groups),
        ) {
            (Some(_), Some(_)) => {
                tags.errors
                    .push(SeatingFault::SetsAndTeams(span(TagKey::Teams)).into());
                ColourGroups::None
            }
            (Some(sets), None) => ColourGroups::Sets(at_most_nine(sets)),
            (None, Some(teams)) => ColourGroups::Teams(at_most_nine(teams)),
            (None, None) => ColourGroups::None,
        };
        let position = tags.read(TagKey::Position, values::position);
        let first = tags.read(TagKey::First, values::colour);
        tags.read(TagKey::Result, values::claim);
        tags.read(TagKey::Termination, values::termination);
        let coords = tags
            .read(TagKey::Coords, values::coords)
            .unwrap_or_default();
        let (Ok(rules), true) = (rules, tags.errors.is_empty()) else {
            return Err(tags.errors);
        };
        let pieces = position
            .map(|pieces| look_up_pieces(record, &pieces, rules.board(), coords))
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
            Some(seats) => (seats, InferredFacts::default()),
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
                    lacks_seats: record.tags.get(TagKey::Seats).is_none()
                        && !record.tags.is_empty(),
                    spans: SetupSpans {
                        rules: span(TagKey::Rules),
                        seats: span(TagKey::Seats),
                        groups: span(TagKey::Sets).or(span(TagKey::Teams)),
                        position: span(TagKey::Position),
                        first: span(TagKey::First),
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

/// The pieces of a `Position` tag, or the error for its first name that is no hole.
fn look_up_pieces(
    record: &Record,
    written: &values::WrittenPosition,
    board: Board,
    coords: Coords,
) -> Result<Vec<(Piece, Hole)>, Diagnostic> {
    let mut pieces = Vec::new();
    for (piece, names) in written {
        for &name in names {
            let span = || {
                record
                    .tags
                    .get(TagKey::Position)?
                    .span_of(&name.to_string())
            };
            let hole = find_hole(name, board, coords).map_err(|fault| fault.at(span()))?;
            pieces.push((*piece, hole));
        }
    }
    Ok(pieces)
}

pub(super) fn find_hole(
    name: HoleName,
    board: Board,
    coords: Coords,
) -> Result<Hole, HoleNameFault> {
    coords.hole(board, name).ok_or(HoleNameFault::NoSuchHole {
        name,
        board,
        coords,
    })
}
