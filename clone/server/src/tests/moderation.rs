//! Bans, and forms that are sent twice or too late.

use soccar_psynet::economy::CREDITS;

use super::browser::{Browser, assert_shows, words};
use super::*;

fn signed_in(site: &Site) -> (Browser, Peer<soccar_transport::Courier>) {
    let mut browser = Browser::new(site);
    let ada = browser.player("Ada");
    browser.sign_in();
    (browser, ada)
}

fn ban(browser: &mut Browser, hours: &str, reason: &str) -> (u16, String) {
    browser.post("ban", &[("player", "1"), ("hours", hours), ("reason", reason)])
}

#[test]
fn a_ban_shows_on_the_players_page_and_a_shorter_one_is_refused() {
    let site = Site::sqlite();
    let (mut browser, _) = signed_in(&site);
    assert_shows(&browser.post("unban", &[("player", "1")]).1, &["Ada is not banned."]);
    assert_eq!(ban(&mut browser, "720", "cheating").0, 303);
    assert_shows(&browser.page("/admin/player?player=1"), &["from signing in until", "(cheating)"]);
    assert_shows(
        &ban(&mut browser, "1", "rudeness").1,
        &["(cheating). To shorten that, lift it first."],
    );
    assert!(
        browser
            .peer()
            .ask(sign_in("Ada", PASSWORD))
            .unwrap_err()
            .message
            .contains("30 days: cheating")
    );
    assert_eq!(ban(&mut browser, "0", "cheating again").0, 303);
    browser.does_once("unban", &[("player", "1")]);
    let log = words(&browser.page("/admin/audit"));
    let counts = ["banned Ada", "rudeness", "lifted the bans on Ada: from signing in"];
    assert_eq!(counts.map(|action| log.matches(action).count()), [2, 0, 1], "{log}");
}

#[test]
fn a_ban_takes_the_player_out_of_their_match() {
    let site = Site::sqlite();
    let (mut browser, mut ada) = signed_in(&site);
    let mut bea = browser.player("Bea");
    let mut host = browser.peer();
    host.register(browser.serving.backend.own_host_token(), "own").unwrap();
    ada.search(10).and(bea.search(10)).unwrap();
    browser.serving.wait(browser.serving.backend.tick());
    let match_guid = browser.serving.backend.lobby().playing[&bea.id()].clone();
    ban(&mut browser, "1", "cheating");
    let removal = soccar_psynet::pushes::RemovePlayer { match_guid, player_id: ada.id() };
    let is_told = (0..2000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(5));
        host.heard().contains(&removal.clone().into())
    });
    assert!(is_told);
}

#[test]
fn a_gift_counts_once_for_each_page_that_it_is_sent_from() {
    let site = Site::sqlite();
    let (mut browser, mut ada) = signed_in(&site);
    for total in [500, 1000] {
        browser.page("/admin/player?player=1");
        browser.double_click("give", &[("player", "1"), ("credits", "500")]);
        assert_eq!(ada.balance(CREDITS), total);
    }
}

#[test]
fn a_signed_out_tabs_form_is_kept_and_sent_only_when_asked() {
    let site = Site::sqlite();
    let (mut browser, mut ada) = signed_in(&site);
    let password =
        browser.serving.wait(browser.serving.backend.store.appoint_admin("root")).unwrap();
    browser.cookie.clear();
    let gift = [("player", "1"), ("credits", "500"), ("reason", "a & b")];
    let (status, page) = browser.post("give", &gift);
    assert_eq!(status, 401);
    assert_shows(&page, &["You were signed out, so nothing was done now."]);
    let unsent = page.split_once("name=\"unsent\" value=\"").unwrap().1.split('"').next().unwrap();
    let unsent = unsent.replace("&amp;", "&");
    let signing_in =
        [("name", "root"), ("password", &password), ("deed", "give"), ("unsent", &unsent)];
    assert_shows(
        &browser.post("sign-in", &signing_in).1,
        &["credits 500", "reason a &amp; b", "Send it now"],
    );
    assert_eq!(ada.balance(CREDITS), 0);
    browser.post("give", &gift);
    assert_eq!(ada.balance(CREDITS), 500);

    let sent = browser.proof.clone();
    browser.post("sign-out", &[]);
    browser.sign_in();
    browser.proof = sent;
    assert_shows(&browser.post("give", &gift).1, &["has not been done again"]);
    assert_eq!(ada.balance(CREDITS), 500);
}
