//! Labelled pairs of schemas, from `schema-pairs` in the data directory.

use std::path::Path;

use agent_skills_compat::{Subset, samples, subset};
use serde_json::Value;

use crate::support::accepts;

fn pairs() -> Vec<Value> {
    let data = std::env::var_os("AGENT_SKILLS_DATA").expect("AGENT_SKILLS_DATA names the data");
    let text = std::fs::read_to_string(Path::new(&data).join("schema-pairs/pairs.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
#[ignore = "needs the data directory"]
fn labelled_pairs_are_decided_and_shown() {
    let pairs = pairs();
    let (mut wrong, mut undecided, mut unshown) = (Vec::new(), Vec::new(), Vec::new());
    for pair in &pairs {
        let (id, a, b) = (pair["id"].as_str().unwrap(), &pair["a"], &pair["b"]);
        let answer = subset(a, b);
        match &answer {
            Subset::Undecided => undecided.push(id),
            _ if pair["subset"] != (answer == Subset::Yes) => wrong.push(id),
            _ => {}
        }
        let shown = matches!(&answer, Subset::No { witness: Some(it) } if accepts(a, it) && !accepts(b, it));
        if pair["subset"] == false && !shown {
            unshown.push(id);
        }
    }
    let breaks = pairs.iter().filter(|pair| pair["subset"] == false).count();
    println!("{} pairs, {breaks} false: undecided {undecided:?}, unshown {unshown:?}", pairs.len());
    assert_eq!(wrong, [""; 0]);
    assert!(breaks > 0 && undecided.len() * 100 <= pairs.len() && unshown.len() * 50 <= breaks);
}

#[test]
#[ignore = "needs the data directory"]
fn every_schema_with_a_known_value_has_samples() {
    for pair in pairs().iter().filter(|pair| pair["subset"] == false) {
        let samples = samples(&pair["a"], 1, 5);
        assert!(!samples.is_empty(), "{}", pair["id"]);
        assert!(samples.iter().all(|it| accepts(&pair["a"], it)), "{}", pair["id"]);
    }
}
