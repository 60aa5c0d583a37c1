//! The built-in arenas, and those that packs add.

use std::collections::BTreeSet;
use std::sync::Arc;

use pitwall_session::render;
use proptest::prelude::*;
use soccar::content::{Pack, Shading};
use soccar::{Assets, Game, Playback, Setup, SubjectKind, Viewing};
use soccar_render::{Quality, Renderer};
use soccar_storage::cache;

use crate::arena_picture::{self, game_in};
use crate::busy_match;

const QUARRY: &str = r##"
maps = ["Paname_Dusk_P", "park_p"]
ambience."ambience/wind" = -30
light.sun = { from = [1, 1, 2], colour = "#ffe0c0 * 1.5" }
shapes.heap = [{ use = "boulder", scale = 3 }]

[scenery.rocks]
parts = [
    { use = "heap", around = { count = 12, round = 9000 } },
    { material = "brick", tint = ["#a06040", "#806040"], block = [900, 900, 3000], at = [0, 8000, 0], mirror = "y" },
]
"##;

fn with_files(manifest: &str, design: &str) -> Result<Assets, String> {
    let pack = Pack::load(|path| {
        Ok(if path == "pack.toml" { format!("format = 1\n{manifest}") } else { design.into() }
            .into())
    });
    pack.and_then(|pack| cache::assets().with_pack(pack)).map_err(|error| error.to_string())
}

fn with_quarry(design: &str) -> Result<Assets, String> {
    with_files("arenas.quarry = 'quarry.toml'", design)
}

fn renderer(assets: &Assets) -> Renderer {
    Renderer::new(&render::gpu().unwrap(), assets.pack(), Quality::default()).unwrap()
}

#[test]
fn each_keeps_to_150_draw_calls_looks_like_its_thumbnail_and_is_let_go_when_left() {
    const SIZE: [u32; 2] = [160, 90];
    let assets = cache::assets().with_pack(Pack::default()).unwrap();
    let mut renderer = renderer(&assets);
    for id in Assets::arena_rotation() {
        let mut game = busy_match::kickoff_in(&assets, id);
        let level = Arc::downgrade(&game.scene(1.0).level);
        for frame in 0..6 {
            let cost =
                renderer.draw(&game.scene(1.0), &game.display_list(1.0, SIZE), SIZE).unwrap();
            let is_settled = cost.draw_calls <= 150 && cost.resources_created == 0;
            assert!(frame == 0 || is_settled, "{id}: {cost:?}");
            for _ in 0..80 {
                game.tick();
            }
        }
        let kept = &assets.pack().textures[assets.pack().levels[id].thumbnail.as_ref().expect(id)];
        let drawn = arena_picture::draw(&mut renderer, &assets, id, [kept.width, kept.height]);
        let pairs = kept
            .rgba
            .chunks(4)
            .zip(drawn.pixels())
            .flat_map(|(kept, drawn)| kept.iter().zip(drawn.0));
        let off = pairs.map(|(kept, drawn)| f64::from(kept.abs_diff(drawn))).sum::<f64>()
            / drawn.len() as f64;
        assert!(off < 7.0, "{id} is {off:.1} from its thumbnail: run the `arena_pictures` example");
        assert!(renderer.levels_held() <= 2, "the default arena, and this one");
        drop(game);
        assert_eq!(level.upgrade().is_some(), id == "stadium", "{id}");
    }
}

#[test]
fn matchmaking_has_them_all_and_never_one_venue_twice_running() {
    let assets = cache::assets();
    let rotation = Assets::arena_rotation();
    let listed =
        soccar::subjects(&assets).into_iter().filter(|each| each.kind == SubjectKind::Arena);
    let listed: BTreeSet<_> =
        listed.map(|each| each.id).filter(|id| !id.starts_with("court/")).collect();
    assert_eq!(listed, rotation.iter().map(|id| id.to_string()).collect());
    let venues: Vec<_> = rotation.iter().map(|id| id.split('-').next().unwrap()).collect();
    assert!(rotation.len() >= 18 && venues.iter().collect::<BTreeSet<_>>().len() >= 9);
    assert!(
        (0..venues.len()).all(|at| venues[at] != venues[(at + 1) % venues.len()]),
        "{rotation:?}"
    );
}

#[test]
fn every_map_has_one_arena_and_a_replay_is_shown_there() {
    let assets = cache::assets();
    let claimed = assets.pack().levels.values().flat_map(|level| &level.maps);
    let mut claimed: Vec<_> = claimed.map(|code| code.to_lowercase()).collect();
    claimed.sort();
    let standard: Vec<_> = soccar::replay::facts::STANDARD_MAPS.split(' ').collect();
    assert_eq!((claimed.len(), claimed.join(" ")), (53, standard.join(" ")));
    for (map, arena) in [
        ("EUROSTADIUM_RAINY_P", "kingsmoor-storm"),
        ("Park_Autumn_P", "linden-park"),
        ("NeoTokyo_P", "neon-quarter"),
        ("red-mesa", "red-mesa"),
        ("Paname_Dusk_P", "stadium"),
        ("", "stadium"),
    ] {
        assert_eq!(assets.arena_for(map), arena, "{map}");
    }
    let mut replay = soccar::replay::Replay::default();
    replay.map = Some("Underwater_P".into());
    let mut setup = Setup::default();
    setup.config.replay = Some(Viewing::of("dive"));
    let game = Game::new(&assets.with_replay("dive", Playback::new(replay)), setup).unwrap();
    assert!(game.scene(1.0).level.placements.iter().any(|each| each.name == "reefs"));
}

#[test]
fn a_pack_adds_an_arena_and_takes_a_map_from_ours() {
    let saved = format!("\u{feff}{}", QUARRY.replace('\n', "\r\n"));
    let assets = with_quarry(&saved).unwrap();
    assert_eq!(["Park_P", "Woods_P"].map(|map| assets.arena_for(map)), ["quarry", "linden-park"]);
    let mut game = game_in(&assets, "Quarry");
    game.tick();
    assert!(game.cues().sounds().any(|id| id == "ambience/wind"));
    let frame =
        renderer(&assets).capture(&game.scene(1.0), &Default::default(), [160, 90]).unwrap();
    let seen: BTreeSet<_> =
        frame.owners.pixels.iter().map(|id| &*frame.owners.names[*id as usize]).collect();
    assert!(seen.is_superset(&["pitch", "rocks", "sky", "car"].into()), "{seen:?}");
}

#[test]
fn a_variant_changes_only_what_it_states_and_a_packs_entries_replace_an_arenas_own() {
    let design = "extends = 'linden-park'\nwithout = ['scenery.woods']\nfog.density_per_uu = 1e-4";
    let manifest =
        "arenas.misty = 'a'\nmaterials.'linden-park/leaves'.shading.recipe.colour = [1, 0, 0]";
    let assets = with_files(manifest, design).unwrap();
    let [park, misty] = ["linden-park", "misty"].map(|id| assets.level(id).unwrap());
    let names = |level: &soccar::content::Level| {
        level.placements.iter().map(|each| each.name.clone()).collect::<BTreeSet<_>>()
    };
    assert_eq!(&names(&park) - &names(&misty), ["woods".into()].into());
    assert_eq!((misty.fog.density_per_uu, misty.fog.colour), (1e-4, park.fog.colour));
    assert!(misty.maps.is_empty() && misty.thumbnail.is_none());
    assert!(!park.own.materials.contains_key("linden-park/leaves"));
    assert!(matches!(misty.own.materials["misty/leaves"].shading, Shading::Program(_)));
}

#[test]
fn refusals_name_the_file_the_place_and_the_cause() {
    for (from, to, cause) in [
        (
            "\"boulder\"",
            "\"bolder\"",
            "scenery.rocks: part 1: shape `heap`: part 1: there is no shape `bolder`; did you mean `boulder`?",
        ),
        ("\"boulder\"", "\"heap\"", "none may use itself"),
        ("\"brick\"", "\"bricks\"", "part 2: there is no material `bricks`; did you mean `brick`?"),
        ("material = \"brick\", ", "", "it needs a `material`"),
        ("block =", "ball = 3, block =", "this has block and ball"),
        ("block =", "sides = 5, block =", "`sides` does nothing to a `block`"),
        ("block =", "blok =", "line 10"),
        ("[900, 900, 3000]", "[0, 0, 0]", "no size"),
        ("[900, 900, 3000]", "[900, 900, nan]", "must be a finite number"),
        ("[0, 8000, 0]", "[0, 8e6, 0]", "reaches further than"),
        ("#a06040", "#a0604", "is not a colour"),
        ("count = 12", "count = 0", "from 1 to 5000 copies"),
        ("scale = 3", "row = { count = 5000, step = [1, 0, 0] }", "at most 400000 triangles"),
        ("ambience/wind", "ambience/gale", "there is no sound `ambience/gale`"),
        ("[1, 1, 2]", "[0, 0, 0]", "direction cannot be zero"),
        ("maps", "extends = 'quarry'\nmaps", "`quarry` extends itself"),
        ("maps", "extends = 'kingsmore'\nmaps", "did you mean `kingsmoor`?"),
        ("maps", "without = ['scenery.trees']\nmaps", "does not inherit"),
        ("maps", "without = ['scenery.skye']\nmaps", "did you mean `scenery.sky`?"),
        ("maps", "materials.pich.metallic = 1\nmaps", "no part uses it; did you mean `pitch`?"),
        ("maps", "climate.wet = 5\nmaps", "quarry.toml: the climate's"),
        ("maps", "light.third = 1\nmaps", "unknown field `third`"),
        (
            "maps",
            "materials.brick.shader = 'marble'\nmaps",
            "materials.brick: there is no shader `marble`",
        ),
        (
            "maps",
            "materials.brick.reads_depth = true\nmaps",
            "only what is translucent or additive",
        ),
        ("maps", "materials.brick.shader = 'water'\nmaps", "needs `reads_depth = true`"),
        ("maps", "materials.brick.blend = 'multiply'\nmaps", "unknown variant `multiply`"),
        ("maps", "weather.hail.material = 'ice'\nmaps", "weather.hail: there is no material `ice`"),
    ] {
        let refusal = with_quarry(&QUARRY.replacen(from, to, 1)).expect_err(to);
        assert!(refusal.starts_with("quarry.toml: ") && refusal.contains(cause), "{to}: {refusal}");
    }
    assert!(with_files("arenas.Stadium = 'a'", "").err().unwrap().contains("only in case"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_shape_of_any_figures_is_refused_or_has_only_finite_vertices(
        shape in prop::sample::select(vec![
            "block = [@, @, @], taper = [@, @]",
            "ball = @, rough = @",
            "lathe = [[@, @], [@, @], [@, @]], curved = true",
            "tube = [[@, @, @], [@, @, @]], radius = @",
            "truss = [[@, @, @], [@, @, @]], radius = @",
            "extrude = [[@, @], [@, @], [@, @]], length = @, capped = true",
            "sweep = [[@, @], [@, @]], round = [@, @, @], span = [@, @]",
            "arch = [@, @, @], opening = [@, @]",
            "sheet = [@, @], scale = [@, @, @], vary = { size = @ }",
            "hills = { reach = [@, @], height = @, apart = @, ridged = @ }, span = [@, @]",
        ]),
        figures in prop::collection::vec(prop::sample::select(vec![0.0, 1.0, -1.0, 1e-9, 300.0, 9000.0, -700.0, 1e30]), 9),
    ) {
        let shape = figures.iter().fold(shape.to_owned(), |text, figure| text.replacen('@', &format!("{figure:e}"), 1));
        if let Ok(assets) = with_quarry(&format!("scenery.odd.parts = [{{ material = 'plain', {shape} }}]")) {
            let mesh = &assets.level("quarry").unwrap().own.meshes["quarry/odd"];
            prop_assert!(mesh.positions.iter().chain(&mesh.normals).all(|each| each.is_finite()));
            prop_assert!(mesh.uvs.iter().all(|each| each.is_finite()));
        }
    }
}
