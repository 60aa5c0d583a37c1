//! Look-alikes of a taken name, and ordinary names.

use proptest::prelude::*;

use super::*;
use crate::names::{accept, keys};

on_both!(look_alikes_are_refused_and_ordinary_names_are_accepted);

fn look_alikes_are_refused_and_ordinary_names_are_accepted(site: &Site) {
    let local = site.start();
    let ordinary = [
        "Max",
        "Ace",
        "Tom",
        "Bill",
        "modern",
        "José",
        "Jose",
        "Zoë",
        "Łukasz",
        "Nguyễn Văn",
        "O'Neil-99",
        "山田太郎",
        "さくら",
        "タロー123",
        "翼",
        "Ken健",
        "Дмитрий",
        "Наталья",
        "Ёжик_2",
        "Νίκος",
        "김민수",
        "محمد",
        "สมศักดิ์",
        "Rocket 🚀",
    ];
    for name in ordinary {
        assert_eq!(
            stranger(&local).ask(sign_up(name)).map(|ticket| ticket.player_name),
            Ok(name.into())
        );
    }
    let taken = [
        "max",
        "MAX",
        " Max ",
        "Ｍａｘ",
        "Мах",
        "МАХ",
        "Асе",
        "ΤΟΜ",
        "M\u{200b}ax",
        "Ma\u{200d}x",
        "Max\u{feff}",
        "\u{202e}Max",
        "Ma\u{ad}x",
        "Max\u{3164}",
        "rnax",
        "Torn",
        "rnodern",
        "modem",
        "T0M",
        "BiII",
        "Bi11",
        "Jose\u{301}",
        "ДМИТРИЙ",
        "ﾀﾛｰ123",
    ];
    for name in taken {
        assert_eq!(stranger(&local).refused(sign_up(name)), ErrorType::NameTaken, "{name:?}");
    }
    let invalid = [
        "Mаx",
        "Tοm",
        "Bօb",
        "",
        " ",
        "\u{200b}",
        "\u{3164}",
        "\u{2800}",
        "Max\u{2800}",
        "a\u{1b}[2J",
        "a\0",
        "\u{e000}x",
        "...",
        "\u{301}a",
        "q\u{301}\u{302}\u{303}\u{304}",
        &"x".repeat(33),
    ];
    for name in invalid {
        assert_eq!(stranger(&local).refused(sign_up(name)), ErrorType::NameInvalid, "{name:?}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 3000, ..seeded() })]
    #[test]
    fn a_name_that_is_kept_is_a_line_and_leads_back_to_itself(typed in "(\\PC|[a-z \u{200b}\u{301}\u{202e}\n]){1,6}") {
        if let Ok(name) = accept(&typed) {
            prop_assert!(soccar_psynet::limits::is_line(&name, 32));
            prop_assert_eq!(accept(&name).map(|again| keys(&again)), Ok(keys(&name)));
        }
    }
}
