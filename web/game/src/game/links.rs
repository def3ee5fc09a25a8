//! Links to a board, in and out.

use mines_core::Heap;
use mines_core::activity::game::{LARGEST_NUMBER, Setup};
use mines_core::deal::Deal;
use mines_core::rules::{BoardError, ParseSizeError, Shape, Size};
use mines_formats::{TooLarge, log, tatham};
use mines_web_screen::{fits, too_large};
use wasm_bindgen::prelude::wasm_bindgen;

use super::Game;

#[wasm_bindgen]
impl Game {
    /// Plays the board of a Tatham ID, or goes on with it: if it is over, only on `coming_back`.
    /// Returns what is wrong with the ID.
    #[wasm_bindgen(js_name = openBoard)]
    pub fn open_board(&mut self, id: &str, coming_back: bool) -> Option<String> {
        let setup = || {
            let document = tatham::read(id).map_err(|error| {
                if error.is::<TooLarge>() { too_large() } else { format!("{error:#}") }
            })?;
            let start = document.safe_start().map_err(|error| error.to_string())?;
            check_fit(document.layout.shape())?;
            Setup::loaded(&document.layout, start)
                .ok_or_else(String::new)
                .map(|setup| (document, setup))
        };
        let (document, setup) = match setup() {
            Ok(found) => found,
            Err(cause) => return Some(refusal(cause)),
        };
        let is_in_hand = self.profile.record_in_hand().is_some_and(|record| {
            record.size() == setup.size
                && record.setup().is_dealt()
                && record.mines().eq(document.layout.mines())
        });
        self.begin_unless(is_in_hand && (coming_back || self.is_in_hand_unfinished()), setup);
        None
    }

    /// The same for a numbered game. Returns what is wrong with the size or number.
    #[wasm_bindgen(js_name = openNumber)]
    pub fn open_number(&mut self, size: &str, number: &str, coming_back: bool) -> Option<String> {
        let setup = || {
            let number = number.trim().parse().ok().filter(|number| *number <= LARGEST_NUMBER);
            let number = number
                .ok_or(format!("a game number is a whole number from 0 to {LARGEST_NUMBER}"))?;
            Ok(Setup::numbered(playable(size)?, number))
        };
        let setup = match setup() {
            Ok(setup) => setup,
            Err(cause) => return Some(refusal(cause)),
        };
        let is_in_hand = self.profile.record_in_hand().is_some_and(|record| {
            (record.size(), record.setup().number()) == (setup.size, setup.number())
        });
        self.begin_unless(is_in_hand && (coming_back || self.is_in_hand_unfinished()), setup);
        None
    }

    /// Starts a game of a size such as `expert` or `12x12n24`. Returns what is wrong with it.
    #[wasm_bindgen(js_name = openSize)]
    pub fn open_size(&mut self, size: &str) -> Option<String> {
        let size = match playable(size) {
            Ok(size) => size,
            Err(cause) => return Some(refusal(cause)),
        };
        if size.name().is_none() {
            self.profile.change_settings(&|settings| settings.custom = size);
        }
        let setup = self.profile.next_setup(size);
        self.begin_unless(false, setup);
        None
    }

    /// The query of a link to the game's board. In mid-game, an ID counts as help.
    #[wasm_bindgen(js_name = shareGame)]
    pub fn share_game(&mut self, now: f64) -> Option<String> {
        self.run_clock(now);
        let status = self.play.scene(&self.profile)?.status;
        // A number with another deal, taken for want of a fair board, is no link to this one.
        if let Some(number) = status.number.filter(|_| status.deal == Some(Deal::NoGuess)) {
            return Some(format!("size={}&number={number}", log::size_name(status.size)));
        }
        let mut query = None;
        self.call(|on, cx| {
            query = on
                .play
                .share(cx)
                .map(|(layout, start)| tatham::id(layout.shape(), layout.mines(), start));
            Ok(())
        });
        query.map(|id| format!("board={id}"))
    }

    /// The query of a link to the board under review.
    #[wasm_bindgen(js_name = shareReview)]
    pub fn share_review(&self) -> Option<String> {
        let (layout, start) = self.review.as_ref()?.0.share(&self.profile)?;
        Some(format!("board={}", tatham::id(layout.shape(), layout.mines(), start)))
    }
}

impl Game {
    fn is_in_hand_unfinished(&self) -> bool {
        let standing = self.profile.record_in_hand().and_then(|record| record.standing());
        standing.is_some_and(|standing| !standing.state.is_over())
    }

    fn begin_unless(&mut self, is_in_hand: bool, setup: Setup<Heap>) {
        self.notice.clear();
        if is_in_hand {
            self.profile.leave_the_game();
            self.go_home();
        } else {
            self.call(|_, cx| cx.begin(setup));
        }
    }
}

fn playable(size: &str) -> Result<Size, String> {
    let size: Size = size.parse().map_err(|error| match error {
        ParseSizeError::Impossible(BoardError::TooLarge) => too_large(),
        _ => format!("the size is not one that we know: {error}"),
    })?;
    check_fit(size.shape())?;
    if size.mines() as usize == size.shape().area() {
        return Err("every cell would be a mine".into());
    }
    Ok(size)
}

pub fn check_fit(shape: Shape) -> Result<(), String> {
    if fits(shape) { Ok(()) } else { Err(too_large()) }
}

/// A cause as a whole sentence.
fn refusal(cause: String) -> String {
    if cause.ends_with('.') { cause } else { format!("That board cannot be opened: {cause}.") }
}
