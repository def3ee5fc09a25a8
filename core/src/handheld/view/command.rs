//! What a button does.

use super::rect::Rect;
use crate::handheld::key::Key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    Back,
    /// Takes the notice away, and nothing else.
    DismissNotice,
    Board(Tool),
    /// One of the screen's own actions, by its place in that screen's list.
    Own(u8),
}

/// What every screen with a board offers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tool {
    Hint,
    Odds,
    Zoom,
    /// Opens the proof, or turns to its next step.
    Why,
    WhyBack,
    CloseProof,
    Lesson,
    DismissHint,
    HideCaption,
}

/// A button as touches and keys find it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pressable {
    pub rect: Rect,
    pub label: &'static str,
    pub command: Command,
    pub shortcuts: &'static [Key],
}
