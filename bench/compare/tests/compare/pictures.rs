use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba};
use pitwall_compare::Verdict;
use pitwall_compare::picture::*;
use proptest::prelude::*;

pub fn scene(width: u32, height: u32) -> Picture {
    Picture::from_fn(width, height, |x, y| {
        let stripe = if x / 97 % 2 == 0 { 20 } else { 0 };
        Rgba([(40 + x / 16) as u8, (60 + y / 12 + stripe) as u8, 90, 255])
    })
}

pub fn patched(picture: &Picture, rect: Rect, lift: u8) -> Picture {
    Picture::from_fn(picture.width(), picture.height(), |x, y| {
        let mut pixel = *picture.get_pixel(x, y);
        pixel[1] += if rect.contains(x, y) { lift } else { 0 };
        pixel
    })
}

fn verdict(a: &Picture, b: &Picture, rules: &Rules) -> Verdict {
    compare(a, b, rules).unwrap().verdict
}

pub fn saved(image: DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn the_default_limits_catch_small_changes_in_a_large_frame() {
    let frame = scene(1920, 1080);
    let rules = Rules::default();
    let patch = Rect::from([1018, 506, 12, 12]);
    let found = compare(&frame, &patched(&frame, patch, 4), &rules).unwrap();
    assert_eq!(
        (found.verdict, found.bounds, found.counts),
        (Verdict::Different, Some(patch), [144, 144, 0, 0, 0, 0])
    );

    let shifted = Picture::from_fn(1920, 1080, |x, y| *frame.get_pixel(x.saturating_sub(1), y));
    assert_eq!(verdict(&frame, &shifted, &rules), Verdict::Different);
    assert_eq!(verdict(&frame, &frame, &rules), Verdict::Same);
}

#[test]
fn noise_of_one_level_is_within_but_a_cast_of_two_is_not() {
    let frame = scene(640, 360);
    let mut noisy = frame.clone();
    for (index, channel) in (0..).zip(noisy.iter_mut()).filter(|(index, _)| index % 4 != 3) {
        *channel = channel.wrapping_add_signed(crate::noise(index).signum() as i8);
    }
    assert_eq!(verdict(&frame, &noisy, &Rules::default()), Verdict::Within);
    assert_eq!(
        verdict(&frame, &patched(&frame, [0, 0, 640, 360].into(), 2), &Rules::default()),
        Verdict::Different
    );
}

#[test]
fn masks_and_regions_govern_only_their_own_pixels() {
    let frame = scene(200, 100);
    let rect = Rect::from([10, 10, 20, 20]);
    let masked = Rules { masks: vec![rect], ..Rules::default() };
    let limits = Limits { tolerance: Some(6), mean: Some(6.0), ..Limits::default() };
    let lenient =
        Rules { regions: [("clock".into(), Region { rect, limits })].into(), ..Rules::default() };
    for rules in [&masked, &lenient] {
        assert_eq!(verdict(&frame, &patched(&frame, rect, 5), rules), Verdict::Within);
        assert_eq!(
            verdict(&frame, &patched(&frame, [10, 10, 21, 20].into(), 5), rules),
            Verdict::Different
        );
    }
    let found = compare(&frame, &patched(&frame, rect, 9), &lenient).unwrap();
    assert!(found.exceeded[0].starts_with("region `clock`: 400 pixels"), "{:?}", found.exceeded);
    assert!(
        compare(
            &frame,
            &frame,
            &Rules { masks: vec![[0, 0, 200, 100].into()], ..Rules::default() }
        )
        .is_err()
    );
    assert!(
        compare(&frame, &frame, &Rules { masks: vec![[190, 0, 20, 1].into()], ..Rules::default() })
            .is_err()
    );
}

#[test]
fn every_way_of_saving_a_picture_reads_the_same() {
    let grey = DynamicImage::from(scene(64, 48)).grayscale();
    let expected = grey.to_rgba8();
    let forms: [DynamicImage; 4] = [
        grey.to_luma8().into(),
        grey.to_luma16().into(),
        grey.to_rgb8().into(),
        grey.to_rgba16().into(),
    ];
    for form in forms {
        assert_eq!(decode(&saved(form, ImageFormat::Png)).unwrap(), expected);
    }
    assert_eq!(decode(&saved(expected.clone().into(), ImageFormat::WebP)).unwrap(), expected);
    let marked = encode(&expected, Some("Radeon™"), true);
    assert_eq!(
        (decode(&marked).unwrap(), adapter(&marked).as_deref()),
        (expected, Some("Radeon™"))
    );
}

/// With every checksum right.
pub fn with_chunks(png: &[u8], edit: impl FnOnce(&mut Vec<Vec<u8>>)) -> Vec<u8> {
    let mut chunks = Vec::new();
    let mut rest = &png[8..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let (named, after) = after.split_at(u32::from_be_bytes(*length) as usize + 4);
        chunks.push(named.to_vec());
        rest = &after[4..];
    }
    edit(&mut chunks);
    let framed = chunks.iter().flat_map(|named| {
        let [length, checksum] =
            [named.len() as u32 - 4, crc32fast::hash(named)].map(u32::to_be_bytes);
        [&length[..], named, &checksum].concat()
    });
    png[..8].iter().copied().chain(framed).collect()
}

#[test]
fn a_frame_in_bands_is_a_whole_zlib_stream_and_equal_bands_are_not_decoded() {
    let was = scene(50, 100);
    let patch = Rect::from([3, 70, 4, 4]);
    let [first, second] =
        [&was, &patched(&was, patch, 9)].map(|picture| encode(picture, None, false));
    with_chunks(&first, |chunks| {
        let data: Vec<_> = chunks.iter().filter_map(|named| named.strip_prefix(b"IDAT")).collect();
        let stream = data.concat();
        let rows =
            std::io::copy(&mut flate2::read::ZlibDecoder::new(&stream[..]), &mut std::io::sink());
        assert_eq!(rows.unwrap(), 100 * 151);
    });

    // The chunks are the header, the mark, zlib's header, and then the bands.
    let [first, second] =
        [first, second].map(|png| with_chunks(&png, |chunks| chunks[3][4..].fill(0xff)));
    assert!(decode(&first).is_err());
    assert_eq!(compare_files(&first, &second, &Rules::default()).unwrap().bounds, Some(patch));
}

#[test]
fn limits_across_adapters_are_never_tighter_than_a_steps_own_or_their_own() {
    let frame = scene(64, 64);
    let rect = Rect::from([0, 0, 10, 10]);
    let limits = Limits { pixels: Some(1), tolerance: Some(0), ..Limits::default() };
    let regions = [("clock".into(), Region { rect, limits })].into();
    let tight = Rules { limits, regions, ..Rules::default() };
    let noisy = patched(&frame, [0, 0, 64, 32].into(), 2);
    assert_eq!(verdict(&frame, &noisy, &tight), Verdict::Different);
    assert_eq!(verdict(&frame, &noisy, &tight.across_adapters()), Verdict::Within);

    let limits = Limits { tolerance: Some(60), mean: Some(60.0), tile_score: Some(0.0), ..limits };
    let loose = Rules { limits, ..Rules::default() }.across_adapters();
    let cast = patched(&frame, [0, 0, 64, 64].into(), 50);
    assert_eq!(verdict(&frame, &cast, &loose), Verdict::Within);
    assert_eq!(verdict(&frame, &cast, &Rules::default().across_adapters()), Verdict::Different);
}

#[test]
fn bands_that_hardly_compress_are_whole_at_any_width() {
    for (width, depth) in [(1, 255.0), (700, 3.0), (1920, 20.0), (1920, 255.0), (MAX_SIDE, 255.0)] {
        let grain = |index: u32| ((crate::noise(index) + 1.0) * depth / 2.0) as u8;
        let was = Picture::from_fn(width, 65, |x, y| {
            Rgba([0, 1, 2, 3].map(|channel| grain(4 * (y * width + x) + channel)))
        });
        let mut now = was.clone();
        now.put_pixel(0, 40, Rgba([255; 4]));
        let [first, second] = [&was, &now].map(|picture| encode(picture, None, false));
        assert!(decode(&first).unwrap() == was, "{width}");
        let found = compare_files(&first, &second, &Rules::default()).unwrap();
        assert_eq!(found.bounds, Some([0, 40, 1, 1].into()));
    }
}

#[test]
fn a_frame_that_only_claims_to_be_in_bands_is_compared_as_any_other() {
    let was = scene(50, 100);
    let patch = Rect::from([3, 70, 4, 4]);
    let [first, second] = [&was, &patched(&was, patch, 9)].map(|picture| {
        with_chunks(&encode(picture, None, true), |chunks| {
            chunks.insert(1, b"pwBD\0\0\0\x20".into())
        })
    });
    assert_eq!(compare_files(&first, &second, &Rules::default()).unwrap().bounds, Some(patch));
}

#[test]
fn colour_under_full_transparency_is_ignored_but_alpha_is_not() {
    let of = |pixel| Picture::from_pixel(8, 8, Rgba(pixel));
    assert_eq!(
        verdict(&of([255, 0, 0, 0]), &of([0, 0, 255, 0]), &Rules::default()),
        Verdict::Within
    );
    assert_eq!(
        verdict(&of([0, 0, 0, 0]), &of([0, 0, 0, 255]), &Rules::default()),
        Verdict::Different
    );
    assert_eq!(verdict(&scene(8, 8), &scene(8, 9), &Rules::default()), Verdict::Different);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_truncated_picture_is_refused(format in 0..3_usize, kept in 0.0..0.95) {
        let format = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP][format];
        let whole = saved(DynamicImage::from(scene(40, 30)).to_rgb8().into(), format);
        prop_assert!(decode(&whole).is_ok());
        prop_assert!(decode(&whole[..(whole.len() as f64 * kept) as usize]).is_err());
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn files_compared_as_they_are_decoded_give_the_whole_pictures_answer(
        size in [1_u32..80, 1_u32..400], patch in [0_u32..80, 0_u32..400, 0_u32..40, 0_u32..70],
        lift in 0_u8..9, has_alpha: bool, is_masked: bool, is_small: [bool; 2],
    ) {
        let mut was = scene(size[0], size[1]);
        was.get_pixel_mut(0, 0)[3] -= u8::from(has_alpha);
        let now = patched(&was, patch.into(), lift);
        let masks = Vec::from_iter(is_masked.then_some([0, 0, 1, size[1].div_ceil(2)].into()));
        let rules = Rules { masks, ..Rules::default() };
        let [first, second] = [encode(&was, None, is_small[0]), encode(&now, None, is_small[1])];
        prop_assert_eq!(&decode(&second).unwrap(), &now);
        let found = compare_files(&first, &second, &rules);
        prop_assert_eq!(format!("{found:?}"), format!("{:?}", compare(&was, &now, &rules).ok()));

        let mut damaged = second.clone();
        damaged[second.len() - 30] ^= 0xff;
        let is_refused = decode(&damaged).is_err();
        prop_assert!(!is_refused || compare_files(&first, &damaged, &rules).is_none());
    }
}
