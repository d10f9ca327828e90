//! Seats for a record that has no `Seats` tag.

use super::InferredFacts;
use super::setup_tags::SetupTags;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::setup::SeatingFault;
use crate::ccn::record::{Action, Record};
use crate::game::board::{Colour, HoleSet, Point};
use crate::game::play::{ColourGroups, Seat, Seating};
use crate::game::rules::{GameKind, SeatLayout, TurnOrder};

/// A player, as far as the turns and tags show.
#[derive(Clone, Debug)]
struct SeenPlayer {
    /// None for a camp from which only unlabelled moves have come.
    colour: Option<Colour>,
    /// Where they may sit: nowhere known, one point, or the two whose camps share a corner.
    points: Vec<Point>,
}

impl SeenPlayer {
    fn may_sit_at(&self, seat: &Seat) -> bool {
        seat.point.is_some_and(|point| self.points.contains(&point))
    }
}

/// The players in the order in which they appear.
#[derive(Clone, Default)]
struct SeatingClues {
    players: Vec<SeenPlayer>,
    first_round_over: bool,
}

pub(super) fn seats(
    record: &Record,
    setup: &SetupTags,
) -> Result<(Vec<Seat>, InferredFacts), Diagnostic> {
    let mut clues = SeatingClues::gather(record, setup);
    let seen = clues.players.clone();
    let placed = setup.pieces.iter().flatten().filter_map(|piece| piece.0);
    let grouped = setup.groups.all().iter().flatten().copied();
    for colour in grouped.chain(setup.first).chain(placed) {
        clues.add(colour);
    }
    if setup.pieces.is_some() {
        for player in &mut clues.players {
            player.points = Vec::from_iter(player.colour.and_then(Colour::usual_point));
        }
    }
    let names: Vec<Colour> = record.tags.named_colours().collect();
    // Until everybody has had a turn, a player who is named but has not moved is still expected.
    let mut with_names = clues.clone();
    if !clues.first_round_over && setup.pieces.is_none() {
        names.iter().for_each(|&colour| with_names.add(colour));
    }
    let seats = if setup.rules.game() == GameKind::Capture {
        with_names.capture_seats(record, setup)
    } else {
        let layouts = Some(with_names.layouts(setup, &names)).filter(|found| !found.is_empty());
        let layouts = layouts.unwrap_or_else(|| clues.layouts(setup, &names));
        choose_layout(record, setup, &seen, layouts)?.unwrap_or_else(|| clues.as_seen())
    };
    let is_unseen = |seat: &&Seat| {
        let shows =
            |player: &SeenPlayer| player.colour == Some(seat.colour) || player.may_sit_at(seat);
        setup.pieces.is_none() && !seen.iter().any(shows)
    };
    let unseen = seats.iter().filter(is_unseen).map(|seat| seat.colour);
    let inferred = InferredFacts {
        seats: true,
        unseen: unseen.collect(),
        landings: 0,
    };
    Ok((seats, inferred))
}

/// The likeliest layout, so long as the verdict is the same under them all.
fn choose_layout(
    record: &Record,
    setup: &SetupTags,
    seen: &[SeenPlayer],
    mut layouts: Vec<Vec<Seat>>,
) -> Result<Option<Vec<Seat>>, Diagnostic> {
    layouts.sort_by_key(|seats| {
        let facing = |seat: &Seat| {
            seats
                .iter()
                .any(|other| other.point == seat.point.map(Point::opposite))
        };
        let unusual = seats
            .iter()
            .filter(|seat| seat.point != seat.colour.usual_point())
            .count();
        (unusual, !seats.iter().all(facing))
    });
    let verdict = |seats: &Vec<Seat>| {
        setup
            .start(record, seats)
            .map(|mut replayer| replayer.run(record, usize::MAX))
            .ok()
    };
    // A move from a corner fits two camps. The likelier is taken if every turn is legal under it.
    if layouts.len() > 1 && verdict(&layouts[0]) == Some(record.line.len()) {
        let cornered = seen.iter().filter(|player| player.points.len() > 1);
        let in_corner = |seat: &&Seat| cornered.clone().any(|player| player.may_sit_at(seat));
        let settled: Vec<Seat> = layouts[0].iter().filter(in_corner).copied().collect();
        layouts.retain(|seats| settled.iter().all(|seat| seats.contains(seat)));
    }
    if let [likeliest, others @ ..] = &layouts[..]
        && let Some(other) = others
            .iter()
            .find(|other| verdict(other) != verdict(likeliest))
    {
        let span = record
            .line
            .first()
            .and_then(|turn| record.line.turn_span(turn));
        return Err(SeatingFault::SeatsNeeded([likeliest, other], span).into());
    }
    Ok(layouts.into_iter().next())
}

impl SeatingClues {
    fn gather(record: &Record, setup: &SetupTags) -> Self {
        let board = setup.rules.board();
        let mut clues = Self::default();
        let from_camps = setup.pieces.is_none() && setup.rules.game() == GameKind::Race;
        let several_colours = matches!(setup.groups, ColourGroups::Sets(_));
        // A move from a hole that no piece has come to is made by a piece of that camp.
        let mut visited = HoleSet::EMPTY;
        for turn in record.line.turns() {
            let path = record.line.path(turn);
            let hole = |name: Option<_>| name.and_then(|&name| setup.coords.hole(board, name));
            let origin =
                hole(path.first()).filter(|&origin| from_camps && !visited.contains(origin));
            let in_camp = |&point: &Point| {
                origin.is_some_and(|origin| setup.rules.camp(point).contains(origin))
            };
            let camps: Vec<Point> = Point::ALL.into_iter().filter(in_camp).collect();
            visited = hole(path.last()).map_or(visited, |end| visited.with(end));

            let by_label = clues
                .players
                .iter()
                .position(|player| turn.by.is_some() && player.colour == turn.by);
            let by_camp = clues
                .players
                .iter()
                .position(|player| player.points.iter().any(|point| camps.contains(point)));
            let takes_turn = turn.action != Action::Resign;
            match (by_label, by_camp, turn.by) {
                (Some(known), None, _) if clues.players[known].points.is_empty() => {
                    clues.players[known].points = camps
                }
                (Some(_), None, _) if several_colours && !camps.is_empty() => {
                    clues.players.push(SeenPlayer {
                        colour: None,
                        points: camps,
                    })
                }
                (Some(_), None, _) => {}
                (None, Some(other), Some(colour)) if clues.players[other].colour.is_some() => {
                    if !clues.first_round_over {
                        clues.add(colour);
                    }
                }
                (_, Some(known), by) => {
                    let player = &mut clues.players[known];
                    player.points.retain(|point| camps.contains(point));
                    player.colour = player.colour.or(by.filter(|_| by_label.is_none()));
                }
                (None, None, Some(_)) if camps.is_empty() && clues.first_round_over => {}
                (None, None, None)
                    if camps.is_empty() || (clues.first_round_over && !several_colours) => {}
                (None, None, colour) => clues.players.push(SeenPlayer {
                    colour,
                    points: camps,
                }),
            }
            let moved_before = by_label.is_some()
                || (turn.by.is_none()
                    && !path.is_empty()
                    && (by_camp.is_some() || origin.is_none()));
            clues.first_round_over |= takes_turn && moved_before;
        }
        clues
    }

    fn colours(&self) -> impl Iterator<Item = Colour> {
        self.players.iter().filter_map(|player| player.colour)
    }

    fn add(&mut self, colour: Colour) {
        if self.colours().all(|known| known != colour) {
            self.players.push(SeenPlayer {
                colour: Some(colour),
                points: Vec::new(),
            });
        }
    }

    /// The colours as they first moved. Unlabelled turns show their number only by filling round 1.
    fn capture_seats(mut self, record: &Record, setup: &SetupTags) -> Vec<Seat> {
        let in_first_round = record
            .line
            .turns()
            .position(|turn| turn.round == Some(2))
            .filter(|_| self.players.is_empty());
        let wanted = in_first_round.unwrap_or(2).clamp(2, 8);
        for seat in Seating::usual_seats(&setup.rules, 8) {
            if self.players.len() < wanted {
                self.add(seat.colour);
            }
        }
        self.colours()
            .map(|colour| Seat::new(colour, None))
            .collect()
    }

    /// Every smallest layout that the rules allow and the clues fit.
    fn layouts(&self, setup: &SetupTags, names: &[Colour]) -> Vec<Vec<Seat>> {
        let of_size = |size: u32| -> Vec<Vec<Seat>> {
            let masks = (1_u8..64)
                .filter(|mask| mask.count_ones() == size && (mask & 1 == 1 || self.has_points()));
            let points = masks.map(|mask| {
                Point::ALL
                    .into_iter()
                    .filter(|&point| mask >> point as u8 & 1 == 1)
                    .collect::<Vec<_>>()
            });
            points
                .filter_map(|points| self.seats_at(setup, names, &points))
                .collect()
        };
        // With nothing to go on, a game is for two.
        let least = self
            .colours()
            .count()
            .max(if self.players.is_empty() { 2 } else { 1 }) as u32;
        (least..=6)
            .map(of_size)
            .find(|layouts| !layouts.is_empty())
            .unwrap_or_default()
    }

    fn has_points(&self) -> bool {
        self.players
            .iter()
            .any(|player| !player.points.is_empty() || player.colour.is_some())
    }

    /// Seats at exactly these points, if the players fit them.
    fn seats_at(&self, setup: &SetupTags, names: &[Colour], points: &[Point]) -> Option<Vec<Seat>> {
        let mut slots: Vec<(Point, Option<Colour>)> = Vec::new();
        for player in self
            .players
            .iter()
            .filter(|player| !player.points.is_empty())
        {
            let free = |point: &&Point| {
                points.contains(point) && slots.iter().all(|slot| slot.0 != **point)
            };
            slots.push((*player.points.iter().find(free)?, player.colour));
        }
        let empty: Vec<Point> = points
            .iter()
            .copied()
            .filter(|&point| slots.iter().all(|slot| slot.0 != point))
            .collect();
        slots.extend(empty.into_iter().map(|point| (point, None)));
        let unplaced: Vec<Colour> = self
            .players
            .iter()
            .filter(|player| player.points.is_empty())
            .filter_map(|player| player.colour)
            .collect();
        self.seat_each(setup, names, &mut slots, &unplaced)
    }

    /// Tries each way to seat the colours whose point is unknown, the usual points first.
    fn seat_each(
        &self,
        setup: &SetupTags,
        names: &[Colour],
        slots: &mut [(Point, Option<Colour>)],
        unplaced: &[Colour],
    ) -> Option<Vec<Seat>> {
        let Some((&colour, rest)) = unplaced.split_first() else {
            let seating = Seating {
                seats: self.with_colours(setup, names, slots),
                groups: setup.groups.clone(),
            };
            return seating.check(&setup.rules).is_ok().then_some(seating.seats);
        };
        let mut free: Vec<usize> = (0..slots.len())
            .filter(|&slot| slots[slot].1.is_none())
            .collect();
        let wanted_by_another = |point| rest.iter().any(|other| other.usual_point() == Some(point));
        free.sort_by_key(|&slot| {
            (
                Some(slots[slot].0) != colour.usual_point(),
                wanted_by_another(slots[slot].0),
            )
        });
        free.into_iter().find_map(|slot| {
            slots[slot].1 = Some(colour);
            let seats = self.seat_each(setup, names, slots, rest);
            slots[slot].1 = None;
            seats
        })
    }

    /// Gives each point that lacks one a colour: its usual one, unless the name tags say otherwise.
    fn with_colours(
        &self,
        setup: &SetupTags,
        names: &[Colour],
        slots: &[(Point, Option<Colour>)],
    ) -> Vec<Seat> {
        let mut slots = slots.to_vec();
        let unnamed = names.len() < slots.len();
        let pair = [Colour::Black, Colour::White];
        let is_yin_yang = setup.rules.seating() == SeatLayout::Pair
            && self.colours().any(|colour| pair.contains(&colour));
        let may_be_usual = |usual: &Colour| unnamed || names.contains(usual);
        let choices: [&dyn Fn(Point) -> Vec<Colour>; 4] = [
            &|_| pair.into_iter().filter(|_| is_yin_yang).collect(),
            &|point| Vec::from_iter(Some(Colour::usual_at(point)).filter(may_be_usual)),
            &|_| names.to_vec(),
            &|_| Colour::ALL.to_vec(),
        ];
        for choice in choices {
            for slot in 0..slots.len() {
                if slots[slot].1.is_none() {
                    slots[slot].1 = choice(slots[slot].0)
                        .into_iter()
                        .find(|&colour| slots.iter().all(|seat| seat.1 != Some(colour)));
                }
            }
        }
        let appearance = |&(point, colour): &(Point, Option<Colour>)| {
            let is_entrant =
                |player: &SeenPlayer| player.colour == colour || player.points.contains(&point);
            self.players
                .iter()
                .position(is_entrant)
                .filter(|_| setup.rules.turns() == TurnOrder::Listed)
                .unwrap_or(usize::MAX)
        };
        slots.sort_by_key(|slot| (appearance(slot), slot.0));
        let seat = |(point, colour): (Point, Option<Colour>)| Some(Seat::new(colour?, Some(point)));
        slots.into_iter().filter_map(seat).collect()
    }

    /// The seats that the record shows, for the error that says why no layout fits them.
    fn as_seen(&self) -> Vec<Seat> {
        let seat = |player: &SeenPlayer| {
            let point = player
                .points
                .first()
                .copied()
                .or_else(|| player.colour?.usual_point());
            let colour = player.colour.or(point.map(Colour::usual_at))?;
            Some(Seat::new(colour, point))
        };
        self.players.iter().filter_map(seat).collect()
    }
}
