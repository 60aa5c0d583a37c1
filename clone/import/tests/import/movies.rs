use soccar_content::movie::Character;
use swf::*;

use super::{folder, words, zlib};

fn square(side: f64) -> Rectangle<Twips> {
    let side = Twips::from_pixels(side);
    Rectangle { x_min: Twips::ZERO, y_min: Twips::ZERO, x_max: side, y_max: side }
}

fn file<const N: usize>(tags: [Tag; N]) -> Vec<u8> {
    let header =
        Header { stage_size: square(100.0), num_frames: 1, ..Header::default_with_swf_version(10) };
    let mut bytes = Vec::new();
    write_swf(&header, &Vec::from_iter(tags.into_iter().chain([Tag::ShowFrame])), &mut bytes)
        .unwrap();
    bytes
}

fn place(id: u16) -> Tag<'static> {
    Tag::PlaceObject(Box::new(PlaceObject {
        version: 2,
        action: PlaceObjectAction::Place(id),
        depth: 1,
        name: Some("panel".into()),
        matrix: None,
        color_transform: None,
        ratio: None,
        clip_depth: None,
        class_name: None,
        filters: None,
        background_color: None,
        blend_mode: None,
        clip_actions: None,
        has_image: false,
        is_bitmap_cached: None,
        is_visible: None,
        amf_data: None,
    }))
}

fn sprite(id: u16, tags: Vec<Tag<'static>>) -> Tag<'static> {
    Tag::DefineSprite(Sprite {
        id,
        num_frames: 1,
        tags: tags.into_iter().chain([Tag::ShowFrame]).collect(),
    })
}

fn assets() -> Vec<ExportedAsset<'static>> {
    vec![ExportedAsset { id: 2, name: "Panel".into() }]
}

fn importing(url: &'static str) -> Vec<u8> {
    file([Tag::ImportAssets { url: url.into(), imports: assets() }, place(2)])
}

/// It exports a sliced panel.
pub fn library() -> Vec<u8> {
    let grid = Tag::DefineScalingGrid { id: 2, splitter_rect: square(10.0) };
    file([
        sprite(1, vec![]),
        sprite(2, vec![place(1)]),
        grid,
        Tag::ExportAssets(assets()),
        place(2),
    ])
}

#[test]
fn our_own_movie_takes_a_sliced_symbol_from_another() {
    let mut files =
        folder([("menu.swf", importing("..\\shared\\Library.swf")), ("library.swf", library())]);
    let imported = files.import("movies.hud = 'menu.swf'").unwrap();
    let characters = &imported.pack.movies["hud"].characters;
    let Some(Character::Clip(root)) = characters.last() else { panic!() };
    assert_eq!((&*root.placed[0].name, imported.missing.len()), ("panel", 0));
    assert!(
        matches!(&characters[root.placed[0].character], Character::Clip(panel) if panel.scale_9.is_some())
    );
    files.refuses(
        "movies.hud = { from = 'library.swf', symbol = 'Pane' }",
        "the nearest is `Panel`",
    );
    files.0.remove("library.swf");
    assert!(
        files
            .import("movies.hud = 'menu.swf'")
            .unwrap()
            .missing
            .first()
            .unwrap()
            .contains("Library.swf")
    );
}

#[test]
fn a_movie_that_imports_itself_or_unpacks_without_end_is_refused() {
    folder([("a.swf", importing("a.swf"))]).refuses("movies.hud = 'a.swf'", "itself");
    let bomb = [&b"CWS\x0a"[..], &words(&[u32::MAX]), &zlib(&[0; 4096])].concat();
    folder([("a.swf", bomb)]).refuses("movies.hud = 'a.swf'", "128 MiB");
    folder([("a.swf", library()[..30].to_vec())]).refuses("movies.hud = 'a.swf'", "truncated");
}
