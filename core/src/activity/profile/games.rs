//! The current game, and counting its result.

use super::{Due, Profile, Stake};
use crate::activity::game::{Game, Origin, Record, Score, Setup, fits};
use crate::activity::stats::Outcome;
use crate::logic::deal::{self, Deal, Grade};
use crate::logic::memory::Memory;
use crate::logic::rules::{BoardError, Cell, Move, Size, State};

/// What any front end may ask.
impl<M: Memory> Profile<M> {
    /// The size of the current game, and how far it has come.
    pub fn current(&self) -> Option<(Size, State)> {
        self.game().map(|game| (game.record.size(), game.state()))
    }

    /// The size last played.
    pub fn last_size(&self) -> Option<Size> {
        self.current().map(|(size, _)| size)
    }

    /// The last finished game, practice too.
    pub fn last_game(&self) -> Option<&Record<M>> {
        self.kept.last.record.as_ref()
    }

    /// Whether a dig in the current game would count another as lost.
    pub fn dig_would_forfeit(&self) -> bool {
        let takes_digs = self.fresh.as_ref().is_some_and(|fresh| !fresh.state().is_over());
        takes_digs && self.kept.in_hand.as_ref().is_some_and(Game::is_at_stake)
    }

    /// The set-up of a new game of this size, by the settings.
    pub fn next_setup(&mut self, size: Size) -> Setup<M> {
        self.dealt_setup(size, self.settings.deal, self.settings.grade_in_force())
    }

    pub fn dealt_setup(&mut self, size: Size, deal: Deal, grade: Option<Grade>) -> Setup<M> {
        let seed = self.next_seed;
        self.next_seed = deal::next_seed(seed);
        Setup::dealt(size, deal, grade, seed)
    }

    /// Has the game in hand stored, and makes it the current one again.
    pub fn leave_the_game(&mut self) {
        self.save_at_once();
        if self.fresh.is_some() {
            self.fresh = None;
            self.game_changed();
        }
    }
}

/// What only the activities may do, so that they alone decide what is fair.
impl<M: Memory> Profile<M> {
    /// The current game: the fresh one, or else the one in hand.
    pub(in crate::activity) fn game(&self) -> Option<&Game<M>> {
        self.fresh.as_ref().or(self.kept.in_hand.as_ref())
    }

    fn change_game(&mut self, due: Due) -> Option<&mut Game<M>> {
        self.unsaved.by(due);
        self.fresh.as_mut().or(self.kept.in_hand.as_mut())
    }

    pub(in crate::activity) fn score(&self) -> Option<Score> {
        self.score
    }

    /// Makes a new game the current one.
    pub(in crate::activity) fn begin(&mut self, setup: Setup<M>) -> Result<(), BoardError> {
        self.make_current(setup)?.open_start();
        self.game_changed();
        self.count_if_over();
        Ok(())
    }

    fn make_current(&mut self, mut setup: Setup<M>) -> Result<&mut Game<M>, BoardError> {
        let shape = setup.size.shape();
        if !fits::<M>(shape) {
            return Err(BoardError::TooLarge);
        }
        // A deal that has its mines already comes from a game that has been played.
        setup.practice |= setup.is_dealt() && setup.origin != Origin::Loaded;
        setup.start = setup.start.filter(|&start| shape.contains(start));
        self.mark_assisted_if_in_hand(&setup);
        self.unsaved.by(Due::AfterShowing);
        let newest = self.kept.in_hand.as_ref().map(|game| &game.record);
        let revision = newest.map_or(0, |record| record.revision.wrapping_add(1));
        let slot = if self.kept.in_hand.as_ref().is_some_and(Game::is_under_way) {
            &mut self.fresh
        } else {
            &mut self.kept.in_hand
        };
        Game::begin(slot, revision, setup)
    }

    /// Makes a practice game the current one, from where another stood after `moves`. `None`
    /// stands for the last finished game.
    pub(in crate::activity) fn begin_within(
        &mut self,
        record: Option<&Record<M>>,
        moves: usize,
    ) -> Result<(), BoardError> {
        let played = record.or(self.last_game()).ok_or(BoardError::Empty)?;
        let start = played.setup.safe_start().or(played.start());
        self.make_current(Setup { start, ..played.setup.again() })?;
        // Both are looked up again, since the device's stack has no room for a copy of the log.
        let game = self.fresh.as_mut().or(self.kept.in_hand.as_mut());
        if let (Some(game), Some(played)) = (game, record.or(self.kept.last.record.as_ref())) {
            game.set_up(&played.log, moves);
        }
        self.game_changed();
        Ok(())
    }

    /// Lays the current game's mines.
    pub(in crate::activity) fn lay(
        &mut self,
        mines: &mut dyn Iterator<Item = Cell>,
        start: Cell,
    ) -> Result<(), BoardError> {
        self.change_game(Due::WithTheMoves).map_or(Ok(()), |game| game.lay(mines, start))
    }

    /// Makes a move in the current game, and says whether it changed the board.
    pub(in crate::activity) fn play(&mut self, action: Move) -> bool {
        let Some(game) = self.change_game(Due::WithTheMoves) else { return false };
        let (revision, was_under_way) = (game.record.revision, game.is_under_way());
        let changed = game.play(action);
        let goes_on = changed && game.is_under_way();
        // A log that was condensed is saved whole, which the reserve at power-off has no room for.
        if game.record.revision != revision {
            self.save_at_once();
        }
        if goes_on {
            self.unsaved.raise(if was_under_way { Stake::Move } else { Stake::Deed });
        }
        if self.fresh.as_ref().is_some_and(|fresh| fresh.record.progress.started) {
            self.take_fresh_game_in_hand();
        }
        if changed {
            self.game_changed();
            self.count_if_over();
        }
        changed
    }

    fn take_fresh_game_in_hand(&mut self) {
        let (Some(old), Some(fresh)) = (&self.kept.in_hand, &mut self.fresh) else { return };
        fresh.record.revision = old.record.revision.wrapping_add(1);
        if old.is_at_stake() {
            self.kept.stats.count(old.setup(), Outcome::Lost);
            self.kept.history.keep(old, &old.score());
        }
        core::mem::swap(&mut self.kept.in_hand, &mut self.fresh);
        self.fresh = None;
        self.unsaved.by(Due::BeforeAResult);
    }

    /// The result and the finished game go into one save, so that neither exists without the other.
    fn count_if_over(&mut self) {
        let current = self.fresh.as_ref().or(self.kept.in_hand.as_ref());
        let (Some(game), Some(score)) = (current, self.score) else { return };
        let outcome = match game.state() {
            State::Won => Outcome::Won(game.can_set_records().then_some(score)),
            _ => Outcome::Lost,
        };
        if !game.setup().practice {
            self.kept.stats.count(game.setup(), outcome);
            self.kept.history.keep(game, &score);
        }
        self.kept.last.keep(&game.record);
        self.unsaved.raise(Stake::Deed);
        self.unsaved.by(Due::BeforeAResult);
    }

    pub(super) fn game_changed(&mut self) {
        self.game_serial = self.game_serial.wrapping_add(1);
        self.update_score();
    }

    pub(super) fn update_score(&mut self) {
        self.score = self.game().filter(|game| game.state().is_over()).map(Game::score);
    }

    /// Says whether the clock shows another second.
    pub(in crate::activity) fn run_clock(&mut self, ms: u32) -> bool {
        let Some(game) = self.change_game(Due::WithTheClock) else { return false };
        let second = game.record.progress.elapsed_ms / 1000;
        game.pass_time(ms);
        game.record.progress.elapsed_ms / 1000 != second
    }

    pub(in crate::activity) fn set_flag_mode(&mut self, on: bool) {
        if let Some(game) = self.change_game(Due::WithTheMoves) {
            game.record.progress.flag_mode = on;
        }
    }

    pub(in crate::activity) fn mark_assisted(&mut self) {
        if self.game().is_some_and(|game| !game.record.progress.assisted)
            && let Some(game) = self.change_game(Due::BeforeHelp)
        {
            game.record.progress.assisted = true;
        }
    }

    /// To practise on a copy of the game in hand, or to review one, is help with that game.
    pub(in crate::activity) fn mark_assisted_if_in_hand(&mut self, copy: &Setup<M>) {
        if let Some(game) = &mut self.kept.in_hand
            && game.is_at_stake()
            && matches!(game.setup().origin, Origin::Dealt(_))
            && game.setup().mines == copy.mines
        {
            game.record.progress.assisted = true;
            self.unsaved.by(Due::BeforeHelp);
        }
    }

    /// Has a game that is not dealt yet use another deal.
    pub(in crate::activity) fn change_deal(&mut self, deal: Deal) {
        if let Some(game) = self.change_game(Due::AfterShowing) {
            game.change_deal(deal);
        }
    }

    pub(in crate::activity) fn take_back(&mut self) {
        if let Some(game) = self.change_game(Due::AfterShowing) {
            game.take_back();
        }
        self.game_changed();
    }
}
