//! Pictures as other programs save them, whole and damaged.

use image::{DynamicImage, ImageEncoder, ImageFormat, Rgba};
use moxcms::{ColorProfile, Layout};
use pitwall_compare::picture::*;
use pitwall_compare::{Format, Unreadable, Verdict};

use crate::pictures::{patched, saved, scene, with_chunks};

/// As `pitwall diff` goes about it.
fn diff(a: &[u8], b: &[u8]) -> Result<Comparison, String> {
    if let Some(found) = compare_files(a, b, &Rules::default()) {
        return Ok(found);
    }
    let pair = Pair::decode(a, b)
        .map_err(|(Unreadable::Reference(refusal) | Unreadable::Actual(refusal))| refusal.0)?;
    pair.compare(&Rules::default()).map_err(|refusal| refusal.0)
}

fn grainy() -> Picture {
    Picture::from_fn(90, 70, |x, y| {
        let grain = (crate::noise(y * 90 + x) * 3.0) as i8;
        Rgba([(20 + 2 * x) as u8, (30 + 3 * y) as u8, 90_u8.wrapping_add_signed(grain), 255])
    })
}

fn rgb(picture: &Picture) -> DynamicImage {
    DynamicImage::from(picture.clone()).to_rgb8().into()
}

fn tagged(png: &[u8], tags: &[&[u8]]) -> Vec<u8> {
    with_chunks(png, |chunks| drop(chunks.splice(1..1, tags.iter().map(|tag| tag.to_vec()))))
}

fn with_profile(image: &DynamicImage, format: ImageFormat, profile: &ColorProfile) -> Vec<u8> {
    fn write(image: &DynamicImage, mut encoder: impl ImageEncoder, profile: &ColorProfile) {
        encoder.set_icc_profile(profile.encode().unwrap()).unwrap();
        image.write_with_encoder(encoder).unwrap();
    }
    let mut bytes = Vec::new();
    match format {
        ImageFormat::Png => write(image, image::codecs::png::PngEncoder::new(&mut bytes), profile),
        _ => write(image, image::codecs::webp::WebPEncoder::new_lossless(&mut bytes), profile),
    }
    bytes
}

/// Whole, in bands, and at sixteen bits: each is read its own way.
fn kinds_of_png() -> [Vec<u8>; 3] {
    let deep = saved(rgb(&grainy()).to_rgb16().into(), ImageFormat::Png);
    [encode(&grainy(), None, true), encode(&grainy(), None, false), deep]
}

#[test]
fn every_flipped_bit_of_a_png_is_refused() {
    for whole in kinds_of_png() {
        for flip in 0..200 {
            let mut damaged = whole.clone();
            damaged[8 + flip * 7919 % (whole.len() - 8)] ^= 1 << (flip % 8);
            for other in [&whole, &damaged] {
                let refusal = diff(other, &damaged).expect_err("it is damaged");
                assert!(refusal.contains("damaged") || refusal.contains("cut short"), "{refusal}");
            }
        }
    }
}

#[test]
fn a_flipped_bit_under_a_mended_chunk_checksum_is_refused_unless_it_changes_nothing() {
    for whole in kinds_of_png() {
        let mut refused = 0;
        for flip in 0..200 {
            let damaged = with_chunks(&whole, |chunks| {
                let data = chunks.iter_mut().filter(|chunk| chunk.starts_with(b"IDAT"));
                let mut bytes: Vec<_> = data.flat_map(|chunk| &mut chunk[4..]).collect();
                // The first four are in zlib's checksum.
                let at = bytes.len() - 1 - if flip < 4 { flip } else { flip * 7919 % bytes.len() };
                *bytes[at] ^= 1 << (flip % 8);
            });
            for other in [&whole, &damaged] {
                match diff(other, &damaged) {
                    Ok(_) => assert!(decode(&damaged).unwrap() == grainy(), "{flip}"),
                    Err(_) => refused += 1,
                }
            }
        }
        assert!(refused > 380, "{refused}");
    }
}

#[test]
fn whole_pngs_are_compared_without_being_decoded_twice() {
    let [was, now] = [grainy(), patched(&grainy(), [40, 40, 9, 9].into(), 7)];
    for small in [true, false] {
        let [was, now] = [&was, &now].map(|picture| encode(picture, None, small));
        assert!(
            [&was, &now].iter().all(|png| compare_files(&was, png, &Rules::default()).is_some())
        );
    }
}

#[test]
fn an_animation_is_refused() {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 90, 70);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(2, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for frame in &[grainy(), scene(90, 70)] {
        writer.write_image_data(frame).unwrap();
    }
    writer.finish().unwrap();
    assert!(diff(&png, &png).unwrap_err().contains("animation"));
}

#[test]
fn two_pictures_that_show_nothing_do_not_pass() {
    let clear = |red| encode(&Picture::from_pixel(40, 40, Rgba([red, 0, 0, 0])), None, false);
    for other in [clear(0), clear(200)] {
        assert!(diff(&clear(0), &other).unwrap_err().contains("transparent"));
    }
    assert_eq!(
        diff(&clear(0), &encode(&scene(40, 40), None, true)).unwrap().verdict,
        Verdict::Different
    );
}

#[test]
fn a_colour_tag_is_applied_and_named() {
    let plain = rgb(&grainy());
    let wide = ColorProfile::new_display_p3();
    let base = saved(plain.clone(), ImageFormat::Png);
    let mut converted = plain.to_rgb8();
    let to_wide = ColorProfile::new_srgb().create_transform_8bit(
        Layout::Rgb,
        &wide,
        Layout::Rgb,
        Default::default(),
    );
    to_wide.unwrap().transform(plain.as_bytes(), &mut converted).unwrap();
    for format in [ImageFormat::Png, ImageFormat::WebP] {
        let found = diff(&base, &with_profile(&plain, format, &wide)).unwrap();
        assert_eq!(found.verdict, Verdict::Different);
        assert!(found.explain().concat().contains("ICC profile `Display P3`"), "{:?}", found.notes);
        let same_colours = with_profile(&converted.clone().into(), format, &wide);
        assert_eq!(diff(&base, &same_colours).unwrap().verdict, Verdict::Within);
        assert_eq!(diff(&same_colours, &base).unwrap().verdict, Verdict::Within);
        let mean =
            |bytes: &[u8]| mean_colour(&decode(bytes).unwrap(), [60, 0, 30, 20].into()).unwrap();
        assert!(mean(&base).into_iter().zip(mean(&same_colours)).all(|(a, b)| a.abs_diff(b) <= 1));
        let srgb = with_profile(&plain, format, &ColorProfile::new_srgb());
        assert_eq!(diff(&base, &srgb).unwrap().verdict, Verdict::Same);
    }
    let linear = diff(&base, &tagged(&base, &[b"gAMA\0\x01\x86\xa0"])).unwrap();
    assert!(linear.verdict == Verdict::Different && linear.notes[0].contains("gamma 1.00"));
    for usual in [&b"gAMA\0\0\xb1\x8f"[..], b"sRGB\0", b"cICP\x01\x0d\0\x01"] {
        assert_eq!(diff(&base, &tagged(&base, &[usual])).unwrap().verdict, Verdict::Same);
    }
    assert!(diff(&base, &tagged(&base, &[b"cICP\x09\x10\0\x01"])).unwrap_err().contains("HDR"));
    let grey = |level| {
        saved(rgb(&Picture::from_pixel(8, 8, Rgba([level, level, level, 255]))), ImageFormat::Png)
    };
    for (narrow, full) in [(9, 0), (16, 0), (89, 85), (235, 255)] {
        let narrow = tagged(&grey(narrow), &[b"cICP\x01\x0d\0\0"]);
        assert_eq!(diff(&grey(full), &narrow).unwrap().verdict, Verdict::Same);
    }
}

#[test]
fn colours_beyond_srgb_are_not_clipped_into_agreement() {
    let red = |green| rgb(&Picture::from_pixel(40, 40, Rgba([255, green, 0, 255])));
    let wide = |green| with_profile(&red(green), ImageFormat::Png, &ColorProfile::new_display_p3());
    assert_eq!(diff(&wide(0), &wide(0)).unwrap().verdict, Verdict::Same);
    for other in [wide(30), saved(red(0), ImageFormat::Png)] {
        assert_eq!(diff(&other, &wide(0)).unwrap().verdict, Verdict::Different);
    }
}

#[test]
fn screenshots_in_other_formats_are_read_or_named() {
    let png = encode(&grainy(), None, true);
    for format in [ImageFormat::Bmp, ImageFormat::Tga] {
        let other = saved(rgb(&grainy()), format);
        assert_eq!(diff(&png, &other).unwrap().verdict, Verdict::Same);
        assert!(diff(&png, &other[..other.len() / 2]).is_err());
    }
    for (start, name) in [(&b"\0\0\0 ftypavif\0\0"[..], "AVIF"), (b"II\xbc\x01 ", "JPEG XR")] {
        let refusal = Format::of(start).unwrap_err().0;
        assert!(refusal.contains(name) && refusal.contains("convert"), "{refusal}");
    }
}

#[test]
fn what_follows_a_jpegs_end_is_passed_over() {
    let jpeg = saved(rgb(&grainy()), ImageFormat::Jpeg);
    let with_a_video = [&jpeg[..], b"\0\0\0\x18ftypmp42\xff\xd9abc\xff\xdaabc"].concat();
    assert_eq!(diff(&jpeg, &with_a_video).unwrap().verdict, Verdict::Same);
    let thumbnail = b"\xff\xe1\0\x06\xff\xd8\xff\xd9";
    let cut = [&jpeg[..2], thumbnail, &jpeg[2..jpeg.len() - 50]].concat();
    assert!(diff(&jpeg, &cut).unwrap_err().contains("cut short"));
}

#[test]
fn a_digest_is_replaced_and_the_picture_stays() {
    let png = encode(&grainy(), Some("an adapter"), true);
    let twice = with_inputs(&with_inputs(&png, "old").unwrap(), "new").unwrap();
    assert_eq!((inputs(&png), inputs(&twice).unwrap()), (None, "new".into()));
    assert!(twice == with_inputs(&png, "new").unwrap() && decode(&twice).unwrap() == grainy());
    assert_eq!(adapter(&twice).unwrap(), "an adapter");
}
