//! The board as an SVG picture.

use super::Scene;
use crate::game::board::{Colour, Hole, HoleSet, Point};
use crate::game::play::Piece;
use crate::text::{join, shorten};

/// The words round a picture.
pub(crate) struct Caption {
    pub title: String,
    pub subtitle: String,
    /// A line for each player, after a marble of each of their colours.
    pub players: Vec<(Vec<Colour>, String)>,
}

/// From one hole to the next.
pub(super) const PITCH: f64 = 56.0;
pub(super) const RADIUS: f64 = 22.0;
const WIDTH: f64 = 820.0;
const HEADER: f64 = 96.0;
const LINE: f64 = 32.0;
const INK: &str = "#26221c";
pub(super) const SHINE: &str = concat!(
    r##"<radialGradient id="shine" cx=".35" cy=".28" r=".8">"##,
    r##"<stop stop-color="#fff" stop-opacity=".5"/>"##,
    r##"<stop offset=".35" stop-color="#fff" stop-opacity="0"/>"##,
    r##"<stop offset="1" stop-opacity=".22"/></radialGradient>"##,
);

/// A marble, the letter on it, and its point.
pub(super) struct Paint {
    pub body: &'static str,
    pub letter: &'static str,
    tint: &'static str,
}

/// Hues after Okabe and Ito's palette for colour-blind readers. The letter settles any doubt.
pub(super) fn paint(piece: Piece) -> Paint {
    let (body, letter, tint) = match piece {
        Some(Colour::Red) => ("#c4281c", "#fff", "#f2bfb2"),
        Some(Colour::Orange) => ("#f09a1a", INK, "#f9d7a4"),
        Some(Colour::Yellow) => ("#f5e642", INK, "#f9f2b4"),
        Some(Colour::Green) => ("#008a66", "#fff", "#b5dfc8"),
        Some(Colour::Blue) => ("#56b4e9", INK, "#c2e0f0"),
        Some(Colour::Purple) => ("#63308f", "#fff", "#d9c4e3"),
        Some(Colour::Black) => ("#1e1e22", "#fff", "#b9b4ac"),
        Some(Colour::White) => ("#fcfcfa", INK, "#fbf7ee"),
        None => ("#3f6a8a", "#fff", "#e2d0aa"),
    };
    Paint { body, letter, tint }
}

pub(crate) fn svg(scene: &Scene<'_>, caption: &Caption) -> String {
    let board = scene.game.rules().board();
    let half = (2.0 * f64::from(board.size()) * row_height() + PITCH).round();
    let legend = HEADER + 2.0 * half + 20.0;
    let height = legend + LINE * caption.players.len() as f64 + 8.0;
    let (middle, centre) = (WIDTH / 2.0, HEADER + half);
    let (title, subtitle) = (escape(&caption.title, 52), escape(&caption.subtitle, 84));
    let mut parts = vec![
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
             text-anchor=\"middle\" fill=\"{INK}\">"
        ),
        format!("<title>{}</title>", escape(&caption.title, 200)),
        SHINE.to_owned(),
        r##"<rect width="100%" height="100%" fill="#fdfbf6"/>"##.to_owned(),
        format!(r#"<text x="{middle}" y="44" font-size="22" font-weight="bold">{title}</text>"#),
        format!(r#"<text x="{middle}" y="74" font-size="16">{subtitle}</text>"#),
        format!(r#"<g transform="translate({middle} {centre})" stroke-linejoin="round">"#),
    ];
    parts.extend(star(scene));
    parts.extend(board.holes().map(|each| hole(scene, each)));
    parts.extend((1..scene.trail.len()).map(|leg| arrow(scene, leg)));
    parts.push("</g>".to_owned());
    for (row, (colours, words)) in (0..).zip(&caption.players) {
        let (y, mut x) = (legend + LINE * f64::from(row), 48.0);
        for &colour in colours {
            let Paint { letter: ink, .. } = paint(Some(colour));
            parts.push(marble((x, y), 12.0, Some(colour)));
            parts.push(text(
                (x, y + 4.5),
                13,
                ink,
                "bold",
                &colour.letter().to_string(),
            ));
            x += 28.0;
        }
        parts.push(format!(
            r#"<text x="{}" y="{}" font-size="16" text-anchor="start">{}</text>"#,
            x - 6.0,
            y + 6.0,
            escape(words, 80)
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn row_height() -> f64 {
    PITCH * 3_f64.sqrt() / 2.0
}

fn centre(scene: &Scene<'_>, hole: Hole) -> (f64, f64) {
    place(scene.offset(hole))
}

/// Where a hole's offset lies in the picture.
pub(super) fn place((across, down): (i8, i8)) -> (f64, f64) {
    (
        f64::from(across) * PITCH / 2.0,
        (f64::from(down) * row_height()).round(),
    )
}

/// The wood, as two triangles, and a tint on each point for the colour that starts or ends there.
pub(super) fn star(scene: &Scene<'_>) -> Vec<String> {
    let (game, board) = (scene.game, scene.game.rules().board());
    let polygon = |corners: &[Hole], colour: &str, margin: f64| {
        let corners = corners
            .iter()
            .map(|&hole| centre(scene, hole))
            .map(|(x, y)| format!("{x},{y}"));
        format!(
            r#"<polygon points="{}" fill="{colour}" stroke="{colour}" stroke-width="{margin}"/>"#,
            join(corners, " ")
        )
    };
    let corners = |holes: HoleSet, towards: Point| -> Vec<Hole> {
        let farthest = |sixths| {
            holes
                .iter(board)
                .max_by_key(|&hole| towards.rotated(sixths).reach(hole))
        };
        [0, 2, 4].into_iter().filter_map(farthest).collect()
    };
    let mut parts = Vec::new();
    for (colour, margin) in [("#8c7348", 82.0), ("#eedfbd", 76.0)] {
        parts.extend(
            [Point::N, Point::S]
                .map(|point| polygon(&corners(HoleSet::all(board), point), colour, margin)),
        );
    }
    for point in Point::ALL {
        let seats = || game.seating().seats.iter().filter(|_| !game.is_capture());
        let owner = seats()
            .find(|seat| seat.point == Some(point))
            .or_else(|| seats().find(|seat| game.home_point(seat.colour) == Some(point)));
        let holes = if owner.is_some() {
            game.rules().camp(point)
        } else {
            point.triangle(board)
        };
        parts.push(polygon(
            &corners(holes, point),
            paint(owner.map(|seat| seat.colour)).tint,
            52.0,
        ));
    }
    parts
}

fn hole(scene: &Scene<'_>, hole: Hole) -> String {
    let ((x, y), name) = (centre(scene, hole), scene.name(hole));
    let ring = match scene.trail.contains(&hole) || scene.ringed.contains(&hole) {
        true => format!(
            r##"<circle cx="{x}" cy="{y}" r="{}" fill="#fff" stroke="{INK}" stroke-width="2.5"/>"##,
            RADIUS + 3.5
        ),
        false => String::new(),
    };
    ring + &match scene.game.position().piece_at(hole) {
        Some(piece) => {
            let ink = paint(piece).letter;
            let letter = piece
                .map(|colour| text((x, y + 2.0), 18, ink, "bold", &colour.letter().to_string()));
            let name = if piece.is_some() {
                text((x, y + 14.0), 10, ink, "normal", &name)
            } else {
                text((x, y + 4.0), 12, ink, "normal", &name)
            };
            marble((x, y), RADIUS, piece) + &letter.unwrap_or_default() + &name
        }
        None => {
            let (fill, ink) = if scene.game.filled_points().contains(hole) {
                ("#857a68", "#fff")
            } else {
                ("#fffaf0", "#655538")
            };
            format!(r##"<circle cx="{x}" cy="{y}" r="16" fill="{fill}" stroke="#b39d72"/>"##)
                + &text((x, y + 4.0), 11, ink, "normal", &name)
        }
    }
}

fn marble((x, y): (f64, f64), radius: f64, piece: Piece) -> String {
    let circle = |paint: String| format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#);
    circle(format!(r#"fill="{}" stroke="{INK}""#, paint(piece).body))
        + &circle(r#"fill="url(#shine)""#.to_owned())
}

fn text((x, y): (f64, f64), size: u8, ink: &str, weight: &str, words: &str) -> String {
    format!(
        r#"<text x="{x}" y="{y}" font-size="{size}" font-weight="{weight}" fill="{ink}">{words}</text>"#
    )
}

/// The arrow to one hole of the trail. A step is straight; a hop arcs round the piece that it
/// passes over, on the side away from the hops before and after it.
pub(super) fn arrow(scene: &Scene<'_>, leg: usize) -> String {
    let (from, to) = (scene.trail[leg - 1], scene.trail[leg]);
    let ((x0, y0), (x1, y1)) = (centre(scene, from), centre(scene, to));
    let (length, angle) = (
        (x1 - x0).hypot(y1 - y0),
        (y1 - y0).atan2(x1 - x0).to_degrees(),
    );
    let near = scene.trail[leg.saturating_sub(2)..]
        .iter()
        .take(leg.min(2) + 2);
    let side = |(x, y): (f64, f64)| (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0);
    let crowd: f64 = near.map(|&hole| side(centre(scene, hole))).sum();
    let (rise, clear) = if from.distance(to) == 1 {
        (0.0, 14.0)
    } else {
        (48_f64.copysign(crowd + 100.0), 19.0)
    };
    let slope = f64::atan2(rise, length / 2.0);
    let (inset, lift) = (clear * slope.cos(), -clear * slope.sin());
    let (tip, head) = (length - inset, slope.to_degrees());
    let (neck_x, neck_y) = (tip - 9.0 * slope.cos(), lift - 9.0 * slope.sin());
    let shape = |colour: &str, extra: u8| {
        format!(
            "<g stroke=\"{colour}\" stroke-linecap=\"round\">\
             <path d=\"M{inset:.1} {lift:.1}Q{:.1} {:.1} {neck_x:.1} {neck_y:.1}\" \
             fill=\"none\" stroke-width=\"{}\"/><path d=\"M0 0L-13 -6.5V6.5Z\" \
             transform=\"translate({tip:.1} {lift:.1}) rotate({head:.1})\" \
             fill=\"{colour}\" stroke-width=\"{extra}\"/></g>",
            length / 2.0,
            0.0 - rise,
            4 + extra,
        )
    };
    format!(
        r#"<g transform="translate({x0} {y0}) rotate({angle:.1})">{}{}</g>"#,
        shape("#fff", 4),
        shape(INK, 0)
    )
}

fn escape(words: &str, most: usize) -> String {
    shorten(words, most)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
