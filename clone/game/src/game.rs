//! The state machine.

use std::collections::BTreeMap;
use std::sync::Arc;

use soccar_audio::Cues;
use soccar_content::{Level, Scene, ToneMapper, View};
use soccar_sim::{Hitbox, Play, World};
use soccar_ui::Node;

use crate::camera::Camera;
use crate::controls::{Held, Intent};
use crate::effects::Effects;
use crate::faults::{Fault, Seeded};
use crate::hud::Hud;
use crate::scene::Stage;
use crate::sounds::Sounds;
use crate::tools::Tools;
use crate::{Action, Assets, Bindings, Button, ControlSettings, Input, Mode, Setup, SetupError};

/// The player's car.
pub(crate) const PLAYER: usize = 0;

/// A running game. A clone is an exact snapshot of all of it, camera and sound included.
#[derive(Clone)]
pub struct Game {
    play: Play,
    bindings: Bindings,
    controls: ControlSettings,
    buttons: Held<Button>,
    actions: Vec<Held<Action>>,
    overrides: BTreeMap<Action, f32>,
    /// The player's, in the last tick.
    intent: Intent,
    pressed: Vec<Action>,
    tools: Tools,
    camera: Camera,
    stage: Stage,
    effects: Effects,
    hud: Hud,
    sounds: Sounds,
    seeded: Seeded,
}

impl Setup {
    /// The empty world that this game is played in.
    pub fn world(&self, assets: &Assets) -> World {
        let (seeded, mut mutators) = (Seeded::of(self), self.mutators);
        mutators.gravity *= seeded.pick(Fault::Gravity, 1.01, 1.0);
        mutators.gravity *= seeded.pick(Fault::LastBit, 1.0 + f32::EPSILON, 1.0);
        mutators.boost_strength *= seeded.pick(Fault::BoostStrength, 1.02, 1.0);
        World::new(assets.collision(), mutators, self.seed)
    }

    fn level(&self, assets: &Assets) -> Result<Arc<Level>, SetupError> {
        let levels = &assets.pack().levels;
        let found = levels.iter().find(|(id, _)| id.eq_ignore_ascii_case(&self.arena));
        let unknown = || SetupError::UnknownArena {
            asked: self.arena.clone(),
            known: levels.keys().cloned().collect(),
        };
        let mut level = found.ok_or_else(unknown)?.1.clone();
        type Breakage = fn(&mut Level);
        let breakages: [(Fault, Breakage); _] = [
            (Fault::ToneMapper, |level| level.post.tone_mapper = ToneMapper::Gamma),
            (Fault::NoBloom, |level| level.post.bloom = 0.0),
            (Fault::NoColourTable, |level| level.post.colour_table = None),
            (Fault::NoReflections, |level| level.reflections_from = None),
            (Fault::NoProbes, |level| level.probes = None),
            (Fault::NoLightmaps, |level| {
                level.placements.iter_mut().for_each(|each| each.lightmap = None)
            }),
        ];
        for (_, spoil) in breakages.into_iter().filter(|(fault, _)| Seeded::of(self).is(*fault)) {
            spoil(Arc::make_mut(&mut level));
        }
        Ok(level)
    }
}

impl Game {
    pub fn new(assets: &Assets, setup: Setup) -> Result<Self, SetupError> {
        setup.validate()?;
        let seeded = Seeded::of(&setup);
        let mut play = match setup.mode {
            Mode::FreePlay => Play::free(setup.world(assets)),
        };
        if setup.countdown {
            play = play.with_countdown();
        }
        for (index, car) in setup.cars.iter().enumerate() {
            let own = if index == PLAYER { setup.controls } else { ControlSettings::default() };
            play.world_mut().set_dodge_dead_zone(own.dodge_dead_zone);
            play.join(
                car.team,
                seeded.pick(Fault::WrongHitbox, Hitbox::Dominus, car.hitbox),
                car.spot,
            );
        }
        Ok(Self {
            camera: Camera::new(setup.camera, setup.ball_cam, play.world(), seeded),
            stage: Stage::new(setup.level(assets)?, play.world(), seeded),
            hud: Hud::new(&setup, assets.pack(), play.world()),
            effects: Effects::new(assets.pack(), seeded),
            sounds: Sounds::new(play.world(), setup.volumes, seeded),
            tools: Tools::new(setup.mutators.gravity, seeded),
            pressed: Vec::new(),
            controls: setup.controls,
            actions: vec![Held::default(); setup.cars.len()],
            buttons: Held::default(),
            bindings: setup.bindings,
            overrides: BTreeMap::new(),
            intent: Intent::default(),
            play,
            seeded,
        })
    }

    pub fn input(&mut self, input: Input) {
        let cars = self.actions.len();
        match input {
            Input::Button { button, down } => {
                self.buttons.set(button, f32::from(down));
                if self.seeded.is(Fault::BriefPressLost) {
                    self.buttons.end_tick();
                }
            }
            Input::Axis { axis, value } => {
                let mirrored = axis == crate::Axis::LeftX && self.seeded.is(Fault::StickMirrored);
                self.buttons.set_axis(
                    axis,
                    if mirrored { -value } else { value },
                    self.controls.dead_zone,
                );
            }
            Input::Action { car, action, value } if car < cars => {
                self.actions[car].set(action, value)
            }
            Input::Override { action, value: Some(value) } if (0.0..=1.0).contains(&value) => {
                self.overrides.insert(action, value);
            }
            Input::Override { action, value: None } => {
                self.overrides.retain(|own, _| *own != action)
            }
            Input::PlaceBall(body) if body.is_sane() => {
                self.play.world_mut().place_ball(body);
                self.cut();
            }
            Input::PlaceCar { car, placement }
                if car < cars && placement.body.is_sane() && placement.boost.is_finite() =>
            {
                self.play.world_mut().place_car(car, placement);
                self.cut();
            }
            Input::SetBoost { car, boost } if car < cars && boost.is_finite() => {
                self.play.world_mut().set_boost(car, boost);
                self.hud.snap(self.play.world());
            }
            Input::PlaceCamera(view) => self.camera.place(view),
            _ => {}
        }
    }

    /// Something was teleported, so nothing may ease or be interpolated from where it was.
    fn cut(&mut self) {
        let world = self.play.world();
        self.camera.snap(world);
        self.stage.snap(world);
        self.hud.snap(world);
    }

    /// Advances by 1/120 s.
    pub fn tick(&mut self) {
        let player = Intent::new(&self.actions[PLAYER], Some((&self.buttons, &self.bindings)));
        let earlier = std::mem::replace(&mut self.intent, player.overridden(&self.overrides));
        for (car, actions) in self.actions.iter_mut().enumerate() {
            let controls = match car {
                PLAYER => self
                    .seeded
                    .pick(Fault::InputLate, &earlier, &self.intent)
                    .scaled(&self.controls),
                _ => Intent::new(actions, None).controls(),
            };
            self.play.world_mut().set_controls(car, controls);
            actions.end_tick();
        }
        self.buttons.end_tick();

        self.play.step();
        self.pressed = self.intent.new_since(&earlier);
        for action in self.pressed.clone() {
            self.tools.act(action, &mut self.play).inspect(|notice| self.hud.notify(notice));
        }
        self.tools.advance(&mut self.play);
        let world = self.play.world();
        self.camera.advance(&self.play, &self.intent);
        self.stage.advance(world);
        self.effects.advance(&self.play);
        self.hud.advance(&self.play, self.pressed.contains(&Action::Help));
        if self.play.events().contains(&soccar_sim::Event::Kickoff) {
            self.cut();
        }
        self.sounds.advance(&self.play, self.camera.view(1.0));
    }

    /// The simulation: bodies, score, events and the state hash.
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// Where the camera is after the last tick.
    pub fn view(&self) -> View {
        self.camera.view(1.0)
    }

    /// How far the player held an action during the last tick, by whatever means.
    pub fn action(&self, action: Action) -> f32 {
        self.intent.value(action)
    }

    /// Whether the player began to press an action in the last tick.
    pub fn pressed(&self, action: Action) -> bool {
        self.pressed.contains(&action)
    }

    /// How fast the player wants the host to tick, as a multiple of 120 a second.
    pub fn speed(&self) -> f32 {
        self.tools.speed()
    }

    /// How hard a gamepad's heavy motor and its light one should run, from 0 to 1.
    pub fn rumble(&self) -> [f32; 2] {
        [self.camera.jolt(), if self.play.world().car(PLAYER).boosting { 0.25 } else { 0.0 }]
    }

    /// Shows a line of text for a few seconds. It changes nothing else.
    pub fn notify(&mut self, text: &str) {
        self.hud.notify(text);
    }

    pub fn ball_cam(&self) -> bool {
        self.camera.follows_ball()
    }

    /// What to draw, `blend` of the way from the tick before last (0) to the last (1).
    pub fn scene(&self, blend: f32) -> Scene {
        let blend = self.seeded.pick(Fault::NoBlending, 1.0, blend.clamp(0.0, 1.0));
        let mut scene = self.stage.scene(&self.play, self.camera.view(blend), blend);
        if self.camera.follows_car() && self.play.has_ball() {
            self.stage.point_to_ball(&mut scene, blend);
        }
        self.effects.add_to(&mut scene, self.play.tick(), blend);
        scene
    }

    /// The interface over the scene of the same `blend`, for a frame of this many pixels.
    pub fn display_list(&self, blend: f32, size: [u32; 2]) -> Node {
        let blend = blend.clamp(0.0, 1.0);
        let cars = self.stage.car_positions(blend);
        self.hud.display_list(&self.play, (self.camera.view(blend), &cars), self.ball_cam(), size)
    }

    /// What is heard during the last tick.
    pub fn cues(&self) -> &Cues {
        self.sounds.cues()
    }
}
