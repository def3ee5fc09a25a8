//! A player's name, which leaves this crate as bytes: the caller decodes it.

use crate::text::{is_blank, printable};

/// A name as it stands in a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    /// Empty if the file names nobody.
    pub bytes: Vec<u8>,
    /// What the file says of those bytes.
    pub encoding: Encoding,
}

/// What is known of a name's encoding. Nothing is guessed.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Encoding {
    /// The format asks for UTF-8, though not every recorder obeys.
    #[default]
    Utf8,
    /// The code page of the recorder's Windows, which the file does not name.
    CodePage,
    /// The file gives this label, such as `gbk`, `shift-jis` or `latin-1`.
    Stated(String),
}

impl Name {
    pub(crate) fn new(bytes: &[u8], encoding: Encoding) -> Self {
        Self { bytes: bytes.into(), encoding }
    }

    /// The name as it is shown and written: trimmed, and free of control characters.
    ///
    /// The bytes are taken for UTF-8, so first replace a name from a file by its decoded text.
    pub fn text(&self) -> String {
        printable(&String::from_utf8_lossy(&self.bytes)).trim_matches(is_blank).into()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text.as_bytes(), Encoding::Utf8)
    }
}
