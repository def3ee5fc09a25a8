//! Brings the board up, then carries touches in and pixels, tones and saves out.

use core::cell::RefCell;
use core::convert::Infallible;
use core::pin::{Pin, pin};
use core::task::{Context, Waker};

use mines_core::Fixed;
use mines_core::app::{Input, Painter};
use mines_core::solver::Solver;

use crate::battery::Battery;
use crate::buzzer::Buzzer;
use crate::chip::Chip;
use crate::flash::{self, SaveFlash};
use crate::lcd::Lcd;
use crate::power::{DelayOrSwitchOff, Power};
use crate::rng::Rng;
use crate::sd::{self, CardSaves};
use crate::spi::Spi;
use crate::startup;
use crate::time::{Clock, Timer};
use crate::touch::Touch;

/// The game, with its solver in the other bank of RAM.
pub type App = mines_core::app::App<&'static mut Solver<Fixed>>;

/// What the loop needs besides the game. It is too large for the stack to spare.
#[derive(Default)]
pub struct Workspace {
    painter: Painter,
    card: sd::Buffers,
}

const POLL_MS: u64 = 10;
/// Ends the wait for the next poll if the timer has stopped. A round takes over 20 cycles, so this
/// many outlast `POLL_MS`.
const MOST_IDLE_ROUNDS: u32 = 44_000;
/// The power controller allows 200 ms from the press of its button.
const OFF_WITHIN_MS: u64 = 190;

/// Runs the game until it switches the board off.
#[inline(never)] // Its values are not on the stack while the game is being built.
pub fn run(chip: impl Chip, app: &mut App, workspace: &mut Workspace) -> ! {
    let Workspace { painter, card: card_buffers } = workspace;
    let power = Power::new(chip);
    let at_full_speed = startup::start(chip);
    let timer = Timer::start(chip);
    let mut delay = DelayOrSwitchOff(timer, power);

    // These three need time to settle, which passes while the panel starts.
    let (rng, spi) = (Rng::start(chip), Spi::new(chip, timer));
    let mut buzzer = at_full_speed.then(|| Buzzer::new(chip));
    let mut lcd = Lcd::new(chip, &mut delay);
    let Ok(_) = app.paint(painter, &mut lcd);
    lcd.light_up(&mut delay);
    let mut clock = Clock::new(timer);

    // Some early chips have no working flash block 1, so the title goes up before it is read.
    let (words, crc) = flash::cold_code(chip);
    app.check_cold_code(words, crc);
    let mut flash = SaveFlash(chip);
    app.load(&mut flash);
    app.switch_off_when_idle();
    [rng.word(), rng.word(), Some(timer.ticks())]
        .into_iter()
        .flatten()
        .for_each(|noise| app.stir(noise));
    let mut battery = Battery::new(chip);
    let (mut touch, touch_answers) = Touch::new(spi, timer);
    if !touch_answers {
        app.tell("The touch controller does not answer as expected.");
    } else if !at_full_speed {
        app.tell("The clock did not start: the game runs slowly, and without sound.");
    }

    let shared_app = RefCell::new(app);
    let card = CardSaves::new(chip, timer, &shared_app);
    let mut card_task = pin!(card.run(card_buffers));
    // The last time at which the power button is known not to have been pressed.
    let mut unpressed_at = 0;
    loop {
        let mut app = shared_app.borrow_mut();
        let polled_at = clock.now_ms();
        let input = if power.button_was_pressed() {
            Input::Power
        } else {
            unpressed_at = polled_at;
            touch.poll()
        };
        if let Input::Panel(reading) = input {
            app.stir(timer.ticks() ^ (u32::from(reading.x) << 16 | u32::from(reading.y)));
        }
        let now = clock.now_ms();
        app.update(input, now);
        if let Some(low) = battery.poll(now) {
            app.update(Input::BatteryLow(low), now);
        }
        // A word of flash can take 145 µs, so a save that can wait comes after the pixels.
        let saves_first = app.must_save_first();
        if saves_first {
            persist(&mut app, &mut flash);
        }
        if app.is_off() {
            break;
        }
        let Ok(_) = app.paint(painter, &mut lcd);
        if !saves_first {
            persist(&mut app, &mut flash);
        }
        drop(app);
        for round in 0..MOST_IDLE_ROUNDS {
            if power.button_was_pressed() {
                break;
            }
            if round == 0 || card.is_eager() {
                poll(card_task.as_mut());
            }
            let now = clock.now_ms();
            let next_tone = || shared_app.borrow_mut().next_tone();
            buzzer.iter_mut().for_each(|buzzer| buzzer.pump(now, next_tone));
            if now >= polled_at + POLL_MS {
                break;
            }
        }
    }

    for _ in 0..OFF_WITHIN_MS / POLL_MS * u64::from(MOST_IDLE_ROUNDS) {
        let ms_left = (unpressed_at + OFF_WITHIN_MS).saturating_sub(clock.now_ms());
        card.power_goes_in(ms_left as u32);
        poll(card_task.as_mut());
        if ms_left == 0 || !card.is_saving() {
            break;
        }
    }
    power.switch_off()
}

#[inline(never)] // One copy.
fn persist(app: &mut App, flash: &mut SaveFlash<impl Chip>) {
    app.persist(flash);
}

/// Nothing wakes the task: the loop knows when to come back.
fn poll(task: Pin<&mut dyn Future<Output = Infallible>>) {
    let _never_ready = task.poll(&mut Context::from_waker(Waker::noop()));
}
