//! A move in a sentence of a reply that adds no turn: it may be the move that was meant.

use super::scoresheet::{Remedy, Scoresheet};
use super::written::Written;
use crate::ccn::diagnostic::wording::thread::{Given, ThreadFault, Withheld};
use crate::ccn::diagnostic::{Code, Diagnostic, Site, Source};
use crate::ccn::notation;
use crate::read::correspondence::message::paths::paths;

/// More moves than this in one sentence are analysis.
const MOST_OFFERS: usize = 4;

/// The paths that follow a site on its line.
fn later_paths(site: &Site) -> impl Iterator<Item = Site> {
    let text = &site.source.text;
    let line = text[site.span.end as usize..].lines().next();
    paths(line.unwrap_or_default())
        .take(MOST_OFFERS)
        .map(|path| {
            let start = path.as_ptr() as usize - text.as_ptr() as usize;
            Site::new(&site.source, start..start + path.len())
        })
}

impl Scoresheet {
    /// Reports a warning. If it is about a sentence, its moves that could come next are held back.
    pub(super) fn offer_mentioned_moves(&mut self, warning: Diagnostic) {
        let Some(first) = warning
            .site()
            .filter(|_| warning.is(Code::MoveNotPlayed))
            .cloned()
        else {
            return self.report(warning);
        };
        match self.as_next_turn(&first) {
            Some(spelt) => self.withhold(warning, Some(Remedy::Move(spelt))),
            None => self.report(warning),
        }
        for site in later_paths(&first) {
            if let Some(spelt) = self.as_next_turn(&site) {
                let (remedy, site) = (Remedy::Move(spelt.clone()), Some(site));
                let (turn, why) = (Given { spelt, site }, Withheld::InSentence);
                self.withhold(ThreadFault::HeldBack { turn, why }, Some(remedy));
            }
        }
    }

    /// The turn at a site as it is spelt, if it is legal now and not struck out.
    fn as_next_turn(&self, site: &Site) -> Option<String> {
        let before = &site.source.text[..site.span.start as usize];
        let source = Source::whole(site.text());
        let whole = Site::new(&source, 0..source.text.len());
        let record = &notation::one_turn(&whole, &self.history.record.tags).ok()?;
        let turn = Written { record, index: 0 };
        (!before.ends_with('~') && self.history.accepts(turn)).then(|| turn.spell())
    }
}
