//! Seats for a record that has no `Seats` tag.

use super::Inferred;
use super::terms::Terms;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::setup::TableFault;
use crate::ccn::record::{Action, Record};
use crate::game::board::{Colour, HoleSet, Point};
use crate::game::play::{Groups, Seat, Seating};
use crate::game::rules::{Kind, Layout, Turns};

/// Somebody at the table, as far as the record shows.
#[derive(Clone, Debug)]
struct Entrant {
    /// None for a camp from which only unlabelled moves have come.
    colour: Option<Colour>,
    /// Where they may sit: nowhere known, one point, or the two whose camps share a corner.
    points: Vec<Point>,
}

/// The entrants in the order in which they appear.
#[derive(Clone, Default)]
struct SeatingClues {
    entrants: Vec<Entrant>,
    first_round_over: bool,
}

pub(super) fn seats(record: &Record, terms: &Terms) -> Result<(Vec<Seat>, Inferred), Diagnostic> {
    let mut evidence = SeatingClues::gather(record, terms);
    let seen = evidence.entrants.clone();
    let placed = terms.pieces.iter().flatten().filter_map(|piece| piece.0);
    terms
        .groups
        .all()
        .iter()
        .flatten()
        .copied()
        .chain(terms.first)
        .chain(placed)
        .for_each(|colour| evidence.add(colour));
    if terms.pieces.is_some() {
        let usual = |entrant: &mut Entrant| {
            entrant.points = entrant
                .colour
                .and_then(Colour::usual_point)
                .into_iter()
                .collect()
        };
        evidence.entrants.iter_mut().for_each(usual);
    }
    let names: Vec<Colour> = record.tags.named_colours().collect();
    // Until everybody has had a turn, a player who is named but has not moved is still expected.
    let mut with_names = evidence.clone();
    if !evidence.first_round_over && terms.pieces.is_none() {
        names.iter().for_each(|&colour| with_names.add(colour));
    }
    let seats = if terms.rules.game() == Kind::Capture {
        with_names.capture_seats(record, terms)
    } else {
        let layouts = Some(with_names.layouts(terms, &names)).filter(|found| !found.is_empty());
        let layouts = layouts.unwrap_or_else(|| evidence.layouts(terms, &names));
        choose(record, terms, &seen, layouts)?.unwrap_or_else(|| evidence.as_seen())
    };
    let shown = |seat: &&Seat| {
        let at_point = |entrant: &Entrant| {
            seat.point
                .is_some_and(|point| entrant.points.contains(&point))
        };
        terms.pieces.is_some()
            || seen
                .iter()
                .any(|entrant| entrant.colour == Some(seat.colour) || at_point(entrant))
    };
    let unseen = seats
        .iter()
        .filter(|seat| !shown(seat))
        .map(|seat| seat.colour)
        .collect();
    Ok((
        seats,
        Inferred {
            seats: true,
            unseen,
            landings: 0,
        },
    ))
}

/// The likeliest layout, so long as the verdict is the same under them all.
fn choose(
    record: &Record,
    terms: &Terms,
    seen: &[Entrant],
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
        terms
            .start(record, seats)
            .map(|mut referee| referee.run(record, usize::MAX))
            .ok()
    };
    // A move from a corner fits two camps. It needs no question if the likelier one makes all legal.
    if layouts.len() > 1 && verdict(&layouts[0]) == Some(record.line.len()) {
        let in_corner = |seat: &&Seat| {
            seen.iter().any(|entrant| {
                entrant.points.len() > 1
                    && seat
                        .point
                        .is_some_and(|point| entrant.points.contains(&point))
            })
        };
        let settled: Vec<Seat> = layouts[0].iter().filter(in_corner).copied().collect();
        layouts.retain(|seats| settled.iter().all(|seat| seats.contains(seat)));
    }
    if let [likeliest, others @ ..] = &layouts[..]
        && let Some(other) = others
            .iter()
            .find(|other| verdict(other) != verdict(likeliest))
    {
        let site = record
            .line
            .first()
            .and_then(|turn| record.line.turn_site(turn));
        return Err(TableFault::SeatsNeeded([likeliest, other], site).into());
    }
    Ok(layouts.into_iter().next())
}

impl SeatingClues {
    fn gather(record: &Record, terms: &Terms) -> Self {
        let (board, mut evidence) = (terms.rules.board(), Self::default());
        let from_camps = terms.pieces.is_none() && terms.rules.game() == Kind::Race;
        let several_colours = matches!(terms.groups, Groups::Sets(_));
        // A move from a hole that no piece has come to is made by a piece of that camp.
        let mut visited = HoleSet::EMPTY;
        for turn in record.line.turns() {
            let path = record.line.path(turn);
            let hole = |name: Option<_>| name.and_then(|&name| terms.coords.hole(board, name));
            let origin =
                hole(path.first()).filter(|&origin| from_camps && !visited.contains(origin));
            let in_camp = |&point: &Point| {
                origin.is_some_and(|origin| terms.rules.camp(point).contains(origin))
            };
            let camps: Vec<Point> = Point::ALL.into_iter().filter(in_camp).collect();
            visited = hole(path.last()).map_or(visited, |end| visited.with(end));

            let by_label = evidence
                .entrants
                .iter()
                .position(|entrant| turn.by.is_some() && entrant.colour == turn.by);
            let by_camp = evidence
                .entrants
                .iter()
                .position(|entrant| entrant.points.iter().any(|it| camps.contains(it)));
            let takes_turn = turn.action != Action::Resign;
            match (by_label, by_camp, turn.by) {
                (Some(known), None, _) if evidence.entrants[known].points.is_empty() => {
                    evidence.entrants[known].points = camps
                }
                (Some(_), None, _) if several_colours && !camps.is_empty() => {
                    evidence.entrants.push(Entrant {
                        colour: None,
                        points: camps,
                    })
                }
                (Some(_), None, _) => {}
                (None, Some(other), Some(colour)) if evidence.entrants[other].colour.is_some() => {
                    if !evidence.first_round_over {
                        evidence.add(colour);
                    }
                }
                (_, Some(known), by) => {
                    let entrant = &mut evidence.entrants[known];
                    entrant.points.retain(|point| camps.contains(point));
                    entrant.colour = entrant.colour.or(by.filter(|_| by_label.is_none()));
                }
                (None, None, Some(_)) if camps.is_empty() && evidence.first_round_over => {}
                (None, None, None)
                    if camps.is_empty() || (evidence.first_round_over && !several_colours) => {}
                (None, None, colour) => evidence.entrants.push(Entrant {
                    colour,
                    points: camps,
                }),
            }
            let moved_before = by_label.is_some()
                || (turn.by.is_none()
                    && !path.is_empty()
                    && (by_camp.is_some() || origin.is_none()));
            evidence.first_round_over |= takes_turn && moved_before;
        }
        evidence
    }

    fn colours(&self) -> impl Iterator<Item = Colour> {
        self.entrants.iter().filter_map(|entrant| entrant.colour)
    }

    fn add(&mut self, colour: Colour) {
        if self.colours().all(|known| known != colour) {
            self.entrants.push(Entrant {
                colour: Some(colour),
                points: Vec::new(),
            });
        }
    }

    /// The colours as they first moved. Unlabelled turns show their number only by filling round 1.
    fn capture_seats(mut self, record: &Record, terms: &Terms) -> Vec<Seat> {
        let in_first_round = record
            .line
            .turns()
            .position(|turn| turn.round == Some(2))
            .filter(|_| self.entrants.is_empty());
        let wanted = in_first_round.unwrap_or(2).clamp(2, 8);
        for seat in Seating::usual_seats(&terms.rules, 8) {
            if self.entrants.len() < wanted {
                self.add(seat.colour);
            }
        }
        self.colours()
            .map(|colour| Seat {
                colour,
                point: None,
            })
            .collect()
    }

    /// Every smallest layout that the rules allow and the evidence fits.
    fn layouts(&self, terms: &Terms, names: &[Colour]) -> Vec<Vec<Seat>> {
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
                .filter_map(|points| self.fill(terms, names, &points))
                .collect()
        };
        // With nothing to go on, a game is for two.
        let least = self
            .colours()
            .count()
            .max(if self.entrants.is_empty() { 2 } else { 1 }) as u32;
        (least..=6)
            .map(of_size)
            .find(|layouts| !layouts.is_empty())
            .unwrap_or_default()
    }

    fn has_points(&self) -> bool {
        self.entrants
            .iter()
            .any(|entrant| !entrant.points.is_empty() || entrant.colour.is_some())
    }

    /// Seats at exactly these points, if the entrants fit them.
    fn fill(&self, terms: &Terms, names: &[Colour], points: &[Point]) -> Option<Vec<Seat>> {
        let mut chairs: Vec<(Point, Option<Colour>)> = Vec::new();
        for entrant in self
            .entrants
            .iter()
            .filter(|entrant| !entrant.points.is_empty())
        {
            let free = |point: &&Point| {
                points.contains(point) && chairs.iter().all(|chair| chair.0 != **point)
            };
            chairs.push((*entrant.points.iter().find(free)?, entrant.colour));
        }
        let empty: Vec<Point> = points
            .iter()
            .copied()
            .filter(|&point| chairs.iter().all(|chair| chair.0 != point))
            .collect();
        chairs.extend(empty.into_iter().map(|point| (point, None)));
        let standing: Vec<Colour> = self
            .entrants
            .iter()
            .filter(|it| it.points.is_empty())
            .filter_map(|it| it.colour)
            .collect();
        self.seat_each(terms, names, &mut chairs, &standing)
    }

    /// Tries each way to seat the colours whose point is unknown, the usual points first.
    fn seat_each(
        &self,
        terms: &Terms,
        names: &[Colour],
        chairs: &mut [(Point, Option<Colour>)],
        standing: &[Colour],
    ) -> Option<Vec<Seat>> {
        let Some((&colour, rest)) = standing.split_first() else {
            let seating = Seating {
                seats: self.coloured(terms, names, chairs),
                groups: terms.groups.clone(),
            };
            return seating.check(&terms.rules).is_ok().then_some(seating.seats);
        };
        let mut free: Vec<usize> = (0..chairs.len())
            .filter(|&chair| chairs[chair].1.is_none())
            .collect();
        let wanted_by_another = |point| rest.iter().any(|other| other.usual_point() == Some(point));
        free.sort_by_key(|&chair| {
            (
                Some(chairs[chair].0) != colour.usual_point(),
                wanted_by_another(chairs[chair].0),
            )
        });
        free.into_iter().find_map(|chair| {
            chairs[chair].1 = Some(colour);
            let seats = self.seat_each(terms, names, chairs, rest);
            chairs[chair].1 = None;
            seats
        })
    }

    /// Gives each chair that lacks one a colour: its usual one, unless the name tags say otherwise.
    fn coloured(
        &self,
        terms: &Terms,
        names: &[Colour],
        chairs: &[(Point, Option<Colour>)],
    ) -> Vec<Seat> {
        let mut chairs = chairs.to_vec();
        let unnamed = names.len() < chairs.len();
        let black_and_white = [Colour::Black, Colour::White];
        let yin_yang = terms.rules.seating() == Layout::Pair
            && self
                .colours()
                .any(|colour| black_and_white.contains(&colour));
        let choices: [&dyn Fn(Point) -> Vec<Colour>; 4] = [
            &|_| {
                if yin_yang {
                    black_and_white.to_vec()
                } else {
                    Vec::new()
                }
            },
            &|point| {
                [Colour::usual_at(point)]
                    .into_iter()
                    .filter(|usual| unnamed || names.contains(usual))
                    .collect()
            },
            &|_| names.to_vec(),
            &|_| Colour::ALL.to_vec(),
        ];
        for choice in choices {
            for chair in 0..chairs.len() {
                if chairs[chair].1.is_none() {
                    chairs[chair].1 = choice(chairs[chair].0)
                        .into_iter()
                        .find(|&colour| chairs.iter().all(|it| it.1 != Some(colour)));
                }
            }
        }
        let appearance = |&(point, colour): &(Point, Option<Colour>)| {
            let is_entrant =
                |entrant: &Entrant| entrant.colour == colour || entrant.points.contains(&point);
            self.entrants
                .iter()
                .position(is_entrant)
                .filter(|_| terms.rules.turns() == Turns::Listed)
                .unwrap_or(usize::MAX)
        };
        chairs.sort_by_key(|chair| (appearance(chair), chair.0));
        chairs
            .into_iter()
            .filter_map(|(point, colour)| {
                Some(Seat {
                    colour: colour?,
                    point: Some(point),
                })
            })
            .collect()
    }

    /// The seats that the record shows, for the error that says why no layout fits them.
    fn as_seen(&self) -> Vec<Seat> {
        let seat = |entrant: &Entrant| {
            let point = entrant
                .points
                .first()
                .copied()
                .or_else(|| entrant.colour?.usual_point());
            Some(Seat {
                colour: entrant.colour.or(point.map(Colour::usual_at))?,
                point,
            })
        };
        self.entrants.iter().filter_map(seat).collect()
    }
}
