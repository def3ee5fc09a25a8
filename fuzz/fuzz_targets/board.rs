//! Fuzzes the reader of `.board` files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mines_formats::fuzzing::check("board", bytes));
