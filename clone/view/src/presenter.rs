//! The one object that turns a match's tableaux into a scene, a HUD and sound cues.

use glam::{Vec2, Vec3};
use soccar_assets::Assets;
use soccar_audio::Cues;
use soccar_content::{Pack, Scene, View};
use soccar_faults::SeededFault;
use soccar_setup::Preferences;
use soccar_sim::{Goal, Tableau, Team};
use soccar_ui::Node;

use crate::camera::Camera;
use crate::effects::Effects;
use crate::hud::Hud;
use crate::hud::context::{HudContext, HudCover, HudInputs};
use crate::roster::Roster;
use crate::sounds::{Ear, Sounds};
use crate::stage::Stage;

/// How much of a match is kept up from tick to tick. What is left behind cannot catch up. The match itself is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presentation {
    Nothing,
    /// The view, and the rumble that goes with its shake.
    Camera,
    Everything,
}

/// It is given a [`Tableau`] on every tick, and keeps all that a picture or a sound takes from earlier ticks. It
/// does not know where the tableaux come from: a match that is played here, a goal replay, an online client's
/// prediction or a replay file.
#[derive(Clone)]
pub struct Presenter {
    /// `None` while a director chooses the view.
    pub camera: Option<Camera>,
    pub presentation: Presentation,
    stage: Stage,
    effects: Effects,
    hud: Hud,
    sounds: Sounds,
    fault: SeededFault,
}

/// A goal replay or a highlight that is on screen in place of the match.
#[derive(Clone, Copy)]
pub struct ReplayedGoal<'a> {
    /// `None` for a highlight.
    pub goal: Option<Goal>,
    pub tableau: &'a Tableau,
    pub presenter: &'a Presenter,
    pub age_s: f32,
}

impl Presenter {
    /// With no camera. `arena` is the id of one of the assets' levels.
    pub fn new(
        assets: &Assets,
        arena: &str,
        roster: &Roster,
        preferences: &Preferences,
        tableau: &Tableau,
        fault: SeededFault,
    ) -> Self {
        let level = assets.arena_level(arena, preferences);
        let outfits = roster.outfits(preferences, fault);
        Self {
            camera: None,
            presentation: Presentation::Everything,
            sounds: Sounds::new(&outfits, level.header.clone(), fault),
            effects: Effects::new(assets.pack(), outfits.clone()),
            stage: Stage::new(level, outfits, tableau, fault),
            hud: Hud::new(tableau),
            fault,
        }
    }

    /// A presenter for pictures of another part of the same match, starting at `tableau`.
    pub fn fork(&self, tableau: &Tableau) -> Self {
        let mut stage = self.stage.clone();
        stage.snap(tableau);
        Self {
            camera: None,
            presentation: self.presentation,
            stage,
            effects: self.effects.emptied(),
            hud: self.hud.clone(),
            sounds: self.sounds.clone(),
            fault: self.fault,
        }
    }

    /// A renderer rebuilds each level that is new to it, so call this only when the level must change.
    pub fn set_arena(&mut self, assets: &Assets, arena: &str, preferences: &Preferences) {
        self.stage.level = assets.arena_level(arena, preferences);
        self.sounds.place = self.stage.level.header.clone();
    }

    /// Redraws the same cars in other colours or items.
    pub fn repaint(&mut self, roster: &Roster, preferences: &Preferences) {
        self.stage.outfits = roster.outfits(preferences, self.fault);
    }

    /// Other drivers have taken the cars. Their effects and engines start afresh.
    pub fn change_drivers(&mut self, pack: &Pack, roster: &Roster, preferences: &Preferences) {
        self.repaint(roster, preferences);
        self.sounds.set_cars(&self.stage.outfits);
        self.effects = Effects::new(pack, self.stage.outfits.clone());
    }

    /// Forgets the bodies and the HUD, for a tableau that has other cars. The crowd carries on.
    pub fn restart(&mut self, tableau: &Tableau) {
        let Stage { level, outfits, .. } = &self.stage;
        self.stage = Stage::new(level.clone(), outfits.clone(), tableau, self.fault);
        self.hud = Hud::new(tableau);
    }

    /// Something was teleported, so nothing may ease or be interpolated from where it was.
    pub fn cut(&mut self, tableau: &Tableau) {
        if let Some(camera) = &mut self.camera {
            camera.snap(tableau);
        }
        self.stage.snap(tableau);
        self.hud.snap(tableau);
    }

    /// Shows the boost as it is, after something other than a pad has changed it.
    pub fn snap_boost(&mut self, tableau: &Tableau) {
        self.hud.snap(tableau);
    }

    /// Moves the ball, the cars and the effects on by one step of the world.
    pub fn advance(&mut self, tableau: &Tableau) {
        if self.presentation == Presentation::Everything {
            self.stage.advance(tableau);
            self.effects.advance(tableau);
        }
    }

    /// Moves the HUD on by one tick. In a pause, only its notice ages.
    pub fn advance_hud(&mut self, tableau: &Tableau, is_paused: bool) {
        if self.presentation == Presentation::Everything {
            self.hud.advance(tableau, is_paused);
        }
    }

    /// Puts what is heard in one step of the world into `cues`.
    pub fn listen(&mut self, tableau: &Tableau, ear: Ear, cues: &mut Cues) {
        self.sounds.advance(tableau, ear, cues);
    }

    /// Shows a line of text for a few seconds.
    pub fn notify(&mut self, text: &str) {
        self.hud.notify(text);
    }

    /// Shows a line of text, unless another is up.
    pub fn remind(&mut self, text: &str) {
        self.hud.remind(text);
    }

    pub fn toggle_list_of_controls(&mut self) {
        self.hud.shows_controls ^= true;
    }

    pub fn hide_list_of_controls(&mut self) {
        self.hud.shows_controls = false;
    }

    pub fn follows_ball(&self) -> bool {
        self.camera.as_ref().is_some_and(Camera::follows_ball)
    }

    /// What to draw, `blend` of the way from the step before `tableau` (0) to `tableau` (1).
    pub fn scene(&self, tableau: &Tableau, view: View, blend: f32, has_ball_arrow: bool) -> Scene {
        let mut scene = self.stage.scene(tableau, view, blend);
        if has_ball_arrow {
            self.stage.point_to_ball(&mut scene, blend);
        }
        self.effects.add_to(&mut scene, tableau.step, blend);
        scene
    }

    /// The parts of a match's HUD, in the pixels of a `frame` of that size.
    pub fn hud(
        &self,
        inputs: HudInputs,
        replayed: Option<ReplayedGoal>,
        cover: HudCover,
        blend: f32,
        frame: Vec2,
    ) -> Vec<Node> {
        let on_screen = replayed.map_or(self, |replayed| replayed.presenter);
        let cars = on_screen.stage.car_positions(blend);
        let context = HudContext {
            shown: replayed.map_or(inputs.tableau, |replayed| replayed.tableau),
            replayed_goal: replayed.and_then(|replayed| replayed.goal),
            darkness: crate::darkness(
                inputs.tableau.phase,
                replayed.map(|replayed| replayed.age_s),
            ),
            ..self.hud_context(inputs, &cars)
        };
        self.hud.nodes(&context, cover, frame)
    }

    fn hud_context<'a>(&self, inputs: HudInputs<'a>, cars: &'a [Vec3]) -> HudContext<'a> {
        HudContext {
            inputs,
            shown: inputs.tableau,
            cars,
            replayed_goal: None,
            own: self.camera.as_ref().map(Camera::car),
            ball_cam: self.follows_ball(),
            is_ball_cam_held: self.camera.as_ref().is_some_and(Camera::is_ball_cam_held),
            darkness: 0.0,
            fault: self.fault,
        }
    }
}

/// What a replay's viewer needs, so that a picture does not depend on how its tick was reached.
impl Presenter {
    /// Moves the ball and the cars on, and not the effects. `rolled_uu` says how far each car's tyres have rolled.
    pub fn advance_bodies(&mut self, tableau: &Tableau, rolled_uu: impl Fn(usize) -> f32) {
        self.stage.advance(tableau);
        self.stage.roll_to(rolled_uu);
    }

    /// Moves the effects on. Their random numbers depend on the tick alone, and none outlasts `memory_ticks`.
    pub fn advance_effects(
        &mut self,
        tableau: &Tableau,
        last_touch: Option<Team>,
        memory_ticks: u64,
    ) {
        self.effects.prepare(tableau.step, last_touch, memory_ticks);
        self.effects.advance(tableau);
    }

    /// Takes the camera and the bodies of `other`, and keeps its own effects and HUD.
    pub fn take_bodies_from(&mut self, other: Self) {
        self.camera = other.camera;
        self.stage = other.stage;
    }

    /// The HUD that lies under a viewer's controls. Its feed makes way for this many boost bars.
    pub fn replay_hud(
        &self,
        inputs: HudInputs,
        bars: usize,
        has_controls: bool,
        blend: f32,
        frame: Vec2,
    ) -> Node {
        let cars = self.stage.car_positions(blend);
        self.hud.of_replay(&self.hud_context(inputs, &cars), bars, has_controls, frame)
    }
}
