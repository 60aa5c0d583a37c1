//! One window of any kind, with all that is needed to play it again.

use pitwall_windows::{Scorer, Window};
use serde::{Deserialize, Serialize};
use soccar::sim::World;

use super::car::Logged;
use super::comparison::Comparison;
use super::{Score, ball, packets};
use crate::figures::Flight;

/// Windows of real motion, which `pitwall physics` and `[physics]` score.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Motions {
    pub format: u32,
    pub about: String,
    /// The captures that they were cut from.
    pub sources: Vec<String>,
    pub command: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flights: Vec<Flight>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub windows: Vec<Window>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub logged: Vec<Logged>,
}

#[derive(Clone, Debug)]
pub enum Case {
    Flight(Flight),
    Packets(Window),
    Logged(Logged),
}

impl Case {
    /// Every case of a file of figures, or why one cannot be played.
    pub(super) fn all_in(figures: Motions) -> Result<Vec<Self>, String> {
        if let Some(index) = figures.flights.iter().position(|flight| !flight.is_sane()) {
            return Err(format!(
                "flight {} is not a ball's: its state or length is out of range",
                index + 1
            ));
        }
        for (number, window) in (1..).zip(&figures.windows) {
            window.validate().map_err(|why| format!("window {number}: {why}"))?;
        }
        for (number, logged) in (1..).zip(&figures.logged) {
            logged.validate().map_err(|why| format!("logged window {number}: {why}"))?;
        }
        let flights = figures.flights.into_iter().map(Self::Flight);
        let windows = figures.windows.into_iter().map(Self::Packets);
        Ok(flights.chain(windows).chain(figures.logged.into_iter().map(Self::Logged)).collect())
    }

    /// It, as it is kept in a file of figures.
    pub fn stored(&self) -> Self {
        match self {
            Self::Logged(logged) => Self::Logged(logged.trimmed()),
            other => other.clone(),
        }
    }

    pub fn add_to(self, figures: &mut Motions) {
        match self {
            Self::Flight(flight) => figures.flights.push(flight),
            Self::Packets(window) => figures.windows.push(window),
            Self::Logged(logged) => figures.logged.push(logged),
        }
    }

    /// `empty` is a world with no cars.
    pub fn score(&self, empty: &World) -> Score {
        self.score_with(empty, &mut Scorer::new(empty))
    }

    pub(super) fn score_with(&self, empty: &World, scorer: &mut Scorer) -> Score {
        match self {
            Self::Flight(flight) => ball::score(empty, flight),
            Self::Packets(window) => packets::score(scorer, window),
            Self::Logged(logged) => logged.score(empty),
        }
    }

    /// Ours beside the game's, tick by tick.
    pub fn compare(&self, empty: &World) -> Comparison {
        match self {
            Self::Flight(flight) => ball::compare(empty, flight),
            Self::Packets(window) => packets::compare(&mut Scorer::new(empty), window),
            Self::Logged(logged) => logged.compare(empty),
        }
    }
}
