//! One file of HTML that shows a game, steps through it, and takes an answer.

mod answer;
mod chart;
mod frame_list;
mod html;
mod mail;
mod turns;
mod view;

pub(super) use html::{escape, fill_template};
pub(super) use mail::percent_encoded;
pub(crate) use view::{AnswerMethod, GameView, GameViewOptions};

use crate::ccn::record::Record;
use crate::write::render::page_board;

pub(super) const HEAD: &str = include_str!("head.html");
/// The line of `HEAD` by which a page is known.
pub(super) const GENERATOR: &str = r#"<meta name="generator" content="sternhalma">"#;

const SCRIPT: &str = concat!(
    include_str!("dom.js"),
    include_str!("board.js"),
    include_str!("picker.js"),
    include_str!("chart.js"),
    include_str!("viewer.js"),
    include_str!("page.js")
);

/// Whether a text is a page that this program made.
pub(crate) fn is_page(text: &str) -> bool {
    let mut head = text.lines().take(8);
    head.any(|line| line == GENERATOR)
}

pub(super) fn style() -> String {
    page_board::palette_css() + include_str!("page.css")
}

/// None if the game cannot be set up.
pub(crate) fn page(record: &Record, options: &GameViewOptions<'_>) -> Option<String> {
    let view = GameView::new(record, options)?;
    let back = match options.answering {
        AnswerMethod::NotOnSite => {
            "<a id=\"to-index\" href=\"index.html\">← Standings and games</a>\n"
        }
        _ => "",
    };
    let slots = [
        ("head", HEAD),
        ("back", back),
        ("title", &*escape(&view.title)),
        ("style", &style()),
        ("view", &view.html),
        // In a script, only a `<` could end the element.
        ("game", &view.data.to_string().replace('<', "\\u003c")),
        ("script", SCRIPT),
    ];
    Some(fill_template(include_str!("page.html"), &slots))
}
