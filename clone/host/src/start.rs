//! The `[start]` table of sessions, recordings and settings: everything that a game is set up from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use soccar::audio::Volumes;
use soccar::sim::{Hitbox, KickoffSpot, MAX_CARS, Team};
use soccar::{Action, Button, CameraPreset, CameraSettings, ControlSettings, Entrant, Mode, Setup};

const MUTATOR_LIMIT: f32 = 20.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    mode: Mode,
    arena: Option<String>,
    seed: u64,
    team: Team,
    hitbox: Hitbox,
    spot: KickoffSpot,
    pub others: Vec<Entrant>,
    gravity: Option<f32>,
    boost_strength: Option<f32>,
    unlimited_boost: bool,
    countdown: bool,
    pub(crate) ball_cam: bool,
    camera: Sliders,
    controls: ControlSettings,
    volumes: Volumes,
    bindings: BTreeMap<Action, Vec<Button>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Sliders {
    preset: CameraPreset,
    fov: Option<f32>,
    distance: Option<f32>,
    height: Option<f32>,
    angle: Option<f32>,
    stiffness: Option<f32>,
    swivel: Option<f32>,
    transition: Option<f32>,
    shake: Option<bool>,
}

impl Start {
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::default();
        let player = &mut setup.cars[0];
        (player.team, player.hitbox, player.spot) = (self.team, self.hitbox, self.spot);
        setup.cars.extend_from_slice(&self.others);
        setup.countdown = self.countdown;
        (setup.mode, setup.seed, setup.ball_cam) = (self.mode, self.seed, self.ball_cam);
        setup.arena = self.arena.clone().unwrap_or(setup.arena);
        setup.mutators.unlimited_boost = self.unlimited_boost;
        setup.camera = CameraSettings::from(self.camera.preset);
        let (camera, sliders) = (&mut setup.camera, self.camera);
        camera.shake = sliders.shake.unwrap_or(camera.shake);
        for (setting, given) in [
            (&mut setup.mutators.gravity, self.gravity),
            (&mut setup.mutators.boost_strength, self.boost_strength),
            (&mut camera.fov_deg, sliders.fov),
            (&mut camera.distance_uu, sliders.distance),
            (&mut camera.height_uu, sliders.height),
            (&mut camera.angle_deg, sliders.angle),
            (&mut camera.stiffness, sliders.stiffness),
            (&mut camera.swivel_speed, sliders.swivel),
            (&mut camera.transition_speed, sliders.transition),
        ] {
            *setting = given.unwrap_or(*setting);
        }
        (setup.controls, setup.volumes) = (self.controls, self.volumes);
        // Someone who boosts with a tool's button does not want the tool as well.
        let is_free =
            |button: &&Button| !self.bindings.values().flatten().any(|taken| taken == *button);
        for (tool, buttons) in
            Setup::default().bindings.iter().filter(|(action, _)| *action >= Action::Reset)
        {
            setup.bindings.bind(tool, buttons.iter().filter(is_free).copied().collect());
        }
        self.bindings
            .iter()
            .for_each(|(action, buttons)| setup.bindings.bind(*action, buttons.clone()));
        setup
    }

    /// As TOML with every default spelt out, so that it means the same after the defaults change.
    pub fn spelt_out(&self) -> String {
        let Setup { arena, mutators, camera, bindings, .. } = self.setup();
        let start = Self {
            arena: Some(arena),
            gravity: Some(mutators.gravity),
            boost_strength: Some(mutators.boost_strength),
            camera: Sliders {
                preset: self.camera.preset,
                fov: Some(camera.fov_deg),
                distance: Some(camera.distance_uu),
                height: Some(camera.height_uu),
                angle: Some(camera.angle_deg),
                stiffness: Some(camera.stiffness),
                swivel: Some(camera.swivel_speed),
                transition: Some(camera.transition_speed),
                shake: Some(camera.shake),
            },
            bindings: bindings.iter().map(|(action, buttons)| (action, buttons.to_vec())).collect(),
            ..self.clone()
        };
        toml::to_string(&BTreeMap::from([("start", start)]))
            .expect("TOML has a form for every field")
    }

    pub fn validate(&self) -> Result<(), String> {
        let setup = self.setup();
        let spots: Vec<_> = setup.cars.iter().map(|car| (car.team, car.spot)).collect();
        if spots.len() > MAX_CARS {
            return Err(format!("a game has at most {MAX_CARS} cars"));
        }
        if let Some(index) = (0..spots.len()).find(|index| spots[..*index].contains(&spots[*index]))
        {
            return Err(format!(
                "car {} starts on a spot that is taken: give it another `spot` or `team`",
                index + 1
            ));
        }
        if [self.gravity, self.boost_strength]
            .into_iter()
            .flatten()
            .any(|scale| !(0.0..=MUTATOR_LIMIT).contains(&scale.abs()))
        {
            return Err(format!(
                "`gravity` and `boost_strength` are multiples of the standard, within ±{MUTATOR_LIMIT}"
            ));
        }
        setup.validate().map_err(|error| error.to_string())
    }
}
