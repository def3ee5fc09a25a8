//! Rasterises the fonts and sprites into one atlas of coverage masks, so that the device draws
//! smooth shapes without any outline code. `src/view/glyphs.rs` includes the result.

mod art;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use swash::FontRef;
use swash::scale::{Render, ScaleContext, Source};
use swash::zeno::{Cap, Fill, Join, Mask, Placement, Stroke, Style, Transform};

const MEDIUM: &[u8] = include_bytes!("../fonts/Inter-Medium.otf");
const BOLD: &[u8] = include_bytes!("../fonts/Inter-Bold.otf");
const BLACK: &[u8] = include_bytes!("../fonts/Inter-Black.otf");

/// The sides of the vector tile sprites, each with the size of its digits.
const TILE_SIZES: [(u32, f32); 4] = [(11, 12.0), (14, 15.0), (18, 19.0), (22, 23.0)];

/// Every character, ordered so that each font holds the first so many, and its table has no gaps.
const LETTERS: [&str; 4] = [
    " BEIMNOPRSUWY",
    "ACDFGHJKLQTVXZabcdefghijklmnopqrstuvwxyz0123456789,.:?-+()×",
    "';!/%",
    "\"#$&*<=>@[\\]^_`{|}~·",
];

#[derive(Default)]
struct Atlas {
    /// Four bits each.
    codes: Vec<u8>,
    context: ScaleContext,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut atlas = Atlas::default();
    let mut code = String::new();
    let letters = LETTERS.concat();
    let places = (' '..='~').chain(['×', '·']).map(|wanted| {
        letters.chars().position(|letter| letter == wanted).expect("LETTERS holds them all")
    });
    writeln!(code, "static PLACES: [u8; 97] = {:?};", places.collect::<Vec<_>>())?;
    // Only messages from outside can hold any character, and they are set small.
    for (name, data, size, groups) in [
        ("SMALL", MEDIUM, 11.0, 4),
        ("BODY", MEDIUM, 13.0, 3),
        ("BOLD", BOLD, 13.0, 2),
        ("HEADING", BOLD, 19.0, 2),
        ("DISPLAY", BLACK, 34.0, 1),
    ] {
        let letters = LETTERS[..groups].concat();
        let glyphs: Vec<_> =
            letters.chars().map(|letter| atlas.letter(data, size, letter)).collect();
        writeln!(code, "static {name}: [Glyph; {}] = [{}];", glyphs.len(), glyphs.join(",\n"))?;
    }
    for (name, shape, side) in art::ICONS {
        writeln!(code, "pub(crate) static {name}: Glyph = {};", atlas.sprite(shape, *side))?;
    }

    writeln!(code, "static TILE_SPRITES: [TileSprites; 5] = [")?;
    let digits: Vec<_> = (0..8).map(|digit| atlas.pixel_art(art::SMALL_DIGITS, digit)).collect();
    write!(code, "TileSprites {{ digits: [{}], ", digits.join(", "))?;
    for (column, (name, _)) in art::TILE_SHAPES.iter().enumerate() {
        write!(code, "{name}: {}, ", atlas.pixel_art(art::SMALL_SHAPES, column))?;
    }
    for (side, text_size) in TILE_SIZES {
        let digits: Vec<_> =
            ('1'..='8').map(|digit| atlas.letter(BOLD, text_size, digit)).collect();
        write!(code, "}},\nTileSprites {{ digits: [{}], ", digits.join(", "))?;
        for (name, shape) in art::TILE_SHAPES {
            write!(code, "{name}: {}, ", atlas.sprite(shape, side))?;
        }
    }
    writeln!(code, "}}];")?;

    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("glyphs.rs"), code)?;
    let pack = |pair: &[u8]| pair[0] | pair.get(1).unwrap_or(&0) << 4;
    // Masks are read eight bytes at a time, the last one too.
    let packed: Vec<_> = atlas.codes.chunks(2).map(pack).chain([0; 7]).collect();
    fs::write(Path::new(&out).join("atlas.bin"), packed)?;
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=fonts");
    Ok(())
}

impl Atlas {
    fn letter(&mut self, data: &[u8], size: f32, letter: char) -> String {
        let font = FontRef::from_index(data, 0).expect("the bundled fonts are valid");
        let id = font.charmap().map(letter);
        let advance = font.glyph_metrics(&[]).scale(size).advance_width(id);
        let mut scaler = self.context.builder(font).size(size).hint(true).build();
        // Hinting sharpens the horizontal strokes. For the upright ones, take the nudge that
        // leaves the fewest pixels half covered.
        let nudged =
            [0.0, 0.125, -0.125, 0.25, -0.25, 0.375, -0.375].into_iter().filter_map(|dx| {
                let centred = (advance.round() - advance) / 2.0 + dx;
                Render::new(&[Source::Outline])
                    .offset((centred, 0.0).into())
                    .render(&mut scaler, id)
            });
        let blur = |alpha: &u8| u32::from(*alpha) * u32::from(255 - alpha);
        let image = nudged.min_by_key(|image| image.data.iter().map(blur).sum::<u32>());
        let image = image.unwrap_or_default();
        let placement = Placement { top: -image.placement.top, ..image.placement };
        self.add(&image.data, placement, advance.round() as u32)
    }

    fn sprite(&mut self, shape: &art::Shape, side: u32) -> String {
        let mut coverage = vec![0; (side * side) as usize];
        let scale = side as f32 / art::GRID;
        for &(path, width) in shape {
            let mut stroke = Stroke::new(width);
            stroke.cap(Cap::Round).join(Join::Round);
            let style: Style = if width > 0.0 { stroke.into() } else { Fill::EvenOdd.into() };
            let (layer, _) = Mask::new(path)
                .style(style)
                .transform(Some(Transform::scale(scale, scale)))
                .size(side, side)
                .render();
            coverage.iter_mut().zip(layer).for_each(|(all, one)| *all = one.max(*all));
        }
        self.add(&coverage, centred(side, side), side)
    }

    /// One picture from a sheet that has several side by side.
    fn pixel_art(&mut self, sheet: &str, column: usize) -> String {
        let rows: Vec<_> =
            sheet.lines().filter_map(|line| line.split_whitespace().nth(column)).collect();
        let coverage: Vec<_> =
            rows.concat().bytes().map(|dot| u8::from(dot == b'#') * 255).collect();
        let width = rows[0].len() as u32;
        self.add(&coverage, centred(width, rows.len() as u32), width)
    }

    /// Stores a mask without its empty margins, and returns its `Glyph`. Coverage is in
    /// sixteenths, but 15 stands for all, so that it fits four bits.
    fn add(&mut self, mask: &[u8], placement: Placement, advance: u32) -> String {
        let level =
            |x: u32, y: u32| match (u32::from(mask[(y * placement.width + x) as usize]) + 8) / 16 {
                ..=1 => 0,
                15.. => 15,
                level => level as u8,
            };
        let span = |length: u32, inked: &dyn Fn(u32) -> bool| {
            let first = (0..length).find(|&at| inked(at)).unwrap_or(0);
            first..(0..length).rfind(|&at| inked(at)).map_or(0, |last| last + 1)
        };
        let columns = span(placement.width, &|x| (0..placement.height).any(|y| level(x, y) > 0));
        let rows = span(placement.height, &|y| (0..placement.width).any(|x| level(x, y) > 0));
        let levels: Vec<_> =
            rows.clone().flat_map(|y| columns.clone().map(move |x| level(x, y))).collect();
        let runs = runs(&levels);
        // Runs are slower to draw, so they are used only where they save a sixth of a large mask.
        let in_runs = levels.len() > 64 && 6 * runs.len() < 5 * levels.len();
        let start = self.codes.len();
        self.codes.extend(if in_runs { runs } else { levels });
        format!(
            "Glyph {{ start: {start}, in_runs: {in_runs}, width: {}, height: {}, left: {}, top: {}, \
             advance: {advance} }}",
            columns.len(),
            rows.len(),
            placement.left + columns.start as i32,
            placement.top + rows.start as i32,
        )
    }
}

/// A clear or opaque level is followed by how many more of it there are. Others stand alone.
fn runs(levels: &[u8]) -> Vec<u8> {
    let mut codes = Vec::new();
    for run in levels.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(16)) {
        match run[0] {
            level @ (0 | 15) => codes.extend([level, run.len() as u8 - 1]),
            _ => codes.extend(run),
        }
    }
    codes
}

fn centred(width: u32, height: u32) -> Placement {
    Placement { left: -(width as i32 / 2), top: -(height as i32 / 2), width, height }
}
