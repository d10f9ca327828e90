//! One frame of a record, with its captions, as text, as SVG or as a page.

use super::frames::FrameId;
use super::publish::{self, AnswerMethod, GameViewOptions};
use super::render::{self, Scene};
use super::report::standing;
use crate::ccn::record::{Record, Tags};
use crate::ccn::replay::Frame;
use crate::game::board::Coords;
use crate::game::play::{Game, Move};

pub(crate) struct FramePicture<'a> {
    pub record: &'a Record,
    pub frame: &'a Frame,
    /// In sixths of a turn, clockwise.
    pub rotation: u8,
    /// Where the frame is in the record. None means the end of the game.
    pub id: Option<FrameId>,
    /// For a reply: whole lines that announce the new turns.
    pub announcement: Option<&'a str>,
    /// For a reply: a link to the game, to stand under the text.
    pub link: Option<&'a str>,
}

impl<'a> FramePicture<'a> {
    /// With `labels`, every hole is named. With `colour`, the text holds ANSI styles.
    pub(crate) fn text(&self, labels: bool, colour: bool) -> String {
        let scene = self.scene();
        let board = render::diagram(&scene, labels, colour);
        let standing = standing::headline_and_places(&self.frame.game, &self.record.tags);
        if let Some(announcement) = self.announcement {
            return format!("{announcement}\n{board}\n{standing}");
        }
        let line = self.id.unwrap_or_default().line;
        let last_turn = render::turn_caption(self.frame, scene.coords, line);
        format!("{board}\n{last_turn}{standing}")
    }

    pub(crate) fn svg(&self) -> String {
        let scene = self.scene();
        svg(&scene, &self.record.tags, self.frame.turn(scene.coords))
    }

    /// The page of the whole game, opened at this frame.
    pub(crate) fn html(&self, reply_to: Option<&str>) -> String {
        let options = GameViewOptions {
            rotation: self.rotation,
            open_at: self.id,
            review: None,
            answering: AnswerMethod::ByMail(reply_to),
        };
        publish::page(self.record, &options).unwrap_or_default()
    }

    fn scene(&self) -> Scene<'a> {
        let coords = self.record.tags.coords().unwrap_or_default();
        Scene::of_frame(self.frame, coords, self.rotation)
    }
}

fn svg(scene: &Scene<'_>, tags: &Tags, last_turn: Option<String>) -> String {
    render::svg(scene, &standing::caption(scene.game, tags, last_turn))
}

impl Game {
    /// The board as an SVG picture, as `show --format svg` draws it, with an arrow along any `last_move`.
    ///
    /// ```
    /// let mut game = sternhalma::Game::new(Default::default(), 2)?;
    /// let mv = game.parse_move("c5-e7")?;
    /// game.play(&mv)?;
    /// assert!(game.to_svg(Some(&mv)).contains("Green to move"));
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    pub fn to_svg(&self, last_move: Option<&Move>) -> String {
        let scene = Scene {
            trail: last_move.map_or(&[], Move::path),
            ..Scene::new(self, Coords::Grid)
        };
        svg(&scene, &Tags::default(), last_move.map(Move::to_string))
    }
}
