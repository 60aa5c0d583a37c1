//! Someone at a desktop game, in virtual time.

use pitwall_session::interface;
use soccar::{Button, Game, Input};
use soccar_host::{Change, Live, Request, Start};
use soccar_storage::cache;

pub struct Player(pub Live, f64);

impl Player {
    pub fn of(start: &Start) -> Self {
        let mut live = Live::new(&cache::assets(), start).unwrap();
        live.advance(0.0, |_| {});
        Self(live, 0.0)
    }

    /// With the keys of `[start]`.
    pub fn starting(start: &str) -> Self {
        Self::of(&toml::from_str(start).unwrap())
    }

    pub fn game(&self) -> &Game {
        self.0.game()
    }

    pub fn screen(&self) -> String {
        self.game().screen().unwrap_or_default()
    }

    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * 10.0).round() as u32 {
            self.1 += 0.1;
            self.0.advance(self.1, |_| {});
            self.0.commands.clear();
        }
        self
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Game) -> bool) -> &mut Self {
        let began_s = self.1;
        while !holds(self.game()) {
            assert!(self.1 - began_s < 120.0, "{}", self.tree());
            self.wait(0.1);
        }
        self
    }

    fn change(&mut self, key: &str, down: bool) {
        self.0.change(self.1, Change::Button(Button::named(key).unwrap(), down));
    }

    /// Each may be several that are held together, as in `left-shift+tab`.
    pub fn keys(&mut self, chords: &[&str]) -> &mut Self {
        for chord in chords {
            for key in chord.split('+') {
                self.change(key, true);
            }
            self.wait(0.1);
            for key in chord.rsplit('+') {
                self.change(key, false);
            }
            self.wait(0.1);
        }
        self
    }

    /// As a keyboard reports it, with each letter's key, and all within one frame.
    pub fn write(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            let key =
                if letter == ' ' { "space".into() } else { letter.to_lowercase().to_string() };
            self.0.change(self.1, Change::Text(letter));
            if Button::named(&key).is_some() {
                for down in [true, false] {
                    self.change(&key, down);
                }
            }
        }
        self.wait(0.5)
    }

    #[track_caller]
    pub fn focus(&mut self, control: &str) -> &mut Self {
        let found = interface::find(self.game(), control);
        self.0
            .script(Input::Focus(found.map_err(|cause| format!("{control}: {cause}")).unwrap().0));
        self
    }

    #[track_caller]
    pub fn press(&mut self, controls: &[&str]) -> &mut Self {
        controls.iter().fold(self, |player, control| player.focus(control).keys(&["enter"]))
    }

    #[track_caller]
    pub fn value(&self, control: &str) -> String {
        interface::find(self.game(), control).unwrap().1.value.unwrap_or_default()
    }

    pub fn tree(&self) -> String {
        interface::tree(self.game(), [1280, 720]).replace("\" \"", " ").replace("\\\"", "\"")
    }

    pub fn says(&self, words: &str) -> bool {
        self.tree().contains(words)
    }

    /// What F8 saves.
    pub fn saved(&mut self) -> Option<String> {
        self.keys(&["f8"]).0.requests.drain(..).find_map(|request| match request {
            Request::Save(session) => Some(session),
            _ => None,
        })
    }
}
