use glam::{Mat3, Vec3};
use pitwall_vision::solve::{self, Mark};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use soccar::content::View;
use soccar::sim::Rotator;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 12, failure_persistence: None, ..Default::default() })]

    /// The marks are made by the renderer's projection, which shares no code with the solver's.
    #[test]
    fn the_camera_is_found_from_points_on_the_floor(yaw in -180.0_f32..180.0, height in 150.0_f32..1800.0, fov_deg in 70.0_f32..110.0, roll in -8.0_f32..8.0) {
        let heading = Rotator::new(0.0, yaw, 0.0).to_quat();
        let eye = heading * Vec3::new(-3500.0, 300.0, height);
        let rotation = Rotator::new(-height / 80.0, yaw, roll);
        let clip_from_world = View { eye, axes: Mat3::from_quat(rotation.to_quat()), fov_deg }.clip_from_world(16.0 / 9.0);
        let spots = [[-2000, 500], [-1500, -700], [0, 0], [500, 1900], [900, -2200], [2500, 800], [3000, -900], [-900, 1100]];
        let mark = |[x, y]: [i16; 2]| {
            let world = heading * Vec3::new(x.into(), y.into(), 0.0);
            let clip = clip_from_world.project_point3(world).as_dvec3();
            Mark { world: world.as_dvec3(), pixel: [(clip.x + 1.0) * 960.0, (1.0 - clip.y) * 540.0].into() }
        };
        let marks = spots.map(mark);
        let found = solve::camera(&marks[..6], [1920, 1080]).unwrap();
        prop_assert!(solve::rms_px(&marks[6..], &found) < 0.1 && (found.pose().fov - f64::from(fov_deg)).abs() < 0.1, "{:?}", found);
        prop_assert!(found.position.distance(eye.as_dvec3()) < 5.0, "{:?}", found);
        prop_assert!(solve::camera(&marks[..3], [1920, 1080]).is_none());
    }
}
