use std::path::Path;

use glam::Vec3;
use soccar_content::{Blend, Shading};

use super::writer::Value::*;
use super::writer::{LZO, MAGIC, Writer, ZLIB, packed};
use super::{floats, folder, shaders, words};

#[test]
fn our_own_file_reads_alike_in_both_layouts_and_each_compression() {
    for (licensee, method) in
        [0, 32].into_iter().flat_map(|each| [0, ZLIB, LZO].map(|method| (each, method)))
    {
        let mut writer = Writer::default();
        writer.licensee = licensee;
        writer.texture("Paint", [10, 20, 30]);
        writer.mesh("Tile", 0);
        let files = folder([("a.upk", writer.finish(method))]);
        assert_eq!(
            files.import("textures.t = 'a.upk#paint'").unwrap().pack.textures["t"].rgba,
            [10, 20, 30, 255]
        );
        let mesh = files.import("meshes.m = 'a.upk'").unwrap().pack.meshes["m"].clone();
        let [a, b, c] = mesh.sections[0].triangles[0].map(|at| mesh.positions[at as usize]);
        assert!((b - a).cross(c - a).normalize().abs_diff_eq(mesh.normals[0], 0.01));
        assert!(mesh.tangents[0].abs_diff_eq(Vec3::X.extend(1.0), 0.01));
        assert_eq!((mesh.colours[2], mesh.uvs[1].x), (Vec3::X, 0.5));
    }
}

#[test]
fn a_mip_in_our_own_tfc_is_used_and_without_it_a_smaller_one() {
    let (mut writer, large) = (Writer::default(), packed(&[7; 4], LZO));
    let mips = [
        writer.bulk(0, &[], 0),
        words(&[2]),
        writer.bulk(0x11, &large, 5),
        words(&[2, 2]),
        writer.bulk(0, &[9], 0),
        words(&[1, 1]),
    ];
    writer.add(
        "Texture2D",
        "Grey",
        vec![("Format", Name("PF_G8")), ("TextureFileCacheName", Name("Textures"))],
        &mips.concat(),
    );
    let mut files =
        folder([("a.upk", writer.finish(0)), ("TEXTURES.TFC", [vec![0; 5], large].concat())]);
    assert_eq!(
        files.import("textures.t = 'a.upk'").unwrap().pack.textures["t"].rgba,
        [7, 7, 7, 255].repeat(4)
    );
    files.0.remove("TEXTURES.TFC");
    let smaller = files.import("textures.t = 'a.upk'").unwrap();
    assert_eq!(smaller.pack.textures["t"].rgba, [9, 9, 9, 255]);
    assert!(smaller.notes[0].contains("Textures.tfc, which was not found"));
}

pub fn materials() -> Writer {
    let mut base = Writer::default();
    let texture = base.texture("Plain", [1, 1, 1]);
    let sample = base.add(
        "MaterialExpressionTextureSampleParameter2D",
        "Sample",
        vec![("ParameterName", Name("Skin")), ("Texture", Object(texture))],
        &[],
    );
    let tint = base.add(
        "MaterialExpressionVectorParameter",
        "Colour",
        vec![("ParameterName", Name("Tint"))],
        &[],
    );
    let link = |to| Struct(vec![("Expression", Object(to))]);
    let product = base.add(
        "MaterialExpressionMultiply",
        "Product",
        vec![("A", link(sample)), ("B", link(tint))],
        &[],
    );
    base.add(
        "Material",
        "Master",
        vec![
            ("DiffuseColor", link(product)),
            ("BlendMode", Name("BLEND_Additive")),
            ("TwoSided", Flag(true)),
        ],
        &[],
    );
    base
}

#[test]
fn the_nearest_instance_wins_across_our_own_packages() {
    let mut own = Writer::default();
    let (master, skin) =
        (own.import("Material", "Base.Master"), own.texture("Stripes", [200, 0, 0]));
    let set =
        |name, value| Structs(vec![vec![("ParameterName", Name(name)), ("ParameterValue", value)]]);
    let tint = |green| {
        ("VectorParameterValues", set("Tint", Raw("LinearColor", floats(&[0.0, green, 0.0, 1.0]))))
    };
    let middle = own.add(
        "MaterialInstanceConstant",
        "Middle",
        vec![
            ("Parent", Object(master)),
            tint(0.25),
            ("TextureParameterValues", set("skin", Object(skin))),
        ],
        &[],
    );
    own.add("MaterialInstanceConstant", "Near", vec![("Parent", Object(middle)), tint(0.75)], &[]);
    own.add("MaterialInstanceConstant", "Loop", vec![("Parent", Object(4))], &[]);
    let mut files = folder([("a.upk", own.finish(0)), ("base.upk", materials().finish(ZLIB))]);
    let pack = files.import("materials.m = 'a.upk#Near'").unwrap().pack;
    let (material, Shading::Recipe(recipe)) = (&pack.materials["m"], &pack.materials["m"].shading)
    else {
        panic!()
    };
    assert_eq!(
        (recipe.colour, material.blend, material.two_sided),
        (Vec3::Y * 0.75, Blend::Additive, true)
    );
    assert_eq!(pack.textures[recipe.diffuse_map.as_ref().unwrap()].rgba[0], 200);
    files.refuses("materials.m = 'a.upk#Loop'", "is its own parent");
    files.refuses("materials.m = 'a.upk#Naer'", "the nearest is `Near`");
    files.0.remove("base.upk");
    files.refuses("materials.m = 'a.upk#Near'", "package `Base` was not found");
}

#[test]
fn properties_come_down_an_archetype_chain_across_our_own_packages() {
    let (mut base, mut own) = (Writer::default(), Writer::default());
    base.add("Car", "Stock", vec![("Mass", Int(180)), ("Top", Float(23.0))], &[]);
    let stock = own.import("Car", "Base.Stock");
    own.add_within([0, stock], "Car", "Heavy", vec![("Mass", Int(200))], &[]);
    own.add_within([0, 2], "Car", "Loop", vec![], &[]);
    let files = folder([("a.upk", own.finish(0)), ("Base.u", base.finish(0))]);
    let inspect = |name| soccar_import::inspect_object(&files, Path::new("a.upk"), name);
    assert_eq!(
        inspect("Heavy").unwrap()["properties"],
        serde_json::json!({ "Mass": 200, "Top": 23 })
    );
    assert!(inspect("Loop").unwrap_err().contains("its own archetype"));
}

#[test]
fn a_shader_in_our_own_cache_is_found_by_its_key() {
    let (mut writer, code) = (Writer::default(), shaders::plain_pair()[1].clone());
    // The net index and the end of its properties come first.
    let head = [vec![0; 9], words(&[1]), writer.name("BasePass"), vec![0; 36]].concat();
    let body = [vec![0; 6], words(&[code.len() as u32]), code.clone(), vec![0xee; 9]].concat();
    let end = Writer::FIRST_DATA + 12 + head.len() + 4 + body.len();
    writer.add("ShaderCache", "Cache", vec![], &[head, words(&[end as u32]), body].concat());
    let files = folder([("a.upk", writer.finish(0))]);
    let found =
        soccar_import::inspect_object(&files, Path::new("a.upk"), &soccar_import::dxbc::key(&code))
            .unwrap();
    assert_eq!(found["class"], "BasePass");
    assert!(found["wgsl"].as_str().unwrap().contains("@fragment"));
}

#[test]
fn each_kind_of_bad_package_is_named() {
    let whole = materials().finish(0);
    let changed = |from: &[u8], at: usize, bytes: &[u8]| {
        [&from[..at], bytes, &from[at + bytes.len()..]].concat()
    };
    let mut scrambled = whole.clone();
    (0_u32..)
        .zip(&mut scrambled[Writer::FIRST_DATA..])
        .for_each(|(at, byte)| *byte = (at.wrapping_mul(2_654_435_761) >> 13) as u8);
    let mut cyclic = Writer::default();
    cyclic.add_within([1, 0], "Car", "Ouroboros", vec![], &[]);
    let bomb = changed(
        &materials().finish(ZLIB),
        Writer::FIRST_DATA + 16,
        &words(&[MAGIC, 64, 1, 1 << 29]),
    );
    for (bytes, cause) in [
        (scrambled, "encrypted"),
        (whole[..whole.len() - 9].to_vec(), "truncated"),
        (whole[..30].to_vec(), "truncated"),
        (changed(&whole, 4, &[128, 0]), "Unreal Engine 2"),
        (changed(&whole, 33, &words(&[i32::MAX as u32])), "damaged"),
        (cyclic.finish(0), "lies within itself"),
        (bomb, "more than its size allows"),
        (b"PK\x03\x04".to_vec(), "its format is unknown"),
        (Vec::new(), "it is empty"),
    ] {
        folder([("a.upk", bytes)]).refuses("textures.t = 'a.upk'", cause);
    }
}
