//! Calls a pinned skill, with its types and with JSON: `cargo run --example call`.

use agent_skills_runtime::{Registry, json};
use skill_check_transaction::{CheckTransaction, Currency, Input};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = Registry::builder().skill::<CheckTransaction>().build()?;

    let merchant = "M12345678901".parse()?;
    let payment = Input::builder().amount(1250.5).currency(Currency::Usd).merchant_id(merchant);
    let verdict = registry.call_blocking::<CheckTransaction>(payment.build())?;
    println!("approved: {}", verdict.approved);

    let payment = json!({ "amount": 99, "currency": "EUR", "merchant_id": "M12345678901" });
    println!("{}", registry.call_json_blocking("check-transaction@1", payment)?);
    Ok(())
}
