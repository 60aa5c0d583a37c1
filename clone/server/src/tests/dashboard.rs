//! The dashboard and the other pages, over HTTP on loopback.

use std::net::TcpListener;

use soccar_transport::Courier;

use super::*;
use crate::Settings;
use crate::web::Serving;

on_both!(an_admin_bans_resets_and_starts_a_season_and_it_is_all_logged);

const HOSTILE: &str = "<img src=x onerror=a()>\"'&";

struct Browser {
    serving: Serving,
    cookie: String,
    proof: String,
}

impl Browser {
    fn new(site: &Site) -> Self {
        let settings = Settings { seed: Some(0), ..Settings::new(site.database.clone()) };
        let serving = Serving::start(
            settings,
            TcpListener::bind("127.0.0.1:0").unwrap(),
            axum::Router::new(),
        )
        .unwrap();
        Self { serving, cookie: String::new(), proof: String::new() }
    }

    fn send(
        &mut self,
        path: &str,
        form: Option<&[(&str, &str)]>,
        header: (&str, &str),
    ) -> (u16, String) {
        let agent = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(None)
            .build()
            .new_agent();
        let url = format!("http://{}{path}", self.serving.address);
        let answer = match form {
            Some(form) => agent
                .post(url)
                .header("Cookie", &self.cookie)
                .header(header.0, header.1)
                .send_form(form.iter().copied()),
            None => agent.get(url).header("Cookie", &self.cookie).call(),
        };
        let mut answer = answer.unwrap();
        if let Some(cookie) =
            answer.headers().get("set-cookie").map(|cookie| cookie.to_str().unwrap())
        {
            assert!(cookie.contains("HttpOnly; SameSite=Strict"));
            self.cookie = cookie.split(';').next().unwrap().into();
        }
        let page = answer.body_mut().read_to_string().unwrap();
        assert!(!page.contains("<img"), "{page}");
        if let Some((_, rest)) = page.split_once("name=\"proof\" value=\"") {
            self.proof = rest[..64].into();
        }
        (answer.status().as_u16(), page)
    }

    fn get(&mut self, path: &str) -> (u16, String) {
        self.send(path, None, ("", ""))
    }

    fn post(&mut self, deed: &str, form: &[(&str, &str)]) -> (u16, String) {
        let proof = self.proof.clone();
        self.send(
            &format!("/admin/{deed}"),
            Some(&[form, &[("proof", &proof)]].concat()),
            ("Sec-Fetch-Site", "same-origin"),
        )
    }

    fn sign_in(&mut self) {
        let password = self.serving.wait(self.serving.backend.store.appoint_admin("root")).unwrap();
        assert_eq!(self.post("sign-in", &[("name", "root"), ("password", &password)]).0, 303);
        assert_eq!(self.get("/admin").0, 200);
    }

    fn peer(&self) -> Peer<Courier> {
        Peer::over(Courier::new(&self.serving.address.to_string()).unwrap())
    }

    fn player(&self, name: &str) -> Peer<Courier> {
        let mut peer = self.peer();
        let ticket = peer.ask(sign_up(name)).unwrap();
        peer.resume(&ticket).unwrap();
        peer
    }
}

fn secret(page: &str) -> &str {
    &page.split_once("class=\"secret\">").unwrap().1[..32]
}

fn an_admin_bans_resets_and_starts_a_season_and_it_is_all_logged(site: &Site) {
    let mut browser = Browser::new(site);
    let (mut villain, mut bea, mut host) =
        (browser.player(HOSTILE), browser.player("100%"), browser.peer());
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
    assert_eq!([(); 2].map(|()| browser.post("cancel-match", &[("game", &guid)]).0), [303, 400]);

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
    let [(_, page), (reloaded, _)] =
        [(); 2].map(|()| browser.post("reset-password", &[("player", "1"), ("password", &mark)]));
    assert_eq!(reloaded, 400);
    assert!(
        browser.peer().resume(&villain.ticket).is_err()
            && browser.peer().ask(sign_in(HOSTILE, PASSWORD)).is_err()
    );
    browser.peer().ask(sign_in(HOSTILE, secret(&page))).unwrap();

    assert_eq!([(); 2].map(|()| browser.post("start-season", &[("season", "2")]).0), [303, 400]);
    assert!(browser.get("/admin/seasons").1.contains("Start season 3"));
    browser.post("revoke-host-token", &[("name", "far")]);
    assert!(host.ask(UpdateGameServer::default()).is_err());
    let log = browser.get("/admin/audit").1;
    for deed in [
        "signed in from",
        "made the host token",
        "cancelled the match",
        "banned &lt;img",
        "lifted the bans",
        "reset the password",
        "started season 2",
        "revoked",
    ] {
        assert_eq!(log.matches(deed).count(), 1, "{deed}");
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
    for deed in [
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
                browser.send(&format!("/admin/{deed}"), Some(&form), header).0,
                403,
                "{deed}"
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
