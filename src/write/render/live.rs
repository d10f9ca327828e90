//! The picture's board for a page, where a style sheet paints it and a script moves its pieces.

use super::svg::{self, PITCH, Paint, RADIUS, SHINE};
use super::{Scene, symbol};
use crate::game::board::{Colour, Hole};

/// Where a hole lies on the unturned board.
pub(crate) fn centre(hole: Hole) -> (f64, f64) {
    svg::place(hole.offset())
}

/// CSS that gives `--body` and `--letter` to whatever holds a piece.
pub(crate) fn palette() -> String {
    let rule = |piece: Option<Colour>| {
        let (Paint { body, letter, .. }, symbol) =
            (svg::paint(piece), piece.map_or('X', Colour::letter));
        format!("body [data-holds=\"{symbol}\"] {{ --body: {body}; --letter: {letter}; }}\n")
    };
    let pieces = Colour::ALL.map(Some).into_iter().chain([None]);
    pieces.map(rule).collect()
}

/// The board is drawn unturned, and `--turn` says how far the style sheet is to turn it.
pub(crate) fn board(scene: &Scene<'_>) -> String {
    let (degrees, board) = (60 * u16::from(scene.sixths), scene.game.rules().board());
    let scene = &Scene {
        sixths: 0,
        ..*scene
    };
    let margin = 43.0;
    let right = 1.5 * f64::from(board.size()) * PITCH + margin;
    let bottom = svg::place((0, 2 * board.size())).1 + margin;
    let (width, height) = (2.0 * right, 2.0 * bottom);
    let mut parts = vec![
        format!(
            "<svg id=\"board\" role=\"group\" aria-label=\"The board\" \
             viewBox=\"-{right} -{bottom} {width} {height}\" text-anchor=\"middle\" \
             stroke-linejoin=\"round\" style=\"--turn: {degrees}deg\">"
        ),
        SHINE.to_owned(),
        r#"<g id="star">"#.to_owned(),
    ];
    parts.extend(svg::star(scene));
    parts.extend(board.holes().map(|each| hole(scene, each)));
    parts.push(r#"<g id="trail">"#.to_owned());
    parts.extend((1..scene.trail.len()).map(|leg| svg::arrow(scene, leg)));
    parts.join("\n") + "</g></g></svg>"
}

fn hole(scene: &Scene<'_>, hole: Hole) -> String {
    let ((x, y), holds) = (centre(hole), symbol(scene.game, hole));
    let piece = scene.game.position().piece_at(hole);
    let classes = [
        (" piece", piece.is_some()),
        (" ringed", scene.trail.contains(&hole)),
        (" faulty", scene.ringed.contains(&hole)),
    ];
    let classes: String = classes.iter().filter(|it| it.1).map(|it| it.0).collect();
    let letter: String = piece.flatten().map(Colour::letter).into_iter().collect();
    let (ring, name) = (RADIUS + 3.5, scene.name(hole));
    format!(
        "<g class=\"hole{classes}\" data-holds=\"{holds}\" transform=\"translate({x} {y})\" \
         aria-hidden=\"true\"><g><circle class=\"ring\" r=\"{ring}\"/>\
         <circle class=\"body\" r=\"{RADIUS}\"/><circle class=\"shine\" r=\"{RADIUS}\"/>\
         <text class=\"letter\" y=\"2\">{letter}</text><text class=\"name\" y=\"4\">{name}</text>\
         </g></g>"
    )
}
