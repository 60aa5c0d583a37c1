//! The catalogue against the pack, and loadouts as players write them.

use soccar::sim::Hitbox;
use soccar::{Assets, Slot};
use soccar_host::Settings;
use soccar_storage::cache;

#[test]
fn every_item_has_its_content() {
    let assets = cache::assets();
    let pack = assets.pack();
    let ids = |slot: Slot| slot.items().iter().map(move |item| slot.content_id(item));
    assert!(Assets::optional_meshes().all(|id| pack.meshes.contains_key(&id)));
    assert!(ids(Slot::Decal).all(|id| pack.materials.contains_key(&id)));
    assert!(
        [Slot::Boost, Slot::Trail, Slot::Explosion]
            .into_iter()
            .flat_map(ids)
            .all(|id| pack.effects.contains_key(&id))
    );
    assert!(ids(Slot::Engine).all(|id| !pack.sounds[&id].mixed().is_empty()));
    assert!(ids(Slot::Body).eq(Hitbox::ALL.map(Assets::body_of)));
}

#[test]
fn a_wrong_loadout_is_refused_with_the_choices() {
    for (loadout, cause) in [
        ("wheels = 'square'", "no `wheels` called `square`; there are: spoke, steel"),
        ("hat = 'crown'", "unknown variant `hat`"),
        ("body = 'merc'", "follows from `hitbox`"),
        ("blue = 70", "from 0 to 69"),
        ("paints.topper = 'lime'", "empty or takes no paint"),
        ("paints.boost = 'tartan'", "no `tartan`; there are: crimson"),
    ] {
        let refusal = Settings::parse(&format!("[start.loadout]\n{loadout}")).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_recording_keeps_a_loadout() {
    let start =
        Settings::parse("[start.loadout]\ntopper = 'Duck'\naccent = 7\npaints.topper = 'pink'")
            .unwrap()
            .start;
    assert_eq!(
        Settings::parse(&start.spelt_out()).unwrap().start.setup().config.cars,
        start.setup().config.cars
    );
}
