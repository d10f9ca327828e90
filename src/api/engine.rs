//! Searching for the best move, and counting moves to go.

use crate::game::analysis::{
    Analyser, Effort, Level, MovesToGo, RankedTurn, Ranking, SearchRequest,
};
use crate::game::board::Colour;
use crate::game::play::{Game, Move};
use std::cell::RefCell;
use std::fmt;

/// Finds good moves under any rules, for any number of players.
///
/// It keeps the tables that it builds for a ruleset and a seating, so use one engine for many
/// searches. No search affects the result of another.
///
/// ```
/// use sternhalma::{Effort, Engine, Game};
///
/// let mut game = Game::new("diamond".parse()?, 2)?;
/// let mut engine = Engine::new(Effort::Quick);
/// let mut earlier = Vec::new();
/// while !game.is_over() {
///     let found = engine.search(&game).earlier_positions(&earlier).nodes(100).run();
///     earlier.push(game.position_hash());
///     match found.best_move() {
///         Some(mv) => game.play(mv)?,
///         None => game.pass()?,
///     }
/// }
/// # Ok::<(), sternhalma::Diagnostic>(())
/// ```
#[derive(Default)]
pub struct Engine {
    effort: Effort,
    /// A game with the rules and the seating last asked about, and the tables for them.
    tables: Option<(Game, Analyser<'static>)>,
}

/// A search that is being set up, from [`Engine::search`].
///
/// It ends at the first limit that it reaches, or sooner if it sees the end of the game. With no
/// limit it visits as many positions as the engine's [`Effort`] allows.
#[must_use = "a search does nothing until it is `run`"]
pub struct Search<'a> {
    analyser: &'a Analyser<'static>,
    game: &'a Game,
    earlier: &'a [u64],
    nodes: Option<u64>,
    depth: Option<u32>,
    level: Option<Level>,
    should_stop: Option<Box<dyn FnMut() -> bool + 'a>>,
    on_depth: Option<DepthListener<'a>>,
}

type DepthListener<'a> = Box<dyn FnMut(&SearchResult) + 'a>;

/// What a [`Search`] has found.
#[derive(Clone, Debug)]
pub struct SearchResult {
    best: RankedTurn,
    depth: u32,
    nodes: u64,
}

impl Engine {
    /// `effort` sets the size of its tables, and how long it works where it is given no limit.
    pub fn new(effort: Effort) -> Self {
        Self {
            effort,
            tables: None,
        }
    }

    /// Sets up a search for the player to move.
    pub fn search<'a>(&'a mut self, game: &'a Game) -> Search<'a> {
        Search {
            analyser: self.analyser(game),
            game,
            earlier: &[],
            nodes: None,
            depth: None,
            level: None,
            should_stop: None,
            on_depth: None,
        }
    }

    /// The moves that a colour would need alone on the board. None if it has no way home.
    ///
    /// ```
    /// use sternhalma::{Colour, Effort, Engine, Game};
    ///
    /// let game = Game::new("diamond".parse()?, 2)?;
    /// let to_go = Engine::new(Effort::Quick).moves_to_go(&game, Colour::Red);
    /// assert!(to_go.is_some_and(|to_go| to_go.moves < 25 && !to_go.exact));
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    pub fn moves_to_go(&mut self, game: &Game, colour: Colour) -> Option<MovesToGo> {
        Some(self.analyser(game).best_route(game, colour)?.count())
    }

    fn analyser(&mut self, game: &Game) -> &Analyser<'static> {
        self.tables.take_if(|(known, _)| !known.has_table_of(game));
        let new = || (game.clone(), Analyser::new(game, self.effort, 1));
        &self.tables.get_or_insert_with(new).1
    }
}

impl<'a> Search<'a> {
    /// The [hashes](Game::position_hash) of the game's earlier positions, which it then avoids repeating.
    pub fn earlier_positions(self, hashes: &'a [u64]) -> Self {
        Self {
            earlier: hashes,
            ..self
        }
    }

    /// Limits the positions whose moves are listed. The result is then the same on any machine.
    pub fn nodes(self, most: u64) -> Self {
        Self {
            nodes: Some(most),
            ..self
        }
    }

    /// Limits how many turns ahead it looks along the most promising moves.
    pub fn depth(self, turns: u32) -> Self {
        Self {
            depth: Some(turns),
            ..self
        }
    }

    /// Adds the limits of a level.
    pub(crate) fn level(self, level: Option<Level>) -> Self {
        Self { level, ..self }
    }

    /// Ends the search once `should_stop` is true. It is asked some thousands of times a second.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use sternhalma::{Engine, Game};
    ///
    /// let game = Game::new(Default::default(), 2)?;
    /// let deadline = Instant::now() + Duration::from_millis(20);
    /// let found = Engine::default()
    ///     .search(&game)
    ///     .stop_when(|| Instant::now() > deadline)
    ///     .on_depth(|so_far| println!("depth {}: {:+.1}", so_far.depth(), so_far.lead()))
    ///     .run();
    /// assert!(found.best_move().is_some());
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    pub fn stop_when(self, should_stop: impl FnMut() -> bool + 'a) -> Self {
        Self {
            should_stop: Some(Box::new(should_stop)),
            ..self
        }
    }

    /// Calls `listener` with the result so far, each time that a depth has been searched.
    pub fn on_depth(self, listener: impl FnMut(&SearchResult) + 'a) -> Self {
        Self {
            on_depth: Some(Box::new(listener)),
            ..self
        }
    }

    /// Searches, on the calling thread.
    pub fn run(self) -> SearchResult {
        let is_limited = self.depth.is_some() || self.level.is_some() || self.should_stop.is_some();
        let usual_nodes = if is_limited {
            u64::MAX
        } else {
            self.analyser.usual_nodes()
        };
        let usual = SearchRequest::new(self.nodes.unwrap_or(usual_nodes));
        let should_stop = RefCell::new(self.should_stop);
        let on_depth = self.on_depth.map(RefCell::new);
        let report = on_depth
            .map(|listener| move |ranking| listener.borrow_mut()(&SearchResult::new(ranking)));
        let request = SearchRequest {
            earlier: self.earlier,
            depth: self.depth.unwrap_or(usual.depth),
            should_stop: &|| should_stop.borrow_mut().as_mut().is_some_and(|stop| stop()),
            report: report.as_ref().map(|report| report as _),
            ..usual
        };
        let request = self
            .level
            .map_or(request, |level| level.limit(request, self.game));
        SearchResult::new(self.analyser.search(self.game, request))
    }
}

impl SearchResult {
    fn new(ranking: Ranking) -> Self {
        Self {
            best: ranking.turns.into_iter().next().unwrap_or_default(),
            depth: ranking.depth,
            nodes: ranking.nodes,
        }
    }

    /// None if the player must pass or does best to, and once the game is over.
    pub fn best_move(&self) -> Option<&Move> {
        self.best.mv.as_ref()
    }

    /// The moves that it expects after the best one, in order.
    pub fn replies(&self) -> &[Move] {
        &self.best.replies
    }

    /// By about how many moves the player's side leads; in Capture, by how many pieces.
    pub fn lead(&self) -> f64 {
        self.best.lead()
    }

    /// In how many turns, the next included, it sees the side finish. Below zero, it sees it lose.
    pub fn turns_to_finish(&self) -> Option<i32> {
        self.best.finish()
    }

    /// How many turns ahead it has looked.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// How many positions it has visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").finish_non_exhaustive()
    }
}
