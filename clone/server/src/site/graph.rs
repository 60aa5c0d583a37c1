//! Ratings go in, one a match, and an SVG comes out. Its line stretches to any width, and its text does not.

use maud::{Markup, html};

use crate::markup::day;

/// In pixels: the plot's top and height, and the whole's height.
const TOP: i64 = 10;
const PLOT: i64 = 100;
const HEIGHT: i64 = 136;
const GRID_STEPS: [i64; 6] = [10, 25, 50, 100, 250, 500];

/// `points` are times and ratings, the oldest first.
pub fn ratings(points: &[(i64, i64)]) -> Markup {
    let [(from, first), .., (until, last)] = points else {
        return html! { p.quiet.unplotted { "The graph begins after two rated matches." } };
    };
    let (least, most) = points
        .iter()
        .fold((*first, *first), |(least, most), (_, own)| (least.min(*own), most.max(*own)));
    let step = GRID_STEPS.into_iter().find(|step| most - least <= 3 * step).unwrap_or(1000);
    let floor = least.div_euclid(step) * step;
    let ceiling = (most.div_euclid(step) + 1) * step;
    let y_of = |rating: i64| TOP + (ceiling - rating) * PLOT / (ceiling - floor);
    let line: String = points
        .iter()
        .enumerate()
        .map(|(x, (_, rating))| format!("{x},{} ", ceiling - rating))
        .collect();
    let width = points.len() - 1;
    let depth = ceiling - floor;
    let words = format!(
        "Rating over the last {} matches: from {first} to {last}, with a low of {least} and a high of {most}",
        points.len()
    );
    html! {
        svg.graph width="100%" height=(HEIGHT) role="img" aria-label=(words) {
            @for rating in (floor..=ceiling).step_by(step as usize) {
                line x1="14%" x2="98%" y1=(y_of(rating)) y2=(y_of(rating)) {}
                text x="0" y=(y_of(rating) + 4) { (rating) }
            }
            svg x="14%" y=(TOP) width="84%" height=(PLOT) viewBox={ "0 0 " (width) " " (depth) } preserveAspectRatio="none" {
                polygon points={ (line) (width) "," (depth) " 0," (depth) } {}
                polyline points=(line) {}
            }
            circle cx="98%" cy=(y_of(*last)) r="4" {}
            text x="14%" y=(HEIGHT - 4) { (day(*from)) }
            text x="98%" y=(HEIGHT - 4) text-anchor="end" { (day(*until)) }
        }
    }
}
