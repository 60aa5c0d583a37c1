//! Each player's figures, under ballchasing.com's names. The boost that they hold and their place in the team are
//! counted while the ball is in play, and the rest for as long as they have a car.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use serde::Serialize;
use soccar_sim::facts::CAR_MAX_SPEED_UU_S;
use soccar_sim::shape::facts::BACK_WALL_UU;
use soccar_sim::{Body, Team};

use crate::facts::*;
use crate::{BodyId, BodyKind, Change, Replay};

/// Figures by name. A share of nothing is zero.
pub type Figures = BTreeMap<String, f64>;

/// One player's figures over a match.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Stats {
    pub core: Figures,
    pub boost: Figures,
    pub movement: Figures,
    pub positioning: Figures,
    pub demo: Figures,
    /// The seconds of live play spent over each cell of the pitch: rows from the player's own goal, each from their left.
    #[serde(skip)]
    pub heat_map: [[f32; 16]; 20],
}

impl Stats {
    /// Each group with its name.
    pub fn groups(&self) -> [(&'static str, &Figures); 5] {
        [
            ("core", &self.core),
            ("boost", &self.boost),
            ("movement", &self.movement),
            ("positioning", &self.positioning),
            ("demo", &self.demo),
        ]
    }
}

/// Sums under fixed names. Those that nothing was added to are zero.
#[derive(Clone, Default)]
struct Sums(BTreeMap<&'static str, f64>);

impl Sums {
    fn add(&mut self, name: &'static str, amount: f32) {
        *self.0.entry(name).or_default() += f64::from(amount);
    }

    fn get(&self, name: &str) -> f64 {
        self.0.get(name).copied().unwrap_or(0.0)
    }

    fn ratio(&self, part: &str, whole: &str) -> f64 {
        if self.get(whole) > 0.0 { self.get(part) / self.get(whole) } else { 0.0 }
    }

    fn named<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = (String, f64)> + 'a {
        names.iter().map(|name| ((*name).into(), self.get(name)))
    }

    /// `time_X` and `percent_X` for each.
    fn spells<'a>(
        &'a self,
        names: &'a [&str],
        whole: &'a str,
    ) -> impl Iterator<Item = (String, f64)> + 'a {
        names.iter().flat_map(move |name| {
            [
                (format!("time_{name}"), self.get(name)),
                (format!("percent_{name}"), 100.0 * self.ratio(name, whole)),
            ]
        })
    }
}

const SPEEDS: [&str; 3] = ["slow_speed", "boost_speed", "supersonic_speed"];
const HEIGHTS: [&str; 3] = ["ground", "low_air", "high_air"];
const THIRDS: [&str; 3] = ["defensive_third", "neutral_third", "offensive_third"];
const HALVES: [&str; 2] = ["defensive_half", "offensive_half"];
const SIDES: [&str; 2] = ["behind_ball", "infront_ball"];
const QUARTERS: [&str; 4] = ["boost_0_25", "boost_25_50", "boost_50_75", "boost_75_100"];
const RANKS: [&str; 4] = ["most_back", "most_forward", "closest_to_ball", "farthest_from_ball"];
/// A longer gap between frames is a cut, in which no time was played.
const LONGEST_FRAME_S: f32 = 0.5;

fn band(value: f32, edges: &[f32]) -> usize {
    edges.iter().filter(|edge| value >= **edge).count()
}

impl Replay {
    /// Whether the figure of this name means anything. Without frames, only the header's do.
    pub fn knows(&self, stat: &str) -> bool {
        let stated =
            ["score", "goals", "assists", "saves", "shots", "goals_against", "shooting_percentage"];
        !self.frames.is_empty() || stated.contains(&stat)
    }

    /// Each player's.
    pub fn stats(&self) -> Vec<Stats> {
        let (mut stats, mut sums) =
            (vec![Stats::default(); self.players.len()], vec![Sums::default(); self.players.len()]);
        self.sum_frames(&mut sums, &mut stats);
        self.sum_pickups(&mut sums);
        for (player, (stats, sums)) in stats.iter_mut().zip(sums).enumerate() {
            let derived = |figures: &[(&str, f64)]| {
                figures
                    .iter()
                    .map(|(name, value)| ((*name).to_owned(), *value))
                    .collect::<Figures>()
            };
            stats.core = self.core(player);
            stats.boost = derived(&[
                ("bpm", 60.0 * sums.ratio("used", "live")),
                ("bcpm", 60.0 * sums.ratio("amount_collected", "live")),
                ("avg_amount", sums.ratio("held", "live")),
            ]);
            #[rustfmt::skip]
            stats.boost.extend(sums.named(&[
                "amount_collected", "amount_collected_big", "amount_collected_small", "amount_stolen", "amount_stolen_big", "amount_stolen_small",
                "count_collected_big", "count_collected_small", "count_stolen_big", "count_stolen_small",
                "amount_overfill", "amount_overfill_stolen", "amount_used_while_supersonic",
            ]));
            stats.boost.extend(
                sums.spells(&QUARTERS, "live")
                    .chain(sums.spells(&["zero_boost", "full_boost"], "live")),
            );
            let speed = sums.ratio("speeds", "samples");
            let slide = sums.ratio("time_powerslide", "count_powerslide");
            stats.movement = derived(&[
                ("avg_speed", speed),
                ("avg_speed_percentage", 100.0 * speed / f64::from(CAR_MAX_SPEED_UU_S)),
                ("avg_powerslide_duration", slide),
            ]);
            stats.movement.extend(
                sums.named(&["total_distance", "time_powerslide", "count_powerslide"])
                    .chain(sums.spells(&SPEEDS, "driven"))
                    .chain(sums.spells(&HEIGHTS, "driven")),
            );
            stats.positioning = derived(&[
                ("avg_distance_to_ball", sums.ratio("from_ball", "with_ball")),
                ("avg_distance_to_mates", sums.ratio("from_mates", "with_mates")),
            ]);
            stats.positioning.extend(
                sums.spells(&THIRDS, "driven")
                    .chain(sums.spells(&HALVES, "driven"))
                    .chain(sums.spells(&SIDES, "with_ball"))
                    .chain(sums.spells(&RANKS, "live")),
            );
            let demolitions = |side: fn(&crate::Demolition) -> Option<usize>| {
                self.demolitions.iter().filter(|each| side(each) == Some(player)).count() as f64
            };
            stats.demo = derived(&[
                ("inflicted", demolitions(|each| each.attacker)),
                ("taken", demolitions(|each| each.victim)),
            ]);
        }
        stats
    }

    /// The header has the last word on a total, since the game awards some after the last frame. It lacks those
    /// who left, and forgets what came before a rejoin.
    pub fn final_total(&self, player: usize, stat: &str) -> u32 {
        let name = &self.players[player].name;
        let is_unique = self.players.iter().filter(|other| other.name == *name).count() == 1;
        let stated = self
            .scoreboard
            .iter()
            .find(|total| is_unique && total.player_name == *name && total.stat == stat);
        self.total(player, stat).max(stated.map_or(0, |total| total.amount))
    }

    fn core(&self, player: usize) -> Figures {
        let mut core: Figures = ["Score", "Goals", "Assists", "Saves", "Shots"]
            .map(|stat| (stat.to_lowercase(), self.final_total(player, stat).into()))
            .into();
        let against = self.players[player].team.map_or(0, |team| self.score[team.other().index()]);
        let shooting =
            if core["shots"] > 0.0 { 100.0 * core["goals"] / core["shots"] } else { 0.0 };
        core.extend(
            [
                ("goals_against", against.into()),
                ("shooting_percentage", shooting),
                ("epic_saves", self.total(player, "EpicSaves").into()),
            ]
            .map(|(name, value)| (name.into(), value)),
        );
        core
    }

    /// 1 if they attack towards positive y.
    fn attack(&self, player: usize) -> f32 {
        self.players[player].team.map_or(1.0, Team::attack)
    }

    fn sum_pickups(&self, sums: &mut [Sums]) {
        for pickup in self.rises() {
            // The pads on the halfway line are nobody's.
            let (sums, is_stolen) =
                (&mut sums[pickup.player], pickup.position.y * self.attack(pickup.player) > 400.0);
            let names = [
                [
                    "amount_collected",
                    "amount_collected_small",
                    "amount_collected_big",
                    "count_collected_small",
                    "count_collected_big",
                    "amount_overfill",
                ],
                [
                    "amount_stolen",
                    "amount_stolen_small",
                    "amount_stolen_big",
                    "count_stolen_small",
                    "count_stolen_big",
                    "amount_overfill_stolen",
                ],
            ];
            for [all, small, big, smalls, bigs, overfill] in
                names.into_iter().take(1 + usize::from(is_stolen))
            {
                sums.add(all, pickup.gained);
                sums.add(if pickup.is_large { big } else { small }, pickup.gained);
                sums.add(if pickup.is_large { bigs } else { smalls }, 1.0);
                sums.add(overfill, f32::from(pickup.is_large) * (100.0 - pickup.gained));
            }
        }
    }

    fn sum_frames(&self, sums: &mut [Sums], stats: &mut [Stats]) {
        let (tanks, mut signals, size) =
            (self.tanks(), self.signals.iter().peekable(), self.court().size().truncate());
        let (mut cars, mut ball, mut slides) =
            (BTreeMap::<usize, (BodyId, Body)>::new(), None, vec![false; sums.len()]);
        for (index, frame) in self.frames.iter().enumerate() {
            cars.retain(|_, (id, _)| !frame.removed.contains(id) && !frame.demolished.contains(id));
            for sample in &frame.samples {
                match sample.kind {
                    BodyKind::Car { player: Some(player) } => {
                        let last = cars
                            .insert(player, (sample.id, sample.body))
                            .filter(|(id, _)| *id == sample.id);
                        sums[player].add(
                            "total_distance",
                            last.map_or(0.0, |(_, last)| {
                                last.position.distance(sample.body.position)
                            }),
                        );
                        // A key frame repeats the last sample. So does our own recording of a car at rest.
                        let rests = sample.body.velocity == Vec3::ZERO
                            && frame.state == crate::GameState::Active;
                        if !sample.asleep
                            && (rests || last.is_none_or(|(_, last)| last != sample.body))
                        {
                            sums[player].add("speeds", sample.body.velocity.length());
                            sums[player].add("samples", 1.0);
                        }
                    }
                    BodyKind::Car { player: None } => {}
                    _ => ball = Some(sample.body.position),
                }
            }
            while let Some(signal) = signals.next_if(|signal| signal.frame <= index) {
                if let Change::Powerslide(_) | Change::Spawn = signal.change {
                    slides[signal.player] = signal.change == Change::Powerslide(true);
                    let is_grounded = cars
                        .get(&signal.player)
                        .is_some_and(|(_, body)| body.position.z < HEIGHT_BANDS_UU[0]);
                    sums[signal.player]
                        .add("count_powerslide", (slides[signal.player] && is_grounded).into());
                }
            }
            let span_s = self
                .frames
                .get(index + 1)
                .map(|next| next.time_s - frame.time_s)
                .filter(|span_s| (0.0..LONGEST_FRAME_S).contains(span_s));
            let Some(span_s) = span_s else {
                continue;
            };
            for (&player, (_, body)) in &cars {
                let (sums, own) = (
                    &mut sums[player],
                    body.position * Vec3::splat(self.attack(player)).with_z(1.0),
                );
                let speed = band(body.velocity.length(), &SPEED_BANDS_UU_S);
                let places = [
                    SPEEDS[speed],
                    HEIGHTS[band(own.z, &HEIGHT_BANDS_UU)],
                    THIRDS[band(own.y, &[-BACK_WALL_UU / 3.0, BACK_WALL_UU / 3.0])],
                    HALVES[band(own.y, &[0.0])],
                ];
                places
                    .into_iter()
                    .chain(["driven"])
                    .chain(
                        (slides[player] && own.z < HEIGHT_BANDS_UU[0]).then_some("time_powerslide"),
                    )
                    .for_each(|name| sums.add(name, span_s));
                let cell =
                    ((Vec2::new(-own.x, own.y) / size + 1.0) * Vec2::new(8.0, 10.0)).as_uvec2();
                stats[player].heat_map[cell.y.min(19) as usize][cell.x.min(15) as usize] +=
                    span_s * f32::from(frame.is_live());
                let Some(ball) = ball else { continue };
                for name in ["with_ball", SIDES[band(own.y, &[ball.y * self.attack(player)])]] {
                    sums.add(name, span_s);
                }
                sums.add("from_ball", ball.distance(body.position) * span_s);
                if !frame.is_live() {
                    continue;
                }
                let (amount, is_used) = tanks[player].at(frame.time_s);
                let used = (f32::from(is_used) * BOOST_USED_PER_S * span_s).min(amount);
                let states = [
                    Some("live"),
                    Some(QUARTERS[band(amount, &[25.0, 50.0, 75.0])]),
                    (amount == 0.0).then_some("zero_boost"),
                    (amount >= 100.0).then_some("full_boost"),
                ];
                states.into_iter().flatten().for_each(|name| sums.add(name, span_s));
                sums.add("held", amount * span_s);
                sums.add("used", used);
                sums.add(
                    "amount_used_while_supersonic",
                    used * f32::from(speed == 2 && own.z < HEIGHT_BANDS_UU[0]),
                );
                let mut ranks = [true; RANKS.len()];
                for (_, (_, mate)) in cars.iter().filter(|(other, _)| {
                    **other != player && self.players[**other].team == self.players[player].team
                }) {
                    let (is_ahead, is_further) = (
                        mate.position.y * self.attack(player) > own.y,
                        mate.position.distance(ball) > body.position.distance(ball),
                    );
                    ranks
                        .iter_mut()
                        .zip([is_ahead, !is_ahead, is_further, !is_further])
                        .for_each(|(rank, holds)| *rank &= holds);
                    sums.add("with_mates", span_s);
                    sums.add("from_mates", mate.position.distance(body.position) * span_s);
                }
                RANKS
                    .into_iter()
                    .zip(ranks)
                    .filter(|(_, holds)| *holds)
                    .for_each(|(name, _)| sums.add(name, span_s));
            }
        }
    }
}
