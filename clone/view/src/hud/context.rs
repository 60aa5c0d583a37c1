//! What a frame's HUD is drawn from.

use glam::Vec3;
use soccar_content::{Pack, View};
use soccar_controls::{Action, Button, PLAYER};
use soccar_faults::{Fault, SeededFault};
use soccar_net::Client;
use soccar_setup::Player;
use soccar_sim::{Goal, Tableau, Team};

use super::chat::ChatView;
use super::scoreboard::Scoreboard;
use super::training::TrainingStatus;
use crate::facts::OWN_TEAM_IS_LEFT;
use crate::roster::Roster;

/// What the caller of `Presenter::hud` knows and the presenter does not.
#[derive(Clone, Copy)]
pub struct HudInputs<'a> {
    pub tableau: &'a Tableau,
    pub roster: &'a Roster,
    pub player: &'a Player,
    pub pack: &'a Pack,
    pub view: View,
    pub wants_scoreboard: bool,
    pub on_gamepad: bool,
    pub chat: Option<ChatView<'a>>,
    pub training: Option<TrainingStatus>,
    pub client: Option<&'a Client>,
}

/// What a menu leaves of the HUD.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HudCover {
    /// No menu is open.
    None,
    AllButChat,
    All,
}

/// [`HudInputs`], with what the presenter adds.
#[derive(Clone, Copy)]
pub struct HudContext<'a> {
    pub inputs: HudInputs<'a>,
    /// The tableau that is on screen, and where its cars are drawn. During a goal replay it is the replay's.
    pub shown: &'a Tableau,
    pub cars: &'a [Vec3],
    pub replayed_goal: Option<Goal>,
    /// The car that the camera rides with.
    pub own: Option<usize>,
    pub ball_cam: bool,
    pub is_ball_cam_held: bool,
    /// How far the scene has faded to black, from 0 to 1.
    pub darkness: f32,
    pub fault: SeededFault,
}

impl<'a> std::ops::Deref for HudContext<'a> {
    type Target = HudInputs<'a>;

    fn deref(&self) -> &Self::Target {
        &self.inputs
    }
}

impl<'a> HudContext<'a> {
    /// The name of the button for `action`, on the device in use.
    pub fn button(&self, action: Action) -> String {
        let button = self.player.settings.bindings.nearest(action, self.on_gamepad);
        button.map(Button::label).unwrap_or_default()
    }

    /// The team whose score is left of the clock. For someone who only watches, it is blue.
    pub fn left_team(&self) -> Team {
        let is_playing = self.roster.is_own(PLAYER) && self.training.is_none();
        if OWN_TEAM_IS_LEFT && is_playing && !self.fault.is(Fault::BlueAlwaysLeft) {
            self.tableau.cars[PLAYER].team
        } else {
            Team::Blue
        }
    }

    pub fn scoreboard(&self) -> Scoreboard<'a> {
        let HudInputs { tableau, roster, player, .. } = self.inputs;
        Scoreboard { tableau, roster, player, is_choosing: false, fault: self.fault }
    }
}
