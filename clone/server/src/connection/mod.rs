//! How calls come in: a login post, and then the socket that it grants. Signatures, request ids and the kind of
//! caller are checked here, before `dispatch` routes the call.

mod dispatch;
mod replay_window;

use std::net::IpAddr;
use std::sync::Arc;

use replay_window::ReplayWindow;
use soccar_psynet::CloseReason;
use soccar_psynet::limits::{Allowance, CALLS, GRANT_S, POSTS};
use soccar_psynet::records::{Grant, Nothing};
use soccar_psynet::services::ALL;
use soccar_psynet::{Access, Call, ErrorType, Frame, Keys, PONG, PlayerId, Push, envelope};
use tokio::sync::mpsc::{self, Receiver, error::TryRecvError};

use crate::error::{Result, refuse, require, required};
use crate::games::Pinned;
use crate::lobby::Outbox;
use crate::secrets::digest;
use crate::{Backend, Error, throttle};

/// A socket with more than this waiting is closed.
const MOST_QUEUED: usize = 512;
const LONGEST_ID: usize = 64;

/// Where a post comes from.
#[derive(Clone, Debug)]
pub struct RemoteClient {
    pub address: IpAddr,
    /// The backend's name and port, as they wrote them.
    pub authority: String,
    pub is_secure: bool,
}

impl RemoteClient {
    /// The key by which rate limits count this client.
    pub(crate) fn network(&self) -> String {
        soccar_ports::network_of(self.address).to_string()
    }

    pub(crate) fn machine(&self) -> &str {
        let port = self.authority.rsplit_once(':').filter(|(_, port)| !port.ends_with(']'));
        port.map_or(&self.authority, |(name, _)| name)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Caller {
    Player(PlayerId),
    /// The host's key: its token's name, a slash, and its machine's id.
    Host(String),
}

/// The network details that a login carries.
#[derive(Default)]
pub(crate) struct Endpoint {
    /// For a player, the name by which they reached this machine. For a host, the address at which it takes players.
    pub place: String,
    /// Set for a host whose certificate players must pin.
    pub pinned: Option<Pinned>,
}

/// A login that has yet to open its socket.
pub(crate) struct PendingLogin {
    pub caller: Caller,
    /// The digest of the ticket or the host token that was shown.
    pub credential: String,
    pub endpoint: Endpoint,
    pub origin: String,
    pub network: String,
    pub expires_at: i64,
    session: String,
    keys: Keys,
}

/// What is queued for a socket.
#[derive(Debug)]
pub(crate) enum Outbound {
    Push(Push),
    /// Closes the socket, with this reason.
    Close(CloseReason),
}

/// One socket. Dropping it signs its caller off.
pub struct Connection {
    backend: Arc<Backend>,
    caller: Caller,
    session: String,
    keys: Keys,
    outbound: Receiver<Outbound>,
    replay_window: ReplayWindow,
    allowance: Allowance,
}

impl Backend {
    /// Parses a request from the kind of caller that `C` is for, and counts it.
    fn parse<C: Call>(&self, service: &str, body: &str) -> Result<C> {
        let described = ALL.iter().find(|described| described.name == service);
        let described =
            required(described, ErrorType::ServiceNotFound, "There is no such service.")?;
        match C::parse(service, body) {
            None if C::ACCESS == Access::Login => {
                refuse(ErrorType::SessionNotActive, "Sign in first.")
            }
            None => refuse(ErrorType::NotAuthorized, "That service is not for this caller."),
            Some(Err(error)) => {
                let cause: String = error.to_string().chars().take(200).collect();
                refuse(ErrorType::JsonDeserialization, cause)
            }
            Some(Ok(call)) => {
                self.metrics.calls.get_or_create(&[("service", described.name)]).inc();
                Ok(call)
            }
        }
    }

    /// The body of the answer. `service` is as in `PsyService`.
    pub async fn post(&self, service: &str, body: &str, remote: &RemoteClient) -> String {
        let answering = async {
            self.spend("posts", &remote.network(), POSTS)?;
            self.dispatch_login(self.parse(service, body)?, remote).await
        };
        answering.await.unwrap_or_else(|error| self.refusal(error))
    }

    pub(crate) fn refusal(&self, error: Error) -> String {
        let failure = error.into_failure();
        self.metrics.refusals.get_or_create(&[("error", format!("{:?}", failure.kind))]).inc();
        envelope(Err::<&Nothing, _>(&failure))
    }

    pub(crate) fn grant(
        &self,
        caller: Caller,
        credential: String,
        endpoint: Endpoint,
        remote: &RemoteClient,
    ) -> Grant {
        let [session_id, psy_token, request_key, response_key] =
            [(); 4].map(|()| self.secrets.token());
        let secure = if remote.is_secure { "s" } else { "" };
        let url_of = |scheme| format!("{scheme}{secure}://{}", remote.authority);
        let url = url_of("ws") + "/ws";
        let session = session_id.clone();
        let keys = Keys::new(&request_key, &response_key);
        let origin = url_of("http");
        let expires_at = self.now() + GRANT_S;
        let network = remote.network();
        let login = PendingLogin {
            caller,
            credential,
            endpoint,
            origin,
            network,
            expires_at,
            session,
            keys,
        };
        self.lobby().grants.insert(digest(&psy_token), login);
        Grant {
            session_id,
            psy_token,
            verified_player_name: String::new(),
            use_web_socket: true,
            per_con_url: url.clone(),
            per_con_url_v2: url,
            request_key,
            response_key,
        }
    }

    /// A token opens one socket, once.
    pub async fn open(self: &Arc<Self>, session: &str, token: &str) -> Result<Connection> {
        let login = self.lobby().grants.remove(&digest(token));
        let login = login.filter(|login| login.session == session && login.expires_at > self.now());
        let login = required(
            login,
            ErrorType::SessionNotActive,
            "That login is unknown, used or too old.",
        )?;
        let (sender, outbound) = mpsc::channel(MOST_QUEUED);
        let outbox = Outbox { session: login.session.clone(), sender: Some(sender) };
        match &login.caller {
            Caller::Player(id) => self.admit_player(*id, &login, outbox).await?,
            Caller::Host(key) => self.admit_host(key, &login, outbox).await?,
        }
        let PendingLogin { caller, session, keys, .. } = login;
        let replay_window = ReplayWindow::default();
        let allowance = Allowance::default();
        Ok(Connection {
            backend: self.clone(),
            caller,
            session,
            keys,
            outbound,
            replay_window,
            allowance,
        })
    }
}

impl Connection {
    /// Handles one frame. Returns the frame to send back, or the reason to close the socket.
    pub async fn receive(&mut self, text: &str) -> Result<String, CloseReason> {
        let frame = Frame::parse(text).ok_or(CloseReason::MalformedFrame)?;
        let clock = &self.backend.settings.clock;
        let is_player = matches!(self.caller, Caller::Player(_));
        let within_limit = if is_player && self.backend.settings.limits_rates {
            throttle::spend(&mut self.allowance, CALLS, clock.steady_ms())
        } else {
            Ok(())
        };
        if frame.header("PsyPing").is_some() {
            return within_limit.map(|()| PONG.into()).map_err(|_| CloseReason::CallLimitReached);
        }
        let id = frame
            .header("PsyRequestID")
            .filter(|id| id.len() <= LONGEST_ID)
            .ok_or(CloseReason::MalformedFrame)?;
        let outcome = self.answer(&frame, within_limit).await;
        let body = outcome.unwrap_or_else(|error| self.backend.refusal(error));
        Ok(self.keys.response(id, self.backend.now(), &body))
    }

    /// `within_limit` is the verdict of the socket's rate limit. A request's own faults are reported before it.
    async fn answer(&mut self, frame: &Frame<'_>, within_limit: Result<()>) -> Result<String> {
        self.check(frame)?;
        let service = frame.header("PsyService").unwrap_or_default();
        // The handlers' futures are large. Boxed, they take no room in the task of an idle socket.
        match &self.caller {
            Caller::Player(id) => {
                let call = self.backend.parse(service, frame.body)?;
                within_limit?;
                Box::pin(self.backend.dispatch_player(*id, call)).await
            }
            Caller::Host(key) => {
                let call = self.backend.parse(service, frame.body)?;
                Box::pin(self.backend.dispatch_host(key, call)).await
            }
        }
    }

    fn check(&mut self, frame: &Frame) -> Result<()> {
        require(
            self.keys.is_clients(frame),
            ErrorType::SignatureMismatch,
            "The signature is wrong.",
        )?;
        let number = frame.number("PsyRequestID");
        let number = required(
            number,
            ErrorType::InvalidParameters,
            "A request's id is PsyNetMessage_X_ and a number.",
        )?;
        require(
            self.replay_window.admit(number),
            ErrorType::RequestReplayed,
            "That request id has been used.",
        )?;
        require(!self.outbound.is_closed(), ErrorType::SessionNotActive, "This session is over.")
    }

    fn encode(&self, message: Option<Outbound>) -> Result<String, CloseReason> {
        match message.unwrap_or(Outbound::Close(CloseReason::TooSlow)) {
            Outbound::Push(push) => Ok(self.keys.push(
                push.name(),
                self.backend.now(),
                &serde_json::json!(push).to_string(),
            )),
            Outbound::Close(reason) => Err(reason),
        }
    }

    /// The next push, or why to close the socket. Nothing is lost if the wait is given up.
    pub async fn next_push(&mut self) -> Result<String, CloseReason> {
        let message = self.outbound.recv().await;
        self.encode(message)
    }

    /// Like [`Self::next_push`], but returns `None` instead of waiting.
    pub fn waiting_push(&mut self) -> Option<Result<String, CloseReason>> {
        match self.outbound.try_recv() {
            Err(TryRecvError::Empty) => None,
            message => Some(self.encode(message.ok())),
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let mut lobby = self.backend.lobby();
        let now = self.backend.now();
        let is_own = |outbox: &Outbox| outbox.session == self.session;
        match &self.caller {
            Caller::Player(id)
                if lobby.online.get(id).is_some_and(|online| is_own(&online.outbox)) =>
            {
                lobby.take_offline(*id, now)
            }
            Caller::Host(key) if lobby.hosts.get(key).is_some_and(|host| is_own(&host.outbox)) => {
                lobby.lose_host(key)
            }
            _ => {}
        }
    }
}
