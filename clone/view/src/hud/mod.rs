//! Everything that is drawn over the scene, and where on the frame each part goes.

mod announcements;
pub mod chat;
mod clock;
mod connection;
pub mod context;
mod dial;
mod feed;
mod figures;
mod messages;
mod nameplates;
mod overlays;
mod podium;
pub mod replay;
pub mod scoreboard;
mod teams;
pub mod training;

use glam::{Affine2, Vec2, Vec4};
use soccar_art::ids::FONT;
use soccar_controls::{Action, PLAYER};
use soccar_faults::{Fault, SeededFault};
use soccar_sim::{Phase, TICK_S, Tableau};
use soccar_ui::{Align, Fill, Node, Outline, Text, rgba};

use crate::facts::*;
use clock::clock_text;
use context::{HudContext, HudCover};
use feed::Feed;
use messages::Messages;

/// The root of the display list, and those of its children that each need a check.
pub const HUD_PARTS: [&str; 11] = [
    "hud",
    "drill",
    "scoreboard",
    "goal-replay",
    "winner",
    "podium",
    "respawn",
    "chat",
    "quick-chat",
    "connection",
    "match-status",
];

#[derive(Clone)]
pub struct Hud {
    boost: f32,
    boost_shown: f32,
    since_pickup_s: f32,
    messages: Messages,
    /// With its age.
    notice: Option<(String, f32)>,
    pub shows_controls: bool,
    feed: Feed,
}

impl Hud {
    pub fn new(tableau: &Tableau) -> Self {
        let boost = tableau.cars[PLAYER].boost;

        Self {
            boost,
            boost_shown: boost,
            since_pickup_s: f32::INFINITY,
            messages: Messages::default(),
            notice: None,
            shows_controls: false,
            feed: Feed::default(),
        }
    }

    /// Shows the boost as it is, with no easing or flash.
    pub fn snap(&mut self, tableau: &Tableau) {
        let boost = tableau.cars[PLAYER].boost;
        self.boost = boost;
        self.boost_shown = boost;
        self.since_pickup_s = f32::INFINITY;
    }

    pub fn notify(&mut self, text: &str) {
        self.notice = Some((text.into(), 0.0));
    }

    /// Shows the text whenever no other notice is up.
    pub fn remind(&mut self, text: &str) {
        self.notice.get_or_insert_with(|| (text.into(), 0.0));
    }

    pub fn advance(&mut self, tableau: &Tableau, is_paused: bool) {
        self.notice.take_if(|(.., age_s)| {
            *age_s += TICK_S;
            *age_s >= overlays::NOTICE_S
        });
        if is_paused {
            return;
        }
        self.feed.advance(tableau);
        self.messages.advance(tableau);
        let boost = tableau.cars[PLAYER].boost;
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

    /// Its parts, in the frame's pixels.
    pub fn nodes(&self, context: &HudContext, cover: HudCover, frame: Vec2) -> Vec<Node> {
        let preferences = &context.player.settings.preferences;
        let scale = (frame / Vec2::from(STAGE)).min_element() * preferences.hud_scale;
        let whole = frame / scale;
        let stage = frame / scale * preferences.safe_zone;
        let is_playing = cover == HudCover::None;
        let shows_chat = cover != HudCover::All;
        let mut in_world = None;
        let mut parts = Vec::new();
        match context.tableau.phase {
            _ if !is_playing => {}
            Phase::Won { .. } => {
                parts.extend(
                    announcements::winner(context)
                        .map(|node| node.moved(stage.x / 2.0, stage.y / 2.0 - 34.0)),
                );
                parts.extend(self.awards(context, stage));
            }
            Phase::Podium { .. } => in_world = podium::podium(context, whole),
            Phase::Results { .. } => {}
            _ => {
                in_world =
                    Some(nameplates::nameplates(context, whole).faded(1.0 - context.darkness));
                parts.extend(self.in_play(context, stage));
            }
        }
        let table = context.scoreboard();
        let client = if is_playing { context.client } else { None };
        let notice = if is_playing { self.notice.as_ref() } else { None };
        let chat = if shows_chat { chat::log(context) } else { None };
        // Teams' plates reach towards the corner.
        let chat_y = if teams::plates(context).is_some() { 62.0 } else { 30.0 };
        let extras = [
            client
                .and_then(connection::icons)
                .map(|node| node.moved(stage.x - 10.0, stage.y * 0.3)),
            client.and_then(connection::status).map(|node| node.moved(stage.x / 2.0, 136.0)),
            chat.map(|node| node.moved(24.0, chat_y)),
            chat::quick_chat(context).map(|node| node.moved(26.0, stage.y / 2.0 - 90.0)),
            (context.wants_scoreboard && context.tableau.rules.is_some()).then(|| {
                let corner = (stage - table.size()) / 2.0;
                table.node().moved(corner.x, corner.y)
            }),
            notice.map(|(text, age_s)| {
                overlays::notice(text, *age_s, context.pack)
                    .moved(stage.x / 2.0, if context.training.is_some() { 112.0 } else { 84.0 })
            }),
            self.shows_controls
                .then(|| overlays::controls(context).moved(stage.x / 2.0, stage.y / 2.0 + 10.0)),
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
        parts.collect()
    }

    fn in_play(&self, context: &HudContext, stage: Vec2) -> Vec<Node> {
        let tableau = context.tableau;
        let preferences = &context.player.settings.preferences;
        let middle = stage / 2.0;
        let (clock_s, score) =
            context.training.map_or((tableau.clock_s(), tableau.score), |training| {
                (training.left_s.ceil() as u64, training.score)
            });
        let is_blue =
            preferences.team_coloured_boost && tableau.cars[PLAYER].team == soccar_sim::Team::Blue;
        let dial = stage - (Vec2::from(STAGE) - Vec2::from(BOOST_ORIGIN));
        let time = clock_text(
            clock_s + context.fault.pick(Fault::ClockAhead, 1, 0),
            tableau.clock.is_overtime(),
        );
        let gauge = self.boost_shown / 100.0 * context.fault.pick(Fault::GaugeShort, 0.9, 1.0);
        let flash = (1.0 - self.since_pickup_s / BOOST_FLASH_S).max(0.0);
        let always = [
            self.messages.node(context).map(|node| node.moved(middle.x, COUNTDOWN_Y)),
            Some(clock::clock(&time, score, context.left_team()).moved(middle.x, 0.0)),
            teams::plates(context).map(|plates| plates.moved(middle.x, 0.0)),
            context.replayed_goal.map(|goal| {
                announcements::replay(context, goal, stage.x / preferences.safe_zone)
                    .moved(middle.x, stage.y)
            }),
        ];
        let mut parts: Vec<_> = always.into_iter().flatten().collect();
        if context.replayed_goal.is_some() {
            return parts;
        }
        let has_car = !tableau.cars[PLAYER].demolished;
        let live = [
            has_car
                .then(|| dial::dial(self.boost_shown, gauge, flash, is_blue).moved(dial.x, dial.y)),
            context
                .training
                .map(|training| training::status(training, context).moved(middle.x, 0.0)),
            (preferences.speedometer && tableau.rules.is_none())
                .then(|| training::speedometer(context).moved(middle.x, stage.y - 44.0)),
            (has_car && context.ball_cam && preferences.ball_cam_indicator).then(|| {
                ball_cam_label(&context.button(Action::BallCam), context.is_ball_cam_held)
                    .moved(BALL_CAM_ORIGIN[0], stage.y - BALL_CAM_ORIGIN[1])
            }),
            context
                .roster
                .is_spectating()
                .then(|| announcements::spectating(context).moved(middle.x, stage.y - 40.0)),
            announcements::respawn(context).map(|node| node.moved(middle.x, stage.y - 130.0)),
            announcements::forfeit(context).map(|node| node.moved(stage.x - 24.0, middle.y)),
        ];
        parts.extend(live.into_iter().flatten());
        parts.extend(self.awards(context, stage));
        parts
    }

    fn awards(&self, context: &HudContext, stage: Vec2) -> [Node; 2] {
        [
            self.feed.feed(context).moved(stage.x - 12.0, 34.0),
            self.feed.pop_up(context).moved(stage.x / 2.0, 150.0),
        ]
    }
}

/// Black over a whole frame of this size, from 0 to 1.
pub fn fade(darkness: f32, frame: Vec2) -> Option<Node> {
    let whole = Outline::rounded(Vec2::ZERO, frame, [0.0; 4]);
    (darkness > 0.0).then(|| Node::shape("fade", whole, Fill::Solid(rgba(0, darkness))))
}

/// The root of a display list, over `parts`.
pub fn hud_root(parts: impl IntoIterator<Item = Node>, fault: SeededFault) -> Node {
    Node::group(HUD_PARTS[0], parts).moved(fault.pick(Fault::HudMoved, 2.0, 0.0), 0.0)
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
fn ball_cam_label(toggle: &str, is_held: bool) -> Node {
    let red = rgba(0xff3020, 0.4);
    let ink = rgba(0xff7d5f, 1.0);
    let halo = |radius: f32| {
        Node::shape(
            "",
            Outline::circle(radius),
            Fill::Radial { centre: Vec2::ZERO, radius, colours: [red, red.with_w(0.0)] },
        )
    };
    let words = Text::new("BALL CAM", FONT, 27.0).coloured(ink).aligned(Align::Left);
    let hint = (!toggle.is_empty()).then(|| {
        let words =
            if is_held { format!("HOLD {toggle}") } else { format!("PRESS {toggle} TO TOGGLE") };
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
