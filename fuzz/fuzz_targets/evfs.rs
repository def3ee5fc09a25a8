//! Fuzzes the EVFS reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mines_formats::fuzzing::check("EVFS", bytes));
