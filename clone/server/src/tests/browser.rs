//! A backend on loopback, and someone who reads its pages.

use std::net::TcpListener;

use soccar_transport::Courier;

use super::*;
use crate::Settings;
use crate::web::Serving;

pub const HOSTILE: &str = "<img src=x onerror=a()>\"'&";

pub struct Browser {
    pub serving: Serving,
    pub cookie: String,
    pub proof: String,
}

impl Browser {
    pub fn new(site: &Site) -> Self {
        Self::with(Settings { seed: Some(0), ..Settings::new(site.database.clone()) })
    }

    /// Takes over from a backend in virtual time, which must have no peer left. The clock goes on standing still.
    pub fn after(local: Local) -> Self {
        let settings = Settings {
            seed: Some(1 << 60),
            limits_rates: false,
            ..local.backend().settings.clone()
        };
        drop(local);
        Self::with(settings)
    }

    pub fn with(settings: Settings) -> Self {
        let serving = Serving::start(
            settings,
            TcpListener::bind("127.0.0.1:0").unwrap(),
            axum::Router::new(),
        )
        .unwrap();
        Self { serving, cookie: String::new(), proof: String::new() }
    }

    pub fn send(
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

    pub fn get(&mut self, path: &str) -> (u16, String) {
        self.send(path, None, ("", ""))
    }

    /// One that must be there.
    #[track_caller]
    pub fn page(&mut self, path: &str) -> String {
        let (status, page) = self.get(path);
        assert_eq!(status, 200, "{path}: {page}");
        page
    }

    pub fn post(&mut self, action: &str, form: &[(&str, &str)]) -> (u16, String) {
        let proof = self.proof.clone();
        self.send(
            &format!("/admin/{action}"),
            Some(&[form, &[("proof", &proof)]].concat()),
            ("Sec-Fetch-Site", "same-origin"),
        )
    }

    /// One page's form, sent twice.
    pub fn double_click(&mut self, action: &str, form: &[(&str, &str)]) -> [(u16, String); 2] {
        let proof = self.proof.clone();
        [(); 2].map(|()| {
            self.proof.clone_from(&proof);
            self.post(action, form)
        })
    }

    /// A double click does it, and the same form on a new page is then refused.
    #[track_caller]
    pub fn does_once(&mut self, action: &str, form: &[(&str, &str)]) {
        assert_eq!(self.double_click(action, form).map(|(status, _)| status), [303; 2], "{action}");
        self.page("/admin");
        assert_eq!(self.post(action, form).0, 400, "{action}");
    }

    pub fn sign_in(&mut self) {
        let password = self.serving.wait(self.serving.backend.store.appoint_admin("root")).unwrap();
        assert_eq!(self.post("sign-in", &[("name", "root"), ("password", &password)]).0, 303);
        assert_eq!(self.get("/admin").0, 200);
    }

    pub fn peer(&self) -> Peer<Courier> {
        Peer::over(Courier::new(&self.serving.address.to_string(), Default::default()).unwrap())
    }

    pub fn player(&self, name: &str) -> Peer<Courier> {
        let mut peer = self.peer();
        let ticket = peer.ask(sign_up(name)).unwrap();
        peer.resume(&ticket).unwrap();
        peer
    }
}

/// What a reader sees, with a space for each run of tags.
pub fn words(page: &str) -> String {
    let texts = page.split('<').filter_map(|rest| Some(rest.split_once('>')?.1));
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_shows(page: &str, phrases: &[&str]) {
    let words = words(page);
    for phrase in phrases {
        assert!(words.contains(phrase), "no `{phrase}` in: {words}");
    }
}
