//! Messages to Richard's PBeM server. `filing` sorts their commands by board, and `settling`
//! rewrites them to what the server would have played, so that a thread needs to know no command.

mod filing;
mod settling;

pub(crate) use filing::one_for_each_board;
pub(crate) use settling::settle;
