//! Which rises in a team's score were goals. A score also rises when a host sets it, and in modes that give points for
//! other things, and a goal can be worth several.

use soccar_sim::Team;

use super::{LATE_FRAMES, awarded};
use crate::{GameState, Goal, Replay};

/// Sets `replay.goals`, from its scores, its states, its awards and its header.
pub(super) fn find(replay: &mut Replay) {
    let mut goals = Vec::new();
    for pair in replay.scores.windows(2) {
        let [(_, before), (frame, after)] = [pair[0], pair[1]];
        for team in Team::BOTH {
            let points = after[team.index()].saturating_sub(before[team.index()]);
            if points > 0 && is_goal(replay, frame, team) {
                goals.push(Goal { frame, team, scorer: None, points: Some(points) });
            }
        }
    }
    // A recording can stop on the goal itself, before the score is sent.
    if let (Some(last), Some(stated)) =
        (replay.frames.len().checked_sub(1), replay.stated_goals.last())
        && stated.frame > last
        && goals.last().is_none_or(|sent| sent.frame + LATE_FRAMES < stated.frame)
    {
        let side = stated.team.index();
        let points = replay.score[side].saturating_sub(replay.score_at(last)[side]);
        goals.push(Goal { frame: last, points: (points > 0).then_some(points), ..*stated });
        replay.scores.push((last, replay.score));
    }
    for goal in &mut goals {
        let stated = stated_near(replay, goal.frame, goal.team).and_then(|stated| stated.scorer);
        goal.scorer = scorer_near(replay, goal.frame, goal.team).or(stated);
    }
    replay.goals = goals;
}

fn is_goal(replay: &Replay, frame: usize, team: Team) -> bool {
    let last = replay.frames.len() - 1;
    let near = &replay.frames[frame.saturating_sub(LATE_FRAMES)..=(frame + LATE_FRAMES).min(last)];
    let stops_play =
        near.windows(2).any(|pair| pair[0].is_live() && pair[1].state == GameState::AfterGoal);
    stops_play
        || stated_near(replay, frame, team).is_some()
        || scorer_near(replay, frame, team).is_some()
}

fn stated_near(replay: &Replay, frame: usize, team: Team) -> Option<&Goal> {
    replay
        .stated_goals
        .iter()
        .find(|goal| goal.team == team && goal.frame.abs_diff(frame) <= LATE_FRAMES)
}

fn scorer_near(replay: &Replay, frame: usize, team: Team) -> Option<usize> {
    awarded(replay, "Goals", frame, |player| player.team == Some(team))
}
