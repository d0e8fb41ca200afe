//! The local rules.

use agent_skills_core::prelude::*;

use crate::{Assessment, Code, Currency, Decider, Input, Settings};

const DEFAULT: Limits = Limits { cny: 35_000.0, usd: 5_000.0, eur: 4_500.0 };

#[contract(settings)]
pub(crate) struct Limits {
    /// In yuan.
    #[field(above = 0, default = DEFAULT.cny)]
    cny: f64,
    /// In dollars.
    #[field(above = 0, default = DEFAULT.usd)]
    usd: f64,
    /// In euros.
    #[field(above = 0, default = DEFAULT.eur)]
    eur: f64,
}

impl Default for Limits {
    fn default() -> Self {
        DEFAULT
    }
}

/// The score is the share of its currency's limit that the payment uses, rounded up.
pub(crate) fn assess(payment: &Input, settings: &Settings) -> Assessment {
    let Input { amount, merchant_id, .. } = payment;
    let (limit, currency) = match payment.currency {
        Currency::Cny => (settings.limits.cny, "CNY"),
        Currency::Usd => (settings.limits.usd, "USD"),
        Currency::Eur => (settings.limits.eur, "EUR"),
    };
    let is_blocked =
        settings.blocked_merchants.iter().any(|id| id.eq_ignore_ascii_case(merchant_id));
    let (score, blocked, reason) = if is_blocked {
        (100, Some(Code::MerchantBlocked), format!("the merchant {merchant_id} is blocked"))
    } else if *amount > limit {
        (
            100,
            Some(Code::HighRiskBlocked),
            format!("the amount is over the limit of {limit} {currency}"),
        )
    } else {
        let percent = (amount * 100.0 / limit).ceil().min(100.0) as u8;
        (percent, None, format!("the amount is {percent}% of the limit for {currency}"))
    };
    Assessment { score, blocked, reasons: vec![reason], by: Decider::LocalRules }
}
