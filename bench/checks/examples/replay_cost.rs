//! Times opening a real match beside boxcars' bare parse of it, and a seek in a long match beside one in a short.
//! `bench/speed` runs it.

use std::hint::black_box;
use std::time::Instant;

use pitwall_references::sources::Sources;
use pitwall_references::suite::Suite;
use soccar::sim::Dice;
use soccar::{Assets, Bot, Game, Input, Mode, Playback, ReplayCamera, Setup, Viewing, Watch};
use soccar_io::{files, paths};
use soccar_storage::cache;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const RUNS: usize = 15;
const SEEKS: usize = 400;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    let done = black_box(work());
    let elapsed = started.elapsed();
    drop(done);
    elapsed.as_secs_f64() * 1000.0
}

/// Of each column.
fn medians<const N: usize>(rows: &[[f64; N]]) -> [f64; N] {
    std::array::from_fn(|column| {
        let mut times: Vec<_> = rows.iter().map(|row| row[column]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

/// As far as its first scene.
fn watch(assets: &Assets, playback: Playback) -> Game {
    let mut viewing = Viewing::of("timed");
    viewing.camera = Some(ReplayCamera::Player);
    let mut setup = Setup::default();
    setup.config.replay = Some(viewing);
    let game = Game::new(&assets.clone().with_replay("timed", playback), setup)
        .expect("it has been opened");
    game.scene(1.0);
    game
}

fn main() -> Outcome<()> {
    let assets = cache::assets();
    match Sources::open(&Suite::find(None)?)?.locate("replays/match")? {
        Ok(paths) => paths
            .iter()
            .filter(|path| paths::has_extension(path, "replay"))
            .try_for_each(|path| opening(&assets, path))?,
        Err(absent) => println!("opening is not timed: {}", absent.advice),
    }
    seeking(&assets);
    Ok(())
}

fn opening(assets: &Assets, path: &std::path::Path) -> Outcome<()> {
    let bytes = files::read(path)?;
    let open = || watch(assets, Playback::open(&bytes).expect("it is a whole replay"));
    // While a game stands in the replay's arena, that is not made again. `arena_cost` times the making.
    let _in_the_arena = open();
    let parse = || boxcars::ParserBuilder::new(&bytes).must_parse_network_data().parse();
    let [ours, bare] = medians(&[(); RUNS].map(|()| [milliseconds(open), milliseconds(parse)]));
    HEAP.reset_peak_usage();
    let before_mb = HEAP.current_usage() as f64 / 1e6;
    let game = open();
    let [peak_mb, kept_mb] =
        [HEAP.peak_usage(), HEAP.current_usage()].map(|bytes| bytes as f64 / 1e6 - before_mb);
    drop(game);
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    println!(
        "{name}: opened in {ours:.1} ms, {:.1} times boxcars' {bare:.1}; {peak_mb:.0} MB at the most, {kept_mb:.0} MB kept",
        ours / bare
    );
    Ok(())
}

/// The short match is the first two minutes of the long one.
fn seeking(assets: &Assets) {
    let mut setup = Setup::default();
    setup.config.mode = Mode::Soccar;
    setup.config.rules.minutes = 0.0;
    setup.config.cars[0].bot = Some(Bot::Pro);
    setup.config.fill_teams(3, Bot::Pro);
    let replays = [2, 20].map(|minutes| Playback::record(&setup.config, minutes * 60));
    let open = |index: usize| {
        let replay = replays[index].clone();
        milliseconds(|| watch(assets, Playback::new(replay)))
    };
    let [short, long] = medians(&[(); RUNS].map(|()| [open(0), open(1)]));
    let [short_mb, long_mb] = [0, 1].map(|index| {
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        open(index);
        (HEAP.peak_usage() - before) as f64 / 1e6
    });
    println!(
        "a replay's minutes, 2 to 20: made playable in {short:.1} to {long:.1} ms, {:.1} times; {short_mb:.0} to {long_mb:.0} MB",
        long / short
    );
    let mut games = replays.map(|replay| watch(assets, Playback::new(replay)));
    let mut dice = Dice(1);
    let mut seek = |game: &mut Game, length_s: f32, count: usize| {
        let mut watch = Watch::default();
        milliseconds(|| {
            for _ in 0..count {
                // The viewer keeps what it last worked out, and a short match would be found in that more often.
                watch.at = Some(dice.share() * length_s);
                watch.player = Some(1 + dice.below(6) as u8);
                game.input(Input::Watch(watch));
                game.tick();
            }
            game.scene(1.0)
        })
    };
    let cases = [(0, 120.0, 1), (1, 120.0, 1), (1, 1200.0, 1), (1, 1200.0, 50)];
    let rows: Vec<_> = (0..SEEKS)
        .map(|_| cases.map(|(game, length_s, count)| seek(&mut games[game], length_s, count)))
        .collect();
    let [short, same, long, many] = medians(&rows);
    println!(
        "a seek and its scene: {short:.2} ms in a 2-minute 3v3; in a 20-minute one, {same:.2} ms over those same two and {long:.2} ms over all"
    );
    println!("50 seeks and one scene: {many:.2} ms");
}
