//! The garage's grid of tiles.

use soccar_faults::Fault;
use soccar_ui::widgets::Viewport;

use crate::facts::{TILE, TILE_PITCH};
use crate::prelude::*;

const COLUMNS: usize = 7;
const ROWS: usize = 4;

/// Places `tiles` in the scrolling grid, leaving its first rows free.
pub fn grid(
    page: &mut Page,
    context: Context,
    free_rows: usize,
    tiles: impl IntoIterator<Item = Control>,
) {
    let [across, down] = TILE_PITCH;
    let first = boxed(TILE)
        .moved(0.0, down * free_rows as f32 + context.fault.pick(Fault::GarageSlipped, 12.0, 0.0));
    let last = first.moved(across * (COLUMNS - 1) as f32, down * (ROWS - 1 - free_rows) as f32);
    page.viewport = Some(Viewport { rect: Rect { min: first.min, max: last.max }, pitch: down });
    for (index, mut tile) in tiles.into_iter().enumerate() {
        tile.rect = first.moved(across * (index % COLUMNS) as f32, down * (index / COLUMNS) as f32);
        page.add(tile.scrolling());
    }
}
