//! What the page fetches for an arena, and when.

use pitwall_session::browser::Chromium;
use soccar::Assets;
use soccar_storage::cache;

use super::page::{SITE, SIZE, button, play_on, wait};

#[test]
fn each_is_at_most_3_mb_with_its_picture_and_its_ambience() {
    let assets = cache::assets();
    for id in Assets::arena_rotation() {
        let sounds =
            assets.pack().levels[id].ambience.iter().map(|each| each.sound.replace('/', "-"));
        let stems =
            [format!("arena-{id}-pitch"), format!("arena-{id}-scenery"), format!("thumbnail-{id}")];
        let size = |stem: String| {
            let mut files = SITE.0.iter();
            files.find(|(path, _)| path.starts_with(&format!("data/{stem}."))).expect(&stem).1.len()
        };
        let bytes: usize = stems.into_iter().chain(sounds).map(size).sum();
        assert!(bytes <= 3_000_000, "{id}: {bytes}");
    }
}

#[test]
fn only_the_one_played_is_fetched_and_it_is_playable_without_its_scenery() {
    let mut site = (**SITE).clone();
    site.0.retain(|path, _| !path.starts_with("data/arena-palm-cove-scenery"));
    for (site, has_scenery) in [(SITE.clone(), true), (site.into(), false)] {
        let chromium = Chromium::launch(site, &[]).unwrap();
        let tab = chromium.blank(SIZE).unwrap();
        tab.before_each_page(
            "localStorage.setItem('soccar-settings', 'start.arena = \"palm-cove\"')",
        )
        .unwrap();
        tab.visit(&(chromium.server.url() + "?settings")).unwrap();
        tab.tap(button("w")).unwrap();
        wait(&tab, "hooks.peak > 0");
        wait(
            &tab,
            "performance.getEntriesByType('resource').some(({ name }) => name.includes('ambience-surf'))",
        );
        play_on(&tab);
        let served = chromium.server.served();
        let stems =
            served.iter().filter_map(|(path, _)| path.strip_prefix("data/")?.split('.').next());
        let mut fetched: Vec<_> = stems
            .filter(|stem| {
                ["arena-", "ambience-", "thumbnail-"].iter().any(|kind| stem.starts_with(kind))
            })
            .collect();
        fetched.retain(|stem| has_scenery || !stem.ends_with("scenery"));
        let expected = ["ambience-surf", "arena-palm-cove-pitch", "arena-palm-cove-scenery"];
        assert!(
            fetched
                .iter()
                .eq(expected.iter().filter(|stem| has_scenery || !stem.ends_with("scenery"))),
            "{fetched:?}"
        );
        assert!(super::page::game(&tab).play().tick() > 0 && tab.failure().unwrap().is_none());
    }
}
