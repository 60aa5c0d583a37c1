//! The kit's shapes that are made in code: the playing area, which every arena has, and the city stadium's own.

pub(crate) mod courts;
mod dressing;
mod field;
mod grandstand;
mod horizon;

use crate::modelling::Model;

// A design knows each by what follows the slash.
const PITCH: &str = "stadium/pitch";
const RAMP: &str = "stadium/ramp";
const BOARDS: &str = "stadium/boards";
const CAGE: &str = "stadium/cage";
const NET: &str = "stadium/net";
const TEAM_LIGHT: &str = "stadium/team-light";
const TEAM_PAINT: &str = "stadium/team-paint";
const STEEL: &str = "stadium/steel";
const CONCRETE: &str = "stadium/concrete";
const CROWD: &str = "stadium/crowd";
const ARCH: &str = "stadium/arch";
const CANOPY: &str = "stadium/canopy";
const FLOODLIGHT: &str = "stadium/floodlight";
const BANNER: &str = "stadium/banner";
const BUNTING: &str = "stadium/bunting";
const CHEVRONS: &str = "stadium/chevrons";
const SCREEN: &str = "stadium/screen";
const FOLIAGE: &str = "stadium/foliage";
const TOWER: &str = "stadium/tower";
const SKY: &str = "stadium/sky";

/// The shapes whose names start with `family` and a slash.
pub(crate) fn shapes(family: &str) -> Vec<(&'static str, Model)> {
    match family {
        "field" => [field::parts(), field::end_parts(), vec![("sky", horizon::sky())]].concat(),
        "city" => [dressing::parts(), grandstand::parts(), horizon::parts()].concat(),
        _ => Vec::new(),
    }
}
