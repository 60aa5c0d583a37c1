//! The garage's presets: whole cars, kept under a name.

use soccar_ui::Rect;
use soccar_ui::widgets::{Value, Widget};

use super::{grid, tiles};
use crate::Entrant;
use crate::menus::facts::TILE;
use crate::menus::front::tidy_name;
use crate::menus::layout::boxed;
use crate::menus::questions::{Question, confirms};
use crate::menus::{Control, Page, Sight, act};
use crate::profile::{MOST_PRESETS, Preset};

pub(super) fn add(page: &mut Page, sight: Sight) {
    let profile = sight.setup.kept_profile();
    let (presets, chosen) = (&profile.presets, profile.preset);
    let rename = act(|turn| match &turn.value {
        Value::Entered(name) if tidy_name(name).is_empty() => {
            turn.menus.refuse("A name cannot be empty.")
        }
        Value::Entered(name) => {
            turn.setup.edit_presets(|presets, chosen| presets[*chosen].name = tidy_name(name))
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
        act(move |turn| {
            turn.menus.wanted =
                Some(format!("preset-{}", turn.setup.kept_profile().presets.len() + 1));
            turn.setup.edit_presets(|presets, chosen| {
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
    for (place, (label, act, is_enabled)) in (0_u8..).zip(buttons) {
        page.add(
            Control::new(
                label,
                Rect::new(297.0 + 120.5 * f32::from(place), 150.0, 114.5, 32.0),
                Widget::Plate,
                act,
            )
            .enabled(is_enabled),
        );
    }
    let tile = |(index, preset): (usize, &Preset)| {
        let (mut car, own, size) = (
            Entrant { team: sight.menus.garage.team, ..Entrant::default() },
            preset.clone(),
            boxed(TILE).size(),
        );
        preset.dress(&mut car);
        let face = tiles::face(
            tiles::photograph(sight.thumbnails().car(car), size, tiles::colour(None)),
            &preset.name,
            size,
            tiles::colour(None),
        );
        let choose = act(move |turn| turn.setup.edit_presets(|_, chosen| *chosen = index))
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
    grid(page, sight, 1, presets.iter().enumerate().map(tile));
}
