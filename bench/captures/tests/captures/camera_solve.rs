use glam::{Mat3, Vec3};
use pitwall_vision::Pose;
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

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_low_camera_is_found_from_one_near_mark_and_many_far_ones(x in -300.0..300.0, y in 5200.0..5950.0, z in 100.0..400.0, turn in -12.0..12.0, fov in 85.0..110.0) {
        let truth = Pose { position: [x, y, z], rotation: [0.0, turn - 90.0, 0.0], fov }.camera([1920, 1080]);
        let spots = [[-3584, 0, 73], [3584, 0, 73], [-3072, -4096, 73], [3072, -4096, 73], [-896, -5120, 640], [896, -5120, 640], [0, 4240, 8]];
        let marks = spots.map(|spot| glam::IVec3::from(spot).as_dvec3()).map(|world| Mark { world, pixel: truth.project(world).unwrap() });
        let found = solve::camera(&marks, [1920, 1080]).unwrap();
        prop_assert!(found.position.distance(truth.position) < 5.0, "{:?}", found);
    }
}
