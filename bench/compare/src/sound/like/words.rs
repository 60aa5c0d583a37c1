//! Says how one sound differs from another, as a sound designer would.

use super::distance::Distance;
use super::profile::Profile;

const REGIONS: [&str; 3] = ["bass", "middle", "treble"];

/// Only what differs by more than two of the real game's variants usually do.
pub(super) fn differences(
    reference: &Profile,
    actual: &Profile,
    distance: &Distance,
) -> Vec<String> {
    let mut found = Vec::new();
    if reference.is_steady != actual.is_steady && !reference.is_cut {
        let [has, lacks] = ["is steady", "swells or dies away"];
        let [own, other] = if actual.is_steady { [has, lacks] } else { [lacks, has] };
        found.push(format!("envelope: it {own}, and the reference {other}"));
    }
    if !reference.is_steady && !actual.is_steady {
        let attacks = [reference.attack_s, actual.attack_s];
        found.extend(time("attack", attacks, 2.5, ["sharper", "softer"]));
    }
    if !(reference.is_steady || reference.is_cut || actual.is_cut) {
        let lengths = [reference.length_s, actual.length_s];
        found.extend(time("length", lengths, 1.3, ["shorter", "longer"]));
        let decays = [reference.decay_s, actual.decay_s];
        found.extend(time("decay", decays, 1.5, ["quicker", "slower"]));
    }
    found.extend(brightness(reference, actual));
    found.extend(pitch(reference, actual));
    let shares = [reference.shares, actual.shares];
    let tonalities = [reference.tonality_db, actual.tonality_db];
    found.extend(texture(
        "noisiness",
        "tonality",
        tonalities,
        shares,
        2.5,
        ["noisier", "more pitched"],
    ));
    let crackles = [reference.crackle_db, actual.crackle_db];
    found.extend(texture("crackle", "crackle", crackles, shares, 1.0, ["smoother", "rougher"]));
    let worst = distance.worst;
    if worst.louder_db.abs() >= 6.0 {
        found.push(format!(
            "worst band: {:.0}-{:.0} Hz is {:.0} dB too {} from {} to {}",
            worst.band_hz[0],
            worst.band_hz[1],
            worst.louder_db.abs(),
            if worst.louder_db < 0.0 { "quiet" } else { "loud" },
            seconds(worst.slice_s[0]),
            seconds(worst.slice_s[1]),
        ));
    }
    found
}

fn seconds(time_s: f32) -> String {
    if time_s < 1.0 { format!("{:.0} ms", time_s * 1000.0) } else { format!("{time_s:.2} s") }
}

fn time(
    what: &str,
    [reference, actual]: [f32; 2],
    ratio: f32,
    [less, more]: [&str; 2],
) -> Option<String> {
    const UNHEARD_S: f32 = 0.025;
    let differs = reference.max(actual)
        > (reference.min(actual) * ratio).max(reference.min(actual) + UNHEARD_S);
    let way = if actual < reference { less } else { more };
    differs.then(|| format!("{what}: {way}, {} against {}", seconds(actual), seconds(reference)))
}

fn brightness(reference: &Profile, actual: &Profile) -> Option<String> {
    let [reference_hz, actual_hz] = [reference, actual].map(Profile::brightness_hz);
    let octaves = (actual_hz / reference_hz).log2();
    let way = if octaves < 0.0 { "duller" } else { "brighter" };
    (octaves.abs() > 0.35).then(|| {
        format!("brightness: {way} by {:.1} octaves, centred on {actual_hz:.0} Hz against {reference_hz:.0} Hz", octaves.abs())
    })
}

fn pitch(reference: &Profile, actual: &Profile) -> Option<String> {
    let is_pitched = |own: &Profile| own.tonality_db.iter().any(|tonality| *tonality > 4.0);
    match (reference.pitch_hz, actual.pitch_hz) {
        (Some(reference_hz), Some(actual_hz)) if is_pitched(reference) || is_pitched(actual) => {
            let cents = 1200.0 * (actual_hz / reference_hz).log2();
            let way = if cents < 0.0 { "lower" } else { "higher" };
            (cents.abs() > 50.0).then(|| {
                format!(
                    "pitch: {way} by {:.0} cents, {actual_hz} Hz against {reference_hz} Hz",
                    cents.abs()
                )
            })
        }
        (Some(hz), None) if is_pitched(reference) => {
            Some(format!("pitch: it has none, against {hz} Hz"))
        }
        (None, Some(hz)) if is_pitched(actual) => {
            Some(format!("pitch: {hz} Hz, and the reference has none"))
        }
        _ => None,
    }
}

/// About the region in which it is most easily heard.
fn texture(
    what: &str,
    figure: &str,
    [reference, actual]: [[f32; 3]; 2],
    shares: [[f32; 3]; 2],
    least_db: f32,
    [less, more]: [&str; 2],
) -> Option<String> {
    let apart = |region: usize| (actual[region] - reference[region]).abs();
    let heard = |region: &usize| apart(*region) * shares[0][*region].min(shares[1][*region]);
    let is_noticed = |region: &usize| apart(*region) > least_db && heard(region) > least_db / 5.0;
    let region = (0..3).filter(is_noticed).max_by(|a, b| heard(a).total_cmp(&heard(b)))?;
    let way = if actual[region] < reference[region] { less } else { more };
    Some(format!(
        "{what}: {way} in the {}, with {:.1} dB of {figure} against {:.1}",
        REGIONS[region], actual[region], reference[region]
    ))
}
