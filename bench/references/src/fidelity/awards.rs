//! Runs our referee over a real replay, and counts how often its shots, saves and assists agree with the game's.

use soccar::sim::{Clock, Referee, Stat, Team, World};
use soccar_replay::{BodyKind, GameState, Replay};

use super::touches::touches;

/// Two awards match if they go to the same player, and the game's comes this long after ours.
const SAME_AWARD_S: std::ops::Range<f32> = -0.4..1.4;
/// Each stat that is compared, with the game's name for its counter.
pub const COMPARED: [(Stat, &str); 3] =
    [(Stat::Shot, "Shots"), (Stat::Save, "Saves"), (Stat::Assist, "Assists")];

#[derive(Clone, Copy, Debug, Default)]
pub struct Agreement {
    pub both: usize,
    pub ours: usize,
    pub theirs: usize,
}

/// The awards that our referee gives, each with its time and player. It sees the ball, the cars and the game's state,
/// but not the game's awards.
fn refereed(replay: &Replay, empty: &World) -> Vec<(f32, usize, Stat)> {
    let mut referee = Referee::default();
    let mut touches = touches(replay, empty).into_iter().peekable();
    let mut awards = Vec::new();
    let mut state = GameState::Unknown;
    let mut ball = None;
    for frame in &replay.frames {
        let was = std::mem::replace(&mut state, frame.state);
        while let Some((time_s, touch)) = touches.next_if(|(time_s, _)| *time_s <= frame.time_s) {
            referee.touch(time_s, touch);
        }
        if let Some(sample) =
            frame.samples.iter().find(|sample| sample.kind == BodyKind::StandardBall)
            && state == GameState::Active
        {
            referee.watch(frame.time_s, *ball.insert(sample.body));
        }
        match (was, state, ball) {
            (GameState::Active, GameState::AfterGoal, Some(ball)) => {
                referee.goal(
                    frame.time_s,
                    if ball.position.y > 0.0 { Team::Blue } else { Team::Orange },
                    ball,
                    Clock::default(),
                );
            }
            (_, GameState::Countdown, _) => referee.kick_off(),
            _ => {}
        }
        awards.extend(referee.take_awards().map(|(player, stat)| {
            (frame.time_s, player, if stat == Stat::EpicSave { Stat::Save } else { stat })
        }));
    }
    awards
}

/// Adds a replay to `totals`, which are in the order of [`COMPARED`].
pub fn compare(replay: &Replay, empty: &World, totals: &mut [Agreement; COMPARED.len()]) {
    let all = refereed(replay, empty);
    for ((stat, name), total) in COMPARED.into_iter().zip(totals) {
        let mut ours: Vec<_> = all.iter().filter(|(.., own)| *own == stat).collect();
        total.ours += ours.len();
        // A replay that starts mid-match opens with the totals so far, which were not awarded in it.
        for award in replay.awards.iter().filter(|award| award.stat == name && award.frame > 0) {
            total.theirs += 1;
            let is_same = |(time_s, player, _): &&(f32, usize, Stat)| {
                *player == award.player
                    && SAME_AWARD_S.contains(&(replay.frames[award.frame].time_s - time_s))
            };
            if let Some(index) = ours.iter().position(is_same) {
                ours.remove(index);
                total.both += 1;
            }
        }
    }
}
