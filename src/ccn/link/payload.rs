//! A record as letters and digits: abbreviated, compressed with zlib, and written in base 62.

use super::abbreviation::{abbreviate, restore};
use crate::ccn::diagnostic::wording::link::LinkFault;
use crate::ccn::record::LARGEST_GAME;
use flate2::read::ZlibEncoder;
use flate2::{Compression, Decompress, FlushDecompress, Status};
use std::io::Read;

const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// Eight bytes take so many digits.
pub(super) const BLOCK_DIGITS: usize = 11;
/// The most bytes of a record for each digit, so that a text full of links is read in linear time.
const MOST_EXPANSION: usize = 16;

pub(super) fn to_base62(number: u64) -> String {
    let digit = |place| DIGITS[(number / 62_u64.pow(place) % 62) as usize];
    let places = (0..BLOCK_DIGITS as u32).rev();
    places.map(digit).map(char::from).collect()
}

pub(super) fn from_base62(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0_u64, |number, digit| {
        let value = DIGITS.iter().position(|known| known == digit)?;
        number.checked_mul(62)?.checked_add(value as u64)
    })
}

pub(super) fn pack(record: &str) -> Result<String, LinkFault> {
    let mut bytes = Vec::new();
    let short = (record.len() <= LARGEST_GAME).then(|| abbreviate(record));
    let short = short.ok_or(LinkFault::TooLarge)?;
    let compressed =
        ZlibEncoder::new(short.as_bytes(), Compression::best()).read_to_end(&mut bytes);
    compressed.map_err(|_| LinkFault::TooLarge)?;
    let fewest_blocks = record.len().div_ceil(MOST_EXPANSION * BLOCK_DIGITS);
    bytes.resize(8 * bytes.len().div_ceil(8).max(fewest_blocks), 0);
    let blocks = bytes.as_chunks().0.iter();
    Ok(blocks
        .map(|&block| to_base62(u64::from_be_bytes(block)))
        .collect())
}

pub(super) fn unpack(digits: &str) -> Result<String, LinkFault> {
    let mut bytes = Vec::new();
    for block in digits.as_bytes().chunks(BLOCK_DIGITS) {
        bytes.extend(from_base62(block).ok_or(LinkFault::Damaged)?.to_be_bytes());
    }
    let most = LARGEST_GAME.min(MOST_EXPANSION * digits.len());
    // Abbreviating can lengthen a text by half.
    let mut short = Vec::with_capacity(2 * most);
    // Only the end of the stream shows that its checksum holds.
    match Decompress::new(true).decompress_vec(&bytes, &mut short, FlushDecompress::None) {
        Ok(Status::StreamEnd) => {}
        Ok(_) if short.len() > most => return Err(LinkFault::TooLarge),
        _ => return Err(LinkFault::Damaged),
    }
    let short = str::from_utf8(&short).map_err(|_| LinkFault::Damaged)?;
    restore(short, most).ok_or(LinkFault::TooLarge)
}

#[test]
fn a_record_expands_only_so_far() {
    let record = "R: pass\n".repeat(10_000);
    let digits = pack(&record).unwrap();
    assert_eq!(unpack(&digits).unwrap(), record);
    let unpadded = digits.trim_end_matches(&to_base62(0));
    assert!(matches!(unpack(unpadded), Err(LinkFault::TooLarge)));
    let too_large = pack(&" ".repeat(LARGEST_GAME + 1));
    assert!(matches!(too_large, Err(LinkFault::TooLarge)));
}
