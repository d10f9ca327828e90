//! One file of HTML that shows a game, steps through it, and takes an answer.

mod answer;
mod chart;
mod frame_list;
mod html;
mod turns;

use super::{primer, title};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::notation;
use crate::ccn::record::{Record, TagKey, Tags};
use crate::ccn::replay::{complete, named};
use crate::game::analysis::GameReview;
use crate::game::play::Game;
use crate::text::join;
use crate::write::frames::{FrameId, LineTree};
use crate::write::render::{self, Scene, escape_markup, page_board};
use crate::write::report::standing;
use answer::AnswerPanel;
use chart::ReviewChart;
use frame_list::{FrameList, hole_indices};
use html::{escape, fill_template, list_items, marbles};
use serde_json::json;

const SCRIPT: &str = concat!(
    include_str!("board.js"),
    include_str!("answer.js"),
    include_str!("page.js")
);

/// Whether a text is a page that this program made.
pub(crate) fn is_page(text: &str) -> bool {
    let mut head = text.lines().take(8);
    head.any(|line| line == r#"<meta name="generator" content="sternhalma">"#)
}

/// None if the game cannot be set up. The page opens at `open_at`, or else at the last frame.
pub(crate) fn page(
    record: &Record,
    rotation: u8,
    open_at: Option<FrameId>,
    review: Option<&GameReview>,
) -> Option<String> {
    let tags = &record.tags;
    let tree = LineTree::new(record);
    let frames = FrameList::new(&tree);
    let error = tree.outcome.first_error();
    let scene = Scene {
        ringed: error.map_or(&[], Diagnostic::holes),
        ..Scene::of_frame(tree.frame(tree.end())?, tree.outcome.coords, rotation)
    };
    let game = scene.game;
    let answers = AnswerPanel::new(game, scene.coords).filter(|_| error.is_none());
    let open_at = open_at.filter(|&id| tree.frame(id).is_some());
    let chart = review.and_then(ReviewChart::new);
    let holes = game.rules().board().holes().map(|hole| {
        let (x, y) = page_board::centre(hole);
        json!({ "name": scene.coords.spell(hole), "x": x, "y": y })
    });
    let script_data = json!({
        "holes": holes.collect::<Vec<_>>(),
        "moments": frames.frame_data(tags),
        "lines": frames.line_data(),
        "last": tree.end().turns,
        "opening": frames.number(open_at.unwrap_or(tree.end())),
        "faulty": hole_indices(scene.ringed),
        "chart": chart.as_ref().map(ReviewChart::script_data),
        "answer": answers.as_ref().map(AnswerPanel::script_data),
    });
    let record = notation::write(&complete(record));
    let rulings = primer::ruling_sentences(game.rules());
    let style = page_board::palette_css() + include_str!("page.css");
    let answer = answers.map(|panel| panel.html(tags));
    let review = chart.map(|chart| chart.html(&frames));
    let slots = [
        ("title", &*escape(&title(game, tags))),
        ("style", &style),
        ("headline", &escape(&standing::headline(game, tags))),
        ("board", &page_board::board(&scene)),
        ("error", &error.map(error_panel).unwrap_or_default()),
        ("answer", &answer.unwrap_or_default()),
        ("review", &review.unwrap_or_default()),
        ("players", &players(game, tags)),
        ("turns", &turns::list(&frames)),
        ("rulings", &list_items(rulings.into_iter().map(escape))),
        ("details", &details(tags)),
        ("position", &piece_lists(&scene)),
        ("record", &escape_markup(&record)),
        // In a script, only a `<` could end the element.
        ("game", &script_data.to_string().replace('<', "\\u003c")),
        ("script", SCRIPT),
    ];
    Some(fill_template(include_str!("page.html"), &slots))
}

fn error_panel(error: &Diagnostic) -> String {
    let context = error.context().map(|context| format!(" in {context}"));
    let help = error.help().into_iter().flat_map(str::lines);
    let help = help.map(|line| format!("<p class=\"help\">{}</p>\n", escape(line)));
    format!(
        "<section id=\"error\">\n<h2>The record has an error{}</h2>\n<p>{}</p>\n{}</section>\n",
        escape(&context.unwrap_or_default()),
        escape(error.message()),
        help.collect::<String>()
    )
}

fn players(game: &Game, tags: &Tags) -> String {
    list_items(game.players().map(|player| {
        let colours = game.colours_of(player);
        format!(
            r#"{} <bdi class="who">{}</bdi> <span class="standing">{}</span>"#,
            marbles(colours),
            escape(&named(tags, colours)),
            standing::player_progress(game, player)
        )
    }))
}

/// The tags that nothing else on the page shows, such as the date.
fn details(tags: &Tags) -> String {
    let shown = tags.iter().filter(|tag| match tag.key {
        TagKey::Other => !tag.name().eq_ignore_ascii_case("Event"),
        key => matches!(key, TagKey::Teams | TagKey::Termination),
    });
    let rows = shown.map(|tag| [tag.name(), &tag.value].map(escape));
    rows.map(|[name, value]| format!("<dt>{name}</dt><dd>{value}</dd>\n"))
        .collect()
}

/// The holes of each colour, as text.
fn piece_lists(scene: &Scene<'_>) -> String {
    let game = scene.game;
    let seats = game.seating().seats.iter();
    let seated = seats.map(|seat| (seat.colour.name(), seat.colour.letter()));
    let kinds: Vec<(&str, char)> = if game.is_capture() {
        vec![("Pieces", 'X')]
    } else {
        seated.collect()
    };
    list_items(kinds.into_iter().map(|(name, symbol)| {
        let holes = game.rules().board().holes();
        let held = holes.filter(|&hole| render::symbol(game, hole) == symbol);
        let names = join(held.map(|hole| scene.coords.spell(hole)), " ");
        format!(r#"{name}: <span data-holds="{symbol}">{names}</span>"#)
    }))
}
