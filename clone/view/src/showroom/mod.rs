//! The scene behind the front menus: the player's car on a turntable, showing off whatever is being chosen.

pub mod thumbnails;

use std::sync::Arc;

use glam::{Affine3A, FloatExt, Vec3, Vec4};
use soccar_art::catalogue::Slot;
use soccar_art::ids;
use soccar_assets::Assets;
use soccar_audio::Cue;
use soccar_content::{Level, Object, Pack, Scene, View, linear};
use soccar_faults::SeededFault;
use soccar_setup::{Entrant, Preferences};
use soccar_sim::{Hitbox, TICK_S};

use crate::director::looking;
use crate::easing::smoothing;
use crate::effects::{Source, add_preview};
use crate::outfit::Outfit;
use crate::sounds::engine;
use crate::sounds::facts::GEARS_RPM;
use crate::stage::{CAR_COLOURS, RIDE_HEIGHT_UU, parked_car};

const FOV_DEG: f32 = 50.0;
/// Three quarters on, facing left.
const RESTING_YAW_DEG: f32 = -130.0;
const TURN_DEG_S: f32 = 9.0;
/// The engine rises for this long, and falls for this long.
const SWEEP_S: [f32; 2] = [2.0, 1.0];
/// A goal's explosion is shown this large, and this often.
const EXPLOSION: (f32, u32) = (0.075, 330);

/// What a screen puts on show.
#[derive(Clone, Default, PartialEq)]
pub struct Display {
    pub car: Entrant,
    /// The part of it that is being chosen.
    pub slot: Option<Slot>,
    /// How far right of the middle it stands, as a share of half the width, and how far off the camera is.
    pub shift: f32,
    pub distance_uu: f32,
    pub is_in_shop: bool,
}

#[derive(Clone)]
pub struct Showroom {
    /// The garage's, and the shop's.
    levels: [Arc<Level>; 2],
    display: Display,
    outfit: Outfit,
    /// Shift, distance, the height looked at, and the car's yaw: after the tick before last, and after the last.
    pose: [Vec4; 2],
    yaw_deg: f32,
    /// Since the display last changed.
    ticks: u32,
    fault: SeededFault,
}

fn levels(assets: &Assets, preferences: &Preferences) -> [Arc<Level>; 2] {
    [ids::SHOWROOM, ids::SHOP].map(|id| assets.arena_level(id, preferences).level())
}

impl Showroom {
    /// Call [`Self::cut_to`] before it is drawn.
    pub fn new(assets: &Assets, preferences: &Preferences, fault: SeededFault) -> Self {
        let display = Display::default();
        Self {
            levels: levels(assets, preferences),
            outfit: Outfit::new(&display.car, fault),
            display,
            pose: [Vec4::ZERO; 2],
            yaw_deg: RESTING_YAW_DEG,
            ticks: 0,
            fault,
        }
    }

    /// Shows `display` at once, with no move of the camera.
    pub fn cut_to(&mut self, display: &Display) {
        self.pose = [Vec4::new(display.shift, display.distance_uu, 24.0, self.yaw_deg); 2];
        self.outfit = Outfit::new(&display.car, self.fault);
        self.display = display.clone();
    }

    /// Call it when the player has changed a video setting that the levels depend on.
    pub fn reload_levels(&mut self, assets: &Assets, preferences: &Preferences) {
        self.levels = levels(assets, preferences);
    }

    /// The player turns the car by `push_deg`.
    pub fn advance(&mut self, display: &Display, turns: bool, push_deg: f32) {
        let [was_running, runs] = [&self.display, display]
            .map(|each| matches!(each.slot, Some(Slot::Boost | Slot::Trail)));
        if self.display != *display {
            if self.display.slot != display.slot && (was_running || display.slot.is_some()) {
                let best = if runs { 66.0 } else { RESTING_YAW_DEG };
                self.yaw_deg = best + ((self.yaw_deg - best) / 360.0).round() * 360.0;
            }
            self.display = display.clone();
            self.outfit = Outfit::new(&display.car, self.fault);
            self.ticks = 0;
        }
        self.ticks = self.ticks.wrapping_add(1);
        self.yaw_deg += push_deg + f32::from(turns && !runs) * TURN_DEG_S * TICK_S;
        let (further, aside, height) = match display.slot {
            _ if runs => (1.3, 0.1, 24.0),
            Some(Slot::Explosion) => (1.5, 0.0, 60.0),
            Some(Slot::Topper | Slot::Antenna) => (1.0, 0.0, 38.0),
            _ => (1.0, 0.0, 24.0),
        };
        let wanted =
            Vec4::new(display.shift + aside, display.distance_uu * further, height, self.yaw_deg);
        self.pose = [self.pose[1], self.pose[1].lerp(wanted, smoothing(9.0))];
    }

    /// The engine's sweep, which is the same each time, or the boost.
    pub fn sound(&self) -> Option<Cue> {
        let [rise_s, fall_s] = SWEEP_S;
        let time_s = self.ticks as f32 * TICK_S;
        match self.display.slot? {
            Slot::Engine if time_s < rise_s + fall_s => {
                let revs = (time_s / rise_s).min((rise_s + fall_s - time_s) / fall_s);
                let rpm = GEARS_RPM[0][0].lerp(GEARS_RPM[0][1], revs);
                Some(
                    engine(self.outfit.id(Slot::Engine), rpm, f32::from(time_s < rise_s))
                        .louder(6.0),
                )
            }
            Slot::Boost if time_s < rise_s => Some(Cue::new(soccar_sounds::ids::BOOST, -24.0)),
            _ => None,
        }
    }

    pub fn view(&self, blend: f32) -> View {
        let [shift, distance_uu, height, _] = self.pose[0].lerp(self.pose[1], blend).to_array();
        let at =
            Vec3::new(0.0, -shift * distance_uu * libm::tanf(FOV_DEG.to_radians() / 2.0), height);
        looking(at + Vec3::new(-1.0, 0.0, 0.17) * distance_uu, at, FOV_DEG)
    }

    pub fn scene(&self, pack: &Pack, view: View, time_s: f32, blend: f32) -> Scene {
        let car = &self.display.car;
        let mut scene = Scene::default();
        scene.view = view;
        scene.level = self.levels[usize::from(self.display.is_in_shop)].clone();
        scene.time_s = time_s;
        scene.team_colours =
            [car.team, car.team.other()].map(|team| linear(CAR_COLOURS[team.index()]));
        let turned =
            Affine3A::from_rotation_z(self.pose[0].w.lerp(self.pose[1].w, blend).to_radians());
        scene.objects =
            parked_car(car.hitbox, &self.outfit, turned, self.display.slot == Some(Slot::Boost));
        scene.objects.push(Object::new("turntable", ids::TURNTABLE, turned));
        if let Some(slot) = self.display.slot {
            let ticks = if slot == Slot::Explosion { self.ticks % EXPLOSION.1 } else { self.ticks };
            let place = if slot == Slot::Explosion {
                Affine3A::from_translation(Vec3::new(110.0, 30.0, 75.0))
            } else {
                turned
            };
            show_effect(&mut scene, pack, (car.hitbox, &self.outfit), slot, place, (ticks, blend));
        }
        scene
    }
}

/// Adds what a car that stands at `place` gives off from `slot`, as if it had been driving for `ticks`.
fn show_effect(
    scene: &mut Scene,
    pack: &Pack,
    (hitbox, outfit): (Hitbox, &Outfit),
    slot: Slot,
    place: Affine3A,
    (ticks, blend): (u32, f32),
) {
    let Some((effect, paint)) =
        outfit.get(slot).and_then(|worn| Some((pack.effects.get(&worn.id)?, worn.paint)))
    else {
        return;
    };
    let hub = hitbox.shape().wheels[1].hub;
    let driving = Vec3::X * 600.0;
    let (sources, scale) = match slot {
        Slot::Boost => (
            ids::exhausts(hitbox)
                .map(|at| Source::shown(at + Vec3::Z * RIDE_HEIGHT_UU, driving, Vec3::NEG_X, paint))
                .to_vec(),
            1.0,
        ),
        Slot::Trail => (
            [-1.0, 1.0]
                .map(|side| {
                    Source::shown(Vec3::new(hub.x, hub.y * side, 7.0), driving, Vec3::Z, paint)
                })
                .to_vec(),
            1.0,
        ),
        Slot::Explosion => {
            (vec![Source::shown(Vec3::ZERO, Vec3::ZERO, Vec3::NEG_X, paint)], EXPLOSION.0)
        }
        _ => return,
    };
    add_preview(
        scene,
        effect,
        &sources,
        place * Affine3A::from_scale(Vec3::splat(scale)),
        ticks,
        blend,
    );
}
