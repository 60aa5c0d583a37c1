use pitwall_session::render;
use soccar_render::{Quality, Renderer};
use soccar_storage::cache;

use crate::busy_match;

const SIZE: [u32; 2] = [320, 180];

#[test]
fn a_3v3_frame_takes_at_most_150_draw_calls_and_creates_nothing() {
    let assets = cache::assets();
    let mut renderer =
        Renderer::new(&render::gpu().unwrap(), assets.pack(), Quality::default()).unwrap();
    let mut game = busy_match::kickoff_in(&assets, "stadium");
    let mut next_frame = || {
        for _ in 0..20 {
            game.tick();
        }
        renderer.draw(&game.scene(1.0), &game.display_list(1.0, SIZE), SIZE).unwrap()
    };
    assert!(next_frame().resources_created > 0, "the first frame makes the targets");
    for cost in (0..30).map(|_| next_frame()) {
        assert!((30..=150).contains(&cost.draw_calls) && cost.resources_created == 0, "{cost:?}");
    }
}

#[test]
fn on_demand_draws_the_same_frame_and_a_broken_material_fails_only_the_frame_that_shows_it() {
    let assets = cache::assets();
    let gpu = render::gpu().unwrap();
    let game = busy_match::kickoff_in(&assets, "stadium");
    let scene = game.scene(1.0);
    let interface = game.display_list(1.0, SIZE);
    let [mut ahead, mut lazy] = [Renderer::new, Renderer::on_demand]
        .map(|start| start(&gpu, assets.pack(), Quality::Low).unwrap());
    let whole = ahead.capture(&scene, &interface, SIZE).unwrap();
    assert!(lazy.capture_pixels(&scene, &interface, SIZE).unwrap() == whole.rgba);
    assert!(lazy.capture(&scene, &interface, SIZE).unwrap().owners == whole.owners);

    let mut pack = assets.pack().clone();
    let ball = scene.objects.iter().find(|object| object.name == "ball").unwrap();
    let id = pack.meshes[&*ball.mesh].sections[0].material.clone();
    let broken = toml::from_str("shading.program.source = 'fn'").unwrap();
    pack.materials.insert(id.clone(), std::sync::Arc::new(broken));
    assert!(Renderer::new(&gpu, &pack, Quality::Low).is_err());
    let mut lazy = Renderer::on_demand(&gpu, &pack, Quality::Low).unwrap();
    assert!(lazy.draw(&Default::default(), &interface, SIZE).is_ok());
    let refusal = lazy.draw(&scene, &interface, SIZE).unwrap_err().to_string();
    assert!(refusal.starts_with(&format!("material `{id}` does not compile")), "{refusal}");
}

#[test]
fn what_is_out_of_view_is_not_drawn() {
    let assets = cache::assets();
    let mut renderer = Renderer::new(&render::gpu().unwrap(), assets.pack(), Quality::Low).unwrap();
    let mut scene = busy_match::kickoff_in(&assets, "stadium").scene(1.0);
    for object in &mut scene.objects {
        object.casts_shadow = false;
    }
    renderer.draw(&scene, &Default::default(), SIZE).unwrap();
    let [down_the_pitch, out_of_the_ground] = [-4900.0, 20_000.0].map(|y| {
        scene.view.eye.y = y;
        renderer.draw(&scene, &Default::default(), SIZE).unwrap().triangles
    });
    assert!(out_of_the_ground * 4 < down_the_pitch, "{out_of_the_ground} of {down_the_pitch}");
}
