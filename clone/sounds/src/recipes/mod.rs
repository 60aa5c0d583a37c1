//! The recipes, by what makes the sound.
//!
//! A tuned layer's source is mostly as loud throughout, since its equaliser gives it its envelope. The source supplies
//! what an equaliser cannot: notes, ringing, clicks and flutter.

pub(crate) mod ambience;
mod ball;
mod car;
mod crowd;
mod engines;
mod impacts;
mod interface;
mod parts;
mod stadium;

use crate::recipe::Recipe;

pub(crate) fn all() -> impl Iterator<Item = &'static Recipe> {
    [ball::ALL, car::ALL, crowd::ALL, engines::ALL, impacts::ALL, interface::ALL, stadium::ALL]
        .into_iter()
        .flatten()
}
