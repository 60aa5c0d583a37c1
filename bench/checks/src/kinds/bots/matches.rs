//! Plays a whole match between bots with nothing drawn, and reports its result and any anomaly.

use glam::Vec3;
use soccar::sim::facts::TICKS_PER_S;
use soccar::sim::shape::facts::{
    BACK_WALL_UU, CEILING_UU, GOAL_HALF_WIDTH_UU, GOAL_HEIGHT_UU, GOAL_SECTION, SIDE_WALL_UU,
};
use soccar::sim::{Phase, Team};
use soccar::{Action, Assets, Bot, Game, Input, Mode, Setup, SetupError};

/// A car that stays within this distance for this long, while the ball is in play, is stuck.
const STUCK_WITHIN_UU: f32 = 200.0;
const STUCK_TICKS: u64 = 10 * TICKS_PER_S as u64;
const LONGEST_TICKS: u64 = 60 * 60 * TICKS_PER_S as u64;

pub struct Outcome {
    /// `None` if it never ended.
    pub first_won: Option<bool>,
    /// The goals of the first level, then of the second.
    pub goals: [u32; 2],
    /// The first thing that happened and never should, such as a stuck car.
    pub anomaly: Option<String>,
}

/// The levels change sides with each seed. `setup` gives the rules.
pub fn play(
    assets: &Assets,
    mut setup: Setup,
    levels: [Bot; 2],
    team_size: usize,
    seed: u64,
) -> Result<Outcome, SetupError> {
    let first = Team::BOTH[(seed % 2) as usize];
    setup.config.seed = seed;
    setup.config.cars[0].team = first;
    setup.config.mode =
        if setup.config.mode == Mode::FreePlay { Mode::Soccar } else { setup.config.mode };
    setup.config.fill_teams(team_size, levels[0]);
    for car in &mut setup.config.cars {
        car.bot = Some(levels[usize::from(car.team != first)]);
    }
    let mut anchors = vec![(Vec3::ZERO, 0); setup.config.cars.len()];
    let mut anomaly = None;
    let mut game = Game::new(assets, setup)?;
    while game.play().winner().is_none() && game.ticks() < LONGEST_TICKS {
        // Pressing jump skips the goal replays.
        game.input(Input::Action {
            car: 0,
            action: Action::Jump,
            value: (game.ticks() % 2) as f32,
        });
        game.tick();
        let play = game.play();
        let tick = game.ticks();
        let mut note = |what: &str, at: Vec3| {
            anomaly.get_or_insert_with(|| format!("seed {seed}, tick {tick}: {what} at {at:.0}"));
        };
        if play.has_ball() && !is_inside(play.world().ball().position) {
            note("the ball is out of the arena", play.world().ball().position);
        }
        for (car, anchor) in play.world().cars().zip(&mut anchors) {
            let at = car.body.position;
            if play.phase() != Phase::Active || at.distance(anchor.0) > STUCK_WITHIN_UU {
                *anchor = (at, tick);
            }
            if !is_inside(at) {
                note("a car is out of the arena", at);
            } else if tick - anchor.1 >= STUCK_TICKS {
                note("a car is stuck", at);
            }
        }
    }
    let play = game.play();
    if anomaly.is_none() && play.winner().is_none() {
        anomaly = Some(format!("seed {seed}: it did not end"));
    }
    Ok(Outcome {
        first_won: play.winner().map(|winner| winner == first),
        goals: [first, first.other()].map(|team| play.score()[team.index()]),
        anomaly,
    })
}

/// Whether a point is inside the pitch's box or a goal's. NaN is not.
fn is_inside(at: Vec3) -> bool {
    let goal_back_uu = GOAL_SECTION.iter().map(|[y, _]| *y).fold(0.0, f32::max);
    let boxes = [
        Vec3::new(SIDE_WALL_UU, BACK_WALL_UU, CEILING_UU),
        Vec3::new(GOAL_HALF_WIDTH_UU, goal_back_uu, GOAL_HEIGHT_UU),
    ];
    // A car's origin is near its floor, so a hard landing on any surface can press it a little through.
    const GIVE_UU: f32 = 30.0;
    at.z > -GIVE_UU && boxes.iter().any(|reach| at.abs().cmplt(*reach + GIVE_UU).all())
}
