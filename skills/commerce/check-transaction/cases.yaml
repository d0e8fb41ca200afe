cases:
  - name: a small payment is approved
    kind: normal
    example: true
    input: { amount: 1250.5, currency: USD, merchant_id: M12345678901 }
    output: { approved: true, risk_score: 26, decided_by: local_rules }

  - name: a payment near the limit needs review
    kind: normal
    example: true
    input: { amount: 4400, currency: EUR, merchant_id: M12345678901, risk_score_threshold: 90 }
    output:
      approved: false
      reasons:
        - the amount is 98% of the limit for EUR
        - the score of 98 is above the threshold of 90

  - name: the risk service decides when there is one
    kind: normal
    input: { amount: 50000, currency: CNY, merchant_id: M12345678901 }
    settings: &service
      risk_service: { url: "https://risk.example.com/score", token: not-a-real-token }
    effects:
      - http:
          method: POST
          url: https://risk.example.com/score
          secret_headers: { authorization: { prefix: "Bearer " } }
          body: '{"amount":50000.0,"currency":"CNY","merchant_id":"M12345678901"}'
        response: { status: 200, body: '{"risk_score": 11.2, "reasons": ["a known merchant"], "model": 7}' }
    output: { approved: true, risk_score: 12, reasons: [a known merchant], decided_by: risk_service }

  - name: the local rules decide when the service does not answer
    kind: normal
    input: &small { amount: 100, currency: USD, merchant_id: M12345678901 }
    settings: *service
    effects:
      - http: &post { method: POST, url: "https://risk.example.com/score" }
        error: HTTP_UNREACHABLE
    output:
      approved: true
      decided_by: local_rules
      reasons:
        - the amount is 2% of the limit for USD
        - the risk service did not answer, so the local rules decided

  - name: the local rules decide when the service fails
    kind: normal
    input: *small
    settings: *service
    effects:
      - http: *post
        response: { status: 503 }
    output: { approved: true, decided_by: local_rules }

  - name: a score out of range is not trusted
    kind: boundary
    input: *small
    settings: *service
    effects:
      - http: *post
        response: { status: 200, body: '{"risk_score": -1}' }
    output: { risk_score: 2, decided_by: local_rules }

  - name: a score equal to the threshold is approved
    kind: boundary
    input: { amount: 4250, currency: USD, merchant_id: M12345678901 }
    output: { approved: true, risk_score: 85 }

  - name: a cent more is not
    kind: boundary
    input: { amount: 4250.01, currency: USD, merchant_id: M12345678901 }
    output: { approved: false, risk_score: 86 }

  - name: the operator's limit itself is not blocked
    kind: boundary
    input: { amount: 50000, currency: CNY, merchant_id: M12345678901, risk_score_threshold: 100 }
    settings: { limits: { cny: 50000 } }
    output: { approved: true, risk_score: 100 }

  - name: an amount over the limit is blocked
    kind: error
    input: { amount: 50000, currency: CNY, merchant_id: M12345678901 }
    error: HIGH_RISK_BLOCKED

  - name: a blocked merchant is blocked in any letter case
    kind: error
    input: *small
    settings: { blocked_merchants: [m12345678901] }
    error: MERCHANT_BLOCKED

  - name: the risk service can block
    kind: error
    input: *small
    settings: *service
    effects:
      - http: *post
        response: { status: 200, body: '{"risk_score": 40, "blocked": true}' }
    error: HIGH_RISK_BLOCKED

  - name: a refused token does not fall back
    kind: error
    input: *small
    settings: *service
    effects:
      - http: *post
        response: { status: 401 }
    error: RISK_SERVICE_MISCONFIGURED

  - name: an amount of zero is refused
    kind: error
    input: { amount: 0, currency: USD, merchant_id: M12345678901 }
    error: INVALID_INPUT

triggers:
  should:
    - Is it safe to pay 1250.50 dollars to merchant M12345678901?
    - Run a risk check on this 300 EUR payment.
    - 这笔五万元的交易有风险吗？
  should_not:
    - Refund order 1042.
    - How many euros is 500 yuan?
    - 帮我给商户转账三百元。
