//! Screens as RGB bytes.

use std::convert::Infallible;
use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::Path;

use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub rgb: Vec<u8>,
}

impl Picture {
    pub fn load(path: &Path) -> Self {
        let mut reader =
            png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut rgb).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgb);
        Self { width: frame.width as usize, rgb }
    }

    pub fn blank_screen() -> Self {
        Self { width: 320, rgb: vec![0; 3 * 320 * 240] }
    }

    /// The same on every machine and with every compiler.
    pub fn hash(&self) -> u64 {
        static CRC: crc::Crc<u64> = crc::Crc::<u64>::new(&crc::CRC_64_XZ);
        CRC.checksum(&self.rgb)
    }

    pub fn height(&self) -> usize {
        self.rgb.len() / 3 / self.width
    }

    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.rgb.as_chunks().0[y * self.width + x]
    }

    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 3]) -> Self {
        Self {
            width,
            rgb: (0..width * height)
                .flat_map(|index| pixel(index % width, index / width))
                .collect(),
        }
    }

    /// Screens in rows of `columns`, enlarged `scale` times, with a grey gap between them.
    pub fn sheet(screens: &[&Self], columns: usize, scale: usize) -> Self {
        const GAP: usize = 8;
        let (columns, across, down) =
            (columns.min(screens.len()), 320 * scale + GAP, 240 * scale + GAP);
        Self::from_fn(
            columns * across - GAP,
            screens.len().div_ceil(columns) * down - GAP,
            |x, y| match (
                screens.get(y / down * columns + x / across),
                x % across / scale,
                y % down / scale,
            ) {
                (Some(screen), column @ ..320, row @ ..240) => screen.pixel(column, row),
                _ => [128; 3],
            },
        )
    }

    pub fn save(&self, path: &Path) {
        let file = BufWriter::new(File::create(path).unwrap());
        let mut encoder = png::Encoder::new(file, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        encoder.write_header().unwrap().write_image_data(&self.rgb).unwrap();
    }

    /// The pixels in which two screens differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (usize, usize)> + 'a {
        assert_eq!((self.width, self.height()), (other.width, other.height()));
        let places = (0..self.height()).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        places.filter(|&(x, y)| self.pixel(x, y) != other.pixel(x, y))
    }
}

impl OriginDimensions for Picture {
    fn size(&self) -> Size {
        Size::new(self.width as u32, self.height() as u32)
    }
}

impl DrawTarget for Picture {
    type Color = Rgb666;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb666>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, colour) in pixels {
            let widened = [colour.r(), colour.g(), colour.b()]
                .map(|channel| (u16::from(channel) * 255 / 63) as u8);
            self.rgb.as_chunks_mut().0[at.y as usize * self.width + at.x as usize] = widened;
        }
        Ok(())
    }
}
