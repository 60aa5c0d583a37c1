use glam::{Vec2, Vec3};

use super::writer::Value::*;
use super::writer::{Properties, Writer};
use super::{floats, folder, words};

fn actor(
    writer: &mut Writer,
    name: &str,
    mut properties: Properties,
    part: (&'static str, i32),
) -> i32 {
    properties.push((part.0, Object(part.1)));
    writer.add("Actor", name, properties, &[])
}

fn placed(writer: &mut Writer, name: &str, mesh: i32, baked: &[u8], properties: Properties) -> i32 {
    let part = writer.add(
        "StaticMeshComponent",
        &format!("{name}Part"),
        vec![("StaticMesh", Object(mesh))],
        baked,
    );
    actor(writer, name, properties, ("StaticMeshComponent", part))
}

fn close(writer: &mut Writer, actors: &[i32]) {
    let actors: Vec<_> = actors.iter().map(|each| *each as u32).collect();
    writer.add(
        "Level",
        "PersistentLevel",
        vec![],
        &[words(&[0, actors.len() as u32]), words(&actors)].concat(),
    );
}

/// Two lit tiles, a sun, fog and three sub-levels.
pub fn town() -> Writer {
    let mut town = Writer::default();
    let (tile, lightmap) = (town.mesh("Tile", 0), town.texture("Light", [90; 3]));
    let by_vertex = [
        words(&[1, 0, 0, 1, 0, 0]),
        town.bulk(0, &[], 0),
        vec![0; 24],
        floats(&[0.5; 3]),
        town.bulk(0, &[255; 12], 0),
    ];
    let by_texture = [
        words(&[1, 0, 0, 2, 0]),
        vec![0; 32],
        words(&[lightmap as u32]),
        floats(&[1.0, 1.0, 1.0, 0.5, 0.5, 0.25, 0.0]),
    ];
    let place = vec![
        ("Location", Raw("Vector", floats(&[1.0, 2.0, 3.0]))),
        ("Rotation", Raw("Rotator", words(&[0, 16384, 0]))),
        ("DrawScale", Float(2.0)),
    ];
    let sun =
        town.add("DirectionalLightComponent", "SunPart", vec![("Brightness", Float(3.0))], &[]);
    let fog =
        town.add("ExponentialHeightFogComponent", "FogPart", vec![("FogDensity", Float(0.5))], &[]);
    let actors = [
        placed(&mut town, "Near", tile, &by_vertex.concat(), place),
        placed(&mut town, "Far", tile, &by_texture.concat(), vec![]),
        placed(&mut town, "Unseen", tile, &[0; 4], vec![("bHidden", Flag(true))]),
        actor(
            &mut town,
            "Sun",
            vec![("Rotation", Raw("Rotator", words(&[49152, 0, 0])))],
            ("LightComponent", sun),
        ),
        actor(&mut town, "Fog", vec![], ("Component", fog)),
    ];
    let subs = [
        ("LevelStreamingAlwaysLoaded", "Park"),
        ("LevelStreamingKismet", "Docks"),
        ("LevelStreamingKismet", "Cellar"),
    ];
    let subs =
        subs.map(|(class, name)| town.add(class, name, vec![("PackageName", Name(name))], &[]));
    let load = town.add("SeqAct_LevelStreaming", "Load", vec![("LevelName", Name("docks"))], &[]);
    town.add(
        "SeqEvent_LevelLoaded",
        "Start",
        vec![(
            "OutputLinks",
            Structs(vec![vec![("Links", Structs(vec![vec![("LinkedOp", Object(load))]]))]]),
        )],
        &[],
    );
    let post = Struct(vec![("Bloom_Scale", Float(0.4))]);
    town.add(
        "WorldInfo",
        "World",
        vec![("StreamingLevels", Objects(subs.into())), ("DefaultPostProcessSettings", post)],
        &[],
    );
    close(&mut town, &actors);
    town
}

#[test]
fn our_own_level_has_its_meshes_light_fog_and_the_sub_levels_that_it_starts_with() {
    let sub_level = |name| {
        let mut writer = Writer::default();
        let tile = writer.import("StaticMesh", "Town.Tile");
        let actors = [placed(&mut writer, name, tile, &[0; 4], vec![])];
        close(&mut writer, &actors);
        writer.finish(0)
    };
    let files = folder([
        ("Town.udk", town().finish(0)),
        ("park.udk", sub_level("Bench")),
        ("docks.udk", sub_level("Crane")),
        ("cellar.udk", sub_level("Barrel")),
    ]);
    let imported = files.import("levels.town = 'Town.udk'").unwrap();
    let (pack, level) = (&imported.pack, &imported.pack.levels["town"]);
    assert_eq!((Vec::from_iter(&imported.missing), pack.validate().is_ok()), (vec![], true));
    assert_eq!(
        Vec::from_iter(level.placements.iter().map(|each| &*each.name)),
        ["Near", "Far", "Bench", "Crane"]
    );
    let [near, far] = [&level.placements[0], &level.placements[1]];
    assert!(near.transform.transform_point3(Vec3::X).abs_diff_eq(Vec3::new(1.0, 4.0, 3.0), 1e-4));
    assert_eq!(
        pack.meshes[&near.mesh].baked_light[0].truncate() * level.sky.zenith,
        Vec3::splat(0.5)
    );
    assert_eq!(pack.meshes[&far.mesh].lightmap_uvs[0], Vec2::splat(0.5));
    assert_eq!(pack.textures[far.lightmap.as_ref().unwrap()].rgba[0], 90);
    assert!(level.lights[0].direction.abs_diff_eq(Vec3::Z, 1e-4) && level.probes.is_some());
    assert_eq!(
        (level.lights[0].colour.x, level.fog.density_per_uu, level.post.bloom),
        (3.0, 0.0005, 0.4)
    );
}

#[test]
fn what_a_level_lacks_is_listed() {
    let mut writer = town();
    writer.add("ParticleSystemComponent", "Smoke", vec![], &[]);
    let missing = folder([("Town.udk", writer.finish(0))])
        .import("levels.town = 'Town.udk'")
        .unwrap()
        .missing;
    let wanted = [
        "a sub-level: package `Docks` was not found",
        "a sub-level: package `Park` was not found",
        "particle systems: 1 in `Town`, which we cannot draw",
    ];
    assert_eq!(Vec::from_iter(missing), wanted);
}
