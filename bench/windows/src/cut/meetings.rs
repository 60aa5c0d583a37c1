//! One window for each time that two cars come together.

use super::{Cutter, NEAR_CAR_UU, Stretch, closest_uu, is_grounded};
use crate::bodies::Car;
use crate::contact::{Footing, coasted, gap_uu};
use crate::window::{Class, Window};

/// Cars that would coast this near are taken to touch, since they may have steered meanwhile.
const TOUCHING_UU: f32 = 10.0;
/// A blow parts two cars at least this much faster than they were parting.
const BLOW_UU_S: f32 = 150.0;
/// A demolition is announced within this of the blow.
const ANNOUNCED_TICKS: f32 = 20.0;

pub(super) fn cut(cutter: &mut Cutter) {
    let cars = &cutter.bodies.cars;
    for victim in 0..cars.len() {
        let end = cars[victim].packets.end_tick;
        let is_attacker = |car: &usize| {
            Some(cars[*car].player) == cars[victim].demolished_by
                && cars[*car].packets.position_at(end - 1.0).is_some()
        };
        if let Some(attacker) = cutter.contemporaries[victim].iter().copied().find(is_attacker) {
            cut_demolition(cutter, [attacker, victim], [end - ANNOUNCED_TICKS, end + 4.0]);
        }
    }
    for car in 0..cars.len() {
        for other in cutter.contemporaries[car].clone().into_iter().filter(|other| *other > car) {
            for span in encounters(&cars[car], &cars[other]) {
                cut_meeting(cutter, [car, other], span);
            }
        }
    }
}

/// The spans in which two cars are near each other.
fn encounters(car: &Car, other: &Car) -> Vec<[f32; 2]> {
    let mut spans: Vec<[f32; 2]> = Vec::new();
    for pair in car.packets.list.windows(2).filter(|pair| pair[1].is_joined) {
        let step = [pair[0].tick, pair[1].tick];
        match spans.last_mut() {
            _ if closest_uu(&car.packets, &other.packets, step) >= NEAR_CAR_UU => {}
            Some([_, end]) if *end == step[0] => *end = step[1],
            _ => spans.push(step),
        }
    }
    spans
}

/// The first tick at which two cars would touch if each coasted from its last packet, or else that of their least gap.
/// With it comes the gap.
fn meeting_tick(cars: [&Car; 2], [from, to]: [f32; 2]) -> Option<(f32, f32)> {
    let gap_at = |tick: f32| {
        let [a, b] = cars.map(|car| {
            let packet = car.packets.list[car.packets.last_by(tick)?];
            Some((
                coasted(&packet.body, tick - packet.tick, !Footing::of(&packet.body).stands()),
                car.hitbox,
            ))
        });
        Some((tick, gap_uu([a?, b?])))
    };
    let gaps: Vec<_> =
        (0..=(to - from) as u32).filter_map(|tick| gap_at(from + tick as f32)).collect();
    let least = gaps.iter().min_by(|a, b| a.1.total_cmp(&b.1));
    gaps.iter().find(|(_, gap)| *gap < TOUCHING_UU).or(least).copied()
}

/// The two cars' packets round their meeting, and their gap then.
fn packets_round(cutter: &Cutter, pair: [usize; 2], span: [f32; 2]) -> Option<([Stretch; 2], f32)> {
    let (tick, gap_uu) = meeting_tick(pair.map(|car| &cutter.bodies.cars[car]), span)?;
    let [a, b] =
        pair.map(|car| Some((car, cutter.bodies.cars[car].packets.around(tick, tick + 2.0)?)));
    Some(([a?, b?], gap_uu))
}

fn cut_demolition(cutter: &mut Cutter, pair: [usize; 2], span: [f32; 2]) -> Option<()> {
    let (cars, _) = packets_round(cutter, pair, span)?;
    let (mut window, span) = cutter.window(&cars)?;
    window.cars[1].leg.to = None;
    if cutter.bodies.cars[pair[0]].packets.list[cars[0].1[0]].is_joined
        && cutter.add_bystanders(&mut window, &pair, span)
    {
        cutter.keep(Window { class: Class::Demolition, ..window }, &cars);
    }
    Some(())
}

fn cut_meeting(cutter: &mut Cutter, pair: [usize; 2], span: [f32; 2]) -> Option<()> {
    let (cars, gap_uu) = packets_round(cutter, pair, span)?;
    let is_taken = |(car, [first, last]): &Stretch| {
        cutter.is_cut[*car].get(first + 1..=*last).is_none_or(|steps| steps.contains(&true))
    };
    let (mut window, span) = cutter.window(&cars).filter(|_| !cars.iter().any(is_taken))?;
    if !cutter.add_bystanders(&mut window, &pair, span) || window.legs().count() > 2 {
        return None;
    }
    let [a, b] = [window.cars[0].leg, window.cars[1].leg];
    let [a_to, b_to] = [a.to?, b.to?];
    let parting = (b_to.velocity - b.from.velocity) - (a_to.velocity - a.from.velocity);
    let closing = a.from.velocity - b.from.velocity;
    let is_blow = gap_uu < TOUCHING_UU && parting.dot(closing.normalize_or_zero()) > BLOW_UU_S;
    window.class = match (is_blow, window.cars.iter().all(is_grounded)) {
        (false, _) => Class::Passing,
        (true, true) => Class::Bump,
        (true, false) => Class::AirBump,
    };
    cutter.keep(window, &cars);
    Some(())
}
