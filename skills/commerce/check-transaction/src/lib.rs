//! Decides whether a payment may go ahead, by a risk service or by local rules.

mod rules;
mod service;

use agent_skills_core::prelude::*;

/// A payment to check.
#[contract(input)]
pub struct Input {
    /// The amount, in whole units of the currency, such as 1250.5.
    #[field(above = 0)]
    pub amount: f64,
    /// The currency of the amount.
    pub currency: Currency,
    /// The 12-character id of the merchant who is paid.
    pub merchant_id: MerchantId,
    /// The highest risk score that is still approved.
    #[field(min = 0, max = 100, default = 85)]
    pub risk_score_threshold: u8,
}

/// An ISO 4217 currency code.
#[contract]
#[serde(rename_all = "UPPERCASE")]
pub enum Currency {
    /// Chinese yuan.
    Cny,
    /// United States dollar.
    Usd,
    /// Euro.
    Eur,
}

/// A merchant's id.
#[contract(len = 12)]
pub struct MerchantId(String);

/// The verdict on a payment that is not blocked.
#[contract]
pub struct Output {
    /// Whether the payment may go ahead. If not, a person should review it.
    pub approved: bool,
    /// The risk, from 0 (none) to 100.
    #[field(max = 100)]
    pub risk_score: u8,
    /// Why it got this score and this verdict.
    pub reasons: Vec<String>,
    /// Which gave the score.
    pub decided_by: Decider,
}

/// What gave a score.
#[contract]
pub enum Decider {
    /// The configured risk service.
    RiskService,
    /// The local rules, because there is no risk service or it is down.
    LocalRules,
}

/// The ways a check fails.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ErrorCode)]
#[non_exhaustive]
pub enum Code {
    /// The risk service blocks the payment or, under the local rules, it is over its currency's limit.
    #[code(kind = BusinessRule, hint = "Do not retry or split the payment. Hand it to a person.")]
    HighRiskBlocked,
    /// Under the local rules, the merchant is blocked.
    #[code(kind = BusinessRule, hint = "Do not pay this merchant. Hand it to a person.")]
    MerchantBlocked,
    /// The risk service is up and refuses our request, so the local rules do not stand in for it.
    #[code(kind = Internal, hint = "The operator must check the settings risk_service.url and risk_service.token.")]
    RiskServiceMisconfigured,
}

/// The `[skills.check-transaction]` section of the operator's settings.
#[contract(settings)]
pub struct Settings {
    /// The service to ask. Without one, the local rules decide.
    risk_service: Option<service::RiskService>,
    /// The largest payment that the local rules let through, by currency.
    #[field(default)]
    limits: rules::Limits,
    /// The merchants that the local rules block, in any letter case.
    #[field(default)]
    blocked_merchants: Vec<MerchantId>,
}

/// What the service or the rules make of a payment, before the caller's threshold.
struct Assessment {
    score: u8,
    blocked: Option<Code>,
    reasons: Vec<String>,
    by: Decider,
}

/// Asks the risk service if there is one, and applies the local rules if not or if it is down.
#[skill(errors = Code, settings = Settings)]
pub async fn check_transaction(input: Input, ctx: &Context) -> Result<Output> {
    let settings = ctx.settings::<Settings>().await?;
    let assessment = match &settings.risk_service {
        None => rules::assess(&input, &settings),
        // Boxed, so that a check by the local rules does not carry an HTTP exchange's state.
        Some(service) => match Box::pin(service.assess(&input, ctx)).await? {
            service::Answer::Assessed(assessment) => assessment,
            service::Answer::Down(how) => {
                let reason = format!("the risk service {how}, so the local rules decided");
                ctx.log(Level::Warn, &reason).await?;
                let mut assessment = rules::assess(&input, &settings);
                assessment.reasons.push(reason);
                assessment
            }
        },
    };
    assessment.verdict(input.risk_score_threshold)
}

impl Assessment {
    fn verdict(self, threshold: u8) -> Result<Output> {
        let Self { score, blocked, mut reasons, by } = self;
        if let Some(code) = blocked {
            return Err(code
                .because(reasons.join("; "))
                .with_detail("risk_score", score)
                .with_detail("decided_by", json!(by)));
        }
        let approved = score <= threshold;
        if !approved {
            reasons.push(format!("the score of {score} is above the threshold of {threshold}"));
        }
        Ok(Output { approved, risk_score: score, reasons, decided_by: by })
    }
}
