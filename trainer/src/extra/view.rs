//! A lesson's board and words, as they are to be shown.

use mines_core::activity::words::cell_name;
use mines_core::rules::{Cell, Move, Position, State};

use super::guess::Layouts;
use super::{Aim, Stage, Visit};
use crate::puzzle::tiles::Tiles;

/// What to show.
pub struct View {
    tiles: Tiles,
    /// Covered cells, each with its chance of a mine in percent.
    pub odds: Vec<(Cell, u8)>,
    /// The cells to frame.
    pub framed: Vec<Cell>,
    /// The heading of the words.
    pub title: String,
    /// An empty line parts its paragraphs.
    pub text: String,
    /// What the frames say, for a reader who cannot see them.
    pub spoken_first: String,
    /// The mines without a flag, where they matter.
    pub mines_left: Option<u32>,
    /// The clicks so far, where they matter.
    pub clicks: Option<usize>,
}

impl View {
    /// The board.
    pub fn position(&self) -> Position<'_> {
        self.tiles.position()
    }
}

impl Visit {
    /// What to show now.
    pub fn view(&self) -> View {
        let sheet = self.sheet();
        let (title, text) = match self.stage {
            Stage::Asking => (sheet.title, sheet.asks),
            Stage::Right => ("Right", sheet.because),
            Stage::Wrong => ("Not the best", ""),
            Stage::Shown => ("Solution", sheet.because),
            Stage::Over => ("Lesson done", self.course.ending),
        };
        let mut view = View {
            tiles: sheet.tiles(),
            odds: Vec::new(),
            framed: Vec::new(),
            title: title.into(),
            text: text.into(),
            spoken_first: String::new(),
            mines_left: None,
            clicks: None,
        };
        if self.stage == Stage::Shown {
            view.framed = sheet.solution().into_iter().map(Move::cell).collect();
        }
        match sheet.aim {
            Aim::Clicks(_) => self.show_clicks(&mut view),
            Aim::Guess(_, otherwise) => self.show_guess(&mut view, otherwise),
        }
        view
    }

    fn show_clicks(&self, view: &mut View) {
        let (board, solution) = (self.sheet().board(&self.moves), self.sheet().solution());
        let (clicks, fewest) = (self.moves.len(), solution.len());
        (view.tiles, view.clicks) = (board.position().into(), Some(clicks));
        match self.stage {
            Stage::Asking => view.text += &format!("\n\nClear the board in {fewest} clicks."),
            Stage::Wrong if board.state() == State::Lost => {
                view.title = "That was a mine".into();
                view.text = "Find the mines first: look for a number that touches just that many covered cells.".into();
            }
            Stage::Wrong => {
                view.text = format!("Cleared in {clicks} clicks. It can be done in {fewest}.")
            }
            Stage::Shown => {
                let has_a_chord = solution.iter().any(|action| matches!(action, Move::Chord(_)));
                let told = solution.into_iter().map(|action| match action {
                    Move::Dig(cell) => format!("Dig {}.", cell_name(cell)),
                    Move::Flag(cell) => format!("Flag {}.", cell_name(cell)),
                    Move::Chord(cell) => format!("Chord {}.", cell_name(cell)),
                });
                view.spoken_first = told.collect::<Vec<_>>().join(" ");
                let way = match (has_a_chord, fewest) {
                    (false, _) => "Dig the framed cells.",
                    (true, 2) => "Flag the framed cell, and press the framed number.",
                    (true, _) => {
                        "Flag the framed cell beside the framed number, and press that number. Then dig the other framed cell."
                    }
                };
                view.text = format!("{way}\n\n{}", view.text);
            }
            Stage::Right | Stage::Over => {}
        }
    }

    fn show_guess(&self, view: &mut View, otherwise: Option<&str>) {
        let layouts = Layouts::of(&view.tiles);
        let (all, places) = (layouts.all.len(), 0..layouts.covered.len());
        let percent = |part: usize| (100 * part + all / 2) / all;
        let odds = |place| (layouts.covered[place], percent(layouts.mines_on(place)) as u8);
        view.odds = places.clone().map(odds).collect();
        view.mines_left = layouts.all.first().map(|layout| layout.count_ones());
        if self.stage == Stage::Shown {
            let names: Vec<_> = view.framed.iter().map(|&it| cell_name(it).to_string()).collect();
            view.spoken_first = format!("Dig {}.", names.join(" or "));
        }
        let Some(chosen) = self.moves.first().map(|action| action.cell()) else { return };
        view.framed = vec![chosen];
        if self.stage == Stage::Wrong {
            let wins = |place| percent(layouts.wins_from(place));
            let own = layouts.covered.iter().position(|&cell| cell == chosen).map_or(0, wins);
            let best = places.map(wins).max().unwrap_or(0);
            view.text = otherwise.map(String::from).unwrap_or_else(|| {
                format!("From there, even perfect play wins only {own}% of the time. Another cell wins {best}%.")
            });
        }
    }
}
