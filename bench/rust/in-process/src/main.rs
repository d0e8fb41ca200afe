//! Prints the microseconds that one JSON call takes in process, at best in five rounds.

use std::time::{Duration, Instant};

use agent_skills_runtime::{Registry, json};
use skill_check_transaction::CheckTransaction;

const CALLS: u32 = 200_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = Registry::builder().skill::<CheckTransaction>().build()?;
    let payment = json!({ "amount": 1250.5, "currency": "USD", "merchant_id": "M12345678901" });
    let mut best = Duration::MAX;
    for _ in 0..5 {
        let started = Instant::now();
        for _ in 0..CALLS {
            let verdict = registry.call_json_blocking("check-transaction", payment.clone())?;
            assert_eq!(verdict["approved"], true);
        }
        best = best.min(started.elapsed());
    }
    println!("{}", best.as_secs_f64() * 1e6 / f64::from(CALLS));
    Ok(())
}
