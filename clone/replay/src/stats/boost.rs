//! The figures of boost. They come from the steps between the amounts that a file sends for one car, and it sends
//! none while a tank drains.

use glam::Vec3;
use soccar_sim::Body;

use super::{Figures, Mean, Sheet, band, ratio};
use crate::boost::is_at_a_large_pad;
use crate::facts::{HEIGHT_BANDS_UU, SPEED_BANDS_UU_S};
use crate::{Change, Replay};
use soccar_sim::facts::SMALL_PAD_BOOST;

/// The pads on the halfway line are nobody's, and a car that takes one is no further from it than this.
const HALFWAY_UU: f32 = 400.0;
/// A new car's amount is sent within this, and is no pad's.
const SPAWNING_S: f32 = 0.2;

/// By size: small, then large.
#[derive(Clone, Copy, Default)]
struct Pads {
    amounts: [f32; 2],
    counts: [f32; 2],
    overfill: f32,
}

#[derive(Clone, Default)]
struct Sums {
    /// The time and the amount of the last word on the present car.
    last: Option<(f32, f32)>,
    spawned_s: f32,
    car: Body,
    amount: Mean,
    used: f32,
    used_while_supersonic: f32,
    quarters_s: [f32; 4],
    /// Empty, and full.
    ends_s: [f32; 2],
    collected: Pads,
    stolen: Pads,
}

pub(super) fn figures(replay: &Replay, played_s: &[f32]) -> Vec<Figures> {
    let mut all = vec![Sums::default(); replay.players.len()];
    let pads = replay.court().pads();
    let has_amounts = replay.signals.iter().any(|signal| matches!(signal.change, Change::Boost(_)));
    let mut signals = replay.signals.iter().peekable();
    for (index, frame) in replay.frames.iter().enumerate() {
        for sample in &frame.samples {
            if let Some(player) = sample.driver() {
                all[player].car = sample.body;
            }
        }
        while let Some(signal) = signals.next_if(|signal| signal.frame <= index) {
            let sums = &mut all[signal.player];
            match signal.change {
                Change::Spawn => (sums.last, sums.spawned_s) = (None, frame.time_s),
                Change::Boost(amount) => {
                    let Some(before) = sums.step(frame.time_s, amount) else { continue };
                    if amount > before && frame.time_s > sums.spawned_s + SPAWNING_S {
                        let gained = amount - before;
                        let is_large = gained > SMALL_PAD_BOOST + 1.0
                            || is_at_a_large_pad(sums.car.position, &pads);
                        sums.take_pad(
                            is_large,
                            before,
                            gained,
                            sums.car.position * replay.attack(signal.player),
                        );
                    }
                }
                _ => {}
            }
        }
    }
    // Where boost comes back by itself, most rises are no pad's. There, the file's word on each pad is used.
    let pickups = replay
        .signals
        .iter()
        .filter(|signal| matches!(signal.change, Change::Pickup { .. }))
        .count();
    let rises: f32 = all.iter().flat_map(|sums| sums.collected.counts).sum();
    if !has_amounts || rises > 1.5 * pickups as f32 {
        for sums in &mut all {
            sums.collected = Pads::default();
            sums.stolen = Pads::default();
        }
        for pickup in replay.pickups() {
            let place = pickup.position * replay.attack(pickup.player);
            let offered = if pickup.is_large { 100.0 } else { SMALL_PAD_BOOST };
            let before = if pickup.gained < offered { 100.0 - pickup.gained } else { 0.0 };
            all[pickup.player].take_pad(pickup.is_large, before, pickup.gained, place);
        }
    }
    let sheets = all.iter().zip(played_s).map(|(sums, played_s)| {
        let mut figures = sums.amounts(*played_s).known_if(has_amounts);
        figures.extend(sums.counts().known_if(!replay.frames.is_empty()));
        figures
    });
    sheets.collect()
}

impl Sums {
    /// Returns the amount before, if this one is the next for the same car.
    fn step(&mut self, time_s: f32, amount: f32) -> Option<f32> {
        if self.last.is_some_and(|(_, before)| before == amount) {
            return None;
        }
        self.amount.add(amount, 1.0);
        let (since_s, before) = self.last.replace((time_s, amount))?;
        let span_s = time_s - since_s;
        // The quarters go by the amount that a step ends on, and these two by the one that it starts from.
        self.quarters_s[band(amount, &[25.0, 50.0, 75.0])] += span_s;
        self.ends_s[0] += span_s * f32::from(before == 0.0);
        self.ends_s[1] += span_s * f32::from(before >= 100.0);
        let used = (before - amount).max(0.0);
        self.used += used;
        if self.car.velocity.length() >= SPEED_BANDS_UU_S[1]
            && self.car.position.z <= HEIGHT_BANDS_UU[0]
        {
            self.used_while_supersonic += used;
        }
        Some(before)
    }

    /// `place` has positive y in the other team's half.
    fn take_pad(&mut self, is_large: bool, before: f32, gained: f32, place: Vec3) {
        let offered = if is_large { 100.0 } else { SMALL_PAD_BOOST };
        let stolen = (place.y > HALFWAY_UU).then_some(&mut self.stolen);
        for pads in [&mut self.collected].into_iter().chain(stolen) {
            pads.amounts[usize::from(is_large)] += gained;
            pads.counts[usize::from(is_large)] += 1.0;
            pads.overfill += (before + offered - 100.0).max(0.0);
        }
    }

    fn amounts(&self, played_s: f32) -> Sheet {
        let mut sheet = Sheet::default();
        let stepped_s = self.quarters_s.iter().sum();
        sheet.set("bpm", 60.0 * ratio(self.used, stepped_s));
        sheet.set("bcpm", 60.0 * ratio(self.collected.amounts.iter().sum(), played_s));
        sheet.set("avg_amount", self.amount.get());
        sheet.set("amount_used_while_supersonic", self.used_while_supersonic);
        sheet.set("amount_overfill", self.collected.overfill);
        sheet.set("amount_overfill_stolen", self.stolen.overfill);
        for (name, Pads { amounts: [small, large], .. }) in
            [("collected", self.collected), ("stolen", self.stolen)]
        {
            sheet.set(format!("amount_{name}"), small + large);
            sheet.set(format!("amount_{name}_small"), small);
            sheet.set(format!("amount_{name}_big"), large);
        }
        sheet.set_spells(
            ["boost_0_25", "boost_25_50", "boost_50_75", "boost_75_100"],
            self.quarters_s,
            Some(stepped_s),
        );
        sheet.set_spells(["zero_boost", "full_boost"], self.ends_s, Some(played_s));
        sheet
    }

    fn counts(&self) -> Sheet {
        let mut sheet = Sheet::default();
        for (name, Pads { counts: [small, large], .. }) in
            [("collected", self.collected), ("stolen", self.stolen)]
        {
            sheet.set(format!("count_{name}_small"), small);
            sheet.set(format!("count_{name}_big"), large);
        }
        sheet
    }
}
