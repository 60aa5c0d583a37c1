//! How a connection is doing.

use soccar_sim::TICK_S;

use crate::Route;
use crate::facts::{CLOCK_FACTORS, SECOND, UPDATES_PER_S};
use crate::protocol::{Pace, Slow};

/// Corrections are counted in bins, each a tenth wider than the last, from this size up.
const FINEST_UU: f32 = 0.001;
const BINS: usize = 160;

/// What can happen over a network. Each is a subject that needs a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Path {
    Join,
    LateJoin,
    /// Someone else left.
    Leave,
    Reconnect,
    /// Updates came over the WebSocket for two seconds running.
    Fallback,
    Chat,
    Admin,
    Goal,
    Demolition,
    End,
}

impl Path {
    #[rustfmt::skip]
    pub const ALL: [(Self, &str); 10] = [
        (Self::Join, "join"), (Self::LateJoin, "late-join"), (Self::Leave, "leave"), (Self::Reconnect, "reconnect"),
        (Self::Fallback, "fallback"), (Self::Chat, "chat"), (Self::Admin, "admin"), (Self::Goal, "goal"),
        (Self::Demolition, "demolition"), (Self::End, "end"),
    ];
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    pub route: Route,
    pub round_trip_ms: f32,
    /// Since the host was last heard.
    pub silent_s: f32,
    /// The player's inputs that the host has in hand, in ticks, and how many it wants.
    pub depth: u8,
    pub wanted_depth: u8,
    pub clock_factor: f32,
    /// The times that the clock was too far out to be nudged, and play skipped or went back.
    pub clock_sets: u32,
    /// How far the last tick's correction moved the player's car.
    pub correction_uu: f32,
    /// The most that any correction has moved a drawn body at once, resets apart.
    pub largest_jump_uu: f32,
    /// These two are of the last whole second. The bytes are the protocol's own, down and then up.
    pub bytes_per_s: [u32; 2],
    pub loss_percent: f32,
    /// By seat.
    pub pings_ms: Vec<u16>,
    inputs: [u32; 2],
    /// Bytes down, bytes up and packets down, so far in this second.
    counts: [u32; 3],
    by_websocket: u32,
    clear_corrections: [u32; BINS],
    paths: [u32; Path::ALL.len()],
}

impl Default for Report {
    fn default() -> Self {
        Self {
            route: Route::default(),
            round_trip_ms: 0.0,
            silent_s: 0.0,
            depth: 0,
            wanted_depth: 0,
            clock_factor: 1.0,
            clock_sets: 0,
            correction_uu: 0.0,
            largest_jump_uu: 0.0,
            bytes_per_s: [0; 2],
            loss_percent: 0.0,
            pings_ms: Vec::new(),
            inputs: [0; 2],
            counts: [0; 3],
            by_websocket: 0,
            clear_corrections: [0; BINS],
            paths: [0; _],
        }
    }
}

fn bin_edges_uu() -> impl Iterator<Item = f32> {
    std::iter::successors(Some(FINEST_UU), |edge| Some(edge * 1.1)).take(BINS)
}

impl Report {
    /// How often this client has seen it.
    pub fn count(&self, path: Path) -> u32 {
        self.paths[path as usize]
    }

    /// Of the player's inputs, those that reached the host after their tick, or never. Not a number before the first.
    pub fn late_percent(&self) -> f32 {
        100.0 * self.inputs[1] as f32 / self.inputs[0] as f32
    }

    /// What 99% of the corrections to the player's car were within, rounded up, while it was in play and far
    /// from the ball and the other cars. Not a number before the first.
    pub fn clear_correction_p99_uu(&self) -> f32 {
        let all: u32 = self.clear_corrections.iter().sum();
        let mut within = 0;
        let has_most = |(_, count): &(f32, u32)| {
            within += u64::from(*count);
            all > 0 && 100 * within >= 99 * u64::from(all)
        };
        bin_edges_uu().zip(self.clear_corrections).find(has_most).map_or(f32::NAN, |(edge, _)| edge)
    }

    /// Whether packets are falling back on the WebSocket, as opposed to waiting there for the data channel.
    pub fn has_fallen_back(&self) -> bool {
        self.by_websocket >= 2 * UPDATES_PER_S
    }

    pub(super) fn take(&mut self, path: Path) {
        self.paths[path as usize] += 1;
    }

    pub(super) fn begin_tick(&mut self, age: u32) {
        self.correction_uu = 0.0;
        if age.is_multiple_of(SECOND) {
            let [down, up, packets] = std::mem::take(&mut self.counts);
            // The first second's packets began part of the way through it.
            if self.bytes_per_s[0] > 0 {
                self.loss_percent =
                    (100.0 - 100.0 * packets as f32 / UPDATES_PER_S as f32).max(0.0);
            }
            self.bytes_per_s = [down, up];
        }
    }

    pub(super) fn note_sent(&mut self, bytes: usize) {
        self.counts[1] += bytes as u32;
    }

    pub(super) fn note_received(
        &mut self,
        bytes: usize,
        route: Route,
        round_trip_ticks: Option<u32>,
    ) {
        self.counts[0] += bytes as u32;
        self.counts[2] += 1;
        let had_fallen_back = self.has_fallen_back();
        self.route = route;
        self.by_websocket = if route == Route::WebSocket { self.by_websocket + 1 } else { 0 };
        if self.has_fallen_back() && !had_fallen_back {
            self.take(Path::Fallback);
        }
        if let Some(ticks) = round_trip_ticks {
            let weight = if self.round_trip_ms == 0.0 { 1.0 } else { 1.0 / 16.0 };
            self.round_trip_ms += (ticks as f32 * TICK_S * 1000.0 - self.round_trip_ms) * weight;
        }
    }

    pub(super) fn note_silence(&mut self, ticks: u32) {
        self.silent_s = ticks as f32 * TICK_S;
        if ticks > SECOND / 2 {
            self.clock_factor = 1.0;
        }
    }

    pub(super) fn note_pace(&mut self, pace: Pace) {
        self.depth = pace.depth;
        self.wanted_depth = pace.wanted;
        self.clock_factor =
            (1.0 + f32::from(pace.nudge) / Pace::NUDGES).clamp(CLOCK_FACTORS[0], CLOCK_FACTORS[1]);
    }

    pub(super) fn note_slow(&mut self, slow: &Slow) {
        self.inputs = slow.inputs;
        self.pings_ms = slow.pings_ms.clone();
    }

    pub(super) fn note_jump(&mut self, jump_uu: f32) {
        self.largest_jump_uu = self.largest_jump_uu.max(jump_uu);
    }

    pub(super) fn note_correction(&mut self, size_uu: f32, is_clear: bool) {
        self.correction_uu = size_uu;
        let bin = bin_edges_uu().position(|edge| size_uu <= edge).unwrap_or(BINS - 1);
        self.clear_corrections[bin] += u32::from(is_clear);
    }
}
