//! The game: dealing, moves, the pause and the result.

mod card;
mod dealing;
mod view;

use core::task::Poll;

use dealing::Dealing;

use super::{Actions, Context, Next, Route, Screen};
use crate::activity::game::{Game, Setup};
use crate::activity::profile::Profile;
use crate::handheld::input::Gesture;
use crate::handheld::key::Key;
use crate::handheld::pane::{BoardPane, Pick, Response, Subject};
use crate::handheld::sound::Jingle;
use crate::handheld::ui::Ui;
use crate::handheld::view::Tool;
use crate::logic::deal::{Deal, DealError};
use crate::logic::memory::Fixed;
use crate::logic::rules::{Cell, Layout, Move, Size, State};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Pause,
    Resume,
    FlagMode(bool),
    CancelDeal,
    /// Deals this way, as no board was found the other.
    DealInstead(Deal),
    Again,
    Retry,
    TakeBack,
    Explain,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one phase, and no heap")]
enum Phase {
    /// The board shows. It takes moves until the game is over.
    Live,
    Dealing(Dealing),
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
pub(crate) fn new_game(size: Size, cx: &mut Context<'_>) -> Next {
    begin(cx.profile.next_setup(size), cx);
    Next::Go(Route::Game)
}

/// Makes a new game the current one.
pub(crate) fn begin(setup: Setup<Fixed>, cx: &mut Context<'_>) {
    cx.profile.begin(setup).ok();
    warn_of_forfeit(cx);
}

pub(super) fn warn_of_forfeit(cx: &mut Context<'_>) {
    if cx.profile.dig_would_forfeit() {
        cx.shell.tell(&"Dig here, and your unfinished game counts as a loss. Menu, then Continue, goes back to it.");
    }
}

/// Once, at the first game where it is of use.
fn mention_zoom(is_of_use: bool, cx: &mut Context<'_>) {
    let settings = cx.profile.settings();
    if is_of_use && !settings.zoom_was_mentioned && !settings.zoom && cx.shell.notice.is_empty() {
        cx.shell.tell(&"Cells too small? Zoom, the button with the lens, makes them large.");
        cx.profile.change_settings(&|settings| settings.zoom_was_mentioned = true);
    }
}

impl Play {
    #[inline(always)] // So that the device builds it in place.
    pub fn open(cx: &mut Context<'_>) -> Option<Self> {
        let game = cx.profile.game()?;
        let pane = BoardPane::new(game.board.shape(), game.last_cell(), false);
        mention_zoom(pane.viewport.can_zoom() && !game.state().is_over(), cx);
        Some(Self { pane, phase: Phase::Live })
    }

    /// Starts over with the current game.
    fn reopen(&mut self, cx: &mut Context<'_>) {
        let Some(game) = cx.profile.game() else { return };
        self.pane.show_another(game.board.shape(), game.last_cell());
        self.phase = Phase::Live;
        cx.shell.focus = None;
        mention_zoom(self.pane.viewport.can_zoom(), cx);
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
        match response {
            Response::Picked(pick) => self.pick(pick, cx),
            Response::Helped => cx.profile.mark_assisted(),
            _ => {}
        }
        cx.heed(response)
    }

    fn pick(&mut self, pick: Pick, cx: &mut Context<'_>) {
        let Some(game) = cx.profile.game() else { return };
        if !matches!(self.phase, Phase::Live) || game.state().is_over() {
            self.pane.card_hidden = false;
            return;
        }
        match pick.as_move(&game.board, game.record.progress.flag_mode) {
            Move::Flag(cell) if game.board.number(cell).is_some() => self.flag_around(cell, cx),
            action => self.make_move(action, cx),
        }
    }

    /// With nothing to flag, it is a useless click like any other.
    fn flag_around(&mut self, number: Cell, cx: &mut Context<'_>) {
        let Some(subject) = self.subject(cx.profile) else { return };
        let mines = subject.cells_to_flag(number);
        for &cell in if mines.is_empty() { core::slice::from_ref(&number) } else { &mines } {
            self.make_move(Move::Flag(cell), cx);
        }
        self.pane.cursor = number;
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
        self.phase = match Dealing::new(setup, deal, cell) {
            Ok(dealing) => Phase::Dealing(dealing),
            Err(error) => Phase::NoDeal(error),
        };
    }

    /// Deals a little further, and digs the first cell once the board is ready.
    fn go_on_dealing(&mut self, cx: &mut Context<'_>) {
        let Phase::Dealing(dealing) = &mut self.phase else { return };
        let Poll::Ready(result) = dealing.go_on(cx.solver) else { return };
        let start = dealing.start();
        let laid = result.and_then(|()| dealing.lay(cx.profile));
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
            Action::DealInstead(deal) => {
                cx.profile.change_deal(deal);
                self.make_move(Move::Dig(self.pane.cursor), cx);
            }
            Action::Again => {
                let size = game.record.size();
                begin(cx.profile.next_setup(size), cx);
                self.reopen(cx);
            }
            Action::Retry => {
                begin(game.setup().again(), cx);
                self.reopen(cx);
            }
            Action::TakeBack => {
                // The verdict may not have been given yet, if the explosion was cut short.
                self.pane.give_verdict(&game.record, &game.board, cx.solver);
                let wrong_flag = self.pane.help.verdict().and_then(|finding| finding.wrong_flag);
                let (cursor, shape) = (self.pane.cursor, game.board.shape());
                cx.profile.take_back();
                self.reopen(cx);
                self.pane.cursor = cursor;
                self.pane.viewport.reveal(cursor);
                if let Some(flag) = wrong_flag {
                    self.pane.help.point_out_flag(shape, flag);
                }
            }
            Action::Explain => card::explain(game, cx.shell),
        }
        Next::Redraw
    }

    fn use_tool(&mut self, tool: Tool, cx: &mut Context<'_>) -> Next {
        let Some(subject) = self.subject(cx.profile) else { return Next::Same };
        let response = self.pane.use_tool(tool, subject, cx.solver, cx.shell);
        self.respond(response, cx)
    }

    fn gesture(&mut self, gesture: Gesture, cx: &mut Context<'_>) -> Next {
        if gesture == Gesture::Hidden && self.runs_the_clock(cx.profile) {
            self.pause(cx);
            return Next::Redraw;
        }
        let subject = self.subject(cx.profile).filter(|_| self.shows_the_board());
        let Some(subject) = subject else { return Next::Same };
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
        let (Some(game), Some(subject)) = (cx.profile.game(), self.subject(cx.profile)) else {
            return Next::Back;
        };
        let has_new_frame = self.pane.tick(subject, cx.shell);
        let has_verdict = self.pane.give_verdict(&game.record, &game.board, cx.solver);
        Next::redraw_if(was_dealing || has_new_frame || has_verdict)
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
