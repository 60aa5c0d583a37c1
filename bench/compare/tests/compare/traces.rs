use pitwall_compare::Verdict;
use pitwall_compare::trace::*;
use proptest::prelude::*;

const TRACE: &str = r#"{"tick":1,"hash":"v1:aa","ball.position":[0,0,93.15]}
{"tick":2,"hash":"v1:bb","ball.position":[0,0,93.2]}
"#;

fn against(text: &str, tolerance: f64) -> Comparison {
    let [reference, actual] = [TRACE, text].map(|text| Trace::decode(text.as_bytes()).unwrap());
    compare(&reference, &actual, tolerance)
}

#[test]
fn the_first_tick_and_field_are_named() {
    let moved = TRACE.replace("93.2", "93.3").replace("bb", "cc");
    let found = against(&moved, 0.0);
    assert_eq!((found.tick, found.field.as_deref()), (Some(2), Some("ball.position")));
    assert_eq!(against(&moved, 0.2).verdict, Verdict::Within);
    assert_eq!(against(&TRACE.replace("aa", "ab"), 0.0).field.as_deref(), Some("hash"));
    assert_eq!(against(TRACE.lines().next().unwrap(), 0.0).tick, Some(2));
}

#[test]
fn line_endings_and_hash_versions_are_not_differences() {
    assert_eq!(
        against(&format!("\u{feff}{}\r\n", TRACE.replace('\n', "\r\n")), 0.0).verdict,
        Verdict::Same
    );
    assert_eq!(against(&TRACE.replace("v1:", "v2:"), 0.0).verdict, Verdict::Within);
}

#[test]
fn damage_after_the_first_difference_is_still_refused_and_blamed_on_its_trace() {
    let damaged = format!("{}\n{{\"tick\":3}}\n{{\"tick\":3}}", TRACE.replace("93.15", "0"));
    let refusal = |a: &str, b: &str| {
        format!("{:?}", compare_streams(a.as_bytes(), b.as_bytes(), 0.0).unwrap_err())
    };
    assert!(refusal(TRACE, &damaged).starts_with("Actual(Refusal(\"line 5: ticks must rise"));
    assert!(refusal(&damaged, TRACE).starts_with("Reference(Refusal(\"line 5: ticks must rise"));
    assert!(refusal(TRACE, "\n \n").contains("the trace is empty"));
}

#[test]
fn a_difference_of_exactly_the_tolerance_is_within_it() {
    let line =
        |thousandths: u32| format!("{{\"tick\":1,\"x\":{}}}", f64::from(thousandths) / 1000.0);
    for at in (0..100).chain(93_000..93_100).chain(5_120_000..5_120_100) {
        let verdict = |step| {
            compare_streams(line(at).as_bytes(), line(at + step).as_bytes(), 0.001).unwrap().verdict
        };
        assert_eq!([1, 2].map(verdict), [Verdict::Within, Verdict::Different], "{at}");
    }
}

#[test]
fn text_that_is_not_utf_8_is_refused() {
    let refusal = Trace::decode(b"{\"tick\":1,\"name\":\"Zo\xeb\"}").unwrap_err();
    assert!(refusal.0.starts_with("line 1: not UTF-8"), "{refusal}");
}

#[test]
fn a_line_without_end_is_refused_at_the_limit() {
    let endless = std::io::BufReader::new(std::io::repeat(b'{'));
    let refusal = compare_streams(TRACE.as_bytes(), endless, 0.0).unwrap_err();
    assert!(format!("{refusal:?}").contains("line 1: it is over a line's limit"));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_cut_trace_is_refused_by_line_or_different(kept in 1..TRACE.len() - 1) {
        match Trace::decode(&TRACE.as_bytes()[..kept]) {
            Ok(_) => prop_assert_eq!(against(&TRACE[..kept], 0.0).verdict, Verdict::Different),
            Err(refusal) => prop_assert!(refusal.0.starts_with("line ")),
        }
    }
}

#[test]
fn hashes_of_two_revisions_are_never_a_pass_and_never_unexplained() {
    let later = TRACE.replacen("\"tick\":1,", "\"tick\":1,\"revision\":2,", 1);
    let found = against(&later, 0.0);
    assert_eq!((found.verdict, found.hashes_of_revisions), (Verdict::Different, Some([1, 2])));
    assert_eq!(against(&later.replace("aa", "ab"), 0.0).field, None);
    assert_eq!(against(&later, 0.1).verdict, Verdict::Same);
    let moved = against(&later.replace("93.2", "99"), 0.1);
    assert!(moved.exceeded[1].contains("the second from revision 2"), "{moved:?}");
    assert_eq!(
        against(&later.replace("\"revision\":2", "\"revision\":1"), 0.0).verdict,
        Verdict::Same
    );
}
