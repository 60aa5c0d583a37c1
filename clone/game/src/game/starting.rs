//! Starting a game, starting another activity in it, and carrying on under a player who has changed.

use std::sync::Arc;

use soccar_activities::Activity;
use soccar_assets::Assets;
use soccar_controls::{InputState, PLAYER};
use soccar_menus::{HostRequest, Menus};
use soccar_net::Status;
use soccar_setup::{Joining, Launch, MatchConfig, Opening, Player, Setup, SetupError};
use soccar_view::Soundtrack;

use super::Game;
use crate::origin::Origin;

impl Game {
    /// The game at tick 0. The error says what in `setup` is out of range, or is not in `assets`.
    pub fn new(assets: &Assets, setup: Setup) -> Result<Self, SetupError> {
        setup.validate()?;
        let sounds = &assets.pack().sounds;
        if let Some(id) = setup.launch.solo.iter().find(|id| !sounds.contains_key(*id)) {
            return Err(SetupError::UnknownSound {
                asked: id.clone(),
                known: sounds.keys().cloned().collect(),
            });
        }
        let player = Arc::new(setup.player());
        let account = Box::default();
        let Setup { launch, config, fault, .. } = setup;
        let origin =
            Origin { assets: assets.clone(), launch, config: config.into(), fault, tick: 0 };
        let mut game = Self {
            activity: Activity::new(origin.environment(&player, &account), &origin.launch, 0)?,
            menus: Menus::new(&origin.launch, &origin.config),
            input: InputState::new(fault),
            soundtrack: Soundtrack::new(player.settings.volumes),
            fixed_view: None,
            requests: Vec::new(),
            ticks: 0,
            revision: 0,
            player,
            account,
            origin,
        };
        game.open_first_screens();
        Ok(game)
    }

    /// Leaves the activity for the one that `config` describes. If that cannot start, the player is told why.
    pub(super) fn start(&mut self, screen: Option<Opening>, config: MatchConfig) {
        if let Err(error) = self.try_to_start(screen, config) {
            self.notify(&error.to_string());
        }
    }

    fn try_to_start(
        &mut self,
        screen: Option<Opening>,
        config: MatchConfig,
    ) -> Result<(), SetupError> {
        // Only a moment that is taken over keeps the camera that a replay was watched through.
        let forgets_camera = self.activity.viewer().is_some() && config.moment.is_none();
        let ball_cam = if forgets_camera { self.origin.launch.ball_cam } else { self.ball_cam() };
        let launch = Launch { screen, notice: None, ball_cam, ..self.origin.launch.clone() };
        let setup = Setup::from_parts(launch, config, Player::clone(&self.player));
        setup.validate()?;
        let Setup { launch, config, .. } = setup;
        let origin =
            Origin { launch, config: config.into(), tick: self.ticks, ..self.origin.clone() };
        let env = origin.environment(&self.player, &self.account);
        let activity = Activity::new(env, &origin.launch, self.ticks)?;

        if let Activity::Online(mut left) = std::mem::replace(&mut self.activity, activity) {
            if *left.client.status() == Status::InMatch && self.activity.online().is_none() {
                self.account.known.may_rejoin = false;
            }
            self.requests.extend(left.leave().map(HostRequest::Line));
        }
        self.origin = origin;
        self.soundtrack = Soundtrack::new(self.player.settings.volumes);
        self.fixed_view = None;
        self.input.pressed.clear();
        self.revision += 1;
        self.open_first_screens();
        Ok(())
    }

    fn open_first_screens(&mut self) {
        self.menus.open_for(&self.origin.launch, &self.origin.config, &self.player);
        match &mut self.activity {
            Activity::Front(front) => front.showroom.cut_to(&self.menus.state.display),
            Activity::Watching(viewer) => self.menus.introduce_replay(viewer.playback()),
            Activity::Local(_) | Activity::Online(_) => {}
        }
    }

    /// Starts a match on a host. A bot that drives for the player alone goes with them.
    pub(super) fn join(&mut self, joining: Joining) {
        let current = &self.origin.config;
        let mut config = current.joining(joining);
        if current.cars.len() == 1 {
            config.cars[PLAYER].bot = current.cars[PLAYER].bot;
        }
        self.start(None, config);
    }

    /// Carries on with a player whose settings, profile, name or car may have changed.
    pub(super) fn set_player(&mut self, player: Arc<Player>) {
        if Arc::ptr_eq(&player, &self.player) || player == self.player {
            return;
        }
        let earlier = std::mem::replace(&mut self.player, player);
        if self.player.car != earlier.car {
            self.player.dress(&mut Arc::make_mut(&mut self.origin.config).cars[PLAYER]);
        }
        self.activity
            .apply_settings(self.origin.environment(&self.player, &self.account), &earlier);
        self.soundtrack.cues.volumes = self.player.settings.volumes;
        self.revision += 1;
    }

    pub(super) fn edit_player(&mut self, edit: impl FnOnce(&mut Player)) {
        let mut player = Player::clone(&self.player);
        edit(&mut player);
        self.set_player(player.into());
    }
}
