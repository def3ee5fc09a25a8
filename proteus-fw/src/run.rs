//! Brings the board up, then carries touches in and pixels, tones and saves out.

use mines_core::Fixed;
use mines_core::app::{Input, Painter};
use mines_core::solver::Solver;

use crate::battery::Battery;
use crate::buzzer::Buzzer;
use crate::chip::Chip;
use crate::flash::SaveFlash;
use crate::lcd::Lcd;
use crate::power::{DelayOrSwitchOff, Power};
use crate::rng::Rng;
use crate::spi::Spi;
use crate::startup;
use crate::time::{Clock, Timer};
use crate::touch::Touch;

/// The game, with its solver in the other bank of RAM.
pub type App = mines_core::app::App<&'static mut Solver<Fixed>>;

const POLL_MS: u64 = 10;
/// Ends the wait for the next poll if the timer has stopped. A round takes over 20 cycles, so this
/// many outlast `POLL_MS`.
const MOST_IDLE_ROUNDS: u32 = 44_000;

/// Runs the game until it switches the board off.
#[inline(never)] // The painter's memory is not on the stack while the game is being built.
pub fn run(chip: impl Chip, app: &mut App) -> ! {
    let power = Power::new(chip);
    let at_full_speed = startup::start(chip);
    let timer = Timer::start(chip);
    let mut delay = DelayOrSwitchOff(timer, power);

    // These three need time to settle, which passes while the panel starts.
    let (rng, spi) = (Rng::start(chip), Spi::new(chip, timer));
    let mut buzzer = at_full_speed.then(|| Buzzer::new(chip));
    let (mut lcd, mut painter) = (Lcd::new(chip, &mut delay), Painter::default());
    let Ok(_) = app.paint(&mut painter, &mut lcd);
    lcd.light_up(&mut delay);
    let mut clock = Clock::new(timer);

    // Some early chips have no working flash block 1, so the title goes up before it is read.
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

    loop {
        let next_poll = clock.now_ms() + POLL_MS;
        let input = if power.button_was_pressed() { Input::Power } else { touch.poll() };
        if let Input::Panel(reading) = input {
            app.stir(timer.ticks() ^ (u32::from(reading.x) << 16 | u32::from(reading.y)));
        }
        let now = clock.now_ms();
        app.update(input, now);
        if let Some(low) = battery.poll(now) {
            app.update(Input::BatteryLow(low), now);
        }
        app.persist(&mut flash);
        if app.is_off() {
            power.switch_off();
        }
        let Ok(_) = app.paint(&mut painter, &mut lcd);
        for _ in 0..MOST_IDLE_ROUNDS {
            let now = clock.now_ms();
            buzzer.iter_mut().for_each(|buzzer| buzzer.pump(now, || app.next_tone()));
            if now >= next_poll || power.button_was_pressed() {
                break;
            }
        }
    }
}
