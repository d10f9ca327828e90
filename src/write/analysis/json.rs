//! An analysis as one line of JSON.

use super::{RecordNames, text};
use crate::ccn::replay::Frame;
use crate::game::analysis::{
    ColourToGo, GameReview, Mistake, MovesToGo, PositionAnalysis, RaceSnapshot, RatedMove, SideToGo,
};
use crate::game::board::Colour;
use crate::game::play::Game;
use crate::text::join;
use serde_json::{Map, Value, json};

pub(crate) fn position(game: &Game, analysis: &PositionAnalysis, names: RecordNames<'_>) -> String {
    let colour = |to_go: &ColourToGo| {
        let count = to_go.route.as_ref().map(|route| route.count());
        let paths = to_go.route.iter().flat_map(|route| &route.paths);
        let fields = json!({
            "moves": count.map(|count| count.moves),
            "exact": is_exact(count),
            "line": paths.map(|path| names.path(path, true)).collect::<Value>(),
            "with_blockers": to_go.with_blockers,
            "caveat": text::caveat(game, to_go, names),
        });
        (to_go.colour.letter().to_string(), fields)
    };
    let side = |to_go: &SideToGo| {
        json!({
            "side": side_letters(game.side_colours(to_go.side)),
            "moves": to_go.count.map(|count| count.moves),
            "exact": is_exact(to_go.count),
        })
    };
    let best = |rated: &RatedMove| {
        if game.is_capture() {
            return json!({ "move": names.mv(&rated.mv), "takes": rated.gain });
        }
        json!({
            "move": names.mv(&rated.mv),
            "rows": rated.gain,
            "behind": f64::from(rated.tenths_behind) / 10.0,
            "to_go": rated.to_go.map(count),
            "reply": rated.reply.as_ref().map(|reply| names.mv(reply)),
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

pub(crate) fn review(frames: &[Frame], review: &GameReview, names: RecordNames<'_>) -> String {
    let snapshot = |(turn, snapshot): (usize, &RaceSnapshot)| {
        let sides = review.sides.iter().zip(&snapshot.to_go);
        let to_go = sides.map(|(colours, to_go)| (side_letters(colours), to_go.map(count).into()));
        json!({ "turn": turn, "round": snapshot.round, "to_go": to_go.collect::<Map<_, _>>() })
    };
    let mistake = |mistake: &Mistake| {
        let frame = &frames[mistake.turn];
        let played = match frame.path() {
            [] => "pass".to_owned(),
            _ => names.path(frame.path(), true),
        };
        json!({
            "turn": mistake.turn,
            "round": frame.game.last_round(),
            "by": frame.by.map(Colour::letter),
            "move": played,
            "cost": f64::from(mistake.tenths) / 10.0,
            "certain": mistake.certain,
            "better": names.mv(&mistake.better),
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

fn is_exact(count: Option<MovesToGo>) -> bool {
    count.is_some_and(|count| count.exact)
}

/// `R`, or `R+G`.
fn side_letters(colours: &[Colour]) -> String {
    join(colours.iter().map(|colour| colour.letter()), "+")
}
