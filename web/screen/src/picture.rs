//! All that the page's board is told. The board knows no rules, and draws only this.

pub use mines_core::activity::Role;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;

/// A board as it should look now. A cell's index is `y * width + x`.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Picture {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// How the game stands.
    pub state: BoardState,
    /// Row by row, the four bytes of each cell's [`Look`].
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub cells: Vec<u8>,
    /// What is written in each group's cells.
    pub labels: Vec<Label>,
    /// The indices of cells to draw a frame around.
    pub rings: Vec<u32>,
    /// The indices of cells to bring into view. The view moves only when this list changes.
    pub reveal: Vec<u32>,
    /// The indices of a proof's cells, to show large. The view goes back once there are none.
    pub close_up: Vec<u32>,
}

impl Picture {
    /// A picture of these cells, given row by row, with no labels, rings or cells to reveal.
    pub fn new(
        width: u32,
        height: u32,
        state: BoardState,
        looks: impl IntoIterator<Item = Look>,
    ) -> Self {
        let cells = looks.into_iter().flat_map(Look::bytes).collect();
        let (labels, rings, reveal, close_up) = Default::default();
        Self { width, height, state, cells, labels, rings, reveal, close_up }
    }
}

/// The board's `data-state`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum BoardState {
    /// Nothing has been dug.
    Ready,
    /// A game or a puzzle is under way.
    Playing,
    /// The clock stands still.
    Paused,
    /// Coming from `Ready` or `Playing`, it starts the win's effect.
    Won,
    /// Coming from `Ready` or `Playing`, it starts the explosion.
    Lost,
}

/// A group's letter.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Label {
    /// The group, from 1.
    pub group: u8,
    /// What is written.
    pub text: String,
}

/// All that decides one cell's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// The board's own state.
    pub face: Face,
    /// An open cell's number, or a covered cell's odds in percent. It crosses as 255 if absent.
    pub value: Option<u8>,
    /// The advice about it.
    pub role: Role,
    /// 0, or a proof's group from 1 for A.
    pub group: u8,
}

impl Look {
    /// A cell with no value and no advice.
    pub fn plain(face: Face) -> Self {
        Self { face, value: None, role: Role::None, group: 0 }
    }

    fn bytes(self) -> [u8; 4] {
        [self.face as u8, self.value.unwrap_or(u8::MAX), self.role as u8, self.group]
    }
}

/// What a cell is.
#[wasm_bindgen]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// Kept from view, during a pause.
    Hidden,
    /// Not yet dug.
    Covered,
    /// Covered, and the place to begin.
    Start,
    /// Flagged.
    Flag,
    /// Flagged, with no mine beneath.
    WrongFlag,
    /// Dug.
    Open,
    /// A mine that is shown.
    Mine,
    /// The mine that went off.
    Exploded,
    /// Covered, and only supposed to be a mine.
    SupposedMine,
    /// Covered, and only supposed to be safe.
    SupposedSafe,
}

// Gives TypeScript the names of the core's roles. In a module of its own, the linker would drop it.
const _: () = {
    mines_core::define_role!(#[wasm_bindgen]);
};
