//! The solver, the marks file, and the proofs that rest on the suite's committed figures.

mod camera_solve;
mod looks;
mod marks;
mod real_clips;

use pitwall_references::figures::{self, RealFrame};
use pitwall_references::suite::Suite;

fn suite() -> Suite {
    Suite::around(env!("CARGO_MANIFEST_DIR").as_ref()).unwrap()
}

fn real(name: &str) -> RealFrame {
    figures::read(&suite().figures(name)).unwrap()
}
