//! Text as people save it, and as it is safe to show.

use std::borrow::Cow;

/// Turns the bytes of a text file into text. The caller brings it, so that no table of encodings
/// is linked in here. Where UTF-8 will do, it is [`String::from_utf8_lossy`].
pub type Decode = fn(&[u8]) -> Cow<'_, str>;

/// Also the invisible characters that editors and web pages leave behind.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

/// The lines that are not blank, trimmed, each with its number. They end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(|line| line.trim_matches(is_blank))).filter(|(_, line)| !line.is_empty())
}

/// Text that is safe on a terminal or in one line of a file.
pub fn printable(text: &str) -> String {
    let breaks_lines = |letter| matches!(letter, '\u{2028}' | '\u{2029}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|letter| if letter.is_control() || breaks_lines(letter) { '?' } else { letter })
        .collect()
}

/// The start of some input, for quoting in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    format!("'{}{}'", printable(&start), if start.len() < text.len() { "..." } else { "" })
}

/// The two sides of `Key: value`, with the key in lower case.
pub(crate) fn key_and_value(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once(':')?;
    Some((key.trim().to_ascii_lowercase(), value.trim()))
}
