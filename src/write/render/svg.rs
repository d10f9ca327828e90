//! The board as an SVG picture.

use super::Scene;
use crate::game::board::{Colour, Hole, HoleSet, Point};
use crate::game::play::Piece;
use crate::text::{join, shorten};
use std::fmt::Display;

/// The text above and below the board.
pub(crate) struct Caption {
    pub title: String,
    pub subtitle: String,
    /// A line for each player, after a marble of each of their colours.
    pub players: Vec<(Vec<Colour>, String)>,
}

pub(super) const HOLE_SPACING: f64 = 56.0;
pub(super) const RADIUS: f64 = 22.0;
pub(super) const RING_RADIUS: f64 = RADIUS + 3.5;
const WIDTH: f64 = 820.0;
const HEADER_HEIGHT: f64 = 96.0;
const LINE_HEIGHT: f64 = 32.0;
const INK: &str = "#26221c";
pub(super) const SHINE_GRADIENT: &str = concat!(
    r##"<radialGradient id="shine" cx=".35" cy=".28" r=".8">"##,
    r##"<stop stop-color="#fff" stop-opacity=".5"/>"##,
    r##"<stop offset=".35" stop-color="#fff" stop-opacity="0"/>"##,
    r##"<stop offset="1" stop-opacity=".22"/></radialGradient>"##,
);

/// The colours of a marble, of the letter on it, and of its point of the star.
pub(super) struct PieceColours {
    pub body: &'static str,
    pub letter: &'static str,
    tint: &'static str,
}

/// Hues after Okabe and Ito's palette for colour-blind readers. The letter settles any doubt.
pub(super) fn piece_colours(piece: Piece) -> PieceColours {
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
    PieceColours { body, letter, tint }
}

pub(crate) fn svg(scene: &Scene<'_>, caption: &Caption) -> String {
    let board = scene.game.rules().board();
    let half = (2.0 * f64::from(board.size()) * row_height() + HOLE_SPACING).round();
    let legend = HEADER_HEIGHT + 2.0 * half + 20.0;
    let height = legend + LINE_HEIGHT * caption.players.len() as f64 + 8.0;
    let middle = WIDTH / 2.0;
    let centre = HEADER_HEIGHT + half;
    let title = escape(&caption.title, 52);
    let subtitle = escape(&caption.subtitle, 84);
    let mut parts = vec![
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
             text-anchor=\"middle\" fill=\"{INK}\">"
        ),
        format!("<title>{}</title>", escape(&caption.title, 200)),
        SHINE_GRADIENT.to_owned(),
        r##"<rect width="100%" height="100%" fill="#fdfbf6"/>"##.to_owned(),
        format!(r#"<text x="{middle}" y="44" font-size="22" font-weight="bold">{title}</text>"#),
        format!(r#"<text x="{middle}" y="74" font-size="16">{subtitle}</text>"#),
        format!(r#"<g transform="translate({middle} {centre})" stroke-linejoin="round">"#),
    ];
    parts.extend(star(scene));
    parts.extend(board.holes().map(|hole| draw_hole(scene, hole)));
    parts.extend((1..scene.trail.len()).map(|leg| arrow(scene, leg)));
    parts.push("</g>".to_owned());
    for (row, (colours, words)) in (0..).zip(&caption.players) {
        let y = legend + LINE_HEIGHT * f64::from(row);
        parts.extend(legend_line(y, colours, words));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn legend_line(y: f64, colours: &[Colour], words: &str) -> Vec<String> {
    let mut parts = Vec::new();
    let mut x = 48.0;
    for &colour in colours {
        let ink = piece_colours(Some(colour)).letter;
        parts.push(marble((x, y), 12.0, Some(colour)));
        parts.push(text((x, y + 4.5), 13, ink, "bold", colour.letter()));
        x += 28.0;
    }
    parts.push(format!(
        r#"<text x="{}" y="{}" font-size="16" text-anchor="start">{}</text>"#,
        x - 6.0,
        y + 6.0,
        escape(words, 80)
    ));
    parts
}

fn row_height() -> f64 {
    HOLE_SPACING * 3_f64.sqrt() / 2.0
}

fn centre(scene: &Scene<'_>, hole: Hole) -> (f64, f64) {
    offset_to_point(scene.offset(hole))
}

/// Where a hole's offset lies in the picture.
pub(super) fn offset_to_point((across, down): (i8, i8)) -> (f64, f64) {
    let x = f64::from(across) * HOLE_SPACING / 2.0;
    let y = f64::from(down) * row_height();
    (x, y.round())
}

/// The board as two triangles, with each point tinted for the colour that starts or ends there.
pub(super) fn star(scene: &Scene<'_>) -> Vec<String> {
    let game = scene.game;
    let board = game.rules().board();
    let polygon = |corners: &[Hole], colour: &str, margin: f64| {
        let centres = corners.iter().map(|&hole| centre(scene, hole));
        let points = join(centres.map(|(x, y)| format!("{x},{y}")), " ");
        format!(
            r#"<polygon points="{points}" fill="{colour}" stroke="{colour}" stroke-width="{margin}"/>"#
        )
    };
    let corners = |holes: HoleSet, towards: Point| -> Vec<Hole> {
        let farthest = |point: Point| {
            holes
                .iter(board)
                .max_by_key(|&hole| point.rows_towards(hole))
        };
        let directions = [0, 2, 4].map(|sixths| towards.rotated(sixths));
        directions.into_iter().filter_map(farthest).collect()
    };
    let mut parts = Vec::new();
    for (colour, margin) in [("#8c7348", 82.0), ("#eedfbd", 76.0)] {
        let triangle = |tip| polygon(&corners(HoleSet::all(board), tip), colour, margin);
        parts.extend([Point::N, Point::S].map(triangle));
    }
    for point in Point::ALL {
        let seats = || game.seating().seats.iter().filter(|_| !game.is_capture());
        let owner = seats()
            .find(|seat| seat.point == Some(point))
            .or_else(|| seats().find(|seat| game.home_point(seat.colour) == Some(point)));
        let holes = owner.map_or(point.triangle(board), |_| game.rules().camp(point));
        let tint = piece_colours(owner.map(|seat| seat.colour)).tint;
        parts.push(polygon(&corners(holes, point), tint, 52.0));
    }
    parts
}

fn draw_hole(scene: &Scene<'_>, hole: Hole) -> String {
    let (x, y) = centre(scene, hole);
    let name = |down, size, ink| text((x, y + down), size, ink, "normal", scene.name(hole));
    let mut out = String::new();
    if scene.trail.contains(&hole) || scene.ringed.contains(&hole) {
        out += &format!(
            r##"<circle cx="{x}" cy="{y}" r="{RING_RADIUS}" fill="#fff" stroke="{INK}" stroke-width="2.5"/>"##
        );
    }
    let Some(piece) = scene.game.position().piece_at(hole) else {
        let (fill, ink) = match scene.game.filled_points().contains(hole) {
            true => ("#857a68", "#fff"),
            false => ("#fffaf0", "#655538"),
        };
        out += &format!(r##"<circle cx="{x}" cy="{y}" r="16" fill="{fill}" stroke="#b39d72"/>"##);
        return out + &name(4.0, 11, ink);
    };
    let ink = piece_colours(piece).letter;
    out += &marble((x, y), RADIUS, piece);
    out + &match piece {
        Some(colour) => text((x, y + 2.0), 18, ink, "bold", colour.letter()) + &name(14.0, 10, ink),
        None => name(4.0, 12, ink),
    }
}

fn marble((x, y): (f64, f64), radius: f64, piece: Piece) -> String {
    let circle = format!(r#"<circle cx="{x}" cy="{y}" r="{radius}""#);
    let body = piece_colours(piece).body;
    format!(r#"{circle} fill="{body}" stroke="{INK}"/>{circle} fill="url(#shine)"/>"#)
}

fn text((x, y): (f64, f64), size: u8, ink: &str, weight: &str, words: impl Display) -> String {
    format!(
        r#"<text x="{x}" y="{y}" font-size="{size}" font-weight="{weight}" fill="{ink}">{words}</text>"#
    )
}

/// The arrow to one hole of the trail. A step is straight; a hop arcs round the piece that it
/// passes over, on the side away from the hops before and after it.
pub(super) fn arrow(scene: &Scene<'_>, leg: usize) -> String {
    let from = scene.trail[leg - 1];
    let to = scene.trail[leg];
    let (x0, y0) = centre(scene, from);
    let (x1, y1) = centre(scene, to);
    let length = (x1 - x0).hypot(y1 - y0);
    let angle = (y1 - y0).atan2(x1 - x0).to_degrees();
    let nearby = scene.trail.iter().take(leg + 2).skip(leg.saturating_sub(2));
    let cross_product = |(x, y): (f64, f64)| (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0);
    let crowding: f64 = nearby.map(|&hole| cross_product(centre(scene, hole))).sum();
    let (rise, clearance) = match from.distance(to) {
        1 => (0.0, 14.0),
        _ => (48_f64.copysign(crowding + 100.0), 19.0),
    };
    let slope = f64::atan2(rise, length / 2.0);
    let inset = clearance * slope.cos();
    let lift = -clearance * slope.sin();
    let tip = length - inset;
    let head = slope.to_degrees();
    let neck_x = tip - 9.0 * slope.cos();
    let neck_y = lift - 9.0 * slope.sin();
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

fn escape(text: &str, max_chars: usize) -> String {
    escape_markup(&shorten(text, max_chars))
}

/// Escapes text for an element or a quoted attribute of SVG or HTML.
pub(crate) fn escape_markup(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
