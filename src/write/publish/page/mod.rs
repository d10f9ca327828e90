//! One file of HTML that shows a game, steps through it, and takes an answer.

mod answer;
mod chart;
mod html;
mod moments;
mod turns;

use super::tree::{LineTree, Waypoint};
use super::{primer, title};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::notation;
use crate::ccn::record::{Key, Record, Tags};
use crate::ccn::replay::{complete, named};
use crate::game::analysis::Review;
use crate::game::play::Game;
use crate::text::join;
use crate::write::render::{self, Scene};
use crate::write::report::standing;
use answer::Answers;
use chart::Plot;
use html::{escape, fill, items, marbles};
use moments::Moments;
use serde_json::json;

const SCRIPT: &str = concat!(
    include_str!("board.js"),
    include_str!("answer.js"),
    include_str!("page.js")
);

pub(crate) struct Page<'a> {
    pub record: &'a Record,
    /// How many sixths the board is turned clockwise.
    pub sixths: u8,
    /// Where it opens, if not at the last position.
    pub opening: Option<Waypoint>,
    pub review: Option<&'a Review>,
}

/// Whether a text is a page that this program made.
pub(crate) fn is_page(text: &str) -> bool {
    let mut head = text.lines().take(8);
    head.any(|line| line == r#"<meta name="generator" content="sternhalma">"#)
}

impl Page<'_> {
    /// None if the game's table cannot be set up.
    pub(crate) fn html(&self) -> Option<String> {
        let (tree, tags) = (LineTree::new(self.record), &self.record.tags);
        let (frame, moments) = (tree.frame(tree.last())?, Moments::new(&tree));
        let (game, error) = (&frame.game, tree.outcome.first_error());
        let scene = Scene {
            trail: &frame.path,
            ringed: error.map_or(&[], Diagnostic::holes),
            sixths: self.sixths,
            ..Scene::new(game, tree.outcome.coords)
        };
        let answers = Answers::new(game, scene.coords).filter(|_| error.is_none());
        let opening = self
            .opening
            .filter(|&waypoint| tree.frame(waypoint).is_some());
        let plot = self.review.and_then(Plot::new);
        let holes = game.rules().board().holes().map(|hole| {
            let (x, y) = render::live::centre(hole);
            json!({ "name": scene.coords.spell(hole), "x": x, "y": y })
        });
        let data = json!({
            "holes": holes.collect::<Vec<_>>(),
            "moments": moments.data(tags),
            "lines": moments.lines(),
            "last": tree.last().turns,
            "opening": moments.number(opening.unwrap_or(tree.last())),
            "faulty": moments::indices(scene.ringed),
            "chart": plot.as_ref().map(Plot::data),
            "answer": answers.as_ref().map(Answers::data),
        });
        let record = notation::write(&complete(self.record));
        let slots = [
            ("title", &*escape(&title(game, tags))),
            (
                "style",
                &(render::live::palette() + include_str!("page.css")),
            ),
            ("headline", &escape(&standing::headline(game, tags))),
            ("board", &render::live::board(&scene)),
            ("error", &error.map(error_panel).unwrap_or_default()),
            (
                "answer",
                &answers.map(|it| it.html(tags)).unwrap_or_default(),
            ),
            (
                "review",
                &plot.map(|it| it.html(&moments)).unwrap_or_default(),
            ),
            ("players", &players(game, tags)),
            ("turns", &turns::list(&moments)),
            ("rulings", &rulings(&scene)),
            ("details", &details(tags)),
            ("position", &position(&scene)),
            ("record", &html::verbatim(&record)),
            // In a script, only a `<` could end the element.
            ("game", &data.to_string().replace('<', "\\u003c")),
            ("script", SCRIPT),
        ];
        Some(fill(include_str!("page.html"), &slots))
    }
}

fn error_panel(error: &Diagnostic) -> String {
    let moment = error.moment().map(|moment| format!(" in {moment}"));
    let help = error.help().into_iter().flat_map(str::lines);
    let help = help.map(|line| format!("<p class=\"help\">{}</p>\n", escape(line)));
    format!(
        "<section id=\"error\">\n<h2>The record has an error{}</h2>\n<p>{}</p>\n{}</section>\n",
        escape(&moment.unwrap_or_default()),
        escape(error.message()),
        help.collect::<String>()
    )
}

fn players(game: &Game, tags: &Tags) -> String {
    items(game.players().map(|player| {
        let colours = game.colours_of(player);
        format!(
            r#"{} <bdi class="who">{}</bdi> <span class="standing">{}</span>"#,
            marbles(colours),
            escape(&named(tags, colours)),
            standing::progress(game, player)
        )
    }))
}

/// The tags that nothing else on the page shows, such as the date.
fn details(tags: &Tags) -> String {
    let shown = tags.iter().filter(|tag| match tag.key {
        Key::Other => !tag.name().eq_ignore_ascii_case("Event"),
        key => matches!(key, Key::Teams | Key::Termination),
    });
    let rows = shown.map(|tag| [tag.name(), &tag.value].map(escape));
    rows.map(|[name, value]| format!("<dt>{name}</dt><dd>{value}</dd>\n"))
        .collect()
}

fn rulings(scene: &Scene<'_>) -> String {
    let sentences = primer::rulings(scene.game.rules()).into_iter();
    items(sentences.map(escape))
}

fn position(scene: &Scene<'_>) -> String {
    let game = scene.game;
    let seated = game.seating().seats.iter().map(|seat| seat.colour);
    let kinds: Vec<(&str, char)> = if game.is_capture() {
        vec![("Pieces", 'X')]
    } else {
        seated.map(|it| (it.name(), it.letter())).collect()
    };
    items(kinds.into_iter().map(|(name, symbol)| {
        let holes = game.rules().board().holes();
        let held = holes.filter(|&hole| render::symbol(game, hole) == symbol);
        let names = join(held.map(|hole| scene.coords.spell(hole)), " ");
        format!(r#"{name}: <span data-holds="{symbol}">{names}</span>"#)
    }))
}
