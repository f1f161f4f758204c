//! Runs the fuzz target that `FUZZ_TARGET` names. The arguments are libFuzzer's own.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    referee::fuzz_target(&name).unwrap_or_else(|| {
        eprintln!("set FUZZ_TARGET to the name of a folder in fuzz/regressions");
        std::process::exit(2)
    })
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));
