//! Recordings on their way to the backend, a part at a time. They have a turn of their own, so that no result
//! waits behind one.

use std::collections::VecDeque;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use soccar_psynet::limits::{LARGEST_REPLAY, REPLAY_PART};
use soccar_psynet::services::UploadReplay;
use soccar_psynet::{Client, ErrorType, Failure, Reply};
use soccar_replay::Tape;

const _: () = assert!(Tape::LARGEST <= LARGEST_REPLAY);

#[derive(Clone)]
pub(super) struct Recording {
    pub guid: String,
    pub file: Arc<[u8]>,
}

#[derive(Clone, Default)]
pub(super) struct Uploads {
    pub waiting: VecDeque<Recording>,
    /// How many parts of the first have been acknowledged.
    parts_done: usize,
    sent: Option<u64>,
    retries_at: u32,
}

impl Uploads {
    /// The backend takes no recording of a match that it has no result for.
    pub fn send(&mut self, client: &mut Client, now: u32, is_reported: impl Fn(&str) -> bool) {
        let is_due = self.sent.is_none() && now >= self.retries_at;
        let next = self.waiting.front().filter(|next| is_due && is_reported(&next.guid));
        let Some(Recording { guid, file }) = next else { return };
        let part = file.chunks(REPLAY_PART).nth(self.parts_done).unwrap_or_default();
        self.sent = client.call(&UploadReplay {
            match_guid: guid.clone(),
            size: file.len() as u32,
            part: self.parts_done as u32,
            data: BASE64_STANDARD.encode(part),
        });
    }

    /// On a new socket, what the old one left unanswered is sent again.
    pub fn resend(&mut self) {
        self.sent = None;
    }

    pub fn awaits(&self, reply: &Reply) -> bool {
        self.sent == Some(reply.number)
    }

    /// Returns why the recording has been given up, if it has.
    pub fn heed(&mut self, reply: Reply, retries_at: u32) -> Option<Failure> {
        self.sent = None;
        let parts = self.waiting.front()?.file.len().div_ceil(REPLAY_PART);
        match reply.outcome {
            Err(Failure {
                kind: ErrorType::UnknownError | ErrorType::SessionNotActive, ..
            }) => self.retries_at = retries_at,
            Ok(_) if self.parts_done + 1 < parts => self.parts_done += 1,
            outcome => {
                self.waiting.pop_front();
                self.parts_done = 0;
                return outcome.err();
            }
        }
        None
    }
}
