use std::io;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use soccar_content::{Pack, PackError, Shading};

const MANIFEST: &str = r#"
format = 1
meshes.sign = "sign.json"

[materials.paint]
two_sided = true
shading.recipe = { colour = [1, 0, 0] }

[levels.yard]
placements = [{ name = "sign", mesh = "sign" }]
post.tone_mapper.curve = { a = 0.2, b = 1.1 }
"#;

const SIGN: &str = r#"{
    "positions": [[0,0,0], [1,0,0], [0,1,0]], "normals": [[0,0,1], [0,0,1], [0,0,1]],
    "sections": [{ "material": "paint", "triangles": [[0,1,2]] }]
}"#;

fn load(manifest: &[u8], sign: &[u8]) -> Result<Pack, PackError> {
    let pack = Pack::load(|path| match path {
        "pack.toml" => Ok(manifest.to_vec()),
        "sign.json" => Ok(sign.to_vec()),
        _ => Err(io::ErrorKind::NotFound.into()),
    });
    Pack::default().overlaid(pack?)
}

fn refusal(from: &str, to: &str) -> String {
    let [manifest, sign] = [MANIFEST, SIGN].map(|text| text.replace(from, to));
    load(manifest.as_bytes(), sign.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_later_pack_replaces_entries_by_id() {
    let base = load(MANIFEST.as_bytes(), SIGN.as_bytes()).unwrap();
    let repaint = "\u{feff}format = 1\r\nmaterials.paint.shading.recipe.colour = [0, 1, 0]\r\n";
    let pack = base.overlaid(load(repaint.as_bytes(), b"").unwrap()).unwrap();
    assert!(
        matches!(&pack.materials["paint"].shading, Shading::Recipe(paint) if paint.colour.y == 1.0)
    );
    assert_eq!(pack.levels["yard"].placements[0].mesh, "sign");
}

#[test]
fn refusals_name_the_file_and_the_cause() {
    assert_eq!(refusal("[0,1,2]", "[0,1,3]"), "sign.json: a triangle names vertex 3, of 3");
    assert_eq!(
        refusal("\"paint\"", "\"ink\""),
        "pack.toml: mesh `sign`: there is no material `ink`"
    );
    assert!(refusal("format = 1", "format = 2\nnew = 1").contains("in format 2"));
    assert!(
        refusal("0.2", "nan").contains("`levels.yard.post.tone_mapper.curve.a` must be a finite")
    );
    assert!(refusal("post.", "post.bloom = -1\npost.").contains("cannot be negative"));
    assert!(refusal("sign.json", "../sign.json").contains("must stay inside"));
    assert!(refusal("two_sided", "twosided").contains("line 6"));
    assert!(refusal("meshes.sign", "sounds.sign").starts_with("sign.json: not a whole WAV"));
    assert!(refusal("meshes.sign", "textures.sign").starts_with("sign.json: not a PNG"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_damaged_pack_is_refused_by_file_or_stays_valid(at in 0..MANIFEST.len() + SIGN.len(), byte: u8) {
        let mut bytes = [MANIFEST, SIGN].concat().into_bytes();
        bytes[at] = byte;
        let (manifest, sign) = bytes.split_at(MANIFEST.len());
        match load(manifest, sign) {
            Ok(pack) => prop_assert!(pack.validate().is_ok()),
            Err(error) => prop_assert!(!error.cause.is_empty()),
        }
    }
}
