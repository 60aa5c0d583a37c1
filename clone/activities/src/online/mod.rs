//! A match on a host. The client numbers the cars by seat. The tableau puts the player's car first, or the car
//! that a spectator follows, so that it is presented like any other match.

mod booking;
mod joining;
mod lineup;

use soccar_content::View;
use soccar_controls::{Action, PLAYER};
use soccar_net::protocol::{Request, Terms};
use soccar_net::{Arrival, Client, LineRequest, News, Switchboard};
use soccar_setup::{Joining, Player, Preferences};
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Play, Tableau, Team, Vote};
use soccar_view::{ChatLine, Soundtrack};

use crate::environment::{Environment, TickInput};
use crate::live::LiveView;
use crate::live::chat::{ChatOutcome, TOO_MANY_MESSAGES};
use crate::live::goal_replays::GoalReplays;

#[derive(Clone)]
pub struct OnlineMatch {
    pub client: Client,
    switchboard: Switchboard,
    /// It stands in until the host has described the match.
    idle: Play,
    tableau: Tableau,
    /// The seat of each of the tableau's cars. It is empty until the host has described the match.
    order: Vec<usize>,
    /// The seat that a spectator follows. If that is empty, they follow the next that has a car.
    followed: usize,
    /// The round that the roster is of.
    round: Option<u8>,
    /// What the player has said. It is sent in the next tick, and shown when the host passes it on.
    unsent_chat: Vec<Request>,
    pub live: LiveView,
}

impl OnlineMatch {
    pub fn new(
        env: Environment,
        joining: &Joining,
        arena: &str,
        ball_cam: bool,
        tick: u64,
    ) -> Self {
        let idle = env.config.play(env.assets.collision()).counted_from(tick);
        let tableau = idle.tableau();
        Self {
            client: joining::client(env, joining),
            switchboard: Switchboard::default(),
            live: LiveView::new(env, arena, ball_cam, &tableau, GoalReplays::online(env.fault)),
            idle,
            tableau,
            order: Vec::new(),
            followed: 0,
            round: None,
            unsent_chat: Vec::new(),
        }
    }

    pub fn play(&self) -> &Play {
        self.client.predicted().unwrap_or(&self.idle)
    }

    pub fn tableau(&self) -> &Tableau {
        &self.tableau
    }

    /// Whether the host has ever described the match.
    pub fn has_joined(&self) -> bool {
        !self.order.is_empty()
    }

    /// The host's number for one of the tableau's cars.
    pub fn seat_of(&self, car: usize) -> Option<usize> {
        self.order.get(car).copied()
    }

    /// How many players a team has, and how many it could have.
    pub fn headcount(&self, team: Team) -> [usize; 2] {
        let seats = self.client.lineup().members.iter().filter_map(|member| member.seat);
        let players = seats.filter(|seat| Terms::team_of((*seat).into()) == team).count();
        [players, self.client.terms().map_or(0, |terms| terms.team_size.into())]
    }

    /// Takes what has come from the host, unless it came on a connection that is no longer wanted.
    pub fn receive(&mut self, arrival: Arrival) {
        if self.switchboard.is_connected_for(&self.client) {
            self.client.receive(arrival);
        }
    }

    /// What must be done with the connection after the last tick.
    pub fn line_requests(&mut self) -> Vec<LineRequest> {
        self.switchboard.requests(&self.client)
    }

    /// Tells the host that the player has gone.
    pub fn leave(&mut self) -> Option<LineRequest> {
        self.client.leave();
        self.switchboard.hang_up(&self.client)
    }

    /// Shows the host's own match in place of the prediction, through the same camera.
    pub fn show_hosted(&mut self, hosted: &Play) {
        if self.has_joined() {
            self.tableau =
                Tableau { tick: self.tableau.tick, ..hosted.tableau().reordered(&self.order) };
            let camera = self.live.presenter.camera.take();
            self.live.presenter = self.live.presenter.fork(&self.tableau);
            self.live.presenter.camera = camera;
            self.live.presenter.snap_boost(&self.tableau);
        }
    }

    /// The vote is shown at once, and sent in the next tick.
    pub(crate) fn vote(&mut self, vote: Vote) {
        if self.tableau.is_open(vote) {
            self.tableau.drivers[PLAYER].votes[vote as usize] = true;
        }
    }

    pub(crate) fn press_chat_key(&mut self, action: Action, preferences: &Preferences) {
        match self.live.chat.press(action, &self.tableau, preferences) {
            ChatOutcome::Nothing => {}
            ChatOutcome::Said { text, to_team } => {
                self.unsent_chat.push(Request::Chat { text, to_team })
            }
            ChatOutcome::TooManyMessages => self.live.presenter.notify(TOO_MANY_MESSAGES),
        }
    }

    pub(crate) fn apply_settings(&mut self, env: Environment, earlier: &Player) {
        self.live.apply_settings(env, earlier, &self.tableau);
        let handling = env.player.settings.controls.handling();
        if handling != earlier.settings.controls.handling() {
            self.client.ask(Request::Handling(handling));
        }
    }

    pub(crate) fn hold(&mut self) {
        self.idle.hold();
        self.tableau.hold();
    }

    /// Returns the host's announcements. The caller decides where they are shown.
    pub fn tick(&mut self, env: Environment, input: TickInput) -> Vec<String> {
        for vote in Vote::ALL.into_iter().filter(|vote| self.tableau.has_voted(PLAYER, *vote)) {
            self.client.vote(vote);
        }
        for request in self.unsent_chat.drain(..) {
            self.client.ask(request);
        }
        let follows_next = self.client.seat().is_none()
            && !input.is_busy
            && input.state.pressed.contains(&Action::Jump);
        if follows_next {
            self.followed = self.order.first().map_or(0, |seat| seat + 1);
        }
        let is_on_ground = self.tableau.cars[PLAYER].on_ground;
        let settings = &env.player.settings.controls;
        self.client.tick(self.live.aids.controls(&input.intent, settings, is_on_ground));
        self.live.intent = input.intent;

        let tick = self.tableau.tick + 1;
        let news = self.client.news().to_vec();
        let is_new_round = news.iter().any(|news| matches!(news, News::Round));
        let has_new_lineup = news.iter().any(|news| matches!(news, News::Lineup));
        // The roster has the pings too, so it is renewed once a second.
        if follows_next || is_new_round || has_new_lineup || tick.is_multiple_of(TICKS_PER_S.into())
        {
            self.follow_lineup(env, is_new_round);
        }
        let announcements = news.into_iter().filter_map(|news| self.read(news, env)).collect();
        if let Some(tableau) = self.predicted_tableau(tick) {
            self.tableau = tableau;
            self.follow_prediction(env);
        } else {
            self.hold();
            self.live.is_still = true;
        }
        self.live.end_tick(&self.tableau, false);
        announcements
    }

    pub(crate) fn listen(&mut self, view: View, soundtrack: &mut Soundtrack) {
        self.live.listen(&self.tableau, view, soundtrack);
    }

    fn predicted_tableau(&self, tick: u64) -> Option<Tableau> {
        Some(Tableau { tick, ..self.client.tableau()?.reordered(&self.order) })
    }

    fn follow_prediction(&mut self, env: Environment) {
        let Self { client, live, tableau, order, .. } = self;
        for confirmed in client.confirmed_steps() {
            live.goal_replays.clips.record_tableau(confirmed.clone().reordered(order));
        }
        live.is_still = client.pause().is_some();
        if !live.is_still {
            live.chat.close_group_if_due(tableau.tick);
            live.follow(tableau, &env.player.settings, None);
        }
        if client.was_reset(order[PLAYER])
            && let Some(camera) = &mut live.presenter.camera
            && !camera.is_arriving()
        {
            camera.snap(tableau);
        }
    }

    /// Puts a player's message in the chat, and returns an announcement.
    fn read(&mut self, news: News, env: Environment) -> Option<String> {
        match news {
            News::Announcement(announcement) => return Some(announcement.to_string()),
            News::Chat(said) if !env.account.has_blocked(&said.name) => {
                self.live.chat.add(ChatLine {
                    is_own: self.client.own().is_some_and(|own| own.id == said.by),
                    speaker: Some(said.name),
                    team: said.team,
                    to_team: said.to_team,
                    text: said.text,
                    tick: self.tableau.tick,
                })
            }
            News::Chat(_) | News::Round | News::Lineup => {}
        }
        None
    }
}
