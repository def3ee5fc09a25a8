//! The one helper that knows the activities' calls.

use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use crate::activity::game::Setup;
use crate::activity::settings::Setting;
use crate::activity::stats::Tally;
use crate::activity::{
    Busy, Coach, CoachAction, Context, Event, Face, HelpAction, Look, Pick, Play, PlayAction,
    PlayStatus, Profile, Refusal, Role, Sight, Tutor, TutorAction, words,
};
use crate::core_tests::{layout, picture};
use crate::logic::deal::Deal;
use crate::logic::memory::{Fixed, Memory};
use crate::logic::rules::{Cell, Move, Size, State, tile};
use crate::logic::solver::Solver;
use crate::logic::teach::Lesson;

/// From a name such as `B3`.
pub fn cell(name: &str) -> Cell {
    Cell::new(u32::from(name.as_bytes()[0] - b'A'), name[1..].parse::<u32>().unwrap() - 1)
}

pub fn looks<M: Memory>(sight: &Sight<'_, M>) -> Vec<Look> {
    let mut looks = vec![Look::plain(Face::Covered); sight.shape().area()];
    sight.draw(&mut looks);
    looks
}

/// Actions go to the tutor or the coach if there is one, and else to the game.
#[derive(Clone)]
pub struct Player<M: Memory = Fixed> {
    pub profile: Profile<M>,
    pub solver: Solver<M>,
    pub play: Play<M>,
    pub tutor: Option<Tutor<M>>,
    pub coach: Option<Coach<M>>,
    /// All so far.
    pub events: Vec<Event>,
}

impl Player {
    pub fn new() -> Self {
        Self::with_seed(1)
    }

    /// In a game on the pictured layout, after these actions.
    #[track_caller]
    pub fn on(mines: &str, actions: &str) -> Self {
        let mut player = Self::new();
        player.load(mines, None).does(actions);
        player
    }

    /// In an Easy game with its first cell dug.
    pub fn easy() -> Self {
        let mut player = Self::new();
        player.begin(Size::EASY).does("dig D4, wait 50");
        player
    }
}

/// Acting.
impl<M: Memory> Player<M> {
    pub fn with_seed(seed: u64) -> Self {
        let profile = Profile::new(seed);
        let (play, solver) = (Play::new(&profile), Solver::default());
        Self { profile, solver, play, tutor: None, coach: None, events: Vec::new() }
    }

    pub fn chooses(&mut self, setting: Setting) -> &mut Self {
        self.profile.change_settings(&|settings| settings.choose(setting));
        self
    }

    pub fn set_up(&mut self, setup: Setup<M>) -> Result<&mut Self, Refusal> {
        let mut cx = Context::new(&mut self.profile, &mut self.solver);
        cx.begin(setup)?;
        self.events.extend(cx.into_events().all());
        Ok(self.does("back"))
    }

    pub fn begin(&mut self, size: Size) -> &mut Self {
        let setup = self.profile.next_setup(size);
        self.set_up(setup).unwrap()
    }

    pub fn load(&mut self, mines: &str, start: Option<&str>) -> &mut Self {
        self.set_up(Setup::loaded(&layout(mines), start.map(cell)).unwrap()).unwrap()
    }

    /// With `None`, the drill.
    pub fn learns(&mut self, lesson: Option<Lesson>) -> &mut Self {
        self.tutor = Some(Tutor::new(lesson, &mut self.profile));
        self.waits(0)
    }

    /// Takes actions such as `dig A1 B2, hint, wait 500`, each with all the work that it brings.
    #[track_caller]
    pub fn does(&mut self, actions: &str) -> &mut Self {
        assert_eq!(self.tries(actions), Ok(()), "{actions}");
        self
    }

    pub fn tries(&mut self, actions: &str) -> Result<(), Refusal> {
        for action in actions.split(", ").filter(|action| !action.is_empty()) {
            match action.split_once(' ').unwrap_or((action, "")) {
                ("wait", ms) => _ = self.waits(ms.parse().unwrap()),
                (verb @ ("dig" | "flag" | "chord" | "tap" | "try"), cells) => {
                    cells.split(' ').try_for_each(|name| self.acts(verb, cell(name)))?;
                }
                ("back", "") => (self.tutor, self.coach) = (None, None),
                ("leave", "") => self.profile.leave_the_game(),
                ("review", "") => {
                    let cx = &mut Context::new(&mut self.profile, &mut self.solver);
                    self.coach = Coach::of_last_game(cx);
                    self.coach.as_mut().ok_or(Refusal::NotOffered)?.finish_review(cx);
                }
                _ => self.acts(action, Play::last_cell(&self.profile).unwrap_or_default())?,
            }
        }
        Ok(())
    }

    pub fn acts(&mut self, verb: &str, cell: Cell) -> Result<(), Refusal> {
        let mut cx = Context::new(&mut self.profile, &mut self.solver);
        match (&mut self.tutor, &mut self.coach) {
            (Some(tutor), _) => tutor.act(tutor_action(verb, cell), &mut cx),
            (_, Some(coach)) => coach.act(coach_action(verb, cell), &mut cx),
            _ => self.play.act(play_action(verb, cell), &mut cx),
        }?;
        let events = cx.into_events();
        if events.all().contains(&Event::NewGame) {
            (self.tutor, self.coach) = (None, None);
        }
        self.events.extend(events.all());
        self.waits(0);
        Ok(())
    }

    fn waits(&mut self, ms: u32) -> &mut Self {
        let mut cx = Context::new(&mut self.profile, &mut self.solver);
        match (&mut self.tutor, &mut self.coach) {
            (Some(tutor), _) => while tutor.tick(0, &mut cx) == Busy::Yes {},
            (_, Some(coach)) => (0..=ms / 10).for_each(|_| _ = coach.tick(ms.min(10), &mut cx)),
            _ => {
                self.play.run_clock(ms, &mut cx);
                while self.play.tick(0, &mut cx) == Busy::Yes {}
            }
        }
        self.events.extend(cx.into_events().all());
        self
    }

    #[track_caller]
    pub fn wins(&mut self) -> &mut Self {
        for cell in self.covered(false) {
            if self.sight().number(cell).is_none() {
                self.acts("dig", cell).unwrap();
            }
        }
        assert_eq!(self.state(), State::Won);
        self
    }

    pub fn loses(&mut self) -> &mut Self {
        self.acts("dig", self.covered(true)[0]).unwrap();
        self
    }
}

/// Looking.
impl<M: Memory> Player<M> {
    pub fn sight(&self) -> Sight<'_, M> {
        match (&self.tutor, &self.coach) {
            (Some(tutor), _) => tutor.sight(&self.profile),
            (_, Some(coach)) => coach.sight(&self.profile),
            _ => self.play.sight(&self.profile),
        }
        .expect("a board shows")
    }

    pub fn status(&self) -> PlayStatus<'_> {
        self.play.scene(&self.profile).unwrap().status
    }

    pub fn state(&self) -> State {
        self.sight().state()
    }

    pub fn tiles(&self) -> Vec<u8> {
        looks(&self.sight()).iter().map(|look| look.face().tile()).collect()
    }

    pub fn rows(&self) -> String {
        picture(self.sight().shape(), self.tiles().into_iter())
    }

    pub fn marked(&self, role: Role) -> Vec<Cell> {
        let cells = self.sight().shape().cells().zip(looks(&self.sight()));
        cells.filter(|(_, look)| look.role() == role).map(|(cell, _)| cell).collect()
    }

    pub fn showing(&self, face: Face) -> Vec<Cell> {
        let cells = self.sight().shape().cells().zip(looks(&self.sight()));
        cells.filter(|(_, look)| look.face() == face).map(|(cell, _)| cell).collect()
    }

    /// With `c` for a clue, `b` a broken one, and `s`, `m` and `g` a safe cell, a mine and a guess.
    pub fn marks(&self) -> String {
        let letters = looks(&self.sight()).into_iter().map(|look| b"-ccsmgb"[look.role() as usize]);
        picture(self.sight().shape(), letters)
    }

    /// The advice if there is any, and else the message after its title.
    pub fn words(&self) -> String {
        let profile = &self.profile;
        let (board, message) = match (&self.tutor, &self.coach) {
            (Some(tutor), _) => {
                let scene = tutor.scene(profile);
                (scene.board, format!("{}|{}", scene.status.message.title(), scene.status.message))
            }
            (_, Some(coach)) => {
                let scene = coach.scene(profile).unwrap();
                let (status, clock) = (scene.status, words::clock(scene.status.time_ms));
                let place = format!("{}/{} {clock}", status.step, status.steps);
                (scene.board, format!("{place}|{}|{}", status.remark, status.message))
            }
            _ => {
                let message = self.status().message;
                (self.play.sight(profile), format!("{}|{message}", message.title()))
            }
        };
        board.and_then(|sight| sight.advice()).map_or(message, |advice| advice.to_string())
    }

    #[track_caller]
    pub fn is_told(&mut self, words: &str) -> &mut Self {
        assert!(self.words().contains(words), "no '{words}' in '{}'", self.words());
        self
    }

    /// The covered cells of the current game that are mines, or that are safe.
    pub fn covered(&self, mines: bool) -> Vec<Cell> {
        let (layout, _) = Play::peek(&self.profile).expect("the mines are laid");
        let cells = layout.shape().cells().zip(self.sight().position().tiles());
        cells
            .filter(|&(cell, &shown)| shown == tile::UNREVEALED && layout.is_mine(cell) == mines)
            .map(|(cell, _)| cell)
            .collect()
    }

    /// The wins and the losses.
    pub fn totals(&self, size: Size) -> (u32, u32) {
        self.profile.stats().totals(size)
    }

    /// The only one.
    #[track_caller]
    pub fn tally(&self) -> Tally {
        let [tally] = self.profile.stats().rows[..] else { panic!("there is not just one tally") };
        tally
    }
}

fn pick(verb: &str, cell: Cell) -> Option<Pick> {
    Some(match verb {
        "tap" => Pick::Tap(cell),
        "dig" => Pick::Move(Move::Dig(cell)),
        "flag" => Pick::Move(Move::Flag(cell)),
        "chord" => Pick::Move(Move::Chord(cell)),
        _ => return None,
    })
}

fn help_action(verb: &str, near: Cell) -> HelpAction {
    match verb {
        "hint" => HelpAction::Hint(near),
        "odds" => HelpAction::Odds,
        "why" => HelpAction::Why,
        "previous" => HelpAction::StepBack,
        "close" => HelpAction::CloseProof,
        "dismiss" => HelpAction::DismissHint,
        "pencil" => HelpAction::TryIt,
        "follow" => HelpAction::FollowIt,
        _ => panic!("no action is called '{verb}'"),
    }
}

pub fn play_action(verb: &str, cell: Cell) -> PlayAction {
    match (verb, pick(verb, cell)) {
        (_, Some(pick)) => PlayAction::Pick(pick),
        ("taps dig" | "taps flag", _) => PlayAction::FlagMode(verb == "taps flag"),
        ("pause", _) => PlayAction::Pause,
        ("resume", _) => PlayAction::Resume,
        ("cancel", _) => PlayAction::CancelDeal,
        ("safe start", _) => PlayAction::DealInstead(Deal::SafeStart),
        ("any grade", _) => PlayAction::DealInstead(Deal::NoGuess),
        ("again", _) => PlayAction::Again,
        ("retry", _) => PlayAction::Retry,
        ("take back", _) => PlayAction::TakeBack,
        ("answer", _) => PlayAction::ShowAnswer,
        _ => PlayAction::Help(help_action(verb, cell)),
    }
}

pub fn tutor_action(verb: &str, cell: Cell) -> TutorAction {
    match (verb, pick(verb, cell)) {
        (_, Some(pick)) => TutorAction::Pick(pick),
        ("taps dig" | "taps flag", _) => TutorAction::FlagMode(verb == "taps flag"),
        ("example", _) => TutorAction::ShowExample,
        ("hint", _) => TutorAction::Hint,
        ("skip", _) => TutorAction::Skip,
        ("again", _) => TutorAction::TryAgain,
        ("solution", _) => TutorAction::ShowSolution,
        ("next", _) => TutorAction::NextPuzzle,
        ("real board", _) => TutorAction::PlayARealBoard,
        _ => TutorAction::Help(help_action(verb, cell)),
    }
}

/// `seek` and `visit` take the cell's column as their step.
pub fn coach_action(verb: &str, cell: Cell) -> CoachAction {
    match verb {
        "play or pause" => CoachAction::PlayOrPause,
        "step back" => CoachAction::StepBack,
        "step" => CoachAction::StepOn,
        "seek" => CoachAction::Seek(cell.x as usize),
        "visit" => CoachAction::Visit(cell.x as usize),
        "speed" => CoachAction::Speed,
        "next" => CoachAction::NextFinding,
        "try" => CoachAction::Try(cell),
        "explain" => CoachAction::Explain,
        "play on" => CoachAction::PlayOn,
        "moves" => CoachAction::Close,
        _ => CoachAction::Help(help_action(verb, cell)),
    }
}
