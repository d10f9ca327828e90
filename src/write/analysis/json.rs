//! An analysis as one line of JSON.

use super::{spell_move, spell_path, text};
use crate::ccn::record::Tags;
use crate::ccn::record::values::write_group;
use crate::ccn::replay::Frame;
use crate::game::analysis::{
    ColourToGo, GameReview, Mistake, MovesToGo, PositionAnalysis, RaceSnapshot, RatedMove, SideToGo,
};
use crate::game::board::Colour;
use crate::game::play::Game;
use serde_json::{Map, Value, json};

pub(crate) fn position(game: &Game, analysis: &PositionAnalysis, tags: &Tags) -> String {
    let colour = |to_go: &ColourToGo| {
        let count = to_go.route.as_ref().map(|route| route.count());
        let paths = to_go.route.iter().flat_map(|route| &route.paths);
        let fields = json!({
            "moves": count.map(|count| count.moves),
            "exact": count.is_some_and(|count| count.exact),
            "line": paths.map(|path| spell_path(tags, path, true)).collect::<Value>(),
            "with_blockers": to_go.with_blockers,
            "caveat": text::caveat(game, to_go, tags),
        });
        (to_go.colour.letter().to_string(), fields)
    };
    let side = |to_go: &SideToGo| {
        json!({
            "side": write_group(game.side_colours(to_go.side)),
            "moves": to_go.count.map(|count| count.moves),
            "exact": to_go.count.is_some_and(|count| count.exact),
        })
    };
    let best = |rated: &RatedMove| {
        let (path, behind) = (
            spell_move(tags, &rated.mv),
            f64::from(rated.tenths_behind) / 10.0,
        );
        if game.is_capture() {
            return json!({ "move": path, "takes": rated.gain, "behind": behind });
        }
        json!({
            "move": path,
            "rows": rated.gain,
            "behind": behind,
            "wins_in": rated.wins_in,
            "to_go": rated.to_go.map(count),
            "reply": rated.reply.as_ref().map(|reply| spell_move(tags, reply)),
        })
    };
    let mut all = json!({
        "turn": game.turns(),
        "round": game.round(),
        "next": game.to_move().map(Colour::letter),
        "race": !game.is_capture(),
        "to_go": analysis.race.colours.iter().map(colour).collect::<Map<_, _>>(),
        "order": analysis.race.sides.iter().map(side).collect::<Value>(),
        "best": analysis.best_moves.iter().map(best).collect::<Value>(),
    });
    if let Some(all_chains) = analysis.tried_all_chains {
        all["all_chains"] = all_chains.into();
    }
    format!("{all}\n")
}

pub(crate) fn review(frames: &[Frame], review: &GameReview, tags: &Tags) -> String {
    let snapshot = |(turn, snapshot): (usize, &RaceSnapshot)| {
        let sides = review.sides.iter().zip(&snapshot.to_go);
        let to_go = sides.map(|(colours, to_go)| (write_group(colours), to_go.map(count).into()));
        json!({ "turn": turn, "round": snapshot.round, "to_go": to_go.collect::<Map<_, _>>() })
    };
    let mistake = |mistake: &Mistake| {
        let frame = &frames[mistake.turn];
        let played = match frame.path() {
            [] => "pass".to_owned(),
            _ => spell_path(tags, frame.path(), true),
        };
        json!({
            "turn": mistake.turn,
            "round": frame.game.last_round(),
            "by": frame.by.map(Colour::letter),
            "move": played,
            "cost": f64::from(mistake.tenths) / 10.0,
            "certain": mistake.certain,
            "better": spell_move(tags, &mistake.better),
        })
    };
    let all = json!({
        "turns": frames.len().saturating_sub(1),
        "race": !review.sides.is_empty(),
        "chart": review.snapshots.iter().enumerate().map(snapshot).collect::<Value>(),
        "losses": review.mistakes.iter().map(mistake).collect::<Value>(),
    });
    format!("{all}\n")
}

fn count(count: MovesToGo) -> Value {
    json!({ "moves": count.moves, "exact": count.exact })
}
