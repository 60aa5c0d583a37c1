//! The screens, one to a file. Each file has a `DEFINITION`, and is named in the list in `screen.rs`.

use crate::definition::Definition;
use crate::screen::{Screen, with_screens};

macro_rules! declare_modules {
    ($($variant:ident $(($($part:ty),+))? $({ $($field:ident: $type:ty),+ })? => $module:ident,)+) => {
        $(mod $module;)+

        const ALL: &[&Definition] = &[$(&$module::DEFINITION),+];

        pub(crate) fn definition_of(screen: Screen) -> &'static Definition {
            match screen {
                $(Screen::$variant { .. } => &$module::DEFINITION,)+
            }
        }
    };
}

with_screens!(declare_modules);

/// A screen's name in sessions and in the display list.
pub fn screen_name(screen: Screen) -> String {
    let tab = if let Screen::Settings(tab) = screen { tab } else { 0 };
    definition_of(screen).names().swap_remove(tab)
}

/// The names of all the screens.
pub fn screen_names() -> impl Iterator<Item = String> {
    ALL.iter().flat_map(|definition| definition.names())
}

/// The names of the screens that need an account.
pub fn signed_in_screens() -> impl Iterator<Item = String> {
    let online = ALL.iter().filter(|definition| definition.online.is_some());
    online
        .flat_map(|definition| definition.names())
        .filter(|name| *name != screen_name(Screen::SignIn))
}
