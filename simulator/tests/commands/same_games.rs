//! The same games through an activity alone, the handheld and the ASCII game.

use std::collections::BTreeSet;

use mines_core::Fixed;
use mines_core::activity::game::Setup;
use mines_core::activity::history::{Ending, cause_of_loss};
use mines_core::activity::words::cell_name;
use mines_core::activity::{
    Advice, Busy, Context, Face, HelpAction, Look, Pick, Play, PlayAction, PlayMessage, Profile,
    Sight,
};
use mines_core::app::{App, Input, Key};
use mines_core::deal::{Deal, next_seed};
use mines_core::embedded_graphics::geometry::Point;
use mines_core::rules::{Cell, Move, Size, State, tile};
use mines_core::solver::Solver;

use super::run;

const SIZE: Size = Size::EASY;

#[derive(Clone, Debug)]
enum Turn {
    Move(Move),
    /// With the cells that it names: the safe ones, or the best guess.
    Hint(Vec<Cell>),
}

/// A game of `Play` alone, which the front ends must repeat.
struct Game {
    seed: u64,
    deal: Deal,
    play: Play<Fixed>,
    profile: Profile,
    solver: Solver<Fixed>,
    turns: Vec<Turn>,
    last: Cell,
    dice: u64,
}

impl Game {
    fn played(seed: u64) -> Self {
        let deal = match seed % 5 {
            0 => Deal::NoGuess,
            1 => Deal::Classic,
            _ => Deal::SafeStart,
        };
        let (mut profile, mut solver) = (Profile::new(0), Solver::default());
        let setup = Setup::dealt(SIZE, deal, None, seed);
        Context::new(&mut profile, &mut solver).begin(setup).unwrap();
        let (play, last) = (Play::new(&profile), Cell::new(3, 3));
        let mut game = Self { seed, deal, play, profile, solver, turns: vec![], last, dice: seed };
        game.make(Move::Dig(last));
        let mines = deal.mines(SIZE, last, seed).unwrap();
        while !game.sight().state().is_over() {
            game.take_a_turn(&mines);
        }
        game
    }

    /// The seed picks a flawless player, one who follows hints, a rash digger or a rash flagger.
    fn take_a_turn(&mut self, mines: &[Cell]) {
        self.dice = next_seed(self.dice);
        let cell = Cell::new(self.dice as u32 % 7, (self.dice >> 16) as u32 % 7);
        let (is_mine, slips) = (mines.contains(&cell), (self.dice >> 32).is_multiple_of(4));
        match (self.seed % 4, self.tile(cell)) {
            (1, _) => self.follow_a_hint(),
            (2, tile::UNREVEALED) if slips => self.make(Move::Dig(cell)),
            (3, tile::UNREVEALED) if slips => self.make(Move::Flag(cell)),
            (3, tile::FLAG) if slips && !is_mine => self.follow_a_hint(),
            (_, tile::UNREVEALED) if is_mine => self.make(Move::Flag(cell)),
            (_, tile::UNREVEALED) => self.make(Move::Dig(cell)),
            (_, tile::FLAG) => {}
            _ => self.make(Move::Chord(cell)),
        }
    }

    fn follow_a_hint(&mut self) {
        let ask = PlayAction::Help(HelpAction::Hint(self.last));
        self.act(ask);
        if matches!(self.sight().advice(), Some(Advice::Clues(_))) {
            self.act(ask);
        }
        let hint = self.sight().marks().unwrap();
        let cells: Vec<_> = hint.safe().chain(hint.guess()).collect();
        self.turns.push(Turn::Hint(cells.clone()));
        if self.tile(cells[0]) == tile::FLAG {
            self.make(Move::Flag(cells[0]));
        }
        self.make(Move::Dig(cells[0]));
    }

    fn make(&mut self, action: Move) {
        self.act(PlayAction::Pick(Pick::Move(action)));
        self.turns.push(Turn::Move(action));
        self.last = action.cell();
    }

    fn act(&mut self, action: PlayAction) {
        let cx = &mut Context::new(&mut self.profile, &mut self.solver);
        self.play.act(action, cx).unwrap();
        while self.play.tick(0, cx) == Busy::Yes {}
    }

    fn sight(&self) -> Sight<'_, Fixed> {
        self.play.sight(&self.profile).unwrap()
    }

    fn tile(&self, cell: Cell) -> u8 {
        self.sight().position().tiles()[(7 * cell.y + cell.x) as usize]
    }

    fn message(&self) -> PlayMessage<'_> {
        self.play.scene(&self.profile).unwrap().status.message
    }
}

/// The clock stands still during the game, as it does for the other two.
fn check_the_handheld(game: &Game) {
    const NOW: u64 = 3000;
    let mut app = Box::new(App::new(game.seed));
    app.override_deal(game.deal);
    (0..=NOW).step_by(100).for_each(|now| app.update(Input::Tick, now));
    let (_, easy) = app.buttons().find(|(label, _)| *label == "Easy").unwrap();
    app.update(Input::Mouse(easy.center()), NOW);
    app.update(Input::Lift, NOW);
    for turn in &game.turns {
        match turn {
            &Turn::Move(action) => {
                let (scene, cell) = (app.board_scene().unwrap(), action.cell());
                let halves = Point::new(2 * cell.x as i32 + 1, 2 * cell.y as i32 + 1);
                let point = scene.origin + halves * scene.cell as i32 / 2;
                let input = match action {
                    Move::Dig(_) => Input::Mouse(point),
                    Move::Flag(_) => Input::Flag(point),
                    Move::Chord(_) => Input::Chord(point),
                };
                app.update(input, NOW);
                app.update(Input::Lift, NOW);
                while app.board_scene().unwrap().state == State::Ready {
                    app.update(Input::Tick, NOW);
                }
            }
            Turn::Hint(cells) => {
                app.update(Input::Key(Key::Letter('h')), NOW);
                app.update(Input::Key(Key::Letter('h')), NOW);
                let scene = app.board_scene().unwrap();
                assert_eq!(&scene.safe().chain(scene.guess()).collect::<Vec<_>>(), cells);
            }
        }
    }
    (NOW..2 * NOW).step_by(100).for_each(|now| app.update(Input::Tick, now));

    assert_eq!(app.last_game(), game.profile.last_game());
    let mut looks = [Look::plain(Face::Covered); 49];
    game.sight().draw(&mut looks);
    assert!(app.board_scene().unwrap().tiles().eq(looks.map(|look| look.face().tile())));
    for words in [game.message().title(), &game.message().to_string()] {
        assert!(app.texts().any(|text| text == words), "no '{words}' in game {}", game.seed);
    }
}

fn check_the_ascii_game(game: &Game) {
    let (mut input, mut hints) = (String::new(), Vec::new());
    for turn in &game.turns {
        input += &match turn {
            Turn::Move(Move::Dig(cell)) => format!("r {}\n", cell_name(*cell)),
            Turn::Move(Move::Flag(cell)) => format!("f {}\n", cell_name(*cell)),
            Turn::Move(Move::Chord(cell)) => format!("c {}\n", cell_name(*cell)),
            Turn::Hint(cells) => {
                let names: Vec<_> = cells.iter().map(|&cell| cell_name(cell).to_string()).collect();
                hints.push(names.join(" "));
                "hint\n".into()
            }
        };
    }
    let out =
        run(&format!("mines play easy --deal {} --seed {}", game.deal, game.seed), &input).out;

    let (before, after) = out.split_once(game.message().title()).expect(&out);
    let named = before
        .lines()
        .filter_map(|line| line.strip_prefix("Safe: ").or(line.strip_prefix("Best guess: ")));
    assert_eq!(named.collect::<Vec<_>>(), hints, "{out}");
    let rows: Vec<_> = before.lines().rev().take(7).collect();
    let tiles = rows.iter().rev().flat_map(|row| row.bytes().skip(4).step_by(3));
    assert_eq!(tiles.collect::<Vec<_>>(), game.sight().position().tiles(), "{out}");
    if let PlayMessage::Lost(verdict) = game.message() {
        let mut verdict = *verdict.unwrap();
        verdict.flagged_ms = None;
        assert!(after.lines().any(|line| line == verdict.to_string()), "{out}");
    }
}

#[test]
fn every_front_end_gives_the_same_hints_results_and_verdicts() {
    let mut endings = BTreeSet::new();
    for seed in 1..=120 {
        let mut game = Game::played(seed);
        check_the_handheld(&game);
        check_the_ascii_game(&game);
        let record = game.profile.last_game().unwrap();
        let ending = match game.sight().state() {
            State::Won if record.is_assisted() => "won with hints",
            State::Won => Ending::Won.name(),
            _ => cause_of_loss(record, &mut game.solver).unwrap().0.name(),
        };
        endings.insert(ending);
    }
    let all = [
        "won",
        "won with hints",
        "mine",
        "wrong-flag",
        "needless-guess",
        "forced-guess",
        "unavoidable-guess",
    ];
    assert_eq!(endings, all.into());
}
