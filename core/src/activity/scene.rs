//! What an activity gives a front end to show. It holds no mine that the player may not see.

use super::help::{Advice, Help};
use super::look::{Face, Look};
use super::settings::Settings;
use super::tagging::draw_tags;
use super::tutor::Lead;
use crate::logic::cold;
use crate::logic::memory::Memory;
use crate::logic::rules::{Board, Cell, Move, Position, Shape, Size, State, tile};
use crate::logic::solver::{FirstDig, Hint, Knowledge, Percent, Role};
use crate::logic::teach::{Lesson, Proof, Slide, Trial};

/// A board and what goes with it. The advice, if there is any, comes before the status's message.
pub struct Scene<'a, M: Memory, Status> {
    /// `None` while no cell may show, as in a pause.
    pub board: Option<Sight<'a, M>>,
    pub status: Status,
}

/// What the player chose to do to a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    /// Digs or flags a covered cell, as the switch says, and chords on a number.
    Tap(Cell),
    Move(Move),
}

impl Pick {
    pub fn cell(self) -> Cell {
        match self {
            Self::Tap(cell) => cell,
            Self::Move(action) => action.cell(),
        }
    }

    pub(super) fn as_move(self, board: &Board<impl Memory>, flag_mode: bool) -> Move {
        match self {
            Self::Move(action) => action,
            Self::Tap(cell) if board.number(cell).is_some() => Move::Chord(cell),
            Self::Tap(cell) if flag_mode => Move::Flag(cell),
            Self::Tap(cell) => Move::Dig(cell),
        }
    }
}

/// A board as the player may see it.
#[derive(Clone, Copy)]
pub struct Sight<'a, M: Memory> {
    board: &'a Board<M>,
    knowledge: Knowledge<'a>,
    /// `None` while it is held back.
    pub(super) help: Option<&'a Help<M>>,
    pub(super) shows_mines: bool,
    /// What a lesson adds.
    pub(super) lead: Option<Lead<'a, M>>,
    /// What a quiz adds.
    #[cfg(feature = "alloc")]
    pub(super) tags: &'a [(Cell, crate::logic::teach::Tag)],
    pub(super) marked: Option<(Cell, Role)>,
    pub(super) framed: Option<Cell>,
    /// Whether a pick would be taken as a move.
    pub takes_moves: bool,
    pub settings: &'a Settings,
}

impl<'a, M: Memory> Sight<'a, M> {
    pub(super) fn new(
        board: &'a Board<M>,
        knowledge: Knowledge<'a>,
        help: &'a Help<M>,
        settings: &'a Settings,
    ) -> Self {
        Self {
            board,
            knowledge,
            help: Some(help),
            shows_mines: settings.show_mines,
            lead: None,
            #[cfg(feature = "alloc")]
            tags: &[],
            marked: None,
            framed: None,
            takes_moves: false,
            settings,
        }
    }

    pub fn size(&self) -> Size {
        self.knowledge.position.size()
    }

    pub fn shape(&self) -> Shape {
        self.board.shape()
    }

    pub fn state(&self) -> State {
        self.board.state()
    }

    /// The tiles as they lie, without any help.
    pub fn position(&self) -> Position<'a> {
        Position { size: self.size(), tiles: self.board.tiles() }
    }

    /// The mine total less the flags.
    pub fn mines_left(&self) -> i32 {
        self.size().mines() as i32 - self.board.flags() as i32
    }

    pub fn exploded(&self) -> Option<Cell> {
        self.board.exploded()
    }

    /// The number on an open cell.
    pub fn number(&self, cell: Cell) -> Option<u8> {
        self.board.number(cell)
    }

    /// The neighbours that are covered and have no flag.
    pub fn covered_around(&self, cell: Cell) -> heapless::Vec<Cell, 8> {
        self.board.covered_around(cell)
    }

    /// What flagging a cell acts on: itself, or if the setting says so a number's sure mines.
    pub fn cells_to_flag(&self, cell: Cell) -> heapless::Vec<Cell, 8> {
        cells_to_flag(self.board, cell, self.settings)
    }

    pub fn advice(&self) -> Option<Advice<'a, M>> {
        self.help?.advice()
    }

    /// The hint or verdict that is marked. Of a hint's first rung, only the clues show.
    pub fn marks(&self) -> Option<&'a Hint<M>> {
        self.help?.marks()
    }

    pub fn proof(&self) -> Option<&'a Proof<M>> {
        self.help?.proof()
    }

    /// In the place of a proof, where there is none in steps.
    pub fn trial(&self) -> Option<&'a Trial<M>> {
        self.help?.trial()
    }

    /// The picture of the proof or trial that shows.
    pub fn step(&self) -> Option<Slide<'a, M>> {
        self.help?.step()
    }

    pub fn shows_a_step(&self) -> bool {
        self.help.is_some_and(Help::shows_a_step)
    }

    /// A cell that the words speak of as the framed one.
    pub fn framed(&self) -> Option<Cell> {
        match self.step() {
            Some(step) => cold::enter(|| step.framed()),
            None => self.help.and_then(Help::bolder_guess).map(|best| best.safest).or(self.framed),
        }
    }

    /// The lesson that teaches what the advice rests on.
    pub fn technique(&self) -> Option<Lesson> {
        self.help?.technique()
    }

    /// The flag that the verdict blames.
    pub fn wrong_flag(&self) -> Option<Cell> {
        self.help?.verdict()?.wrong_flag.filter(|_| !self.shows_a_step())
    }

    pub fn odds_shown(&self) -> bool {
        self.help.is_some_and(Help::odds_shown)
    }

    /// The chance of a mine in a cell that is not open, while odds are shown.
    pub fn odds_of(&self, cell: Cell) -> Option<Percent> {
        if !self.shape().contains(cell) || self.number(cell).is_some() {
            return None;
        }
        self.help?.odds().get(self.shape().index(cell)).copied()
    }

    /// Writes the look of each cell, row by row. `looks` has one for each.
    pub fn draw(&self, looks: &mut [Look]) {
        for (look, &tile) in looks.iter_mut().zip(self.board.tiles()) {
            *look = Look::plain(Face::of(tile));
        }
        match self.step() {
            Some(step) => cold::enter(|| {
                // A proof is about what was known before the fatal move.
                if self.exploded().is_some() {
                    let blasts = looks.iter_mut().filter(|look| look.has_face(Face::Exploded));
                    blasts.for_each(|look| *look = Look::plain(Face::Covered));
                }
                draw_tags(looks, self.shape(), &|tag| step.tag(tag));
            }),
            None => {
                self.draw_faces(looks);
                self.draw_roles(looks);
            }
        }
    }

    /// What shows beyond the tiles: odds, the start, and the mines once the game is over.
    fn draw_faces(&self, looks: &mut [Look]) {
        let (board, shape) = (self.board, self.shape());
        // Their ticks and mines would be taken for a hint's.
        let odds = self.help.filter(|help| help.marks().is_none()).map_or(&[][..], Help::odds);
        for (look, &odds) in looks.iter_mut().zip(odds) {
            if look.has_face(Face::Covered) {
                *look = Look::plain(Face::Odds(odds));
            }
        }
        if let FirstDig::SafeAt(start) = self.knowledge.first_dig
            && self.takes_moves
            && board.tile(start) != Some(tile::FLAG)
        {
            looks[shape.index(start)] = Look::plain(Face::Start);
        }
        if board.state() == State::Won {
            let covered =
                looks.iter_mut().zip(board.tiles()).filter(|(_, tile)| **tile == tile::UNREVEALED);
            covered.for_each(|(look, _)| *look = Look::plain(Face::Flag));
        }
        if self.shows_mines && board.state() == State::Lost {
            for (index, (look, &tile)) in looks.iter_mut().zip(board.tiles()).enumerate() {
                match (tile, board.layout().number(index)) {
                    (tile::UNREVEALED, None) => *look = Look::plain(Face::Mine),
                    (tile::FLAG, Some(_)) => *look = Look::plain(Face::WrongFlag),
                    _ => {}
                }
            }
        }
        if let Some(best) = self.help.and_then(Help::bolder_guess) {
            looks[shape.index(best.safest)] = Look::plain(Face::Odds(Percent::of(best.least_risk)));
        }
        if let Some(lead) = self.lead {
            cold::enter(|| draw_tags(looks, shape, &|tag| lead.tag(tag)));
        }
        #[cfg(feature = "alloc")]
        if !self.tags.is_empty() {
            draw_tags(looks, shape, &|tag| self.tags.iter().for_each(|&(cell, it)| tag(cell, it)));
        }
        #[cfg(feature = "alloc")]
        if let Some(pencil) = self.help.and_then(Help::pencil) {
            draw_tags(looks, shape, &|tag| pencil.tag(tag));
        }
    }

    fn draw_roles(&self, looks: &mut [Look]) {
        let mut mark = |index: usize, role| looks[index] = looks[index].with_role(role);
        let only_clues = self.help.is_some_and(Help::shows_only_clues);
        for (index, role) in self.marks().into_iter().flat_map(Hint::marks) {
            if !only_clues || matches!(role, Role::Clue | Role::Support) {
                mark(index, role);
            }
        }
        if let Some((cell, role)) = self.marked {
            mark(self.shape().index(cell), role);
        }
        if let Some(flag) = self.wrong_flag() {
            looks[self.shape().index(flag)] = Look::plain(Face::WrongFlag);
        }
    }
}

pub(super) fn cells_to_flag(
    board: &Board<impl Memory>,
    cell: Cell,
    settings: &Settings,
) -> heapless::Vec<Cell, 8> {
    if board.would_change(Move::Flag(cell)) {
        heapless::Vec::from_array([cell])
    } else if settings.number_flags_mines {
        board.sure_mines_around(cell)
    } else {
        heapless::Vec::new()
    }
}
