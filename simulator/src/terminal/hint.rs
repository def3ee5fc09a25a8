//! A hint with its proof, for `mines hint` and the ASCII game.

use std::io::{self, Write};

use mines_core::Heap;
use mines_core::rules::{Cell, Position, tile};
use mines_core::solver::{Hint, SolveError, Solver};
use mines_core::teach::{Goal, Lesson, Proof, Step};
use serde_json::{Value, json};

use super::cells_json;

pub struct Explanation {
    pub hint: Hint<Heap>,
    proof: Option<Proof<Heap>>,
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
        Ok(Self::of(hint, proof, position, near))
    }

    /// Without a proof, the technique is worked out from the position.
    pub fn of(
        hint: Hint<Heap>,
        proof: Option<Proof<Heap>>,
        position: Position<'_>,
        near: Cell,
    ) -> Self {
        if let Some(proof) = proof {
            return Self { hint, technique: Some(proof.technique()), proof: Some(proof) };
        }
        let width = position.size().shape().width();
        let is_flagged =
            |cell: &Cell| position.tiles()[(cell.y * width + cell.x) as usize] == tile::FLAG;
        let goal = hint.safe().find(is_flagged).map_or(Goal::SafeNear(near), Goal::Safe);
        let has_a_move = hint.safe().chain(hint.guess()).next().is_some();
        let technique =
            Solver::<Heap>::default().technique(position, goal).ok().filter(|_| has_a_move);
        Self { hint, proof: None, technique }
    }

    pub fn given_json(&self) -> Value {
        cells_json(self.proof.iter().flat_map(Proof::given))
    }

    pub fn steps_json(&self, name: fn(Cell) -> String) -> Value {
        let step = |step: Step<'_, Heap>| {
            json!({
                "clue": step.clue().map(|cell| [cell.x, cell.y]),
                "cells": cells_json(step.cells()),
                "least": step.least(),
                "most": step.most(),
                "uses": step.uses().map(Step::index).collect::<Vec<_>>(),
                "text": step.with_names(name).to_string(),
            })
        };
        self.proof.iter().flat_map(Proof::steps).map(step).collect()
    }

    /// The sentence, the steps, and then the cells, under the names that `name` gives them.
    pub fn write(&self, out: &mut dyn Write, name: fn(Cell) -> String) -> io::Result<()> {
        let hint = &self.hint;
        writeln!(out, "{hint}")?;
        if let Some(proof) = &self.proof {
            write_steps(out, proof, name)?;
        }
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

pub fn write_steps(
    out: &mut dyn Write,
    proof: &Proof<Heap>,
    name: fn(Cell) -> String,
) -> io::Result<()> {
    proof
        .steps()
        .try_for_each(|step| writeln!(out, "  {}. {}", step.index() + 1, step.with_names(name)))
}
