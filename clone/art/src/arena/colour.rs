//! A colour as a design writes it.

use glam::Vec3;
use serde::Deserialize;

/// Linear RGB.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct Colour(pub Vec3);

/// One colour, or a list to pick from at random.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct Tints(pub Vec<Colour>);

impl TryFrom<toml::Value> for Colour {
    type Error = String;

    fn try_from(written: toml::Value) -> Result<Self, String> {
        let parse = |text: &str| {
            let (hex, strength) = text.split_once('*').unwrap_or((text, "1"));
            let hex = hex.trim().strip_prefix('#').filter(|hex| hex.len() == 6)?;
            let rgb = u32::from_str_radix(hex, 16).ok()?;
            Some(soccar_content::linear(rgb) * strength.trim().parse::<f32>().ok()?)
        };
        let colour = written.as_str().map_or_else(|| written.clone().try_into().ok(), parse);
        let is_sane = |rgb: &Vec3| rgb.cmpge(Vec3::ZERO).all() && rgb.max_element() <= 100.0;
        colour.filter(is_sane).map(Self).ok_or_else(|| {
            format!(
                "{written} is not a colour: write \"#80c0ff\", \"#80c0ff * 2\", or linear red, green and blue from 0 to 100"
            )
        })
    }
}

impl TryFrom<toml::Value> for Tints {
    type Error = String;

    fn try_from(written: toml::Value) -> Result<Self, String> {
        let is_number = |item: &toml::Value| item.is_float() || item.is_integer();
        let list = written.as_array().filter(|list| !list.iter().any(is_number)).cloned();
        let colours = list.unwrap_or(vec![written]).into_iter().map(Colour::try_from);
        colours.collect::<Result<_, _>>().map(Self)
    }
}
