//! The page in Chromium, through what happens to players: small windows, other tabs, lost contexts and bad files.

use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};

use pitwall_compare::picture;
use pitwall_session::browser::{Chromium, Tab};
use soccar::{Action, Button, Game};
use soccar_host::{Change, Pad};
use soccar_site::{INDEX, Server, Site};
use soccar_storage::cache;
use soccar_storage::content::ContentPaths;

use super::playing::replayed;

pub const SIZE: [u32; 2] = [256, 144];
pub static SITE: LazyLock<Arc<Site>> =
    LazyLock::new(|| Site::build(&cache::assets(), &ContentPaths::default()).unwrap().into());

/// The page's address for typed settings, which start in play.
fn typed(chromium: &Chromium) -> String {
    chromium.server.url() + "?settings"
}

pub fn button(name: &str) -> Button {
    Button::named(name).unwrap()
}

#[track_caller]
pub fn wait(tab: &Tab, condition: &str) {
    assert!(
        tab.wait_for(condition).unwrap(),
        "{condition}: {:?} {:?}",
        tab.failure(),
        tab.errors()
    );
}

pub fn play_on(tab: &Tab) {
    tab.evaluate("(async () => { for (const _ of [1, 2, 3, 4]) await new Promise(requestAnimationFrame) })()").unwrap();
}

/// The game as it stands, by way of its recording.
pub fn game(tab: &Tab) -> Game {
    play_on(tab);
    tab.tap(button("f8")).unwrap();
    replayed(&tab.download().unwrap().unwrap())
}

#[test]
fn it_follows_its_window_and_its_devices() {
    let chromium = Chromium::launch(SITE.clone(), &[]).unwrap();
    let tab = chromium.open("?settings", SIZE).unwrap();
    wait(&tab, "document.querySelector('canvas').dataset.graphics === 'webgpu'");
    let fetched = |stem: &str| {
        chromium.server.served().iter().filter(|(path, _)| path.starts_with(stem)).count()
    };
    assert_eq!(
        [fetched("data/car-"), fetched("data/topper-"), fetched("data/sounds")],
        [2, 0, 0],
        "one body and one wheel"
    );

    tab.resize([150, 100], 2.0).unwrap();
    wait(
        &tab,
        "document.querySelector('canvas').width === 300 && document.querySelector('canvas').height === 200",
    );
    tab.press(button("a"), true).unwrap();
    assert_eq!(game(&tab).action(Action::Left), 1.0);
    tab.set_hidden(true).unwrap();
    wait(&tab, "document.hidden");
    tab.set_hidden(false).unwrap();
    assert_eq!(game(&tab).action(Action::Left), 0.0);

    let mut pad = Pad::default();
    pad.apply(Change::Button(button("pad-b"), true));
    tab.set_pad(Some(pad)).unwrap();
    wait(&tab, "hooks.rumbles > 0");
    tab.set_pad(None).unwrap();
    assert_eq!(game(&tab).action(Action::Boost), 0.0);

    tab.tap(button("f")).unwrap();
    wait(&tab, "document.fullscreenElement");
    wait(&tab, "hooks.peak > 0");
    assert!(chromium.server.served().iter().map(|(_, bytes)| bytes).sum::<usize>() <= 5_000_000);
    assert_eq!(tab.errors(), [""; 0]);
    tab.evaluate("console.error('seen'); new Promise(requestAnimationFrame)").unwrap();
    assert_eq!(tab.errors(), ["\"seen\""]);
}

#[test]
fn it_falls_back_to_webgl2_and_plays_on_after_either_context_is_lost() {
    let keep_device = "const ask = GPUAdapter.prototype.requestDevice; GPUAdapter.prototype.requestDevice = async function (wanted) { return window.device = await ask.call(this, wanted) }";
    let chromium = Chromium::launch(SITE.clone(), &[]).unwrap();
    for (graphics, before, lose) in [
        ("webgpu", keep_device, "device.destroy()"),
        (
            "webgl2",
            "delete Navigator.prototype.gpu",
            "first.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()",
        ),
    ] {
        let tab = chromium.blank(SIZE).unwrap();
        tab.before_each_page(before).unwrap();
        tab.visit(&typed(&chromium)).unwrap();
        tab.tap(button("4")).unwrap();
        let earlier = game(&tab).play().tick();
        tab.evaluate(&format!("window.first = document.querySelector('canvas'); {lose}")).unwrap();
        wait(
            &tab,
            &format!(
                "!first.isConnected && document.querySelector('canvas').dataset.graphics === '{graphics}'"
            ),
        );
        let later = game(&tab);
        assert!(later.play().tick() > earlier && later.play().world().car(0).boost == 100.0);
        let grass =
            picture::mean_colour(&tab.screenshot().unwrap(), [0, 62, 256, 6].into()).unwrap();
        assert!(grass[1] > grass[0] && grass[1] > 50, "{graphics}: {grass:?}");
    }
}

#[test]
fn chat_takes_any_character_and_a_freed_pointer_pauses() {
    let chromium = Chromium::launch(SITE.clone(), &[]).unwrap();
    let tab = chromium.blank(SIZE).unwrap();
    tab.before_each_page(
        "localStorage.setItem('soccar-settings', 'quality = \"low\"\\nstart.mode = \"soccar\"')",
    )
    .unwrap();
    tab.visit(&typed(&chromium)).unwrap();
    tab.tap(button("t")).unwrap();
    wait(&tab, "!dispatchEvent(new KeyboardEvent('keydown', { key: 'ö', cancelable: true }))");
    tab.tap(button("enter")).unwrap();
    wait(&tab, "dispatchEvent(new KeyboardEvent('keydown', { key: 'ö', cancelable: true }))");
    tab.evaluate("document.dispatchEvent(new Event('pointerlockchange'))").unwrap();
    wait(&tab, "!document.body.hasAttribute('data-driving')");
    assert!(game(&tab).is_paused());
}

#[test]
fn settings_are_checked_kept_and_used() {
    let chromium = Chromium::launch(SITE.clone(), &[]).unwrap();
    let tab = chromium.open("?settings", SIZE).unwrap();
    let apply = |text: &str| {
        tab.evaluate(&format!("document.querySelector('#open').click(); editor.value = {text:?}; apply.click(); complaint.textContent")).unwrap().to_string()
    };
    assert!(apply("start.bindings.left = ['<b>']").contains("no key or button `<b>`"));
    assert!(apply("start.camera.fov = 500").contains("`fov` is 500"));
    tab.evaluate("window.old = true").unwrap();
    apply("quality = 'low'\nstart.bindings.left = ['j']");
    wait(&tab, "!window.old && document.body?.dataset.state === 'playing'");
    tab.press(button("j"), true).unwrap();
    assert_eq!(game(&tab).action(Action::Left), 1.0);

    tab.evaluate("localStorage.setItem('soccar-settings', 'start.arena = \"moon\"')").unwrap();
    tab.visit(&typed(&chromium)).unwrap();
    wait(&tab, "settings.open && complaint.textContent.includes('no arena `moon`')");

    tab.evaluate("localStorage.setItem('soccar-settings', 'mine = 1')").unwrap();
    tab.visit(&typed(&chromium)).unwrap();
    wait(
        &tab,
        "settings.open && editor.value === 'mine = 1' && complaint.textContent.includes('unknown field `mine`')",
    );
}

#[test]
fn what_keeps_it_from_starting_is_said_on_the_page() {
    let chromium = Chromium::launch(SITE.clone(), &["--disable-3d-apis"]).unwrap();
    let path = |stem: &str| SITE.0.keys().find(|path| path.starts_with(stem)).unwrap().clone();
    let core = path("data/core");
    let mut flipped = SITE.0[&path("data/core")].clone();
    flipped[1000] ^= 1;
    for (file, bytes, words) in [
        (core.clone(), None, "is missing (404)"),
        (path("data/glue"), None, "is missing or damaged"),
        (path("data/car-octane"), None, "is missing (404)"),
        (core.clone(), Some(flipped), "is damaged"),
        (path("data/game"), Some(b"<html>".to_vec()), "is damaged"),
        (core.clone(), Some(SITE.0[&path("data/car-merc")].clone()), "from another build"),
    ] {
        let mut site = Site::clone(&SITE);
        site.0.remove(&file);
        site.0.extend(bytes.map(|bytes| (file.clone(), bytes)));
        let server = Server::local(site.into()).unwrap();
        let tab = chromium.blank(SIZE).unwrap();
        tab.visit(&server.url()).unwrap();
        let said = tab.failure().unwrap().unwrap();
        assert!(said.contains(&file) && said.contains(words), "{said}");
    }
    let tab = chromium.blank(SIZE).unwrap();
    tab.before_each_page("delete Navigator.prototype.gpu").unwrap();
    tab.visit(&chromium.server.url()).unwrap();
    assert!(tab.failure().unwrap().unwrap().contains("neither WebGPU nor WebGL2"));
}

#[test]
fn the_server_serves_its_site_and_nothing_else() {
    let server = Server::local(
        Site([(INDEX.into(), b"page".to_vec()), ("data/a.js".into(), Vec::new())].into()).into(),
    )
    .unwrap();
    let reply = |request: &str| {
        let mut socket = std::net::TcpStream::connect(server.address).unwrap();
        let mut reply = String::new();
        write!(socket, "{request} HTTP/1.0\r\n\r\n").unwrap();
        socket.read_to_string(&mut reply).map(|_| reply).unwrap()
    };
    assert!(
        reply("GET /?graphics=webgl2").ends_with("page") && reply("GET /").contains("no-cache")
    );
    assert!(reply("GET /data/a.js").contains("immutable") && reply("POST /").contains(" 405 "));
    for path in [
        "/Cargo.toml",
        "/../Cargo.toml",
        "/data/../../Cargo.toml",
        "/%2e%2e/Cargo.toml",
        "//etc/passwd",
        "/data",
    ] {
        assert!(reply(&format!("GET {path}")).contains(" 404 "), "{path}");
    }
}

#[test]
fn a_download_that_fails_in_play_is_tried_again_and_said_meanwhile() {
    let chromium = Chromium::launch(SITE.clone(), &[]).unwrap();
    let tab = chromium.blank(SIZE).unwrap();
    let flaky = "const real = fetch; window.isDown = true; window.fetch = (...all) => isDown && document.body.dataset.state === 'playing' ? Promise.reject() : real(...all)";
    tab.before_each_page(flaky).unwrap();
    tab.visit(&chromium.server.url()).unwrap();
    for key in ["space", "enter", "enter"] {
        tab.tap(button(key)).unwrap();
        play_on(&tab);
    }
    let notice = "document.getElementById('retrying').textContent";
    wait(&tab, &format!("{notice}.includes('is being tried again')"));
    let fetched = |stem: &str| {
        chromium.server.served().iter().filter(|(path, _)| path.starts_with(stem)).count()
    };
    wait(&tab, "document.body.dataset.screen === 'first-car'");
    play_on(&tab);
    assert_eq!([fetched("data/car-"), fetched("data/sounds")], [2, 0]);
    tab.evaluate("isDown = false").unwrap();
    wait(&tab, &format!("!{notice} && hooks.peak > 0"));
    assert!(fetched("data/car-") > 2);
    assert_eq!(tab.errors(), [""; 0]);
}
