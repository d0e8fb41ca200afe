use crate::skills::{CASES, Folder, Forecast, GUIDE, as_windows_saves};

#[test]
fn cases_pass_on_their_recorded_effects_however_the_file_was_saved() {
    for text in [CASES.to_owned(), as_windows_saves(CASES)] {
        assert_eq!(Folder::of::<Forecast>(GUIDE, &text).failures(), [""; 0]);
    }
}

#[test]
fn each_way_to_fail_is_explained() {
    for (from, to, expected) in [
        ("forecast: snow", "forecast: sun", r#"/forecast: expected "sun", got "snow""#),
        ("forecast: wet", "forcast: wet", "there is no such field"),
        (
            "input: {}",
            "input: { country: Atlantis }",
            "expected the error INVALID_INPUT, got the output",
        ),
        (
            "{}, error: INVALID_INPUT",
            "{}, error: PANIC",
            "expected the error PANIC, got INVALID_INPUT",
        ),
        ("{ method: GET }", "{ method: POST }", "an effect that was not recorded"),
        ("country: SE", "country: Atlantis, ", r#"expected "unknown", got "wet""#),
        (
            "input: {},",
            "input: {}, effects: [now: 2026-01-01T00:00:00Z],",
            "never asked for this effect",
        ),
    ] {
        let failures = Folder::of::<Forecast>(GUIDE, &CASES.replace(from, to)).failures();
        assert!(matches!(&failures[..], [only] if only.contains(expected)), "{to}: {failures:?}");
    }
}
