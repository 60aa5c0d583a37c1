use std::collections::BTreeMap;

use glam::Vec3;
use soccar_sim::shape::{self, Part};

fn cell(point: Vec3) -> [i32; 3] {
    (point * 20.0).round().as_ivec3().to_array()
}

#[test]
fn the_surface_is_closed_and_wound_one_way() {
    let mut balance = BTreeMap::new();
    for facet in shape::surface() {
        let [a, b, c] = facet.corners.map(cell);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balance.entry((from.min(to), from.max(to))).or_insert(0) +=
                if from < to { 1 } else { -1 };
        }
    }
    balance.retain(|_, uses| *uses != 0);
    assert_eq!(balance.keys().next(), None, "{} edges have no partner", balance.len());
}

#[test]
fn facets_face_the_players() {
    for facet in shape::surface() {
        let centre = facet.corners.iter().sum::<Vec3>() / 3.0;
        let viewer = match facet.part {
            Part::GoalNet | Part::GoalFloor => Vec3::new(0.0, 5300.0_f32.copysign(centre.y), 300.0),
            _ => Vec3::new(0.0, 4800.0_f32.copysign(centre.y), 320.0),
        };
        assert!(facet.normal().dot(viewer - centre) > 0.0, "{facet:?}");
    }
}

/// The points are vertices of the game's own meshes, from sections that the generator is not given.
#[test]
fn corners_land_on_the_games_vertices() {
    let corners: Vec<_> = shape::surface().iter().flat_map(|facet| facet.corners).collect();
    let measured = [
        [4075.9, 0.0, 156.4],
        [3891.6, 0.0, 5.2],
        [3783.2, 0.0, 2007.7],
        [0.0, 4969.9, 1897.9],
        [1344.0, 5022.2, 12.6],
        [2830.8, 4863.2, 0.0],
        [3013.1, 4904.1, 1822.2],
        [3842.9, 3856.0, 5.2],
        [878.4, 5102.4, 28.1],
        [896.0, 5861.5, 357.5],
    ];
    for point in measured.map(Vec3::from) {
        let nearest = corners.iter().map(|corner| corner.distance(point)).fold(f32::MAX, f32::min);
        assert!(nearest < 0.5, "{point} is {nearest} uu from any corner");
    }
}
