//! What each arena costs: to make, to fetch and to draw, beside the default one; and whether changing
//! arena grows the process. `bench/speed` runs it.

use std::time::Instant;

use pitwall_session::environment::Environment;
use pitwall_session::render;
use soccar::Assets;
use soccar_render::{Quality, Renderer};
use soccar_site::Site;
use soccar_storage::content::ContentPaths;

#[path = "../tests/checks/busy_match.rs"]
mod busy_match;

const SIZE: [u32; 2] = [640, 360];
const FRAMES: u32 = 5;
const CHANGES: usize = 50;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn resident_mb() -> Outcome<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")).ok_or("there is no VmRSS")?;
    Ok(line.trim().trim_end_matches(" kB").parse::<f64>()? / 1e3)
}

fn main() -> Outcome<()> {
    let environment = Environment::open(&ContentPaths::default())?;
    let gpu = render::gpu()?;
    let ids = Assets::arena_rotation();
    let assets = environment.assets();
    let site = Site::build(environment.assets(), environment.content())?;
    let mut renderer = Renderer::new(&gpu, assets.pack(), Quality::default())?;
    let mut visit = |id: &str, frames: u32| -> Outcome<_> {
        let game = busy_match::kickoff_in(assets, id);
        let started = Instant::now();
        let scene = game.scene(1.0);
        let made = started.elapsed();
        let mut draw = || {
            renderer
                .draw(&scene, &game.display_list(1.0, SIZE), SIZE)
                .and_then(|cost| gpu.wait().map(|()| cost))
        };
        let mut cost = draw()?;
        let started = Instant::now();
        for _ in 0..frames {
            cost = draw()?;
        }
        Ok((made, cost, started.elapsed()))
    };
    println!(
        "{:22} made in   pitch  scenery  draws  triangles  frame time, beside the first's",
        ""
    );
    let mut first = None;
    for id in &ids {
        let [pitch, scenery] = ["pitch", "scenery"].map(|part| {
            let files = site
                .0
                .iter()
                .filter(|(path, _)| path.starts_with(&format!("data/arena-{id}-{part}.")));
            files.map(|(_, bytes)| bytes.len() as f64 / 1e6).sum::<f64>()
        });
        let (made, cost, drawn) = visit(id, FRAMES)?;
        let made_s = made.as_secs_f64();
        let ratio = drawn.div_duration_f64(*first.get_or_insert(drawn));
        println!(
            "{id:22} {made_s:5.2} s {pitch:4.2} MB {scenery:5.2} MB {:6} {:10}  {ratio:.2}",
            cost.draw_calls, cost.triangles
        );
    }
    // Each round ends in the same arena. The visits above have compiled every shader.
    for round in 0..3 {
        ids.iter().cycle().take(CHANGES).try_for_each(|id| visit(id, 1).map(drop))?;
        println!(
            "after {} changes of arena, the process has {:.0} MB",
            (round + 1) * CHANGES,
            resident_mb()?
        );
    }
    Ok(())
}
