//! The game's side of a match on a host.

use soccar_net::protocol::Request;
use soccar_net::{Arrival, Caller, Client, Dial, News, Status};
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Phase, Play, Vote};

use super::{Game, PLAYER};
use crate::camera::Camera;
use crate::chat::Line;
use crate::effects::Effects;
use crate::hud::Hud;
use crate::menus::Screen;
use crate::menus::backend::Place;

use crate::replays::Replays;
use crate::scene::Stage;

use crate::{Action, Joining, Setup, SetupError};

pub(super) fn cast<'a>(
    online: &'a Option<Box<crate::online::Online>>,
    own: &'a Setup,
) -> &'a Setup {
    online.as_ref().and_then(|online| online.cast.as_deref()).unwrap_or(own)
}

/// Whoever hosts a game carries its packets: see [`soccar_net::Switchboard`].
impl Caller for Game {
    fn dial(&self) -> Option<Dial> {
        // The tick tells this match's connections from those of the one before.
        self.online
            .as_ref()?
            .client
            .dial()
            .map(|dial| Dial { attempt: self.began << 16 | dial.attempt, ..dial })
    }

    fn receive(&mut self, arrival: Arrival) {
        if let Some(online) = &mut self.online {
            online.client.receive(arrival);
        }
    }

    fn packets(&self) -> &[Vec<u8>] {
        match &self.online {
            Some(online) if self.goodbye.is_empty() => online.client.packets(),
            _ => &self.goodbye,
        }
    }
}

impl Game {
    /// Leaves whatever is being played for a match on a host, as the menus would.
    pub fn join(&mut self, joining: Joining) -> Result<(), SetupError> {
        let setup = self.as_joining(joining);
        setup.validate()?;
        self.menus.propose(&setup);
        self.restart(setup);
        Ok(())
    }

    /// A bot that drives for the player goes with them.
    pub(super) fn as_joining(&self, joining: Joining) -> Setup {
        let mut setup = self.setup.joining(joining);
        setup.cars[PLAYER].bot = self.setup.cars[PLAYER].bot.filter(|_| self.setup.cars.len() == 1);
        setup
    }

    /// A booked match has yet to begin, so the camera circles the arena.
    pub(super) fn is_waiting(&self) -> bool {
        self.menus.first_screen() == Some(Screen::Backend(Place::MatchFound))
    }

    /// While the game is online.
    #[doc(hidden)]
    pub fn client(&self) -> Option<&Client> {
        self.online.as_ref().map(|online| &online.client)
    }

    /// What this game's camera would see of its host's own match.
    #[doc(hidden)]
    pub fn mirroring(&self, hosted: &Play) -> Self {
        let mut game = self.clone();
        if let Some(online) = self.online.as_ref().filter(|online| online.cast.is_some()) {
            game.play = hosted.seen_as(hosted.tableau(), &online.order, self.play.tick());
            game.stage.snap(game.play.world());
            game.hud.snap(game.play.world());
            game.effects = game.effects.emptied();
        }
        game
    }

    /// Whose cars are on the pitch. Online, that is more than [`Game::setup`] says.
    pub fn cast(&self) -> &Setup {
        cast(&self.online, &self.setup)
    }

    /// The host's number for a car that is shown.
    #[doc(hidden)]
    pub fn seat_of(&self, car: usize) -> Option<usize> {
        self.online.as_ref()?.order.get(car).copied()
    }

    /// A tick of the match, once the menus and the player's hands have been read.
    pub(super) fn play_online(&mut self, is_busy: bool) {
        let Some(online) = &mut self.online else { return };
        let is_spectating = online.client.seat().is_none();
        for vote in [Vote::Skip, Vote::Forfeit]
            .into_iter()
            .filter(|vote| self.play.has_voted(PLAYER, *vote))
        {
            online.client.vote(vote);
        }
        for (text, to_team) in self.chat.outbox.iter_mut().flat_map(std::mem::take) {
            online.client.ask(Request::Chat { text, to_team });
        }
        let turns = is_spectating && !is_busy && self.pressed.contains(&Action::Jump);
        if turns {
            online.follow_next();
        }
        online.client.tick(self.intent.scaled(&self.setup.controls));

        let (tick, news) = (self.play.tick() + 1, online.client.news().to_vec());
        let is_new_round = news.iter().any(|news| matches!(news, News::Round));
        let has_changed =
            turns || is_new_round || news.iter().any(|news| matches!(news, News::Lineup));
        // The pings are in the cast too.
        if has_changed || tick.is_multiple_of(TICKS_PER_S.into()) {
            self.recast(is_new_round);
        }
        news.into_iter().for_each(|news| self.report(news));
        self.guide();
        let Some((online, shown)) =
            self.online.as_ref().and_then(|online| Some((online, online.shown(tick)?)))
        else {
            self.is_held = true;
            return self.play.hold();
        };
        let (is_held, was_reset) =
            (online.client.pause().is_some(), online.client.was_reset(online.order[PLAYER]));
        self.play = shown;
        online.client.film().iter().for_each(|frame| {
            self.replays.film(frame.clone().reordered(&online.order), &self.play)
        });
        if !is_held {
            self.follow(true);
        }
        self.is_held = is_held;
        if was_reset {
            self.camera.snap(self.play.world());
        }
        self.keep_score();
    }

    /// Dresses the stage for whoever is in the match now.
    pub(super) fn recast(&mut self, is_new_round: bool) {
        let Some(online) = &mut self.online else { return };
        let (earlier, order) = (online.cast.clone(), online.order.clone());
        let Some((cast, shown)) = online
            .recast(&self.setup, &self.assets, &self.account)
            .zip(online.shown(self.play.tick()))
        else {
            return;
        };
        let is_restaged = is_new_round || online.order != order;
        let arena = earlier.as_ref().unwrap_or(&self.setup).arena.clone();
        if !is_restaged && earlier.is_some_and(|earlier| earlier.cars == cast.cars) {
            return;
        }
        let (outfits, world) = (cast.outfits(), shown.world());
        self.sounds.recast(&outfits);
        self.effects = Effects::new(self.assets.pack(), outfits.clone(), self.seeded);
        if !is_restaged {
            return self.stage.restyle(None, outfits);
        }
        // A renderer builds each level anew, so it is kept unless it must change.
        let ground = cast.ground(&self.assets).ok().filter(|_| cast.arena != arena);
        let ground = ground.unwrap_or(self.stage.ground.clone());
        self.sounds.place = ground.header.clone();
        self.stage = Stage::new(ground, outfits, world, self.seeded);
        self.camera = Camera::new(cast.camera, self.camera.follows_ball(), world, self.seeded);
        (self.replays, self.hud) = (Replays::new(self.seeded), Hud::new(&cast, world));
        self.play = shown;
    }

    fn report(&mut self, news: News) {
        let (tick, own) = (self.play.tick(), self.client().and_then(Client::own).map(|own| own.id));
        match news {
            News::Chat(said) if self.account.has_blocked(&said.name) => {}
            News::Announcement(_) if self.is_waiting() => {}
            News::Chat(said) => self.chat.say(Line {
                is_own: Some(said.by) == own,
                speaker: Some(said.name),
                team: said.team,
                to_team: said.to_team,
                text: said.text,
                tick,
            }),
            News::Announcement(announcement) => {
                let text = announcement.to_string();
                if self.is_in_menu() && self.menus.screen() != Some(Screen::Results) {
                    self.menus.toast(&text);
                }
                self.chat.say(Line {
                    speaker: None,
                    team: None,
                    is_own: false,
                    to_team: false,
                    text,
                    tick,
                });
            }
            News::Round | News::Lineup => {}
        }
    }

    /// Keeps on screen whatever the state of the connection calls for.
    fn guide(&mut self) {
        let Some(client) = self.online.as_ref().map(|online| &online.client) else { return };
        let needed = match (client.status(), client.own()) {
            (Status::Ended(_), _) => Some(Screen::Joining),
            (_, own) if self.is_booked() && (own.is_none() || client.is_warm_up()) => {
                Some(Screen::Backend(Place::MatchFound))
            }
            (_, None) => Some(Screen::Joining),
            (_, Some(own)) if !own.has_chosen => Some(Screen::OnlineTeam),
            _ => None,
        };
        let is_over = matches!(self.play.phase(), Phase::Podium { .. });
        match (needed, self.menus.first_screen()) {
            (Some(needed), first) if first != Some(needed) => self.menus.replace_all(Some(needed)),
            (
                None,
                Some(Screen::Joining | Screen::OnlineTeam | Screen::Backend(Place::MatchFound)),
            ) => self.menus.replace_all(None),
            (None, Some(Screen::Results)) if !is_over => self.menus.replace_all(None),
            _ => {}
        }
    }
}
