//! What a live game does with the game's requests. It carries out some, and passes the rest to the window or the page.

use soccar::{HostRequest, Viewing};

use super::Live;
use crate::{profile, recording};

/// What the window or the page is asked to do.
#[derive(Debug)]
pub enum Request {
    /// Save this session: the player asked.
    Save(String),
    /// This session has filled up, and another has begun.
    Filled(String),
    /// This session has ended because a menu has loaded a game, which begins another. So a game's recording
    /// replays whatever becomes of the menus that led to it.
    Ended(String),
    FullScreen,
    Quit,
    /// Read this file for [`Live::open_replay`], or let the player pick one.
    OpenReplay(Option<String>),
    Link(Viewing),
    /// Give the player something that leads a friend to this match.
    Invite(soccar::Joining),
    /// Save this session, which starts from a moment of a replay.
    SaveMoment(String),
    /// Save this profile where the player can find it.
    ExportProfile(String),
    /// Let the player pick a file for [`Live::import_profile`].
    PickProfile,
}

impl Live {
    pub(super) fn carry_out(&mut self, request: HostRequest) {
        let passed_on = match request {
            HostRequest::Line(request) => {
                if let Some(line) = self.line.as_deref_mut() {
                    request.carry_out(line);
                }
                return;
            }
            HostRequest::Backend(outgoing) => return self.backend.0.carry(outgoing),
            HostRequest::OpenDropped => return self.open_dropped(),
            HostRequest::KeepOldProfile => return self.keep_old_profile(),
            HostRequest::SaveRecording if self.game.client().is_some() => {
                return self.notify("ONLINE PLAY IS NOT RECORDED");
            }
            HostRequest::SaveRecording if self.is_unrecorded => {
                return self.notify("Menus with a password or an account are not recorded. The next offline game will be.");
            }
            HostRequest::SaveRecording => Request::Save(self.recording()),
            HostRequest::SaveMoment(setup) => {
                Request::SaveMoment(recording::of_moment(&self.start.playing(&setup)))
            }
            HostRequest::ExportProfile => {
                Request::ExportProfile(profile::export(&self.game.setup()))
            }
            HostRequest::Quit => Request::Quit,
            HostRequest::FullScreen => Request::FullScreen,
            HostRequest::OpenReplay(name) => Request::OpenReplay(name),
            HostRequest::Link(viewing) => Request::Link(viewing),
            HostRequest::Invite(joining) => Request::Invite(joining),
            HostRequest::PickProfile => Request::PickProfile,
        };
        self.requests.push(passed_on);
    }
}
