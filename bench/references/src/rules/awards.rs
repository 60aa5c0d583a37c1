//! Runs our referee over a real replay, and counts how often its awards and scores agree with the game's.

use std::collections::BTreeMap;

use soccar::sim::facts::ticks_in;
use soccar::sim::{Clock, Play, Referee, Stat};
use soccar_replay::{Change, Replay};

use super::rally::rallies;

/// Two awards match if they go to the same player, and the game's comes this long after ours.
const SAME_AWARD_S: std::ops::Range<f32> = -0.4..1.4;
/// Each stat that a replay counts, with the game's name for its counter.
pub const COUNTED: [(Stat, &str); 4] = [
    (Stat::Shot, "Shots"),
    (Stat::Save, "Saves"),
    (Stat::Assist, "Assists"),
    (Stat::EpicSave, "EpicSaves"),
];
/// The awards that show only as a rise in a score.
pub const UNCOUNTED: [(&str, &[Stat]); 5] = [
    ("touches", &[Stat::Touch]),
    ("centres", &[Stat::Centre]),
    ("clears", &[Stat::Clear]),
    (
        "kinds of goal",
        &[
            Stat::AerialGoal,
            Stat::LongGoal,
            Stat::BackwardsGoal,
            Stat::BicycleGoal,
            Stat::TurtleGoal,
        ],
    ),
    ("thirds", &[Stat::HatTrick, Stat::Playmaker, Stat::Saviour]),
];
/// No rise in a score is of more awards.
const MOST_IN_A_RISE: usize = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Agreement {
    pub both: usize,
    pub ours: usize,
    pub theirs: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Totals {
    /// In the order of [`COUNTED`].
    pub counted: [Agreement; COUNTED.len()],
    /// For each stat: how many of our awards are in a rise of the game's that they add up to exactly, and how many we gave.
    pub uncounted: BTreeMap<Stat, [usize; 2]>,
    /// How many of the game's rises our awards add up to exactly, and how many there are.
    pub rises: [usize; 2],
    /// Each player's score by our referee, and by the game.
    pub scores: Vec<[u32; 2]>,
}

#[derive(Clone, Copy, Debug)]
struct Award {
    time_s: f32,
    player: usize,
    stat: Stat,
}

/// What our referee gives. It sees the ball and the cars, but not the game's awards.
fn refereed(replay: &Replay, empty: &Play) -> Vec<Award> {
    let tracks: Vec<_> = replay.tracks().into_values().collect();
    let mut referee = Referee::default().with_flaw(empty.flaw());
    let mut awards = Vec::new();
    for rally in rallies(replay, &tracks, empty.world()) {
        referee.kick_off();
        let mut spawns = replay
            .signals
            .iter()
            .filter(|signal| signal.change == Change::Spawn && rally.frames.contains(&signal.frame))
            .peekable();
        for (index, step) in rally.steps.iter().enumerate() {
            let time_s = step.time_s;
            let now = u64::from(ticks_in(time_s));
            while let Some(spawn) =
                spawns.next_if(|spawn| replay.frames[spawn.frame].time_s <= time_s)
            {
                referee.respawn(spawn.player);
            }
            for touch in &step.touches {
                referee.touch(now, *touch);
            }
            if let Some(at) = step.bounce {
                referee.bounce(now, at);
            }
            referee.watch(now, step.ball);
            if let Some(team) = rally.scorer
                && index + 1 == rally.steps.len()
            {
                let is_overtime = replay.frames[rally.frames.end - 1].is_overtime;
                referee.goal(team, step.ball, Clock::default().showing(0, is_overtime));
            }
            awards.extend(referee.take_awards().map(|(player, stat)| Award {
                time_s,
                player,
                stat,
            }));
        }
    }
    awards
}

impl Totals {
    /// `empty` is Free Play with no cars.
    pub fn add(&mut self, replay: &Replay, empty: &Play) {
        let ours = refereed(replay, empty);
        // A replay that starts mid-match opens with the totals so far, which were not awarded in it.
        let theirs = |name: &'static str| {
            let all =
                replay.awards.iter().filter(move |award| award.stat == name && award.frame > 0);
            all.map(|award| (replay.frames[award.frame].time_s, award))
        };
        let is_near = |own: &Award, time_s: f32, player: usize| {
            own.player == player && SAME_AWARD_S.contains(&(time_s - own.time_s))
        };

        for ((stat, name), total) in COUNTED.into_iter().zip(&mut self.counted) {
            let is_one =
                |own: &&Award| own.stat == stat || (own.stat, stat) == (Stat::EpicSave, Stat::Save);
            let mut left: Vec<_> = ours.iter().filter(is_one).collect();
            total.ours += left.len();
            for (time_s, award) in theirs(name) {
                total.theirs += 1;
                if let Some(index) = left.iter().position(|own| is_near(own, time_s, award.player))
                {
                    left.remove(index);
                    total.both += 1;
                }
            }
        }

        let mut left: Vec<_> = ours.iter().filter(|own| own.stat.points() > 0).collect();
        for own in &left {
            self.uncounted.entry(own.stat).or_default()[1] += 1;
        }
        for (time_s, rise) in theirs("Score") {
            self.rises[1] += 1;
            let near = (0..left.len()).filter(|index| is_near(left[*index], time_s, rise.player));
            let near: Vec<_> = near.take(MOST_IN_A_RISE).collect();
            let subset = |mask: u32| {
                (0..near.len()).filter(move |bit| mask >> bit & 1 == 1).map(|bit| near[bit])
            };
            let adds_up = |mask: &u32| {
                subset(*mask).map(|index| left[index].stat.points()).sum::<u32>() == rise.amount
            };
            if let Some(mask) = (1..1 << near.len()).find(adds_up) {
                self.rises[0] += 1;
                for index in subset(mask).rev() {
                    self.uncounted.entry(left.remove(index).stat).or_default()[0] += 1;
                }
            }
        }

        for player in 0..replay.players.len() {
            let own = ours.iter().filter(|own| own.player == player).map(|own| own.stat.points());
            let real = theirs("Score")
                .filter(|(_, rise)| rise.player == player)
                .map(|(_, rise)| rise.amount);
            self.scores.extend(Some([own.sum(), real.sum()]).filter(|[_, real]| *real > 0));
        }
    }

    /// How far a player's score is from the game's in the median, as a share of it.
    pub fn score_error(&self) -> f64 {
        let error = |[ours, theirs]: &[u32; 2]| ours.abs_diff(*theirs) as f32 / *theirs as f32;
        super::median(&self.scores.iter().map(error).collect::<Vec<_>>())
    }
}
