//! Where to be when not going for the ball.

use glam::Vec3;
use soccar_sim::shape::facts::BACK_WALL_UU;
use soccar_sim::{Car, Controls, Forecast, Pad, World};

use super::handling;
use super::skill::Skill;
use super::strike::Strike;

/// An opponent will be there well before, and the car is its team's last.
pub(super) fn is_beaten(
    car: &Car,
    strike: &Strike,
    skill: Skill,
    world: &World,
    forecast: &Forecast,
) -> bool {
    let depth = |car: &Car| car.body.position.y * car.team.attack();
    let is_last = world.cars().all(|mate| mate.team != car.team || depth(&mate) >= depth(car));
    let theirs = world
        .cars()
        .filter(|other| other.team != car.team && !other.demolished)
        .filter_map(|other| Strike::soonest(&other, skill, world, forecast, false));
    skill.seeks_boost
        && is_last
        && strike.ball.y * car.team.attack() > -3000.0
        && theirs
            .map(|theirs| theirs.ticks_left)
            .min()
            .is_some_and(|ticks| ticks + 50 < strike.ticks_left)
}

/// The ball is far off and no threat, and the car would arrive with nothing to hit it with.
pub(super) fn had_better_refuel(car: &Car, strike: &Strike, skill: Skill) -> bool {
    skill.seeks_boost && car.boost < 20.0 && strike.ticks_left > 340
}

/// `rank` is how many team-mates are nearer to the ball. Returns a place, and whether to stop there.
pub(super) fn choose(
    car: &Car,
    rank: usize,
    in_danger: bool,
    skill: Skill,
    world: &World,
    forecast: &Forecast,
) -> (Vec3, bool) {
    let (side, position) = (car.team.attack(), car.body.position);
    let ball = forecast.path().get(100).map_or(world.ball().position, |ball| ball.position);
    let goal = Vec3::new(0.0, -BACK_WALL_UU * side, 17.0);
    let to_goal = (goal - ball).with_z(0.0);
    let behind_uu = [2000.0, 2700.0, 4800.0, 6500.0][rank.min(3)];
    let target = if in_danger || to_goal.length() < behind_uu + 400.0 {
        // The far post, with the whole goal ahead, and each a little further out.
        goal + Vec3::new(
            -(450.0 + 350.0 * rank as f32).copysign(ball.x),
            (150.0 + 250.0 * rank as f32) * side,
            0.0,
        )
    } else {
        (ball + to_goal.normalize() * behind_uu)
            * Vec3::new(if rank == 0 { 1.0 } else { 0.55 }, 1.0, 0.0)
    };

    let detour = |pad: &Pad| {
        position.distance(pad.position) + pad.position.distance(target) - position.distance(target)
            + handling::bearing(car, pad.position).abs() * 250.0
    };
    let is_safe = ball.y * side > -1300.0 || rank > 0;
    let worth_uu = |pad: &Pad| match pad.large {
        true if car.boost < 45.0 && is_safe && (pad.position.y - ball.y) * side < 1000.0 => {
            3600.0 - 25.0 * car.boost
        }
        _ => (90.0 - car.boost) * 5.0,
    };
    let pads = world.pads().filter(|pad| {
        skill.seeks_boost
            && !in_danger
            && pad.returns_in_s < position.distance(pad.position) / 2300.0
            && detour(pad) < worth_uu(pad)
    });
    let cost = |pad: &Pad| position.distance(pad.position) + detour(pad) - worth_uu(pad);
    match pads.min_by(|a, b| cost(a).total_cmp(&cost(b))) {
        Some(pad) => (pad.position.with_z(17.0), false),
        None => (target, true),
    }
}

pub(super) fn go(car: &Car, mut target: Vec3, stops: bool, skill: Skill, ball: Vec3) -> Controls {
    let (position, distance) =
        (car.body.position, (target - car.body.position).truncate().length());
    if stops && distance < 450.0 && position.z < 60.0 {
        // There, it turns to face the play.
        return handling::drive(
            car,
            ball,
            if handling::bearing(car, ball).abs() > 0.4 { 380.0 } else { 0.0 },
        );
    }
    // It goes round the ball, not through it and into its own goal.
    let (way, to_ball) =
        ((target - position).truncate().normalize_or_zero(), (ball - position).truncate());
    if ball.z < 250.0
        && (0.0..distance.min(1200.0)).contains(&to_ball.dot(way))
        && way.perp_dot(to_ball).abs() < 260.0
    {
        target = ball - (way.perp() * 350.0_f32.copysign(way.perp_dot(to_ball))).extend(ball.z);
    }
    let is_upfield = (position.y - ball.y) * car.team.attack() > -700.0;
    let top = if is_upfield || car.boost > 80.0 {
        skill.top_speed_uu_s
    } else {
        skill.top_speed_uu_s.min(handling::CRUISE_UU_S)
    };
    handling::drive(car, target, if stops { top.min(distance * 1.4) } else { top })
}
