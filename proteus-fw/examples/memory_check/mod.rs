//! Tries the firmware's routines for copying, filling and comparing, at every alignment and overlap.

use core::hint::black_box;

const SIZE: usize = 128;
const FILLER: u8 = 0xEE;

#[repr(align(8))]
struct Bytes([u8; SIZE]);

type Copier = unsafe extern "C" fn(*mut u8, *const u8, usize);

unsafe extern "C" {
    fn __aeabi_memcpy(to: *mut u8, from: *const u8, length: usize);
    fn __aeabi_memcpy4(to: *mut u8, from: *const u8, length: usize);
    fn __aeabi_memmove(to: *mut u8, from: *const u8, length: usize);
    fn __aeabi_memset(to: *mut u8, length: usize, byte: i32);
    fn __aeabi_memclr(to: *mut u8, length: usize);
    fn memcmp(one: *const u8, other: *const u8, length: usize) -> i32;
}

/// A buffer in which each byte is its own index.
fn numbered() -> Bytes {
    Bytes(core::array::from_fn(|index| index as u8))
}

/// Whether `change`, given a numbered buffer from `to` on, sets `length` bytes to what `wanted`
/// says of each, and no others.
fn sets(to: usize, length: usize, change: impl Fn(*mut u8), wanted: impl Fn(usize) -> u8) -> bool {
    let mut bytes = numbered();
    change(black_box(bytes.0.as_mut_ptr().wrapping_add(to)));
    (0..SIZE).all(|index| {
        let is_inside = (to..to + length).contains(&index);
        bytes.0[index] == if is_inside { wanted(index - to) } else { index as u8 }
    })
}

/// Whether a difference decides a comparison wherever it lies, unless that is past the end.
fn compares(from: usize, length: usize) -> bool {
    (0..=length).all(|place| {
        let (low, mut high) = (numbered(), numbered());
        high.0[from + place] |= 0x80;
        high.0[from + place + 1] = 0;
        let [low, high] = black_box([&low, &high].map(|bytes| bytes.0[from..].as_ptr()));
        // SAFETY: by the assertion in `agrees`, both ranges lie within their buffers.
        let signs = unsafe { [memcmp(high, low, length), -memcmp(low, high, length)] };
        signs.map(i32::signum) == [i32::from(place < length); 2]
    })
}

pub fn agrees(length: usize) -> bool {
    assert!(length + 10 <= SIZE);
    let source = numbered();
    (0..4).all(|from| compares(from, length))
        && (0..81).map(|pair| (pair / 9, pair % 9)).all(|(to, from)| {
            let copied = |index| (from + index) as u8;
            let copy: Copier = if (to | from) % 4 == 0 { __aeabi_memcpy4 } else { __aeabi_memcpy };
            // SAFETY: by the assertion, every range lies within its buffer.
            unsafe {
                sets(to, length, |at| copy(at, source.0.as_ptr().add(from), length), copied)
                    && sets(
                        to,
                        length,
                        |at| __aeabi_memmove(at, at.sub(to).add(from), length),
                        copied,
                    )
                    && sets(
                        to,
                        length,
                        |at| __aeabi_memset(at, length, FILLER as i8 as i32),
                        |_| FILLER,
                    )
                    && sets(to, length, |at| __aeabi_memclr(at, length), |_| 0)
            }
        })
}
