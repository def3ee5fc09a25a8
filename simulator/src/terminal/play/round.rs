//! One ASCII game, from its first move to its result. The core's `Play` has the rules.

use anyhow::{Context as _, Result};
use mines_core::Heap;
use mines_core::activity::game::Setup;
use mines_core::activity::{
    Advice, Busy, Context, HelpAction, Phase, Pick, Play, PlayAction, PlayMessage, Profile, Sight,
};
use mines_core::deal::DealError;
use mines_core::review::Kind;
use mines_core::rules::{Cell, Move, State, tile};
use mines_core::solver::{SolveError, Solver};

use super::command::{self, Command, cell_name};
use super::console::Console;
use crate::terminal::dealing::instead_of;
use crate::terminal::guess;
use crate::terminal::hint::Explanation;
use crate::terminal::reasoning::Reasoning;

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
    play: Play<Heap>,
    profile: Profile<Heap>,
    solver: Solver<Heap>,
    /// The cell that a hint stays near.
    last: Cell,
    /// As they were typed, useless ones too.
    moves: Vec<Move>,
}

impl Round {
    pub fn new(setup: Setup<Heap>) -> Result<Self> {
        let (mut profile, mut solver) = (Profile::new(0), Solver::default());
        let last = setup.start.unwrap_or_default();
        Context::new(&mut profile, &mut solver).begin(setup)?;
        Ok(Self { play: Play::new(&profile), profile, solver, last, moves: Vec::new() })
    }

    /// Takes an action, and waits for all the work that it brings.
    fn act(&mut self, action: PlayAction) -> Result<()> {
        let cx = &mut Context::new(&mut self.profile, &mut self.solver);
        self.play.act(action, cx)?;
        while self.play.tick(0, cx) == Busy::Yes {}
        Ok(())
    }

    fn sight(&self) -> Result<Sight<'_, Heap>> {
        self.play.sight(&self.profile).context("the game has no board")
    }

    pub fn play(mut self, console: &mut Console<'_>) -> Result<()> {
        console.print_board(self.sight()?.position())?;
        let mut waiting = None;
        while !self.sight()?.state().is_over() {
            let prompt = if waiting.is_some() {
                "Which cell?".into()
            } else {
                format!("Mines left: {}. Your move:", self.sight()?.mines_left())
            };
            match command::parse(&console.ask(&prompt)?, waiting, self.sight()?.shape()) {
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
        match self.sight()?.state() {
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
        let message = self.play.scene(&self.profile).map(|scene| scene.status.message);
        let Some(PlayMessage::Lost(Some(&(mut finding)))) = message else { return Ok(()) };
        // This game has no clock, so it counts moves.
        finding.flagged_ms = None;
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
        Ok(Reasoning::behind(&self.sight()?).write_with_heading(console.out, cell_name)?)
    }

    /// The moves after the one that ends the game are dropped.
    fn make_moves(&mut self, moves: &[Move], console: &mut Console<'_>) -> Result<()> {
        for &action in moves {
            if !self.make_move(action, console)? {
                return Ok(());
            }
            if self.sight()?.state().is_over() {
                break;
            }
        }
        Ok(console.print_board(self.sight()?.position())?)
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
        let before = self.sight()?.position().tiles().to_vec();
        self.act(PlayAction::Pick(Pick::Move(action)))?;
        if !self.settle_the_deal(console)? {
            return Ok(false);
        }
        self.last = cell;
        self.moves.push(action);
        let sight = self.sight()?;
        if sight.position().tiles() == before {
            let shown = before[sight.shape().index(cell)];
            let complaint = match (action, shown) {
                (Move::Chord(_), _) => {
                    "is not a number with all its flags and a tile left to reveal"
                }
                (_, tile::FLAG) => "has a flag; take it off first",
                _ => "is already revealed",
            };
            writeln!(console.out, "{name} {complaint}.")?;
        }
        Ok(true)
    }

    /// Offers another deal where no board was found. False if the player turns that down.
    fn settle_the_deal(&mut self, console: &mut Console<'_>) -> Result<bool> {
        while let Some(phase @ Phase::NoDeal(error)) =
            self.play.scene(&self.profile).map(|scene| scene.status.phase)
        {
            let deal = phase.other_deal().ok_or(error)?;
            let question = if let DealError::NoneOfGrade(size, grade) = error {
                writeln!(
                    console.out,
                    "Sorry, {error} from that cell; {}.",
                    instead_of(size, grade)
                )?;
                "Play a no-guess board of any grade instead?".into()
            } else {
                format!("Sorry, {error}. Play with a safe start instead?")
            };
            if !console.confirm(&question)? {
                self.act(PlayAction::CancelDeal)?;
                return Ok(false);
            }
            self.act(PlayAction::DealInstead(deal))?;
        }
        Ok(true)
    }

    /// Gives the answer at once, without first pointing at its numbers.
    fn hint(&mut self, console: &mut Console<'_>) -> Result<()> {
        // A move that changed nothing leaves the last hint up, but the next is to be near it.
        if self.sight()?.advice().is_some() {
            self.act(PlayAction::Help(HelpAction::DismissHint))?;
        }
        let ask = PlayAction::Help(HelpAction::Hint(self.last));
        self.act(ask)?;
        if matches!(self.sight()?.advice(), Some(Advice::Clues(_))) {
            self.act(ask)?;
        }
        let sight = self.sight()?;
        match (sight.advice(), sight.marks()) {
            (Some(Advice::Guess(best)), _) => guess::write(console.out, best, cell_name)?,
            (_, Some(hint)) => {
                let mut explanation = Explanation::of(
                    hint.clone(),
                    Reasoning::behind(&sight),
                    sight.position(),
                    self.last,
                );
                explanation.technique.take_if(|_| sight.state() == State::Ready);
                explanation.write(console.out, cell_name)?;
            }
            _ => writeln!(console.out, "No hint: {}.", SolveError::TooComplex)?,
        }
        Ok(())
    }
}
