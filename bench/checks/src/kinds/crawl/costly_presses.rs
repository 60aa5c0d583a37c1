//! Looks for presses that cost the player something by accident. One press may lose nothing, except on a screen that
//! asks first, and a double press or click may lose no more than a single one.

use std::collections::BTreeSet;

use soccar::backend::Service;
use soccar::backend::services::*;
use soccar::ui::widgets::Target;

use super::device::Device;
use super::state::{CrawledGame, state_of};

/// The time between the two presses: a sixth of a second.
const GAP_TICKS: u32 = 20;
const COSTLY_CALLS: [&str; 13] = [
    PurchaseItem::NAME,
    TradeIn::NAME,
    UnlockContainer::NAME,
    RemoveFriend::NAME,
    BlockPlayer::NAME,
    KickPartyMembers::NAME,
    LeaveClub::NAME,
    RemoveFromClub::NAME,
    SetClubOwner::NAME,
    UnsubscribeTournament::NAME,
    CancelTournament::NAME,
    SignOut::NAME,
    DeleteAccount::NAME,
];

/// What has been bought, removed, rebound or ended between the two.
fn losses(before: &CrawledGame, after: &CrawledGame) -> Vec<String> {
    let calls = after.cluster.traffic()[before.cluster.traffic().len()..].iter();
    let is_costly =
        |name: &str| COSTLY_CALLS.iter().any(|call| call.split(' ').next() == Some(name));
    let calls = calls.filter(|call| call.client == Some(1) && is_costly(&call.name));
    let mut lost: Vec<_> = calls.map(|call| format!("calls {}", call.name)).collect();

    let [was, is] = [before, after].map(|crawled| serde_json::json!(crawled.setup().profile));
    let presets = |profile: &serde_json::Value| profile["presets"].as_array().map(Vec::len);
    let matches = |profile: &serde_json::Value| profile["career"]["matches"].as_u64();
    let changes = [
        (before.setup().settings.bindings != after.setup().settings.bindings, "rebinds"),
        (presets(&is) < presets(&was), "deletes a preset"),
        (matches(&is) < matches(&was), "resets the career"),
        (before.has_a_match_at_stake() && after.began() != before.began(), "ends the match"),
    ];
    lost.extend(changes.into_iter().filter(|(has, _)| *has).map(|(_, words)| words.into()));
    lost
}

#[derive(Default)]
pub struct CostlyPresses {
    pub doubled: usize,
    pub found: BTreeSet<String>,
    /// The second clicks tried so far, each as the state, the next state and the control that was hit.
    aimed: BTreeSet<[String; 3]>,
}

impl CostlyPresses {
    /// `ready` is about to operate `control`. `once` has done so, and settled.
    pub fn try_control(
        &mut self,
        device: Device,
        ready: &CrawledGame,
        control: &Target,
        once: &CrawledGame,
    ) {
        let state = state_of(ready);
        let next = state_of(once);
        let id = &control.id;
        let allowed = losses(ready, once);
        if ready.screen().is_none_or(|screen| screen != "confirm") {
            self.found.extend(allowed.iter().map(|loss| format!("{state}: `{id}` {loss} unasked")));
        }

        // The second click may land on any control of the next screen that overlaps the first, so each of those is
        // tried.
        let mut points = vec![control.aim];
        if device == Device::Mouse && next != state {
            for below in once.controls().iter().filter(|below| below.rect.overlaps(control.rect)) {
                if self.aimed.insert([state.clone(), next.clone(), below.id.clone()]) {
                    points.push(below.rect.shared(control.rect).centre());
                }
            }
        }
        let [.., accept, _, _] = device.buttons();
        for point in points {
            let mut twice = ready.clone();
            if device == Device::Mouse {
                twice.point(point);
            }
            twice.tap(accept);
            twice.wait(GAP_TICKS);
            twice.tap(accept);
            let mut lost = losses(ready, &twice.settled());
            for loss in &allowed {
                if let Some(index) = lost.iter().position(|own| own == loss) {
                    lost.remove(index);
                }
            }
            self.found.extend(lost.iter().map(|loss| format!("{state}: `{id}` twice {loss}")));
            self.doubled += 1;
        }
    }
}
