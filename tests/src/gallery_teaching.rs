//! The gallery's lessons, and its rarer kinds of `Why`.

use mines_core::Heap;
use mines_core::deal::Deal;
use mines_core::rules::{Cell, Layout, Position, Size, tile};
use mines_core::solver::Solver;
use mines_core::teach::{FIRST_STEPS, Lesson};

use crate::person::Handheld;
use crate::picture::Picture;
use crate::proof_sheets::{at_the_menu, first_boards, hint_and_proof, steps};

struct Album {
    handheld: Handheld,
    pictures: Vec<(String, Picture)>,
}

pub fn pictures(theme: &str) -> Vec<(String, Picture)> {
    let mut album = Album { handheld: at_the_menu(theme), pictures: Vec::new() };
    album.first_steps();
    Lesson::ALL.iter().for_each(|&lesson| album.lesson(lesson));
    for size in [Size::HARD, Size::EXPERT] {
        album.trial(size);
        album.count(size);
        album.bolder_guess(size);
    }
    album.pictures
}

impl Album {
    fn shot(&mut self, name: String) {
        self.pictures.push((name, self.handheld.picture()));
    }

    fn keep(&mut self, name: String, screens: Vec<Picture>) {
        self.pictures.extend((1..).map(|number| format!("{name}-{number}")).zip(screens));
    }

    fn press(&mut self, label: &str) {
        self.handheld.press(&[label]);
        self.handheld.wait(1000);
    }

    fn says(&self, words: &str) -> bool {
        self.handheld.app.texts().any(|text| text.contains(words))
    }

    fn tap(&mut self, cell: Cell) {
        self.handheld.tap(self.handheld.area_of(cell).center());
    }

    fn first_steps(&mut self) {
        self.press("Learn");
        self.shot("learn-newcomer".into());
        self.press("First steps");
        let boards = first_boards(&mut self.handheld, &FIRST_STEPS);
        self.keep("first-steps".into(), boards);
        self.press("Back");
    }

    fn lesson(&mut self, lesson: Lesson) {
        let name = |state: &str| format!("lesson-{lesson}-{state}");
        self.press(lesson.title());
        self.press("Example");
        let proof = steps(&mut self.handheld);
        self.keep(name("step"), proof);
        self.shot(name("example"));
        self.press("Your turn");
        let boards = first_boards(&mut self.handheld, lesson.examples());
        self.keep(name("board"), boards);
        self.press("Next");
        self.shot(name("puzzle"));
        if let Some(cell) = self.riskiest_guess() {
            self.tap(cell);
            self.shot(name("wrong"));
            self.press("Solution");
            self.shot(name("solution"));
        }
        self.press("Back");
    }

    fn riskiest_guess(&self) -> Option<Cell> {
        let (size, tiles) = (self.handheld.app.board_scene()?.size, self.handheld.tiles());
        let mut solver = Solver::<Heap>::default();
        let odds = solver.odds(Position::new(size, &tiles).ok()?).ok()?;
        let covered = size.shape().cells().zip(&tiles).filter(|(_, it)| **it == tile::UNREVEALED);
        let chances = covered.filter_map(|(cell, _)| Some((cell, odds.chance(cell)?)));
        let unsure = chances.filter(|&(_, chance)| chance > 0.0 && chance < 1.0);
        unsure.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }

    fn load(&mut self, size: Size, mines: Vec<Cell>, start: Cell) {
        let layout = Layout::<Heap>::new(size.shape(), mines).unwrap();
        self.handheld.app.play_board(&layout, Some(start)).unwrap();
        self.handheld.wait(100);
    }

    /// A ring of eight 1s, which no chain of groups explains.
    fn trial(&mut self, size: Size) {
        let ring = [(2, 1), (5, 2), (4, 5), (1, 4)].map(|(x, y)| Cell::new(x, y));
        let far = size.shape().cells().filter(|cell| cell.x > 6 || cell.y > 6);
        let mines = ring.into_iter().chain(far).take(size.mines() as usize);
        self.load(size, mines.collect(), Cell::new(3, 3));
        let screens = hint_and_proof(&mut self.handheld);
        assert!(self.says("break a number"));
        self.keep(format!("{}-trial", size.shape()), screens);
    }

    fn count(&mut self, size: Size) {
        self.follow_hints_until(size, "the mine total");
        let screens = hint_and_proof(&mut self.handheld);
        self.keep(format!("{}-count", size.shape()), screens);
    }

    fn bolder_guess(&mut self, size: Size) {
        self.follow_hints_until(size, "better try");
        self.shot(format!("{}-bolder-guess", size.shape()));
        self.press("Why");
        self.shot(format!("{}-bolder-guess-why", size.shape()));
    }

    /// Through as many games as it takes for a hint to say these words.
    fn follow_hints_until(&mut self, size: Size, words: &str) {
        let start = Cell::new(4, 4);
        for seed in 0..100 {
            self.load(size, Deal::SafeStart.mines(size, start, seed).unwrap(), start);
            while self.handheld.button("Hint").is_some() {
                self.handheld.press(&["Hint", "Hint"]);
                if self.says(words) {
                    return;
                }
                let scene = self.handheld.app.board_scene().unwrap();
                let cells: Vec<_> = scene.safe().chain(scene.guess()).collect();
                for cell in cells {
                    let index = cell.y * size.shape().width() + cell.x;
                    if self.handheld.tiles()[index as usize] == tile::UNREVEALED {
                        self.tap(cell);
                    }
                }
            }
        }
        panic!("no hint says '{words}'");
    }
}
