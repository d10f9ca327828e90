//! The frames of a record: replaying the game with all its side lines, and selecting one frame.

mod selector;
mod tree;

pub(crate) use selector::FrameSelector;
pub(crate) use tree::{FrameId, LineTree, PlayedLine, Remark};
