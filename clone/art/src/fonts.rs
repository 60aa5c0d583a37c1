//! The typefaces, all under the licence in `fonts/`: Exo 2, and Noto for the scripts that it lacks. The
//! light face is cut down to ASCII, and the Chinese, Japanese and Korean ones to their common characters.

use std::borrow::Cow;
use std::sync::Arc;

use soccar_content::{Font, Pack};

use crate::ids;

pub(crate) const TYPEFACE: &[u8] = include_bytes!("../fonts/Exo2_600SemiBold.ttf");

pub(crate) fn add(pack: &mut Pack) {
    let fonts: [(&str, &[u8]); _] = [
        (ids::FONT, TYPEFACE),
        (ids::HEADING_FONT, include_bytes!("../fonts/Exo2_300Light.ttf")),
        ("script/arabic", include_bytes!("../fonts/NotoSansArabic.ttf")),
        ("script/devanagari", include_bytes!("../fonts/NotoSansDevanagari.ttf")),
        ("script/emoji", include_bytes!("../fonts/NotoEmoji.ttf")),
        ("script/greek", include_bytes!("../fonts/NotoSans.ttf")),
        ("script/han", include_bytes!("../fonts/NotoSansSC.ttf")),
        ("script/hangul", include_bytes!("../fonts/NotoSansKR.ttf")),
        ("script/hebrew", include_bytes!("../fonts/NotoSansHebrew.ttf")),
        ("script/thai", include_bytes!("../fonts/NotoSansThai.ttf")),
    ];
    pack.fonts.extend(fonts.map(|(id, bytes)| (id.into(), Arc::new(Font(Cow::Borrowed(bytes))))));
}

/// The fonts that may have a character which the interface's lacks.
pub fn likely_to_have(character: char) -> &'static [&'static str] {
    match u32::from(character) {
        0x590..=0x5ff => &["script/hebrew"],
        0x600..=0x77f => &["script/arabic"],
        0x900..=0x97f => &["script/devanagari"],
        0xe00..=0xe7f => &["script/thai"],
        0x3131..=0x3163 | 0xac00..=0xd7a3 => &["script/hangul"],
        0x2000..=0x32ff => &["script/emoji", "script/han"],
        0x1f000.. => &["script/emoji"],
        0x250..=0x3ff | 0x1d00..=0x1d7f => &["script/greek"],
        0x3300..=0xffff => &["script/han"],
        _ => &[],
    }
}
