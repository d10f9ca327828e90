//! Where the rulesets of a comparison part, with the boards there.

use super::layout::{USUAL_WIDTH, abreast};
use super::trial::RulesetTrial;
use super::{Screen, standing};
use crate::ccn::record::{Action, Record};
use crate::ccn::replay::Referee;
use crate::ccn::replay::compare::{self, Parting};
use crate::game::rules::Setting;
use crate::text::list;
use crate::write::render::{self, Scene};

/// The first parting of some trials, and then each later one of those that still agree there.
pub(super) fn describe(
    record: &Record,
    trials: &[&RulesetTrial],
    who: &str,
    screen: Screen,
) -> String {
    let rulesets: Vec<_> = trials.iter().map(|trial| trial.replayed.rules).collect();
    let differ = trials.iter().any(|trial| !trial.agrees_with(trials[0]));
    let Some(parting) = differ
        .then(|| compare::parting(record, &rulesets))
        .flatten()
    else {
        return String::new();
    };
    let later = |group: Vec<usize>| {
        let trials: Vec<&RulesetTrial> = group.into_iter().map(|index| trials[index]).collect();
        let who = list(
            trials.iter().map(|trial| format!("`{}`", trial.name)),
            "and",
        );
        describe(record, &trials, &who, screen)
    };
    let later: String = parting.groups().into_iter().map(later).collect();
    one(record, trials, who, &parting, screen) + &later
}

fn one(
    record: &Record,
    trials: &[&RulesetTrial],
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
        let first = trials[0].replayed.rules.setting(setting.topic());
        format!("{first} against {setting}")
    };
    let cause = if responsible.is_empty() {
        String::new()
    } else {
        format!(
            ", because of {}",
            list(responsible.iter().map(against), "and")
        )
    };
    let block = |(trial, referee): (&RulesetTrial, &Option<Referee>)| {
        let Some(referee) = referee else {
            return format!("{}\nthis table cannot be set up", trial.name);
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
        let tags = crate::ccn::record::Tags::default();
        let standing = match standing::victory(&referee.game, &tags) {
            _ if !taken(referee) => "the turn is refused".to_owned(),
            Some(victory) => victory,
            None => standing::headline(&referee.game, &tags),
        };
        format!(
            "{}\n{}{standing}",
            trial.name,
            render::paint(&render::board(&scene), screen.colour)
        )
    };
    let blocks: Vec<String> = trials.iter().copied().zip(games).map(block).collect();
    format!(
        "\n{who} part {when}{cause}.\n{}",
        abreast(&blocks, screen.width.unwrap_or(USUAL_WIDTH))
    )
}
