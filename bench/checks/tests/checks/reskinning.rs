use pitwall_session::render;
use soccar::content::Pack;
use soccar::content::movie::{Character, Clip, Field, Movie, Placed};
use soccar::{Assets, Game, Input, Setup};
use soccar_render::{Quality, Renderer};
use soccar_storage::cache;

/// One text field, which is bound to the text that it replaces.
fn gauge() -> Movie {
    let bounds = [glam::Vec2::ZERO, glam::Vec2::splat(100.0)];
    let field = Field {
        bounds,
        font: None,
        size: 40.0,
        leading: 0.0,
        colour: [255; 4],
        align: 0.0,
        wraps: false,
        has_border: false,
        text: String::new(),
    };
    let placed = Placed { name: "amount".into(), frames: 0..1, ..Placed::default() };
    let root = Clip { frames: 1, placed: vec![placed], ..Clip::default() };
    let characters = vec![Character::Field(field), Character::Clip(root)];
    let fields = [("amount".into(), "text".into())].into();
    Movie { stage: bounds, characters, fields, ..Movie::default() }
}

#[test]
fn a_movies_field_shows_the_boost() {
    let mut pack = Pack::default();
    pack.movies.insert("hud/boost".into(), gauge().into());
    let assets: Assets = cache::assets().with_pack(pack).unwrap();
    let mut renderer = Renderer::new(&render::gpu().unwrap(), assets.pack(), Quality::Low).unwrap();
    let [eight, full] = [8.0, 100.0].map(|amount| {
        let mut game = Game::new(&assets, Setup::default()).unwrap();
        game.input(Input::SetBoost { car: 0, boost: amount });
        let picture = renderer
            .capture(&Default::default(), &game.display_list(1.0, [1280, 720]), [1280, 720])
            .unwrap();
        picture
            .rgba
            .chunks(4)
            .enumerate()
            .filter(|(at, texel)| at % 1280 > 1000 && at / 1280 > 500 && texel[..3] == [255; 3])
            .count()
    });
    assert!(eight > 50 && full > 2 * eight, "{eight} and {full} pixels are lit");
}
