//! Proofs and trials from play, held to the checker and to their pictures.

use std::collections::{BTreeMap, BTreeSet};
use std::string::{String, ToString};
use std::vec::Vec;
use std::{fmt, format, vec};

use super::proofs::{check, check_trial};
use super::{at, picture};
use crate::logic::deal::Deal;
use crate::logic::rules::{Board, Cell, Layout, Move, Position, Size};
use crate::logic::solver::Solver;
use crate::logic::teach::{Goal, Slide, Tag, Trial};
use crate::{Fixed, Heap};

/// Flags and digs what single numbers show, until they show nothing.
fn play_single_numbers(board: &mut Board<Heap>) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for cell in board.shape().cells() {
            for mine in board.sure_mines_around(cell) {
                changed |= board.would_change(Move::Dig(mine)) && board.apply(Move::Flag(mine));
            }
            changed |= board.apply(Move::Chord(cell));
        }
    }
}

/// Each position with a safe cell that no single number shows, with its flags and without.
fn each_stuck_position(mut visit: impl FnMut(Position<'_>, &Layout<Heap>)) {
    let mut solver = Solver::<Fixed>::default();
    for (size, games) in [(Size::HARD, 150), (Size::INTERMEDIATE, 80), (Size::EXPERT, 30)] {
        for seed in 0..games {
            let mines = Deal::SafeStart.mines(size, at(4, 4), seed).unwrap();
            let mut board = Board::<Heap>::new(Layout::new(size.shape(), mines).unwrap()).unwrap();
            board.apply(Move::Dig(at(4, 4)));
            play_single_numbers(&mut board);
            while !board.state().is_over() {
                let hint = solver.hint(board.position(), at(4, 4)).unwrap();
                if hint.guess().is_none() {
                    visit(board.position(), board.layout());
                    let bare = String::from_utf8_lossy(board.tiles()).replace('F', " ");
                    visit(Position::new(size, bare.as_bytes()).unwrap(), board.layout());
                }
                hint.safe().chain(hint.guess()).for_each(|cell| _ = board.apply(Move::Dig(cell)));
                play_single_numbers(&mut board);
            }
        }
    }
}

/// The tag that each cell is left with.
fn tags(position: Position<'_>, slide: &Slide<'_, Fixed>) -> Vec<Option<Tag>> {
    let shape = position.size().shape();
    let mut tags = vec![None; shape.area()];
    slide.tag(&mut |cell, tag| tags[shape.index(cell)] = Some(tag));
    tags
}

fn shown(position: Position<'_>, slide: &Slide<'_, Fixed>) -> String {
    let shape = position.size().shape();
    let signs = tags(position, slide).into_iter().map(|tag| match tag {
        None => b'-',
        Some(Tag::Lit) => b'!',
        Some(Tag::Broken) => b'#',
        Some(Tag::Safe) => b'v',
        Some(Tag::Mine) => b'*',
        Some(Tag::Group(letter)) => b'A' + letter,
        Some(Tag::SupposedSafe) => b's',
        Some(Tag::SupposedMine) => b'm',
    });
    let (tiles, signs) = (picture(shape, position.tiles().iter().copied()), picture(shape, signs));
    let rows = tiles.split(' ').zip(signs.split(' ')).map(|(a, b)| format!("{a}  {b}\n"));
    format!("\n{}{slide}", rows.collect::<String>())
}

fn words(sentence: &str) -> Vec<String> {
    let spaced = sentence.replace('+', " + ").replace([',', '.', ':', ';'], "");
    spaced.split_whitespace().map(String::from).collect()
}

/// Whether each sum, such as `3 - 1 - 1 = 1`, is true.
pub fn sums_are_true(sentence: &str) -> bool {
    let words = words(sentence);
    let number = |place: usize| words[place].parse::<i32>().unwrap();
    (0..words.len()).filter(|&place| words[place] == "=").all(|equals| {
        let (mut place, mut sum) = (equals - 1, 0);
        while place > 0 && ["+", "-"].contains(&words[place - 1].as_str()) {
            sum += if words[place - 1] == "+" { number(place) } else { -number(place) };
            place -= 2;
        }
        sum + number(place) == number(equals + 1)
    })
}

#[track_caller]
fn check_pictures<'a>(
    position: Position<'_>,
    layout: &Layout<Heap>,
    slides: impl Iterator<Item = Slide<'a, Fixed>>,
) {
    let (shape, mut solver) = (position.size().shape(), Solver::<Fixed>::default());
    let odds = solver.odds(position).unwrap();
    let mut first_seen: BTreeMap<u8, BTreeSet<usize>> = BTreeMap::new();
    for slide in slides {
        let (tags, sentence) = (tags(position, &slide), slide.to_string());
        let context = || shown(position, &slide);
        let mut groups: BTreeMap<u8, BTreeSet<usize>> = BTreeMap::new();
        for (index, tag) in tags.iter().enumerate() {
            let chance = odds.chance(shape.cell(index));
            let is_true = match *tag {
                None => true,
                Some(Tag::Lit | Tag::Broken) => chance.is_none(),
                Some(Tag::Safe) => chance == Some(0.0),
                Some(Tag::Mine) => chance == Some(1.0),
                Some(Tag::SupposedSafe | Tag::SupposedMine) => chance.is_some(),
                Some(Tag::Group(letter)) => {
                    groups.entry(letter).or_default().insert(index) && chance.is_some()
                }
            };
            assert!(is_true, "{:?}: {}", shape.cell(index), context());
        }
        for (letter, cells) in &groups {
            let first = first_seen.entry(*letter).or_insert(cells.clone());
            assert_eq!(cells, first, "{}", context());
        }
        let words = words(&sentence);
        for (place, word) in words.iter().enumerate() {
            let &[letter @ b'A'..=b'Z'] = word.as_bytes() else { continue };
            let cells = groups.get(&(letter - b'A')).unwrap_or_else(|| panic!("{}", context()));
            assert_eq!(cells, &first_seen[&(letter - b'A')], "{}", context());
            // Each bound of a proof is met exactly.
            let next = words[place + 1].as_str();
            let is_alone = next == "hold" && words[place - 1] == "called";
            if is_alone || ["holds", "has", "which"].contains(&next) {
                let is_in_a_sum =
                    |at: usize| words.get(at + 1).is_some_and(|it| it == "-" || it == "=");
                let said = (place..words.len())
                    .filter(|&at| !is_in_a_sum(at))
                    .find_map(|at| words[at].parse().ok());
                let mines = cells.iter().filter(|&&index| layout.is_mine(shape.cell(index)));
                assert_eq!(said, Some(mines.count()), "{}", context());
            }
        }
        if let Some(place) = words.iter().position(|word| word == "touches")
            && ["marked", "flagged", "known"].contains(&words[place + 2].as_str())
        {
            let lit = shape.cell(tags.iter().position(|&tag| tag == Some(Tag::Lit)).unwrap());
            let marked =
                shape.neighbours(lit).filter(|&it| tags[shape.index(it)] == Some(Tag::Mine));
            // A plain mine has no letter, so it shows as soon as it is spoken of.
            let proves_mines = sentence.contains("left, so");
            let said: usize = words[place + 1].parse().unwrap();
            assert!(marked.count() == said || proves_mines, "{}", context());
        }
        let has = |tag| tags.contains(&Some(tag));
        assert!(!sentence.contains("ticked") || has(Tag::Safe), "{}", context());
        assert!(!sentence.contains("marked cell") || has(Tag::Mine), "{}", context());
        assert!(!sentence.contains("framed") || slide.framed().is_some(), "{}", context());
        if let Some(place) = words.iter().position(|word| word == "shares") {
            let (group, number) =
                (&groups[&(words[place + 5].as_bytes()[0] - b'A')], &words[place + 9]);
            let framed = slide.framed().unwrap();
            let touched = shape.neighbours(framed).filter(|&it| group.contains(&shape.index(it)));
            let seen = (position.number(framed), touched.count());
            assert_eq!(seen, (number.parse().ok(), group.len()), "{}", context());
        }
        assert!(sums_are_true(&sentence), "{}", context());

        let name = |f: &mut fmt::Formatter<'_>, cell: Cell| write!(f, "{}/{}", cell.x, cell.y);
        let named = fmt::from_fn(|f| slide.write(f, Some(&name))).to_string();
        assert!(sums_are_true(&named), "{named}");
        for vague in ["elsewhere", "shaded"] {
            assert!(!sentence.contains(vague) && !named.contains(vague), "{sentence} {named}");
        }
        for needs_a_picture in [" lit ", "ticked", "marked", "framed", "This "] {
            assert!(!named.contains(needs_a_picture), "{named}");
        }
    }
}

#[test]
fn the_proofs_of_stuck_positions_are_sound_and_agree_with_their_pictures() {
    let (mut solver, mut proofs) = (Solver::<Fixed>::default(), 0);
    each_stuck_position(|position, layout| {
        let (hint, proof) = solver.hint_with_proof(position, at(4, 4)).unwrap();
        let Some(proof) = proof else { return };
        check(position, &proof, &hint.safe().collect::<Vec<_>>(), false);
        check_pictures(position, layout, (0..).map_while(|place| proof.slide(place)));
        proofs += 1;

        let odds = solver.odds(position).unwrap();
        let is_subtle = |&cell: &Cell| {
            odds.chance(cell) == Some(1.0) && position.number_that_gives_away(cell).is_none()
        };
        if let Some(mine) = position.size().shape().cells().find(is_subtle)
            && let Some(proof) = solver.prove(position, Goal::Mine(mine)).unwrap()
        {
            check(position, &proof, &[mine], true);
            check_pictures(position, layout, (0..).map_while(|place| proof.slide(place)));
        }
    });
    assert!(proofs > 2000, "{proofs}");
}

/// A hint seldom needs one, so they are sought where it has a proof too.
#[test]
fn the_trials_of_stuck_positions_are_sound_and_agree_with_their_pictures() {
    let (mut solver, mut trials) = (Solver::<Fixed>::default(), 0);
    each_stuck_position(|position, layout| {
        let mut trial = None;
        Trial::of_goal(&mut trial, position, Goal::SafeNear(at(4, 4)), &mut solver);
        let Some(trial) = trial else { return };
        check_trial(position, &trial);
        check_pictures(position, layout, (0..).map_while(|place| trial.slide(place)));
        trials += 1;
    });
    assert!(trials > 2000, "{trials}");
}
