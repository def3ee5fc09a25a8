//! A player's name, from bytes whose encoding the file does not give.
//!
//! A name is too short for a detector alone, which takes many Chinese ones for Japanese or
//! Russian. Most names that are not UTF-8 are GBK, so bytes that are plain GBK are read as that.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS};
use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1254};

/// No name is longer, and the detector is slow.
const LONGEST_GUESSED: usize = 1024;

/// UTF-8 if the bytes are that, else a legacy encoding. With neither, they are replacement characters.
pub fn decode(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(name) => name.into(),
        Err(_) => legacy(bytes).unwrap_or_else(|| String::from_utf8_lossy(bytes).into()),
    }
}

/// For programs that write in the code page of Windows, where GBK can be valid UTF-8 by accident.
pub fn decode_code_page(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(name) if !is_believable(name) && is_common_gbk(bytes) => GBK.decode(bytes).0.into(),
        _ => decode(bytes),
    }
}

/// For a file that names its encoding, as in `gbk`, `shift-jis` or `latin-1`.
pub fn decode_labelled(bytes: &[u8], label: &[u8]) -> String {
    let mut without_hyphens = label.to_vec();
    without_hyphens.retain(|&byte| byte != b'-');
    Encoding::for_label_no_replacement(label)
        .or_else(|| Encoding::for_label_no_replacement(&without_hyphens))
        .and_then(|encoding| strictly(encoding, bytes))
        .unwrap_or_else(|| decode(bytes))
}

fn strictly(encoding: &'static Encoding, bytes: &[u8]) -> Option<String> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
}

fn legacy(bytes: &[u8]) -> Option<String> {
    if bytes.len() > LONGEST_GUESSED {
        return None;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    // Without the space, the last word would not count as whole.
    detector.feed(b" ", true);
    let guess = detector.guess(None, Utf8Detection::Deny);
    let guessed = strictly(guess, bytes);
    let is_alphabet = guess.is_single_byte();
    if guess == BIG5 || guess == SHIFT_JIS {
        guessed
    } else if could_be_russian(bytes) {
        guessed.filter(|_| guess == WINDOWS_1251)
    } else if is_common_gbk(bytes) && !(is_alphabet && lies_inside_a_word(bytes)) {
        strictly(GBK, bytes)
    } else if is_alphabet {
        guessed.filter(|name| is_word(name)).or_else(|| rare_gbk(bytes))
    } else {
        guessed
    }
}

fn runs_beyond_ascii(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(u8::is_ascii).filter(|run| !run.is_empty())
}

/// Whether all that is not ASCII lies in GB 2312, the everyday part of GBK.
fn is_common_gbk(bytes: &[u8]) -> bool {
    let is_common = |pair: &[u8]| matches!(pair, [0xA1..=0xA9 | 0xB0..=0xF7, 0xA1..=0xFE]);
    runs_beyond_ascii(bytes).all(|run| run.chunks(2).all(is_common))
}

/// A name with a rare character still starts with a common one, the family's.
fn rare_gbk(bytes: &[u8]) -> Option<String> {
    let start = bytes.get(..2).filter(|start| !start.is_ascii() && is_common_gbk(start));
    start.and_then(|_| strictly(GBK, bytes))
}

/// In Windows-1251, capitals start at 0xC0 and small letters at 0xE0.
fn could_be_russian(bytes: &[u8]) -> bool {
    let is_word = |run: &[u8]| run[0] >= 0xC0 && run[1..].iter().all(|&letter| letter >= 0xE0);
    runs_beyond_ascii(bytes).all(is_word) && runs_beyond_ascii(bytes).any(|run| run.len() >= 3)
}

/// Whether just two bytes beyond ASCII stand between letters, as in "Grüße".
fn lies_inside_a_word(bytes: &[u8]) -> bool {
    bytes.windows(4).any(|four| {
        matches!(four, [before, 0x80..=0xFF, 0x80..=0xFF, b'a'..=b'z'] if before.is_ascii_alphabetic())
    })
}

/// Whether a reading has no stray symbols, and is not accented Latin letters alone.
fn is_word(name: &str) -> bool {
    let is_accented = |letter| matches!(letter, '\u{80}'..='\u{2FF}');
    name.chars().all(|letter| letter.is_ascii() || letter.is_alphabetic())
        && name.chars().any(|letter| letter.is_alphabetic() && !is_accented(letter))
}

/// GBK that passes for UTF-8 gives a jumble of two-byte letters, which no one alphabet has.
fn is_believable(name: &str) -> bool {
    let alphabets = [WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1254];
    let in_one_alphabet = || alphabets.iter().any(|alphabet| !alphabet.encode(name).2);
    name.is_ascii()
        || name.chars().any(|letter| letter.len_utf8() > 2)
        || (name.chars().count() >= 3 && is_word(name) && in_one_alphabet())
}
