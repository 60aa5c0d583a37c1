#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(soccar_import::exercise::package(bytes)));
