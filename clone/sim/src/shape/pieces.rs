//! The arena as bodies meet it: sixteen pieces, cut into triangles as the game's are. The solver averages a ball's
//! contacts with every triangle in reach, so seams and diagonals change a bounce even on a flat wall.
//!
//! The pieces run on behind each other, and behind the solver's floor, ceiling and side walls, so that no body meets an
//! open edge.

use std::f32::consts::FRAC_PI_4;

use glam::{DVec3, Vec2, Vec3};

use super::facts::*;
use super::goal::{self, MOUTH_Y_UU};
use super::walls::{self, Station, WALL_TOP_UU};
use super::{Facet, Facets, Part, mirrored, quarter_round};

/// A row of points. Two rows bound a strip.
type Row = Vec<Vec3>;

/// In the order in which the game's solver meets them.
pub(crate) fn collision_pieces() -> Vec<Vec<Facet>> {
    let [side_ramp, side_ceiling] = side_wall();
    let quarters = [corner(), end_wall(), side_ramp, side_ceiling].map(|piece| mirrored(&piece));
    let order = [
        (0, &[3, 2, 0, 1][..]),
        (1, &[0, 1, 2, 3]),
        (3, &[3, 0]),
        (2, &[0, 3, 1, 2]),
        (3, &[2, 1]),
    ];
    order
        .into_iter()
        .flat_map(|(piece, mirrors)| {
            mirrors
                .iter()
                .map(|mirror| sorted(quarters[piece][*mirror].clone()))
                .collect::<Vec<_>>()
        })
        .collect()
}

/// The solver keeps four contacts with a piece, so the order of the triangles matters where a ball meets more. The
/// game's are sorted by this rule, down to groups of eight. Their order within a group follows no rule that is known.
fn sorted(facets: Vec<Facet>) -> Vec<Facet> {
    const GROUP: usize = 8;
    let middle = |facet: &Facet| facet.corners.iter().sum::<Vec3>().as_dvec3() / 3.0;
    let mean = facets.iter().map(middle).sum::<DVec3>() / facets.len() as f64;
    let spread: DVec3 =
        facets.iter().map(|facet| (middle(facet) - mean) * (middle(facet) - mean)).sum();
    let axis = spread.max_position();
    let (above, below): (Vec<_>, Vec<_>) =
        facets.iter().partition(|facet| middle(facet)[axis] > mean[axis]);
    if facets.len() <= GROUP || above.is_empty() || below.is_empty() {
        return facets;
    }
    [sorted(above), sorted(below)].concat()
}

/// Fills each strip with triangles, as its bits say.
fn cut(strips: &[[Row; 2]], cuts: &[u64]) -> Vec<Facet> {
    debug_assert_eq!(strips.len(), cuts.len());
    let mut facets = Facets::default();
    for ([from, to], bits) in strips.iter().zip(cuts) {
        let (mut from, mut to) = (&from[..], &to[..]);
        for bit in 0..from.len() + to.len() - 2 {
            if bits >> bit & 1 == 1 {
                facets.triangle([from[0], to[0], to[1]], Part::Wall);
                to = &to[1..];
            } else {
                facets.triangle([from[0], to[0], from[1]], Part::Wall);
                from = &from[1..];
            }
        }
    }
    facets.0
}

fn between(rows: impl IntoIterator<Item = Row>) -> Vec<[Row; 2]> {
    let rows: Vec<_> = rows.into_iter().collect();
    rows.windows(2).map(|pair| [pair[0].clone(), pair[1].clone()]).collect()
}

/// Where a profile's first facet would come to, if it were this much longer.
fn beyond(tip: Vec3, next: Vec3, length_uu: f32) -> Vec3 {
    tip + (tip - next).normalize() * length_uu
}

fn run_on(mut profile: Row, length_uu: f32) -> Row {
    let last = profile.len() - 1;
    profile[last] = beyond(profile[last], profile[last - 1], length_uu);
    profile
}

/// With one more point, under the floor.
fn sunken(ramp: &[Vec3], length_uu: f32) -> Row {
    [&[beyond(ramp[0], ramp[1], length_uu)], ramp].concat()
}

fn corner() -> Vec<Facet> {
    let stations = walls::corner_stations();
    let last = stations.len() - 1;
    let profile = |index: usize| {
        let mut station = stations[index];
        // Where two panels meet at an angle, the step in is longer than the radius.
        if (1..last).contains(&index) {
            let panel = (stations[index + 1].wall - station.wall).normalize();
            let is_flat = (station.inward.x - station.inward.y).abs() < 1e-3;
            station.inward /= if is_flat { 1.0 } else { station.inward.perp_dot(panel).abs() };
        }
        let mut ramp = station.ramp();
        for (point, foot) in ramp.iter_mut().zip(CORNER_LAST_FEET).filter(|_| index == last) {
            *point = Vec2::from(foot).extend(point.z);
        }
        let leaning = if index == 0 {
            Station { inward: CORNER_END_LEANS[0].into(), ..station }
        } else {
            station
        };
        [
            &sunken(&ramp, SUNKEN_UU)[..],
            &station.wall()[1..],
            &run_on(leaning.crown(), CORNER_RUN_ON_UU)[1..],
        ]
        .concat()
    };
    cut(&between((0..=last).map(profile)), &CORNER_CUTS)
}

/// Its ramp, and its ceiling's curve.
fn side_wall() -> [Vec<Facet>; 2] {
    let ramps = SIDE_STATIONS
        .map(|y| run_on(sunken(&walls::on_side_wall(y).ramp(), SUNKEN_UU), SIDE_RUN_ONS_UU[0]));
    let crowns = [SIDE_STATIONS[0], 0.0].map(|y| {
        let mut crown = run_on(walls::on_side_wall(y).crown(), SIDE_RUN_ONS_UU[1]);
        crown[0] = beyond(crown[0], crown[1], SIDE_RUN_ONS_UU[1]);
        crown
    });
    let (ramp_cuts, crown_cuts) = SIDE_CUTS.split_at(SIDE_STATIONS.len() - 1);
    [cut(&between(ramps), ramp_cuts), cut(&between(crowns), crown_cuts)]
}

fn end_wall() -> Vec<Facet> {
    [cut(&back_wall(), &BACK_WALL_CUTS), cut(&post(), &POST_CUTS), cut(&net(), &NET_CUTS)].concat()
}

/// A ramp of the end wall has no seam at the floor.
fn seamless_ramp(station: Station) -> Row {
    let mut ramp =
        sunken(&station.ramp(), station.floor_radius * END_RUN_ON * station.inward.length());
    ramp.remove(1);
    ramp
}

/// The mouth's outline, with the net's seams in its crossbar.
fn mouth(margin: f32, y: f32) -> Row {
    let mut arch = goal::arch(margin, y);
    arch.splice(1..1, BACK_WALL_SEAMS[1..3].iter().map(|x| arch[0].with_x(*x)).collect::<Row>());
    arch
}

fn back_wall() -> Vec<[Row; 2]> {
    let on_wall = |z: f32| move |x: f32| Vec3::new(x, BACK_WALL_UU, z);
    let ramps = BACK_WALL_STATIONS.map(|station| seamless_ramp(walls::on_back_wall(station)));
    let ramp_tops = ramps.iter().map(|ramp| ramp[FILLET_FACETS]).collect();
    let mut arch = mouth(GOAL_CHAMFER_UU, BACK_WALL_UU);
    let post_top = arch.split_off(arch.len() - 1);
    let low_seam: Row = BACK_WALL_LOW_SEAM.map(on_wall(WALL_SEAMS[0])).into();
    let upper = BACK_WALL_SEAMS.map(|x| {
        let wall = WALL_SEAMS[1..].iter().map(|z| on_wall(*z)(x));
        wall.chain(run_on(
            walls::on_back_wall([x, WALL_TOP_UU]).crown(),
            CEILING_FILLET_UU * END_RUN_ON,
        ))
        .collect()
    });
    let rows = [
        [[&post_top[..], &low_seam].concat(), ramp_tops],
        [vec![arch[arch.len() - 1], low_seam[0]], post_top],
        [BACK_WALL_SEAMS.map(on_wall(WALL_SEAMS[1])).into(), [arch, low_seam].concat()],
    ];
    [between(ramps), rows.into(), between(upper)].concat()
}

/// The ramp round its foot, in rings that have fewer facets as they rise, and the frame's chamfer.
fn post() -> Vec<[Row; 2]> {
    let mitred = |(index, station): (usize, Station)| {
        let half_turn =
            if index % FILLET_FACETS == 0 { 0.0 } else { FRAC_PI_4 / FILLET_FACETS as f32 };
        Station { inward: station.inward / libm::cosf(half_turn), ..station }
    };
    let ramps: Vec<_> =
        goal::post_stations().into_iter().enumerate().map(mitred).map(seamless_ramp).collect();
    let ring = |(level, facets): (usize, usize)| {
        ramps.iter().step_by(FILLET_FACETS / facets).map(|ramp| ramp[level]).collect()
    };
    let mut rings: Vec<Row> = POST_RINGS.into_iter().enumerate().map(ring).collect();
    // The goal's own ramp has a seam at the floor.
    rings[0].insert(0, goal::post_stations()[0].ramp()[0]);
    rings.reverse();
    let [inner, outer] =
        [mouth(0.0, MOUTH_Y_UU), mouth(GOAL_CHAMFER_UU, BACK_WALL_UU)].map(|mut edge| {
            edge.push(edge[edge.len() - 1].with_z(GOAL_FILLET_UU));
            edge
        });
    [between(rings), vec![[outer, inner]]].concat()
}

fn net() -> Vec<[Row; 2]> {
    let rib = |(middle, side): ([f32; 2], [f32; 2])| -> Row {
        let point = |x: f32, share: f32| {
            Vec3::new(x, middle[0], middle[1]).lerp(Vec3::new(x, side[0], side[1]), share)
        };
        let edge = quarter_round()
            .map(|arc| point(goal::FLAT_HALF_WIDTH_UU + GOAL_FILLET_UU * arc.y, 1.0 - arc.x));
        BACK_WALL_SEAMS[..3].iter().map(|x| point(*x, 0.0)).chain(edge).collect()
    };
    let ribs: Vec<_> = GOAL_SECTION.into_iter().zip(GOAL_SIDE).map(rib).collect();
    let side: Row = ribs.iter().map(|rib| rib[rib.len() - 1]).collect();
    let mut strips: Vec<_> = between(ribs).into_iter().map(|[near, far]| [far, near]).collect();
    // The goal's level floor is the solver's.
    for rib in &mut strips[0] {
        rib.drain(..3);
    }
    let (lower, upper) = side.split_at(GOAL_SIDE.len() / 2 + 2);
    strips.push([lower.to_vec(), upper.iter().rev().copied().collect()]);
    strips
}
