//! A hint with its proof, for `mines hint` and the ASCII game.

use std::io::{self, Write};

use mines_core::Heap;
use mines_core::rules::{Cell, Position, tile};
use mines_core::solver::{Hint, SolveError, Solver};
use mines_core::teach::{Goal, Lesson, Trial};

use super::reasoning::Reasoning;

pub struct Explanation {
    pub hint: Hint<Heap>,
    pub reasoning: Reasoning,
    /// `None` if nothing is left to dig, or the position is too complex to say.
    pub technique: Option<Lesson>,
}

impl Explanation {
    pub fn find(position: Position<'_>, near: Cell) -> Result<Self, SolveError> {
        let mut solver = Solver::default();
        let (hint, proof) = match solver.hint_with_proof(position, near) {
            Ok((hint, Some(proof))) => (hint, Some(proof)),
            _ => (solver.hint(position, near)?, None),
        };
        let mut trial = None;
        if proof.is_none() {
            Trial::of_hint(&mut trial, position, &hint);
        }
        Ok(Self::of(hint, Reasoning { proof, trial }, position, near))
    }

    /// Without a proof, the technique is worked out from the position.
    pub fn of(hint: Hint<Heap>, reasoning: Reasoning, position: Position<'_>, near: Cell) -> Self {
        if let Some(proof) = &reasoning.proof {
            return Self { hint, technique: Some(proof.technique()), reasoning };
        }
        let shape = position.size().shape();
        let is_flagged = |cell: &Cell| position.tiles()[shape.index(*cell)] == tile::FLAG;
        let goal = hint.safe().find(is_flagged).map_or(Goal::SafeNear(near), Goal::Safe);
        let has_a_move = hint.safe().chain(hint.guess()).next().is_some();
        let technique =
            Solver::<Heap>::default().technique(position, goal).ok().filter(|_| has_a_move);
        Self { hint, reasoning, technique }
    }

    /// The sentence, the steps, and then the cells, under the names that `name` gives them.
    pub fn write(&self, out: &mut dyn Write, name: fn(Cell) -> String) -> io::Result<()> {
        let hint = &self.hint;
        match &self.reasoning.trial {
            Some(trial) => {
                let flag = if hint.corrects_a_flag() { "A flag is wrong. " } else { "" };
                let cell = name(trial.cell());
                writeln!(out, "{flag}{cell} is safe: a mine there cannot fit.")?;
            }
            None => writeln!(out, "{hint}")?,
        }
        self.reasoning.write(out, name)?;
        let lists: [(_, Vec<_>); 4] = [
            ("Look at", hint.clues().collect()),
            ("Mines", hint.mines().collect()),
            ("Safe", hint.safe().collect()),
            ("Best guess", hint.guess().into_iter().collect()),
        ];
        for (title, cells) in lists.into_iter().filter(|(_, cells)| !cells.is_empty()) {
            let names: Vec<_> = cells.into_iter().map(name).collect();
            writeln!(out, "{title}: {}", names.join(" "))?;
        }
        match self.technique {
            Some(lesson) => writeln!(out, "To practise this: mines puzzle {lesson}"),
            None => Ok(()),
        }
    }
}
