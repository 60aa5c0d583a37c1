//! The ledger. A number that claims to be the game's is declared with [`ledger!`], which makes
//! both the constant that the code uses and the entry that `pitwall facts` lists.

use std::fmt::{self, Debug, Display};

/// How far a fact can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// Measured from the real game's captures or data.
    Confirmed,
    /// Second hand, or one inferred step away from a measurement.
    Likely,
    /// Not recovered: the value is ours.
    StandIn,
}

impl Grade {
    /// Best first.
    pub const ALL: [Self; 3] = [Self::Confirmed, Self::Likely, Self::StandIn];
}

impl Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Confirmed => "confirmed",
            Self::Likely => "likely",
            Self::StandIn => "stand-in",
        })
    }
}

/// One entry of the ledger.
#[derive(Clone, Copy, Debug)]
pub struct Fact {
    #[doc(hidden)]
    pub declared: Declared,
    /// How far the value can be trusted.
    pub grade: Grade,
    /// Where the value comes from.
    pub source: &'static str,
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Declared {
    pub area: &'static str,
    pub name: &'static str,
    pub doc: &'static str,
    pub value: fn() -> String,
}

impl Fact {
    /// `area/name`, where the name ends with the unit: `camera/min-eye-height-uu`.
    pub fn id(&self) -> String {
        format!("{}/{}", self.declared.area, self.declared.name.to_lowercase().replace('_', "-"))
    }

    /// What the value means.
    pub fn about(&self) -> &'static str {
        self.declared.doc.trim()
    }

    /// The value that the code uses.
    pub fn value(&self) -> String {
        (self.declared.value)()
    }
}

/// Declares constants together with a `LEDGER` that lists them.
///
/// ```
/// soccar_facts::ledger! {
///     area "ball";
///     /// Radius of the collision sphere.
///     RADIUS_UU: f32 = 91.25, Confirmed, "a resting ball in a recording";
/// }
/// assert_eq!(LEDGER[0].id(), "ball/radius-uu");
/// assert_eq!(LEDGER[0].value(), RADIUS_UU.to_string());
/// assert_eq!(LEDGER[0].about(), "Radius of the collision sphere.");
/// ```
#[macro_export]
macro_rules! ledger {
    (area $area:literal; $($(#[doc = $doc:literal])+ $name:ident: $type:ty = $value:expr, $grade:ident, $source:expr;)+) => {
        $($(#[doc = $doc])+ pub const $name: $type = $value;)+

        /// The facts declared in this module.
        pub const LEDGER: &[$crate::Fact] = &[$($crate::Fact {
            declared: $crate::Declared {
                area: $area,
                name: stringify!($name),
                doc: concat!($($doc),+),
                value: || format!("{:?}", $name),
            },
            grade: $crate::Grade::$grade,
            source: $source,
        }),+];
    };
}
