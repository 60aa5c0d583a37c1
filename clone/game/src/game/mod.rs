//! The state machine: input in, and a tick forward.

mod output;

use std::sync::Arc;

use glam::Vec2;
use soccar_bots::Bots;
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Controls, Event, Phase, Play, Vote};
use soccar_ui::widgets::Nudge;

use crate::camera::Camera;
use crate::chat::Chat;
use crate::controls::{Hands, Intent};
use crate::effects::Effects;
use crate::faults::{Fault, Seeded};
use crate::hud::Hud;
use crate::menus::{Command, Context, Menu, Screen};
use crate::replays::Replays;
use crate::scene::Stage;
use crate::sounds::Sounds;
use crate::tools::Tools;
use crate::{Action, Assets, Bot, Input, Mode, Setup, SetupError};

/// The player's car.
pub(crate) const PLAYER: usize = 0;
/// The podium has the screen to itself for this long.
const RESULTS_AFTER_TICKS: u32 = 7 * TICKS_PER_S;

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
    menu: Option<Menu>,
    /// With whether it has moved since the last tick.
    pointer: Option<(Vec2, bool)>,
    chat: Chat,
    tools: Tools,
    camera: Camera,
    stage: Stage,
    effects: Effects,
    replays: Replays,
    hud: Hud,
    sounds: Sounds,
    seeded: Seeded,
}

impl Game {
    pub fn new(assets: &Assets, setup: Setup) -> Result<Self, SetupError> {
        setup.validate()?;
        if assets.nexto().is_none() && setup.cars.iter().any(|car| car.bot == Some(Bot::Nexto)) {
            return Err(SetupError::NoNexto);
        }
        let (seeded, play, outfits) = (Seeded::of(&setup), setup.play(assets), setup.outfits());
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
            menu: (setup.choose_team && setup.mode != Mode::FreePlay)
                .then(|| Menu::new(Screen::ChooseTeam, &setup)),
            pointer: None,
            chat: Chat::default(),
            tools: Tools::new(setup.mutators.gravity, seeded),
            camera: Camera::new(setup.camera, setup.ball_cam, play.world(), seeded),
            stage: Stage::new(setup.level(assets)?, outfits.clone(), play.world(), seeded),
            effects: Effects::new(assets.pack(), outfits.clone(), seeded),
            replays: Replays::new(seeded),
            hud: Hud::new(&setup, assets.pack(), play.world()),
            sounds: Sounds::new(&outfits, setup.volumes, seeded),
            setup: setup.into(),
            play,
            seeded,
        })
    }

    pub fn input(&mut self, input: Input) {
        let cars = self.setup.cars.len();
        match input {
            Input::Drive { car, controls } if car < cars => self.driven[car] = controls,
            Input::Text(character) => self.chat.type_in(character),
            Input::Point(at) if self.menu.is_some() => {
                self.pointer = Some((at.map(f32::from).into(), true))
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
        let was_typing = self.is_typing();
        self.pressed = self.hands.read(&self.setup.bindings);
        let was_busy = was_typing || self.menu.is_some();
        if self.menu.is_some() {
            self.chat.close_group();
            self.operate_menu();
        } else {
            self.operate_play();
        }
        if was_typing {
            self.pressed.clear();
        }
        let is_busy = (was_busy || self.menu.is_some())
            && !(was_typing && self.seeded.is(Fault::TypingDrives));
        let earlier = std::mem::replace(&mut self.intent, self.hands.driving(is_busy));
        if self.is_paused() && !self.seeded.is(Fault::PauseLeaks) {
            self.play.hold();
            self.sounds.hold(true);
        } else {
            self.drive(&earlier);
            self.replays.record(&self.play);
            self.play.step();
            self.follow(is_busy);
        }
        self.hands.end_tick();
        self.hud.advance(&self.play, self.is_paused());
        if self.play.events().iter().any(|event| matches!(event, Event::Kickoff | Event::Podium)) {
            self.cut();
        }
        self.listen();
    }

    fn context(&self) -> Context<'_> {
        Context { play: &self.play, setup: &self.setup, has_nexto: self.assets.nexto().is_some() }
    }

    fn operate_menu(&mut self) {
        let Some(mut menu) = self.menu.take() else { return };
        let moved_to = self
            .pointer
            .as_mut()
            .and_then(|(at, has_moved)| std::mem::take(has_moved).then_some(*at));
        moved_to.into_iter().for_each(|at| _ = menu.nudge(Nudge::Point(at), self.context()));
        let backs_out =
            self.pressed.iter().any(|action| matches!(action, Action::Back | Action::Pause));
        let command = match () {
            _ if self.hud.shows_controls => {
                self.hud.shows_controls = self.pressed.is_empty();
                None
            }
            _ if backs_out && menu.screen == Screen::Pause => Some(Command::Close),
            _ => self.pressed.iter().find_map(|action| {
                menu.press(*action, self.pointer.map(|(at, _)| at), self.context())
            }),
        };
        self.menu = Some(menu);
        match command {
            None => {}
            Some(Command::Close) => self.menu = None,
            Some(Command::ShowControls) => self.hud.shows_controls = true,
            Some(Command::Forfeit) => {
                self.play.vote(PLAYER, Vote::Forfeit);
                self.menu = None;
            }
            Some(Command::Start(setup)) => self.restart(*setup),
        }
    }

    fn restart(&mut self, setup: Setup) {
        match Self::new(&self.assets, Setup { ball_cam: self.ball_cam(), ..setup }) {
            Ok(next) => {
                let began = self.play.tick();
                *self = Self {
                    began,
                    play: next.play.counted_from(began),
                    hands: self.hands.clone(),
                    ..next
                };
            }
            Err(error) => self.hud.notify(&error.to_string().to_uppercase()),
        }
    }

    fn operate_play(&mut self) {
        let (is_typing, is_match) = (self.is_typing(), self.play.rules().is_some());
        for &action in &self.pressed {
            match action {
                Action::Pause if !is_typing => {
                    let is_over = matches!(self.play.phase(), Phase::Podium { .. });
                    self.menu = Some(Menu::new(
                        if is_over { Screen::Results } else { Screen::Pause },
                        &self.setup,
                    ));
                    self.hud.shows_controls = false;
                    return;
                }
                Action::Help if !is_typing => self.hud.shows_controls ^= true,
                Action::Jump if !is_typing => self.play.vote(PLAYER, Vote::Skip),
                _ if is_match => {
                    _ = self
                        .chat
                        .press(action, &self.play)
                        .inspect(|refusal| self.hud.notify(refusal))
                }
                _ => {}
            }
        }
        if matches!(self.play.phase(), Phase::Podium { ticks: RESULTS_AFTER_TICKS.. })
            && !self.is_typing()
        {
            self.menu = Some(Menu::new(Screen::Results, &self.setup));
        }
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
        if self.play.rules().is_none() && !is_busy {
            for &action in &self.pressed {
                self.tools.act(action, &mut self.play).inspect(|notice| self.hud.notify(notice));
            }
        }
        self.tools.advance(&mut self.play);
        self.chat.advance(&self.play, |car| {
            self.setup.cars[car].bot.is_some_and(|bot| bot != Bot::Outside)
        });
        self.replays.advance(&self.play, &self.stage, &self.effects);
        if self.replays.rerun().is_none() {
            self.camera.advance(&self.play, &self.intent);
            self.stage.advance(self.play.world());
            self.effects.advance(&self.play);
        }
    }

    fn listen(&mut self) {
        let view = self.view();
        match self.replays.rerun() {
            _ if self.is_paused() => {}
            Some(rerun) if rerun.has_stepped => self.sounds.advance(&rerun.play, view),
            Some(_) => self.sounds.hold(false),
            None => self.sounds.advance(&self.play, view),
        }
    }
}
