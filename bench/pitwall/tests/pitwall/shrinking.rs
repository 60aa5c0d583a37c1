use super::Workdir;

/// The car is stopped and given no boost halfway, so only what follows that decides its speed.
fn long_session(limit: u32) -> String {
    let idle = |count| {
        "[[step]]\nhold = ['throttle', 'left']\nfor = '5t'\nexpect = [{ value = 'car.speed', max = 9999 }]\n".repeat(count)
    };
    let push = "[[step]]\nabout = 'Flat out'\ncar = { position = [0, -3000, 17], velocity = [0, 0, 0] }\nhold = ['throttle']\nfor = '1s'\n";
    let look = format!(
        "[[step]]\nexpect = [{{ value = 'ball.speed', max = 1 }}, {{ value = 'car.speed', max = {limit} }}]\n"
    );
    [idle(20), push.into(), look, idle(20)].concat()
}

#[test]
fn a_failing_session_is_cut_to_the_steps_that_fail_it() {
    let workdir = Workdir::new();
    workdir.write("long.toml", long_session(300));
    let answer = workdir.run(0, "shrink long.toml --out short.toml --json").json();
    assert_eq!(
        (&answer["steps_before"], &answer["steps"]),
        (&42.into(), &2.into()),
        "{}",
        answer["session"]
    );
    let short = workdir.text("short.toml");
    assert!(
        short.contains("throttle") && !short.contains("left") && !short.contains("ball.speed"),
        "{short}"
    );
    workdir.run(1, "run short.toml --out run").says("car.speed");
    workdir.run(2, "shrink long.toml --out short.toml").says("replaces nothing");
    workdir.run(0, "shrink long.toml --tries 2").says("the tries ran out");
    assert!(!short.contains("no input"));
    workdir
        .write(
            "idle.toml",
            "[[step]]\nhold = 'throttle'\nfor = '1s'\nexpect = [{ event = 'goal' }]",
        )
        .run(0, "shrink idle.toml")
        .says("with no input");
    workdir
        .write("a.replay", "")
        .write("seen.toml", "start.replay.file = 'a.replay'\n[[step]]")
        .run(2, "shrink seen.toml --out far/seen.toml")
        .says("would not be found");
    workdir
        .write("long.toml", long_session(3000))
        .run(2, "shrink long.toml")
        .says("no expectation fails");
}

#[test]
fn completions_and_man_pages_know_every_command() {
    let workdir = Workdir::new();
    workdir.run(0, "completions bash").says("pitwall__").says("shrink");
    workdir.run(0, "manual man");
    assert!(
        workdir.text("man/pitwall.1").contains("shrink")
            && workdir.text("man/pitwall-shrink.1").contains("tries")
    );
}
