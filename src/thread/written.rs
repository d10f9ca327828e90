//! A turn as some record has it.

use crate::board::HoleName;
use crate::diagnostic::Site;
use crate::diagnostic::wording::thread::Given;
use crate::record::{Action, Line, Record, Turn};

#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub record: &'a Record,
    pub index: usize,
}

pub(super) type Ends = Option<(HoleName, HoleName)>;

pub(super) fn ends(line: &Line, turn: &Turn) -> Ends {
    let path = line.path(turn);
    Some((*path.first()?, *path.last()?))
}

impl Written<'_> {
    pub(super) fn turn(&self) -> &Turn {
        self.record.line.turn(self.index)
    }

    pub(super) fn path(&self) -> &[HoleName] {
        self.record.line.path(self.turn())
    }

    pub(super) fn ends(&self) -> Ends {
        ends(&self.record.line, self.turn())
    }

    pub(super) fn resigns(&self) -> bool {
        self.turn().action == Action::Resign
    }

    pub(super) fn spell(&self) -> String {
        self.record.line.spell(self.turn())
    }

    pub(super) fn site(&self) -> Option<Site> {
        self.record.line.turn_site(self.turn())
    }

    pub(super) fn given(&self) -> Given {
        Given {
            spelt: self.spell(),
            site: self.site(),
        }
    }
}
