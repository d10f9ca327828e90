//! An analysis as one line of JSON.

use super::{Appraisal, Naming, text};
use crate::ccn::replay::Frame;
use crate::game::analysis::{ColourToGo, Count, Loss, Rated, Review, SideToGo, Stage};
use crate::game::board::Colour;
use crate::game::play::Game;
use crate::text::join;
use serde_json::{Map, Value, json};

pub(super) fn position(game: &Game, found: &Appraisal, naming: Naming<'_>) -> String {
    let colour = |to_go: &ColourToGo| {
        let count = to_go.way.as_ref().map(|way| way.count());
        let paths = to_go.way.iter().flat_map(|way| &way.line);
        let fields = json!({
            "moves": count.map(|count| count.moves),
            "exact": is_exact(count),
            "line": paths.map(|path| naming.path(path, true)).collect::<Value>(),
            "with_blockers": to_go.with_blockers,
            "caveat": text::caveat(game, to_go, naming),
        });
        (to_go.colour.letter().to_string(), fields)
    };
    let side = |to_go: &SideToGo| {
        json!({
            "side": letters(game.side_colours(to_go.side)),
            "moves": to_go.count.map(|count| count.moves),
            "exact": is_exact(to_go.count),
        })
    };
    let best = |rated: &Rated| {
        if game.is_capture() {
            return json!({ "move": naming.mv(&rated.mv), "takes": rated.gain });
        }
        json!({
            "move": naming.mv(&rated.mv),
            "rows": rated.gain,
            "behind": f64::from(rated.behind) / 10.0,
            "to_go": rated.to_go.map(count),
            "reply": rated.reply.as_ref().map(|reply| naming.mv(reply)),
        })
    };
    let mut all = json!({
        "turn": game.turns(),
        "round": game.round(),
        "next": game.to_move().map(Colour::letter),
        "race": !game.is_capture(),
        "to_go": found.race.colours.iter().map(colour).collect::<Map<_, _>>(),
        "order": found.race.sides.iter().map(side).collect::<Value>(),
        "best": found.best.iter().map(best).collect::<Value>(),
    });
    if let Some(all_chains) = found.all_chains {
        all["all_chains"] = all_chains.into();
    }
    format!("{all}\n")
}

pub(super) fn review(frames: &[Frame], review: &Review, naming: Naming<'_>) -> String {
    let stage = |(turn, stage): (usize, &Stage)| {
        let sides = review.sides.iter().zip(&stage.to_go);
        let to_go = sides.map(|(colours, to_go)| (letters(colours), to_go.map(count).into()));
        json!({ "turn": turn, "round": stage.round, "to_go": to_go.collect::<Map<_, _>>() })
    };
    let loss = |loss: &Loss| {
        let frame = &frames[loss.turn];
        let played = match frame.path[..] {
            [] => "pass".to_owned(),
            _ => naming.path(&frame.path, true),
        };
        json!({
            "turn": loss.turn,
            "round": frame.game.last_round(),
            "by": frame.by.map(Colour::letter),
            "move": played,
            "cost": f64::from(loss.tenths) / 10.0,
            "certain": loss.certain,
            "better": naming.mv(&loss.better),
        })
    };
    let all = json!({
        "turns": frames.len().saturating_sub(1),
        "race": !review.sides.is_empty(),
        "chart": review.stages.iter().enumerate().map(stage).collect::<Value>(),
        "losses": review.losses.iter().map(loss).collect::<Value>(),
    });
    format!("{all}\n")
}

fn count(count: Count) -> Value {
    json!({ "moves": count.moves, "exact": count.exact })
}

fn is_exact(count: Option<Count>) -> bool {
    count.is_some_and(|count| count.exact)
}

/// `R`, or `R+G`.
fn letters(colours: &[Colour]) -> String {
    join(colours.iter().map(|colour| colour.letter()), "+")
}
