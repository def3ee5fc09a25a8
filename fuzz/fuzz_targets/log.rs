//! Fuzzes the readers of the browser app's log and state.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mines_formats::fuzzing::check("log", bytes));
