//! Everything that is drawn over the scene, and where on the frame each part goes.

mod chat;
mod clock;
mod connection;
mod countdown;
mod dial;
pub(crate) mod facts;
mod feed;
mod figures;
mod moments;
mod nameplates;
pub(crate) mod overlays;
mod podium;
mod replay;
pub(crate) mod style;
pub(crate) mod table;
mod teams;
mod training;

use glam::{Affine2, Vec2, Vec3, Vec4};
use soccar_art::ids::FONT;
use soccar_content::{Pack, View};
use soccar_sim::{Event, Goal, Phase, Play, TICK_S, World};
use soccar_ui::{Align, Fill, Node, Outline, Text, rgba};

use crate::chat::Chat;
use crate::faults::{Fault, Seeded};
use crate::game::PLAYER;
use crate::training::Drill;
use crate::{Action, Setup};
use clock::clock_text;
use facts::*;
use feed::Feed;
use table::Table;

/// The root of the display list, and those of its children that each need a check.
pub(crate) const SCREENS: [&str; 12] = [
    "hud",
    "drill",
    "scoreboard",
    "goal-replay",
    "highlights",
    "winner",
    "podium",
    "respawn",
    "chat",
    "quick-chat",
    "connection",
    "match-status",
];

/// What a frame's interface is drawn from.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    /// The car that the camera rides with.
    pub own: Option<usize>,
    pub play: &'a Play,
    pub setup: &'a Setup,
    /// The play that is on screen, and where its cars are drawn.
    pub shown: &'a Play,
    pub cars: &'a [Vec3],
    pub view: View,
    /// The goal that is being shown again.
    pub rerun: Option<Goal>,
    pub ball_cam: bool,
    pub wants_table: bool,
    pub on_gamepad: bool,
    pub chat: &'a Chat,
    pub drill: Option<&'a Drill>,
    pub pack: &'a Pack,
    pub client: Option<&'a soccar_net::Client>,
}

impl Sight<'_> {
    fn button(&self, action: Action) -> String {
        self.setup
            .bindings
            .nearest(action, self.on_gamepad)
            .map(overlays::label)
            .unwrap_or_default()
    }
}

#[derive(Clone)]
pub(crate) struct Hud {
    boost: f32,
    boost_shown: f32,
    since_pickup_s: f32,
    since_go_s: f32,
    /// With its age.
    notice: Option<(String, f32)>,
    pub shows_controls: bool,
    feed: Feed,

    seeded: Seeded,
}

impl Hud {
    pub fn new(setup: &Setup, world: &World) -> Self {
        let boost = world.car(PLAYER).boost;

        Self {
            boost,
            boost_shown: boost,
            since_pickup_s: f32::INFINITY,
            since_go_s: f32::INFINITY,
            notice: None,
            shows_controls: false,
            feed: Feed::default(),

            seeded: Seeded::of(setup),
        }
    }

    /// Shows the boost as it is, with no easing or flash.
    pub fn snap(&mut self, world: &World) {
        let boost = world.car(PLAYER).boost;
        (self.boost, self.boost_shown, self.since_pickup_s) = (boost, boost, f32::INFINITY);
    }

    pub fn notify(&mut self, text: &str) {
        self.notice = Some((text.into(), 0.0));
    }

    /// Shows it again whenever nothing else is being said.
    pub fn remind(&mut self, text: &str) {
        self.notice.get_or_insert_with(|| (text.into(), 0.0));
    }

    pub fn advance(&mut self, play: &Play, is_paused: bool) {
        self.notice.take_if(|(.., age_s)| {
            *age_s += TICK_S;
            *age_s >= overlays::NOTICE_S
        });
        if is_paused {
            return;
        }
        self.feed.advance(play);
        self.since_go_s =
            if play.events().contains(&Event::Go) { 0.0 } else { self.since_go_s + TICK_S };
        let boost = play.world().car(PLAYER).boost;
        // Draining is shown as it happens; only a gain is eased.
        self.since_pickup_s = if boost > self.boost { 0.0 } else { self.since_pickup_s + TICK_S };
        let left_s = BOOST_EASE_S - self.since_pickup_s;
        self.boost_shown = if left_s > TICK_S {
            self.boost_shown + (boost - self.boost_shown) * TICK_S / left_s
        } else {
            boost
        };
        self.boost = boost;
    }

    /// A menu's nodes are in the frame's pixels, and take the place of all but what the `bool` lets through: the chat.
    pub fn display_list(
        &self,
        sight: &Sight,
        menu: Option<(Vec<Node>, bool)>,
        frame: Vec2,
    ) -> Node {
        let preferences = &sight.setup.preferences;
        let scale = (frame / Vec2::from(STAGE)).min_element() * preferences.hud_scale;
        let (whole, stage) = (frame / scale, frame / scale * preferences.safe_zone);
        let (is_playing, shows_chat) =
            (menu.is_none(), menu.as_ref().is_none_or(|(_, shows_chat)| *shows_chat));
        let (mut in_world, mut parts) = (None, Vec::new());
        match sight.play.phase() {
            _ if !is_playing => {}
            Phase::Podium { .. } => in_world = podium::podium(sight, whole),
            _ => {
                in_world = Some(nameplates::nameplates(sight, whole));
                parts.extend(self.in_play(sight, stage));
            }
        }
        let table = Table { play: sight.play, setup: sight.setup, is_choosing: false };
        let client = sight.client.filter(|_| is_playing);
        // Teams' plates reach towards the corner.
        let chat_y = if teams::plates(sight.setup).is_some() { 62.0 } else { 30.0 };
        let extras = [
            client
                .and_then(connection::icons)
                .map(|node| node.moved(stage.x - 10.0, stage.y * 0.3)),
            client.and_then(connection::status).map(|node| node.moved(stage.x / 2.0, 136.0)),
            chat::log(sight).map(|node| node.moved(24.0, chat_y)).filter(|_| shows_chat),
            chat::quick_chat(sight).map(|node| node.moved(26.0, stage.y / 2.0 - 90.0)),
            (sight.wants_table && sight.play.rules().is_some()).then(|| {
                let corner = (stage - table.size()) / 2.0;
                table.node().moved(corner.x, corner.y)
            }),
            self.notice.as_ref().filter(|_| is_playing).map(|(text, age_s)| {
                overlays::notice(text, *age_s, sight.pack)
                    .moved(stage.x / 2.0, if sight.drill.is_some() { 112.0 } else { 84.0 })
            }),
            self.shows_controls.then(|| {
                overlays::controls(sight.setup).moved(stage.x / 2.0, stage.y / 2.0 + 10.0)
            }),
        ];
        let margin = (whole - stage) / 2.0;
        let parts = parts
            .into_iter()
            .chain(extras.into_iter().flatten())
            .map(|part| part.moved(margin.x, margin.y));
        let parts = in_world
            .into_iter()
            .chain(parts)
            .map(|part| part.transformed(Affine2::from_scale(Vec2::splat(scale))));
        Node::group(SCREENS[0], menu.into_iter().flat_map(|(nodes, _)| nodes).chain(parts))
            .moved(self.seeded.pick(Fault::HudMoved, 2.0, 0.0), 0.0)
    }

    fn in_play(&self, sight: &Sight, stage: Vec2) -> impl Iterator<Item = Node> {
        let (play, preferences, middle) = (sight.play, &sight.setup.preferences, stage / 2.0);
        let (clock_s, score) = sight.drill.map_or((play.clock_s(), play.score()), |drill| {
            (drill.left_s(preferences).ceil() as u64, drill.score())
        });
        let is_blue =
            preferences.team_coloured_boost && play.world().team(PLAYER) == soccar_sim::Team::Blue;
        let dial = stage - (Vec2::from(STAGE) - Vec2::from(BOOST_ORIGIN));
        let time = clock_text(
            clock_s + self.seeded.pick(Fault::ClockAhead, 1, 0),
            play.clock().is_overtime(),
        );
        let gauge = self.boost_shown / 100.0 * self.seeded.pick(Fault::GaugeShort, 0.9, 1.0);
        let flash = (1.0 - self.since_pickup_s / BOOST_FLASH_S).max(0.0);
        let call_y = middle.y - STAGE[1] / 2.0 + COUNTDOWN_Y;
        let always = [
            countdown::countdown(play.phase(), self.since_go_s)
                .map(|node| node.moved(middle.x, call_y)),
            Some(clock::clock(&time, score).moved(middle.x, 0.0)),
            teams::plates(sight.setup).map(|plates| plates.moved(middle.x, 0.0)),
            sight.rerun.map(|goal| {
                moments::replay(sight, goal, stage.x / preferences.safe_zone)
                    .moved(middle.x, stage.y)
            }),
        ];
        let live = [
            Some(dial::dial(self.boost_shown, gauge, flash, is_blue).moved(dial.x, dial.y)),
            sight.drill.map(|drill| training::drill(drill, sight).moved(middle.x, 0.0)),
            (preferences.speedometer && play.rules().is_none())
                .then(|| training::speedometer(sight).moved(middle.x, stage.y - 44.0)),
            (sight.ball_cam && preferences.ball_cam_indicator).then(|| {
                ball_cam_label(&sight.button(Action::BallCam))
                    .moved(BALL_CAM_ORIGIN[0], stage.y - BALL_CAM_ORIGIN[1])
            }),
            moments::banner(sight).map(|node| node.moved(middle.x, call_y + 16.0)),
            Some(self.feed.feed(sight).moved(stage.x - 12.0, 34.0)),
            Some(self.feed.pop_ups(sight).moved(middle.x, 92.0)),
            sight
                .setup
                .is_spectating()
                .then(|| moments::spectating(sight).moved(middle.x, stage.y - 40.0)),
            moments::respawn(sight).map(|node| node.moved(middle.x, stage.y - 130.0)),
            moments::forfeit(sight).map(|node| node.moved(stage.x - 24.0, middle.y)),
        ];
        always.into_iter().chain(live.into_iter().filter(|_| sight.rerun.is_none())).flatten()
    }
}

fn written(text: &str, size: Vec2, weight: f32, colour: Vec4) -> Node {
    Node::group(
        "text",
        figures::outlines(text, size, weight)
            .into_iter()
            .map(|stroke| Node::shape("", stroke, Fill::Solid(colour))),
    )
    .spelling(text)
}

/// `toggle` is the button that switches it.
fn ball_cam_label(toggle: &str) -> Node {
    let (red, ink) = (rgba(0xff3020, 0.4), rgba(0xff7d5f, 1.0));
    let halo = |radius: f32| {
        Node::shape(
            "",
            Outline::circle(radius),
            Fill::Radial { centre: Vec2::ZERO, radius, colours: [red, red.with_w(0.0)] },
        )
    };
    let words = Text::new("BALL CAM", FONT, 27.0).coloured(ink).aligned(Align::Left);
    let hint = (!toggle.is_empty()).then(|| {
        let words = format!("PRESS {toggle} TO TOGGLE");
        Node::text("hint", Text::new(words, FONT, 13.5).aligned(Align::Left)).moved(11.5, 20.0)
    });
    let parts = [
        halo(20.0),
        halo(22.0).transformed(Affine2::from_scale(Vec2::new(4.0, 1.0))).moved(73.0, 0.0),
        Node::shape("label", Outline::circle(7.0), Fill::Solid(ink)),
        Node::text("label", words).moved(11.5, 0.0),
    ];
    Node::group("ball-cam", parts.into_iter().chain(hint))
}
