//! S-records as the vendor's tools write them, which is all the bootloader is known to load: an
//! S0 line, word-aligned S3 lines of up to 40 bytes in rising order, and an S7 line, each in
//! upper case and ended by CR LF.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

/// From the bootloader to 128 KiB into flash block 1, as in `memory.x`.
const APPLICATION: Range<u32> = 0xC000..0x6_0000;
/// The lower bank of RAM, where `memory.x` has the stack.
const STACK_TOPS: Range<u32> = 0x1FFF_4000..0x2000_0000;
const RECORD_BYTES: usize = 40;

#[derive(Debug, PartialEq)]
pub struct Image {
    /// From the start of the application, in whole words.
    pub bytes: Vec<u8>,
    pub entry: u32,
}

impl Image {
    /// Gaps are left as erased flash.
    pub fn place(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        let inside =
            APPLICATION.contains(&address) && bytes.len() <= (APPLICATION.end - address) as usize;
        ensure!(inside, "data at {address:#x} lies outside the application's flash");
        let start = (address - APPLICATION.start) as usize;
        self.bytes.resize(self.bytes.len().max((start + bytes.len()).next_multiple_of(4)), 0xFF);
        self.bytes[start..][..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }
}

fn record(kind: u8, address: &[u8], data: &[u8]) -> String {
    let mut bytes = [&[(address.len() + data.len() + 1) as u8], address, data].concat();
    bytes.push(!bytes.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(byte)));
    let hex: String = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    format!("S{kind}{hex}\r\n")
}

pub fn write(image: &Image) -> String {
    let addresses = APPLICATION.step_by(RECORD_BYTES);
    let data = addresses
        .zip(image.bytes.chunks(RECORD_BYTES))
        .map(|(at, data)| record(3, &at.to_be_bytes(), data));
    record(0, &[0, 0], b"CODE.S19")
        + &data.collect::<String>()
        + &record(7, &image.entry.to_be_bytes(), &[])
}

/// Reads the text back, and checks that it is in the vendor's form and would boot.
pub fn validate(text: &str) -> Result<()> {
    let mut image = Image { bytes: Vec::new(), entry: 0 };
    for (number, line) in (1..).zip(text.lines()).skip(1) {
        read_record(line, &mut image).with_context(|| format!("line {number}"))?;
    }
    ensure!(
        write(&image) == text,
        "a checksum is wrong, or the records are not in the vendor's form"
    );
    let vectors: Vec<_> =
        image.bytes.as_chunks().0.iter().take(2).copied().map(u32::from_le_bytes).collect();
    let code = APPLICATION.start..APPLICATION.start + image.bytes.len() as u32;
    ensure!(
        matches!(vectors[..], [stack, reset] if STACK_TOPS.contains(&stack) && reset == image.entry)
            && image.entry % 2 == 1
            && code.contains(&image.entry),
        "the vector table does not start the image"
    );
    Ok(())
}

fn read_record(line: &str, image: &mut Image) -> Result<()> {
    let pairs =
        (2..line.len()).step_by(2).map(|at| u8::from_str_radix(line.get(at..at + 2)?, 16).ok());
    let bytes: Vec<u8> = pairs.collect::<Option<_>>().context("it is not pairs of hex digits")?;
    match (line.get(..2), bytes.as_slice()) {
        (Some("S3"), &[_, a, b, c, d, ref data @ .., _]) => {
            image.place(u32::from_be_bytes([a, b, c, d]), data)?
        }
        (Some("S7"), &[_, a, b, c, d, _]) => image.entry = u32::from_be_bytes([a, b, c, d]),
        _ => bail!("it is not an S3 or S7 record"),
    }
    Ok(())
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn image(filler: u8) -> Image {
        let mut image = Image { bytes: Vec::new(), entry: 0xC411 };
        image.place(0xC000, &[0, 0x80, 0xFF, 0x1F, 0x11, 0xC4, 0, 0]).unwrap();
        image.place(0xC410, &[filler; 5]).unwrap();
        image
    }

    #[test]
    fn records_have_the_vendors_form() {
        let text = write(&image(7));
        validate(&text).unwrap();
        let lines: Vec<_> = text.split_terminator("\r\n").collect();
        assert!(lines[0].starts_with("S00B0000"));
        assert!(lines[1].starts_with("S32D0000C0000080FF1F11C40000FFFF") && lines[1].len() == 94);
        assert_eq!(lines[lines.len() - 2..], ["S30D0000C4100707070707FFFFFFFE", "S7050000C41125"]);
    }

    #[test]
    fn damage_is_refused() {
        let text = write(&image(7));
        let unbootable = write(&Image { entry: 0xC413, ..image(7) });
        for broken in [
            &text.replace("0707070707", "0707070708"),
            &text[..text.len() - 16],
            &text.replace('\r', ""),
            &unbootable,
            "",
        ] {
            assert!(validate(broken).is_err());
        }
    }

    #[test]
    fn nothing_goes_into_the_bootloader_or_the_saves() {
        for address in [0, 0xBFFC, 0x5_FFFE, 0x7_0000, 0x2000_0000] {
            assert!(image(0).place(address, &[0; 4]).is_err(), "{address:#x}");
        }
    }
}
