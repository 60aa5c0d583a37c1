//! The four things that a game can be doing, and what they all answer.

use soccar_bots::Bot;
use soccar_content::View;
use soccar_controls::{Action, PLAYER};
use soccar_setup::{Launch, MatchConfig, Player, Preferences, SetupError};
use soccar_sim::{Event, Phase, Play, Tableau, Vote};
use soccar_view::{Presentation, Soundtrack};

use crate::environment::Environment;
use crate::front::Front;
use crate::live::LiveView;
use crate::local::LocalMatch;
use crate::online::OnlineMatch;
use crate::viewer::Viewer;

/// What a game is doing. Starting anything else replaces it whole.
#[derive(Clone)]
pub enum Activity {
    Front(Box<Front>),
    Local(Box<LocalMatch>),
    Online(Box<OnlineMatch>),
    Watching(Box<Viewer>),
}

impl Activity {
    /// The activity that `launch` and the environment's match describe. `tick` is the game's count so far.
    pub fn new(env: Environment, launch: &Launch, tick: u64) -> Result<Self, SetupError> {
        let Environment { assets, config, .. } = env;
        if assets.nexto().is_none() && config.cars.iter().any(|car| car.bot == Some(Bot::Nexto)) {
            return Err(SetupError::NoNexto);
        }
        let arena = assets.arena_id(&config.arena)?;
        Ok(if let Some(viewing) = config.viewing() {
            Self::Watching(Viewer::new(env, viewing, tick)?.into())
        } else if let Some(joining) = &config.online {
            Self::Online(OnlineMatch::new(env, joining, arena, launch.ball_cam, tick).into())
        } else if launch.is_in_front() {
            Self::Front(Front::new(env, tick).into())
        } else {
            Self::Local(LocalMatch::new(env, arena, launch.ball_cam, tick).into())
        })
    }

    pub fn local(&self) -> Option<&LocalMatch> {
        if let Self::Local(local) = self { Some(local) } else { None }
    }

    pub fn local_mut(&mut self) -> Option<&mut LocalMatch> {
        if let Self::Local(local) = self { Some(local) } else { None }
    }

    pub fn online(&self) -> Option<&OnlineMatch> {
        if let Self::Online(online) = self { Some(online) } else { None }
    }

    pub fn viewer(&self) -> Option<&Viewer> {
        if let Self::Watching(viewer) = self { Some(viewer) } else { None }
    }

    pub fn is_front(&self) -> bool {
        matches!(self, Self::Front(_))
    }

    /// The view of the match, if one is being played.
    pub fn live(&self) -> Option<&LiveView> {
        match self {
            Self::Local(local) => Some(&local.live),
            Self::Online(online) => Some(&online.live),
            Self::Front(_) | Self::Watching(_) => None,
        }
    }

    pub fn live_mut(&mut self) -> Option<&mut LiveView> {
        match self {
            Self::Local(local) => Some(&mut local.live),
            Self::Online(online) => Some(&mut online.live),
            Self::Front(_) | Self::Watching(_) => None,
        }
    }

    /// The simulation. Online it is the client's prediction. Where nothing is played, it stays at its first tick.
    pub fn play(&self) -> &Play {
        match self {
            Self::Front(front) => &front.idle,
            Self::Local(local) => local.play(),
            Self::Online(online) => online.play(),
            Self::Watching(viewer) => &viewer.idle,
        }
    }

    /// The match or the replay after the last tick.
    pub fn tableau(&self) -> &Tableau {
        match self {
            Self::Front(front) => &front.tableau,
            Self::Local(local) => local.tableau(),
            Self::Online(online) => online.tableau(),
            Self::Watching(viewer) => viewer.tableau(),
        }
    }

    /// What happened in the last tick: in the match, or in as much of the replay as that tick played through.
    pub fn events(&self) -> &[Event] {
        match self {
            Self::Front(_) => &[],
            Self::Local(local) => local.play().events(),
            Self::Online(online) => &online.tableau().events,
            Self::Watching(viewer) => &viewer.events,
        }
    }

    /// The phase of the match, if one is being played.
    pub fn phase(&self) -> Option<Phase> {
        match self {
            Self::Local(local) => Some(local.play().phase()),
            Self::Online(online) => Some(online.tableau().phase),
            Self::Front(_) | Self::Watching(_) => None,
        }
    }

    /// Whether the player is in a match that would count, or in one that others are playing with them.
    pub fn has_a_match_at_stake(&self, config: &MatchConfig) -> bool {
        let is_playing = match self {
            Self::Local(_) => {
                config.moment.is_none() && !config.choose_team && !config.cars[PLAYER].is_bot()
            }
            Self::Online(online) => online.client.seat().is_some(),
            Self::Front(_) | Self::Watching(_) => false,
        };
        is_playing && self.tableau().is_undecided_match()
    }

    /// Casts the player's vote. One that is not open is ignored.
    pub fn vote(&mut self, vote: Vote) {
        match self {
            Self::Local(local) => local.vote(vote),
            Self::Online(online) => online.vote(vote),
            Self::Front(_) | Self::Watching(_) => {}
        }
    }

    /// A press of one of the chat's keys.
    pub fn press_chat_key(&mut self, action: Action, preferences: &Preferences) {
        match self {
            Self::Local(local) => local.press_chat_key(action, preferences),
            Self::Online(online) => online.press_chat_key(action, preferences),
            Self::Front(_) | Self::Watching(_) => {}
        }
    }

    /// Whether [`Self::listen`] has anything to do. A viewer makes its own sound as it plays.
    pub fn is_heard_from_the_camera(&self) -> bool {
        match self {
            Self::Local(local) => local.live.presenter.presentation == Presentation::Everything,
            Self::Online(_) => true,
            Self::Front(_) | Self::Watching(_) => false,
        }
    }

    /// Puts what is heard of a match from `view` in the last tick into `soundtrack`.
    pub fn listen(&mut self, view: View, soundtrack: &mut Soundtrack) {
        match self {
            Self::Local(local) => local.listen(view, soundtrack),
            Self::Online(online) => online.listen(view, soundtrack),
            Self::Front(_) | Self::Watching(_) => {}
        }
    }

    /// A tick in which nothing is played.
    pub fn hold(&mut self) {
        match self {
            Self::Front(front) => front.hold(),
            Self::Local(local) => local.hold(),
            Self::Online(online) => online.hold(),
            Self::Watching(viewer) => viewer.idle.hold(),
        }
    }

    /// Carries on after the player has changed their settings, their name or their car.
    pub fn apply_settings(&mut self, env: Environment, earlier: &Player) {
        match self {
            Self::Front(front) => front.apply_settings(env, earlier),
            Self::Local(local) => local.apply_settings(env, earlier),
            Self::Online(online) => online.apply_settings(env, earlier),
            Self::Watching(viewer) => viewer.apply_settings(env, earlier),
        }
    }
}
