//! The game: dealing, moves, the pause and the result.

mod card;
mod view;

use core::task::Poll;

use super::{Actions, Context, Next, Route, Screen};
use crate::deal::{Deal, DealError, Dealer};
use crate::game::{Game, Setup};
use crate::input::Gesture;
use crate::key::Key;
use crate::memory::Fixed;
use crate::pane::{BoardPane, Pick, Response, Subject};
use crate::profile::Profile;
use crate::rules::{Cell, Layout, Move, Size, State, tile};
use crate::sound::Jingle;
use crate::ui::Ui;
use crate::view::Tool;

/// The dealing done between two looks at the stylus: about one frame's worth on the device.
const DEAL_STEPS: u32 = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Pause,
    Resume,
    FlagMode(bool),
    CancelDeal,
    UseSafeStart,
    Again,
    Retry,
    TakeBack,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one phase, and no heap")]
enum Phase {
    /// The board shows. It takes moves until the game is over.
    Live,
    Dealing(Dealer<u32>),
    NoDeal(DealError),
    Paused,
}

/// The game itself is the profile's current one.
#[derive(Clone, Debug)]
pub(crate) struct Play {
    pane: BoardPane,
    phase: Phase,
}

/// Leads to a new game of this size, dealt as the settings say.
pub(super) fn new_game(size: Size, cx: &mut Context<'_>) -> Next {
    begin(cx.profile.next_setup(size), cx);
    Next::Go(Route::Game)
}

/// Makes a new game the current one.
pub(crate) fn begin(setup: Setup, cx: &mut Context<'_>) {
    cx.profile.begin(setup);
    if cx.profile.dig_would_forfeit() {
        cx.shell.tell(&"Dig here, and your unfinished game counts as a loss. Menu, then Continue, goes back to it.");
    }
}

impl Play {
    pub fn open(cx: &mut Context<'_>) -> Option<Self> {
        Some(Self { pane: BoardPane::new(cx.profile.game()?.last_cell()), phase: Phase::Live })
    }

    /// Starts over with the current game. Only someone at the keyboard keeps the cursor in sight.
    #[inline(never)] // The new pane is on the stack only meanwhile.
    fn reopen(&mut self, cx: &mut Context<'_>) {
        let cursor_shown = self.pane.cursor_shown;
        self.pane = BoardPane::new(cx.profile.game().map_or(Cell::default(), Game::last_cell));
        self.pane.cursor_shown = cursor_shown;
        self.phase = Phase::Live;
        cx.shell.focus = None;
    }

    fn subject<'a>(&self, profile: &'a Profile) -> Option<Subject<'a>> {
        let game = profile.game()?;
        Some(Subject {
            board: &game.board,
            knowledge: game.record.knowledge(&game.board),
            takes_moves: matches!(self.phase, Phase::Live) && !game.state().is_over(),
            settings: profile.settings(),
        })
    }

    fn shows_the_board(&self) -> bool {
        matches!(self.phase, Phase::Live | Phase::Dealing(_))
    }

    fn pause(&mut self, cx: &mut Context<'_>) {
        self.phase = Phase::Paused;
        self.pane.card_hidden = false;
        cx.profile.save_at_once();
    }

    fn respond(&mut self, response: Response, cx: &mut Context<'_>) -> Next {
        if let Response::Picked(pick) = response {
            self.pick(pick, cx);
        }
        Next::redraw_if(response != Response::Same)
    }

    /// A tap digs or flags a covered cell, as the switch says, and chords on a number.
    fn pick(&mut self, pick: Pick, cx: &mut Context<'_>) {
        let Some(game) = cx.profile.game() else { return };
        if !matches!(self.phase, Phase::Live) || game.state().is_over() {
            self.pane.card_hidden = false;
            return;
        }
        let action = match pick {
            Pick::Move(action) => action,
            Pick::Tap(cell) if game.board.tile(cell).and_then(tile::number).is_some() => {
                Move::Chord(cell)
            }
            Pick::Tap(cell) if game.record.progress.flag_mode => Move::Flag(cell),
            Pick::Tap(cell) => Move::Dig(cell),
        };
        self.make_move(action, cx);
    }

    #[inline(never)] // A new dealer is on the stack only meanwhile.
    fn make_move(&mut self, action: Move, cx: &mut Context<'_>) {
        let Some(game) = cx.profile.game() else { return };
        let (setup, cell) = (game.setup(), action.cell());
        self.pane.cursor = cell;
        cx.shell.notice.clear();
        let opens_first_cell = !game.is_dealt() && !game.board.targets(action).is_empty();
        let Some(deal) = setup.origin.deal().filter(|_| opens_first_cell) else {
            self.play(action, cx);
            return;
        };
        if setup.start.is_some_and(|start| start != cell) {
            cx.shell.tell(&"A numbered game starts at the marked cell.");
            cx.shell.speaker.play(Jingle::Refused);
            return;
        }
        self.phase = match Dealer::new(setup.size, deal, cell, setup.seed) {
            Ok(dealer) => Phase::Dealing(dealer),
            Err(error) => Phase::NoDeal(error),
        };
    }

    /// Deals a little further, and digs the first cell once the board is ready.
    fn go_on_dealing(&mut self, cx: &mut Context<'_>) {
        let Phase::Dealing(dealer) = &mut self.phase else { return };
        let Some(Poll::Ready(result)) = (0..DEAL_STEPS).map(|_| dealer.step()).find(Poll::is_ready)
        else {
            return;
        };
        let start = dealer.start();
        let laid = result.and_then(|()| {
            cx.profile.lay(&mut dealer.mines(), start).map_err(|_| DealError::TooLarge)
        });
        self.phase = laid.map_or_else(Phase::NoDeal, |()| Phase::Live);
        if laid.is_ok() {
            self.play(Move::Dig(start), cx);
        }
    }

    fn play(&mut self, action: Move, cx: &mut Context<'_>) {
        if !cx.profile.play(action) {
            return;
        }
        let Some(subject) = self.subject(cx.profile) else { return };
        let state = subject.board.state();
        if state.is_over() {
            self.pane.help.odds_shown = false;
            self.pane.celebrate(subject.board, cx.shell.now);
        }
        if let Move::Flag(cell) = action {
            self.pane.help.flags_changed(subject.knowledge, cell, cx.solver);
        } else {
            self.pane.position_changed(subject, cx.solver, cx.shell);
        }
        cx.shell.speaker.play(match (state, action) {
            (State::Won, _) => Jingle::Win,
            (State::Lost, _) => Jingle::Boom,
            (_, Move::Flag(_)) => Jingle::Flag,
            _ => Jingle::Dig,
        });
    }

    /// Judges the fatal move, once the explosion has been seen. Says whether it did.
    fn give_verdict(&mut self, cx: &mut Context<'_>) -> bool {
        let is_due = !self.pane.is_animated() && self.pane.help.verdict().is_none();
        let Some(game) = cx.profile.game().filter(|_| is_due) else { return false };
        let Some(mine) = game.board.exploded() else { return false };
        self.pane.help.give_verdict(&game.record, mine, cx.solver);
        true
    }
}

impl Screen for Play {
    type Action = Action;

    fn name(&self) -> &'static str {
        match self.phase {
            Phase::Live | Phase::Dealing(_) => "game",
            Phase::NoDeal(_) => "no-deal",
            Phase::Paused => "paused",
        }
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Action>, profile: &Profile) {
        view::show(self, ui, actions, profile);
    }

    fn act(&mut self, action: Action, cx: &mut Context<'_>) -> Next {
        let Some(game) = cx.profile.game() else { return Next::Back };
        match action {
            Action::CancelDeal | Action::Resume => self.phase = Phase::Live,
            Action::Pause => self.pause(cx),
            Action::FlagMode(on) => cx.profile.set_flag_mode(on),
            Action::UseSafeStart => {
                cx.profile.change_deal(Deal::SafeStart);
                self.make_move(Move::Dig(self.pane.cursor), cx);
            }
            Action::Again => {
                let size = game.record.size();
                begin(cx.profile.next_setup(size), cx);
                self.reopen(cx);
            }
            Action::Retry => {
                begin(
                    Setup {
                        start: game.setup().safe_start(),
                        prelude: 0,
                        practice: true,
                        ..*game.setup()
                    },
                    cx,
                );
                self.reopen(cx);
            }
            Action::TakeBack => {
                let cursor = self.pane.cursor;
                cx.profile.take_back();
                self.reopen(cx);
                self.pane.cursor = cursor;
            }
        }
        Next::Redraw
    }

    fn use_tool(&mut self, tool: Tool, cx: &mut Context<'_>) {
        let Some(subject) = self.subject(cx.profile) else { return };
        if self.pane.use_tool(tool, subject, cx.solver, cx.shell) {
            cx.profile.mark_assisted();
        }
    }

    fn gesture(&mut self, gesture: Gesture, cx: &mut Context<'_>) -> Next {
        if gesture == Gesture::Hidden && self.runs_the_clock(cx.profile) {
            self.pause(cx);
            return Next::Redraw;
        }
        let Some(subject) = self.subject(cx.profile) else { return Next::Same };
        let response = self.pane.gesture(gesture, subject, cx.view, cx.shell);
        self.respond(response, cx)
    }

    fn key(&mut self, key: Key, cx: &mut Context<'_>) -> Option<Next> {
        let subject = self.subject(cx.profile).filter(|_| self.shows_the_board())?;
        if let Some(response) = self.pane.key(key, subject, cx.shell) {
            return Some(self.respond(response, cx));
        }
        // One Enter too many must not sweep the result away.
        let again = cx.view.buttons.iter().find(|button| button.label == "Again");
        cx.shell.focus = Some(again.filter(|_| key == Key::Enter)?.command);
        Some(Next::Redraw)
    }

    fn tick(&mut self, cx: &mut Context<'_>) -> Next {
        let was_dealing = matches!(self.phase, Phase::Dealing(_));
        self.go_on_dealing(cx);
        let has_new_frame = self.pane.animate(cx.shell.now);
        Next::redraw_if(self.give_verdict(cx) || has_new_frame || was_dealing)
    }

    fn is_busy(&self) -> bool {
        self.pane.is_animated() || matches!(self.phase, Phase::Dealing(_))
    }

    fn runs_the_clock(&self, profile: &Profile) -> bool {
        matches!(self.phase, Phase::Live) && profile.game().is_some_and(Game::is_under_way)
    }

    fn layout<'a>(&'a self, profile: &'a Profile) -> Option<(&'a Layout<Fixed>, Option<Cell>)> {
        let game = profile.game().filter(|game| game.is_dealt() && self.shows_the_board())?;
        Some((game.board.layout(), game.setup().safe_start()))
    }
}
