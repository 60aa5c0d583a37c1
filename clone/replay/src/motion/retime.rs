//! A sample's stamp is when a frame was drawn, and not when the body was there: the two differ by tens of uu
//! of travel. Two samples' places and velocities say how far apart in time they really are, and the times that
//! best agree with both those spans and the stamps are the solution of one tridiagonal system.

use super::Knot;
use super::between::Corner;

/// How far a stamp is off, as a rule and at the most.
const JITTER_S: [f64; 2] = [0.015, 0.1];

/// The time between two samples by their motion, and how far that may be out.
fn span_s(from: &Knot, to: &Knot, is_ball: bool) -> (f32, f32) {
    let stamped_s = to.stamp_s - from.stamp_s;
    if let Some(corner) = Corner::between(from, to, stamped_s).filter(|_| is_ball) {
        return corner.span_s();
    }
    let (mean, change) =
        (from.body.velocity.midpoint(to.body.velocity), to.body.velocity - from.body.velocity);
    let (speed, step) = (mean.length().max(1.0), to.body.position - from.body.position);
    let span_s = step.dot(mean) / (speed * speed);
    let unexplained_uu =
        (step - mean * span_s).length() + change.dot(mean).abs() / speed * stamped_s * 0.15;
    (span_s, (unexplained_uu + 0.5) / speed)
}

pub(super) fn retime(knots: &mut [Knot], is_ball: bool) {
    // For each knot: the weight of the span that leads to it, and how much longer that is than its stamps say.
    let mut links = vec![(0.0, 0.0); knots.len() + 1];
    for (link, pair) in
        links[1..].iter_mut().zip(knots.windows(2)).filter(|(_, pair)| pair[1].is_joined)
    {
        let (span_s, doubt_s) = span_s(&pair[0], &pair[1], is_ball);
        let excess_s = f64::from(span_s - (pair[1].stamp_s - pair[0].stamp_s));
        if excess_s.abs() < JITTER_S[1] && span_s > 0.0 {
            *link = ((JITTER_S[0] / f64::from(doubt_s)).powi(2), excess_s);
        }
    }
    // Thomas's algorithm: each shift is `offset + share` times the next one.
    let mut sweeps = vec![(0.0, 0.0); knots.len() + 1];
    for index in 0..knots.len() {
        let ([(before, gained), (after, owed)], (offset, share)) =
            ([links[index], links[index + 1]], sweeps[index]);
        let pivot = 1.0 + before * (1.0 - share) + after;
        sweeps[index + 1] = ((before * (gained + offset) - after * owed) / pivot, after / pivot);
    }
    let (mut shift_s, mut next_s) = (0.0, f32::MAX);
    for (knot, (offset, share)) in knots.iter_mut().zip(&sweeps[1..]).rev() {
        shift_s = offset + share * shift_s;
        // What was put somewhere gets there in its own frame, along with all else that the frame says.
        let moved_s =
            if knot.is_joined { shift_s.clamp(-JITTER_S[1], JITTER_S[1]) as f32 } else { 0.0 };
        next_s = (knot.stamp_s + moved_s).min(next_s - 0.002);
        knot.time_s = next_s;
    }
}
