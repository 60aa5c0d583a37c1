//! Finds the rectangles of a menu in a picture. Scenery seldom has long edges that are exactly level, and panels do.

use glam::{DVec2, UVec2};
use pitwall_compare::picture::{Picture, Rect};

use crate::lab::LabPicture;
use crate::sums::Sums;

const HEIGHT: u32 = 540;
/// An edge this strong, in CIELAB, counts in full.
const CLEAR_EDGE: f32 = 9.0;
/// How far a box's middle is looked for, and how much its size may differ, in pixels at that height and as a share.
const REACH: i32 = 40;
const GROWTH: f64 = 0.3;

/// The straight edges of a picture.
pub struct Edges {
    size: UVec2,
    /// The picture's own pixels for each of these.
    scale: DVec2,
    picture: LabPicture,
    /// How clear an edge lies along the top of each pixel, and along its left, from 0 to 1.
    level: Sums,
    upright: Sums,
}

/// Left, top, right and bottom.
type Sides = [i32; 4];

impl Edges {
    pub fn of(original: &Picture) -> Self {
        let picture = LabPicture::new(original, HEIGHT);
        let size = UVec2::new(picture.width, picture.height);
        let [level, upright] =
            [[0, 1], [1, 0]].map(|way| Sums::of(size.into(), |x, y| edge(&picture, x, y, way)));
        Self {
            size,
            scale: UVec2::from(original.dimensions()).as_dvec2() / size.as_dvec2(),
            picture,
            level,
            upright,
        }
    }

    /// The box near `ours` that the picture outlines best, if it outlines one clearly.
    pub fn find(&self, ours: Rect) -> Option<Rect> {
        const LEAST: f64 = 0.5;
        let start = self.sides_of(ours);
        let spans = [start[2] - start[0], start[3] - start[1]];
        let growth = spans.map(|span| (f64::from(span) * GROWTH) as i32 + 1);
        let score = |sides: &Sides| {
            let moved: i32 = sides.iter().zip(start).map(|(side, from)| (side - from).abs()).sum();
            let clarity = self.clarity(*sides);
            // Buttons often have slanting ends, so their top and bottom count for most.
            clarity[1].min(clarity[3]) + 0.35 * (clarity[0] + clarity[2])
                - f64::from(moved) * 0.0035
        };
        let mut best = (f64::MIN, start);
        for down in -REACH..=REACH {
            for taller in -growth[1]..=growth[1] {
                let sides = [start[0], start[1] + down, start[2], start[3] + down + taller];
                if self.clarity(sides)[1].min(self.clarity(sides)[3]) < LEAST * 0.6 {
                    continue;
                }
                let mut found = sides;
                for (side, reach) in [(0, REACH), (2, REACH), (0, REACH)] {
                    let moved = |by: i32| {
                        std::array::from_fn(
                            |own| if own == side { start[side] + by } else { found[own] },
                        )
                    };
                    let fits = |sides: &Sides| (sides[2] - sides[0] - spans[0]).abs() <= growth[0];
                    let ends = |sides: &Sides| score(sides) - 0.5 * self.overrun(*sides);
                    found = (-reach..=reach)
                        .map(moved)
                        .filter(fits)
                        .max_by(|a, b| ends(a).total_cmp(&ends(b)))
                        .unwrap_or(found);
                }
                let own = score(&found) - 0.5 * self.overrun(found);
                if own > best.0 {
                    best = (own, found);
                }
            }
        }
        let clarity = self.clarity(best.1);
        (best.0 > LEAST && clarity[1].min(clarity[3]) > LEAST).then(|| self.rect_of(best.1))
    }

    /// Every panel: two level edges of one length, one above the other. Panels that touch are joined.
    pub fn panels(&self) -> Vec<Rect> {
        const ENDS_WITHIN: i32 = 14;
        const HEIGHTS: std::ops::Range<i32> = 12..400;
        let runs = self.level_runs();
        let mut panels: Vec<Sides> = Vec::new();
        for [left, top, right] in &runs {
            let is_below = |[from, y, to]: &&[i32; 3]| {
                HEIGHTS.contains(&(y - top))
                    && (from - left).abs() < ENDS_WITHIN
                    && (to - right).abs() < ENDS_WITHIN
            };
            for [from, bottom, to] in runs.iter().filter(is_below) {
                let sides = [*left.min(from), *top, *right.max(to), *bottom];
                let best_end = |side: usize| {
                    let moved = |by: i32| {
                        std::array::from_fn(|own| sides[own] + if own == side { by } else { 0 })
                    };
                    (-4..=4).map(|by| self.clarity(moved(by))[side]).fold(0.0, f64::max)
                };
                if best_end(0).max(best_end(2)) > 0.6 {
                    panels.push(sides);
                }
            }
        }
        // Advertising boards are level too, and low.
        const LEAST_HEIGHT: i32 = 30;
        joined(panels)
            .into_iter()
            .filter(|sides| sides[3] - sides[1] >= LEAST_HEIGHT)
            .map(|sides| self.rect_of(sides))
            .collect()
    }

    /// The long level edges: left, row and right.
    fn level_runs(&self) -> Vec<[i32; 3]> {
        const SHORTEST: i32 = 56;
        const LONGEST_BREAK: u32 = 3;
        let mut runs = Vec::new();
        for y in 2..self.size.y - 2 {
            let on: Vec<_> =
                (0..self.size.x).filter(|x| edge(&self.picture, *x, y, [0, 1]) > 0.55).collect();
            let lines = on
                .chunk_by(|a, b| b - a <= LONGEST_BREAK)
                .map(|run| [run[0] as i32, y as i32, run[run.len() - 1] as i32 + 1]);
            runs.extend(lines.filter(|[left, _, right]| right - left >= SHORTEST));
        }
        runs
    }

    /// How clear each side is. A side on the picture's border counts as fairly clear.
    fn clarity(&self, [left, top, right, bottom]: Sides) -> [f64; 4] {
        let size = self.size.as_ivec2();
        if left < 0
            || top < 0
            || right > size.x
            || bottom > size.y
            || right - left < 4
            || bottom - top < 4
        {
            return [0.0; 4];
        }
        let mean = |sums: &Sums, min: [i32; 2], max: [i32; 2]| {
            if min[0] == size.x || min[1] == size.y || max[0] == 1 || max[1] == 1 {
                return 0.6;
            }
            sums.over(min.map(|at| at as u32), max.map(|at| at as u32))
                / f64::from((max[0] - min[0]) * (max[1] - min[1]))
        };
        let upright = |x: i32| mean(&self.upright, [x, top], [x + 1, bottom]);
        let level = |y: i32| mean(&self.level, [left, y], [right, y + 1]);
        [upright(left), level(top), upright(right), level(bottom)]
    }

    /// How clearly the top and the bottom both carry on past an end, which they would not if the box ended there.
    fn overrun(&self, [left, top, right, bottom]: Sides) -> f64 {
        let beyond = [[left - 6, top, left - 1, bottom], [right + 1, top, right + 6, bottom]];
        beyond.map(|sides| self.clarity(sides)).iter().map(|own| own[1].min(own[3])).sum::<f64>()
            / 2.0
    }

    fn sides_of(&self, rect: Rect) -> Sides {
        let sides = [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height];
        std::array::from_fn(|side| (f64::from(sides[side]) / self.scale[side % 2]).round() as i32)
    }

    fn rect_of(&self, sides: Sides) -> Rect {
        let [left, top, right, bottom] = std::array::from_fn(|side| {
            (f64::from(sides[side]) * self.scale[side % 2]).round() as u32
        });
        Rect { x: left, y: top, width: right - left, height: bottom - top }
    }
}

/// How clear an edge lies just before a pixel, going `way`. Only the ridge of a soft edge counts.
fn edge(picture: &LabPicture, x: u32, y: u32, [across, down]: [u32; 2]) -> f32 {
    let at = |step: i32| {
        picture.at(
            x.saturating_add_signed(step * across as i32),
            y.saturating_add_signed(step * down as i32),
        )
    };
    let [before, here, after] = [-1, 0, 1].map(|step| at(step - 1).distance(at(step)));
    if here < before.max(after) * 0.75 { 0.0 } else { (here / CLEAR_EDGE).min(1.0) }
}

fn joined(mut panels: Vec<Sides>) -> Vec<Sides> {
    const GAP: i32 = 6;
    let touch = |a: &Sides, b: &Sides| {
        a[0] < b[2] + GAP && b[0] < a[2] + GAP && a[1] < b[3] + GAP && b[1] < a[3] + GAP
    };
    let mut done: Vec<Sides> = Vec::new();
    while let Some(panel) = panels.pop() {
        match done.iter().position(|other| touch(&panel, other)) {
            Some(index) => {
                let other = done.swap_remove(index);
                panels.push(std::array::from_fn(|side| {
                    if side < 2 {
                        panel[side].min(other[side])
                    } else {
                        panel[side].max(other[side])
                    }
                }));
            }
            None => done.push(panel),
        }
    }
    done.sort_unstable();
    done
}
