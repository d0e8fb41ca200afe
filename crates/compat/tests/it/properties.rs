//! Seeded random schemas, against a validator that is given many values.

use agent_skills_compat::{Subset, diff_documents, samples, subset};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::random;
use crate::support::validator;

/// How many pairs to try. `COMPAT_PAIRS` asks for a longer run.
fn pairs() -> u64 {
    std::env::var("COMPAT_PAIRS").map_or(2_000, |count| count.parse().unwrap())
}

fn pair(seed: u64) -> (Value, Value) {
    let mut rng = Rng::with_seed(seed);
    let a = random::schema(&mut rng, 2);
    let b = if seed.is_multiple_of(4) {
        random::schema(&mut rng, 2)
    } else {
        random::edited(&mut rng, &a)
    };
    if rng.bool() { (a, b) } else { (b, a) }
}

#[test]
fn no_answer_is_wrong() {
    let mut rng = Rng::with_seed(0);
    let values: Vec<_> = (0..1_500).map(|_| random::value(&mut rng, 2)).collect();
    let (mut yes, mut shown) = (0, 0);
    for seed in 0..pairs() {
        let (a, b) = pair(seed);
        let (accepting, refusing) = (validator(&a), validator(&b));
        let refutes = |value: &&Value| accepting.is_valid(value) && !refusing.is_valid(value);
        match subset(&a, &b) {
            Subset::Yes => {
                let near = samples(&a, seed, 8);
                assert_eq!(
                    values.iter().chain(&near).find(refutes),
                    None,
                    "seed {seed}: {a} in {b}"
                );
                yes += 1;
            }
            Subset::No { witness: Some(witness) } => {
                assert!(refutes(&&witness), "seed {seed}: {witness} for {a} in {b}");
                shown += 1;
            }
            other => println!("seed {seed}: {other:?} for {a} in {b}"),
        }
    }
    println!("{} pairs: {yes} subsets, {shown} counterexamples", pairs());
    assert!(yes * 4 > pairs() && shown * 4 > pairs(), "both answers must be common");
    assert!((yes + shown) * 100 >= pairs() * 99, "at most 1% may be left open");
}

/// A caller that sends only what the old schema declares is never told that all is well when the
/// new one refuses it.
#[test]
fn no_refused_call_is_called_compatible() {
    let mut rng = Rng::with_seed(1);
    let scalars: Vec<_> = (0..200).map(|_| random::value(&mut rng, 0)).collect();
    let arrays = scalars.chunks(2).map(Value::from).chain([json!([])]);
    let calls: Vec<_> = scalars.iter().cloned().chain(arrays).map(|it| json!({"x": it})).collect();
    let mut breaks = 0;
    for seed in 0..pairs() / 4 {
        let (old, new) = pair(seed);
        let [old, new] = [old, new].map(|it| json!({"type": "object", "properties": {"x": it}}));
        let [before, after] = [&old, &new].map(|it| json!([{"name": "tool", "inputSchema": it}]));
        let report = diff_documents(&before, &after).unwrap();
        let (accepting, refusing) = (validator(&old), validator(&new));
        let refutes = |call: &Value| accepting.is_valid(call) && !refusing.is_valid(call);
        if calls.iter().any(refutes) {
            assert_eq!(report.bump.as_str(), "major", "seed {seed}: {old} to {new}");
            breaks += 1;
        }
        let narrowed = report.findings.iter().filter(|it| it.rule == "input-narrowed");
        assert!(narrowed.filter_map(|it| it.witness.as_ref()).all(refutes), "seed {seed}");
        assert_eq!(diff_documents(&before, &before).unwrap().findings, []);
    }
    assert!(breaks * 40 > pairs(), "breaks must be common");
}
