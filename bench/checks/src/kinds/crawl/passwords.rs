//! Types a marked password into each masked field, and looks for it in everything that is stored, shown or logged.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use pitwall_session::interface;
use pitwall_session::network::Cluster;
use soccar::ui::widgets::Field;
use soccar::{Assets, Game, HostRequest, Input};
use soccar_host::{Change, Live, Start};

use super::state::{CrawledGame, SIZE};

/// It has no letter, so that no change of case hides it.
const MARK: &str = "4815-1623-42";

/// The places where the password has been found. Clones share one list.
#[derive(Clone, Default)]
pub struct Leaks(Rc<RefCell<BTreeSet<String>>>);

impl Leaks {
    pub fn found(&self) -> Vec<String> {
        self.0.borrow().iter().cloned().collect()
    }

    fn look(&self, game: &Game, place: &str, text: &str) {
        if text.contains(MARK) {
            let screen = game.screen().unwrap_or("playing".into());
            self.0.borrow_mut().insert(format!("{screen}: a password is in {place}"));
        }
    }

    /// Searches the output that lasts for only one tick.
    pub fn watch(&self, game: &Game, cluster: &Cluster) {
        for request in cluster.requests() {
            // The match's host and the backend are the two that a password is for.
            if !matches!(request, HostRequest::Line(_) | HostRequest::Backend(_)) {
                self.look(game, "a link or a file", &format!("{request:?}"));
            }
        }
        for record in cluster.host().iter().flat_map(|host| &host.records) {
            self.look(game, "the host's log", &format!("{record:?}"));
        }
    }

    /// Searches the state that stays from tick to tick.
    pub fn inspect(&self, crawled: &CrawledGame) {
        self.look(crawled, "the interface's text", &interface::tree(crawled, SIZE));
        for exchange in crawled.cluster.traffic() {
            self.look(crawled, "a report's traffic", &serde_json::json!(**exchange).to_string());
        }
        if crawled.may_be_recorded() {
            self.look(crawled, "a recording's start", &format!("{:?}", crawled.setup()));
        }
    }

    /// Types into the open field through the hosts' own loop, and searches the recording that this makes.
    fn record(&self, game: &Game, assets: &Assets) {
        let mut live = Live::of(game.clone(), assets, &Start::default());
        for letter in MARK.chars() {
            live.change(0.0, Change::Text(letter));
        }
        live.tick(0.0);
        self.look(game, "a recording", &live.recording());
    }
}

/// Fills a form, with a word in its other empty fields so that it can be sent. Returns how many masked fields it
/// has. The focus is left where it was.
pub fn fill_in(crawled: &mut CrawledGame, assets: &Assets) -> usize {
    let controls = crawled.controls();
    if crawled.is_typing() || !(crawled.takes_text() || controls.iter().any(|each| each.is_secret))
    {
        return 0;
    }
    for (index, control) in (0..).zip(&controls).filter(|(_, each)| each.is_enabled) {
        if !control.is_secret && control.value.as_deref() != Some("") {
            continue;
        }
        crawled.game.input(Input::Focus(index));
        crawled.game.input(Input::Text(Field::SELECT_ALL));
        crawled.tick();
        if control.is_secret {
            crawled.leaks.record(crawled, assets);
        }
        let text = if control.is_secret { MARK } else { "Fox" };
        for letter in text.chars() {
            crawled.game.input(Input::Text(letter));
        }
        crawled.tick();
        crawled.leaks.inspect(crawled);
        crawled.tap("escape");
    }
    if let Some(index) = controls.iter().position(|each| each.has_focus) {
        crawled.game.input(Input::Focus(index as u16));
        crawled.tick();
    }
    controls.iter().filter(|each| each.is_secret && each.is_enabled).count()
}
