//! How records, services and pushes are declared. A field's name on the wire is its own in PascalCase, unless
//! `as` gives another. One that is left out has its default, and one that is not known is ignored.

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

macro_rules! records {
    ($($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $field:ident $(as $wire:literal)?: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, rename_all = "PascalCase")]
        pub struct $name {
            $($(#[$about])* $(#[serde(rename = $wire)])? pub $field: $type,)*
        }
    )*};
}

macro_rules! services {
    ($($origin:ident $access:ident $wire:literal $name:ident $fields:tt -> $result:ty;)*) => {
        records! { $($name $fields)* }

        $(impl crate::Service for $name {
            const NAME: &'static str = $wire;
            const ACCESS: crate::Access = crate::Access::$access;
            type Result = $result;
        })*

        /// Any request.
        #[derive(Clone, Debug)]
        pub enum Call {
            $($name($name),)*
        }

        impl Call {
            /// `None` if there is no such service.
            pub fn parse(service: &str, body: &str) -> Option<serde_json::Result<Self>> {
                match service {
                    $($wire => Some(serde_json::from_str(body).map(Self::$name)),)*
                    _ => None,
                }
            }
        }

        pub const ALL: &[crate::Described] = &[$(crate::Described {
            name: $wire,
            origin: crate::Origin::$origin,
            access: crate::Access::$access,
            blanks: || [serde_json::json!($name::default()), serde_json::json!(<$result>::default())],
        },)*];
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
