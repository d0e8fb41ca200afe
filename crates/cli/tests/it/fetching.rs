//! `web-extract`, fetching from servers on loopback.

use agent_skills_e2e::command;
use serde_json::Value;
use wiremock::matchers::any;
use wiremock::{Mock, MockServer, ResponseTemplate};

use crate::BINARY;

#[tokio::test]
async fn a_page_is_fetched_only_when_allowed_and_never_through_the_environment_s_proxy() {
    let (site, proxy) = (MockServer::start().await, MockServer::start().await);
    let page = b"<meta charset=gbk><title>\xb4\xba\xb2\xe8</title><p>\xba\xc3\xba\xc8";
    let answer = ResponseTemplate::new(200).set_body_raw(page, "text/html");
    Mock::given(any()).respond_with(answer).mount(&site).await;
    let call = |settings: &[&str]| {
        let mut call = command(BINARY);
        call.args(["call", "web-extract", "--url", &site.uri()]).args(settings);
        call.envs(["http_proxy", "HTTP_PROXY", "ALL_PROXY"].map(|name| (name, proxy.uri())));
        let output = call.env_remove("no_proxy").env_remove("NO_PROXY").output().unwrap();
        (output.status.code(), serde_json::from_slice::<Value>(&output.stdout).unwrap())
    };

    let (status, refused) = call(&[]);
    assert_eq!((status, &refused["error"]["code"]), (Some(6), &"HOST_NOT_ALLOWED".into()));
    assert!(site.received_requests().await.unwrap().is_empty());

    let (status, read) = call(&["--set", &format!("http.allow_hosts={}", site.address())]);
    assert_eq!((status, &read["title"], &read["text"]), (Some(0), &"春茶".into(), &"好喝".into()));
    assert!(proxy.received_requests().await.unwrap().is_empty());
}
