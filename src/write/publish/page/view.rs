//! A game's board, turns and players as HTML, with the data for its scripts. The page and the app both show it.

use super::answer::AnswerPanel;
use super::chart::ReviewChart;
use super::frame_list::{FrameList, hole_indices};
use super::html::{escape, fill_template, list_items, marbles};
use super::{mail, turns};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::notation;
use crate::ccn::record::{
    CHECKSUM, COMPUTER_LEVEL, COMPUTER_PLAYS, GAME_ID, Record, THREAD_ID, TagKey, Tags,
};
use crate::ccn::replay::{complete, named};
use crate::game::analysis::GameReview;
use crate::game::play::Game;
use crate::text::{join, without_addresses};
use crate::write::frames::{FrameId, LineTree};
use crate::write::publish::{primer, title};
use crate::write::render::{self, Scene, escape_markup, page_board};
use crate::write::report::standing;
use serde_json::{Value, json};

/// How the player to move gives a turn.
#[derive(Clone, Copy)]
#[cfg_attr(
    not(any(test, web_app)),
    expect(dead_code, reason = "the app has the others")
)]
pub(crate) enum AnswerMethod<'a> {
    /// To this address, if there is one.
    ByMail(Option<&'a str>),
    InApp,
    /// In the app, where a game is only looked at.
    Closed,
    /// A site's page is for reading.
    NotOnSite,
}

pub(crate) struct GameViewOptions<'a> {
    /// In sixths of a turn, clockwise.
    pub rotation: u8,
    /// None is the last frame.
    pub open_at: Option<FrameId>,
    pub review: Option<&'a GameReview>,
    pub answering: AnswerMethod<'a>,
}

impl Default for GameViewOptions<'_> {
    fn default() -> Self {
        Self {
            rotation: 0,
            open_at: None,
            review: None,
            answering: AnswerMethod::ByMail(None),
        }
    }
}

#[derive(serde::Serialize)]
pub(crate) struct GameView {
    /// Plain text.
    pub(super) title: String,
    pub(super) html: String,
    pub(super) data: Value,
}

impl GameView {
    /// None if the game cannot be set up.
    pub(crate) fn new(record: &Record, options: &GameViewOptions<'_>) -> Option<Self> {
        let tags = &record.tags;
        let tree = LineTree::new(record);
        let frames = FrameList::new(&tree);
        let error = tree.outcome.first_error();
        let last = tree.frame(tree.end())?;
        let scene = Scene {
            ringed: error.map_or(&[], Diagnostic::holes),
            ..Scene::of_frame(last, tree.outcome.coords, options.rotation)
        };
        let game = scene.game;
        let is_open = error.is_none()
            && matches!(
                options.answering,
                AnswerMethod::ByMail(_) | AnswerMethod::InApp
            );
        let answers = is_open.then(|| AnswerPanel::new(game, scene.coords));
        let answers = answers.flatten();
        let mail = match options.answering {
            AnswerMethod::ByMail(reply_to) => Some(mail::address(game, tags, reply_to)),
            _ => None,
        };
        let open_at = options.open_at.filter(|&id| tree.frame(id).is_some());
        let chart = options.review.and_then(ReviewChart::new);
        let holes = game.rules().board().holes().map(|hole| {
            let (x, y) = page_board::centre(hole);
            json!({ "name": scene.coords.spell(hole), "x": x, "y": y })
        });
        let data = json!({
            "holes": holes.collect::<Vec<_>>(),
            "moments": frames.frame_data(tags),
            "lines": frames.line_data(),
            "last": tree.end().turns,
            "opening": frames.number(open_at.unwrap_or(tree.end())),
            "faulty": hole_indices(scene.ringed),
            "chart": chart.as_ref().map(ReviewChart::script_data),
            "answer": answers.as_ref().map(AnswerPanel::script_data),
        });
        let title = title(game, tags);
        let record = notation::write(&complete(record));
        let rulings = primer::ruling_sentences(game.rules());
        let by_mail = answers.as_ref().zip(mail.as_deref());
        let answer = by_mail.map(|(panel, mail)| panel.html(tags, mail));
        let keys = by_mail.map(|_| "<dt><kbd>C</kbd></dt><dd>copy your turn</dd>\n");
        let choices = answers.map(|panel| panel.choices_html(mail.as_deref()));
        let review = chart.map(|chart| chart.html(&frames));
        // The app gives every diagnostic a panel of its own.
        let error = error.filter(|_| {
            !matches!(
                options.answering,
                AnswerMethod::InApp | AnswerMethod::Closed
            )
        });
        let slots = [
            ("title", &*escape(&title)),
            ("headline", &headline(&frames, tags)),
            ("board", &page_board::board(&scene)),
            ("error", &error.map(error_panel).unwrap_or_default()),
            ("answer", &answer.unwrap_or_default()),
            ("choices", &choices.unwrap_or_default()),
            ("review", &review.unwrap_or_default()),
            ("players", &players(game, tags)),
            ("turns", &turns::list(&frames)),
            ("rulings", &list_items(rulings.into_iter().map(escape))),
            ("details", &details(tags)),
            ("position", &piece_lists(&scene)),
            ("keys", keys.unwrap_or_default()),
            ("record", &escape_markup(&record)),
        ];
        let html = fill_template(include_str!("view.html"), &slots);
        Some(Self { title, html, data })
    }
}

/// The names are apart from the rest, so that a narrow screen shortens only them.
fn headline(frames: &FrameList<'_>, tags: &Tags) -> String {
    let [who, what] = frames.headline(frames.tree.end(), tags);
    let (who, what) = (escape(&who), escape(&what));
    let flag = match frames.tree.outcome.is_valid() {
        true => "",
        false => r#"<b class="fault">Invalid</b> "#,
    };
    format!(r#"{flag}<bdi id="who">{who}</bdi> <span id="what">{what}</span>"#)
}

fn error_panel(error: &Diagnostic) -> String {
    // An error in a thread may name a sender by address.
    let escape = |text: &str| escape(&without_addresses(text));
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
    let is_shown_elsewhere = |name: &str| name.eq_ignore_ascii_case("Event");
    let is_for_programs =
        |name| [GAME_ID, THREAD_ID, CHECKSUM, COMPUTER_PLAYS, COMPUTER_LEVEL].contains(&name);
    let shown = tags.iter().filter(|tag| match tag.key {
        TagKey::Other => !is_shown_elsewhere(tag.name()) && !is_for_programs(tag.name()),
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
