//! `checkers/net/prediction.toml` on better and worse links, as a table for `docs/online.md`. `bench/speed` runs it.

use pitwall_checks::checker;
use pitwall_session::environment::Environment;
use pitwall_session::network::soak::{self, Figures};
use rayon::prelude::*;
use soccar_io::Result;
use soccar_io::document::Document;
use soccar_storage::content::ContentPaths;

fn main() -> Result<()> {
    let text = include_str!("../../../checkers/net/prediction.toml").into();
    let session = checker::parse_scripts(Document { path: "prediction.toml".into(), text })?
        .swap_remove(0)
        .session;
    let environment = Environment::open(&ContentPaths::default())?;
    let links: Vec<_> = [0.0, 50.0, 100.0, 200.0, 300.0]
        .into_iter()
        .flat_map(|ms| [0.0, 5.0, 10.0, 20.0].map(|loss| (ms, loss)))
        .collect();
    let row = |&(ms, loss): &(f32, f32)| {
        let mut network = session.network().unwrap_or_default();
        network.link.round_trip_ms = ms;
        network.link.loss = loss;
        network.link.jitter_ms = network.link.jitter_ms.min(ms / 2.0);
        let Figures { stalls, late_percent, correction_p99_uu, jump_uu, agreeing, clients, .. } =
            soak::play(&environment, session.start.get_ref(), &network, None)?;
        Ok(format!(
            "| {ms} ms | {loss}% | {stalls} | {late_percent:.2}% | {correction_p99_uu:.2} uu | {jump_uu:.3} uu | {agreeing} of {clients} |"
        ))
    };
    let rows = links.par_iter().with_max_len(1).map(row).collect::<Result<Vec<_>>>()?;
    println!(
        "| Round trip | Loss | Stalls | Late inputs | Correction, p99 | Largest jump | Agree with the host |\n|---|---|---|---|---|---|---|\n{}",
        rows.join("\n")
    );
    Ok(())
}
