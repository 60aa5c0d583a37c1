//! A player's visits to the page, with real keys and clicks: what they change is there when they return.

use pitwall_session::browser::{Chromium, Tab};
use pitwall_session::interface;
use soccar::Action;
use soccar::sim::Hitbox;

use super::page::{SITE, SIZE, button, game, play_on, wait};

#[track_caller]
fn expect(tab: &Tab, screen: &str) {
    wait(tab, &format!("document.body?.dataset.screen === '{screen}'"));
}

/// Where a control is comes from the page's recording, played natively.
fn click(tab: &Tab, names: &[&str]) {
    for name in names {
        let aim = interface::find(&game(tab), name).unwrap().1.aim;
        tab.point((aim * SIZE[0] as f32 / 1280.0).into()).unwrap();
        tab.tap(button("mouse-left")).unwrap();
        // Otherwise the next could be the second of a double click.
        tab.let_play(0.6).unwrap();
    }
}

fn keys(tab: &Tab, names: &[&str]) {
    for name in names {
        tab.tap(button(name)).unwrap();
        play_on(tab);
    }
}

#[test]
fn a_new_player_changes_car_camera_and_jump_and_a_reload_keeps_it_all() {
    let chromium = Chromium::launch(SITE.clone(), &[]).unwrap();
    let tab = chromium.open("", SIZE).unwrap();
    expect(&tab, "title");
    keys(&tab, &["space"]);
    expect(&tab, "new-player");
    wait(&tab, "hooks.peak > 0");
    let downloaded: usize = chromium.server.served().iter().map(|(_, bytes)| bytes).sum();
    assert!(downloaded <= 5_000_000, "{downloaded}");
    tab.evaluate("const data = new DataTransfer(); data.setData('text', ' Zoë\\n🚀 '); dispatchEvent(new ClipboardEvent('paste', { clipboardData: data }))").unwrap();
    keys(&tab, &["enter", "enter"]);
    click(
        &tab,
        &[
            "Bruiser",
            "OK",
            "GARAGE",
            "Courier",
            "tab-topper",
            "Crown",
            "BACK",
            "SETTINGS",
            "CAMERA",
            "PRESET",
            "WIDE",
        ],
    );
    click(
        &tab,
        &["VIDEO", "RENDER QUALITY", "LOW", "CONTROLS", "CHANGE BINDINGS", "jump-keyboard"],
    );
    expect(&tab, "binding");
    keys(&tab, &["j", "escape", "escape"]);

    let holds_it_all = || {
        click(&tab, &["PLAY", "FREE PLAY"]);
        expect(&tab, "");
        tab.press(button("j"), true).unwrap();
        let game = game(&tab);
        tab.press(button("j"), false).unwrap();
        assert_eq!(
            (
                game.action(Action::Jump),
                game.settings().camera.fov_deg,
                game.play().world().car(0).hitbox
            ),
            (1.0, 110.0, Hitbox::Merc)
        );
        assert_eq!(
            (game.config().name(0).as_str(), game.settings().preferences.quality),
            ("Zoë 🚀", soccar::Detail::Low)
        );
        assert!(game.scene(1.0).objects.iter().any(|object| object.mesh == "topper/crown"));
    };
    holds_it_all();
    tab.evaluate("window.old = true; location.reload()").unwrap();
    wait(&tab, "!window.old && document.body?.dataset.screen === 'title'");
    keys(&tab, &["space"]);
    expect(&tab, "main-menu");
    holds_it_all();
    let fetched =
        |stem: &str| chromium.server.served().iter().any(|(path, _)| path.starts_with(stem));
    assert_eq!([fetched("data/script-emoji"), fetched("data/script-han")], [true, false]);
    assert_eq!(tab.errors(), [""; 0]);

    for (stored, kept_as) in
        [("format = 1\nname = ", "soccar-profile-damaged-1"), ("format = 2", "soccar-profile")]
    {
        tab.evaluate(&format!("localStorage.setItem('soccar-profile', {stored:?}); window.old = true; location.reload()")).unwrap();
        wait(&tab, "!window.old && document.body?.dataset.screen === 'notice'");
        keys(&tab, &["enter", "space", "enter", "enter", "enter"]);
        expect(&tab, "new-item");
        assert_eq!(tab.evaluate(&format!("localStorage.getItem('{kept_as}')")).unwrap(), stored);
    }
}

#[test]
fn a_profile_is_kept_for_good_exported_and_dropped_on_another_browser() {
    let chromium = Chromium::launch(SITE.clone(), &[]).unwrap();
    let with_profile = |text: &str| {
        let tab = chromium.blank(SIZE).unwrap();
        let script = format!(
            "localStorage['soccar-profile'] ??= {}; navigator.storage.persist = async () => window.lasts = true",
            serde_json::json!(text)
        );
        tab.before_each_page(&script).unwrap();
        tab.visit(&chromium.server.url()).unwrap();
        keys(&tab, &["space"]);
        expect(&tab, "main-menu");
        tab
    };
    let tab = with_profile(&super::profiles::FORMAT_1.replace("\"high\"", "\"low\""));
    click(&tab, &["SETTINGS", "EXTRAS", "EXPORT PROFILE"]);
    let exported = tab.download().unwrap().unwrap();
    drop(tab);

    let old = "format = 1\nname = 'Bea'";
    let tab = with_profile(old);
    tab.evaluate(&format!(
        "{{ const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([{}], 'Mine (1).TOML')); dispatchEvent(new DragEvent('drop', {{ dataTransfer }})) }}",
        serde_json::json!(exported)
    ))
    .unwrap();
    expect(&tab, "confirm");
    keys(&tab, &["left", "enter"]);
    wait(&tab, "localStorage['soccar-profile'].includes('Sunday best') && window.lasts");
    assert_eq!(tab.evaluate("localStorage['soccar-profile']").unwrap(), exported);
    assert_eq!(tab.download().unwrap().unwrap(), old);
    assert_eq!(tab.errors(), [""; 0]);
}
