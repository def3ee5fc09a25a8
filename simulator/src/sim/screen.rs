//! The device's panel, in memory.

use std::convert::Infallible;
use std::path::Path;

use anyhow::{Context, Result};
use embedded_graphics::pixelcolor::{Rgb666, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::{OutputImage, OutputSettings, SimulatorDisplay};
use mines_core::{HEIGHT, WIDTH};

pub struct Screen(SimulatorDisplay<Rgb888>);

impl Screen {
    pub fn new() -> Self {
        Self(SimulatorDisplay::new(Size::new(WIDTH as u32, HEIGHT as u32)))
    }

    pub fn image(&self) -> OutputImage<Rgb888> {
        self.0.to_rgb_output_image(&OutputSettings::default())
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        self.image().save_png(path).with_context(|| format!("cannot write {}", path.display()))
    }
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        self.0.size()
    }
}

impl DrawTarget for Screen {
    type Color = Rgb666;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb666>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        // Rounded down, as the emulated boards do, so that screenshots compare byte for byte.
        let widen = |channel: u8| (u16::from(channel) * 255 / 63) as u8;
        let widened = |Pixel(at, colour): Pixel<Rgb666>| {
            Pixel(at, Rgb888::new(widen(colour.r()), widen(colour.g()), widen(colour.b())))
        };
        self.0.draw_iter(pixels.into_iter().map(widened))
    }
}
