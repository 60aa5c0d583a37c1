//! The macros that declare records, services and pushes, and the types that their declarations use.
//!
//! A field's name on the wire is its Rust name in PascalCase, unless `as` gives another. A missing field takes
//! its default, and an unknown field is ignored.

use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Where a name comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Game,
    /// The game's was not recovered, or it has no such thing.
    Ours,
}

/// Who may call a service.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Over HTTP, unsigned: it carries a secret of its own.
    Login,
    Player,
    Host,
}

/// The rate limit that a player's call counts against, besides the socket's own [`CALLS`](crate::limits::CALLS).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RateLimit {
    /// No other.
    Basic,
    /// [`ACTIONS`](crate::limits::ACTIONS): for a call that writes to the database, reaches another player or
    /// tries a password.
    Action,
    /// [`CHAT`](crate::limits::CHAT).
    Chat,
}

/// Comes with a parsed request, and accepts only a result of that service's type.
#[derive(Debug)]
pub struct Responder<T>(pub(crate) PhantomData<T>);

impl<T: Serialize> Responder<T> {
    /// Returns the body of the response, or passes the error on.
    pub fn with<E>(self, outcome: Result<impl Into<T>, E>) -> Result<String, E> {
        outcome.map(|result| crate::envelope(Ok(&result.into())))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Described {
    /// With its version, as in `PsyService`.
    pub name: &'static str,
    pub origin: Origin,
    pub access: Access,
    /// A request and a result, with every field at its default.
    pub blanks: fn() -> [serde_json::Value; 2],
}

impl Described {
    /// Without its version.
    pub fn short_name(&self) -> &'static str {
        self.name.split(' ').next().unwrap_or_default()
    }
}

/// A request.
pub trait Service: Serialize + DeserializeOwned {
    const NAME: &'static str;
    const ACCESS: Access;
    type Result: Serialize + DeserializeOwned;
}

/// Any request that one kind of caller may make.
pub trait Call: Sized {
    const ACCESS: Access;

    /// `None` if this kind of caller has no such service.
    fn parse(service: &str, body: &str) -> Option<serde_json::Result<Self>>;
}

macro_rules! records {
    ($($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $field:ident $(as $wire:literal)?: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, rename_all = "PascalCase")]
        pub struct $name {
            $($(#[$about])* $(#[serde(rename = $wire)])? pub $field: $type,)*
        }

        #[cfg(test)]
        impl crate::protocol_page::HasShape for $name {
            fn shape() -> crate::protocol_page::Shape {
                crate::protocol_page::Shape::Record(stringify!($name), vec![$(
                    crate::protocol_page::field::<$type>(stringify!($field), &[$($wire)?])
                ),*])
            }
        }
    )*};
}

/// Declares the requests of one kind of caller, and an enum of them for the backend to match on.
macro_rules! calls {
    ($(#[$about:meta])* $call:ident, $access:ident: $($(#[$doc:meta])+ $wire:literal $name:ident $fields:tt -> $result:ty;)*) => {
        records! { $($(#[$doc])+ $name $fields)* }

        $(impl crate::Service for $name {
            const NAME: &'static str = $wire;
            const ACCESS: crate::Access = crate::Access::$access;
            type Result = $result;
        })*

        $(#[$about])*
        #[derive(Debug)]
        pub enum $call {
            $($name($name, crate::Responder<$result>),)*
        }

        impl crate::Call for $call {
            const ACCESS: crate::Access = crate::Access::$access;

            fn parse(service: &str, body: &str) -> Option<serde_json::Result<Self>> {
                match service {
                    $($wire => Some(serde_json::from_str(body).map(|request| {
                        Self::$name(request, crate::Responder(std::marker::PhantomData))
                    })),)*
                    _ => None,
                }
            }
        }
    };
}

/// Lists every service, in the order of the table.
macro_rules! list {
    ($($access:ident $origin:ident [$($rule:ident)*] [$($doc:literal)+] $wire:literal $name:ident $result:ty;)*) => {
        pub const ALL: &[crate::Described] = &[$(crate::Described {
            name: $wire,
            origin: crate::Origin::$origin,
            access: crate::Access::$access,
            blanks: || [serde_json::json!($name::default()), serde_json::json!(<$result>::default())],
        },)*];

        #[cfg(test)]
        pub(crate) fn page_rows() -> Vec<crate::protocol_page::Row> {
            use crate::protocol_page::{HasShape, Row};
            vec![$(Row {
                name: $wire,
                origin: crate::Origin::$origin,
                access: crate::Access::$access,
                rules: &[$(stringify!($rule)),*],
                request: $name::shape(),
                result: <$result>::shape(),
                description: concat!($($doc),+),
            },)*]
        }
    };
}

/// The player that a request's scope ties to its caller.
macro_rules! required_caller {
    (Own, $request:ident) => {
        Some($request.player_id)
    };
    (Any, $request:ident) => {
        None
    };
}

/// The table of services. [`crate::services`] explains its columns.
macro_rules! services {
    (
        player_login { $($(#[doc = $l_doc:literal])+ $l_origin:ident $l_wire:literal $l_name:ident $l_fields:tt -> $l_result:ty;)* }
        player { $($(#[doc = $doc:literal])+ $origin:ident $limit:ident $scope:ident $wire:literal $name:ident $fields:tt -> $result:ty;)* }
        host_login { $($(#[doc = $g_doc:literal])+ $g_origin:ident $g_wire:literal $g_name:ident $g_fields:tt -> $g_result:ty;)* }
        host { $($(#[doc = $h_doc:literal])+ $h_origin:ident $h_wire:literal $h_name:ident $h_fields:tt -> $h_result:ty;)* }
    ) => {
        calls! {
            /// A request that is posted over HTTP, by a player or a host that has no socket yet.
            LoginCall, Login:
            $($(#[doc = $l_doc])+ $l_wire $l_name $l_fields -> $l_result;)*
            $($(#[doc = $g_doc])+ $g_wire $g_name $g_fields -> $g_result;)*
        }
        calls! {
            /// A request on a player's socket.
            PlayerCall, Player:
            $($(#[doc = $doc])+ $wire $name $fields -> $result;)*
        }
        calls! {
            /// A request on a match host's socket.
            HostCall, Host:
            $($(#[doc = $h_doc])+ $h_wire $h_name $h_fields -> $h_result;)*
        }
        list! {
            $(Login $l_origin [] [$($l_doc)+] $l_wire $l_name $l_result;)*
            $(Player $origin [$limit $scope] [$($doc)+] $wire $name $result;)*
            $(Login $g_origin [] [$($g_doc)+] $g_wire $g_name $g_result;)*
            $(Host $h_origin [] [$($h_doc)+] $h_wire $h_name $h_result;)*
        }

        impl PlayerCall {
            pub fn rate_limit(&self) -> crate::RateLimit {
                match self {
                    $(Self::$name(..) => crate::RateLimit::$limit,)*
                }
            }

            /// The only player who may make this call, if its scope is `Own`.
            pub fn required_caller(&self) -> Option<crate::PlayerId> {
                match self {
                    $(Self::$name(_request, _) => required_caller!($scope, _request),)*
                }
            }
        }
    };
}

macro_rules! pushes {
    ($($origin:ident $wire:literal $name:ident $fields:tt)*) => {
        records! { $($name $fields)* }

        /// What the backend says unasked.
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[serde(untagged)]
        pub enum Push {
            $($name(Box<$name>),)*
        }

        $(impl From<$name> for Push {
            fn from(push: $name) -> Self {
                Self::$name(push.into())
            }
        })*

        impl Push {
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$name(_) => $wire,)*
                }
            }

            pub fn parse(service: &str, body: &str) -> Option<Self> {
                match service {
                    $($wire => serde_json::from_str(body).ok().map(Self::$name),)*
                    _ => None,
                }
            }
        }

        pub const ALL: &[(&str, crate::Origin)] = &[$(($wire, crate::Origin::$origin),)*];
    };
}
