//! The whole game as a state machine. It reads no clock and touches no hardware: a front end
//! carries input and time in, and pixels, tones and saves out.
//!
//! ```
//! use mines_core::app::{App, Input, Painter};
//! # use mines_core::embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb666};
//! # let mut display = MockDisplay::<Rgb666>::new();
//! # display.set_allow_out_of_bounds_drawing(true);
//! # display.set_allow_overdraw(true);
//! # let mut flash = mines_ram_flash::RamFlash::<()>::new(&[], mines_core::store::CAPACITY);
//!
//! // `display` is a 320x240 `DrawTarget`, and `flash` a `NorFlash`.
//! let (mut app, mut painter) = (App::new(7), Painter::default());
//! app.load(&mut flash);
//! for now_ms in (0..3000).step_by(100) {
//!     app.update(Input::Tick, now_ms);
//!     app.persist(&mut flash);
//!     app.paint(&mut painter, &mut display)?;
//!     assert_eq!(app.next_tone(), None);
//! }
//! assert_eq!(app.screen_name(), "menu");
//! # Ok::<(), core::convert::Infallible>(())
//! ```

mod interface;
mod router;
mod scene;
mod sd;

pub use interface::{App, TooLargeToShow};
pub use scene::BoardScene;

pub use crate::activity::settings::Pointer;
pub use crate::handheld::calibration::Reading;
pub use crate::handheld::input::Input;
pub use crate::handheld::key::Key;
pub use crate::handheld::paint::Painter;
pub use crate::handheld::sound::Tone;
