//! The state machine: input in, and a tick forward.

mod backend;
mod online;
mod operating;
mod output;
mod watching;

use std::sync::Arc;

use soccar_bots::Bots;

use soccar_sim::{Controls, Event, Play, Vote};
use soccar_ui::widgets::Nudge;

use crate::camera::Camera;
use crate::chat::Chat;
use crate::controls::{Hands, Intent};
use crate::effects::Effects;
use crate::faults::{Fault, Seeded};
use crate::hud::Hud;
use crate::menus::Menus;
use crate::online::Online;
use crate::replays::Replays;
use crate::scene::Stage;
use crate::showroom::Showroom;
use crate::sounds::Sounds;
use crate::tools::Tools;
use crate::training::{Drill, TrainingPack, Turn};
use crate::viewer::Viewer;
use crate::{Action, Assets, Bot, Input, Setup, SetupError};

/// The player's car.
pub(crate) const PLAYER: usize = 0;

/// A running game. A clone is an exact snapshot of all of it, camera and sound included.
#[derive(Clone)]
pub struct Game {
    assets: Assets,
    setup: Arc<Setup>,
    /// The tick at which this setup began.
    began: u64,
    play: Play,
    bots: Bots,
    hands: Hands,
    /// What outside bots last asked for.
    driven: Vec<Controls>,
    /// What the player asked of their car in the last tick.
    intent: Intent,
    pressed: Vec<Action>,
    menus: Menus,
    showroom: Showroom,
    drill: Option<Drill>,
    viewer: Option<Viewer>,
    online: Option<Box<Online>>,
    account: Box<crate::account::Account>,
    /// The packets with which the last tick left an online match.
    goodbye: Vec<Vec<u8>>,
    /// The host has paused the match.
    is_held: bool,
    errand: Option<crate::Errand>,
    /// A moment that was taken over stands still until the player drives.
    awaits_player: bool,
    /// Counts the changes to the setup.
    revision: u64,
    chat: Chat,
    tools: Tools,
    camera: Camera,
    stage: Stage,
    effects: Effects,
    replays: Replays,
    hud: Hud,
    sounds: Sounds,
    /// Whether the camera, the stage, effects, goal replays, the HUD and sound follow the match.
    is_presented: bool,
    seeded: Seeded,
}

impl Game {
    /// The game at tick 0. The error says what in `setup` is out of range, or is not in `assets`.
    pub fn new(assets: &Assets, setup: Setup) -> Result<Self, SetupError> {
        setup.validate()?;
        if assets.nexto().is_none() && setup.cars.iter().any(|car| car.bot == Some(Bot::Nexto)) {
            return Err(SetupError::NoNexto);
        }
        let (seeded, mut play, outfits) =
            (Seeded::of(&setup), setup.play_in(setup.world(assets)), setup.outfits());
        let drill = setup
            .training
            .as_deref()
            .and_then(TrainingPack::named)
            .map(|pack| Drill::new(pack, &mut play));
        let viewer =
            setup.viewing().map(|viewing| Viewer::new(viewing, &setup, assets)).transpose()?;
        let menus = Menus::new(&setup, viewer.as_ref());
        let heard = viewer.as_ref().map_or(outfits.clone(), |viewer| viewer.setup().outfits());
        let ground = setup.ground(assets)?;
        let place = viewer.as_ref().map_or(&ground, Viewer::ground).header.clone();
        let bots = setup
            .cars
            .iter()
            .map(|car| car.bot.map(|bot| seeded.pick(Fault::BotsDull, Bot::Beginner, bot)));
        Ok(Self {
            assets: assets.clone(),
            began: 0,
            bots: Bots::new(&play, bots, assets.nexto(), setup.seed),
            hands: Hands::new(seeded),
            driven: vec![Controls::default(); setup.cars.len()],
            intent: Intent::default(),
            pressed: Vec::new(),
            showroom: Showroom::new(setup.showroom_levels(assets), menus.display.clone(), seeded),
            menus,
            drill,
            revision: 0,
            viewer,
            errand: None,
            awaits_player: setup.moment.as_ref().is_some_and(|moment| moment.waits)
                && !setup.cars[PLAYER].is_bot(),
            online: setup
                .online
                .as_ref()
                .map(|joining| Online::new(joining, &setup, assets).into()),
            goodbye: Vec::new(),
            account: Box::default(),
            is_held: false,
            chat: Chat::new(setup.online.is_some()),
            tools: Tools::new(&setup),
            camera: Camera::new(setup.camera, setup.ball_cam, play.world(), seeded),
            stage: Stage::new(ground, outfits.clone(), play.world(), seeded),
            effects: Effects::new(assets.pack(), outfits.clone(), seeded),
            replays: Replays::new(seeded),
            hud: Hud::new(&setup, play.world()),
            sounds: Sounds::new(&heard, place, setup.volumes, seeded),
            is_presented: true,
            setup: setup.into(),
            play,
            seeded,
        })
    }

    /// Carries on with assets that have more in them, such as a font that a host has just fetched.
    pub fn set_assets(&mut self, assets: &Assets) {
        self.assets = assets.clone();
    }

    /// Makes ticks cheaper, for a caller that will read only [`Game::play`] and events from now on. The match
    /// goes on exactly as it would have. What is seen and heard is no longer kept up, and cannot be caught up.
    pub fn stop_presenting(&mut self) {
        self.is_presented = self.viewer.is_some() || self.online.is_some();
    }

    /// The one way in. Recording each input with its tick is enough to play the game again.
    pub fn input(&mut self, input: Input) {
        let cars = self.setup.cars.len();
        match input {
            // Only the host moves things.
            Input::PlaceBall(_) | Input::PlaceCar { .. } | Input::SetBoost { .. }
                if self.online.is_some() => {}
            Input::Drive { car, controls } if car < cars => self.driven[car] = controls,
            Input::Text(character) if self.menus.takes_text() => {
                self.menus.queue(Nudge::Type(character))
            }
            Input::Text(character) => self.chat.type_in(character),
            Input::Focus(index) => self.menus.aim(index.into()),
            Input::DropReplay => self.ask_to_leave_for_a_replay(),
            Input::Point(at) if self.is_in_menu() => {
                self.menus.point(at.map(f32::from).into());
                self.hands.input(input, &self.setup);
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
                self.replays.splice();
            }
            Input::Watch(watch) => self.viewer.iter_mut().for_each(|viewer| viewer.watch(watch)),
            Input::PlaceCamera(view) => self.camera.place(view),
            other => self.hands.input(other, &self.setup),
        }
    }

    /// Something was teleported, so nothing may ease or be interpolated from where it was.
    fn cut(&mut self) {
        let world = self.play.world();
        self.camera.snap(world);
        self.stage.snap(world);
        self.hud.snap(world);
        self.replays.splice();
    }

    /// Advances by 1/120 s.
    pub fn tick(&mut self) {
        let (was_typing, was_listening, was_in_menu) =
            (self.is_typing(), self.is_listening(), self.is_in_menu());
        self.pressed = self.hands.read(&self.setup.bindings);
        self.errand = None;
        self.goodbye.clear();
        self.mind_backend();
        self.sift_presses();
        if self.viewer.is_some() {
            return self.watch();
        }
        self.operate_menus();
        if self.viewer.is_some() {
            return self.rest();
        }
        if was_in_menu {
            self.chat.close_group();
        } else {
            self.operate_play();
        }
        if was_typing || was_listening {
            self.pressed.clear();
        }
        let is_busy = (was_typing || was_in_menu || self.is_in_menu())
            && !(was_typing && self.seeded.is(Fault::TypingDrives));
        let earlier = std::mem::replace(&mut self.intent, self.hands.driving(is_busy));
        self.awaits_player &= self.intent.controls() == Controls::default();
        if self.awaits_player && !self.is_in_menu() {
            self.hud.remind("DRIVE TO PLAY ON");
        }
        if self.online.is_some() {
            self.play_online(is_busy);
        } else if self.awaits_player || (self.is_paused() && !self.seeded.is(Fault::PauseLeaks)) {
            self.play.hold();
            self.sounds.hold(true);
        } else {
            self.drive(&earlier);
            if self.is_presented {
                self.replays.record(&self.play);
            }
            match self.drill {
                Some(Drill { turn: Turn::Ready, .. }) => self.play.hold(),
                _ => self.play.step(),
            }
            self.follow(is_busy);
            self.keep_score();
        }
        self.hands.end_tick();
        if !self.is_presented {
            return;
        }
        self.hud.advance(&self.play, self.is_paused());
        if self.play.events().iter().any(|event| matches!(event, Event::Kickoff | Event::Podium)) {
            self.cut();
        }
        self.listen();
    }

    /// `earlier` is the player's intent of the tick before.
    fn drive(&mut self, earlier: &Intent) {
        for (car, entrant) in self.setup.cars.iter().enumerate() {
            let controls = match car {
                _ if entrant.is_outside() => self.driven[car],
                PLAYER => self
                    .seeded
                    .pick(Fault::InputLate, earlier, &self.intent)
                    .scaled(&self.setup.controls),
                _ => self.hands.scripted(car),
            };
            if car != PLAYER && controls.jump && !entrant.is_bot() {
                self.play.vote(car, Vote::Skip);
            }
            self.play.world_mut().set_controls(car, controls);
        }
        self.bots.drive(&mut self.play);
    }

    /// Brings what is shown up to the tick that was just played.
    fn follow(&mut self, is_busy: bool) {
        for &action in self.pressed.iter().filter(|_| !is_busy) {
            match &mut self.drill {
                Some(drill) if action == Action::Reset => drill.set_up(&mut self.play),
                Some(_) if !matches!(action, Action::Slower | Action::Faster) => {}
                _ if self.play.rules().is_some() => {}
                _ => {
                    _ = self
                        .tools
                        .act(action, &mut self.play)
                        .inspect(|notice| self.hud.notify(notice))
                }
            }
        }
        self.drill
            .iter_mut()
            .for_each(|drill| drill.advance(&mut self.play, &self.setup.preferences));
        if self.online.is_none() {
            self.tools.advance(&mut self.play);
        }
        self.chat.advance(&self.play, online::cast(&self.online, &self.setup));
        if !self.is_presented {
            return;
        }
        self.replays.advance(&self.play, &self.stage, &self.effects);
        if self.replays.rerun().is_none() {
            self.camera.advance(&self.play, &self.intent, &self.setup.preferences);
            self.stage.advance(self.play.world());
            self.effects.advance(&self.play);
        }
    }

    fn listen(&mut self) {
        let view = self.view();
        match self.replays.rerun() {
            _ if self.is_held => self.sounds.hold(true),
            _ if self.is_paused() || self.awaits_player => {}
            Some(rerun) if rerun.has_stepped => self.sounds.advance(&rerun.play, view),
            Some(_) => self.sounds.hold(false),
            None => self.sounds.advance(&self.play, view),
        }
        self.sounds
            .accompany(&self.menus.sounds, self.menus.is_in_front().then(|| self.showroom.sound()));
    }
}
