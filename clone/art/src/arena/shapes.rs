//! The shapes that a part can be, as meshes. Texture coordinates are in uu, but for a sheet's.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use glam::{FloatExt, Vec2, Vec3, Vec4};
use soccar_content::Mesh;

use super::parts::{Hills, Part, Round};
use super::placing::WHOLE_WAY;
use crate::modelling::{Model, curve_through};
use soccar_content::random;

const MOST_POINTS: usize = 64;
/// Long faces are cut this often, so that they have vertices to take baked light.
const BAY_UU: f32 = 1200.0;

/// The part's own shape, in a material with no name.
pub(super) fn make(part: &Part) -> Result<Mesh, String> {
    let mut model = Model::default();
    let needs = |key: &str| format!("its shape needs `{key}`");
    let sides = |usual: u8| match part.sides.unwrap_or(usual) {
        0..3 => Err("`sides` is at least 3".to_owned()),
        sides => Ok(u32::from(sides)),
    };
    let line = |points: Vec<Vec3>| {
        if !(2..=MOST_POINTS).contains(&points.len()) {
            return Err(format!("a line has from 2 to {MOST_POINTS} points"));
        }
        let wide: Vec<_> = points.iter().map(|point| point.extend(0.0)).collect();
        Ok(if part.curved {
            curve_through(&wide).into_iter().map(Vec4::truncate).collect()
        } else {
            points
        })
    };
    let profile = |points: &[Vec2]| {
        let line = line(points.iter().map(|point| point.extend(0.0)).collect())?;
        Ok::<Vec<_>, String>(line.into_iter().map(Vec3::truncate).collect())
    };
    if let Some(size) = part.block {
        block(&mut model, size, part.taper.unwrap_or(Vec2::ONE));
    } else if let Some(radius) = part.ball {
        model.sphere("", radius, sides(10)?.max(4).next_multiple_of(2));
    } else if let Some(points) = &part.lathe {
        let points = profile(&points.iter().copied().map(Vec2::from).collect::<Vec<_>>())?;
        model.lathe("", &points.into_iter().map(Into::into).collect::<Vec<_>>(), sides(12)?);
    } else if let Some(path) = &part.tube {
        let (path, radius) = (line(path.clone())?, part.radius.ok_or_else(|| needs("radius"))?);
        model.sided_tube("", &path, radius, across(&path), sides(5)?);
    } else if let Some(path) = &part.truss {
        truss(&mut model, &line(path.clone())?, part.radius.ok_or_else(|| needs("radius"))?);
    } else if let Some(points) = &part.extrude {
        let length = part.length.ok_or_else(|| needs("length"))?;
        extrude(&mut model, profile(points)?, length, part.capped);
    } else if let Some(points) = &part.sweep {
        let round = part.round.ok_or_else(|| needs("round"))?;
        let [from, to] = part.span.unwrap_or(WHOLE_WAY);
        let steps = sides(((to - from).abs() / 5.0).clamp(3.0, 72.0) as u8)?;
        let row = |point: Vec2| {
            let stations =
                (0..=steps).map(|step| round.at(from.lerp(to, step as f32 / steps as f32)));
            stations.map(|(at, out)| (at + out * point.x).extend(point.y)).collect()
        };
        model.loft("", &profile(points)?.into_iter().map(row).collect::<Vec<_>>());
    } else if let Some(size) = part.arch {
        arch(&mut model, size, part.opening.ok_or_else(|| needs("opening"))?);
    } else if let Some(size) = part.sheet {
        model.loft(
            "",
            &[0.0, size.y].map(|z| [-0.5, 0.5].map(|x| Vec3::new(x * size.x, 0.0, z)).to_vec()),
        );
    } else if let Some(range) = part.hills {
        hills(&mut model, range, part.span.unwrap_or(WHOLE_WAY));
    }
    let mut mesh = model.mesh();
    if mesh.positions.is_empty() {
        return Err("its shape has no size".into());
    }
    if let Some(size) = part.sheet {
        mesh.uvs.iter_mut().for_each(|uv| *uv /= size.x.abs());
    }
    // After the normals, so that a bush is lumpy in outline and still softly lit.
    for point in &mut mesh.positions {
        let cell = (*point * 4.0).round().as_ivec3().as_uvec3();
        let chance =
            |draw: u32| random(cell.x ^ cell.z.rotate_left(11), cell.y.wrapping_add(draw)) - 0.5;
        *point +=
            Vec3::from([0, 977, 1931].map(chance)) * 2.0 * part.rough * point.truncate().length();
    }
    Ok(mesh)
}

/// The axis that a path runs along least.
fn across(path: &[Vec3]) -> Vec3 {
    let most = |axis: &Vec3| {
        path.windows(2)
            .map(|pair| (pair[1] - pair[0]).normalize_or_zero().dot(*axis).abs())
            .fold(0.0, f32::max)
    };
    let axes = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::new(FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0)];
    axes.into_iter().min_by(|a, b| most(a).total_cmp(&most(b))).unwrap_or(Vec3::X)
}

/// It stands on its origin.
fn block(model: &mut Model, size: Vec3, taper: Vec2) {
    let ring = |spread: Vec2, z: f32| {
        [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
            .map(|corner| (Vec2::from(corner) * size.truncate() * spread).extend(z))
    };
    let (foot, top) = (ring(Vec2::ONE, 0.0), ring(taper, size.z));
    let walls = (0..4).map(|at| [foot[at], foot[(at + 1) % 4], top[(at + 1) % 4], top[at]]);
    for [a, b, c, d] in walls.chain([top, [foot[3], foot[2], foot[1], foot[0]]]) {
        model.triangle("", [a, b, c]);
        model.triangle("", [a, c, d]);
    }
}

/// Three chords, with braces that zigzag between them.
fn truss(model: &mut Model, path: &[Vec3], radius: f32) {
    let across = across(path);
    let mut stations = Vec::new();
    for pair in path.windows(2) {
        let (along, bays) = (pair[1] - pair[0], pair[0].distance(pair[1]) / (radius * 2.4));
        let (first, bays) =
            (across.reject_from(along).normalize_or_zero(), bays.clamp(1.0, 40.0) as u8);
        let second = along.normalize_or_zero().cross(first);
        stations.extend((u8::from(!stations.is_empty())..=bays).map(|bay| {
            let middle = pair[0] + along * f32::from(bay) / f32::from(bays);
            [[0.0, 1.0], [0.866, -0.5], [-0.866, -0.5]]
                .map(|[a, b]| middle + (first * a + second * b) * radius)
        }));
    }
    for chord in 0..3 {
        let line: Vec<_> = stations.iter().map(|corners| corners[chord]).collect();
        model.sided_tube("", &line, radius * 0.15, across, 3);
        for (bay, pair) in stations.windows(2).enumerate() {
            let brace = [pair[0][(chord + bay % 2) % 3], pair[1][(chord + 1 - bay % 2) % 3]];
            model.sided_tube("", &brace, radius * 0.09, self::across(&brace), 3);
        }
    }
}

/// A profile of y and z, drawn along x. A cap is a fan from its first point.
fn extrude(model: &mut Model, mut profile: Vec<Vec2>, length: f32, is_capped: bool) {
    let at = |share: f32, point: Vec2| Vec3::new((share - 0.5) * length, point.x, point.y);
    if is_capped {
        for pair in profile[1..].windows(2) {
            model.triangle("", [profile[0], pair[0], pair[1]].map(|point| at(0.0, point)));
            model.triangle("", [profile[0], pair[1], pair[0]].map(|point| at(1.0, point)));
        }
        profile.push(profile[0]);
    }
    let bays = (length / BAY_UU).clamp(1.0, 24.0) as u8;
    let row =
        |point: &Vec2| (0..=bays).map(|bay| at(f32::from(bay) / f32::from(bays), *point)).collect();
    model.loft("", &profile.iter().map(row).collect::<Vec<_>>());
}

/// A wall of width, depth and height, with a round-headed opening.
fn arch(model: &mut Model, size: Vec3, opening: Vec2) {
    const STEPS: u8 = 8;
    let (radius, half) = (opening.x / 2.0, size.x / 2.0);
    let head = (0..=STEPS).map(|step| {
        Vec2::from_angle(PI * (1.0 - f32::from(step) / f32::from(STEPS))) * radius
            + Vec2::Y * (opening.y - radius)
    });
    let inner: Vec<_> =
        [Vec2::X * -radius].into_iter().chain(head).chain([Vec2::X * radius]).collect();
    let outer = inner.iter().enumerate().map(|(index, point)| {
        let from_end = index.min(inner.len() - 1 - index);
        Vec2::new(
            if from_end < 2 { half.copysign(point.x) } else { point.x },
            if from_end == 0 { 0.0 } else { size.z },
        )
    });
    let outer: Vec<_> = outer.collect();
    let rows = [(&inner, 0.5), (&inner, -0.5), (&outer, -0.5), (&outer, 0.5), (&inner, 0.5)];
    model.loft(
        "",
        &rows.map(|(line, y)| line.iter().map(|at| Vec3::new(at.x, y * size.y, at.y)).collect()),
    );
}

/// From 0 to 1, changing about once in each unit.
fn swell(at: Vec2) -> f32 {
    let (cell, within) = (at.floor().as_ivec2().as_uvec2(), at.fract_gl());
    let ease = within * within * (3.0 - 2.0 * within);
    let value =
        |right: u32, down: u32| random(cell.x.wrapping_add(right), cell.y.wrapping_add(down));
    value(0, 0).lerp(value(1, 0), ease.x).lerp(value(0, 1).lerp(value(1, 1), ease.x), ease.y)
}

fn hills(model: &mut Model, hills: Hills, [from, to]: [f32; 2]) {
    const RINGS: u8 = 14;
    let steps = ((to - from).abs() * 0.6).clamp(8.0, 216.0) as u16;
    let point = |ring: u8, step: u16| {
        let [out, along] = [f32::from(ring) / f32::from(RINGS), f32::from(step) / f32::from(steps)];
        let (at, _) =
            Round::Circle(hills.reach[0].lerp(hills.reach[1], out)).at(from.lerp(to, along));
        let octave = |(scale, weight): (f32, f32)| {
            let value = swell(at / hills.apart * scale + scale * 7.3);
            libm::powf(
                value.lerp(1.0 - (2.0 * value - 1.0).abs(), hills.ridged),
                1.0 + hills.ridged,
            ) * weight
        };
        let ends =
            if (to - from).abs() < 360.0 { (along.min(1.0 - along) * 6.0).min(1.0) } else { 1.0 };
        let mut height = [(1.0, 0.6), (2.3, 0.27), (5.1, 0.13)].map(octave).iter().sum::<f32>()
            * libm::sinf(PI * out * 0.8)
            * ends;
        if hills.terraces > 0 {
            let level = height * f32::from(hills.terraces);
            height = (level.floor() + ((level.fract() - 0.7) / 0.3).max(0.0))
                / f32::from(hills.terraces);
        }
        at.extend(height * hills.height)
    };
    let rows = (0..=RINGS).map(|ring| (0..=steps).map(|step| point(ring, step)).collect());
    model.loft("", &rows.collect::<Vec<_>>());
}

#[cfg(test)]
mod tests {
    #[test]
    fn solids_face_outwards_and_hold_what_their_sizes_say() {
        for (text, expected) in [
            ("block = [2, 3, 4]", 24.0),
            ("block = [2, 3, 4]\ntaper = [1, 0]", 12.0),
            ("extrude = [[0, 0], [0, 2], [3, 0]]\nlength = 5\ncapped = true", 15.0),
            // The opening's head is half of a figure of 16 sides.
            ("arch = [4, 1, 5]\nopening = [2, 3]", 20.0 - 4.0 - 1.5307),
        ] {
            let mesh = super::make(&toml::from_str(text).unwrap()).unwrap();
            let corners = mesh.sections[0]
                .triangles
                .iter()
                .map(|each| each.map(|at| mesh.positions[at as usize]));
            let volume: f32 = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!((volume - expected).abs() < 0.01, "{text}: {volume}");
        }
    }
}
