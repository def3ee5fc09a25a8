//! What there is to know of a position: its odds and its best guess, or why it has none.

use mines_core::activity::{Advice, Face, Look, Offer, Percent, Role};
use mines_core::rules::{Cell, tile};
use mines_core::solver::{BestGuess, Impossible, SolveError, Solver};
use mines_core::teach::Goal;
use mines_core::{Fixed, Heap, Memory};
use mines_formats::position::Grid;
use mines_web_screen::screen::{Buttons, Command, Mood, Place, Screen};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::Draft;
use super::blame::{Blame, blame};
use super::words::{self, Tally};

/// A position with all that is known of it.
#[derive(Serialize, Tsify)]
pub struct Study {
    /// The board, the words and the main action.
    pub screen: Screen,
    /// The nearest mine total that the numbers allow, if the position's is too low or too high.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fitting_total: Option<u32>,
    /// A guess is needed, and has not been asked for.
    pub lacks_the_guess: bool,
}

impl Study {
    fn of(screen: Screen) -> Self {
        Self { screen, fitting_total: None, lacks_the_guess: false }
    }
}

/// What the page wants to know.
#[derive(Clone, Copy, Default)]
pub(super) struct Question {
    /// The index of a cell to speak of.
    pub asked: Option<u32>,
    /// The index of the cell that was changed last.
    pub painted: Option<u32>,
    /// The best guess takes far longer than the odds, which must not wait for it.
    pub with_the_guess: bool,
}

/// Studies the position of a link. The other parameters are those of a `Question`.
#[wasm_bindgen(js_name = studyPosition)]
pub fn study_position(
    link: &str,
    asked: Option<u32>,
    painted: Option<u32>,
    with_the_guess: bool,
) -> Result<Ts<Study>, JsError> {
    Ok(study(&read(link)?, Question { asked, painted, with_the_guess }).into_ts()?)
}

/// The same without the guess, if the handheld's work limit is enough. That is quick, so the
/// page need not wait for its worker.
#[wasm_bindgen(js_name = studyAtOnce)]
pub fn study_at_once(link: &str, asked: Option<u32>) -> Result<Option<Ts<Study>>, JsError> {
    Ok(at_once(&read(link)?, asked).map(|study| study.into_ts()).transpose()?)
}

pub(super) fn at_once(draft: &Draft, asked: Option<u32>) -> Option<Study> {
    let chances = chances(draft, &mut Solver::<Fixed>::default()).ok()?;
    Some(possible(draft, &chances, Question { asked, ..Question::default() }))
}

pub(super) fn read(link: &str) -> Result<Draft, JsError> {
    Grid::read(link).and_then(Draft::of).map_err(|error| JsError::new(&format!("{error:#}")))
}

pub(super) fn blank(draft: &Draft) -> Screen {
    let picture = draft.picture(&draft.looks());
    let screen = Screen::new(picture, words::TITLE, Mood::Quiet, words::PURPOSE.into());
    with_main(screen, "Example", Command::Example)
}

pub(super) fn study(draft: &Draft, question: Question) -> Study {
    let solver = &mut Solver::<Heap>::default();
    match chances(draft, solver) {
        Ok(chances) => possible(draft, &chances, question),
        Err(SolveError::Impossible(cause)) => {
            let suspect = question.painted.and_then(|index| draft.cell_at(index));
            impossible(draft, cause, blame(draft, cause, suspect, solver))
        }
        Err(_) => Study::of(too_complex(draft, solver)),
    }
}

fn possible(draft: &Draft, chances: &[Option<f64>], question: Question) -> Study {
    if draft.is_blank() && question.asked.is_none() {
        return Study::of(blank(draft));
    }
    let (looks, tally) = odds_drawn(draft, chances);
    let needs_a_guess =
        tally.safe + tally.wrong_flags == 0 && tally.undecided + tally.unproved_flags > 0;
    let guess = (needs_a_guess && question.with_the_guess)
        .then(|| Solver::<Heap>::default().weigh_guesses(draft.position()).ok()?)
        .flatten();
    let screen = with_odds(draft, chances, looks, tally, guess, question.asked);
    Study { lacks_the_guess: needs_a_guess && !question.with_the_guess, ..Study::of(screen) }
}

/// `None` for an open cell.
pub(super) fn chances(
    draft: &Draft,
    solver: &mut Solver<impl Memory>,
) -> Result<Vec<Option<f64>>, SolveError> {
    let odds = solver.odds(draft.position())?;
    Ok(draft.size.shape().cells().map(|cell| odds.chance(cell)).collect())
}

fn with_odds(
    draft: &Draft,
    chances: &[Option<f64>],
    mut looks: Vec<Look>,
    tally: Tally,
    guess: Option<BestGuess>,
    asked: Option<u32>,
) -> Screen {
    if let Some(best) = guess {
        let look = &mut looks[draft.index_of(best.cell) as usize];
        *look = look.with_role(Role::Guess);
    }
    let mut picture = draft.picture(&looks);
    let is_a_move = |&index: &u32| {
        chances[index as usize] == Some(0.0) || looks[index as usize].role() == Role::Guess
    };
    picture.reveal.extend((0..looks.len() as u32).find(is_a_move));

    if let Some((index, cell)) = asked.zip(asked.and_then(|index| draft.cell_at(index))) {
        let (shown, chance) = (draft.tiles[index as usize], chances[index as usize]);
        picture.rings.push(index);
        let (title, text) = words::of_cell(cell, shown, chance);
        let screen = Screen::new(picture, &title, Mood::Plain, text);
        return if goal(cell, shown, chance).is_some() { with_why(screen) } else { screen };
    }
    let Some(best) = guess else {
        let (title, text) = words::of_tally(tally);
        let screen = Screen::new(picture, &title, Mood::Plain, text);
        return if tally.safe + tally.wrong_flags > 0 { with_why(screen) } else { screen };
    };
    let (advice, is_bolder) = (Advice::<Heap>::Guess(&best), best.safest != best.cell);
    picture.rings.extend(is_bolder.then(|| draft.index_of(best.safest)));
    let text = format!("{advice} {}", words::legend(Tally { guesses: 1, ..tally }));
    let mut screen = Screen::new(picture, &words::best_guess(best.cell), Mood::Plain, text);
    screen.speak(&advice.with_names());
    if is_bolder { with_why(screen) } else { screen }
}

fn odds_drawn(draft: &Draft, chances: &[Option<f64>]) -> (Vec<Look>, Tally) {
    let (mut looks, mut tally) = (draft.looks(), Tally::default());
    for ((look, &shown), chance) in looks.iter_mut().zip(&draft.tiles).zip(chances) {
        let Some(percent) = chance.map(Percent::of) else { continue };
        let odds = Look::plain(Face::Odds(percent));
        let (count, drawn) = match (shown, percent.0) {
            (tile::UNREVEALED, 0) => (&mut tally.safe, odds.with_role(Role::Safe)),
            (tile::UNREVEALED, 100) => (&mut tally.mines, odds.with_role(Role::Mine)),
            (tile::UNREVEALED, _) => (&mut tally.undecided, odds),
            (tile::FLAG, 0) => (&mut tally.wrong_flags, Look::plain(Face::WrongFlag)),
            (tile::FLAG, ..100) => (&mut tally.unproved_flags, *look),
            _ => continue,
        };
        *count += 1;
        *look = drawn;
    }
    (looks, tally)
}

fn impossible(draft: &Draft, cause: Impossible, blame: Option<Blame>) -> Study {
    let mut looks = draft.looks();
    let blamed = blame.map(|blame| draft.index_of(blame.cell));
    if let Some(index) = blamed {
        looks[index as usize] = looks[index as usize].with_role(Role::Broken);
    }
    let mut picture = draft.picture(&looks);
    picture.reveal.extend(blamed);
    let text = blame.map_or_else(|| words::wrong_total(cause), words::wrong_number);
    let mut screen = Screen::new(picture, "Impossible", Mood::Bad, text);
    screen.counted = blamed.is_none().then_some(draft.size.mines());
    let (label, total) = match cause {
        Impossible::TooFewMines { fewest, .. } => ("Raise the total", fewest),
        Impossible::TooManyMines { most, .. } => ("Lower the total", most),
        _ => return Study::of(screen),
    };
    Study { fitting_total: Some(total), ..Study::of(with_main(screen, label, Command::MendTotal)) }
}

/// A hint looks only as far as it must, so it may still find a safe cell.
fn too_complex(draft: &Draft, solver: &mut Solver<Heap>) -> Screen {
    let mut looks = draft.looks();
    let hint = solver.hint_with_proof(draft.position(), Cell::default()).ok();
    let safe: Vec<_> =
        hint.iter().flat_map(|(hint, _)| hint.safe()).map(|cell| draft.index_of(cell)).collect();
    for &index in &safe {
        looks[index as usize] = looks[index as usize].with_role(Role::Safe);
    }
    let (has_a_proof, mut picture) = (!safe.is_empty(), draft.picture(&looks));
    picture.reveal = safe;
    let screen = Screen::new(picture, "Too complex", Mood::Plain, words::too_complex(has_a_proof));
    if has_a_proof { with_why(screen) } else { screen }
}

/// What there is to prove of a cell.
pub(super) fn goal(cell: Cell, shown: u8, chance: Option<f64>) -> Option<Goal> {
    match chance? {
        0.0 => Some(Goal::Safe(cell)),
        1.0 if shown != tile::MINE => Some(Goal::Mine(cell)),
        _ => None,
    }
}

fn with_why(screen: Screen) -> Screen {
    with_main(screen, "Why", Command::Why)
}

pub(super) fn with_main(screen: Screen, label: &'static str, command: Command) -> Screen {
    let mut buttons = Buttons::default();
    buttons.add(Place::Main, label, command, Offer::Enabled);
    Screen { buttons: buttons.0, ..screen }
}
