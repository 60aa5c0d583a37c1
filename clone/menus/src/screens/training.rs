//! The list of training packs.

use soccar_art::catalogue::Slot;
use soccar_setup::TrainingPack;

use crate::parts::icons;
use crate::parts::matches::{starts_pack, wide_tile};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("training", page);

fn page(context: Context) -> Page {
    let mut page = sheet("TRAINING");
    for (row, pack) in (0..).zip(TrainingPack::all()) {
        let best = context.player.profile.training.get(&pack.id);
        let note = best.map_or(format!("{} SHOTS", pack.shots.len()), |best| {
            format!("BEST {best} / {}", pack.shots.len())
        });
        let icon =
            [icons::target(), icons::shield(), icons::of(Slot::Boost)][pack.aim as usize].clone();
        page.add(wide_tile([row, 3], [&pack.name, &pack.about, &note], icon, starts_pack(pack)));
    }
    footer(&mut page, []);
    page
}
