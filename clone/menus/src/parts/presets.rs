//! The garage's presets: whole cars, kept under a name.

use soccar_setup::{Entrant, MOST_PRESETS, Preset, tidy_name};
use soccar_ui::widgets::Value;

use super::garage::grid;
use super::tiles;
use crate::facts::TILE;
use crate::prelude::*;

pub fn add_presets(page: &mut Page, context: Context) {
    let profile = context.player.kept_profile();
    let presets = &profile.presets;
    let chosen = profile.preset;
    let rename = handler(|cx| match cx.value.clone() {
        Value::Entered(name) if tidy_name(&name).is_empty() => {
            cx.menus.refuse("A name cannot be empty.")
        }
        Value::Entered(name) => {
            cx.player_mut().edit_presets(|presets, chosen| presets[*chosen].name = tidy_name(&name))
        }
        _ => {}
    });
    let field = Widget::Field {
        text: presets[chosen].name.clone(),
        placeholder: String::new(),
        longest: 24,
    };
    page.add(
        Control::new("NAME", Rect::new(25.0, 150.0, 266.0, 32.0), field, rename)
            .bare()
            .about("The name of the preset in use"),
    );
    let adds = |copies: bool| {
        handler(move |cx| {
            cx.menus.wanted_focus =
                Some(format!("preset-{}", cx.player.kept_profile().presets.len() + 1));
            cx.player_mut().edit_presets(|presets, chosen| {
                let like = if copies { presets[*chosen].clone() } else { Preset::default() };
                let name = (1..)
                    .map(|number| format!("Preset {number}"))
                    .find(|name| presets.iter().all(|preset| preset.name != *name));
                *chosen = presets.len();
                presets.push(Preset { name: name.unwrap_or_default(), ..like });
            })
        })
    };
    let has_room = presets.len() < MOST_PRESETS;
    let buttons = [
        ("NEW", adds(false), has_room),
        ("COPY", adds(true), has_room),
        ("DELETE", confirms(Question::DeletePreset), presets.len() > 1),
    ];
    let row = Grid::row([297.0, 150.0, 114.5, 32.0], 120.5);
    for (rect, (label, handler, is_enabled)) in row.cells().zip(buttons) {
        page.add(Control::new(label, rect, Widget::Plate, handler).enabled(is_enabled));
    }
    let tile = |(index, preset): (usize, &Preset)| {
        let mut car = Entrant { team: context.menus.garage.team, ..Entrant::default() };
        let own = preset.clone();
        let size = boxed(TILE).size();
        preset.dress(&mut car);
        let face = tiles::face(
            tiles::photograph(context.thumbnails().car(car), size, tiles::colour(None)),
            &preset.name,
            size,
            tiles::colour(None),
        );
        let choose = handler(move |cx| cx.player_mut().edit_presets(|_, chosen| *chosen = index))
            .previewing(move |car, _| own.dress(car));
        Control::new(
            &preset.name,
            boxed(TILE),
            Widget::Tile { face, is_chosen: index == chosen },
            choose,
        )
        .with_id(format!("preset-{}", index + 1))
    };
    page.first = Some(format!("preset-{}", chosen + 1));
    grid(page, context, 1, presets.iter().enumerate().map(tile));
}
