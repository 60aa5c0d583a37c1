//! One text message: headers, an empty line and JSON, and the signature over them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use serde::Serialize;
use sha2::Sha256;

use crate::Failure;

/// `PsyBuildID` is made from this. It changes only when an older client could not work.
pub const VERSION: &str = "soccar.1";
/// In bytes, towards the backend.
pub const LARGEST_FRAME: usize = 128 * 1024;
pub const PING: &str = "PsyPing: \r\n\r\n";
pub const PONG: &str = "PsyPong: \r\n\r\n";
const MOST_HEADERS: usize = 16;
const REQUEST_ID: &str = "PsyNetMessage_X_";

pub fn build_id(version: &str) -> i32 {
    let bytes: Vec<u8> = version.encode_utf16().flat_map(u16::to_le_bytes).collect();
    crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_BZIP2).checksum(&bytes).cast_signed()
}

/// Of what is stored.
pub fn checksum(text: &str) -> String {
    STANDARD.encode(<Sha256 as sha2::Digest>::digest(text))
}

/// The body of an answer.
pub fn envelope(outcome: Result<&impl Serialize, &Failure>) -> String {
    #[derive(Serialize)]
    enum Envelope<'a, T> {
        Result(T),
        Error(&'a Failure),
    }
    serde_json::to_string(&outcome.map_or_else(Envelope::Error, Envelope::Result))
        .expect("JSON has a form for every record")
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame<'a> {
    headers: Vec<(&'a str, &'a str)>,
    pub body: &'a str,
}

impl<'a> Frame<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (head, body) = text.split_once("\r\n\r\n")?;
        let lines = head.split("\r\n").take(MOST_HEADERS + 1);
        let headers: Option<Vec<_>> = lines.map(|line| line.split_once(':')).collect();
        Some(Self { headers: headers.filter(|headers| headers.len() <= MOST_HEADERS)?, body })
    }

    pub fn header(&self, name: &str) -> Option<&'a str> {
        let found = self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.trim())
    }

    /// The number in a request's id, or in the one that an answer is for.
    pub fn number(&self, header: &str) -> Option<u64> {
        self.header(header)?.strip_prefix(REQUEST_ID)?.parse().ok()
    }
}

/// Those of one login. Unlike the game's, a signature covers the headers that say what a body means.
#[derive(Clone)]
pub struct Keys {
    request: Hmac<Sha256>,
    response: Hmac<Sha256>,
}

fn digest(key: &Hmac<Sha256>, [first, second, body]: [&str; 3]) -> Hmac<Sha256> {
    [first, "\n", second, "-", body].into_iter().fold(key.clone(), Mac::chain_update)
}

fn signed(key: &Hmac<Sha256>, [first, second]: [(&str, &str); 2], body: &str) -> String {
    let signature = STANDARD.encode(digest(key, [first.1, second.1, body]).finalize().into_bytes());
    format!(
        "{}: {}\r\n{}: {}\r\nPsySig: {signature}\r\n\r\n{body}",
        first.0, first.1, second.0, second.1
    )
}

fn bears(key: &Hmac<Sha256>, frame: &Frame, headers: [&str; 2]) -> bool {
    let [first, second] = headers.map(|name| frame.header(name).unwrap_or_default());
    let signature = frame.header("PsySig").and_then(|text| STANDARD.decode(text).ok());
    signature
        .is_some_and(|bytes| digest(key, [first, second, frame.body]).verify_slice(&bytes).is_ok())
}

impl Keys {
    pub fn new(request: &str, response: &str) -> Self {
        let key = |text: &str| Hmac::new_from_slice(text.as_bytes()).expect("any length will do");
        Self { request: key(request), response: key(response) }
    }

    pub fn request(&self, number: u64, service: &str, body: &str) -> String {
        let id = format!("{REQUEST_ID}{number}");
        signed(&self.request, [("PsyRequestID", &id), ("PsyService", service)], body)
    }

    pub fn response(&self, id: &str, time: i64, body: &str) -> String {
        signed(&self.response, [("PsyResponseID", id), ("PsyTime", &time.to_string())], body)
    }

    pub fn push(&self, service: &str, time: i64, body: &str) -> String {
        signed(&self.response, [("PsyService", service), ("PsyTime", &time.to_string())], body)
    }

    pub fn is_clients(&self, frame: &Frame) -> bool {
        bears(&self.request, frame, ["PsyRequestID", "PsyService"])
    }

    pub fn is_backends(&self, frame: &Frame) -> bool {
        let first =
            if frame.header("PsyResponseID").is_some() { "PsyResponseID" } else { "PsyService" };
        bears(&self.response, frame, [first, "PsyTime"])
    }
}
