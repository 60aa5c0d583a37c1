//! The garage's palettes: one for each team, and the accents.

use glam::Vec2;
use soccar_setup::Loadout;
use soccar_setup::palettes::{ACCENTS, BLUE, ORANGE};
use soccar_sim::Team;
use soccar_ui::widgets::skin::flat;

use crate::prelude::*;

const SWATCHES: Rect = Rect::new(25.0, 166.0, 644.0, 364.0);
const ROWS: usize = 7;

type Palette = (&'static str, Option<Team>, &'static [u32], fn(&mut Loadout) -> &mut u8);

const PALETTES: [Palette; 3] = [
    ("BLUE", Some(Team::Blue), &BLUE, |loadout| &mut loadout.blue),
    ("ORANGE", Some(Team::Orange), &ORANGE, |loadout| &mut loadout.orange),
    ("ACCENT", None, &ACCENTS, |loadout| &mut loadout.accent),
];

pub fn add_colours(page: &mut Page, context: Context) {
    let garage = &context.menus.garage;
    let mut loadout = context.player.car.loadout.clone();
    let open = if garage.edits_accent { 2 } else { garage.team.index() };
    for (index, (name, team, colours, part)) in PALETTES.into_iter().enumerate() {
        let choose = handler(move |cx| {
            let garage = &mut cx.menus.garage;
            garage.team = team.unwrap_or(garage.team);
            garage.edits_accent = team.is_none();
        });
        let rect = Rect::new(25.0 + 216.0 * index as f32, 122.0, 210.0, 32.0);
        let dab = flat(
            Rect::new(6.0, 6.0, 30.0, 20.0),
            3.0,
            rgba(colours[usize::from(*part(&mut loadout))], 1.0),
        );
        let label = words(name, 17.0, 0xffffff, 140.0).moved(46.0, 16.0);
        let plate = flat(
            Rect { min: Vec2::ZERO, max: rect.size() },
            4.0,
            rgba(0x2c6590, if index == open { 1.0 } else { 0.3 }),
        );
        page.add(Control::new(
            name,
            rect,
            Widget::Tile {
                face: soccar_ui::Node::group("", [plate, dab, label]),
                is_chosen: index == open,
            },
            choose,
        ));
    }
    let (name, _, colours, part) = PALETTES[open];
    let columns = colours.len() / ROWS;
    let chosen = *part(&mut loadout);
    let cell = SWATCHES.size() / Vec2::new(columns as f32, ROWS as f32);
    for (index, colour) in (0_u8..).zip(colours) {
        let min = SWATCHES.min
            + cell
                * Vec2::new(
                    (usize::from(index) % columns) as f32,
                    (usize::from(index) / columns) as f32,
                );
        let tile = Widget::Tile {
            face: flat(Rect { min: Vec2::ZERO, max: cell - 4.0 }, 4.0, rgba(*colour, 1.0)),
            is_chosen: index == chosen,
        };
        let choose = handler(move |cx| *part(&mut cx.player_mut().car.loadout) = index)
            .previewing(move |car, _| *part(&mut car.loadout) = index);
        page.add(Control::new(
            format!("{name} {index}"),
            Rect { min, max: min + cell - 4.0 },
            tile,
            choose,
        ));
    }
    page.first = Some(format!("{}-{chosen}", name.to_lowercase()));
}
