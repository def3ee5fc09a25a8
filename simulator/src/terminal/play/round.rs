//! One ASCII game, from its first move to its result.

use anyhow::Result;
use mines_core::Heap;
use mines_core::deal::{Deal, DealError};
use mines_core::review::{Kind, look_back};
use mines_core::rules::{Board, Cell, Layout, Move, Position, Size, State, tile};
use mines_core::solver::{FirstDig, Hint, Solver};

use super::command::{self, Command, cell_name};
use super::console::Console;
use crate::terminal::dealing::{Dealing, instead_of};
use crate::terminal::guess;
use crate::terminal::hint::Advice;
use crate::terminal::review::write_proof;

const HELP: &str = "\
  r B3    reveal column B, row 3 (also: B3, or r 2 3)
  f B3    put a flag there, or take it off
  c B3    reveal all around a number that has its flags
  hint    explain the next safe move, step by step
  quit    leave
One move may name several cells, as in f B3 B4.
A number counts the mines that touch it. Reveal every safe tile to win.";

const SMILING: &str = "  .-----.\n | ^   ^ |\n |  \\_/  |\n  '-----'";
const DEAD: &str = "  .-----.\n | x   x |\n |  ___  |\n  '-----'";

pub struct Round {
    board: Board<Heap>,
    size: Size,
    /// Until the first reveal: how the mines will be placed, and from what seed.
    undealt: Option<(Dealing, u64)>,
    last: Cell,
    moves: Vec<Move>,
    /// The board before the last of them.
    before: Option<Board<Heap>>,
}

impl Round {
    pub fn dealt_later(size: Size, dealing: Dealing, seed: u64) -> Result<Self> {
        Ok(Self {
            size,
            undealt: Some((dealing, seed)),
            ..Self::on(Layout::new(size.shape(), [])?, None)?
        })
    }

    pub fn on(layout: Layout<Heap>, start: Option<Cell>) -> Result<Self> {
        let (size, mut board) = (layout.size(), Board::new(layout)?);
        if let Some(start) = start {
            board.apply(Move::Dig(start));
        }
        Ok(Self {
            board,
            size,
            undealt: None,
            last: start.unwrap_or_default(),
            moves: Vec::new(),
            before: None,
        })
    }

    pub fn play(mut self, console: &mut Console<'_>) -> Result<()> {
        console.print_board(&self.board)?;
        let mut waiting = None;
        while !self.board.state().is_over() {
            let left = i64::from(self.size.mines()) - self.board.flags() as i64;
            let prompt = if waiting.is_some() {
                "Which cell?".into()
            } else {
                format!("Mines left: {left}. Your move:")
            };
            match command::parse(&console.ask(&prompt)?, waiting, self.size.shape()) {
                Ok(Command::Moves(moves)) => {
                    waiting = None;
                    self.make_moves(&moves, console)?;
                }
                Ok(Command::Verb(verb)) => waiting = Some(verb),
                Ok(Command::Hint) => self.hint(console)?,
                Ok(Command::Help) => writeln!(console.out, "  {HELP}")?,
                Err(reason) => writeln!(console.out, "{reason}")?,
            }
        }
        match self.board.state() {
            State::Won => {
                writeln!(console.out, "YOU WIN! Every safe tile is revealed.\n{SMILING}")?
            }
            _ => {
                writeln!(console.out, "BOOM! That was a mine.\n{DEAD}")?;
                self.verdict(console)?;
            }
        }
        Ok(())
    }

    /// Says what could have been known before the fatal move.
    fn verdict(&self, console: &mut Console<'_>) -> Result<()> {
        let (Some(action), Some(before)) = (self.moves.last(), &self.before) else { return Ok(()) };
        // A first dig can only be fatal where it was left to chance.
        let finding = look_back(&mut Solver::default(), before, FirstDig::Chance, *action, []);
        let Some(finding) = finding else { return Ok(()) };
        writeln!(console.out, "{finding}")?;
        if let Some(flag) = finding.wrong_flag
            && let Some(index) = self.moves.iter().rposition(|&it| it == Move::Flag(flag))
        {
            let (name, placed, last) = (cell_name(flag), index + 1, self.moves.len());
            writeln!(console.out, "Wrong flag: {name}, placed on move {placed} of {last}")?;
        }
        if finding.kind == Kind::ForcedGuess
            && let Some(safest) = finding.safest.filter(|safest| *safest != finding.cell)
        {
            writeln!(console.out, "Safest: {}", cell_name(safest))?;
        }
        write_proof(console.out, before.position(), finding.missed, cell_name)
    }

    /// The moves after the one that ends the game are dropped.
    fn make_moves(&mut self, moves: &[Move], console: &mut Console<'_>) -> Result<()> {
        for &action in moves {
            if !self.make_move(action, console)? {
                return Ok(());
            }
            if self.board.state().is_over() {
                break;
            }
        }
        Ok(console.print_board(&self.board)?)
    }

    /// False if the move was called off, because no board was dealt.
    fn make_move(&mut self, action: Move, console: &mut Console<'_>) -> Result<bool> {
        let (cell, name) = (action.cell(), cell_name(action.cell()));
        let verb = match action {
            Move::Dig(_) => "Reveal",
            Move::Flag(_) => "Flag",
            Move::Chord(_) => "Chord",
        };
        writeln!(console.out, "{verb} {name} ({},{})", cell.x + 1, cell.y + 1)?;
        if let (Move::Dig(_), Some((dealing, seed)), true) =
            (action, self.undealt, self.board.would_change(action))
            && !self.deal(dealing, seed, cell, console)?
        {
            return Ok(false);
        }
        self.last = cell;
        self.moves.push(action);
        self.before = Some(self.board.clone());
        if !self.board.apply(action) {
            let complaint = match (action, self.board.tile(cell)) {
                (Move::Chord(_), _) => {
                    "is not a number with all its flags and a tile left to reveal"
                }
                (_, Some(tile::FLAG)) => "has a flag; take it off first",
                _ => "is already revealed",
            };
            writeln!(console.out, "{name} {complaint}.")?;
        }
        Ok(true)
    }

    /// Lays the mines under any flags. False if the player turned down the only deal on offer.
    fn deal(
        &mut self,
        dealing: Dealing,
        seed: u64,
        start: Cell,
        console: &mut Console<'_>,
    ) -> Result<bool> {
        let mines = match dealing.mines(self.size, start, seed) {
            Err(error @ DealError::TooDense(_)) => {
                let question = format!("Sorry, {error}. Play with a safe start instead?");
                return Ok(console.confirm(&question)?
                    && self.deal(Deal::SafeStart.into(), seed, start, console)?);
            }
            Err(error @ DealError::NoneOfGrade(size, grade)) => {
                writeln!(
                    console.out,
                    "Sorry, {error} from that cell; {}.",
                    instead_of(size, grade)
                )?;
                return Ok(console.confirm("Play a no-guess board of any grade instead?")?
                    && self.deal(Deal::NoGuess.into(), seed, start, console)?);
            }
            mines => mines?,
        };
        let mut board = Board::new(Layout::new(self.size.shape(), mines)?)?;
        for flag in
            self.size.shape().cells().filter(|&cell| self.board.tile(cell) == Some(tile::FLAG))
        {
            board.apply(Move::Flag(flag));
        }
        (self.board, self.undealt) = (board, None);
        Ok(true)
    }

    fn hint(&self, console: &mut Console<'_>) -> Result<()> {
        let shape = self.size.shape();
        let advice = match self.undealt {
            Some((dealing, _)) if dealing.deal != Deal::Classic => {
                Hint::first_tap(shape, Cell::new(shape.width() / 2, shape.height() / 2))
                    .map(Advice::from)
            }
            _ => Advice::find(Position::new(self.size, self.board.tiles())?, self.last),
        };
        if advice.as_ref().is_ok_and(|advice| advice.hint.guess().is_some())
            && let Some(best) = guess::find(Position::new(self.size, self.board.tiles())?)
        {
            return Ok(guess::write(console.out, &best, cell_name)?);
        }
        match advice {
            Ok(advice) => advice.write(console.out, cell_name)?,
            Err(error) => writeln!(console.out, "No hint: {error}.")?,
        }
        Ok(())
    }
}
