//! The clock, the score, the boost dial, the ball cam's label, the countdown and nameplates.

mod countdown;
mod dial;
pub(crate) mod facts;
mod figures;
mod nameplates;
mod overlays;

use glam::{Affine2, Vec2, Vec3, Vec4};
use soccar_art::ids::FONT;
use soccar_content::{Pack, View};
use soccar_sim::{Event, Play, TICK_S, World};
use soccar_ui::{Align, Fill, Node, Outline, Text, rgba};

use crate::faults::{Fault, Seeded};
use crate::game::PLAYER;
use crate::{Action, Bindings, Button, Setup};
use facts::*;
use nameplates::Nameplates;

pub(crate) const NAME: &str = "hud";

#[derive(Clone)]
pub(crate) struct Hud {
    boost: f32,
    boost_shown: f32,
    since_pickup_s: f32,
    since_go_s: f32,
    /// Its text, its width and its age.
    notice: Option<(String, f32, f32)>,
    shows_controls: bool,
    bindings: Bindings,
    /// Only its fonts.
    pack: Pack,
    nameplates: Nameplates,
    seeded: Seeded,
}

impl Hud {
    pub fn new(setup: &Setup, pack: &Pack, world: &World) -> Self {
        let boost = world.car(PLAYER).boost;
        let mut fonts = Pack::default();
        fonts.fonts = pack.fonts.clone();
        Self {
            boost,
            boost_shown: boost,
            since_pickup_s: f32::INFINITY,
            since_go_s: f32::INFINITY,
            notice: None,
            shows_controls: false,
            bindings: setup.bindings.clone(),
            pack: fonts,
            nameplates: Nameplates::new(&setup.cars, pack),
            seeded: Seeded::of(setup),
        }
    }

    /// Shows the boost as it is, with no easing or flash.
    pub fn snap(&mut self, world: &World) {
        let boost = world.car(PLAYER).boost;
        (self.boost, self.boost_shown, self.since_pickup_s) = (boost, boost, f32::INFINITY);
    }

    pub fn notify(&mut self, text: &str) {
        self.notice = Some((text.into(), overlays::notice_text(text).width(&self.pack), 0.0));
    }

    pub fn advance(&mut self, play: &Play, toggles_controls: bool) {
        self.shows_controls ^= toggles_controls;
        self.notice.take_if(|(.., age_s)| {
            *age_s += TICK_S;
            *age_s >= overlays::NOTICE_S
        });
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

    /// `cars` are where the cars are drawn.
    pub fn display_list(
        &self,
        play: &Play,
        (view, cars): (View, &[Vec3]),
        ball_cam: bool,
        [width, height]: [u32; 2],
    ) -> Node {
        let frame = Vec2::new(width as f32, height as f32);
        let scale = (frame / Vec2::from(STAGE)).min_element();
        let stage = frame / scale;
        let dial = stage - (Vec2::from(STAGE) - Vec2::from(BOOST_ORIGIN));
        let clock_s = play.clock_s() + self.seeded.pick(Fault::ClockAhead, 1, 0);
        let gauge = self.boost_shown / 100.0 * self.seeded.pick(Fault::GaugeShort, 0.9, 1.0);
        let flash = (1.0 - self.since_pickup_s / BOOST_FLASH_S).max(0.0);
        let parts = [
            Some(self.nameplates.display_list(play.world(), cars, view, stage)),
            countdown::countdown(play.phase(), self.since_go_s).map(|node| {
                node.moved(stage.x / 2.0, stage.y / 2.0 - STAGE[1] / 2.0 + COUNTDOWN_Y)
            }),
            Some(scoreboard(clock_s, play.score()).moved(stage.x / 2.0, 0.0)),
            Some(dial::dial(self.boost_shown, gauge, flash).moved(dial.x, dial.y)),
            ball_cam.then(|| {
                ball_cam_label(self.bindings.buttons(Action::BallCam).first().copied())
                    .moved(BALL_CAM_ORIGIN[0], stage.y - BALL_CAM_ORIGIN[1])
            }),
            self.notice.as_ref().map(|(text, width, age_s)| {
                overlays::notice(text, *width, *age_s).moved(stage.x / 2.0, 84.0)
            }),
            self.shows_controls.then(|| {
                overlays::controls(&self.bindings).moved(stage.x / 2.0, stage.y / 2.0 + 10.0)
            }),
        ];
        Node::group(NAME, parts.into_iter().flatten())
            .transformed(Affine2::from_scale(Vec2::splat(scale)))
            .moved(self.seeded.pick(Fault::HudMoved, 2.0, 0.0), 0.0)
    }
}

fn written(text: &str, size: Vec2, weight: f32, colour: Vec4) -> Node {
    Node::group(
        "text",
        figures::outlines(text, size, weight)
            .into_iter()
            .map(|stroke| Node::shape("", stroke, Fill::Solid(colour))),
    )
}

fn scoreboard(clock_s: u64, score: [u32; 2]) -> Node {
    let [half_clock, score_width, height] = SCOREBOARD;
    let colours = [0.96, 0.84].map(|alpha| rgba(0x0a0a0c, alpha));
    let plate =
        Outline::rounded(Vec2::X * -half_clock, Vec2::new(half_clock, height - 1.0), [0.0; 4]);
    let time = written(
        &format!("{}:{:02}", clock_s / 60, clock_s % 60),
        CLOCK_FIGURE.into(),
        1.7,
        Vec4::ONE,
    );
    let clock = Node::group(
        "clock",
        [
            Node::shape(
                "",
                plate,
                Fill::Radial { centre: Vec2::Y * height / 2.0, radius: half_clock, colours },
            ),
            time.moved(0.0, height / 2.0),
        ],
    );

    let team = |name, index: usize, side: f32, ink: Vec4| {
        let mirrored = |outline: Outline| outline.warped(|point| point * Vec2::new(side, 1.0));
        let plate = Outline::rounded(
            Vec2::X * half_clock,
            Vec2::new(half_clock + score_width, height),
            [0.0, 9.0, 8.0, 0.0],
        );
        let edge =
            Outline::rounded(Vec2::X * half_clock, Vec2::new(half_clock + 1.6, height), [0.0; 4]);
        let (middle, colour) = (
            Vec2::new(side * (half_clock + score_width / 2.0), height / 2.0 + 1.5),
            rgba(SCORE_COLOURS[index], 0.96),
        );
        let fill = Fill::Radial {
            centre: middle,
            radius: score_width * 0.8,
            colours: [colour.lerp(Vec4::ONE, 0.1), (colour * 0.92).with_w(0.9)],
        };
        let text = score[index].to_string();
        let size =
            Vec2::from(SCORE_FIGURE) * Vec2::new(1.0 / (text.len() as f32 * 0.7).max(1.0), 1.0);
        let figure = |alpha: f32, shift: f32| {
            written(&text, size, 2.4, ink.with_w(alpha)).moved(middle.x + shift, middle.y)
        };
        let edge = Node::shape("", mirrored(edge), Fill::Solid(Vec4::ONE.with_w(0.85)));
        Node::group(
            name,
            [
                Node::shape("", mirrored(plate), fill),
                edge,
                figure(0.3, -3.5 * side),
                figure(1.0, 0.0),
            ],
        )
    };
    Node::group(
        "",
        [
            clock,
            team("blue-score", 0, -1.0, Vec4::ONE),
            team("orange-score", 1, 1.0, rgba(0x3a0e04, 1.0)),
        ],
    )
}

/// `toggle` is the button that switches it.
fn ball_cam_label(toggle: Option<Button>) -> Node {
    let (red, ink) = (rgba(0xff3020, 0.4), rgba(0xff7d5f, 1.0));
    let halo = |radius: f32| {
        Node::shape(
            "",
            Outline::circle(radius),
            Fill::Radial { centre: Vec2::ZERO, radius, colours: [red, red.with_w(0.0)] },
        )
    };
    let words = Text::new("BALL CAM", FONT, 27.0).coloured(ink).aligned(Align::Left);
    let hint = toggle.map(|button| {
        let words = format!("PRESS {} TO TOGGLE", overlays::label(button));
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
