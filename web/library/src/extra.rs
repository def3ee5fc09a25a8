//! The screens of the two lessons that only the browser has.

use mines_core::activity::Offer;
use mines_core::rules::{Cell, Move, tile};
use mines_trainer::extra::{Stage, View, Visit};
use mines_web_screen::picture::{BoardState, Face, Look, Picture};
use mines_web_screen::screen::{Buttons, Command, Mood, Place, Screen};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// A lesson's screen.
#[derive(Serialize, Tsify)]
pub struct ExtraScreen {
    /// The board, the words and the buttons.
    pub screen: Screen,
    /// The lesson's title.
    pub name: &'static str,
    /// Such as `2 of 5`.
    pub place: String,
    /// Such as `1 click`, where they are counted.
    pub clicks: String,
    /// The mines without a flag, where they matter.
    pub mines_left: Option<u32>,
}

/// A lesson under way.
#[wasm_bindgen]
pub struct ExtraLesson {
    visit: Visit,
    is_a_mouse: bool,
    taps_flag: bool,
    notice: &'static str,
}

#[wasm_bindgen]
impl ExtraLesson {
    /// Nothing if no lesson has that name.
    pub fn open(name: &str, is_a_mouse: bool) -> Option<Self> {
        Some(Self { visit: Visit::new(name)?, is_a_mouse, taps_flag: false, notice: "" })
    }

    /// A tap on a cell, or else a flag.
    pub fn touch(&mut self, x: u32, y: u32, is_flag: bool) {
        let (cell, view) = (Cell::new(x, y), self.visit.view());
        let shown = view.position().size().shape().cells().zip(view.position().tiles());
        let is_open = shown.into_iter().any(|(at, &it)| at == cell && tile::number(it).is_some());
        let flags = is_flag || self.taps_flag && !is_open;
        let action = if flags { Move::Flag(cell) } else { Move::Dig(cell) };
        self.notice = self.visit.play(action).err().unwrap_or("");
    }

    /// A button's command.
    pub fn command(&mut self, command: Command) {
        self.notice = "";
        self.taps_flag = command == Command::FlagMode && !self.taps_flag;
        match command {
            Command::TryAgain => self.visit.try_again(),
            Command::Solution => self.visit.give_up(),
            Command::NextPuzzle => self.visit.go_on(),
            _ => {}
        }
    }

    /// What to show now.
    pub fn screen(&self) -> Result<Ts<ExtraScreen>, JsError> {
        let (mut view, stage) = (self.visit.view(), self.visit.stage());
        let (place, boards) = self.visit.place();
        let mood = match stage {
            Stage::Right | Stage::Over => Mood::Good,
            Stage::Wrong => Mood::Bad,
            Stage::Asking | Stage::Shown => Mood::Plain,
        };
        // Whoever digs the mine may have found it, and not know how to flag.
        let dug_a_mine = view.position().tiles().contains(&tile::MINE);
        if dug_a_mine || (stage, place) == (Stage::Asking, 1) && view.clicks.is_some() {
            view.text += match self.is_a_mouse {
                true => " The right button flags.",
                false => " Hold a cell to flag it.",
            };
        }
        if !self.notice.is_empty() {
            view.text = format!("{}\n\n{}", self.notice, view.text);
        }
        let mut screen = Screen::new(picture(&view), &view.title, mood, view.text.clone());
        screen.speak(&format!("{} {}", view.spoken_first, view.text).trim());
        screen.buttons = self.buttons(&view).0;
        let clicks = view.clicks.map(|clicks| crate::counted(clicks as u32, "click", "clicks"));
        let (name, place) = (self.visit.title(), format!("{place} of {boards}"));
        Ok(ExtraScreen {
            screen,
            name,
            place,
            clicks: clicks.unwrap_or_default(),
            mines_left: view.mines_left,
        }
        .into_ts()?)
    }
}

impl ExtraLesson {
    fn buttons(&self, view: &View) -> Buttons {
        use Place::{Main, Side};
        let mut buttons = Buttons::default();
        if self.visit.stage() == Stage::Asking && view.clicks.is_some() {
            let offer = if self.taps_flag { Offer::Selected } else { Offer::Enabled };
            buttons.add(Side, "Flag", Command::FlagMode, offer);
        }
        let offered: &[_] = match self.visit.stage() {
            Stage::Asking => &[],
            Stage::Right => &[(Main, "Next", Command::NextPuzzle)],
            Stage::Wrong => {
                &[(Side, "Solution", Command::Solution), (Main, "Try again", Command::TryAgain)]
            }
            Stage::Shown => {
                &[(Side, "Next", Command::NextPuzzle), (Main, "Your turn", Command::TryAgain)]
            }
            Stage::Over => {
                &[(Side, "Start over", Command::TryAgain), (Main, "Done", Command::NextLesson)]
            }
        };
        for &(place, label, command) in offered {
            buttons.add(place, label, command, Offer::Enabled);
        }
        buttons
    }
}

fn picture(view: &View) -> Picture {
    let shape = view.position().size().shape();
    let look = |(cell, &shown): (Cell, &u8)| match shown {
        tile::FLAG => Look::plain(Face::Flag),
        tile::MINE => Look::plain(Face::Exploded),
        tile::UNREVEALED => {
            let value = view.odds.iter().find(|odds| odds.0 == cell).map(|odds| odds.1);
            Look { value, ..Look::plain(Face::Covered) }
        }
        _ => Look { value: tile::number(shown), ..Look::plain(Face::Open) },
    };
    let looks = shape.cells().zip(view.position().tiles()).map(look);
    let rings = view.framed.iter().map(|cell| cell.y * shape.width() + cell.x).collect();
    Picture { rings, ..Picture::new(shape.width(), shape.height(), BoardState::Playing, looks) }
}
