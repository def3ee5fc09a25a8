//! The colours. States also differ by shape, so no theme relies on colour alone.

use embedded_graphics::pixelcolor::Rgb666;

use crate::activity::settings::ThemeName;

pub(crate) const fn rgb(hex: u32) -> Rgb666 {
    Rgb666::new((hex >> 18) as u8 & 63, (hex >> 10) as u8 & 63, (hex >> 2) as u8 & 63)
}

pub(crate) const WHITE: Rgb666 = rgb(0xFFFFFF);
pub(crate) const INK: Rgb666 = rgb(0x141C2C);

/// A raised surface: its face, the lip beneath, and what is written on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    pub face: Rgb666,
    pub lip: Rgb666,
    pub ink: Rgb666,
}

const fn surface(face: u32, lip: u32, ink: u32) -> Surface {
    Surface { face: rgb(face), lip: rgb(lip), ink: rgb(ink) }
}

#[derive(Debug)]
pub(crate) struct Theme {
    pub background: Rgb666,
    pub paper: Rgb666,
    pub text: Rgb666,
    pub muted: Rgb666,
    /// Rules, tracks and buttons that cannot be pressed.
    pub faint: Rgb666,
    /// Text and outlines that stand out on the background and on panels.
    pub accent: Rgb666,
    pub good: Rgb666,
    pub bad: Rgb666,
    pub button: Surface,
    pub primary: Surface,
    pub covered: Surface,
    pub open: Rgb666,
    pub digits: [Rgb666; 8],
    pub cloth: Rgb666,
    /// The cell of the mine that went off.
    pub blast: Rgb666,
    /// The frame of the cell under the stylus.
    pub aim: Rgb666,
    /// The fill and frame of a number that a hint speaks of.
    pub clue: (Rgb666, Rgb666),
    /// The outlines of a proof's groups, which take turns.
    pub groups: [Rgb666; 4],
    pub safe: Surface,
    pub danger: Surface,
    pub guess: Surface,
}

const fn colours<const N: usize>(hex: [u32; N]) -> [Rgb666; N] {
    let mut colours = [WHITE; N];
    let mut index = 0;
    while index < N {
        colours[index] = rgb(hex[index]);
        index += 1;
    }
    colours
}

static LIGHT: Theme = Theme {
    background: rgb(0xE4EAF4),
    paper: WHITE,
    text: INK,
    muted: rgb(0x586880),
    faint: rgb(0xBCC8DC),
    accent: rgb(0x2458D0),
    good: rgb(0x10803C),
    bad: rgb(0xD02828),
    button: surface(0xFFFFFF, 0xB4C0D4, 0x141C2C),
    primary: surface(0x2C68E4, 0x1844A4, 0xFFFFFF),
    covered: surface(0x9CB8E4, 0x7494CC, 0x141C2C),
    open: WHITE,
    digits: colours([
        0x1C54D8, 0x14843C, 0xD82424, 0x5828A8, 0x984810, 0x08808C, 0x141C2C, 0x687080,
    ]),
    cloth: rgb(0xE01C24),
    blast: rgb(0xC80C14),
    aim: INK,
    groups: colours([0x7818C8, 0x00687C, 0xC0187C, 0xB04C00]),
    clue: (rgb(0xFFE878), rgb(0xC86C00)),
    safe: surface(0x20A450, 0x147838, 0xFFFFFF),
    danger: surface(0xF88C84, 0xD05C58, 0x141C2C),
    guess: surface(0xFCC434, 0xCC9010, 0x141C2C),
};

static DARK: Theme = Theme {
    background: rgb(0x10141C),
    paper: rgb(0x202838),
    text: rgb(0xF0F4FC),
    muted: rgb(0x9CACC4),
    faint: rgb(0x404C64),
    accent: rgb(0x78ACFC),
    good: rgb(0x58D888),
    bad: rgb(0xFC7870),
    button: surface(0x303C54, 0x1C2434, 0xF0F4FC),
    primary: surface(0x3470E8, 0x1C48A4, 0xFFFFFF),
    covered: surface(0x4C6088, 0x344464, 0xF0F4FC),
    open: rgb(0x202838),
    digits: colours([
        0x70B0FC, 0x60D880, 0xFC7C74, 0xC49CFC, 0xFCB454, 0x50D8DC, 0xF0F4FC, 0xA4ACBC,
    ]),
    cloth: rgb(0xFC6058),
    blast: rgb(0xDC1018),
    aim: WHITE,
    groups: colours([0xF4A8FC, 0x60E0EC, 0xD0E870, 0xFCB860]),
    clue: (rgb(0x605010), rgb(0xFCCC40)),
    safe: surface(0x20A450, 0x147838, 0xFFFFFF),
    danger: surface(0xE8746C, 0xA84440, 0x10141C),
    guess: surface(0xFCC434, 0xC08810, 0x141C2C),
};

/// Built on the Okabe-Ito palette: blue stands against orange, never green against red.
static COLOUR_SAFE: Theme = Theme {
    background: rgb(0xECECE8),
    paper: WHITE,
    text: rgb(0x000000),
    muted: rgb(0x545454),
    faint: rgb(0xC0C0BC),
    accent: rgb(0x0064A4),
    good: rgb(0x0064A4),
    bad: rgb(0xB84C00),
    button: surface(0xFFFFFF, 0xACACA8, 0x000000),
    primary: surface(0x0072B2, 0x004870, 0xFFFFFF),
    covered: surface(0xB0B4B8, 0x808488, 0x000000),
    open: WHITE,
    digits: colours([
        0x0072B2, 0x000000, 0xC85400, 0x302088, 0x882454, 0x007858, 0x604000, 0x606060,
    ]),
    cloth: rgb(0xC84800),
    blast: rgb(0x983000),
    aim: rgb(0x000000),
    groups: colours([0x005C94, 0x882454, 0x000000, 0xA84400]),
    clue: (rgb(0xF8F098), rgb(0xB88C00)),
    safe: surface(0x0072B2, 0x004870, 0xFFFFFF),
    danger: surface(0xF0A030, 0xB87010, 0x000000),
    guess: surface(0xF0E442, 0xB0A420, 0x000000),
};

impl ThemeName {
    pub(crate) fn colours(self) -> &'static Theme {
        match self {
            Self::Light => &LIGHT,
            Self::Dark => &DARK,
            Self::ColourSafe => &COLOUR_SAFE,
        }
    }
}
