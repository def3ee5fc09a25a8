//! Hands each input to the page, and follows where that leads. Only this file replaces the page.

use embedded_graphics::geometry::Point;

use crate::activity::profile::Profile;
use crate::activity::settings::ThemeName;
use crate::handheld::calibration::Reading;
use crate::handheld::cold;
use crate::handheld::input::{Gesture, Input, Source, Target, Touch, focus};
use crate::handheld::keeper::Keeper;
use crate::handheld::key::Key;
use crate::handheld::pages::{Closed, Context, Next, Page, Route, Title};
use crate::handheld::sd::Standing;
use crate::handheld::shell::Shell;
use crate::handheld::store::Urgency;
use crate::handheld::ui::Ui;
use crate::handheld::view::{Command, View};
use crate::logic::memory::Fixed;
use crate::logic::rules::Size;
use crate::logic::solver::Solver;

const IDLE_OFF_MS: u64 = 15 * 60 * 1000;

#[derive(Clone, Debug)]
pub(super) struct Router {
    pub keeper: Keeper,
    pub shell: Shell,
    pub page: Page,
    pub view: View,
    /// The routes from the menu to this page, which `Back` retraces.
    trail: heapless::Vec<Route, 6>,
    /// When the page was opened.
    opened_at: u64,
    pub card_seen: Standing,
    pub has_asked_which_saves: bool,
}

impl Router {
    #[inline(always)] // So that the device builds it in place, and not on its small stack.
    pub fn new(seed: u64) -> Self {
        Self {
            keeper: Keeper::new(seed),
            shell: Shell::default(),
            page: Title::default().into(),
            view: title_view(),
            trail: heapless::Vec::new(),
            opened_at: 0,
            card_seen: Standing::NoSlot,
            has_asked_which_saves: false,
        }
    }

    pub fn update(&mut self, input: Input, now_ms: u64, solver: &mut Solver<Fixed>) {
        if self.shell.is_off {
            return;
        }
        self.shell.advance_to(now_ms);
        self.keeper.pass_time(self.shell.passed);
        let name = self.page.name();
        let mut changed = self.with_page(solver, |page, cx| page.run_clock(cx)) == Next::Redraw;
        if is_deliberate(input) {
            self.shell.last_input = self.shell.now;
        }
        let is_idle = self.shell.switches_off_when_idle && self.shell.idle_ms() >= IDLE_OFF_MS;
        // A loss is judged once its explosion is drawn, but before any input can replace its moves.
        // The power button does not wait for that: it is then done after the next start.
        if !matches!(input, Input::Power)
            && (is_deliberate(input) || !self.page.is_busy())
            && !self.keeper.is_restoring()
        {
            self.keeper.profile_mut().judge_last_loss(solver);
        }
        self.keeper.note_changes();
        let next = self.take(if is_idle { Input::Power } else { input }, solver);
        changed |= self.follow(next, solver);
        // A new page is drawn before it gets any time.
        if !self.shell.is_off && !matches!(next, Next::Go(_) | Next::Back) {
            let next = self.with_page(solver, |page, cx| page.tick(cx));
            changed |= self.follow(next, solver);
        }
        if !self.shell.is_off {
            let next = self.attend_to_the_card();
            changed |= self.follow(next, solver);
        }
        if self.page.name() != name {
            self.start_over(solver);
        }
        if !self.profile().settings().sound {
            self.shell.speaker.stop();
        }
        if changed {
            self.redraw();
        }
    }

    pub fn profile(&self) -> &Profile {
        self.keeper.profile()
    }

    pub fn clock_runs(&self) -> bool {
        self.page.runs_the_clock(self.keeper.profile())
    }

    pub fn is_busy(&self) -> bool {
        self.shell.touch.is_some() || self.page.is_busy() || self.opened_at == self.shell.now
    }

    pub fn with_page<T>(
        &mut self,
        solver: &mut Solver<Fixed>,
        call: impl FnOnce(&mut Page, &mut Context<'_>) -> T,
    ) -> T {
        let Self { keeper, shell, page, view, .. } = self;
        shell.storage = keeper.storage();
        let mut cx = Context { profile: keeper.profile_mut(), shell, solver, view, order: None };
        let result = call(page, &mut cx);
        if let Some(order) = cx.order {
            keeper.carry_out(order);
        }
        keeper.note_changes();
        result
    }

    #[inline(never)] // One copy.
    pub fn gesture(&mut self, gesture: Gesture, solver: &mut Solver<Fixed>) -> Next {
        self.with_page(solver, |page, cx| page.gesture(gesture, cx))
    }

    fn take(&mut self, input: Input, solver: &mut Solver<Fixed>) -> Next {
        let ideal = |point, source| (point, Reading::ideal(point), source);
        let (point, reading, source) = match input {
            Input::Stylus(point) => ideal(point, Source::Stylus),
            Input::Mouse(point) => ideal(point, Source::LeftButton),
            Input::MouseChord(point) => ideal(point, Source::ChordButtons),
            Input::Panel(reading) => {
                (reading.pixel(self.keeper.saved.calibration), reading, Source::Panel)
            }
            _ => return self.take_other(input, solver),
        };
        self.stylus_at(point, reading, source, solver)
    }

    /// Takes an input that is no sample of a touch.
    fn take_other(&mut self, input: Input, solver: &mut Solver<Fixed>) -> Next {
        if is_deliberate(input) && input != Input::Lift {
            self.void_touch(solver);
        }
        let next = match input {
            Input::Lift => self.lift(solver),
            Input::Hover(point) => return self.gesture(Gesture::Hover(point), solver),
            Input::ZoomIn(point) => self.gesture(Gesture::Wheel(point, true), solver),
            Input::ZoomOut => self.gesture(Gesture::Wheel(Point::zero(), false), solver),
            Input::Interrupt => Next::Redraw,
            Input::Hidden => self.gesture(Gesture::Hidden, solver),
            Input::Flag(point) => self.gesture(Gesture::Flag(point), solver),
            Input::Chord(point) => self.gesture(Gesture::Chord(point), solver),
            Input::Key(key) => self.press_key(key, solver),
            Input::BatteryLow(low) if low == self.shell.battery_low => return Next::Same,
            Input::BatteryLow(low) => {
                self.shell.battery_low = low;
                Next::Redraw
            }
            Input::Power => {
                self.shell.is_off = true;
                self.keeper.save_first(Urgency::PowerOff);
                Next::Redraw
            }
            _ => return Next::Same,
        };
        next.or_redraw()
    }

    fn stylus_at(
        &mut self,
        point: Point,
        reading: Reading,
        source: Source,
        solver: &mut Solver<Fixed>,
    ) -> Next {
        // Far enough out to miss everything, and near enough for any sum.
        let point =
            point.component_max(Point::new_equal(-100)).component_min(Point::new_equal(1000));
        let mut changed = self.shell.touch.is_none();
        if changed {
            self.shell.focus = None;
            let _redrawn_anyway = self.gesture(Gesture::Down(point), solver);
        }
        let now = self.shell.now;
        let touch = self.shell.touch.get_or_insert_with(|| Touch::begin(&self.view, point, now));
        let before = touch.target;
        let contact = touch.follow(point, reading, source, now);
        changed |= touch.target != before;
        let next = match touch.target {
            Target::Screen => self.gesture(Gesture::Touch(contact), solver),
            _ => Next::Same,
        };
        if changed { next.or_redraw() } else { next }
    }

    fn lift(&mut self, solver: &mut Solver<Fixed>) -> Next {
        match self.shell.touch.take().map(|touch| touch.target) {
            Some(Target::Area { command, inside: true, .. }) => self.perform(command, solver),
            Some(Target::Screen) => self.gesture(Gesture::Lift, solver),
            _ => Next::Same,
        }
    }

    /// Makes the touch under way do nothing, however it goes on.
    fn void_touch(&mut self, solver: &mut Solver<Fixed>) {
        if let Some(touch) = &mut self.shell.touch {
            touch.target = Target::Void;
            let _redrawn_anyway = self.gesture(Gesture::Cancel, solver);
        }
    }

    fn press_key(&mut self, key: Key, solver: &mut Solver<Fixed>) -> Next {
        if key == Key::F2 {
            self.shell.notice.clear();
            let shown = self.view.board.map(|board| board.size);
            let size = shown.or(self.profile().last_size()).unwrap_or(Size::EASY);
            return self.with_page(solver, |_, cx| cx.new_game(size));
        }
        let focused = focus::focused(&self.view, self.shell.focus);
        if let Some(command) = focused.filter(|_| key == Key::Enter) {
            return self.perform(command, solver);
        }
        if let Some(next) = self.with_page(solver, |page, cx| page.key(key, cx)) {
            return next;
        }
        if let Some(command) = focus::shortcut(&self.view, key) {
            return self.perform(command, solver);
        }
        self.shell.focus = focus::moved(&self.view, focused, key);
        Next::Redraw
    }

    fn perform(&mut self, command: Command, solver: &mut Solver<Fixed>) -> Next {
        self.shell.notice.clear();
        self.with_page(solver, |page, cx| match command {
            Command::Back => Next::Back,
            Command::DismissNotice => Next::Redraw,
            Command::Board(tool) => page.use_tool(tool, cx),
            Command::Own(place) => page.act(place, cx),
        })
    }

    /// Says whether the view must be redrawn.
    pub fn follow(&mut self, next: Next, solver: &mut Solver<Fixed>) -> bool {
        match next {
            Next::Same => return false,
            Next::Redraw => {}
            Next::Go(route) => self.go(route, solver),
            Next::Back => {
                self.trail.pop();
                let route = self.trail.pop().unwrap_or(Route::Menu);
                self.go(route, solver);
            }
        }
        true
    }

    #[inline(never)] // The new page is on the stack only meanwhile.
    fn go(&mut self, route: Route, solver: &mut Solver<Fixed>) {
        match self.with_page(solver, |page, cx| route.open(page, cx)) {
            Ok(()) => self.arrive(route, solver),
            Err(Closed::NothingToShow) => self.go(Route::Menu, solver),
            Err(Closed::ColdCodeIsUnusable) => self.shell.tell(&cold::IS_UNUSABLE),
        }
    }

    fn arrive(&mut self, route: Route, solver: &mut Solver<Fixed>) {
        if route.forgets_the_way() {
            self.trail.clear();
            self.shell.replay_at = None;
            #[cfg(feature = "alloc")]
            self.shell.watched.take();
        }
        // One lesson takes the place of another.
        if route.is_a_lesson() && self.trail.last().is_some_and(|last| last.is_a_lesson()) {
            self.trail.pop();
        }
        if self.trail.is_full() {
            self.trail.remove(0);
        }
        self.trail.push(route).ok();
        self.start_over(solver);
    }

    /// Neither a touch nor the focus carries over to another screen.
    fn start_over(&mut self, solver: &mut Solver<Fixed>) {
        self.void_touch(solver);
        self.shell.focus = None;
        self.opened_at = self.shell.now;
    }

    #[inline(never)]
    pub fn redraw(&mut self) {
        let theme = self.profile().settings().theme;
        self.shell.storage = self.keeper.storage();
        let mut ui = Ui::new(&mut self.view, self.page.name(), theme, &self.shell);
        self.page.view(&mut ui, self.keeper.profile());
        ui.banner();
        if self.keeper.saving_fails() {
            ui.not_saving_sign();
        }
    }
}

fn is_deliberate(input: Input) -> bool {
    !matches!(input, Input::Tick | Input::BatteryLow(_) | Input::Hover(_))
}

#[inline(never)]
fn title_view() -> View {
    let mut view = View::default();
    Title::show(&mut Ui::new(&mut view, Title::NAME, ThemeName::Dark, &Shell::default()));
    view
}
