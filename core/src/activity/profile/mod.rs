//! What the player has: settings, statistics and games. Every change goes through here, so that
//! each result is counted once and each change sets its own deadline for saving.

mod card;
mod saving;

use card::Restore;
pub(crate) use card::Standing;

use crate::activity::game::{Game, Origin, Record, Score, Setup};
use crate::activity::history::History;
use crate::activity::mastery::Mastery;
use crate::activity::settings::{Overrides, Settings};
use crate::activity::stats::{Outcome, Stats};
use crate::handheld::store::{Journal, Saved, Urgency};
use crate::logic::deal::{self, Deal, Grade};
use crate::logic::memory::Fixed;
use crate::logic::rules::{BoardError, Cell, Move, Size, State};
use crate::logic::solver::Solver;
use crate::logic::teach::Lesson;

/// A flat battery may cost ten seconds of moves; this leaves a margin for the write itself.
const MOVES_SAVED_WITHIN_MS: u32 = 9000;
/// A clock that runs with no move made is saved this often.
const CLOCK_SAVED_WITHIN_MS: u32 = 60_000;
/// Late enough that the new screen is drawn first.
const NEW_GAME_SAVED_WITHIN_MS: u32 = 50;

/// What was last entered for a numbered game. It is not saved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Keypad {
    pub number: Option<u32>,
    /// How often the size has been changed.
    pub size_turn: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub keypad: Keypad,
    /// The move that the replay is at, to come back to after a lesson. It is not saved.
    pub replay_at: Option<usize>,
    saved: Saved,
    /// A new game that has not replaced the one in hand, since that is under way and this one has
    /// had no dig. It is never saved.
    fresh: Option<Game>,
    /// Of the current game, if it is over. It is kept, as working it out would slow a redraw.
    score: Option<Score>,
    journal: Journal,
    /// The milliseconds until the next save, and how urgent it is.
    due: Option<(u32, Urgency)>,
    /// What is about to show must be saved first.
    must_save_first: bool,
    card: Standing,
    restore: Option<Restore>,
    /// Since the state was read.
    has_done_a_deed: bool,
    /// The latest deed was done while no card followed.
    has_left_the_card_behind: bool,
    /// A replay from a file. Only a desktop can load one, so the device sets no memory aside.
    #[cfg(feature = "alloc")]
    watched: Option<alloc::boxed::Box<Record>>,
    next_seed: u64,
    puzzles_made: u64,
    /// The settings in force: the saved ones, but for what a front end has overridden.
    settings: Settings,
    /// Kept in case the saves are loaded after them.
    overrides: Overrides,
}

/// Settings, lessons and statistics.
impl Profile {
    #[inline(always)] // So that the device builds it in place.
    pub fn new(seed: u64) -> Self {
        Self {
            keypad: Keypad::default(),
            replay_at: None,
            saved: Saved::default(),
            fresh: None,
            score: None,
            journal: Journal::default(),
            due: None,
            must_save_first: false,
            card: Standing::NoSlot,
            restore: None,
            has_done_a_deed: false,
            has_left_the_card_behind: false,
            #[cfg(feature = "alloc")]
            watched: None,
            next_seed: seed,
            puzzles_made: 0,
            settings: Settings::default(),
            overrides: Overrides::default(),
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn change_settings(&mut self, change: &dyn Fn(&mut Settings)) {
        change(&mut self.settings);
        change(&mut self.saved.settings);
        self.save_at_once();
    }

    /// An override holds until the player changes that setting, and is never saved.
    pub fn override_settings(&mut self, overrides: Overrides) {
        self.overrides = overrides.or(self.overrides);
        overrides.apply(&mut self.settings);
    }

    pub fn stir(&mut self, noise: u32) {
        self.next_seed = deal::next_seed(self.next_seed ^ u64::from(noise));
    }

    /// A seed for a puzzle. It leaves the boards to come as they are.
    pub fn puzzle_seed(&mut self) -> u64 {
        self.puzzles_made += 1;
        deal::next_seed(self.next_seed ^ self.puzzles_made << 32)
    }

    pub fn mastery(&self) -> &Mastery {
        &self.saved.mastery
    }

    pub fn set_run(&mut self, lesson: Lesson, run: u8) {
        self.saved.mastery.set_run(lesson, run);
        self.add_deed();
        self.save_now(Urgency::Result);
    }

    pub fn stats(&self) -> &Stats {
        &self.saved.stats
    }

    pub fn history(&self) -> &History {
        &self.saved.history
    }

    /// Finds the cause of the newest loss, if that is still to do.
    pub fn judge_last_loss(&mut self, solver: &mut Solver<Fixed>) {
        if self.saved.history.awaits_verdict() && !self.is_restoring() {
            self.saved.judge_last_loss(solver);
            self.save_at_once();
        }
    }

    pub fn reset_stats(&mut self) {
        self.saved.stats.reset();
        self.saved.history.clear();
        self.add_deed();
        // A card that is out may be another player's only copy of them.
        if !self.card_follows() {
            self.saved.lineage.disown_the_past();
        }
        self.save_within(0);
    }
}

/// Games.
impl Profile {
    /// The current game: the fresh one, or else the one in hand.
    pub fn game(&self) -> Option<&Game> {
        self.fresh.as_ref().or(self.saved.in_hand.as_ref())
    }

    /// The current game, to be saved within `ms`.
    fn change_game(&mut self, ms: u32) -> Option<&mut Game> {
        self.save_within(ms);
        self.fresh.as_mut().or(self.saved.in_hand.as_mut())
    }

    pub fn score(&self) -> Option<Score> {
        self.score
    }

    pub fn last_game(&self) -> Option<&Record> {
        self.saved.last_game()
    }

    /// Has replays show this game, until the menu or a new game.
    #[cfg(feature = "alloc")]
    pub fn watch(&mut self, record: Record) {
        self.watched = Some(record.into());
    }

    /// The game that a replay shows.
    pub fn replayed(&self) -> Option<&Record> {
        #[cfg(feature = "alloc")]
        if let Some(record) = &self.watched {
            return Some(record);
        }
        self.last_game()
    }

    /// Makes a practice game the current one, from where the replayed one stood after `moves`.
    #[inline(never)] // The copy of the log is on the stack only meanwhile.
    pub fn begin_within_replay(&mut self, moves: usize) {
        let Some(record) = self.replayed() else { return };
        let (start, setup) = (record.setup.safe_start().or(record.start()), record.setup);
        let log = record.log.clone();
        self.begin(Setup { start, prelude: 0, practice: true, ..setup });
        if let Some(game) = self.change_game(NEW_GAME_SAVED_WITHIN_MS) {
            game.set_up(&log, moves);
        }
    }

    /// Whether a dig in the current game would count another as lost.
    pub fn dig_would_forfeit(&self) -> bool {
        let takes_digs = self.fresh.as_ref().is_some_and(|fresh| !fresh.state().is_over());
        takes_digs && self.saved.in_hand.as_ref().is_some_and(Game::is_at_stake)
    }

    /// The size last played.
    pub fn last_size(&self) -> Option<Size> {
        self.game().map(|game| game.record.size())
    }

    /// The set-up of a new game of this size, by the settings.
    pub fn next_setup(&mut self, size: Size) -> Setup {
        self.dealt_setup(size, self.settings.deal, self.settings.grade_in_force())
    }

    pub fn dealt_setup(&mut self, size: Size, deal: Deal, grade: Option<Grade>) -> Setup {
        let seed = self.next_seed;
        self.next_seed = deal::next_seed(seed);
        Setup { grade, ..Setup::new(size, Origin::Dealt(deal), seed) }
    }

    /// Makes a new game the current one.
    pub fn begin(&mut self, setup: Setup) {
        #[cfg(feature = "alloc")]
        self.watched.take();
        let newest = self.saved.in_hand.as_ref().map(|game| &game.record);
        let revision = newest.map_or(0, |record| record.revision.wrapping_add(1));
        let slot = if self.saved.in_hand.as_ref().is_some_and(Game::is_under_way) {
            &mut self.fresh
        } else {
            &mut self.saved.in_hand
        };
        let Ok(game) = Game::begin(slot, revision, setup) else { return };
        game.open_start();
        self.save_within(NEW_GAME_SAVED_WITHIN_MS);
        self.finish_if_over();
    }

    /// Saves the game in hand, and makes it the current one again.
    pub fn leave_the_game(&mut self) {
        self.save_at_once();
        #[cfg(feature = "alloc")]
        self.watched.take();
        if self.fresh.is_some() {
            self.fresh = None;
            self.score = None;
        }
    }

    /// Lays the current game's mines.
    pub fn lay(
        &mut self,
        mines: &mut dyn Iterator<Item = Cell>,
        start: Cell,
    ) -> Result<(), BoardError> {
        self.change_game(MOVES_SAVED_WITHIN_MS).map_or(Ok(()), |game| game.lay(mines, start))
    }

    /// Makes a move in the current game, and says whether it changed the board.
    pub fn play(&mut self, action: Move) -> bool {
        let Some(game) = self.change_game(MOVES_SAVED_WITHIN_MS) else { return false };
        let (revision, was_under_way) = (game.record.revision, game.is_under_way());
        let changed = game.play(action);
        let goes_on = changed && game.is_under_way();
        // A log that was condensed is saved whole, which the reserve at power-off has no room for.
        if game.record.revision != revision {
            self.save_within(0);
        }
        // Moves that no card follows must not be wound back by one, and one deed covers them all.
        if goes_on && !(was_under_way && (self.card_follows() || self.has_left_the_card_behind)) {
            self.add_deed();
        }
        if self.fresh.as_ref().is_some_and(|fresh| fresh.record.progress.started) {
            self.take_fresh_game_in_hand();
        }
        if changed {
            self.finish_if_over();
        }
        changed
    }

    fn take_fresh_game_in_hand(&mut self) {
        let (Some(old), Some(fresh)) = (&self.saved.in_hand, &mut self.fresh) else { return };
        fresh.record.revision = old.record.revision.wrapping_add(1);
        if old.is_at_stake() {
            self.saved.stats.count(old.setup(), Outcome::Lost);
            self.saved.history.keep(old, &old.score());
            self.add_deed();
        }
        core::mem::swap(&mut self.saved.in_hand, &mut self.fresh);
        self.fresh = None;
        self.save_now(Urgency::Result);
    }

    /// The result and the finished game go into one save, so that neither exists without the other.
    fn finish_if_over(&mut self) {
        self.update_score();
        let current = self.fresh.as_ref().or(self.saved.in_hand.as_ref());
        let (Some(game), Some(score)) = (current, self.score) else { return };
        let outcome = match game.state() {
            State::Won => Outcome::Won(game.can_set_records().then_some(score)),
            _ => Outcome::Lost,
        };
        if !game.setup().practice {
            self.saved.stats.count(game.setup(), outcome);
            self.saved.history.keep(game, &score);
        }
        self.saved.last.keep(&game.record);
        self.add_deed();
        self.save_now(Urgency::Result);
    }

    fn update_score(&mut self) {
        self.score = self.game().filter(|game| game.state().is_over()).map(Game::score);
    }

    /// Says whether the clock shows another second.
    pub fn run_clock(&mut self, ms: u32) -> bool {
        let Some(game) = self.change_game(CLOCK_SAVED_WITHIN_MS) else { return false };
        let second = game.record.progress.elapsed_ms / 1000;
        game.pass_time(ms);
        game.record.progress.elapsed_ms / 1000 != second
    }

    pub fn set_flag_mode(&mut self, on: bool) {
        if let Some(game) = self.change_game(MOVES_SAVED_WITHIN_MS) {
            game.record.progress.flag_mode = on;
        }
    }

    /// Saved before the help shows, so that a cut cannot turn help into a record.
    pub fn mark_assisted(&mut self) {
        if self.game().is_some_and(|game| !game.record.progress.assisted)
            && let Some(game) = self.change_game(0)
        {
            game.record.progress.assisted = true;
            self.must_save_first = true;
        }
    }

    /// Has a game that is not dealt yet use another deal.
    pub fn change_deal(&mut self, deal: Deal) {
        if let Some(game) = self.change_game(NEW_GAME_SAVED_WITHIN_MS) {
            game.change_deal(deal);
        }
    }

    pub fn take_back(&mut self) {
        if let Some(game) = self.change_game(NEW_GAME_SAVED_WITHIN_MS) {
            game.take_back();
        }
        self.update_score();
    }
}
