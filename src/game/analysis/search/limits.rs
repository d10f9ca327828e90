//! When a search must stop.

/// The caller is asked whether to stop once in so many positions.
const POSITIONS_PER_QUESTION: u64 = 256;

/// Counts the positions of one search.
pub(super) struct NodeCounter<'a> {
    pub nodes: u64,
    /// The search stops when it has counted so many.
    pub limit: u64,
    should_stop: &'a dyn Fn() -> bool,
    next_question: u64,
    was_stopped: bool,
}

/// A search has reached its limit, and what it was working on is lost.
pub(super) struct Stopped;

impl<'a> NodeCounter<'a> {
    pub(super) fn new(limit: u64, should_stop: &'a dyn Fn() -> bool) -> Self {
        Self {
            nodes: 0,
            limit,
            should_stop,
            next_question: 0,
            was_stopped: false,
        }
    }

    /// Counts more positions, unless that would pass the limit.
    #[inline]
    pub(super) fn count(&mut self, nodes: u64) -> Result<(), Stopped> {
        if self.nodes >= self.next_question {
            self.next_question = self.nodes + POSITIONS_PER_QUESTION;
            self.was_stopped |= (self.should_stop)();
        }
        if self.was_stopped || self.nodes + nodes > self.limit {
            return Err(Stopped);
        }
        self.nodes += nodes;
        Ok(())
    }
}
