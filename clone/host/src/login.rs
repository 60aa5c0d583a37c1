//! Keeps a player signed in from one run to the next.

use serde::{Deserialize, Serialize};
use soccar::Game;
use soccar::backend::Login;

use crate::TextStore;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    backend: String,
    login: Option<Login>,
}

pub struct LoginKeeper {
    store: Box<dyn TextStore>,
    kept: Saved,
}

impl LoginKeeper {
    /// One that cannot be read costs only a sign-in.
    pub fn open(store: Box<dyn TextStore>) -> Self {
        let kept = store.read().ok().flatten().and_then(|text| toml::from_str(&text).ok());
        Self { store, kept: kept.unwrap_or_default() }
    }

    /// The one that was last signed in to.
    pub fn backend(&self) -> Option<&str> {
        self.kept.login.as_ref().map(|_| &*self.kept.backend)
    }

    /// The backend that was last signed in to is now written so.
    pub fn respell(&mut self, backend: &str) {
        self.kept.backend = backend.into();
    }

    /// A ticket goes only to the backend that gave it.
    pub(crate) fn resume(&mut self, backend: &str, game: &mut Game) {
        if self.kept.backend != backend {
            self.kept = Saved { backend: backend.into(), login: None };
        }
        if let Some(login) = &self.kept.login {
            game.input(soccar::Input::Login(login.clone().into()));
        }
    }

    pub(crate) fn keep(&mut self, game: &Game) -> Result<(), String> {
        if self.kept.login.as_ref() == game.account().login() {
            return Ok(());
        }
        self.kept.login = game.account().login().cloned();
        let text = toml::to_string(&self.kept).expect("TOML has a form for every field");
        self.store.write(&text).map_err(|cause| format!("Your sign-in could not be kept: {cause}"))
    }
}
