//! The garage: a row of tabs over a grid of items, beside the car that they go on.

mod colours;
pub(super) mod icons;
mod presets;
pub(super) mod reveal;
pub(super) mod tiles;
pub(super) mod wares;

use soccar_sim::Team;
use soccar_ui::widgets::skin::{BRIGHT, line, panel};
use soccar_ui::widgets::{Value, Viewport, Widget, slug};
use soccar_ui::{Align, Node, Rect, rgba};

use super::facts::*;
use super::layout::*;
use super::{Control, Page, Sight, act};
use crate::faults::{Fault, Seeded};
use crate::game::PLAYER;
use crate::hud::style::{PALE, heading};
use crate::items::palettes::PAINTS;
use crate::{Entrant, Item, Setup, Slot};

pub(super) const PANEL: Rect = boxed(GARAGE_PANEL);
const COLUMNS: usize = 7;
const ROWS: usize = 4;
const SORTS: [&str; 3] = ["CATALOGUE", "NAME", "QUALITY"];

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    All,
    Presets,
    Colours,
    Of(Slot),
}

#[rustfmt::skip]
const TABS: [Tab; 13] = [
    Tab::All, Tab::Presets, Tab::Of(Slot::Body), Tab::Of(Slot::Decal), Tab::Colours, Tab::Of(Slot::Wheels), Tab::Of(Slot::Boost),
    Tab::Of(Slot::Topper), Tab::Of(Slot::Antenna), Tab::Of(Slot::Explosion), Tab::Of(Slot::Trail), Tab::Of(Slot::Finish), Tab::Of(Slot::Engine),
];

impl Tab {
    fn look(self) -> (&'static str, Node) {
        match self {
            Self::All => ("ALL ITEMS", icons::grid()),
            Self::Presets => ("PRESETS", icons::cards()),
            Self::Colours => ("COLOURS", icons::drop()),
            Self::Of(slot) => (tiles::slot_name(slot), icons::of(slot)),
        }
    }
}

/// Where the player is in the garage.
#[derive(Clone)]
pub(super) struct Shelves {
    tab: Tab,
    /// The team whose colours the car is shown in.
    team: Team,
    edits_accent: bool,
    /// They apply only while they are shown.
    filters: Option<Filters>,
}

/// The choices are by their indices, and the first of each lets everything through.
#[derive(Clone, Default)]
struct Filters {
    search: String,
    quality: usize,
    ownership: usize,
    sort: usize,
}

impl Default for Shelves {
    fn default() -> Self {
        Self { tab: Tab::Of(Slot::Body), team: Team::Blue, edits_accent: false, filters: None }
    }
}

impl Shelves {
    pub fn slot(&self) -> Option<Slot> {
        if let Tab::Of(slot) = self.tab { Some(slot) } else { None }
    }

    /// The player's, as it is shown.
    pub fn car(&self, setup: &Setup) -> Entrant {
        Entrant { team: self.team, ..setup.cars[PLAYER].clone() }
    }
}

/// Places `tiles` in the scrolling grid, leaving its first rows free.
fn grid(page: &mut Page, sight: Sight, free_rows: usize, tiles: impl IntoIterator<Item = Control>) {
    let [across, down] = TILE_PITCH;
    let first = boxed(TILE).moved(
        0.0,
        down * free_rows as f32 + Seeded::of(sight.setup).pick(Fault::GarageSlipped, 12.0, 0.0),
    );
    let last = first.moved(across * (COLUMNS - 1) as f32, down * (ROWS - 1 - free_rows) as f32);
    page.viewport = Some(Viewport { rect: Rect { min: first.min, max: last.max }, pitch: down });
    for (index, mut tile) in tiles.into_iter().enumerate() {
        tile.rect = first.moved(across * (index % COLUMNS) as f32, down * (index / COLUMNS) as f32);
        page.add(tile.scrolling());
    }
}

pub(super) fn page(sight: Sight) -> Page {
    let (mut page, shelves) = (Page::default(), &sight.menus.garage);
    let name = title(heading(shelves.tab.look().0, 42.0).aligned(Align::Left).within(380.0))
        .transformed(glam::Affine2::from_scale(glam::Vec2::new(0.88, 1.0)));
    page.scenery.extend([
        panel(PANEL),
        line(&[[PANEL.min.x, 56.5], [PANEL.max.x, 56.5]], 1.2, rgba(BRIGHT, 0.5)),
        name.moved(26.0, 86.5),
    ]);
    let ([mut x, y, width, height], [gap, open_width]) = (GARAGE_TAB, GARAGE_TAB_SPACING);
    for tab in TABS {
        let ((name, icon), is_open) = (tab.look(), tab == shelves.tab);
        let rect = Rect::new(x, y, if is_open { open_width } else { width }, height);
        let choose = act(move |turn| {
            turn.menus.garage.tab = tab;
            turn.menus.garage.filters.iter_mut().for_each(|filters| filters.search.clear());
            turn.menus.rewind();
        });
        page.add(
            Control::new(name, rect, Widget::Tab { is_open, icon: Some(icon) }, choose)
                .with_id(format!("tab-{}", slug(name)))
                .about(name),
        );
        x = rect.max.x + gap;
    }
    match shelves.tab {
        Tab::Presets => presets::add(&mut page, sight),
        Tab::Colours => colours::add(&mut page, sight),
        Tab::All | Tab::Of(_) => items(&mut page, sight),
    }
    let other = shelves.team.other();
    let switch = button(
        format!("AS {}", crate::hud::style::team_name(other)),
        act(move |turn| turn.menus.garage.team = other),
    );
    footer(&mut page, [switch.with_id("team").about("Shows the car in the other team's colour")]);
    page
}

fn items(page: &mut Page, sight: Sight) {
    let shelves = &sight.menus.garage;
    let Filters { search, quality, ownership, sort } = shelves.filters.clone().unwrap_or_default();
    let slots = Slot::ALL
        .into_iter()
        .filter(|slot| shelves.slot().map_or(*slot < Slot::Banner, |open| open == *slot));
    let passes = |(slot, item): &(Slot, Option<&Item>)| match item {
        None => shelves.slot().is_some() && (search.trim(), quality) == ("", 0) && ownership < 2,
        Some(item) => {
            format!("{} {}", item.name, tiles::slot_name(*slot))
                .to_lowercase()
                .contains(&search.trim().to_lowercase())
                && [0, item.quality as usize + 1].contains(&quality)
                && [0, 2 - usize::from(sight.owns(*slot, item))].contains(&ownership)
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
        tiles::id(*slot, *item) == tiles::id(*slot, sight.setup.worn(*slot))
    };
    page.first = listed
        .iter()
        .find(is_worn)
        .filter(|_| shelves.slot().is_some())
        .or(listed.first())
        .map(|(slot, item)| tiles::id(*slot, *item));
    shelves.slot().inspect(|slot| paint(page, sight, *slot));
    let switch = act(|turn| {
        turn.menus.garage.filters = turn.menus.garage.filters.is_none().then(Filters::default);
        turn.menus.rewind();
    });
    let label = if shelves.filters.is_some() { "HIDE FILTERS" } else { "SHOW FILTERS" };
    page.add(Control::new(label, boxed(FILTERS_BUTTON), Widget::Plate, switch).with_id("filters"));
    shelves.filters.as_ref().inspect(|own| filters(page, own));
    page.scenery.extend(
        listed.is_empty().then(|| words("No item matches.", 18.0, PALE, 600.0).moved(28.0, 250.0)),
    );
    grid(
        page,
        sight,
        shelves.filters.is_some().into(),
        listed.into_iter().map(|(slot, item)| tiles::item(sight, slot, item, boxed(TILE))),
    );
}

fn paint(page: &mut Page, sight: Sight, slot: Slot) {
    if !slot.takes_paint() || sight.setup.worn(slot).is_none() {
        return;
    }
    let own = sight.setup.cars[PLAYER].loadout.paints.get(&slot);
    let chosen = own.map_or(Some(0), |own| {
        PAINTS.iter().position(|(name, _)| name.eq_ignore_ascii_case(own)).map(|index| index + 1)
    });
    let options = ["unpainted"]
        .into_iter()
        .chain(PAINTS.map(|(name, _)| name))
        .map(|name| name.replace('-', " ").to_uppercase())
        .collect();
    let choose = act(move |turn| {
        let (index, paints) = (turn.number() as usize, &mut turn.setup.cars[PLAYER].loadout.paints);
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
        let change = act(move |turn| {
            let index = turn.number() as usize;
            turn.menus
                .garage
                .filters
                .iter_mut()
                .for_each(|filters| set(filters, &turn.value, index));
            turn.menus.rewind();
        });
        page.scenery.push(words(label, 13.0, PALE, 150.0).moved(x + 2.0, 148.0));
        page.add(Control::new(label, Rect::new(x, 162.0, 152.0, 30.0), widget, change).bare());
    }
}
