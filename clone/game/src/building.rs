//! From a setup to the world, the match and the level that it describes.

use std::sync::Arc;

use soccar_content::{Level, ToneMapper};
use soccar_sim::{BallKind, Hitbox, Play, World};

use crate::arenas::Ground;
use crate::faults::{Fault, Seeded};
use crate::game::PLAYER;
use crate::{Assets, Mode, Setup, SetupError};

impl Setup {
    /// With the mode's ball.
    pub(crate) fn mutators_in_force(&self) -> soccar_sim::Mutators {
        let mut mutators = self.mutators;
        mutators.ball = match self.mode {
            Mode::SnowDay => BallKind::Puck,
            Mode::Heatseeker => BallKind::Heatseeker,
            Mode::FreePlay | Mode::Soccar => mutators.ball,
        };
        mutators
    }

    /// The empty world that this game is played in.
    pub fn world(&self, assets: &Assets) -> World {
        let (seeded, mut mutators) = (Seeded::of(self), self.mutators_in_force());
        mutators.gravity *= seeded.pick(Fault::Gravity, 1.01, 1.0);
        mutators.gravity *= seeded.pick(Fault::LastBit, 1.0 + f32::EPSILON, 1.0);
        mutators.boost_strength *= seeded.pick(Fault::BoostStrength, 1.02, 1.0);
        mutators.respawn_s += seeded.pick(Fault::RespawnLate, 0.15, 0.0);
        World::new(assets.collision(), mutators, self.seed)
    }

    /// Its cars, with the hitboxes that its moment gives them.
    pub(crate) fn entrants(&self) -> impl Iterator<Item = crate::Entrant> {
        let hitbox = |index: usize| Some(self.moment.as_ref()?.cars.get(index)?.hitbox);
        self.cars.iter().enumerate().map(move |(index, car)| crate::Entrant {
            hitbox: hitbox(index).unwrap_or(car.hitbox),
            ..car.clone()
        })
    }

    pub(crate) fn play_in(&self, world: World) -> Play {
        let (seeded, mut play) = (Seeded::of(self), Play::free(world));
        for (index, car) in self.entrants().enumerate() {
            play.join(
                car.team,
                seeded.pick(Fault::WrongHitbox, Hitbox::Dominus, car.hitbox),
                car.spot,
            );
            play.set_bot(index, car.is_bot());
        }
        self.set_dodge_dead_zone(&mut play);
        match self.mode {
            Mode::FreePlay if self.countdown => play.with_countdown(),
            Mode::FreePlay => play,
            _ => {
                let mut play = play.into_match(self.rules, self.seed);
                self.moment
                    .iter()
                    .filter(|_| !seeded.is(Fault::MomentIgnored))
                    .for_each(|moment| moment.apply(&mut play));
                play
            }
        }
    }

    pub(crate) fn set_dodge_dead_zone(&self, play: &mut Play) {
        if !self.cars[PLAYER].is_bot() {
            play.world_mut().set_dodge_dead_zone(PLAYER, self.controls.dodge_dead_zone);
        }
    }

    pub(crate) fn ground(&self, assets: &Assets) -> Result<Ground, SetupError> {
        // A replay's court can be looked at too, though what is collided with stays the standard arena.
        let courts = assets
            .pack()
            .levels
            .iter()
            .filter(|(id, _)| id.starts_with(soccar_art::ids::COURT_LEVELS));
        let found =
            assets.arenas().chain(courts).find(|(id, _)| id.eq_ignore_ascii_case(&self.arena));
        let unknown = || SetupError::UnknownArena {
            asked: self.arena.clone(),
            known: assets.arenas().map(|(id, _)| id.clone()).collect(),
        };
        Ok(assets.ground(found.ok_or_else(unknown)?.0, self.grading()))
    }

    /// The garage's, and the shop's.
    pub(crate) fn showroom_levels(&self, assets: &Assets) -> [Arc<Level>; 2] {
        [soccar_art::ids::SHOWROOM, soccar_art::ids::SHOP]
            .map(|id| assets.ground(id, self.grading()).level())
    }

    pub(crate) fn grading(&self) -> Grading {
        let (bloom, anti_aliasing) = (self.preferences.bloom, self.preferences.anti_aliasing);
        Grading { bloom, anti_aliasing, seeded: Seeded::of(self) }
    }
}

/// What the player has turned off in a level.
#[derive(Clone, Copy)]
pub(crate) struct Grading {
    bloom: bool,
    anti_aliasing: bool,
    seeded: Seeded,
}

impl Grading {
    pub fn apply(self, mut level: Arc<Level>) -> Arc<Level> {
        if !self.bloom {
            Arc::make_mut(&mut level).post.bloom = 0.0;
        }
        if !self.anti_aliasing {
            Arc::make_mut(&mut level).post.anti_aliasing = false;
        }
        type Breakage = fn(&mut Level);
        let breakages: [(Fault, Breakage); _] = [
            (Fault::ToneMapper, |level| level.post.tone_mapper = ToneMapper::Gamma),
            (Fault::NoBloom, |level| level.post.bloom = 0.0),
            (Fault::NoColourTable, |level| level.post.colour_table = None),
            (Fault::NoReflections, |level| level.reflections_from = None),
            (Fault::NoCarLight, |level| level.car_light = None),
            (Fault::NoWeather, |level| level.movers.clear()),
            (Fault::NoAmbience, |level| level.ambience.clear()),
            (Fault::Overexposed, |level| level.post.exposure *= 12.0),
            (Fault::FogTooThick, |level| level.fog.density_per_uu = 0.002),
            (Fault::WaterOpaque, |level| {
                let water = level.own.materials.values_mut().filter(|each| each.reads_depth);
                for material in water.map(Arc::make_mut) {
                    if let soccar_content::Shading::Program(program) = &mut material.shading {
                        program.source = program.source.replace("gap_behind(at)", "FURTHEST_UU");
                    }
                }
            }),
            (Fault::NoProbes, |level| level.probes = None),
            (Fault::NoLightmaps, |level| {
                level.placements.iter_mut().for_each(|each| each.lightmap = None)
            }),
        ];
        for (_, spoil) in breakages.into_iter().filter(|(fault, _)| self.seeded.is(*fault)) {
            spoil(Arc::make_mut(&mut level));
        }
        level
    }
}
