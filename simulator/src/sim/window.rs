//! The device's screen in an SDL window, with the mouse, keyboard and clipboard.

use std::ffi::OsStr;
use std::time::Instant;

use anyhow::{Context, Error, Result, bail};
use embedded_graphics::geometry::Point;
use mines_core::app::{Input, Key};
use mines_core::{HEIGHT, WIDTH};
use sdl2::VideoSubsystem;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod};
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::WindowCanvas;
use sdl2::video::FullscreenType;

use super::audio::Buzzer;
use super::device::Device;
use super::keys;
use super::mouse::Mouse;
use crate::exit::{printable, warn};
use crate::formats::{self, Document, tatham};

const SIZE: (u32, u32) = (WIDTH as u32, HEIGHT as u32);
const NO_DISPLAY: &str =
    "there is no display to open a window on; run 'mines' to play in the terminal";

struct Window {
    video: VideoSubsystem,
    canvas: WindowCanvas,
    device: Device,
    mouse: Mouse,
    needs_showing: bool,
}

/// The device is switched on only once there is a window to show it in.
pub fn run(scale: Option<u32>, switch_on: impl FnOnce() -> Result<Device>) -> Result<()> {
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
    let device = switch_on()?;
    let mut window = Window {
        canvas: open(&video, scale)?,
        video,
        device,
        mouse: Mouse::default(),
        needs_showing: true,
    };
    let (started, mut buzzer) = (Instant::now(), Buzzer::default());
    while window.device.is_on() {
        let first = events.wait_event_timeout(window.device.tick_ms() as u32);
        window.device.now_ms = started.elapsed().as_millis() as u64;
        for event in first.into_iter().chain(events.poll_iter()) {
            window.handle(event);
        }
        window.feed(window.mouse.held().unwrap_or(Input::Tick));
        if std::mem::take(&mut window.needs_showing) {
            window.show()?;
        }
        buzzer.play(&sdl, std::iter::from_fn(|| window.device.app.next_tone()));
    }
    Ok(())
}

fn open(video: &VideoSubsystem, scale: Option<u32>) -> Result<WindowCanvas> {
    let fitting =
        video.display_usable_bounds(0).map_or(3, |desktop| largest_scale(desktop.size()).min(3));
    let scale = scale.unwrap_or(fitting);
    let mut window = video
        .window("Minesweeper", SIZE.0 * scale, SIZE.1 * scale)
        .position_centered()
        .resizable()
        .build()?;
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

    fn pixel(&self, x: i32, y: i32) -> Point {
        let viewport = self.viewport();
        let scale = viewport.w / WIDTH;
        Point::new((x - viewport.x).div_euclid(scale), (y - viewport.y).div_euclid(scale))
    }

    fn show(&mut self) -> Result<()> {
        let (image, creator) = (self.device.screen.image(), self.canvas.texture_creator());
        let mut texture = creator.create_texture_static(PixelFormatEnum::RGB24, SIZE.0, SIZE.1)?;
        texture.update(None, image.as_image_buffer().as_raw(), 3 * WIDTH as usize)?;
        self.canvas.set_draw_color(Color::BLACK);
        self.canvas.clear();
        self.canvas.copy(&texture, None, self.viewport()).map_err(Error::msg)?;
        self.canvas.present();
        Ok(())
    }

    fn feed(&mut self, input: Input) {
        self.needs_showing |= self.device.feed(input);
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Quit { .. } => self.feed(Input::Power),
            Event::MouseButtonDown { mouse_btn, x, y, .. } => {
                if let Some(input) = self.mouse.press(mouse_btn, self.pixel(x, y)) {
                    self.feed(input);
                }
            }
            Event::MouseMotion { x, y, .. } => {
                let input = self.mouse.move_to(self.pixel(x, y));
                self.feed(input);
            }
            Event::MouseButtonUp { mouse_btn, x, y, .. } => {
                for input in self.mouse.release(mouse_btn, self.pixel(x, y)) {
                    self.feed(input);
                }
            }
            Event::MouseWheel { y: 1.., .. } => self.feed(Input::ZoomIn(self.mouse.at)),
            Event::MouseWheel { y: ..=-1, .. } => self.feed(Input::ZoomOut),
            Event::KeyDown { keycode: Some(Keycode::F11), repeat: false, .. } => {
                self.switch_full_screen()
            }
            Event::KeyDown { keycode: Some(keycode), keymod, repeat, .. } => {
                self.press_key(keycode, keymod, repeat)
            }
            Event::DropFile { filename, .. } => self.open(formats::open(OsStr::new(&filename))),
            Event::Window { win_event, .. } => {
                self.needs_showing = true;
                if let WindowEvent::FocusLost | WindowEvent::Minimized = win_event {
                    self.feed(if win_event == WindowEvent::Minimized {
                        Input::Hidden
                    } else {
                        Input::Interrupt
                    });
                    self.mouse = Mouse::default();
                    self.feed(Input::Lift);
                }
            }
            _ => {}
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

    fn press_key(&mut self, keycode: Keycode, held: Mod, repeat: bool) {
        let command = held.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD);
        let key = keys::named(&keycode.name()).filter(|_| !held.intersects(Mod::LALTMOD));
        let repeats =
            matches!(key, Some(Key::Left | Key::Right | Key::Up | Key::Down | Key::Backspace));
        match (key, command) {
            _ if repeat && !repeats => {}
            (Some(Key::Letter('c')), true) => self.copy(),
            (Some(Key::Letter('v')), true) => self.paste(),
            (Some(Key::Letter('q')), true) => self.feed(Input::Power),
            (Some(key), false) => self.feed(Input::Key(key)),
            _ => {}
        }
    }

    fn copy(&mut self) {
        let id = self
            .device
            .app
            .board()
            .map(|(layout, start)| tatham::id(layout.shape(), layout.mines(), start));
        self.device.app.tell(match id.map(|id| self.video.clipboard().set_clipboard_text(&id)) {
            Some(Ok(())) => "Copied this board's ID.",
            Some(Err(_)) => "The clipboard did not take the ID.",
            None => "There is no board to copy until a cell is dug.",
        });
    }

    fn paste(&mut self) {
        match self.video.clipboard().clipboard_text() {
            Ok(text) if tatham::resembles(&text) => self.open(formats::parse(text.as_bytes())),
            _ => self.device.app.tell("The clipboard holds no Tatham game ID."),
        }
    }

    /// Watches a replay or plays a board, or else says on screen why not.
    fn open(&mut self, document: Result<Document>) {
        // An earlier refusal must not stay up over this board.
        self.device.app.tell("");
        let opened = document.and_then(|document| match document.replay {
            Some(_) => self.device.watch(&document),
            None => self.device.play(&document),
        });
        if let Err(error) = opened {
            warn(format!("{error:#}"));
            self.device.app.tell(&printable(&format!("Cannot open it: {}.", error.root_cause())));
        }
    }
}
