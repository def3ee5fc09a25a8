//! The pattern book: one of each lesson's first boards, with its answers marked.

use mines_core::activity::{self, Face, Look};
use mines_core::teach::{Example, Lesson, Tag};
use serde::Serialize;
use tsify::Tsify;

use super::sight;
use crate::picture::{BoardState, Picture};

/// Every technique, in the lessons' order.
#[derive(Serialize, Tsify)]
pub struct Book {
    /// One for each lesson.
    pub patterns: Vec<Pattern>,
}

/// One technique.
#[derive(Serialize, Tsify)]
pub struct Pattern {
    /// Its lesson's word in a link.
    pub name: &'static str,
    /// Its heading.
    pub title: &'static str,
    /// Why it works.
    pub sentence: &'static str,
    /// Its smallest board.
    pub picture: Picture,
}

pub fn book() -> Book {
    let pattern = |&lesson: &Lesson| {
        // The board that lights the most numbers shows the whole pattern.
        let lit = |example: &&Example| example.tags().filter(|(_, tag)| *tag == Tag::Lit).count();
        let example = lesson.examples().iter().rev().max_by_key(lit)?;
        let (name, title) = (lesson.name(), lesson.title());
        Some(Pattern { name, title, sentence: example.sentence, picture: picture(example) })
    };
    Book { patterns: Lesson::ALL.iter().filter_map(pattern).collect() }
}

fn picture(example: &Example) -> Picture {
    let shape = example.size().shape();
    let mut looks = vec![Look::plain(Face::Covered); shape.area()];
    activity::pattern(example, &mut looks);
    sight::of_looks(shape, BoardState::Playing, &looks)
}
