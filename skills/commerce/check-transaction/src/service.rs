//! The exchange with the risk service. SKILL.md describes it for those who run one.

use std::time::Duration;

use agent_skills_core::prelude::*;

use crate::{Assessment, Code, Decider, Input};

/// A service's reasons go to a model, so they are capped.
const MOST_REASONS: usize = 10;
const LONGEST_REASON: usize = 300;

#[contract(settings)]
pub(crate) struct RiskService {
    /// Where payments are posted.
    #[field(pattern = "^https?://[^/ ]")]
    url: String,
    /// Sent as a bearer token.
    token: Option<Secret>,
    /// How long to wait before the local rules decide.
    #[field(min = 1, max = 4_500, default = 2_000)]
    timeout_ms: u16,
}

#[contract]
struct Reply {
    risk_score: f64,
    blocked: Option<bool>,
    reasons: Option<Vec<String>>,
}

pub(crate) enum Answer {
    Assessed(Assessment),
    /// Completes "the risk service …".
    Down(String),
}

impl RiskService {
    pub(crate) async fn assess(&self, payment: &Input, ctx: &Context) -> Result<Answer> {
        let Input { amount, currency, merchant_id, .. } = payment;
        let mut request = HttpRequest::post(&self.url)
            .json(&json!({ "amount": amount, "currency": currency, "merchant_id": merchant_id }))
            .timeout(Duration::from_millis(self.timeout_ms.into()));
        if let Some(token) = &self.token {
            request = request.secret_header("authorization", "Bearer ", token);
        }
        match ctx.http(request).await {
            Ok(response) => read(&response),
            Err(error) if error.kind == ErrorKind::Unavailable => {
                Ok(Answer::Down("did not answer".to_owned()))
            }
            Err(error) if error.is(PlatformError::ResponseTooLarge) => Ok(unreadable()),
            Err(error) if error.is(PlatformError::InvalidUrl) => {
                Err(Code::RiskServiceMisconfigured
                    .because("the risk service's address is not a URL"))
            }
            Err(error) => Err(error),
        }
    }
}

fn read(response: &HttpResponse) -> Result<Answer> {
    match response.status {
        200..=299 => {}
        status @ (408 | 429 | 500..) => return Ok(Answer::Down(format!("answered {status}"))),
        status => {
            return Err(Code::RiskServiceMisconfigured
                .because(format!("the risk service answered {status}")));
        }
    }
    let reply =
        response.json::<Reply>().ok().filter(|reply| (0.0..=100.0).contains(&reply.risk_score));
    let Some(Reply { risk_score, blocked, reasons }) = reply else { return Ok(unreadable()) };

    let blocked = (blocked == Some(true)).then_some(Code::HighRiskBlocked);
    let shorten = |reason: String| reason.chars().take(LONGEST_REASON).collect();
    let mut reasons: Vec<String> =
        reasons.into_iter().flatten().take(MOST_REASONS).map(shorten).collect();
    if blocked.is_some() {
        reasons.insert(0, "the risk service blocks the payment".to_owned());
    }
    let score = risk_score.ceil() as u8;
    Ok(Answer::Assessed(Assessment { score, blocked, reasons, by: Decider::RiskService }))
}

fn unreadable() -> Answer {
    Answer::Down("gave an answer that cannot be read".to_owned())
}
