//! What holds along a chain of redirects.

use agent_skills_core::Secret;

use super::*;

#[tokio::test]
async fn every_hop_passes_the_guard() {
    let inner = serve(ResponseTemplate::new(200)).await;
    for host in ["127.0.0.1", "localhost"] {
        let outer =
            serve(redirect(302, &format!("http://{host}:{}", inner.address().port()))).await;
        assert_fails(get(&allowing(&[&outer]), &outer.uri()).await, PlatformError::HostNotAllowed);
    }
    assert!(received(&inner).await.is_empty());
}

#[tokio::test]
async fn credentials_stay_with_their_origin() {
    let other = serve(ResponseTemplate::new(200)).await;
    let first = serve(redirect(307, &other.uri())).await;
    let request = HttpRequest::get(format!("http://user:password@{}/", first.address()))
        .secret_header("x-token", "Bearer ", &Secret::named("token"))
        .header("x-api-key", "key")
        .header("cookie", "session=1")
        .header("accept", "text/plain");
    send(&allowing(&[&first, &other]), request).await.unwrap();

    let (sent, passed) = (&received(&first).await[0].headers, &received(&other).await[0].headers);
    assert_eq!(sent["x-token"], format!("Bearer {TOKEN}"));
    for name in ["authorization", "x-token", "x-api-key", "cookie"] {
        assert!(sent.contains_key(name) && !passed.contains_key(name), "{name}");
    }
    assert_eq!(passed["accept"], "text/plain");
}

#[tokio::test]
async fn a_body_follows_only_the_redirects_that_keep_the_method() {
    for (status, method, body) in [(302, "GET", ""), (303, "GET", ""), (307, "POST", "1")] {
        let last = serve(ResponseTemplate::new(200)).await;
        let first = serve(redirect(status, &last.uri())).await;
        let request = HttpRequest::post(first.uri()).json(&json!(1));
        let response = send(&allowing(&[&first, &last]), request).await.unwrap();
        assert_eq!(response.url, last.uri() + "/");
        let arrived = &received(&last).await[0];
        assert_eq!((arrived.method.as_str(), &*arrived.body), (method, body.as_bytes()));
    }
}

#[tokio::test]
async fn a_loop_ends() {
    let server = serve(redirect(302, "/again")).await;
    assert_fails(get(&allowing(&[&server]), &server.uri()).await, PlatformError::TooManyRedirects);
    assert_eq!(received(&server).await.len(), 11);
}

#[tokio::test]
async fn one_deadline_covers_the_chain() {
    let server = serve(redirect(302, "/again").set_delay(Duration::from_millis(200))).await;
    let (request, scope) =
        (HttpRequest::get(server.uri()), scope("reader", Duration::from_millis(500)));
    assert_fails(allowing(&[&server]).send(request, &scope).await, PlatformError::DeadlineExceeded);
}
