//! A proof in steps or a trial, for a reader with no picture.

use std::fmt;
use std::io::{self, Write};

use mines_core::Heap;
use mines_core::activity::Sight;
use mines_core::rules::{Cell, Position};
use mines_core::solver::Solver;
use mines_core::teach::{Bound, Consequence, Goal, Proof, Step, Trial};
use serde_json::{Value, json};

use super::cells_json;

/// It has a trial only where it has no proof, and may have neither.
#[derive(Default)]
pub struct Reasoning {
    pub proof: Option<Proof<Heap>>,
    pub trial: Option<Trial<Heap>>,
}

fn cell_json(cell: Option<Cell>) -> Value {
    json!(cell.map(|cell| [cell.x, cell.y]))
}

impl Reasoning {
    pub fn find(solver: &mut Solver<Heap>, position: Position<'_>, goal: Goal) -> Self {
        let (proof, mut trial) = (solver.prove(position, goal).ok().flatten(), None);
        if proof.is_none() {
            Trial::of_goal(&mut trial, position, goal, solver);
        }
        Self { proof, trial }
    }

    pub fn behind(sight: &Sight<'_, Heap>) -> Self {
        Self { proof: sight.proof().cloned(), trial: sight.trial().cloned() }
    }

    pub fn is_empty(&self) -> bool {
        self.proof.is_none() && self.trial.is_none()
    }

    /// The cells that it ends by showing to be safe.
    pub fn safe(&self) -> Vec<Cell> {
        let last = self.proof.iter().map(Proof::conclusion);
        let proved = last.filter(|step| step.bound() == Bound::Safe).flat_map(Step::cells);
        proved.chain(self.trial.iter().map(Trial::cell)).collect()
    }

    /// A numbered line for each picture that a screen would show.
    pub fn write(&self, out: &mut dyn Write, name: fn(Cell) -> String) -> io::Result<()> {
        let slide = |place| match &self.proof {
            Some(proof) => proof.slide(place),
            None => self.trial.as_ref()?.slide(place),
        };
        (0..).map_while(slide).try_for_each(|slide| {
            let words = fmt::from_fn(|f| slide.write(f, Some(&|f, cell| f.write_str(&name(cell)))));
            writeln!(out, "  {}. {words}", slide.place + 1)
        })
    }

    /// Nothing if it is empty.
    pub fn write_with_heading(
        &self,
        out: &mut dyn Write,
        name: fn(Cell) -> String,
    ) -> io::Result<()> {
        if !self.is_empty() {
            let found = if self.safe().is_empty() { "the mine" } else { "a safe cell" };
            writeln!(out, "  How to find {found}:")?;
        }
        self.write(out, name)
    }

    pub fn given_json(&self) -> Value {
        cells_json(self.proof.iter().flat_map(Proof::given))
    }

    pub fn steps_json(&self, name: fn(Cell) -> String) -> Value {
        let step = |step: Step<'_, Heap>| {
            json!({
                "clue": cell_json(step.clue()),
                "cells": cells_json(step.cells()),
                "least": step.least(),
                "most": step.most(),
                "uses": step.uses().map(Step::index).collect::<Vec<_>>(),
                "text": step.with_names(name).to_string(),
            })
        };
        self.proof.iter().flat_map(Proof::steps).map(step).collect()
    }

    pub fn trial_json(&self, name: fn(Cell) -> String) -> Value {
        let Some(trial) = &self.trial else { return Value::Null };
        let link = |link: Consequence<'_, Heap>| {
            let words = fmt::from_fn(|f| link.write(f, Some(&|f, cell| f.write_str(&name(cell)))));
            json!({
                "clue": cell_json(link.clue()),
                "cells": cells_json(link.cells()),
                "mine": link.are_mines(),
                "text": words.to_string(),
            })
        };
        json!({
            "cell": cell_json(Some(trial.cell())),
            "then": trial.consequences().map(link).collect::<Vec<_>>(),
            "broken": cell_json(trial.broken().flatten()),
        })
    }
}
