//! What is shown for a second before a game begins. The arena is drawn behind it, so that a host can fetch and
//! build what the game needs meanwhile.

use soccar_setup::TrainingPack;
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Mode, TICK_S};
use soccar_ui::widgets::skin::{BRIGHT, flat};

use crate::command::Command;
use crate::parts::matches::{MODES, arena_name, name_of};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    back: Back::Never,
    backdrop: Backdrop::Black,
    on_tick,
    has_hints: |_| false,
    slides_in: false,
    ..Definition::new("loading", page)
};
const TIPS: [&str; 6] = [
    "A small pad gives 12 boost, and a large one fills the tank.",
    "Jump twice while steering to dodge. A dodge hits the ball harder.",
    "Ball cam keeps the ball in view wherever you drive.",
    "Hit an opponent at supersonic speed to demolish them.",
    "Powerslide as you land sideways to keep your speed.",
    "Every match that you finish earns an item, until you have them all.",
];
const LOADING_TICKS: u32 = TICKS_PER_S;

fn page(context: Context) -> Page {
    let config = context.config;
    let mut page = Page::default();
    let what = match config.training.as_deref().and_then(TrainingPack::named) {
        Some(pack) => format!("{} TRAINING", pack.name),
        None if config.mode == Mode::FreePlay => "FREE PLAY".into(),
        None => format!("{0}V{0} {1}", config.cars.len().div_ceil(2), name_of(&MODES, config.mode)),
    };
    let bar = |share: f32| Rect::new(150.0, 470.0, 980.0 * share, 4.0);
    let done = context.age_s / (LOADING_TICKS as f32 * TICK_S);
    let arena = context.assets.arenas().find(|(id, _)| id.eq_ignore_ascii_case(&config.arena));
    page.scenery.extend(arena.map(|(id, level)| {
        context.thumbnails().arena(id, level, Rect::new(150.0, 260.0, 270.0, 180.0))
    }));
    page.scenery.extend([
        words(what, 22.0, PALE, 660.0).moved(456.0, 310.0),
        title(heading(arena_name(&config.arena), 76.0).aligned(Align::Left).within(670.0))
            .moved(452.0, 372.0),
        flat(bar(1.0), 0.0, rgba(BRIGHT, 0.2)),
        flat(bar(done.min(1.0)), 0.0, rgba(BRIGHT, 1.0)),
        words(TIPS[(config.seed % TIPS.len() as u64) as usize], 18.0, PALE, 980.0)
            .moved(150.0, 506.0),
    ]);
    page
}

fn on_tick(_: Context, tick: Tick) -> Option<Handler> {
    let finishes = handler(|cx| {
        cx.menus.close();
        cx.command = Some(Command::Loaded);
    });
    (tick.age >= LOADING_TICKS).then_some(finishes)
}
