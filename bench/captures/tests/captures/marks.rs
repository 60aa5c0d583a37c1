use pitwall_captures::marks::{Mark, Marks, MarksFile, Swatch};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, failure_persistence: None, ..Default::default() })]

    #[test]
    fn marks_are_read_as_they_were_written(name in ".*", pixel in [0.0..4096.0, 0.0..4096.0], rect in any::<[u32; 4]>(), at in proptest::option::of(0.0..1e4)) {
        let marks = Marks {
            labels: name.clone(),
            at,
            landmarks: vec![Mark { point: Some(name.clone()), pixel, at, ..Mark::default() }],
            colours: vec![Swatch { name: name.clone(), rect: rect.into() }],
            ignore: vec![rect.into()],
            step: toml::Table::from_iter([("click".into(), name.into())]),
            ..Marks::default()
        };
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), marks.to_text()).unwrap();
        prop_assert_eq!(MarksFile::read(file.path()).unwrap().marks, marks);
    }
}
