//! What a replay leaves its reader to know.

use soccar_sim::Hitbox;

const PEER: &str =
    "fitted to ballchasing.com's figures for three matches; held to them by replay/ballchasing";

soccar_facts::ledger! {
    area "replays";
    /// The game's bodies by product id, but for the Octane's family, which any other id is taken for.
    BODIES: [(Hitbox, &[u32]); 5] = [
        (Hitbox::Breakout, &[
            22, 1416, 1894, 1932, 3031, 3311, 6243, 6489, 7651, 7696, 7890, 7901, 8006, 8360, 8361, 8565, 8566,
            8669, 9357, 10697, 10698, 10817, 10822, 11038, 11394, 11505, 11677, 11800, 11933, 11949, 12173, 12315,
            12361, 12484,
        ]),
        (Hitbox::Dominus, &[
            29, 403, 597, 600, 1018, 1171, 1286, 1675, 1689, 1883, 2070, 2268, 2666, 2950, 2951, 3155, 3156, 3157,
            3265, 3426, 3875, 3879, 3880, 4014, 4155, 4367, 4472, 4473, 4745, 4770, 4781, 4861, 4864, 5709, 5773,
            5823, 5858, 5964, 5979, 6122, 6244, 6247, 6260, 6836, 7211, 7337, 7338, 7341, 7343, 7415, 7512, 7532,
            7593, 7772, 8454, 9053, 9088, 9089, 9140, 9388, 9894, 10094, 10440, 10441, 10694, 10695, 11016, 11095,
            11315, 11336, 11534, 11941, 11996, 12106, 12142, 12262, 12286, 12325, 12382, 12563, 12669,
        ]),
        (Hitbox::Hybrid, &[
            28, 31, 1159, 1317, 1624, 1856, 2269, 3451, 3582, 3702, 5470, 5488, 5879, 7012, 9084, 9085, 9427, 10044,
            10805, 11138, 11141, 11379, 11932, 12569, 12652,
        ]),
        (Hitbox::Merc, &[
            30, 4780, 7336, 7477, 7815, 7979, 10689, 11098, 11736, 11905, 11950, 12318, 12335,
        ]),
        (Hitbox::Plank, &[
            24, 803, 1603, 1691, 1919, 3594, 3614, 3622, 4268, 5265, 7052, 8524,
        ]),
    ], Likely, "github.com/rlrml/subtr-actor, src/util/geometry.rs";
    /// The codes of the maps that have the standard shape.
    STANDARD_MAPS: &str = "arc_darc_p arc_standard_p beach_night_grs_p beach_night_p beach_p chn_stadium_day_p chn_stadium_p \
        cs_day_p cs_hw_p cs_p eurostadium_dusk_p eurostadium_night_p eurostadium_p eurostadium_rainy_p \
        eurostadium_snownight_p farm_grs_p farm_night_p farm_p ff_dusk_p fni_stadium_p music_p neotokyo_arcade_p \
        neotokyo_hax_p neotokyo_standard_p neotokyo_toon_p outlaw_oasis_p outlaw_p park_night_p park_p \
        park_rainy_p park_snowy_p stadium_10a_p stadium_day_p stadium_foggy_p stadium_p stadium_race_day_p \
        stadium_winter_p street_p trainstation_dawn_p trainstation_night_p trainstation_p uf_day_p \
        underwater_grs_p underwater_p utopiastadium_dusk_p utopiastadium_lux_p utopiastadium_p \
        utopiastadium_snow_p wasteland_grs_p wasteland_night_s_p wasteland_s_p woods_night_p woods_p",
        Confirmed, "github.com/RLBot/python-interface, rlbot/utils/maps.py";
    /// How the codes start of the maps that are known to have another shape, beside those of Hoops and Dropshot.
    OTHER_SHAPES: &str = "arc_p bb_p ko_ labs_ neotokyo_p throwback wasteland_night_p wasteland_p",
        Likely, "github.com/RLBot/python-interface, rlbot/utils/maps.py";
    /// The stats count a car as at boost speed from the first, and as supersonic from the second.
    SPEED_BANDS_UU_S: [f32; 2] = [1410.0, 2200.0], Likely, PEER;
    /// They count it as in the air above the first height, and as high in it above the second.
    HEIGHT_BANDS_UU: [f32; 2] = [20.0, 840.0], Likely, PEER;
}
