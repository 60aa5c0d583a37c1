//! Colour tags. A picture without one is sRGB, as are all our frames.

use image::{DynamicImage, ImageBuffer, Rgba};
use moxcms::{
    Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, Layout,
    MatrixCoefficients, ProfileText, RenderingIntent, TransformOptions,
};

use super::Picture;
use super::chunks::Chunk;
use crate::Refusal;

/// Code points of ITU-T H.273.
const SRGB_PRIMARIES: u8 = 1;
const SRGB_CURVE: u8 = 13;
/// A screen recorder puts sRGB's values under these labels unchanged, and ffmpeg copies them to a still.
const VIDEO_CURVES: [u8; 5] = [1, 2, 6, 14, 15];
const HDR_CURVES: [(u8, &str); 2] = [(16, "PQ"), (18, "HLG")];
/// What programs write in `gAMA` to mean sRGB, and what ffmpeg writes for those video curves.
const SRGB_GAMMAS: [f32; 2] = [2.2, 1.961];

/// A colour space other than sRGB.
pub(super) struct Space {
    /// The tag, in words.
    pub name: String,
    profile: ColorProfile,
}

fn unusable(name: &str, error: impl std::fmt::Display) -> Refusal {
    Refusal(format!("the picture's colour tag, {name}, cannot be used: {error}"))
}

fn refuse_hdr(curve: u8) -> Result<(), Refusal> {
    match HDR_CURVES.iter().find(|(code, _)| *code == curve) {
        Some((_, name)) => Err(Refusal(format!(
            "it is an HDR picture ({name}), which has no one look in sRGB: capture it with HDR off"
        ))),
        None => Ok(()),
    }
}

/// The tags count in the order that the PNG standard gives.
pub(super) fn of_png(info: &png::Info, chunks: &[Chunk]) -> Result<Option<Space>, Refusal> {
    if let Some(codes) = info.coding_independent_code_points {
        return of_code_points(codes.color_primaries, codes.transfer_function);
    }
    if chunks.iter().any(|each| each.kind == png::chunk::iCCP) {
        return of_icc(info.icc_profile.as_deref().unwrap_or_default());
    }
    if info.srgb.is_some() {
        return Ok(None);
    }
    let mut profile = ColorProfile::new_srgb();
    let mut names = Vec::new();
    let gamma = info.gama_chunk.map(|gamma| gamma.into_value()).filter(|gamma| *gamma > 0.0);
    if let Some(gamma) = gamma.map(f32::recip)
        && SRGB_GAMMAS.iter().all(|usual| (gamma - usual).abs() > 0.02)
    {
        let curve = Some(moxcms::curve_from_gamma(gamma));
        [profile.red_trc, profile.green_trc, profile.blue_trc] = [(); 3].map(|()| curve.clone());
        names.push(format!("gamma {gamma:.2} (gAMA)"));
    }
    if let Some(png::SourceChromaticities { white, red, green, blue }) = info.chrm_chunk {
        let [white, red, green, blue] = [white, red, green, blue]
            .map(|(x, y)| Chromaticity::new(x.into_value(), y.into_value()));
        profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
        names.push("its own primaries (cHRM)".into());
    }
    if names.is_empty() {
        return Ok(None);
    }
    profile.cicp = None;
    Space { name: names.join(" and "), profile }.unless_srgb()
}

fn of_code_points(primaries: u8, curve: u8) -> Result<Option<Space>, Refusal> {
    const UNSPECIFIED: u8 = 2;
    refuse_hdr(curve)?;
    let name = format!("primaries {primaries} and transfer function {curve} (cICP)");
    let primaries = if primaries == UNSPECIFIED { SRGB_PRIMARIES } else { primaries };
    let curve = if VIDEO_CURVES.contains(&curve) { SRGB_CURVE } else { curve };
    if (primaries, curve) == (SRGB_PRIMARIES, SRGB_CURVE) {
        return Ok(None);
    }
    let profile = ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: primaries.try_into().map_err(|error| unusable(&name, error))?,
        transfer_characteristics: curve.try_into().map_err(|error| unusable(&name, error))?,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    });
    Space { name, profile }.unless_srgb()
}

pub(super) fn of_icc(bytes: &[u8]) -> Result<Option<Space>, Refusal> {
    let mut profile =
        ColorProfile::new_from_slice(bytes).map_err(|error| unusable("an ICC profile", error))?;
    let name = match &profile.description {
        Some(ProfileText::PlainString(text)) => text,
        Some(ProfileText::Description(text)) => &text.ascii_string,
        Some(ProfileText::Localizable(texts)) => texts.first().map_or("", |text| &text.value),
        None => "",
    };
    let name = format!("the ICC profile `{}`", name.trim_matches(['\0', ' ']));
    profile.cicp.map_or(Ok(()), |codes| refuse_hdr(codes.transfer_characteristics as u8))?;
    match profile.color_space {
        DataColorSpace::Rgb => {}
        // Its pixels have been made RGB, with its one value in each channel.
        DataColorSpace::Gray => {
            let curve = profile.gray_trc.take();
            profile = ColorProfile::new_srgb();
            profile.cicp = None;
            [profile.red_trc, profile.green_trc, profile.blue_trc] =
                [(); 3].map(|()| curve.clone());
        }
        _ => return Err(unusable(&name, "it is for print; save the picture as RGB")),
    }
    Space { name, profile }.unless_srgb()
}

impl Space {
    /// Many profiles are sRGB by another name, and converting by one would only add rounding.
    fn unless_srgb(self) -> Result<Option<Self>, Refusal> {
        let [own, srgb] =
            [&self.profile, &ColorProfile::new_srgb()].map(|own| own.colorant_matrix().v);
        let mut pairs = own.as_flattened().iter().zip(srgb.as_flattened());
        let greys = Picture::from_fn(256, 1, |x, _| Rgba([x as u8, x as u8, x as u8, u8::MAX]));
        let converted = convert(greys.clone().into(), Some(&self), None)?;
        let is_srgb = pairs.all(|(own, srgb)| (own - srgb).abs() < 0.002)
            && greys.iter().zip(converted.iter()).all(|(a, b)| a.abs_diff(*b) <= 1);
        Ok((!is_srgb).then_some(self))
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.name == other.name && self.profile.encode().ok() == other.profile.encode().ok()
    }
}

/// How much of colour a space holds. `None` is sRGB.
pub(super) fn volume(space: Option<&Space>) -> f32 {
    let srgb = ColorProfile::new_srgb();
    space.map_or(&srgb, |space| &space.profile).profile_volume().map_or(0.0, f32::abs)
}

/// `None` is sRGB.
pub(super) fn convert(
    image: DynamicImage,
    from: Option<&Space>,
    to: Option<&Space>,
) -> Result<Picture, Refusal> {
    let Some(tagged) = from.or(to) else { return Ok(image.into_rgba8()) };
    let srgb = ColorProfile::new_srgb();
    let [from, to] = [from, to].map(|space| space.map_or(&srgb, |space| &space.profile));
    let options = TransformOptions {
        rendering_intent: RenderingIntent::RelativeColorimetric,
        prefer_fixed_point: false,
        ..TransformOptions::default()
    };
    let refuse = |error| unusable(&tagged.name, error);
    let transform =
        from.create_transform_16bit(Layout::Rgba, to, Layout::Rgba, options).map_err(refuse)?;
    let deep = image.into_rgba16();
    let mut converted = ImageBuffer::<Rgba<u16>, _>::new(deep.width(), deep.height());
    transform.transform(&deep, &mut converted).map_err(refuse)?;
    Ok(DynamicImage::from(converted).into_rgba8())
}

/// A video's frame in sRGB, given the code point of its primaries.
pub fn from_primaries(picture: Picture, primaries: u8) -> Result<Picture, Refusal> {
    convert(picture.into(), of_code_points(primaries, SRGB_CURVE)?.as_ref(), None)
}

/// Whether its black and white are video's: 16 and 235, of 255.
pub(super) fn is_narrow(info: &png::Info) -> bool {
    info.coding_independent_code_points.is_some_and(|codes| !codes.is_video_full_range_image)
}

pub(super) fn to_full_range(image: DynamicImage) -> DynamicImage {
    let mut pixels = image.into_rgba32f();
    for value in pixels.pixels_mut().flat_map(|pixel| &mut pixel.0[..3]) {
        *value = (*value * 255.0 - 16.0) / 219.0;
    }
    DynamicImage::from(pixels).into_rgba16().into()
}
