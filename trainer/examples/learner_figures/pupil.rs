//! A simulated learner. It shares nothing with the trainer's model: its chance follows a normal
//! curve, it finds puzzles harder or easier than rated, and it forgets by a power law.

use mines_core::deal::next_seed;
use mines_core::teach::Lesson;
use mines_trainer::puzzle::ratings_of;

const TECHNIQUES: usize = Lesson::ALL.len();
/// In rating points: how its form varies, and how far a puzzle's rating is off.
const FORM: f64 = 260.0;
const MISRATED: f64 = 100.0;

pub struct Dice(pub u64);

impl Dice {
    pub fn seed(&mut self) -> u64 {
        self.0 += 1;
        next_seed(self.0)
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.seed() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn normal(&mut self, deviation: f64) -> f64 {
        ((0..12).map(|_| self.between(0.0, 1.0)).sum::<f64>() - 6.0) * deviation
    }

    pub fn lesson(&mut self) -> Lesson {
        Lesson::ALL[self.seed() as usize % TECHNIQUES]
    }
}

/// The middle of a technique's ratings.
pub fn middle(lesson: Lesson) -> u32 {
    ratings_of(lesson).start().midpoint(*ratings_of(lesson).end())
}

#[derive(Clone, Copy, Default)]
struct Ability {
    /// In rating points. This much is never forgotten.
    own: f64,
    learnt: f64,
    puzzles: f64,
    idle_days: f64,
    has_read: bool,
}

impl Ability {
    fn remembered(self) -> f64 {
        self.learnt * (1.0 + self.idle_days / (2.0 + self.puzzles)).powf(-0.15)
    }
}

#[derive(Clone)]
pub struct Pupil {
    abilities: [Ability; TECHNIQUES],
    /// The most that a puzzle teaches, in rating points.
    quickness: f64,
    slips: f64,
}

impl Pupil {
    pub fn new(dice: &mut Dice, mut ability: impl FnMut(Lesson, &mut Dice) -> f64) -> Self {
        let own = |at| Ability { own: ability(Lesson::ALL[at], dice), ..Ability::default() };
        let abilities = std::array::from_fn(own);
        Self { abilities, quickness: dice.between(15.0, 45.0), slips: dice.between(0.01, 0.06) }
    }

    fn margin(&self, lesson: Lesson, rating: u32) -> f64 {
        let ability = self.abilities[lesson as usize];
        ability.own + ability.remembered() - f64::from(rating)
    }

    pub fn chance(&self, lesson: Lesson, rating: u32) -> f64 {
        let z = self.margin(lesson, rating) / FORM.hypot(MISRATED);
        // Pólya's approximation of the normal curve's area.
        let area = (1.0 - (-2.0 * z * z / std::f64::consts::PI).exp()).sqrt();
        (1.0 - self.slips) * (1.0 + area.copysign(z)) / 2.0
    }

    pub fn knows_all(&self) -> bool {
        Lesson::ALL.iter().all(|&lesson| self.chance(lesson, middle(lesson)) >= 0.8)
    }

    /// A puzzle teaches most when it is neither plain nor hopeless.
    pub fn solves(&mut self, lesson: Lesson, rating: u32, dice: &mut Dice) -> bool {
        let luck = dice.normal(FORM) + dice.normal(MISRATED);
        let solved =
            self.margin(lesson, rating) + luck > 0.0 && dice.between(0.0, 1.0) > self.slips;
        let chance = self.chance(lesson, rating);
        self.learn(lesson, self.quickness * (0.4 + 2.4 * chance * (1.0 - chance)));
        solved
    }

    pub fn reads(&mut self, lesson: Lesson) {
        if !std::mem::replace(&mut self.abilities[lesson as usize].has_read, true) {
            self.learn(lesson, 2.0 * self.quickness);
        }
    }

    fn learn(&mut self, lesson: Lesson, points: f64) {
        let ability = &mut self.abilities[lesson as usize];
        ability.learnt = ability.remembered() + points;
        (ability.puzzles, ability.idle_days) = (ability.puzzles + 1.0, 0.0);
    }

    pub fn sleeps(&mut self) {
        self.abilities.iter_mut().for_each(|ability| ability.idle_days += 1.0);
    }
}
