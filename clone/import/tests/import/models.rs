use glam::Vec3;
use serde_json::{Value, json};

use super::{Folder, floats, folder};

/// A triangle that faces up, a metre above a socket.
fn car(change: impl FnOnce(&mut Value)) -> Folder {
    let mut model = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": "Body", "mesh": 0, "translation": [0, 1, 0], "children": [1] }, { "name": "HatSocket", "translation": [0.5, 0, 0.25] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "name": "Paint" }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 0, 1] }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "car%20data.bin", "byteLength": 36 }],
    });
    change(&mut model);
    folder([
        ("car.gltf", format!("\u{feff}{model}").into()),
        ("car data.bin", floats(&[0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0])),
    ])
}

#[test]
fn our_own_gltf_comes_in_the_games_axes_with_its_sockets() {
    let mapping = "meshes.m = { from = 'car.gltf', materials.paint = 'car/paint', sockets.topper = 'HatSocket' }";
    let mesh = car(|_| {}).import(mapping).unwrap().pack.meshes["m"].clone();
    assert_eq!((mesh.positions[1], mesh.normals[0]), (Vec3::new(0.0, 100.0, 100.0), Vec3::Z));
    assert_eq!(
        (&*mesh.sections[0].material, mesh.sockets["topper"]),
        ("car/paint", Vec3::new(50.0, 25.0, 100.0))
    );
}

#[test]
fn files_of_one_name_keep_their_own_materials() {
    let id = |red: f32| {
        let files = car(|model| model["materials"][0]["emissiveFactor"] = json!([red, 0, 0]));
        files.import("meshes.m = 'car.gltf'").unwrap().pack.meshes["m"].sections[0].material.clone()
    };
    assert_ne!(id(0.0), id(1.0));
}

#[test]
fn a_gltf_cannot_leave_its_folder_loop_or_lie_about_its_size() {
    let mapping = "meshes.m = 'car.gltf'";
    car(|model| model["buffers"][0]["uri"] = json!("../secret"))
        .refuses(mapping, "outside its folder");
    car(|model| model["nodes"][1]["children"] = json!([0])).refuses(mapping, "lies within itself");
    car(|model| model["accessors"][0]["count"] = json!(1 << 30))
        .refuses(mapping, "more than 2000000 vertices");
    car(|model| model["accessors"][0]["count"] = json!(30)).refuses(mapping, "damaged");
    car(|_| {}).refuses("meshes.m = 'car.gltf#Bdoy'", "the nearest is `Body`");
}
