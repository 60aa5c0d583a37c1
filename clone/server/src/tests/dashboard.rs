//! The dashboard and the other pages, over HTTP on loopback.

use super::browser::{Browser, HOSTILE, assert_shows};
use super::*;

on_both!(
    an_admin_bans_resets_and_starts_a_season_and_it_is_all_logged,
    an_admin_gives_takes_sells_and_holds_a_tournament_and_it_is_all_logged
);

fn secret(page: &str) -> &str {
    &page.split_once("class=\"secret\">").unwrap().1[..32]
}

fn an_admin_bans_resets_and_starts_a_season_and_it_is_all_logged(site: &Site) {
    let mut browser = Browser::new(site);
    let mut villain = browser.player(HOSTILE);
    let mut bea = browser.player("100%");
    let mut host = browser.peer();
    browser.sign_in();
    host.register(secret(&browser.post("add-host-token", &[("name", "far")]).1), HOSTILE).unwrap();
    villain.ask(SetRichPresence { presence_info: HOSTILE.into() }).unwrap();
    villain.search(10).unwrap();
    bea.search(10).unwrap();
    browser.serving.wait(browser.serving.backend.tick());
    let guid = browser.serving.backend.lobby().playing[&bea.id()].clone();
    for page in ["matches", "players", "player?player=1", "hosts", "players?name=%3CIMG"] {
        assert!(browser.get(&format!("/admin/{page}")).1.contains("&lt;img src=x"), "{page}");
    }
    assert!(
        !browser.get("/admin/players?name=%25").1.contains("&lt;img"),
        "a percent sign is no wildcard"
    );
    browser.does_once("cancel-match", &[("game", &guid)]);

    assert_eq!(
        browser.post("ban", &[("player", "1"), ("hours", "24"), ("reason", HOSTILE)]).0,
        303
    );
    assert!(villain.ask(GetFriends {}).is_err());
    let refusal = browser.peer().resume(&villain.ticket).unwrap_err();
    assert_eq!(
        (refusal.kind, refusal.message),
        (ErrorType::UserAuthBanned, format!("This account is banned for 24 hours: {HOSTILE}"))
    );
    assert!(browser.get("/admin/bans").1.contains("signing in"));
    browser.post("unban", &[("player", "1")]);
    browser.peer().resume(&villain.ticket).unwrap();
    let mark =
        browser.get("/admin/player?player=1").1.split_once("name=\"password\" value=\"").unwrap().1
            [..64]
            .to_owned();
    let resetting = [("player", "1"), ("password", &*mark)];
    let [(_, page), (_, again)] = browser.double_click("reset-password", &resetting);
    assert_eq!(
        (secret(&page), browser.post("reset-password", &resetting).0),
        (secret(&again), 400)
    );
    assert!(
        browser.peer().resume(&villain.ticket).is_err()
            && browser.peer().ask(sign_in(HOSTILE, PASSWORD)).is_err()
    );
    browser.peer().ask(sign_in(HOSTILE, secret(&page))).unwrap();

    browser.does_once("start-season", &[("season", "2")]);
    assert!(browser.get("/admin/seasons").1.contains("Start season 3"));
    browser.post("revoke-host-token", &[("name", "far")]);
    assert!(host.ask(UpdateGameServer::default()).is_err());
    let log = browser.get("/admin/audit").1;
    for action in [
        "signed in from",
        "made the host token",
        "cancelled the match",
        "banned &lt;img",
        "lifted the bans",
        "reset the password",
        "started season 2",
        "revoked",
    ] {
        assert_eq!(log.matches(action).count(), 1, "{action}");
    }
}

#[test]
fn nothing_is_shown_or_done_without_a_login_and_a_form_of_our_own() {
    let site = Site::sqlite();
    let mut browser = Browser::new(&site);
    let mut ada = browser.player("Ada");
    for (name, password) in [("admin", "admin"), ("", ""), ("Ada", PASSWORD)] {
        assert_eq!(browser.post("sign-in", &[("name", name), ("password", password)]).0, 401);
    }
    browser.cookie = format!("soccar_admin={}", ada.ticket.auth_ticket);
    for page in ["", "/players", "/player?player=1", "/bans", "/hosts", "/seasons", "/audit"] {
        assert_eq!(browser.get(&format!("/admin{page}")).0, 401);
    }
    browser.sign_in();
    let proof = browser.proof.clone();
    for action in [
        "ban",
        "unban",
        "reset-password",
        "add-host-token",
        "revoke-host-token",
        "cancel-match",
        "start-season",
        "sign-out",
    ] {
        let forgeries = [
            ("", ("Sec-Fetch-Site", "same-origin")),
            (&proof, ("Sec-Fetch-Site", "same-site")),
            (&proof, ("Origin", "http://127.0.0.1:1")),
            (&proof, ("Origin", "null")),
        ];
        for (proof, header) in forgeries {
            let form = [
                ("proof", proof),
                ("player", "1"),
                ("reason", "x"),
                ("name", "x"),
                ("season", "2"),
            ];
            assert_eq!(
                browser.send(&format!("/admin/{action}"), Some(&form), header).0,
                403,
                "{action}"
            );
        }
    }
    assert_eq!(ada.ask(GetPlayerSkill { player_id: ada.id() }).unwrap().season, 1);
    let cookie = browser.cookie.clone();
    browser.post("sign-out", &[]);
    browser.cookie = cookie;
    assert_eq!(browser.get("/admin").0, 401);
    browser.sign_in();
    browser.serving.backend.settings.clock.advance(9 * 3_600_000);
    assert_eq!(browser.get("/admin").0, 401);
}

#[test]
fn health_metrics_and_the_limits_of_the_doors() {
    let site = Site::sqlite();
    let mut browser = Browser::new(&site);
    let mut ada = browser.player("Ada");
    ada.refused(CancelMatchmaking {});
    let metrics = browser.get("/metrics").1;
    for line in [
        "soccar_present{kind=\"players\"} 1",
        "soccar_calls_total{service=\"Auth/SignUp v1\"} 1",
        "soccar_refusals_total{error=\"NotMatchmaking\"} 1",
    ] {
        assert!(metrics.lines().any(|own| own == line), "{metrics}");
    }
    assert!(
        browser
            .send("/rpc/Auth/SignIn/v1", Some(&[]), ("PsyBuildID", "1210528741"))
            .1
            .contains("VersionMismatch")
    );
    assert_eq!(
        browser
            .send("/rpc/Auth/SignIn/v1", Some(&[("x", &"x".repeat(5000))]), ("PsyBuildID", "1"))
            .0,
        413
    );
    assert!(
        ada.ask(save(ada.id(), 1, &"x".repeat(soccar_psynet::LARGEST_FRAME))).is_err()
            && ada.lost.is_some()
    );
    assert_eq!(browser.get("/health"), (200, "ok\n".into()));
    browser.serving.wait(browser.serving.backend.store.close());
    assert_eq!(browser.get("/health").0, 503);
}

fn an_admin_gives_takes_sells_and_holds_a_tournament_and_it_is_all_logged(site: &Site) {
    let mut browser = Browser::new(site);
    let mut ada = browser.player("Ada");
    browser.sign_in();
    let title = format!("title/#ff0000 {HOSTILE}");
    let forms: [(_, &[_], _, _); 7] = [
        ("make-title", &[("name", HOSTILE), ("colour", "#ff0000")], "items", "&lt;img src=x"),
        (
            "give",
            &[("player", "1"), ("item", &title), ("credits", "1200"), ("reason", HOSTILE)],
            "player?player=1",
            "+1200 Credits",
        ),
        (
            "add-code",
            &[("name", "gift-1"), ("item", &title), ("uses", "3"), ("hours", "1")],
            "codes",
            "GIFT1",
        ),
        ("withdraw-code", &[("name", "GIFT1")], "codes", "ended"),
        (
            "add-offer",
            &[
                ("name", HOSTILE),
                ("item", "wheels/star"),
                ("paint", "Sky Blue"),
                ("credits", "90"),
                ("hours", "1"),
            ],
            "shop",
            "Sky Blue",
        ),
        (
            "set-shop",
            &[("sale", "10"), ("seed", "4")],
            "shop",
            "name=\"sale\" type=\"number\" value=\"10\"",
        ),
        (
            "hold-tournament",
            &[("name", HOSTILE), ("team_size", "2"), ("teams", "8"), ("minutes", "5")],
            "tournaments",
            "0 of 8",
        ),
    ];
    for (action, fields, page, shown) in forms {
        assert!(
            !browser.page(&format!("/admin/{page}")).contains(shown) || action == "add-offer",
            "{action}"
        );
        assert_eq!(
            browser.double_click(action, fields).map(|(status, _)| status),
            [303; 2],
            "{action}"
        );
        assert!(browser.page(&format!("/admin/{page}")).contains(shown), "{action}");
    }
    let offer = ada.catalogue(1).unwrap().pop().unwrap();
    assert_eq!((&*offer.title, offer.costs[0].price[0].amount), (HOSTILE, 81));
    let wrong: [(_, &[_], _); 5] = [
        (
            "give",
            &[("player", "1"), ("credits", "-1201"), ("item", "wheels/star")],
            "the wallet has 1,200",
        ),
        (
            "give",
            &[("player", "1"), ("item", &title), ("paint", "Lime")],
            "does not come in that paint",
        ),
        (
            "add-code",
            &[("name", "GIFT 1"), ("credits", "1"), ("uses", "1"), ("hours", "1")],
            "such a code already",
        ),
        ("set-shop", &[("sale", "100")], "0 to 90%"),
        (
            "hold-tournament",
            &[("name", "Big"), ("team_size", "1"), ("teams", "33"), ("minutes", "5")],
            "2 to 32 teams",
        ),
    ];
    for (action, fields, cause) in wrong {
        assert!(
            matches!(browser.post(action, fields), (400, page) if page.contains(cause)),
            "{cause}"
        );
    }
    let [instance] = ada.instances().try_into().unwrap();
    for (action, fields) in [
        ("take-item", &[("player", "1"), ("instance", &instance)][..]),
        ("end-offer", &[("id", "1")]),
        ("cancel-tournament", &[("id", "6")]),
    ] {
        browser.does_once(action, fields);
    }
    assert_eq!(ada.balance(soccar_psynet::economy::CREDITS), 1200);
    assert_shows(
        &browser.page("/admin/audit"),
        &[
            "1,200 Credits (&lt;img src=x",
            "GIFT1, for 3 uses until",
            "ended the offer &lt;img",
            "cancelled the tournament &lt;img",
        ],
    );
    assert_eq!(
        (ada.items().len(), browser.page("/admin/audit").matches("<td>root</td>").count()),
        (0, 11)
    );
}
