//! The garage: a row of tabs over a grid of items, beside the car that they go on.

use soccar_art::catalogue::{Item, Slot};
use soccar_setup::palettes::PAINTS;
use soccar_ui::widgets::skin::{BRIGHT, line, panel};
use soccar_ui::widgets::{Value, slug};
use soccar_view::style::team_name;

use crate::facts::{FILTERS_BUTTON, GARAGE_PANEL, GARAGE_TAB, GARAGE_TAB_SPACING, TILE};
use crate::parts::colours::add_colours;
use crate::parts::garage::grid;
use crate::parts::presets::add_presets;
use crate::parts::{icons, tiles};
use crate::prelude::*;
use crate::state::garage::{Filters, GarageTab};

pub const DEFINITION: Definition = Definition {
    drag_turns_car: |at| !PANEL.contains(at),
    put_on_show: |context, display| display.slot = context.menus.garage.slot(),
    ..Definition::new("garage", page)
};
const SORTS: [&str; 3] = ["CATALOGUE", "NAME", "QUALITY"];
#[rustfmt::skip]
const GARAGE_TABS: [GarageTab; 13] = [
    GarageTab::All, GarageTab::Presets, GarageTab::Of(Slot::Body), GarageTab::Of(Slot::Decal), GarageTab::Colours, GarageTab::Of(Slot::Wheels), GarageTab::Of(Slot::Boost),
    GarageTab::Of(Slot::Topper), GarageTab::Of(Slot::Antenna), GarageTab::Of(Slot::Explosion), GarageTab::Of(Slot::Trail), GarageTab::Of(Slot::Finish), GarageTab::Of(Slot::Engine),
];
const PANEL: Rect = boxed(GARAGE_PANEL);

fn page(context: Context) -> Page {
    let mut page = Page::default();
    let garage = &context.menus.garage;
    let name = title(heading(tab_look(garage.tab).0, 42.0).aligned(Align::Left).within(380.0))
        .transformed(glam::Affine2::from_scale(glam::Vec2::new(0.88, 1.0)));
    page.scenery.extend([
        panel(PANEL),
        line(&[[PANEL.min.x, 56.5], [PANEL.max.x, 56.5]], 1.2, rgba(BRIGHT, 0.5)),
        name.moved(26.0, 86.5),
    ]);
    let [mut x, y, width, height] = GARAGE_TAB;
    let [gap, open_width] = GARAGE_TAB_SPACING;
    for tab in GARAGE_TABS {
        let (name, icon) = tab_look(tab);
        let is_open = tab == garage.tab;
        let rect = Rect::new(x, y, if is_open { open_width } else { width }, height);
        let choose = handler(move |cx| {
            cx.menus.garage.tab = tab;
            if let Some(filters) = &mut cx.menus.garage.filters {
                filters.search.clear();
            }
            cx.menus.rewind();
        });
        page.add(
            Control::new(name, rect, Widget::Tab { is_open, icon: Some(icon) }, choose)
                .with_id(format!("tab-{}", slug(name)))
                .about(name),
        );
        x = rect.max.x + gap;
    }
    match garage.tab {
        GarageTab::Presets => add_presets(&mut page, context),
        GarageTab::Colours => add_colours(&mut page, context),
        GarageTab::All | GarageTab::Of(_) => add_items(&mut page, context),
    }
    let other = garage.team.other();
    let switch =
        button(format!("AS {}", team_name(other)), handler(move |cx| cx.menus.garage.team = other));
    footer(&mut page, [switch.with_id("team").about("Shows the car in the other team's colour")]);
    page
}

fn add_items(page: &mut Page, context: Context) {
    let garage = &context.menus.garage;
    let Filters { search, quality, ownership, sort } = garage.filters.clone().unwrap_or_default();
    let slots = Slot::ALL
        .into_iter()
        .filter(|slot| garage.slot().map_or(*slot < Slot::Banner, |open| open == *slot));
    let passes = |(slot, item): &(Slot, Option<&Item>)| match item {
        None => garage.slot().is_some() && (search.trim(), quality) == ("", 0) && ownership < 2,
        Some(item) => {
            format!("{} {}", item.name, tiles::slot_name(*slot))
                .to_lowercase()
                .contains(&search.trim().to_lowercase())
                && [0, item.quality as usize + 1].contains(&quality)
                && [0, 2 - usize::from(context.owns(*slot, item))].contains(&ownership)
        }
    };
    let mut listed: Vec<_> = slots
        .flat_map(|slot| tiles::choices(slot).map(move |item| (slot, item)))
        .filter(passes)
        .collect();
    match sort {
        1 => listed.sort_by_key(|(_, item)| item.map(|item| &item.name)),
        2 => listed.sort_by_key(|(_, item)| item.map(|item| std::cmp::Reverse(item.quality))),
        _ => {}
    }
    let is_worn = |(slot, item): &&(Slot, Option<&Item>)| {
        tiles::id(*slot, *item) == tiles::id(*slot, context.player.worn(*slot))
    };
    let worn = if garage.slot().is_some() { listed.iter().find(is_worn) } else { None };
    page.first = worn.or(listed.first()).map(|(slot, item)| tiles::id(*slot, *item));
    if let Some(slot) = garage.slot() {
        paint(page, context, slot);
    }
    let switch = handler(|cx| {
        cx.menus.garage.filters = cx.menus.garage.filters.is_none().then(Filters::default);
        cx.menus.rewind();
    });
    let label = if garage.filters.is_some() { "HIDE FILTERS" } else { "SHOW FILTERS" };
    page.add(Control::new(label, boxed(FILTERS_BUTTON), Widget::Plate, switch).with_id("filters"));
    if let Some(own) = &garage.filters {
        filters(page, own);
    }
    page.scenery.extend(
        listed.is_empty().then(|| words("No item matches.", 18.0, PALE, 600.0).moved(28.0, 250.0)),
    );
    grid(
        page,
        context,
        garage.filters.is_some().into(),
        listed.into_iter().map(|(slot, item)| tiles::item(context, slot, item, boxed(TILE))),
    );
}

fn paint(page: &mut Page, context: Context, slot: Slot) {
    if !slot.takes_paint() || context.player.worn(slot).is_none() {
        return;
    }
    let own = context.player.car.loadout.paints.get(&slot);
    let chosen = own.map_or(Some(0), |own| {
        PAINTS.iter().position(|(name, _)| name.eq_ignore_ascii_case(own)).map(|index| index + 1)
    });
    let options = ["unpainted"]
        .into_iter()
        .chain(PAINTS.map(|(name, _)| name))
        .map(|name| name.replace('-', " ").to_uppercase())
        .collect();
    let choose = handler(move |cx| {
        let index = cx.number() as usize;
        let paints = &mut cx.player_mut().car.loadout.paints;
        paints.remove(&slot);
        paints.extend(index.checked_sub(1).map(|index| (slot, PAINTS[index].0.into())));
    });
    page.add(
        Control::new(
            "PAINT",
            Rect::new(372.0, 71.0, 162.0, 24.0),
            Widget::DropDown { options, chosen },
            choose,
        )
        .bare()
        .about("The paint of the item that is fitted"),
    );
}

fn filters(page: &mut Page, own: &Filters) {
    let list = |names: &[&str], chosen| Widget::DropDown {
        options: names.iter().map(|name| (*name).to_owned()).collect(),
        chosen: Some(chosen),
    };
    type Setter = fn(&mut Filters, &Value, usize);
    let rows: [(_, _, Setter); 4] = [
        (
            "SEARCH",
            Widget::Field {
                text: own.search.clone(),
                placeholder: "A name or a slot".into(),
                longest: 32,
            },
            |filters, value, _| {
                if let Value::Typed(text) = value {
                    filters.search.clone_from(text);
                }
            },
        ),
        (
            "QUALITY",
            list(&[&["ANY"][..], &tiles::QUALITIES].concat(), own.quality),
            |filters, _, index| filters.quality = index,
        ),
        ("SHOW", list(&["EVERYTHING", "OWNED", "LOCKED"], own.ownership), |filters, _, index| {
            filters.ownership = index
        }),
        ("SORT BY", list(&SORTS, own.sort), |filters, _, index| filters.sort = index),
    ];
    for (place, (label, widget, set)) in (0_u8..).zip(rows) {
        let x = 25.0 + 158.5 * f32::from(place);
        let change = handler(move |cx| {
            let index = cx.number() as usize;
            if let Some(filters) = &mut cx.menus.garage.filters {
                set(filters, &cx.value, index);
            }
            cx.menus.rewind();
        });
        page.scenery.push(words(label, 13.0, PALE, 150.0).moved(x + 2.0, 148.0));
        page.add(Control::new(label, Rect::new(x, 162.0, 152.0, 30.0), widget, change).bare());
    }
}

fn tab_look(tab: GarageTab) -> (&'static str, Node) {
    match tab {
        GarageTab::All => ("ALL ITEMS", icons::grid()),
        GarageTab::Presets => ("PRESETS", icons::cards()),
        GarageTab::Colours => ("COLOURS", icons::drop()),
        GarageTab::Of(slot) => (tiles::slot_name(slot), icons::of(slot)),
    }
}
