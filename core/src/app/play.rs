//! Starting games, making moves, and counting each result exactly once.

use core::task::Poll;

use super::sound::Jingle;
use super::{Animation, App, Notice, Screen};
use crate::deal::{Deal, DealError, Dealer};
use crate::game::{Game, MineMap, Setup};
use crate::rules::{Cell, Move, Size, State, tile};

/// The dealing done between two looks at the stylus: about one frame's worth on the device.
const DEAL_STEPS: u32 = 128;

impl App {
    /// The game on screen, if it takes moves.
    pub(crate) fn game_in_play(&self) -> Option<&Game> {
        let takes_moves = self.screen == Screen::Game && self.dealer.is_none();
        self.profile.game().filter(|game| takes_moves && !game.state().is_over())
    }

    pub(super) fn new_game(&mut self, size: Size) {
        let setup = self.profile.next_setup(size);
        self.start_game(setup);
    }

    pub(super) fn start_game(&mut self, setup: Setup) {
        self.profile.begin(setup);
        if self.profile.dig_would_forfeit() {
            self.tell("Dig here, and your unfinished game counts as a loss. Menu, then Continue, goes back to it.");
        }
        self.cursor = setup.start.unwrap_or(setup.size.shape().centre());
        self.screen = Screen::Game;
        self.show(Screen::Game);
    }

    /// Makes ready to show the game in hand.
    pub(super) fn enter_game(&mut self) {
        let Some(game) = self.profile.game() else { return self.screen = Screen::Menu };
        if !game.board.shape().contains(self.cursor) {
            self.cursor = game.board.shape().centre();
        }
        self.aid.odds_shown = false;
        self.position_changed();
    }

    pub(super) fn play_again(&mut self) {
        if let Some(size) = self.profile.game().map(|game| game.record.size()) {
            self.new_game(size);
        }
    }

    pub(super) fn retry(&mut self) {
        let Some(game) = self.profile.game() else { return };
        let (setup, start) = (*game.setup(), game.safe_start());
        self.start_game(Setup { start, prelude: 0, practice: true, ..setup });
    }

    pub(super) fn take_back(&mut self) {
        self.profile.take_back();
        self.show(Screen::Game);
    }

    /// A tap digs or flags a covered cell, as the switch says, and chords on a number.
    pub(super) fn tap_cell(&mut self, cell: Cell) {
        self.cursor = cell;
        let Some(game) = self.game_in_play() else { return self.card_aside = false };
        self.make_move(match game.board.tile(cell).and_then(tile::number) {
            Some(_) => Move::Chord(cell),
            None if game.record.progress.flag_mode => Move::Flag(cell),
            None => Move::Dig(cell),
        });
    }

    pub(super) fn make_move(&mut self, action: Move) {
        let Some(game) = self.game_in_play() else { return };
        let (setup, cell) = (*game.setup(), action.cell());
        let opens_first_cell = !game.is_dealt() && !game.board.targets(action).is_empty();
        (self.cursor, self.notice, self.stale) = (cell, Notice::new(), true);
        match setup.origin.deal().filter(|_| opens_first_cell) {
            None => self.play_move(action),
            Some(_) if setup.start.is_some_and(|start| start != cell) => {
                self.tell("A numbered game starts at the marked cell.");
                self.play_jingle(Jingle::Refused);
            }
            Some(deal) => self.begin_deal(Dealer::new(setup.size, deal, cell, setup.seed)),
        }
    }

    fn begin_deal(&mut self, dealer: Result<Dealer<u32>, DealError>) {
        match dealer {
            Ok(dealer) => self.dealer = Some(dealer),
            Err(error) => self.show(Screen::NoDeal(error)),
        }
    }

    /// Deals a little further, and digs the first cell once the board is ready.
    pub(super) fn go_on_dealing(&mut self) {
        let (Some(dealer), Some(game)) = (&mut self.dealer, self.profile.game()) else { return };
        self.stale = true;
        let Some(Poll::Ready(result)) = (0..DEAL_STEPS).map(|_| dealer.step()).find(Poll::is_ready)
        else {
            return;
        };
        let (start, mines) = (dealer.start(), MineMap::new(game.board.shape(), dealer.mines()));
        self.dealer = None;
        match result {
            Ok(()) if self.profile.lay(mines, start).is_ok() => self.play_move(Move::Dig(start)),
            Ok(()) => self.show(Screen::NoDeal(DealError::TooLarge)),
            Err(error) => self.show(Screen::NoDeal(error)),
        }
    }

    pub(super) fn deal_again_with_safe_start(&mut self) {
        self.profile.change_deal(Deal::SafeStart);
        self.show(Screen::Game);
        self.make_move(Move::Dig(self.cursor));
    }

    fn play_move(&mut self, action: Move) {
        let changed = self.profile.play(action);
        match action {
            _ if !changed => {}
            _ if self.profile.score().is_some() => self.finish(),
            Move::Flag(_) => {
                self.aid.outdated = true;
                self.play_jingle(Jingle::Flag);
            }
            Move::Dig(_) | Move::Chord(_) => {
                self.position_changed();
                self.play_jingle(Jingle::Dig);
            }
        }
    }

    fn finish(&mut self) {
        let Some(game) = self.profile.game() else { return };
        let (blast, won) = (game.board.exploded(), game.state() == State::Won);
        self.aid.odds_shown = false;
        self.position_changed();
        self.animation = Some(Animation { blast, since: self.now, age_ms: 0 });
        self.play_jingle(if won { Jingle::Win } else { Jingle::Boom });
    }
}
