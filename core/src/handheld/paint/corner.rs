//! The curve of a rounded corner, in sixteenths of a pixel.

use crate::handheld::view::Rect;

/// Tiles, buttons and panels have corners up to this radius.
const SMALL: usize = 8;

/// By radius less one, and row.
static SMALL_INSETS: [[u8; SMALL]; SMALL] = {
    let (mut insets, mut place) = ([[0; SMALL]; SMALL], 0);
    while place < SMALL * SMALL {
        let (radius, row) = (place / SMALL + 1, place % SMALL);
        if row < radius {
            insets[radius - 1][row] = inset(radius as u32, row as u32) as u8;
        }
        place += 1;
    }
    insets
};

/// Where row `y` of a rounded rectangle starts and ends.
#[inline(always)]
pub(super) fn edges(rect: Rect, radius: i32, y: i32) -> (i32, i32) {
    let (radius, row) = (radius as usize, (y - rect.top).min(rect.bottom - 1 - y) as usize);
    let inset = if row >= radius {
        0
    } else if radius <= SMALL {
        SMALL_INSETS[radius - 1][row].into()
    } else {
        inset(radius as u32, row as u32) as i32
    };
    (16 * rect.left + inset, 16 * rect.right - inset)
}

/// How far in the curve is at the middle of one of its rows, counted from the outermost.
#[inline(never)]
const fn inset(radius: u32, row: u32) -> u32 {
    let (rise, radius) = (16 * (radius - row) - 8, 16 * radius);
    let square = radius * radius - rise * rise;
    // Newton's method from above, since `isqrt` brings a table of 512 bytes.
    let mut root = radius;
    while root * root > square {
        root = (root + square / root) / 2;
    }
    radius - root
}
