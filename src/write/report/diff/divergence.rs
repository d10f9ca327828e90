//! The turns at which the rulesets of a comparison diverge, with the boards there.

use super::RulesetTrial;
use crate::ccn::record::{Action, Record, Tags};
use crate::ccn::replay::Replayer;
use crate::ccn::replay::compare::{self, Divergence};
use crate::game::rules::Setting;
use crate::text::list;
use crate::write::render::Scene;
use crate::write::report::layout::{DEFAULT_WIDTH, side_by_side};
use crate::write::report::summary::turn_label;
use crate::write::report::{Screen, standing};

/// Describes where `trials` first diverge, and then does the same for each group of them that
/// still agrees there. `who` names the trials, as the subject of the sentence.
pub(super) fn describe(
    record: &Record,
    trials: &[&RulesetTrial],
    who: &str,
    screen: Screen,
) -> String {
    if trials.iter().all(|trial| trial.agrees_with(trials[0])) {
        return String::new();
    }
    let rulesets: Vec<_> = trials.iter().map(|trial| trial.replayed.rules).collect();
    let Some(divergence) = compare::first_divergence(record, &rulesets) else {
        return String::new();
    };
    let mut out = format!("\n{who} part {}", when(record, &divergence));
    if !divergence.responsible.is_empty() {
        let against = |setting: &Setting| {
            format!("{} against {setting}", rulesets[0].setting(setting.topic()))
        };
        let causes = list(divergence.responsible.iter().map(against), "and");
        out += &format!(", because of {causes}");
    }
    let block = |(trial, replayer): (&&RulesetTrial, &Option<Replayer>)| {
        let board = match replayer {
            Some(replayer) => board(record, divergence.turn, replayer, screen),
            None => "this table cannot be set up".to_owned(),
        };
        format!("{}\n{board}", trial.name)
    };
    let blocks: Vec<String> = trials.iter().zip(&divergence.games).map(block).collect();
    out += ".\n";
    out += &side_by_side(&blocks, screen.width.unwrap_or(DEFAULT_WIDTH));
    for group in divergence.groups() {
        let trials: Vec<&RulesetTrial> = group.into_iter().map(|index| trials[index]).collect();
        let names = trials.iter().map(|trial| format!("`{}`", trial.name));
        out += &describe(record, &trials, &list(names, "and"), screen);
    }
    out
}

/// `at turn 5 {3. R: a5-c5}`, or `at the start`.
fn when(record: &Record, Divergence { turn, games, .. }: &Divergence) -> String {
    let Some(index) = turn.checked_sub(1) else {
        return "at the start".to_owned();
    };
    let written = record.line.turn(index);
    let mut games = games.iter().flatten().map(|replayer| &replayer.game);
    let played = games.find(|game| game.turns() == *turn);
    let round = played.map_or(0, |game| game.last_round());
    let text = turn_label(written.by) + &record.line.spell(written);
    format!("at turn {turn} {{{round}. {text}}}")
}

/// The board after `turn` under one ruleset, or before it if that ruleset refuses the turn.
fn board(record: &Record, turn: usize, replayer: &Replayer, screen: Screen) -> String {
    let game = &replayer.game;
    let is_played = game.turns() == turn;
    let is_move = turn > 0 && matches!(record.line.turn(turn - 1).action, Action::Path { .. });
    let mut scene = Scene::new(game, replayer.coords);
    if is_played && is_move {
        scene.trail = replayer.last_move().path();
    } else {
        scene.ringed = replayer.written();
    }
    let tags = Tags::default();
    let caption = match standing::victory(game, &tags) {
        _ if !is_played => "the turn is refused".to_owned(),
        Some(victory) => victory,
        None => standing::headline(game, &tags),
    };
    scene.text(screen.colour) + &caption
}
