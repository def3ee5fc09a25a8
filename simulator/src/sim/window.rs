//! The device's screen in an SDL window, with the mouse, keyboard and clipboard.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Error, Result, bail};
use mines_core::app::Input;
use mines_core::{HEIGHT, WIDTH};
use sdl2::VideoSubsystem;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::WindowCanvas;
use sdl2::video::FullscreenType;

use super::audio::Buzzer;
use super::controls::{Controls, Request};
use super::device::Device;
use super::window_size;
use crate::exit::{printable, warn};
use crate::formats::{self, Document, tatham};

const SIZE: (u32, u32) = (WIDTH as u32, HEIGHT as u32);
const NO_DISPLAY: &str =
    "there is no display to open a window on; run 'mines' to play in the terminal";

struct Window {
    video: VideoSubsystem,
    canvas: WindowCanvas,
    controls: Controls,
    /// The last size that the player gave it.
    resized_to: Option<(u32, u32)>,
}

/// The device is switched on only once there is a window to show it in.
pub fn run(
    scale: Option<u32>,
    folder: Option<&Path>,
    switch_on: impl FnOnce() -> Result<Device>,
) -> Result<()> {
    // Otherwise the click that brings the window to the front is lost.
    sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
    sdl2::hint::set("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
    let sdl = sdl2::init().map_err(Error::msg)?;
    let video = sdl.video().map_err(Error::msg).context(NO_DISPLAY)?;
    // With no display, SDL falls back to drivers that show nothing.
    if ["offscreen", "dummy"].contains(&video.current_video_driver())
        && std::env::var_os("SDL_VIDEODRIVER").is_none()
    {
        bail!(NO_DISPLAY);
    }
    let mut events = sdl.event_pump().map_err(Error::msg)?;
    let clock = sdl.timer().map_err(Error::msg)?;
    let device = switch_on()?;
    let canvas = open(&video, scale, folder.and_then(window_size::read))?;
    let controls = Controls::new(device, clock.ticks64());
    let mut window = Window { video, canvas, controls, resized_to: None };
    let mut buzzer = Buzzer::default();
    while window.controls.device.is_on() {
        let first = events.wait_event_timeout(window.controls.device.tick_ms() as u32);
        for event in first.into_iter().chain(events.poll_iter()) {
            let viewport = window.viewport();
            if let Some(request) = window.controls.take(event, clock.ticks64(), viewport) {
                window.grant(request);
            }
        }
        window.controls.tick(clock.ticks64());
        if std::mem::take(&mut window.controls.needs_showing) {
            // SDL stamps an event as it fetches it, so that must not wait for the drawing.
            events.pump_events();
            window.show()?;
        }
        buzzer.play(&sdl, std::iter::from_fn(|| window.controls.device.app.next_tone()));
    }
    if let (Some(folder), Some(size)) = (folder, window.resized_to)
        && window.controls.device.holds_the_saves()
    {
        window_size::keep(folder, size);
    }
    Ok(())
}

fn open(
    video: &VideoSubsystem,
    scale: Option<u32>,
    last_size: Option<(u32, u32)>,
) -> Result<WindowCanvas> {
    let scaled = |scale| (SIZE.0 * scale, SIZE.1 * scale);
    let desktop = video.display_usable_bounds(0).map_or(scaled(3), |desktop| desktop.size());
    let (width, height) = match (scale, last_size) {
        (Some(scale), _) => scaled(scale),
        // The last desktop may have been larger.
        (None, Some((width, height))) => {
            (width.min(desktop.0).max(SIZE.0), height.min(desktop.1).max(SIZE.1))
        }
        (None, None) => scaled(largest_scale(desktop).min(3)),
    };
    let mut window =
        video.window("Minesweeper", width, height).position_centered().resizable().build()?;
    window.set_minimum_size(SIZE.0, SIZE.1)?;
    Ok(window.into_canvas().software().build()?)
}

fn largest_scale((width, height): (u32, u32)) -> u32 {
    (width / SIZE.0).min(height / SIZE.1).max(1)
}

impl Window {
    /// Where the screen lies in the window: centred, at a whole-number scale.
    fn viewport(&self) -> Rect {
        let (width, height) = self.canvas.window().size();
        let scale = largest_scale((width, height));
        Rect::from_center((width as i32 / 2, height as i32 / 2), SIZE.0 * scale, SIZE.1 * scale)
    }

    fn show(&mut self) -> Result<()> {
        let (image, creator) = (self.controls.device.screen.image(), self.canvas.texture_creator());
        let mut texture = creator.create_texture_static(PixelFormatEnum::RGB24, SIZE.0, SIZE.1)?;
        texture.update(None, image.as_image_buffer().as_raw(), 3 * WIDTH as usize)?;
        self.canvas.set_draw_color(Color::BLACK);
        self.canvas.clear();
        self.canvas.copy(&texture, None, self.viewport()).map_err(Error::msg)?;
        self.canvas.present();
        Ok(())
    }

    fn grant(&mut self, request: Request) {
        match request {
            Request::Copy => self.copy(),
            Request::Paste => self.paste(),
            Request::Open(file) => self.open(formats::open(OsStr::new(&file))),
            Request::SwitchFullScreen => self.switch_full_screen(),
            Request::NoteSize if self.canvas.window().fullscreen_state() == FullscreenType::Off => {
                self.resized_to = Some(self.canvas.window().size());
            }
            Request::NoteSize => {}
        }
    }

    fn switch_full_screen(&mut self) {
        let window = self.canvas.window_mut();
        let was_off = window.fullscreen_state() == FullscreenType::Off;
        let wanted = if was_off { FullscreenType::Desktop } else { FullscreenType::Off };
        if let Err(error) = window.set_fullscreen(wanted) {
            warn(format!("cannot switch full screen: {error}"));
        }
    }

    fn copy(&mut self) {
        let app = &mut self.controls.device.app;
        // In mid-game, the game puts its own words in place of these.
        app.tell("Copied this board's ID.");
        let Some((layout, start)) = app.share_board() else {
            return app.tell("There is no board to copy until a cell is dug.");
        };
        let id = tatham::id(layout.shape(), layout.mines(), start);
        // This saves the help, before a kill could turn it into a record.
        self.controls.feed([Input::Tick]);
        if self.video.clipboard().set_clipboard_text(&id).is_err() {
            self.controls.device.app.tell("The clipboard did not take the ID.");
        }
    }

    fn paste(&mut self) {
        match self.video.clipboard().clipboard_text() {
            Ok(text) if tatham::resembles(&text) => self.open(formats::parse(text.as_bytes())),
            _ => self.controls.device.app.tell("The clipboard holds no Tatham game ID."),
        }
    }

    /// Watches a replay or plays a board, or else says on screen why not.
    fn open(&mut self, document: Result<Document>) {
        // An earlier refusal must not stay up over this board.
        self.controls.device.app.tell("");
        let opened = document.and_then(|document| self.controls.device.open(&document));
        if let Err(error) = opened {
            warn(format!("{error:#}"));
            self.controls
                .device
                .app
                .tell(&printable(&format!("Cannot open it: {}.", error.root_cause())));
        }
    }
}
