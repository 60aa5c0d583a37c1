//! What is said of a hash from another revision of the simulation.

use pitwall_session::language::Script;
use soccar::sim::REVISION;
use soccar_io::{paths, text};

use crate::results::{Evidence, Finding, Status};

pub(crate) fn of_another_revision(what: &str, revision: u64) -> String {
    format!("{what} from revision {revision} of the simulation, and this is revision {REVISION}")
}

/// The finding of a step of `script` that expects a hash.
pub(crate) fn judge_hash(script: &Script, hash: &str, wanted: &str) -> Finding {
    let summary = format!("it is {hash} (expected {wanted})");
    let mut finding = Finding::new("state hash", Evidence::Baseline, hash == wanted, summary);
    let revision = *script.session.revision.get_ref();
    if hash != wanted && revision != REVISION {
        let file = text::quoted(&paths::display(&script.document.path));
        let why = of_another_revision("the expected hash is", revision.into());
        finding.status = Status::Undecided;
        finding.details.insert(0, format!("{why}; `pitwall run {file} --renew` renews it"));
    }
    finding
}
