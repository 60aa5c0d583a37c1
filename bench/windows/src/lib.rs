//! Scores our cars against a real replay. [`cut`] turns the replay into windows, each from one of a car's packets to
//! the next, without the help of our simulation. A [`Scorer`] then plays each window. `docs/fidelity.md` has the method.

mod bodies;
mod contact;
mod cut;
mod fit;
mod inputs;
mod packets;
mod play;
mod score;
mod window;

pub use cut::cut;
pub use play::{Plan, Scorer};
pub use score::{Errors, Score};
pub use window::{CarLeg, Class, Control, Input, Leg, Window};
