//! The person's own count, kept from what it pressed and saw, by the rules in the manual.

use std::collections::BTreeMap;

use mines_core::deal::{Deal, Grade};
use mines_core::rules::{Cell, Size, State};

use super::Handheld;
use crate::gallery::THEMES;

/// The manual's deadlines for saving, with the margin of one update.
const AT_ONCE: u64 = 0;
const SOON_MS: u64 = 200;
const MOVES_MS: u64 = 9200;

pub const GAMES_KEPT: usize = 50;

pub const SETTINGS: [&str; 3] = ["settings", "controls", "grade"];

/// Without the heading, where a cut in the middle of a touch puts up a sign that nobody would see.
pub fn looks_of_settings(handheld: &mut Handheld) -> u64 {
    let mut picture = handheld.picture();
    picture.rgb.drain(..3 * picture.width * 38);
    picture.hash()
}

/// The results of one size and deal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Count {
    pub wins: u32,
    pub losses: u32,
    pub streak: u32,
    pub best_streak: u32,
    pub best_times: usize,
}

impl Count {
    fn add(&mut self, won: bool) {
        self.wins += u32::from(won);
        self.losses += u32::from(!won);
    }
}

/// By size, and deal or grade. Custom sizes may give up their rows, so only their sum is promised.
pub type Counts = BTreeMap<(&'static str, String), Count>;

pub fn row(size: Option<Size>, deal: Option<Deal>, grade: Option<Grade>) -> (&'static str, String) {
    match (size.and_then(Size::name), deal, grade) {
        (Some(name), _, Some(grade)) => (name, grade.to_string()),
        (Some(name), Some(deal), None) => (name, deal.to_string()),
        _ => ("Custom", String::new()),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub size: Size,
    deal: Deal,
    grade: Option<Grade>,
    pub number: Option<u64>,
    practice: bool,
    assisted: bool,
    pub state: State,
    /// Empty once it is over, as the screen then adds mines and flags.
    pub tiles: Vec<u8>,
    /// Empty until they are laid.
    pub mines: Vec<Cell>,
    /// After a cut it may be one of two that look alike, so the person leaves it alone.
    pub in_doubt: bool,
}

impl Game {
    fn new(size: Size, deal: Deal) -> Self {
        Self {
            size,
            deal,
            grade: None,
            number: None,
            practice: false,
            assisted: false,
            state: State::Ready,
            tiles: Vec::new(),
            mines: Vec::new(),
            in_doubt: false,
        }
    }
}

/// What the history should say of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub size: Size,
    pub deal: Option<Deal>,
    pub grade: Option<Grade>,
    /// `Playing` if it was forfeited.
    pub state: State,
    pub mines: Vec<Cell>,
}

/// All that should be saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ledger {
    pub counts: Counts,
    pub history: Vec<Played>,
    pub in_hand: Option<Game>,
    pub last_mines: Vec<Cell>,
    /// How each screen of settings looked when it was last changed.
    pub settings: BTreeMap<&'static str, u64>,
    deal: Option<Deal>,
    pub grade: Option<Grade>,
}

impl Ledger {
    fn count(&mut self, game: &Game, won: bool, sets_records: bool) {
        if game.practice {
            return;
        }
        let Game { size, deal, grade, state, mines, .. } = game.clone();
        self.history.push(Played { size, deal: Some(deal), grade, state, mines });
        if self.history.len() > GAMES_KEPT {
            self.history.remove(0);
        }
        let of_the_deal =
            self.counts.entry(row(Some(game.size), Some(game.deal), None)).or_default();
        of_the_deal.add(won);
        if game.size.name().is_none() {
            return;
        }
        let count =
            self.counts.entry(row(Some(game.size), Some(game.deal), game.grade)).or_default();
        if game.grade.is_some() {
            count.add(won);
        }
        if !won {
            count.streak = 0;
        } else if sets_records {
            count.streak += 1;
            count.best_streak = count.best_streak.max(count.streak);
            count.best_times = 3.min(count.best_times + 1);
        }
    }
}

#[derive(Default)]
pub struct Memory {
    pub ledger: Ledger,
    /// Earlier ledgers, each with the last moment at which a cut may still bring it back.
    pub earlier: Vec<(u64, Ledger)>,
    /// A new game that has had no dig, while another is under way.
    pub fresh: Option<Game>,
    /// The game number last seen on the keypad.
    typed: Option<u64>,
}

impl Memory {
    pub fn game(&self) -> Option<&Game> {
        self.fresh.as_ref().or(self.ledger.in_hand.as_ref())
    }

    fn game_mut(&mut self) -> &mut Game {
        self.fresh.as_mut().or(self.ledger.in_hand.as_mut()).expect("there is a game")
    }

    /// Takes note of what a touch, or time, has done. Returns the size of a game that has just
    /// ended, and whether it was won.
    pub fn note(
        &mut self,
        handheld: &mut Handheld,
        came_from: &str,
        pressed: Option<&str>,
    ) -> Option<(Size, bool)> {
        let before = self.ledger.clone();
        let mut deadline =
            pressed.map_or(MOVES_MS, |label| self.note_button(handheld, came_from, label));
        let mut ended = None;
        match handheld.app.screen_name() {
            "game" => ended = self.note_board(handheld),
            "menu" => self.fresh = None,
            "number" => self.typed = handheld.app.texts().nth(1).and_then(|text| text.parse().ok()),
            screen if SETTINGS.contains(&screen) && came_from == screen => {
                // A deal and a grade each show on the other's screen.
                self.ledger
                    .settings
                    .retain(|&other, _| other == "controls" || screen == "controls");
                // A theme changes the look of them all.
                if pressed.is_some_and(|label| THEMES.contains(&label)) {
                    self.ledger.settings.clear();
                }
                self.ledger.settings.insert(screen, looks_of_settings(handheld));
            }
            _ => {}
        }
        if ended.is_some() || self.ledger.counts != before.counts {
            deadline = AT_ONCE;
        }
        if self.ledger != before {
            self.earlier.push((u64::MAX, before));
        }
        let now = handheld.now;
        self.earlier.iter_mut().for_each(|(until, _)| *until = (now + deadline).min(*until));
        self.earlier.retain(|(until, _)| *until >= now);
        ended
    }

    /// Returns the time within which all must be saved.
    fn note_button(&mut self, handheld: &Handheld, screen: &str, label: &str) -> u64 {
        let scene = handheld.app.board_scene();
        match (screen, label) {
            ("settings", "No-guess") => self.ledger.deal = Some(Deal::NoGuess),
            ("settings", "Safe start") => self.ledger.deal = Some(Deal::SafeStart),
            ("settings", "Classic") => self.ledger.deal = Some(Deal::Classic),
            ("grade", "Any") => self.ledger.grade = None,
            ("grade", "Singles" | "Pairs" | "Chains" | "Counting") => {
                self.ledger.grade = label.parse().ok();
                self.ledger.deal = Some(Deal::NoGuess);
            }
            ("confirm-reset", "Erase") => {
                self.ledger.counts.clear();
                self.ledger.history.clear();
            }
            ("game", "Menu" | "Pause") => {}
            _ if SETTINGS.contains(&screen) && handheld.app.screen_name() == screen => {}
            ("game", "Hint" | "Odds") if !self.game_mut().assisted => {
                self.game_mut().assisted =
                    label == "Odds" || scene.is_some_and(|scene| scene.hinted);
                return if self.game_mut().assisted { AT_ONCE } else { MOVES_MS };
            }
            ("game", "Take back") => {
                let state = scene.expect("the board shows").state;
                let game = self.game_mut();
                game.practice = true;
                game.state = state;
                return SOON_MS;
            }
            ("game", "Retry") => {
                let again = Game { practice: true, ..self.game_mut().clone() };
                return self.begin(again);
            }
            ("history", _) if label.starts_with("Play") => {
                let mines = mines(handheld);
                let played = self.ledger.history.iter().find(|played| played.mines == mines);
                assert!(played.is_some(), "the history offers a board that was never played");
                let size = scene.expect("the board shows").size;
                return self.begin(Game { practice: true, ..Game::new(size, Deal::NoGuess) });
            }
            ("no-deal", "Safe start" | "Any grade") => {
                self.game_mut().deal =
                    if label == "Safe start" { Deal::SafeStart } else { Deal::NoGuess };
                self.game_mut().grade = None;
                return SOON_MS;
            }
            _ if starts_a_game(screen, label) => {
                let number = self.typed.filter(|_| screen == "number");
                let deal = self.ledger.deal.filter(|_| number.is_none()).unwrap_or(Deal::NoGuess);
                let grade = self.ledger.grade.filter(|_| deal == Deal::NoGuess && number.is_none());
                let size = scene.expect("the new board shows").size;
                return self.begin(Game { grade, number, ..Game::new(size, deal) });
            }
            _ => return MOVES_MS,
        }
        AT_ONCE
    }

    fn begin(&mut self, game: Game) -> u64 {
        let game = Some(Game { assisted: false, state: State::Ready, in_doubt: false, ..game });
        if self.ledger.in_hand.as_ref().is_some_and(|old| old.state == State::Playing) {
            self.fresh = game;
        } else {
            self.ledger.in_hand = game;
        }
        SOON_MS
    }

    fn note_board(&mut self, handheld: &Handheld) -> Option<(Size, bool)> {
        let state = handheld.app.board_scene().expect("the board shows").state;
        if state != State::Ready
            && let Some(fresh) = self.fresh.take()
            && let Some(forfeited) = self.ledger.in_hand.replace(fresh)
        {
            self.ledger.count(&forfeited, false, false);
        }
        let game = self.game_mut();
        let before = std::mem::replace(&mut game.state, state);
        if state.is_over() {
            game.tiles.clear();
        } else if handheld.button("Close").is_none() {
            // In a proof, a group's letter may stand in the place of a flag.
            game.tiles = handheld.tiles();
        }
        game.mines = mines(handheld);
        if !state.is_over() || before.is_over() {
            return None;
        }
        let (game, won) = (game.clone(), state == State::Won);
        let sets_records = before == State::Playing && !game.assisted && game.number.is_none();
        self.ledger.count(&game, won, sets_records);
        self.ledger.last_mines = game.mines;
        Some((game.size, won))
    }
}

/// Those of the board on screen; none until they are laid.
pub fn mines(handheld: &Handheld) -> Vec<Cell> {
    handheld.app.board().map(|(layout, _)| layout.mines().collect()).unwrap_or_default()
}

fn starts_a_game(screen: &str, label: &str) -> bool {
    match screen {
        "menu" | "more" => label == "Again" || label.parse::<Size>().is_ok(),
        "custom" | "number" => label == "Play",
        "game" | "paused" => label == "Again",
        _ => false,
    }
}

impl From<Ledger> for Memory {
    fn from(ledger: Ledger) -> Self {
        Self { ledger, ..Self::default() }
    }
}
