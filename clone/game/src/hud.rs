//! The clock, the score, the boost dial and the ball cam's label.

use glam::{Affine2, Vec2, Vec4};
use soccar_art::ids::FONT;
use soccar_sim::{Play, TICK_S, World};
use soccar_ui::{Align, Fill, Node, Outline, Text, rgba};

use crate::faults::{Fault, Seeded};
use crate::game::PLAYER;

pub(crate) const NAME: &str = "hud";
const BOOST_METER: &str = "github.com/lewistardif/RocketLeagueMinecraft, boost_meter.rs";

soccar_facts::ledger! {
    area "hud";
    /// The stage that the HUD is laid out on. It is scaled to fit, and each part keeps to its edge.
    STAGE: [f32; 2] = [1120.0, 720.0], Likely, BOOST_METER;
    /// The middle of the boost dial on that stage.
    BOOST_ORIGIN: [f32; 2] = [1010.0, 610.0], Likely, BOOST_METER;
    /// The time that the boost figure takes to reach a new amount.
    BOOST_EASE_S: f32 = 0.2, Likely, BOOST_METER;
    /// Above this amount the dial turns red.
    BOOST_RED_ABOVE: f32 = 80.0, Likely, BOOST_METER;
    /// The dial's amber and its red, as 0xRRGGBB.
    BOOST_COLOURS: [u32; 2] = [0xff9343, 0xff4040], Likely, BOOST_METER;
    /// Blue and orange in the interface, as 0xRRGGBB.
    TEAM_COLOURS: [u32; 2] = [0x1873ff, 0xc26418], Likely, "public samples that imitate the game's Stats API";
    /// Half the width of the clock, the width of a score, and their height, on the stage.
    SCOREBOARD: [f32; 3] = [65.0, 54.0, 57.0], StandIn, "set by eye beside real frames";
}

#[derive(Clone)]
pub(crate) struct Hud {
    boost_shown: f32,
    /// The amount being eased to, and the time left to reach it.
    boost_target: (f32, f32),
    seeded: Seeded,
}

impl Hud {
    pub fn new(world: &World, seeded: Seeded) -> Self {
        let boost = world.car(PLAYER).boost;
        Self { boost_shown: boost, boost_target: (boost, 0.0), seeded }
    }

    pub fn advance(&mut self, play: &Play) {
        let boost = play.world().car(PLAYER).boost;
        let (target, left_s) = self.boost_target;
        // Draining is shown as it happens; only a gain starts a new ease.
        let left_s = if boost > target { BOOST_EASE_S } else { left_s };
        self.boost_shown += (boost - self.boost_shown) * TICK_S / left_s.max(TICK_S);
        self.boost_target = (boost, left_s - TICK_S);
    }

    pub fn display_list(&self, play: &Play, ball_cam: bool, [width, height]: [u32; 2]) -> Node {
        let frame = Vec2::new(width as f32, height as f32);
        let scale = (frame / Vec2::from(STAGE)).min_element();
        let stage = frame / scale;
        let dial = stage - (Vec2::from(STAGE) - Vec2::from(BOOST_ORIGIN));
        let clock_s = play.clock_s() + self.seeded.pick(Fault::ClockAhead, 1, 0);
        let parts = [
            Some(scoreboard(clock_s, play.score()).moved(stage.x / 2.0, 0.0)),
            Some(boost_dial(self.boost_shown).moved(dial.x, dial.y)),
            ball_cam.then(|| ball_cam_label().moved(50.0, stage.y - 48.0)),
        ];
        Node::group(NAME, parts.into_iter().flatten())
            .transformed(Affine2::from_scale(Vec2::splat(scale)))
            .moved(self.seeded.pick(Fault::HudMoved, 2.0, 0.0), 0.0)
    }
}

fn scoreboard(clock_s: u64, score: [u32; 2]) -> Node {
    let [half_clock, score_width, height] = SCOREBOARD;
    let plate = |name, [left, right]: [f32; 2], radii, colours, text: String, size| {
        let outline = Outline::rounded(Vec2::new(left, 0.0), Vec2::new(right, height), radii);
        let fill = Fill::Linear { from: Vec2::ZERO, to: Vec2::Y * height, colours };
        let figure = Node::text("text", Text::new(text, FONT, size))
            .moved(left.midpoint(right), height / 2.0);
        Node::group(name, [Node::shape("", outline, fill), figure])
    };
    let team = |index: usize| [0.8, 1.0].map(|alpha| rgba(TEAM_COLOURS[index], alpha));
    let clock = format!("{}:{:02}", clock_s / 60, clock_s % 60);
    let edge = half_clock + score_width;
    Node::group(
        "",
        [
            plate(
                "clock",
                [-half_clock, half_clock],
                [0.0; 4],
                [0.7, 0.85].map(|alpha| rgba(0x05070c, alpha)),
                clock,
                36.0,
            ),
            plate(
                "blue-score",
                [-edge, -half_clock],
                [0.0, 0.0, 0.0, 10.0],
                team(0),
                score[0].to_string(),
                42.0,
            ),
            plate(
                "orange-score",
                [half_clock, edge],
                [0.0, 0.0, 10.0, 0.0],
                team(1),
                score[1].to_string(),
                42.0,
            ),
        ],
    )
}

fn boost_dial(boost: f32) -> Node {
    const SEGMENTS: u8 = 40;
    const START_DEG: f32 = 95.0;
    const SWEEP_DEG: f32 = 220.0;
    let colour = rgba(BOOST_COLOURS[usize::from(boost > BOOST_RED_ABOVE)], 1.0);
    let colours = [(colour * 0.3).with_w(0.9), rgba(0x05070c, 0.55)];
    let face = Node::shape(
        "",
        Outline::circle(80.0),
        Fill::Radial { centre: Vec2::ZERO, radius: 80.0, colours },
    );
    let segment = |index: u8| {
        let (share, step) =
            (f32::from(index) / f32::from(SEGMENTS), SWEEP_DEG / f32::from(SEGMENTS));
        let from = START_DEG + SWEEP_DEG * share;
        let fill = if boost > share * 100.0 { colour } else { Vec4::ONE.with_w(0.14) };
        Node::shape(
            "gauge",
            Outline::sector(63.0, 76.0, from, from + step * 0.72),
            Fill::Solid(fill),
        )
    };
    let figure = Node::text(
        "text",
        Text::new(format!("{}", boost as u32), FONT, 56.0).coloured(colour.lerp(Vec4::ONE, 0.25)),
    );
    Node::group("boost", [face].into_iter().chain((0..SEGMENTS).map(segment)).chain([figure]))
}

fn ball_cam_label() -> Node {
    let red = rgba(0xff5a47, 1.0);
    let words = Text::new("BALL CAM", FONT, 27.0).coloured(red).aligned(Align::Left);
    Node::group(
        "ball-cam",
        [
            Node::shape("", Outline::circle(7.0), Fill::Solid(red)),
            Node::text("", words).moved(13.0, 0.0),
        ],
    )
}
