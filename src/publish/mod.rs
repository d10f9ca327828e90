//! A game as a page, or as a write-up for a forum.
