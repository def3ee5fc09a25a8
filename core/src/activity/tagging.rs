//! Puts the tags of a proof or a lesson on the cells' looks.

use super::look::{Face, Look, Member};
use crate::logic::rules::{Cell, Shape};
use crate::logic::solver::Role;
use crate::logic::teach::{Example, Tag, Tagging};

/// `tags` tells each tag. A tagged cell shows as it stood then, whatever has been dug since.
#[inline(never)]
pub(super) fn draw_tags(looks: &mut [Look], shape: Shape, tags: &dyn Fn(Tagging<'_>)) {
    tags(&mut |cell, tag| {
        let look = &mut looks[shape.index(cell)];
        let covered = if look.has_face(Face::Flag) { Face::Flag } else { Face::Covered };
        *look = match tag {
            Tag::Lit => look.with_role(Role::Clue),
            Tag::Broken => look.with_role(Role::Broken),
            Tag::Safe => Look::plain(covered).with_role(Role::Safe),
            Tag::Mine => Look::plain(covered).with_role(Role::Mine),
            Tag::Group(letter) => Look::plain(Face::Grouped(Member { letter, joins: 0 })),
            Tag::SupposedSafe => Look::plain(Face::SupposedSafe),
            Tag::SupposedMine => Look::plain(Face::SupposedMine),
        };
    });
    // Only now is it known which cells have kept their letters.
    for index in 0..looks.len() {
        if looks[index].is_grouped() {
            join_up(looks, shape, shape.cell(index));
        }
    }
}

fn join_up(looks: &mut [Look], shape: Shape, cell: Cell) {
    let letter_on = |cell| match looks[shape.index(cell)].face() {
        Face::Grouped(member) => Some(member.letter),
        _ => None,
    };
    let Some(letter) = letter_on(cell) else { return };
    let mut joins = 0;
    for (side, way) in [(-1, 0), (0, -1), (1, 0), (0, 1)].into_iter().enumerate() {
        joins |= u8::from(shape.step(cell, way).and_then(letter_on) == Some(letter)) << side;
    }
    looks[shape.index(cell)] = Look::plain(Face::Grouped(Member { letter, joins }));
}

/// A lesson's board with its answers marked, for a book of patterns.
pub fn pattern(example: &Example, looks: &mut [Look]) {
    for (look, tile) in looks.iter_mut().zip(example.tiles()) {
        *look = Look::plain(Face::of(tile));
    }
    draw_tags(looks, example.size().shape(), &|tag| {
        example.tags().for_each(|(cell, shown)| tag(cell, shown));
        example.to_dig().for_each(|cell| tag(cell, Tag::Safe));
        example.to_flag().for_each(|cell| tag(cell, Tag::Mine));
    });
}
