use pitwall_harness::{cache, studio};
use soccar_render::{Quality, Renderer};

use crate::busy_match;

const SIZE: [u32; 2] = [320, 180];

#[test]
fn a_3v3_frame_takes_at_most_150_draw_calls_and_creates_nothing() {
    let assets = cache::assets();
    let mut renderer =
        Renderer::new(&studio::gpu().unwrap(), assets.pack(), Quality::default()).unwrap();
    let mut game = busy_match::kickoff_in(&assets, "stadium");
    let mut next_frame = || {
        (0..20).for_each(|_| game.tick());
        renderer.draw(&game.scene(1.0), &game.display_list(1.0, SIZE), SIZE).unwrap()
    };
    assert!(next_frame().resources_created > 0, "the first frame makes the targets");
    for cost in (0..30).map(|_| next_frame()) {
        assert!((30..=150).contains(&cost.draw_calls) && cost.resources_created == 0, "{cost:?}");
    }
}

#[test]
fn what_is_out_of_view_is_not_drawn() {
    let assets = cache::assets();
    let mut renderer = Renderer::new(&studio::gpu().unwrap(), assets.pack(), Quality::Low).unwrap();
    let mut scene = busy_match::kickoff_in(&assets, "stadium").scene(1.0);
    scene.objects.iter_mut().for_each(|object| object.casts_shadow = false);
    renderer.draw(&scene, &Default::default(), SIZE).unwrap();
    let [down_the_pitch, out_of_the_ground] = [-4900.0, 20_000.0].map(|y| {
        scene.view.eye.y = y;
        renderer.draw(&scene, &Default::default(), SIZE).unwrap().triangles
    });
    assert!(out_of_the_ground * 4 < down_the_pitch, "{out_of_the_ground} of {down_the_pitch}");
}
