//! The shop, a bracket, the stats site and the dashboard, in Chromium.

use super::*;

const PHONE: [u32; 2] = [360, 740];

fn shows(tab: &Tab, words: &str) {
    wait(
        tab,
        &format!(
            "document.body?.innerText.toLowerCase().includes({})",
            Value::from(words.to_lowercase())
        ),
    );
}

/// A page that is not the game, which `Tab::visit` would wait for.
fn go(tab: &Tab, url: &str) {
    tab.evaluate(&format!("window.isLeft = true; location.href = {}", Value::from(url))).unwrap();
    wait(tab, "!window.isLeft && document.readyState === 'complete'");
}

fn is_on(tab: &Tab, screen: &str) {
    wait(tab, &format!("document.body?.dataset.screen === '{screen}'"));
}

/// Fills in the form that posts to `/admin/ACTION`, and sends it as a browser would.
fn submit(tab: &Tab, action: &str, fields: Value) {
    let form = format!("document.querySelector('form[action=\"/admin/{action}\"]')");
    wait(tab, &format!("{form} !== null"));
    tab.evaluate(&format!("Object.entries({fields}).forEach(([name, value]) => {form}.elements.namedItem(name).value = value); {form}.querySelector('[type=checkbox][required]')?.click(); {form}.requestSubmit()")).unwrap();
}

/// The first link that has these words. The page that it is on must fit its screen.
fn follow(tab: &Tab, words: &str) {
    let link = format!(
        "[...document.links].find((link) => link.innerText.includes({}))",
        Value::from(words)
    );
    wait(tab, &format!("document.readyState === 'complete' && {link} !== undefined"));
    assert_eq!(
        tab.evaluate("document.documentElement.scrollWidth <= innerWidth").unwrap(),
        true,
        "before {words}"
    );
    tab.evaluate(&format!("{link}.click()")).unwrap();
}

/// From the stats site, on a phone, into the replay viewer.
pub fn watch_the_latest_match(tab: &Tab, url: &str) {
    tab.resize(PHONE, 1.0).unwrap();
    go(tab, &format!("{url}stats/search?q=ZO"));
    follow(tab, "Zoë");
    follow(tab, "against");
    // The host uploads it a few seconds after the result.
    shows(tab, "Winners");
    for _ in (0..60).take_while(|_| {
        tab.evaluate("document.getElementById('watch') !== null")
            .ok()
            .is_none_or(|has| has == false)
    }) {
        tab.evaluate("location.reload()").unwrap();
        std::thread::sleep(Duration::from_secs(1));
    }
    follow(tab, "Watch the replay");
    tab.resize(SIZE, 1.0).unwrap();
    is_on(tab, "viewer");
    assert_eq!(tab.errors(), [""; 0]);
}

#[test]
fn an_admin_funds_a_purchase_and_holds_a_tournament_whose_bracket_all_can_see() {
    let _alone = alone();
    let workdir = Workdir::new();
    let (_serve, answer) = spawn(&workdir, "log", SERVE);
    let url = answer["url"].as_str().unwrap();
    let chromium = Chromium::launch(Site(Default::default()).into(), &[]).unwrap();
    let ada = signed_up(&chromium, url, "Ada");
    let dashboard = chromium.blank(PHONE).unwrap();
    let password =
        &workdir.run(0, "backend admin root --database game.sqlite --json").json()["password"];
    go(&dashboard, &format!("{url}admin"));
    submit(&dashboard, "sign-in", serde_json::json!({ "name": "root", "password": password }));
    follow(&dashboard, "Players");
    follow(&dashboard, "Ada");
    submit(&dashboard, "give", serde_json::json!({ "credits": 1000 }));
    shows(&dashboard, "+1000 Credits");

    click(
        &ada,
        &[
            "shop",
            "TEAMS",
            "Cinder Foxes",
            "offer-2",
            "buy",
            "YES",
            "EQUIP NOW",
            "BACK",
            "tournaments",
        ],
    );
    go(&dashboard, &format!("{url}admin/player?player=1"));
    for words in ["Bought Orange Flashpoint", "700"] {
        shows(&dashboard, words);
    }

    let mut bea = Scripted::choosing(url, "Bea", &["tournaments"]);
    follow(&dashboard, "Tournaments");
    submit(&dashboard, "hold-tournament", serde_json::json!({ "name": "Night Cup", "minutes": 1 }));
    std::thread::scope(|threads| {
        threads.spawn(|| click(&ada, &["Night Cup", "register", "check-in"]));
        for name in ["Night Cup", "register", "check-in"] {
            bea.choose(name);
        }
    });
    bea.until(|game| game.screen().as_deref() == Some("tournament-lobby"));
    is_on(&ada, "tournament-lobby");
    // On a slow machine the game starts first. It ends back in the lobby.
    let mut tries = (0..10).inspect(|_| {
        wait(&ada, "soccarAim('BRACKET').length + soccarAim('series-1-1').length > 0")
    });
    assert!(tries.any(|_| !try_click(&ada, "BRACKET") && try_click(&ada, "series-1-1")));
    follow(&dashboard, "Night Cup");
    for words in ["FINAL, BEST OF 3", "Bea"] {
        shows(&dashboard, words);
    }
    follow(&dashboard, "Ada");
    // The sign-in form comes with a 401.
    let errors = [ada.errors(), dashboard.errors()].concat();
    assert!(errors.len() == 1 && errors[0].contains("401"), "{errors:?}");
}
