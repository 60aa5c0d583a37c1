//! Sizes and rates, which are all ours. `docs/protocol.md` states them.

/// A burst of so many, and then one more every so many milliseconds.
pub type Rate = (u32, i64);

/// What is left of a [`Rate`], as the time at which it will be full again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance(i64);

impl Allowance {
    /// The error is the milliseconds to wait.
    pub fn spend(&mut self, (burst, every_ms): Rate, now_ms: i64) -> Result<(), i64> {
        let full_at = self.0.max(now_ms) + every_ms;
        let wait_ms = full_at - now_ms - i64::from(burst) * every_ms;
        if wait_ms > 0 {
            return Err(wait_ms);
        }
        self.0 = full_at;
        Ok(())
    }

    pub fn refund(&mut self, (_, every_ms): Rate) {
        self.0 -= every_ms;
    }

    pub fn is_full(self, now_ms: i64) -> bool {
        self.0 <= now_ms
    }
}

/// Frames on one socket.
pub const CALLS: Rate = (100, 25);
/// Of one player: calls that write to the database, reach another player or guess a match's password.
pub const ACTIONS: Rate = (30, 1000);
pub const CHAT: Rate = (5, 1000);
/// From one address: posts, and new accounts.
pub const POSTS: Rate = (60, 1000);
pub const SIGN_UPS: Rate = (20, 180_000);
/// Wrong passwords for one account, private match or tournament: from one address, and from anywhere.
pub const GUESSES: [Rate; 2] = [(5, 30_000), (50, 6000)];

/// In characters.
pub const LONGEST_NAME: usize = 32;
pub const PASSWORD_LENGTHS: [usize; 2] = [8, 128];
pub const LONGEST_MESSAGE: usize = 120;
pub const LONGEST_PRESENCE: usize = 64;
/// In bytes.
pub const LARGEST_POST: usize = 4096;
pub const LARGEST_STORED: usize = 96 * 1024;

pub const MOST_CATEGORIES: usize = 8;
/// The earlier copies of a category that are kept: the latest so many, and so many milestones.
pub const EARLIER_COPIES: [i64; 2] = [3, 15];
/// A player's latest so many purchases are known again by their ids.
pub const REMEMBERED_PURCHASES: i64 = 50;
/// Friends, requests and blocks together.
pub const MOST_RELATIONS: usize = 200;
/// In one request.
pub const MOST_IDS: usize = 32;
pub const HISTORY_LENGTH: usize = 20;
pub const MOST_TICKETS: usize = 10;

/// In seconds: a ticket lasts so long from its last use, and a grant so long from its making.
pub const TICKET_S: i64 = 30 * 86_400;
pub const GRANT_S: i64 = 30;
/// A socket that says nothing for so long gets a WebSocket ping, which even a hidden tab answers. After as long again, it is closed.
pub const SILENCE_S: i64 = 45;
/// A host that is cut off has so long to return, and one that is sent players so long to accept them.
pub const HOST_GRACE_S: i64 = 30;
pub const RESERVATION_S: i64 = 10;

/// Wrong codes, from one player.
pub const CODE_GUESSES: Rate = (5, 60_000);
/// In letters and digits.
pub const CODE_LENGTHS: [usize; 2] = [4, 32];
pub const TAG_LENGTHS: [usize; 2] = [2, 4];
/// Of a club, with those who are invited.
pub const MOST_CLUB_MEMBERS: usize = 20;
/// In one answer.
pub const PRODUCTS_AT_ONCE: usize = 400;
pub const LEDGER_LENGTH: usize = 50;
/// In a wallet, of each currency.
pub const LARGEST_BALANCE: i64 = 1_000_000_000;
/// Custom tournaments that have not ended, in all. A player has one.
pub const MOST_CUSTOM: usize = 100;
/// A custom tournament starts between these many seconds from its making.
pub const NOTICE_S: [i64; 2] = [60, 7 * 86_400];
pub const LONGEST_SERIES: u8 = 7;

/// A host's recording, and each part of it but the last, in bytes.
pub const LARGEST_REPLAY: usize = 8 << 20;
pub const REPLAY_PART: usize = 48 << 10;
/// A recording is kept for so many seconds, while it is among the newest so many.
pub const REPLAY_S: i64 = 30 * 86_400;
pub const MOST_REPLAYS: usize = 2000;
/// From one address: pages of the stats site, and recordings.
pub const PAGES: Rate = (60, 500);
pub const DOWNLOADS: Rate = (10, 5000);

/// Not blank, not too long, and with nothing that breaks a line or turns the text around it.
pub fn is_line(text: &str, longest: usize) -> bool {
    let disturbs = |each: char| {
        each.is_control() || matches!(each, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    !text.trim().is_empty() && text.chars().count() <= longest && !text.contains(disturbs)
}
