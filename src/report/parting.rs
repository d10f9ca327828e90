//! Where the rulesets of a comparison part, with the boards there.

use super::comparison::Column;
use super::layout::abreast;
use super::{Screen, standing};
use crate::diagnostic::text::{join, list};
use crate::record::{Action, Record};
use crate::render::{self, Scene};
use crate::replay::Referee;
use crate::replay::compare::{self, Parting};
use crate::rules::Setting;

/// The first parting of some columns, and then each later one of those that still agree there.
pub(super) fn describe(record: &Record, columns: &[&Column], who: &str, screen: Screen) -> String {
    let rulesets: Vec<_> = columns.iter().map(|column| column.reading.rules).collect();
    let differ = columns
        .iter()
        .any(|column| !column.reading.agrees_with(&columns[0].reading));
    let Some(parting) = differ
        .then(|| compare::parting(record, &rulesets))
        .flatten()
    else {
        return String::new();
    };
    let later = |group: Vec<usize>| {
        let columns: Vec<&Column> = group.into_iter().map(|index| columns[index]).collect();
        let who = list(
            columns.iter().map(|column| format!("`{}`", column.name)),
            "and",
        );
        describe(record, &columns, &who, screen)
    };
    let later: String = parting.groups().into_iter().map(later).collect();
    one(record, columns, who, &parting, screen) + &later
}

fn one(
    record: &Record,
    columns: &[&Column],
    who: &str,
    Parting {
        turn,
        games,
        responsible,
    }: &Parting,
    screen: Screen,
) -> String {
    let written = turn.checked_sub(1).map(|index| record.line.turn(index));
    let taken = |referee: &Referee| referee.game.turns() == *turn;
    let when = written.map_or("at the start".to_owned(), |written| {
        let round = games
            .iter()
            .flatten()
            .find(|referee| taken(referee))
            .map_or(0, |referee| referee.game.last_round());
        let label = written
            .by
            .map(|colour| format!("{}: ", colour.letter()))
            .unwrap_or_default();
        format!(
            "at turn {turn} {{{round}. {label}{}}}",
            record.line.spell(written)
        )
    });
    let against = |setting: &Setting| {
        let mut first = columns[0]
            .reading
            .rules
            .settings()
            .filter(|own| own.ruling().name == setting.ruling().name);
        format!("{} against {setting}", join(first.next(), ""))
    };
    let cause = if responsible.is_empty() {
        String::new()
    } else {
        format!(
            ", because of {}",
            list(responsible.iter().map(against), "and")
        )
    };
    let block = |(column, referee): (&Column, &Option<Referee>)| {
        let Some(referee) = referee else {
            return format!("{}\nthis table cannot be set up", column.name);
        };
        let moved = taken(referee)
            && written.is_some_and(|written| matches!(written.action, Action::Path { .. }));
        let scene = Scene::new(&referee.game, referee.coords);
        let scene = if moved {
            Scene {
                trail: referee.last_move().path(),
                ..scene
            }
        } else {
            Scene {
                ringed: referee.written(),
                ..scene
            }
        };
        let tags = crate::record::Tags::default();
        let standing = match standing::victory(&referee.game, &tags) {
            _ if !taken(referee) => "the turn is refused".to_owned(),
            Some(victory) => victory,
            None => standing::headline(&referee.game, &tags),
        };
        format!(
            "{}\n{}{standing}",
            column.name,
            render::paint(&render::board(&scene), screen.colour)
        )
    };
    let blocks: Vec<String> = columns.iter().copied().zip(games).map(block).collect();
    format!(
        "\n{who} part {when}{cause}.\n{}",
        abreast(&blocks, screen.width.unwrap_or(80))
    )
}
