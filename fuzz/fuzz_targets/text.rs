//! Fuzzes the readers of RAWVF, Tatham IDs, lists of them, and positions.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mines_formats::fuzzing::check("text", bytes));
