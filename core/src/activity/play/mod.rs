//! A game: dealing, moves, help, the pause and the result. The game itself is the profile's
//! current one.

mod status;

use core::task::Poll;

pub use status::{Phase, PlayMessage, PlayStatus, Praise, Tip};

use super::context::{Busy, Context, Event, Notice, Offer, Refusal};
use super::game::Game;
use super::help::{Help, HelpAction};
use super::profile::Profile;
use super::scene::{Pick, cells_to_flag};
use crate::logic::deal::{Deal, DealError, SteppedDeal};
use crate::logic::memory::Memory;
use crate::logic::rules::{Cell, Layout, Move, State};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayAction {
    Pick(Pick),
    Help(HelpAction),
    /// Whether a tap flags.
    FlagMode(bool),
    Pause,
    Resume,
    CancelDeal,
    /// Deals this way, as no board was found the other.
    DealInstead(Deal),
    /// A new board of the same size.
    Again,
    /// The same board, as practice.
    Retry,
    /// Undoes the fatal move. What follows is practice.
    TakeBack,
    /// Shows the answer to a loss, where that is held back.
    ShowAnswer,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one, and no heap")]
enum Stage {
    /// The board shows. It takes moves until the game is over.
    Live,
    /// For a first dig on that cell.
    Dealing(SteppedDeal, Cell),
    NoDeal(DealError, Cell),
    Paused,
}

#[derive(Clone, Debug)]
pub struct Play<M: Memory> {
    stage: Stage,
    help: Help<M>,
    /// The position that the stage and the help belong to. With another, they count for nothing.
    game_serial: u32,
    holds_answers_back: bool,
    answer_was_asked_for: bool,
}

impl<M: Memory> Play<M> {
    #[inline(always)] // So that the device builds it in place.
    pub fn new(profile: &Profile<M>) -> Self {
        Self {
            stage: Stage::Live,
            help: Help::new(),
            game_serial: profile.game_serial,
            holds_answers_back: false,
            answer_was_asked_for: false,
        }
    }

    /// After a loss that logic could have avoided, it shows neither the proof nor the mines until
    /// they are asked for, so that the player can find the mistake.
    pub fn holding_answers_back(self) -> Self {
        Self { holds_answers_back: true, ..self }
    }

    pub fn offers(&self, action: PlayAction, profile: &Profile<M>) -> Offer {
        let Some(game) = profile.game() else { return Offer::Hidden };
        let (phase, help) = (self.phase(profile), self.help(profile));
        let is_live = matches!(phase, Phase::Live);
        let (is_open, is_over) = (is_live && !game.state().is_over(), game.state().is_over());
        match action {
            PlayAction::Pick(_) | PlayAction::Pause => Offer::shown_if(is_open),
            PlayAction::Help(action) if is_live => match (help, action) {
                (Some(help), _) => help.offers(action, Offer::shown_if(is_open)),
                (None, HelpAction::Hint(_) | HelpAction::Odds) => Offer::shown_if(is_open),
                (None, _) => Offer::Hidden,
            },
            PlayAction::Help(_) => Offer::Hidden,
            PlayAction::FlagMode(on) => {
                Offer::shown_if(is_open).selected_if(game.record.progress.flag_mode == on)
            }
            PlayAction::Resume => Offer::shown_if(matches!(phase, Phase::Paused)),
            PlayAction::CancelDeal => {
                Offer::shown_if(matches!(phase, Phase::Dealing { .. } | Phase::NoDeal(_)))
            }
            PlayAction::DealInstead(deal) => Offer::shown_if(phase.other_deal() == Some(deal)),
            PlayAction::Again => Offer::Enabled,
            PlayAction::Retry => Offer::shown_if(is_over),
            PlayAction::TakeBack => {
                Offer::shown_if(game.state() == State::Lost).enabled_if(game.can_take_back())
            }
            PlayAction::ShowAnswer => Offer::shown_if(self.hides_the_answer(profile)),
        }
    }

    pub fn act(&mut self, action: PlayAction, cx: &mut Context<'_, M>) -> Result<(), Refusal> {
        self.catch_up(cx.profile);
        self.offers(action, cx.profile).or_refuse()?;
        // Its moves may be replaced next.
        cx.profile.judge_last_loss(cx.solver);
        let game = cx.profile.game().ok_or(Refusal::NotOffered)?;
        match action {
            PlayAction::Pick(pick) => self.pick(pick, cx)?,
            PlayAction::Help(action) => {
                let knowledge = game.record.knowledge(&game.board);
                self.help.act(action, knowledge, cx.solver, &mut cx.events);
                if !game.state().is_over() && self.help.is_helping() {
                    cx.profile.mark_assisted();
                }
            }
            PlayAction::FlagMode(on) => cx.profile.set_flag_mode(on),
            PlayAction::Pause => {
                self.stage = Stage::Paused;
                cx.profile.save_at_once();
            }
            PlayAction::Resume | PlayAction::CancelDeal => self.stage = Stage::Live,
            PlayAction::DealInstead(deal) => {
                let Stage::NoDeal(_, start) = self.stage else { return Err(Refusal::NotOffered) };
                cx.profile.change_deal(deal);
                self.make_move(Move::Dig(start), cx)?;
            }
            PlayAction::Again => {
                let setup = cx.profile.next_setup(game.record.size());
                cx.begin(setup)?;
            }
            PlayAction::Retry => cx.begin(game.setup().again())?,
            PlayAction::TakeBack => self.take_back(cx),
            PlayAction::ShowAnswer => {
                self.answer_was_asked_for = true;
                cx.events.add(Event::Marked);
            }
        }
        self.catch_up(cx.profile);
        Ok(())
    }

    /// Runs the clock, and then does a little of any work.
    pub fn tick(&mut self, ms: u32, cx: &mut Context<'_, M>) -> Busy {
        self.run_clock(ms, cx);
        self.work(cx);
        self.busy(cx.profile)
    }

    /// The first half of a tick. It belongs before an action, which is timed by it.
    pub fn run_clock(&mut self, ms: u32, cx: &mut Context<'_, M>) {
        if self.clock_runs(cx.profile) && cx.profile.run_clock(ms) {
            cx.events.add(Event::Advanced);
        }
    }

    /// The second half: it deals a little further, or judges a loss. A slow machine may put that
    /// off until the explosion is drawn.
    pub fn work(&mut self, cx: &mut Context<'_, M>) {
        self.catch_up(cx.profile);
        match self.stage {
            Stage::Dealing(..) => self.go_on_dealing(cx),
            _ => self.judge(cx),
        }
    }

    pub fn busy(&self, profile: &Profile<M>) -> Busy {
        Busy::when(
            matches!(self.phase(profile), Phase::Dealing { .. }) || self.awaits_verdict(profile),
        )
    }

    pub fn clock_runs(&self, profile: &Profile<M>) -> bool {
        matches!(self.phase(profile), Phase::Live) && profile.game().is_some_and(Game::is_under_way)
    }

    /// The mines and a safe start cell, to pass the board on. In mid-game that counts as help.
    /// `None` until the mines are laid.
    pub fn share<'a>(&self, cx: &'a mut Context<'_, M>) -> Option<(&'a Layout<M>, Option<Cell>)> {
        let game = cx.profile.game().filter(|game| game.is_dealt())?;
        if !game.state().is_over() && !game.setup().practice {
            cx.profile.mark_assisted();
            cx.events.add(Event::Told(Notice::SharingIsHelp));
        }
        Self::peek(cx.profile)
    }

    /// Only for `App::board`, which was released before sharing counted as help.
    pub(crate) fn peek(profile: &Profile<M>) -> Option<(&Layout<M>, Option<Cell>)> {
        let game = profile.game().filter(|game| game.is_dealt())?;
        Some((game.board.layout(), game.setup().safe_start()))
    }

    /// Starts over if another game has become the current one, or another `Play` has made a move.
    fn catch_up(&mut self, profile: &Profile<M>) {
        if self.game_serial != profile.game_serial {
            self.game_serial = profile.game_serial;
            self.stage = Stage::Live;
            self.help.reset();
            self.answer_was_asked_for = false;
        }
    }

    fn pick(&mut self, pick: Pick, cx: &mut Context<'_, M>) -> Result<(), Refusal> {
        let game = cx.profile.game().ok_or(Refusal::NotOffered)?;
        #[cfg(feature = "alloc")]
        if self.help.mark_with_the_pencil(pick.cell(), game.record.knowledge(&game.board).position)
        {
            cx.events.add(Event::Marked);
            return Ok(());
        }
        let action = pick.as_move(&game.board, game.record.progress.flag_mode);
        let cells = match action {
            Move::Flag(cell) => cells_to_flag(&game.board, cell, cx.profile.settings()),
            _ => heapless::Vec::new(),
        };
        // With nothing to flag, a flag is a useless click like any other.
        if cells.is_empty() {
            return self.make_move(action, cx);
        }
        cells.iter().for_each(|&cell| self.play(Move::Flag(cell), cx));
        Ok(())
    }

    #[inline(never)] // A new dealer is on the stack only meanwhile.
    fn make_move(&mut self, action: Move, cx: &mut Context<'_, M>) -> Result<(), Refusal> {
        let game = cx.profile.game().ok_or(Refusal::NotOffered)?;
        let (setup, cell) = (game.setup(), action.cell());
        let opens_first_cell = !game.is_dealt() && !game.board.targets(action).is_empty();
        let Some(deal) = setup.origin.deal().filter(|_| opens_first_cell) else {
            self.play(action, cx);
            return Ok(());
        };
        if setup.start.is_some_and(|start| start != cell) {
            return Err(Refusal::NotTheStart);
        }
        self.stage = match SteppedDeal::new(setup.size, deal, setup.grade, cell, setup.seed) {
            Ok(dealing) => Stage::Dealing(dealing, cell),
            Err(error) => Stage::NoDeal(error, cell),
        };
        Ok(())
    }

    /// Deals a little further, and digs the first cell once the board is ready.
    fn go_on_dealing(&mut self, cx: &mut Context<'_, M>) {
        let Stage::Dealing(ref mut dealing, start) = self.stage else { return };
        cx.events.add(Event::Advanced);
        let Poll::Ready(result) = dealing.go_on(cx.solver) else { return };
        let laid = result.and_then(|()| {
            dealing
                .with_mines(|mines| cx.profile.lay(mines, start))
                .map_err(|_| DealError::TooLarge)
        });
        self.stage = laid.map_or_else(|error| Stage::NoDeal(error, start), |()| Stage::Live);
        if laid.is_ok() {
            self.play(Move::Dig(start), cx);
        }
    }

    fn play(&mut self, action: Move, cx: &mut Context<'_, M>) {
        let would_forfeit = cx.profile.dig_would_forfeit();
        if !cx.profile.play(action) {
            return;
        }
        self.game_serial = cx.profile.game_serial;
        let Some(game) = cx.profile.game() else { return };
        let knowledge = game.record.knowledge(&game.board);
        if let Move::Flag(cell) = action {
            self.help.flags_changed(knowledge, cell, cx.solver);
            return cx.events.add(Event::Flagged);
        }
        if would_forfeit {
            cx.events.add(Event::Forfeited);
        }
        cx.events.add(Event::Opened);
        if game.state().is_over() {
            self.help.reset();
            cx.events.add(Event::Finished(game.state()));
        } else {
            self.help.position_changed(knowledge, cx.solver, &mut cx.events);
        }
    }

    fn awaits_verdict(&self, profile: &Profile<M>) -> bool {
        let is_lost = profile.game().is_some_and(|game| game.state() == State::Lost);
        is_lost && (self.game_serial != profile.game_serial || self.help.is_silent())
    }

    fn judge(&mut self, cx: &mut Context<'_, M>) {
        if let Some(game) = cx.profile.game().filter(|_| self.awaits_verdict(cx.profile)) {
            self.help.give_verdict(&game.record, cx.solver, &mut cx.events);
        }
    }

    fn take_back(&mut self, cx: &mut Context<'_, M>) {
        self.judge(cx);
        let wrong_flag = self.help.verdict().and_then(|finding| finding.wrong_flag);
        cx.profile.take_back();
        self.catch_up(cx.profile);
        if let (Some(flag), Some(game)) = (wrong_flag, cx.profile.game()) {
            self.help.point_out_flag(game.board.shape(), flag);
        }
    }
}
