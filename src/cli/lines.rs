//! Lines from another program, read on a thread of their own so that waiting for one can time out.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, sync_channel};

/// In place of a longer line comes [`TOO_LONG`].
const MAX_LINE_BYTES: u64 = 16 << 20;
pub(super) const TOO_LONG: &str = "\0";

/// So many lines may wait to be taken. The other program then waits too.
const WAITING_LINES: usize = 16;

/// The channel closes when the input ends or fails.
pub(super) fn read_lines(input: impl Read + Send + 'static) -> io::Result<Receiver<String>> {
    let (sender, receiver) = sync_channel(WAITING_LINES);
    let mut input = BufReader::new(input);
    let mut next_line = move || {
        let mut bytes = Vec::new();
        let length = input
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut bytes)
            .ok()?;
        if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            return input.skip_until(b'\n').ok().map(|_| TOO_LONG.to_owned());
        }
        (length > 0).then(|| {
            encoding_rs::UTF_8
                .decode_with_bom_removal(&bytes)
                .0
                .into_owned()
        })
    };
    let forward = move || while next_line().is_some_and(|line| sender.send(line).is_ok()) {};
    std::thread::Builder::new().spawn(forward)?;
    Ok(receiver)
}
