//! The SVG board of the published page. A style sheet colours it, and a script moves its pieces.

use super::svg::{self, HOLE_SPACING, PieceColours, RADIUS, RING_RADIUS, SHINE_GRADIENT};
use super::{Scene, symbol};
use crate::game::board::{Colour, Hole};

/// Where a hole lies on the unrotated board.
pub(crate) fn centre(hole: Hole) -> (f64, f64) {
    svg::offset_to_point(hole.offset())
}

/// CSS that gives `--body` and `--letter` to whatever holds a piece.
pub(crate) fn palette_css() -> String {
    let rule = |piece: Option<Colour>| {
        let PieceColours { body, letter, .. } = svg::piece_colours(piece);
        let symbol = piece.map_or('X', Colour::letter);
        format!("body [data-holds=\"{symbol}\"] {{ --body: {body}; --letter: {letter}; }}\n")
    };
    let pieces = Colour::ALL.map(Some).into_iter().chain([None]);
    pieces.map(rule).collect()
}

/// The board is drawn unrotated, and `--turn` says how far the style sheet must rotate it.
pub(crate) fn board(scene: &Scene<'_>) -> String {
    let degrees = 60 * u16::from(scene.rotation);
    let board = scene.game.rules().board();
    let scene = &Scene {
        rotation: 0,
        ..*scene
    };
    let margin = 43.0;
    let right = 1.5 * f64::from(board.size()) * HOLE_SPACING + margin;
    let bottom = svg::offset_to_point((0, 2 * board.size())).1 + margin;
    let width = 2.0 * right;
    let height = 2.0 * bottom;
    let mut parts = vec![
        format!(
            "<svg id=\"board\" role=\"group\" aria-label=\"The board\" \
             viewBox=\"-{right} -{bottom} {width} {height}\" text-anchor=\"middle\" \
             stroke-linejoin=\"round\" style=\"--turn: {degrees}deg\">"
        ),
        SHINE_GRADIENT.to_owned(),
        r#"<g id="star">"#.to_owned(),
    ];
    parts.extend(svg::star(scene));
    parts.extend(board.holes().map(|hole| draw_hole(scene, hole)));
    parts.push(r#"<g id="trail">"#.to_owned());
    parts.extend((1..scene.trail.len()).map(|leg| svg::arrow(scene, leg)));
    parts.join("\n") + "</g></g></svg>"
}

fn draw_hole(scene: &Scene<'_>, hole: Hole) -> String {
    let (x, y) = centre(hole);
    let holds = symbol(scene.game, hole);
    let piece = scene.game.position().piece_at(hole);
    let classes = [
        (" piece", piece.is_some()),
        (" ringed", scene.trail.contains(&hole)),
        (" faulty", scene.ringed.contains(&hole)),
    ];
    let class = |(name, applies): (_, bool)| applies.then_some(name);
    let classes: String = classes.into_iter().filter_map(class).collect();
    let letter: String = piece.flatten().map(Colour::letter).into_iter().collect();
    let name = scene.name(hole);
    format!(
        "<g class=\"hole{classes}\" data-holds=\"{holds}\" transform=\"translate({x} {y})\" \
         aria-hidden=\"true\"><g><circle class=\"ring\" r=\"{RING_RADIUS}\"/>\
         <circle class=\"body\" r=\"{RADIUS}\"/><circle class=\"shine\" r=\"{RADIUS}\"/>\
         <text class=\"letter\" y=\"2\">{letter}</text><text class=\"name\" y=\"4\">{name}</text>\
         </g></g>"
    )
}
