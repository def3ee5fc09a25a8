//! Starting games, making moves, and counting each result exactly once.

use core::task::Poll;

use super::sound::Jingle;
use super::{Animation, App, Notice, Screen};
use crate::deal::{self, Deal, DealError, Dealer};
use crate::game::{Game, MineMap, Origin, Setup};
use crate::rules::{Cell, Move, Size, State, tile};
use crate::stats::Outcome;

/// The dealing done between two looks at the stylus: about one frame's worth on the device.
const DEAL_STEPS: u32 = 128;
/// A flat battery may cost ten seconds of moves; this leaves a margin for the write itself.
const MOVES_SAVED_WITHIN_MS: u64 = 9000;
/// Late enough that the new screen is drawn first.
const NEW_GAME_SAVED_WITHIN_MS: u64 = 50;

impl App {
    /// The game on screen, if it takes moves.
    pub(crate) fn game_in_play(&self) -> Option<&Game> {
        let takes_moves = self.screen == Screen::Game && self.dealer.is_none();
        self.saved.hand.as_ref().filter(|game| takes_moves && !game.state().is_over())
    }

    pub(crate) fn chosen_deal(&self) -> Deal {
        self.deal.unwrap_or(self.saved.settings.deal)
    }

    pub(super) fn new_game(&mut self, size: Size) {
        let seed = self.seed;
        self.seed = deal::next_seed(seed);
        self.start_game(size, Origin::Dealt(self.chosen_deal()), seed);
    }

    pub(super) fn start_game(&mut self, size: Size, origin: Origin, seed: u64) {
        let start =
            matches!(origin, Origin::Numbered(_)).then(|| deal::start_cell(size.shape(), seed));
        self.take_in_hand(Setup { start, ..Setup::new(size, origin, seed) });
    }

    /// Replaces the game in hand, which is lost if it had begun.
    pub(super) fn take_in_hand(&mut self, setup: Setup) {
        if let Some(old) = self.saved.hand.as_ref().filter(|old| old.is_at_stake()) {
            self.saved.stats.count(old.record.size(), old.setup().origin.deal(), Outcome::Lost);
            self.tell("The game you left unfinished counts as a loss.");
        }
        let revision = self.saved.next_revision();
        let Ok(game) = Game::begin(&mut self.saved.hand, revision, setup) else { return };
        game.open_start();
        self.update_score();
        self.cursor = setup.start.unwrap_or(setup.size.shape().centre());
        self.save_within(NEW_GAME_SAVED_WITHIN_MS);
        self.screen = Screen::Game;
        self.show(Screen::Game);
    }

    /// Makes ready to show the game in hand.
    pub(super) fn enter_game(&mut self) {
        let Some(game) = &self.saved.hand else { return self.screen = Screen::Menu };
        if !game.board.shape().contains(self.cursor) {
            self.cursor = game.board.shape().centre();
        }
        self.aid.odds_shown = false;
        self.position_changed();
    }

    /// Worked out when the game ends or is loaded, as it would slow a change of screen.
    pub(super) fn update_score(&mut self) {
        self.score =
            self.saved.hand.as_ref().filter(|game| game.state().is_over()).map(Game::score);
    }

    pub(super) fn play_again(&mut self) {
        if let Some(size) = self.saved.hand.as_ref().map(|game| game.record.size()) {
            self.new_game(size);
        }
    }

    pub(super) fn retry(&mut self) {
        let Some(game) = &self.saved.hand else { return };
        let (setup, start) = (*game.setup(), game.safe_start());
        self.take_in_hand(Setup { start, prelude: 0, practice: true, ..setup });
    }

    pub(super) fn take_back(&mut self) {
        if let Some(game) = &mut self.saved.hand {
            game.take_back();
            self.update_score();
            self.save_within(NEW_GAME_SAVED_WITHIN_MS);
            self.show(Screen::Game);
        }
    }

    pub(super) fn set_flag_mode(&mut self, on: bool) {
        if let Some(game) = &mut self.saved.hand {
            game.record.progress.flag_mode = on;
            self.save_within(MOVES_SAVED_WITHIN_MS);
        }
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
        let (Some(dealer), Some(game)) = (&mut self.dealer, &mut self.saved.hand) else { return };
        self.stale = true;
        let Some(Poll::Ready(result)) = (0..DEAL_STEPS).map(|_| dealer.step()).find(Poll::is_ready)
        else {
            return;
        };
        let (start, mines) = (dealer.start(), MineMap::new(game.board.shape(), dealer.mines()));
        self.dealer = None;
        match result {
            Ok(()) if game.lay(mines, start).is_ok() => self.play_move(Move::Dig(start)),
            Ok(()) => self.show(Screen::NoDeal(DealError::TooLarge)),
            Err(error) => self.show(Screen::NoDeal(error)),
        }
    }

    pub(super) fn deal_again_with_safe_start(&mut self) {
        let Some(game) = &mut self.saved.hand else { return };
        game.change_deal(Deal::SafeStart);
        self.show(Screen::Game);
        self.make_move(Move::Dig(self.cursor));
    }

    fn play_move(&mut self, action: Move) {
        let Some(game) = &mut self.saved.hand else { return };
        let (changed, state) = (game.play(action), game.state());
        self.save_within(MOVES_SAVED_WITHIN_MS);
        match action {
            _ if !changed => {}
            _ if state.is_over() => self.finish(),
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

    /// The result and the finished game go into one save, so that neither exists without the other.
    fn finish(&mut self) {
        let Some(game) = &self.saved.hand else { return };
        let (score, won) = (game.score(), game.state() == State::Won);
        if !game.setup().practice {
            let outcome = if won {
                Outcome::Won(game.can_set_records().then_some(score))
            } else {
                Outcome::Lost
            };
            self.saved.stats.count(game.record.size(), game.setup().origin.deal(), outcome);
        }
        let blast = game.board.exploded();
        self.saved.keep_as_last();
        self.save_within(0);
        (self.score, self.aid.odds_shown) = (Some(score), false);
        self.position_changed();
        self.animation = Some(Animation { blast, since: self.now, age_ms: 0 });
        self.play_jingle(if won { Jingle::Win } else { Jingle::Boom });
    }
}
