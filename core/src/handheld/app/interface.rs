//! `App`: the router, as front ends see it.

use core::borrow::BorrowMut;

use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::prelude::DrawTarget;
use embedded_graphics::primitives::Rectangle;
use embedded_storage::nor_flash::{NorFlash, ReadNorFlash};

use super::router::Router;
use super::scene::BoardScene;
use crate::activity::game::{Record, Setup};
use crate::activity::settings::{Overrides, Pointer};
use crate::handheld::input::{Gesture, Input};
use crate::handheld::pages::Next;
use crate::handheld::paint::Painter;
use crate::handheld::sound::Tone;
use crate::handheld::store::Health;
use crate::handheld::store::checksum::Checksum;
use crate::logic::deal::{Deal, Grade};
use crate::logic::memory::{Fixed, Memory};
use crate::logic::rules::{Cell, Layout, Shape};
use crate::logic::solver::Solver;

/// Erasing takes long enough to delay a tap, so it waits for this long a lull.
const LULL_MS: u64 = 1000;
const LULL_IN_PLAY_MS: u64 = 4000;

/// A board does not fit the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a {0} board does not fit the screen, which holds up to 30x20")]
pub struct TooLargeToShow(Shape);

/// The game. It needs no heap, but is about 64 KiB large, of which the solver `S` is half.
#[derive(Clone, Debug)]
pub struct App<S = Solver<Fixed>> {
    pub(super) router: Router,
    solver: S,
}

impl App {
    /// The game at its title, at time 0. The seed deals the first board.
    #[inline(always)] // So that a device builds it in place, and not on its small stack.
    pub fn new(seed: u64) -> Self {
        Self { router: Router::new(seed), solver: Solver::default() }
    }
}

impl<'a> App<&'a mut Solver<Fixed>> {
    /// Like [`App::new`], for a chip whose RAM is in two banks: the solver lies elsewhere.
    #[inline(always)]
    pub fn with_solver(seed: u64, solver: &'a mut Solver<Fixed>) -> Self {
        Self { router: Router::new(seed), solver }
    }
}

/// What a front end's loop calls, in this order.
impl<S: BorrowMut<Solver<Fixed>>> App<S> {
    /// Takes one input. `now_ms` is the time since the start, and never goes back.
    pub fn update(&mut self, input: Input, now_ms: u64) {
        self.router.update(input, now_ms, self.solver.borrow_mut());
    }

    /// Does whatever saving is due. Call it after [`App::update`] and before [`App::paint`], so
    /// that a result is durable by the time it shows.
    pub fn persist(&mut self, flash: &mut impl NorFlash) {
        if self.is_in_a_lull() {
            self.router.keeper.use_a_lull();
        }
        let (may_tidy, keeper) = (self.may_tidy(), &mut self.router.keeper);
        keeper.persist(flash, may_tidy);
        let fails = keeper.saving_fails();
        if fails != self.router.shell.shows_failure {
            self.report(if fails { Health::Failed } else { Health::Sound });
        }
    }

    /// For the project's own firmware. Unless this holds, as it does for a result, the use of help
    /// and power-off, `persist` can wait until after `paint`.
    #[doc(hidden)]
    pub fn must_save_first(&self) -> bool {
        self.router.keeper.must_save_first()
    }

    /// Draws what has changed on a 320x240 display, and says whether anything had.
    pub fn paint<D: DrawTarget<Color = Rgb666>>(
        &mut self,
        painter: &mut Painter,
        display: &mut D,
    ) -> Result<bool, D::Error> {
        painter.paint(&self.router.view.picture, display)
    }

    /// The next note. Ask when the last one has ended.
    pub fn next_tone(&mut self) -> Option<Tone> {
        self.router.shell.speaker.next_tone()
    }

    /// Whether an update is wanted within 10 ms. Otherwise one every 100 ms is enough.
    pub fn is_busy(&self) -> bool {
        self.router.is_busy() || self.may_tidy()
    }

    /// Whether the game has switched off. Cut the power after one more [`App::persist`].
    pub fn is_off(&self) -> bool {
        self.router.shell.is_off
    }

    fn may_tidy(&self) -> bool {
        !self.is_off() && self.router.keeper.wants_tidying(self.is_in_a_lull())
    }

    fn is_in_a_lull(&self) -> bool {
        let lull = if self.router.clock_runs() { LULL_IN_PLAY_MS } else { LULL_MS };
        self.router.shell.touch.is_none() && self.router.shell.idle_ms() >= lull
    }
}

/// Setting the game up, and what comes from outside.
impl<S: BorrowMut<Solver<Fixed>>> App<S> {
    /// Reads the saves. Call it once, before any input; until then nothing is written.
    pub fn load(&mut self, flash: &mut impl ReadNorFlash) -> Health {
        let health = self.router.keeper.load(flash);
        self.report(health);
        health
    }

    /// For the project's own firmware, before any input. Unless these words have this CRC-32, the
    /// parts whose code they are stay closed.
    #[doc(hidden)]
    pub fn check_cold_code(&mut self, words: impl Iterator<Item = u32>, crc: u32) {
        let mut checksum = Checksum::new();
        words.for_each(|word| checksum.update(&word.to_le_bytes()));
        self.router.shell.lacks_cold_code = checksum.finalize() != crc;
        self.solver.borrow_mut().lacks_cold_code = self.router.shell.lacks_cold_code;
    }

    /// Tells the player of trouble with the saves. Unless it is only damage, a sign stays on
    /// screen until a save succeeds.
    pub fn report(&mut self, health: Health) {
        if matches!(health, Health::Newer | Health::Failed) {
            self.router.keeper.mark_saving_failed();
        }
        self.router.shell.shows_failure = self.router.keeper.saving_fails();
        match health {
            Health::Damaged => {
                self.tell("The saved data was damaged. All that could be read has been kept.")
            }
            Health::Newer => self.tell(
                "The saves are from a newer version. They are left alone, and nothing is saved.",
            ),
            Health::Failed if !self.router.shell.told_of_failure => {
                self.router.shell.told_of_failure = true;
                self.tell(
                    "Saving does not work. You can play, but switching off loses what you played.",
                );
            }
            Health::Failed | Health::Sound => self.router.redraw(),
        }
    }

    /// Uses this deal in place of the saved setting, until the player chooses one.
    /// Its saves have no place for `safe-cell`, which it takes for a safe start.
    pub fn override_deal(&mut self, deal: Deal) {
        #[cfg(feature = "alloc")]
        let deal = if deal == Deal::SafeCell { Deal::SafeStart } else { deal };
        self.override_settings(Overrides { deal: Some(deal), ..Overrides::default() });
    }

    /// Deals no-guess boards of this grade, whatever is saved, until the player chooses otherwise.
    pub fn override_grade(&mut self, grade: Grade) {
        let (deal, grade) = (Some(Deal::NoGuess), Some(grade));
        self.override_settings(Overrides { deal, grade, ..Overrides::default() });
    }

    /// Uses this pointer in place of the saved setting, until the player chooses one.
    pub fn override_pointer(&mut self, pointer: Pointer) {
        self.override_settings(Overrides { pointer: Some(pointer), ..Overrides::default() });
    }

    fn override_settings(&mut self, overrides: Overrides) {
        self.router.keeper.profile_mut().override_settings(overrides);
        self.router.redraw();
    }

    /// Has the game switch off after 15 minutes without a touch.
    pub fn switch_off_when_idle(&mut self) {
        self.router.shell.switches_off_when_idle = true;
    }

    /// Mixes noise into the seed of the next game.
    pub fn stir(&mut self, noise: u32) {
        self.router.keeper.profile_mut().stir(noise);
    }

    /// Shows a message of up to about 100 characters, until the player's next move or button.
    pub fn tell(&mut self, message: &str) {
        self.router.shell.tell(&message);
        let next = self.router.gesture(Gesture::Notice, self.solver.borrow_mut());
        self.follow(next);
    }

    /// Like [`App::board`], for a board that the player is to be given. In mid-game that is help,
    /// and the screen says so. Call [`App::persist`] before the player gets it.
    #[doc(hidden)]
    pub fn share_board(&mut self) -> Option<(&Layout<Fixed>, Option<Cell>)> {
        self.router.with_page(self.solver.borrow_mut(), |page, cx| page.share(cx));
        self.router.redraw();
        self.board()
    }

    /// Starts a game on this board, with `start` open. It counts, but sets no record.
    pub fn play_board(
        &mut self,
        layout: &Layout<impl Memory>,
        start: Option<Cell>,
    ) -> Result<(), TooLargeToShow> {
        let setup = Setup::loaded(layout, start).ok_or(TooLargeToShow(layout.shape()))?;
        let next = self.router.with_page(self.solver.borrow_mut(), |_, cx| cx.begin(&setup));
        self.follow(next);
        Ok(())
    }

    /// Plays back `moves`, each with its time in milliseconds. The game in hand is left alone.
    #[cfg(feature = "alloc")]
    pub fn watch_replay(
        &mut self,
        layout: &Layout<impl Memory>,
        moves: impl IntoIterator<Item = (u32, crate::logic::rules::Move)>,
    ) -> Result<(), TooLargeToShow> {
        self.watch(layout, moves, true)
    }

    /// Like [`App::watch_replay`]. Moves that may have been misread should not be judged.
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    pub fn watch(
        &mut self,
        layout: &Layout<impl Memory>,
        moves: impl IntoIterator<Item = (u32, crate::logic::rules::Move)>,
        is_judged: bool,
    ) -> Result<(), TooLargeToShow> {
        let too_large = TooLargeToShow(layout.shape());
        let setup = Setup::loaded(layout, None).ok_or(too_large)?;
        let record = Record::of_moves(setup, moves).ok_or(too_large)?;
        self.follow(Next::Go(crate::handheld::pages::Route::Menu));
        self.router.shell.watched =
            Some(crate::handheld::shell::Watched { record, is_judged }.into());
        self.follow(Next::Go(crate::handheld::pages::Route::Replay));
        Ok(())
    }

    fn follow(&mut self, next: Next) {
        self.router.follow(next, self.solver.borrow_mut());
        self.router.redraw();
    }
}

/// What is on screen, for scripts and tests.
impl<S> App<S> {
    /// The name of the screen, such as `menu` or `game`.
    pub fn screen_name(&self) -> &'static str {
        self.router.view.picture.name
    }

    /// Every string on screen.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let view = &self.router.view;
        view.texts.iter().map(|&span| view.picture.text(span))
    }

    /// Every button that can be pressed, with its label.
    pub fn buttons(&self) -> impl Iterator<Item = (&'static str, Rectangle)> {
        self.router.view.buttons.iter().map(|button| (button.label, button.rect.into()))
    }

    /// The board, if one shows.
    pub fn board_scene(&self) -> Option<BoardScene<'_>> {
        BoardScene::of(&self.router.view)
    }

    /// The board on screen and its start cell if that is safe, once its mines are laid.
    pub fn board(&self) -> Option<(&Layout<Fixed>, Option<Cell>)> {
        self.router.page.layout(self.router.profile())
    }

    /// The last finished game, practice too.
    pub fn last_game(&self) -> Option<&Record> {
        self.router.profile().last_game()
    }

    #[cfg(test)]
    pub(crate) fn view(&self) -> &crate::handheld::view::View {
        &self.router.view
    }

    #[cfg(test)]
    pub(crate) fn card(&self) -> crate::handheld::sd::Standing {
        self.router.keeper.card()
    }

    #[cfg(test)]
    pub(crate) fn profile(&mut self) -> &mut crate::activity::profile::Profile {
        self.router.keeper.profile_mut()
    }

    #[cfg(test)]
    pub(crate) fn keeper(&mut self) -> &mut crate::handheld::keeper::Keeper {
        &mut self.router.keeper
    }

    #[cfg(test)]
    pub(crate) fn saved(&self) -> &crate::handheld::store::Saved {
        &self.router.keeper.saved
    }
}
