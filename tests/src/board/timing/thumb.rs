//! Sorts Thumb-2 instructions by what they cost.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Arithmetic, and a branch apart from the cost of taking it.
    Plain,
    Load,
    /// With an immediate offset.
    Store,
    StackStore,
    /// With an offset in a register.
    IndexedStore,
    /// A push, a pop, or another transfer of so many registers.
    Multiple(u8),
    Divide,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub bytes: u8,
    pub kind: Kind,
}

pub fn decode(mut code: &[u8]) -> impl Iterator<Item = Instruction> {
    let mut halfword = move || {
        let (bytes, rest) = code.split_first_chunk()?;
        code = rest;
        Some(u16::from_le_bytes(*bytes))
    };
    std::iter::from_fn(move || {
        Some(match halfword()? {
            first @ 0xE800.. => Instruction { bytes: 4, kind: wide(first, halfword()?) },
            only => Instruction { bytes: 2, kind: narrow(only) },
        })
    })
}

fn registers(list: u16) -> Kind {
    Kind::Multiple(list.count_ones() as u8)
}

fn narrow(code: u16) -> Kind {
    let loads = code & 0x0800 != 0;
    match code >> 8 {
        0x48..=0x4F | 0x56..=0x5F => Kind::Load,
        0x50..=0x55 => Kind::IndexedStore,
        0x60..=0x9F if loads => Kind::Load,
        0x60..=0x8F => Kind::Store,
        0x90..=0x9F => Kind::StackStore,
        0xB4 | 0xB5 | 0xBC | 0xBD => registers(code & 0x1FF),
        0xC0..=0xCF => registers(code & 0xFF),
        _ => Kind::Plain,
    }
}

fn wide(first: u16, second: u16) -> Kind {
    let loads = first & 0x10 != 0;
    match first >> 8 {
        0xE8 | 0xE9 if first & 0x40 == 0 => registers(second),
        // A table branch or an exclusive access.
        0xE8 if first & 0x20 == 0 => Kind::Multiple(1),
        0xE8 | 0xE9 => Kind::Multiple(2),
        0xF8 | 0xF9 if loads => Kind::Load,
        0xF8 if first & 0x80 == 0 && second & 0x0FC0 == 0 => Kind::IndexedStore,
        0xF8 if first & 0xF == 13 => Kind::StackStore,
        0xF8 => Kind::Store,
        0xFB if first & 0xD0 == 0x90 => Kind::Divide,
        _ => Kind::Plain,
    }
}
