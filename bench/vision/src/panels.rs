//! Finds the rectangles of a menu in a picture. Scenery seldom has long edges that are exactly level, and panels do.

use glam::{DVec2, UVec2};
use pitwall_compare::picture::{Picture, Rect};

use crate::lab::LabPicture;
use crate::sums::Sums;

const HEIGHT: u32 = 540;
/// An edge this strong, in CIELAB, counts in full.
const CLEAR_EDGE: f32 = 9.0;
/// How far a box's middle is looked for, and how much its size may differ, in pixels at that height and as a share.
const REACH: i32 = 30;
const GROWTH: f64 = 0.35;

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

    /// The box near `ours` that the picture outlines best, if it outlines one clearly. Buttons often have slanting
    /// ends, so a box is taken to be as wide as its top and its bottom run side by side.
    pub fn find(&self, ours: Rect) -> Option<Rect> {
        let start @ [left, top, right, bottom] = self.sides_of(ours);
        let growth = (f64::from(bottom - top) * GROWTH) as i32 + 1;
        let rows = (-REACH..=REACH).flat_map(|down| {
            (-growth..=growth).map(move |taller| [top + down, bottom + down + taller])
        });
        let scored = rows.filter_map(|[top, bottom]| {
            let [_, upper, _, lower] = self.clarity([left, top, right, bottom]);
            let [from, to] = (upper.min(lower) > 0.3)
                .then(|| self.side_by_side([top, bottom], [left, right]))??;
            let sides = [from, top, to, bottom];
            let [before, upper, after, lower] = self.clarity(sides);
            let moved: i32 = sides.iter().zip(start).map(|(side, from)| (side - from).abs()).sum();
            let is_as_wide =
                (to - from - (right - left)).abs() <= (f64::from(right - left) * GROWTH) as i32;
            let score = upper.min(lower) + 0.15 * (before + after) - f64::from(moved) * 0.003;
            (is_as_wide && upper.min(lower) > 0.6 && self.stands_out(sides))
                .then_some((score, sides))
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, sides)| self.rect_of(sides))
    }

    /// Whether a box's top and bottom are clearer than the rows near them. In grass or a crowd, every row is an edge.
    fn stands_out(&self, sides @ [left, top, right, bottom]: Sides) -> bool {
        let near = [-4, -3, 3, 4].map(|by| self.clarity([left, top + by, right, bottom + by]));
        [1, 3].iter().all(|side| {
            self.clarity(sides)[*side] > near.iter().map(|own| own[*side]).sum::<f64>() / 4.0 + 0.35
        })
    }

    /// The stretch along which both rows have an edge, that has the most in common with `near`.
    fn side_by_side(&self, rows: [i32; 2], near: [i32; 2]) -> Option<[i32; 2]> {
        const LONGEST_BREAK: i32 = 3;
        let has_an_edge = |x: i32, y: i32| {
            y == 0
                || y == self.size.y as i32
                || self.level.over([x as u32, y as u32], [x as u32 + 1, y as u32 + 1]) > 0.3
        };
        let columns = (near[0] - 2 * REACH).max(0)..(near[1] + 2 * REACH).min(self.size.x as i32);
        let on: Vec<_> = columns.filter(|x| rows.iter().all(|y| has_an_edge(*x, *y))).collect();
        let runs =
            on.chunk_by(|a, b| b - a <= LONGEST_BREAK).map(|run| [run[0], run[run.len() - 1] + 1]);
        runs.max_by_key(|[from, to]| to.min(&near[1]) - from.max(&near[0]))
    }

    /// The panels, if they cover enough of the picture for it to be of a menu. Scenery can make a small one by chance.
    pub fn panels_of_a_menu(&self) -> Option<Vec<Rect>> {
        const LEAST_SHARE: f64 = 0.04;
        let panels = self.panels();
        let has_a_clear_end = |panel: &&Rect| {
            [0, 2].into_iter().any(|side| self.end_clarity(self.sides_of(**panel), side) > 0.55)
        };
        let area: f64 = panels
            .iter()
            .filter(has_a_clear_end)
            .map(|panel| f64::from(panel.width * panel.height))
            .sum();
        let whole = (self.size.as_dvec2() * self.scale).element_product();
        (area > whole * LEAST_SHARE).then_some(panels)
    }

    /// Whether it has even faint edges where `other` has the top and the bottom of a panel.
    pub fn has_traces_of(&self, other: &Self, panel: Rect) -> bool {
        let [left, top, right, bottom] = other.sides_of(panel);
        let clarity = |edges: &Self, side: usize| {
            let moved = |by: i32| edges.clarity([left, top + by, right, bottom + by])[side];
            (-1..=1).map(moved).fold(0.0, f64::max)
        };
        [1, 3].into_iter().all(|side| clarity(self, side) > clarity(other, side) * 0.6)
    }

    /// How clear the left or the right end of a box is, at its best within a few pixels.
    fn end_clarity(&self, sides: Sides, side: usize) -> f64 {
        let moved =
            |by: i32| std::array::from_fn(|own| sides[own] + if own == side { by } else { 0 });
        (-4..=4).map(|by| self.clarity(moved(by))[side]).fold(0.0, f64::max)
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
                if self.end_clarity(sides, 0).max(self.end_clarity(sides, 2)) > 0.6 {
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
