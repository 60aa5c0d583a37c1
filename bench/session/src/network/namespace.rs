//! Reruns a test in a network namespace of its own.

use std::process::Command;

const MARK: &str = "PITWALL_ISOLATED";

/// Whether this process was started by [`rerun`].
pub fn is_inside() -> bool {
    std::env::var_os(MARK).is_some()
}

fn isolated(options: &[&str], program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new("unshare");
    command.args(options).args(["sh", "-c", "ip link set lo up && exec \"$0\" \"$@\""]);
    command.arg(program).env(MARK, "1");
    command
}

/// Runs a test of this executable again, in a network namespace that has only loopback, and panics if it fails there.
/// Returns false if this is already that run, or if the machine allows no namespace.
pub fn rerun(test: &str) -> bool {
    if is_inside() {
        return false;
    }
    let works = |options: &&[&str]| {
        isolated(options, "true").output().is_ok_and(|output| output.status.success())
    };
    let ways: [&[&str]; 2] = [&["--net"], &["--net", "--map-root-user"]];
    let Some(options) = ways.into_iter().find(works) else { return false };
    let own = std::env::current_exe().expect("a test has an executable");
    let output = isolated(options, own).args(["--exact", test]).output().expect("it has run once");
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("ok. 1 passed"), "{said}");
    true
}
