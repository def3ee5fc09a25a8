//! EVFS: a version and the length of a checksum, then for each game a name, an EVF file with its
//! length, and a checksum.

use std::io::{BufRead, Read};
use std::iter;

use anyhow::{Context, Result, ensure};

use super::Member;
use crate::{Encoding, Name, evf};

const VERSION: u8 = 0;
const LONGEST_NAME: u64 = 4096;
/// The limit of an EVF file on its own.
const LARGEST_GAME: u32 = 64 << 20;

/// There is no signature, so a replay must start where the first or the second is due.
pub fn resembles(head: &[u8]) -> bool {
    let [VERSION, high, low, games @ ..] = head else { return false };
    let checksum_bytes = usize::from(u16::from_be_bytes([*high, *low]));
    let Some((length, first)) = after_name(games) else { return false };
    let second = first.get(length.saturating_add(checksum_bytes)..).and_then(after_name);
    let is_replay = |(length, game): (usize, &[u8])| {
        (1..=LARGEST_GAME as usize).contains(&length) && evf::resembles(game)
    };
    // The first bytes of a lone replay could pass for all that by chance.
    (is_replay((length, first)) || second.is_some_and(is_replay)) && evf::read(head).is_err()
}

/// The length of a game, and the bytes from its start on.
fn after_name(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let name_length = bytes.iter().position(|&byte| byte == 0)?;
    let (&length, game) = bytes[name_length + 1..].split_first_chunk()?;
    Some((u32::from_be_bytes(length) as usize, game))
}

pub fn members(source: impl BufRead) -> impl Iterator<Item = Member> {
    let mut stream = Some(Stream { source, at: 0, checksum_bytes: 0 });
    let mut count = 0u64;
    iter::from_fn(move || {
        count += 1;
        let mut name = format!("game {count}");
        let document = match stream.as_mut()?.next_game(&mut name).transpose()? {
            Ok(bytes) => read_game(&bytes),
            Err(error) => {
                // Nothing says where the next game starts.
                stream = None;
                Err(error.context("bad EVFS file"))
            }
        };
        Some(Member { name, document })
    })
}

fn read_game(bytes: &[u8]) -> Result<crate::Document> {
    if let Some(version) = bytes.first() {
        ensure!(
            *version <= evf::NEWEST,
            "bad EVF file: offset 0: the version is {version}, but only 0 to {} are read",
            evf::NEWEST
        );
    }
    evf::read(bytes).context("bad EVF file")
}

struct Stream<R> {
    source: R,
    at: u64,
    checksum_bytes: u16,
}

impl<R: BufRead> Stream<R> {
    /// `None` at the end. `name` is replaced as soon as the game has one of its own.
    fn next_game(&mut self, name: &mut String) -> Result<Option<Vec<u8>>> {
        if self.at == 0 {
            let [_version, high, low] = self.array("its header")?;
            self.checksum_bytes = u16::from_be_bytes([high, low]);
        }
        let mut bytes = Vec::new();
        self.at += self.source.by_ref().take(LONGEST_NAME).read_until(0, &mut bytes)? as u64;
        let Some(last) = bytes.pop() else { return Ok(None) };
        ensure!(last == 0, "offset {}: the name of a game has no end", self.at);
        let given = Name::new(&bytes, Encoding::Utf8).text();
        if !given.is_empty() {
            *name = given;
        }
        let at = self.at;
        let length = u32::from_be_bytes(self.array("the length of a game")?);
        ensure!(length > 0, "offset {at}: a game has no bytes");
        ensure!(length <= LARGEST_GAME, "offset {at}: a game is larger than the limit of 64 MiB");
        let game = self.take(length.into(), "a game")?;
        self.take(self.checksum_bytes.into(), "the checksum of a game")?;
        Ok(Some(game))
    }

    fn take(&mut self, count: u64, what: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = self.source.by_ref().take(count).read_to_end(&mut bytes)? as u64;
        self.at += read;
        ensure!(read == count, "offset {}: the file ends inside {what}", self.at);
        Ok(bytes)
    }

    fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N]> {
        Ok(self.take(N as u64, what)?.as_slice().try_into()?)
    }
}
