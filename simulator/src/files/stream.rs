//! Lines from a stream, in the encodings and within the limit of a file.

use std::io::{BufRead, ErrorKind};

use anyhow::{Result, ensure};
use encoding_rs::{Decoder, UTF_8};

use super::{SIZE_LIMIT, is_blank};

/// The most text that is decoded ahead of the line being read.
const CHUNK: usize = 8192;

/// Like [`mines_formats::text::lines`], but each line comes as soon as it has ended. An error is the last item.
pub struct StreamLines<R> {
    /// `None` once it has ended or failed.
    source: Option<R>,
    decoder: Decoder,
    chunk: String,
    /// How much of the chunk has gone into lines.
    used: usize,
    number: usize,
    after_return: bool,
}

impl<R: BufRead> StreamLines<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: Some(source),
            // It turns to UTF-16 at a byte-order mark, and never waits for bytes to find out.
            decoder: UTF_8.new_decoder(),
            chunk: String::with_capacity(CHUNK),
            used: 0,
            number: 1,
            after_return: false,
        }
    }

    fn decode_more(&mut self) -> Result<()> {
        self.chunk.clear();
        self.used = 0;
        let Some(source) = &mut self.source else { return Ok(()) };
        match source.fill_buf() {
            Ok([]) => self.source = None,
            Ok(bytes) => {
                let (_, read, _) = self.decoder.decode_to_string(bytes, &mut self.chunk, false);
                source.consume(read);
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Reads up to the next CR or LF, or to the end.
    fn read_line(&mut self) -> Result<String> {
        let mut line = String::new();
        while self.source.is_some() {
            let rest = &self.chunk[self.used..];
            let length = rest.bytes().take_while(|byte| !b"\r\n".contains(byte)).count();
            let total = line.len() + length;
            ensure!(
                total as u64 <= SIZE_LIMIT,
                "line {} is longer than the limit of 64 MiB",
                self.number
            );
            // Powers of two meet the limit, where plain doubling could overshoot it.
            line.reserve_exact(total.next_power_of_two() - line.len());
            line.push_str(&rest[..length]);
            if let Some(&end) = rest.as_bytes().get(length) {
                let completes_crlf = self.after_return && end == b'\n' && line.is_empty();
                self.number += usize::from(!completes_crlf);
                self.after_return = end == b'\r';
                self.used += length + 1;
                break;
            }
            self.decode_more()?;
        }
        Ok(line)
    }
}

impl<R: BufRead> Iterator for StreamLines<R> {
    type Item = Result<(usize, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.source.is_some() {
            let number = self.number;
            match self.read_line().map(trimmed) {
                Ok(line) if line.is_empty() => {}
                Ok(line) => return Some(Ok((number, line))),
                Err(error) => {
                    self.source = None;
                    return Some(Err(error));
                }
            }
        }
        None
    }
}

/// In place, as a line may be large.
fn trimmed(mut line: String) -> String {
    line.truncate(line.trim_end_matches(is_blank).len());
    line.drain(..line.len() - line.trim_start_matches(is_blank).len());
    line
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use mines_formats::text::lines;

    use super::*;
    use crate::files::decode;

    #[test]
    fn a_stream_gives_the_lines_of_a_file_however_it_is_split() {
        let text = "\u{FEFF}one\r\n\r\n  \u{10A}\u{D0A} 🚩 \rthree\n\n\tlast";
        let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let files: [Vec<u8>; _] =
            [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), b"\xFF\nb".into()];
        for bytes in files {
            let text = decode(&bytes);
            let expected: Vec<_> = lines(&text).map(|(at, line)| (at, line.to_owned())).collect();
            for piece in [1, 2, 3, 100] {
                let stream = StreamLines::new(BufReader::with_capacity(piece, &bytes[..]));
                assert_eq!(stream.collect::<Result<Vec<_>>>().unwrap(), expected);
            }
        }
    }
}
