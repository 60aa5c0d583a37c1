use soccar_import::sound::name_id;

use super::{chunk, folder, words};

/// A tenth of a second of a square wave.
pub fn wav(peak: i16) -> Vec<u8> {
    let samples: Vec<_> =
        [peak, -peak].repeat(400).into_iter().flat_map(i16::to_le_bytes).collect();
    let format = words(&[0x0001_0001, 8000, 16_000, 0x0010_0002]);
    chunk(b"RIFF", &[&b"WAVE"[..], &chunk(b"fmt ", &format), &chunk(b"data", &samples)].concat())
}

/// `Play_Horn` plays media 77.
pub fn bank() -> Vec<u8> {
    let object = |kind: u8, id: u32, body: &[u8]| {
        [&[kind][..], &words(&[body.len() as u32 + 4, id]), body].concat()
    };
    let objects = [
        words(&[3]),
        object(2, 5, &[&words(&[0x0001_0001])[..], &[0], &words(&[77, 0])].concat()),
        object(3, 6, &[&[3, 4][..], &words(&[5, 0])].concat()),
        object(4, name_id("Play_Horn"), &[1, 6, 0, 0, 0]),
    ];
    let media = wav(100);
    [
        chunk(b"BKHD", &words(&[135])),
        chunk(b"DIDX", &words(&[77, 0, media.len() as u32])),
        chunk(b"DATA", &media),
        chunk(b"HIRC", &objects.concat()),
    ]
    .concat()
}

#[test]
fn loud_and_quiet_sounds_of_our_own_come_out_alike() {
    let files = folder([("loud.wav", wav(30_000)), ("silent.wav", wav(0)), ("a.bnk", bank())]);
    let level_db = |from| {
        let pack = files.import(&format!("sounds.s = {from}")).unwrap().pack;
        20.0 * libm::log10f(pack.sounds["s"].mixed()[0])
    };
    let levels =
        ["'loud.wav'", "'a.bnk#play_horn'", "'a.bnk#77'", "{ from = 'loud.wav', gain_db = -6 }"]
            .map(level_db);
    assert_eq!(levels.map(|level| (level * 10.0).round()), [-120.0, -120.0, -120.0, -180.0]);
    files.refuses("sounds.s = 'silent.wav'", "it is silent");
    files.refuses("sounds.s = 'a.bnk#Play_Bell'", "no sound `Play_Bell`");
    files.refuses("textures.t = 'loud.wav'", "it is a sound file");
}
