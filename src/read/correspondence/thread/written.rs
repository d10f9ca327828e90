//! A turn as some record has it.

use crate::ccn::diagnostic::Site;
use crate::ccn::diagnostic::wording::thread::Given;
use crate::ccn::record::{Action, PathEnds, Record, Turn};
use crate::game::board::HoleName;

#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub record: &'a Record,
    pub index: usize,
}

impl Written<'_> {
    pub(super) fn turn(&self) -> &Turn {
        self.record.line.turn(self.index)
    }

    pub(super) fn path(&self) -> &[HoleName] {
        self.record.line.path(self.turn())
    }

    pub(super) fn ends(&self) -> PathEnds {
        self.record.line.ends(self.turn())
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
