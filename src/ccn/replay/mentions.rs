//! Warns of moves in a record's prose that would be legal where they stand.

use super::Replayer;
use crate::ccn::diagnostic::wording::thread::TurnAsSent;
use crate::ccn::diagnostic::{Findings, InputSpan, Severity};
use crate::ccn::record::Record;
use crate::text::join;

/// `replayer` is the game after the record's last legal turn.
pub(super) fn inspect(record: &Record, replayer: &Replayer, findings: &mut Findings) {
    let (line, mentions) = (&record.line, &record.mentions);
    let Some(source) = line.source().filter(|_| !mentions.is_empty()) else {
        return;
    };
    let spans = findings
        .iter()
        .filter_map(|found| Some(found.span()?.bytes));
    let reported: Vec<_> = spans.collect();
    let legal_turns = replayer.game.turns();
    let mut replayer = replayer.at_start();
    let mut played = 0;
    for mention in mentions.iter().take_while(|one| one.after <= legal_turns) {
        for turn in line.get(played..mention.after).unwrap_or_default() {
            played += usize::from(replayer.take_from(line, turn).is_ok());
        }
        let ends = mention
            .holes
            .first()
            .copied()
            .zip(mention.holes.last().copied());
        let holes = replayer.look_up(&mention.holes);
        let is_lost = mention.reason.harmless_kind().is_none()
            && line.ends_at(mention.after) != Some(ends)
            && holes.len() == mention.holes.len()
            && replayer.game.judge(None, &holes).is_ok()
            && !reported.iter().any(|span| span.overlaps(mention.span));
        if is_lost {
            findings.push_with(Severity::Warning, || {
                let turn = TurnAsSent {
                    notation: join(&mention.holes, "-"),
                    span: Some(InputSpan::new(source, mention.span)),
                };
                mention
                    .reason
                    .warning(turn, false)
                    .after_turns(mention.after)
            });
        }
    }
}
