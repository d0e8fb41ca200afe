//! Which hosts a skill reaches.

use super::*;

#[tokio::test]
async fn loopback_is_refused_however_it_is_spelt() {
    let server = serve(ResponseTemplate::new(200)).await;
    let (http, port) = (client(json!({})), server.address().port());
    for host in [
        "127.0.0.1",
        "127.1",
        "2130706433",
        "0x7f.1",
        "[::ffff:127.0.0.1]",
        "localhost",
        "LOCALHOST",
    ] {
        let error = get(&http, &format!("http://{host}:{port}/")).await.unwrap_err();
        assert!(error.is(PlatformError::HostNotAllowed), "{host}: {error:?}");
        assert!(error.hint.contains("[http.skills.reader]"), "{error:?}");
    }
    assert!(received(&server).await.is_empty());
}

#[tokio::test]
async fn a_host_allowed_to_one_skill_is_refused_to_the_next() {
    let server = serve(ResponseTemplate::new(200)).await;
    let host = format!("localhost:{}", server.address().port());
    let http = client(json!({ "skills": { "reader": { "allow_hosts": [host] } } }));
    let url = format!("http://{host}/");
    assert_eq!(get(&http, &url).await.unwrap().status, 200);
    let other = scope("other", Duration::from_secs(60));
    assert_fails(http.send(HttpRequest::get(url), &other).await, PlatformError::HostNotAllowed);
    assert_eq!(received(&server).await.len(), 1);
}

#[tokio::test]
async fn a_configured_proxy_is_not_asked_for_what_is_refused() {
    let (proxy, server) =
        (serve(ResponseTemplate::new(200)).await, serve(ResponseTemplate::new(200)).await);
    let (http, port) = (client(json!({ "proxy": proxy.uri() })), server.address().port());
    for host in ["127.0.0.1", "localhost"] {
        let refused = get(&http, &format!("http://{host}:{port}/")).await;
        assert_fails(refused, PlatformError::HostNotAllowed);
    }
    assert!(received(&proxy).await.is_empty());
}

#[tokio::test]
async fn only_http_is_spoken_and_a_header_stays_one_header() {
    let server = serve(ResponseTemplate::new(200)).await;
    let http = allowing(&[&server]);
    for url in ["data:text/plain,tea", "example", ""] {
        assert_fails(get(&http, url).await, PlatformError::InvalidUrl);
    }
    let split = HttpRequest::get(server.uri()).header("x-note", "a\r\nx-other: b");
    assert_fails(send(&http, split).await, PlatformError::InvalidInput);

    send(&http, HttpRequest::get(server.uri()).header("host", "other.example")).await.unwrap();
    let [request] = &received(&server).await[..] else { panic!("one request") };
    assert_eq!(request.headers["host"], server.address().to_string());
}
