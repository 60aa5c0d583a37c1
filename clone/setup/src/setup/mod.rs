//! What a caller starts a game from.

pub mod validation;

use soccar_controls::PLAYER;
use soccar_faults::SeededFault;

use crate::config::MatchConfig;
use crate::config::exhibition::Exhibition;
use crate::entrant::Entrant;
use crate::launch::Launch;
use crate::player::Player;
use crate::profile::Profile;
use crate::settings::Settings;

/// Everything that decides how a game goes, apart from its input.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    pub launch: Launch,
    pub config: MatchConfig,
    pub settings: Settings,
    pub profile: Profile,
    #[doc(hidden)]
    pub fault: SeededFault,
}

#[doc(hidden)]
impl Setup {
    /// The match's first car becomes `player`'s.
    pub fn from_parts(launch: Launch, mut config: MatchConfig, player: Player) -> Self {
        player.dress(&mut config.cars[PLAYER]);
        let Player { settings, profile, .. } = player;
        Self { launch, config, settings, profile, fault: SeededFault::default() }
    }

    /// It must have a car.
    pub fn player(&self) -> Player {
        let Entrant { name, hitbox, loadout, .. } = self.config.cars[PLAYER].clone();
        Player {
            settings: self.settings.clone(),
            profile: self.profile.clone(),
            car: Entrant { name, hitbox, loadout, ..Entrant::default() },
        }
    }

    /// The same player opening straight into another match. The menus go on offering what they did.
    pub fn with_config(self, config: MatchConfig) -> Self {
        let offered = self.launch.exhibition.unwrap_or_else(|| Exhibition::of(&self.config));
        let exhibition = Some(offered).filter(|offered| *offered != Exhibition::of(&config));
        let launch = Launch { screen: None, notice: None, exhibition, ..self.launch };
        Self { launch, config, ..self }
    }

    /// The match of `other`, with this setup's player in the first car. A moment waits for them to drive.
    pub fn with_match_of(self, other: &Self) -> Self {
        let mut config =
            MatchConfig { choose_team: false, replay: None, online: None, ..other.config.clone() };
        let Entrant { team, spot, .. } = config.cars[PLAYER];
        config.cars[PLAYER] = Entrant { team, spot, ..self.config.cars[PLAYER].clone() };
        if let Some(moment) = &mut config.moment {
            moment.waits = true;
        }
        Self {
            launch: Launch { screen: None, ball_cam: other.launch.ball_cam, ..self.launch },
            config,
            ..self
        }
    }
}
