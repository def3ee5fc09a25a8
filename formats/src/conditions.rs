//! How a game was dealt, and whether its player had help.

use std::fmt;

use mines_core::deal::{Deal, Grade};

/// Where a game's board came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// It was dealt for this game.
    Dealt(Deal),
    /// From an ID or a file.
    Loaded,
}

/// The deal's name, or `loaded`.
impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dealt(deal) => deal.fmt(f),
            Self::Loaded => f.write_str("loaded"),
        }
    }
}

/// Each is `None` where a file does not say, as most of other programs' do not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// How the mines were placed.
    pub origin: Option<Origin>,
    /// The grade that a no-guess deal was asked for.
    pub grade: Option<Grade>,
    /// Whether a hint, the odds or other help was used.
    pub assisted: Option<bool>,
}

impl Conditions {
    /// What is known, each as `Key: value`.
    pub(crate) fn fields(self) -> impl Iterator<Item = String> {
        let answer = |assisted| if assisted { "Yes" } else { "No" };
        let fields = [
            self.origin.map(|origin| format!("Deal: {origin}")),
            self.grade.map(|grade| format!("Grade: {grade}")),
            self.assisted.map(|assisted| format!("Assisted: {}", answer(assisted))),
        ];
        fields.into_iter().flatten()
    }

    /// Takes in one of those fields, with its key in lower case. Any other is passed over.
    pub(crate) fn note(&mut self, key: &str, value: &str) {
        match (key, value.to_ascii_lowercase().as_str()) {
            ("deal", "loaded") => self.origin = Some(Origin::Loaded),
            ("deal", deal) => self.origin = deal.parse().ok().map(Origin::Dealt),
            ("grade", grade) => self.grade = grade.parse().ok(),
            ("assisted", "yes" | "on" | "true") => self.assisted = Some(true),
            ("assisted", "no" | "off" | "false") => self.assisted = Some(false),
            _ => {}
        }
    }
}
