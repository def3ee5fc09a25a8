//! A proof, a step at a time: the view of it, the bar that turns it, and its sentences.

use core::fmt::{Display, Write};

use super::BoardPane;
use super::caption::{OVERLAY_HEIGHT, PADDING, TITLE_HEIGHT};
use super::looks::Stage;
use crate::handheld::key::Key;
use crate::handheld::ui::{BAR, Button, take};
use crate::handheld::view::layout::{CaptionPlace, STRIP};
use crate::handheld::view::{Command, Font, Rect, Tool, glyphs};
use crate::logic::cold;
use crate::logic::memory::Fixed;
use crate::logic::rules::Cell;
use crate::logic::teach::{Slide, Tag};

/// The width of the text in a caption that lies over the board.
const OVERLAY_WIDTH: i32 = 268;

type Sentences = heapless::String<320>;

pub(crate) fn why_button() -> Button {
    Button::new("Why", Command::Board(Tool::Why)).keys(&[Key::Letter('w')])
}

/// The top left and bottom right corners around some cells.
#[derive(Clone, Copy, Default)]
struct Extent(Option<[Cell; 2]>);

impl Extent {
    fn add(&mut self, cell @ Cell { x, y }: Cell) {
        let [first, last] = self.0.get_or_insert([cell; 2]);
        (first.x, first.y) = (first.x.min(x), first.y.min(y));
        (last.x, last.y) = (last.x.max(x), last.y.max(y));
    }

    fn corners(self) -> impl Iterator<Item = Cell> {
        self.0.into_iter().flatten()
    }
}

impl BoardPane {
    /// Brings a step into view, large, unless only the whole board can show what it speaks of.
    pub(super) fn reveal_step(&mut self, step: Slide<'_, Fixed>) {
        self.caption_hidden = false;
        if !self.viewport.can_zoom() {
            return;
        }
        let [mut numbers, mut others, mut mines] = [Extent::default(); 3];
        let mut finds_safe_cells = false;
        step.tag(&mut |cell, tag| {
            finds_safe_cells |= tag == Tag::Safe;
            match tag {
                Tag::Lit | Tag::Broken => numbers.add(cell),
                Tag::Mine => mines.add(cell),
                _ => others.add(cell),
            }
        });
        let (shape, mut needed) = (self.viewport.arrangement(true).grid.shape, numbers);
        numbers.corners().flat_map(|cell| shape.neighbours(cell)).for_each(|cell| needed.add(cell));
        if numbers.0.is_none() && step.framed().is_none() {
            // It counts the board's mines. Those that are known lie all over it.
            needed = others;
            mines.corners().filter(|_| !finds_safe_cells).for_each(|cell| needed.add(cell));
        }
        step.framed().into_iter().for_each(|cell| needed.add(cell));
        others.corners().chain(numbers.corners()).for_each(|cell| self.viewport.reveal(cell));
        needed.corners().for_each(|cell| self.viewport.reveal(cell));
        let grid = self.viewport.arrangement(true).grid;
        self.enlarges_the_step = needed.corners().all(|cell| grid.shows(cell));
        // For a player who keeps the zoom on.
        if !self.enlarges_the_step {
            numbers.corners().for_each(|cell| self.viewport.reveal(cell));
        }
    }
}

/// The text with `gap` between its sentences.
fn spaced(text: &str, gap: &str) -> Sentences {
    let (mut spaced, mut start) = (Sentences::new(), 0);
    for (index, _) in text.as_bytes().windows(2).enumerate().filter(|(_, pair)| pair == b". ") {
        write!(spaced, "{}{gap}", &text[start..=index]).ok();
        start = index + 2;
    }
    spaced.push_str(&text[start..]).ok();
    spaced
}

impl Stage<'_, '_> {
    /// The caption of `Why`. Its sentences stand apart where there is room. Where there is too
    /// little, it lies over the board, as tall as it must be.
    pub(super) fn explain(&mut self, mut title: &'static str, advice: &dyn Display) {
        let (mut text, font) = (Sentences::new(), Font::Small);
        self.ui.view.overflowed |= write!(text, "{advice}").is_err();
        let height = |text: &str, width| font.lines(text, width) * font.line_height() + 4;
        let fits = match self.place {
            CaptionPlace::Beside(rect) => {
                let spare = |text: &str| rect.height() - height(text, rect.width() - 2 * PADDING);
                let mut roomy = ["\n\n", "\n", " "].into_iter().map(|gap| spaced(&text, gap));
                if let Some(roomy) = roomy.find(|text| spare(text) >= TITLE_HEIGHT) {
                    text = roomy;
                    true
                } else {
                    title = "";
                    spare(&text) >= 3
                }
            }
            CaptionPlace::Strip => height(&text, STRIP.width() - 2 * PADDING) <= STRIP.height(),
            CaptionPlace::Over => false,
        };
        if !fits {
            self.place = CaptionPlace::Over;
            self.overlay_height = height(&text, OVERLAY_WIDTH).max(OVERLAY_HEIGHT);
        }
        self.say(title, &text, None, Some(Command::Board(Tool::Why)));
    }

    /// Takes the place of the page's bar while a step shows, and says whether one does.
    pub fn steps_bar(&mut self, offers_the_lesson: bool) -> bool {
        let Some(step) = self.sight.step() else { return false };
        cold::enter(|| self.bar_of(step, offers_the_lesson));
        true
    }

    fn bar_of(&mut self, step: Slide<'_, Fixed>, offers_the_lesson: bool) {
        let (ui, mut bar, count) = (&mut *self.ui, BAR, step.count);
        let tool = |label, tool| Button::new(label, Command::Board(tool));
        ui.icon_button(
            take(&mut bar, 32, 6),
            tool("Close", Tool::CloseProof).keys(&[Key::Escape]),
            &glyphs::CLOSE,
        );
        let previous = tool("Previous", Tool::WhyBack).keys(&[Key::Left]).enabled(step.place > 0);
        ui.icon_button(take(&mut bar, 36, 3), previous, &glyphs::LEFT);
        let next = why_button().keys(&[Key::Letter('w'), Key::Right, Key::Enter]).lit(true);
        ui.button_showing(
            take(&mut bar, 64, 4),
            next,
            &if step.place + 1 < count { "Next" } else { "Done" },
        );
        let place = format_args!("{} of {count}", step.place + 1);
        let (mut room, mut font) = (take(&mut bar, 66, 4), Font::Bold);
        let zoom = take(&mut bar, 30, 3);
        if let Some(mines_left) = step.mines_left() {
            self.lit_counter(Rect { bottom: room.top + 15, ..room }, mines_left);
            (room.top, font) = (room.top + 16, Font::Small);
        }
        let ui = &mut *self.ui;
        ui.view.line(room, font.centred(ui.theme.text), &place);
        if offers_the_lesson && self.sight.technique().is_some() {
            ui.button(bar, tool("Lesson", Tool::Lesson).keys(&[Key::Letter('l')]));
        }
        if self.can_zoom() {
            self.zoom_button(zoom);
        }
    }

    /// The mine counter, lit, in a strip about 14 pixels tall.
    pub fn lit_counter(&mut self, place: Rect, mines_left: u32) {
        self.light(place);
        self.ui.view.line(
            place,
            Font::Small.centred(self.ui.theme.text),
            &format_args!("{mines_left} to find"),
        );
    }

    /// Lights a place as a number is lit that a proof speaks of.
    pub fn light(&mut self, place: Rect) {
        let (tint, frame) = self.ui.theme.clue;
        self.ui.view.fill(place, 3, tint);
        self.ui.view.outline(place, 3, 1, frame);
    }
}
