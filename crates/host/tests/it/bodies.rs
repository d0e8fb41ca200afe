//! What a skill is given of an answer.

use std::io::Write;

use agent_skills_core::Secret;
use agent_skills_core::http::Body;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::*;

async fn body(content_type: &str, bytes: &[u8]) -> Body {
    let server = serve(ResponseTemplate::new(200).set_body_raw(bytes, content_type)).await;
    get(&allowing(&[&server]), &server.uri()).await.unwrap().body
}

#[tokio::test]
async fn text_is_read_in_the_encoding_that_it_declares() {
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let meta = "<meta charset=\"gbk\"><p>春茶";
    let old_meta = "<META HTTP-EQUIV=Content-Type CONTENT=\"text/html; charset=GB2312\"><p>春茶";
    let late = format!("<!--{}-->{meta}", " ".repeat(2_000));
    let utf16: Vec<_> = "\u{feff}春茶".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (content_type, bytes, text) in [
        ("text/html", gbk(meta), meta),
        ("text/html", gbk(&late), &late),
        ("text/html", meta.into(), meta),
        ("application/xhtml+xml", gbk(old_meta), old_meta),
        ("text/plain; Charset=\"GBK\"", gbk("春茶"), "春茶"),
        ("text/html; charset=utf-8", meta.into(), meta),
        ("text/html; charset=gbk", "\u{feff}春茶".into(), "春茶"),
        ("text/plain", utf16, "春茶"),
        ("text/html;;", "春茶".into(), "春茶"),
        ("application/json", meta.into(), meta),
    ] {
        assert_eq!(body(content_type, &bytes).await, Body::Text(text.into()), "{content_type}");
    }
}

#[tokio::test]
async fn other_files_keep_their_bytes() {
    for (content_type, bytes) in [
        ("image/png", &b"\x89PNG\xff"[..]),
        ("text/plain", b"PK\x03\x04\0\0\xff"),
        ("text/html", b"%PDF-1.7\n\xe2\xe3"),
    ] {
        assert_eq!(body(content_type, bytes).await, Body::Binary(bytes.into()), "{content_type}");
    }
}

#[tokio::test]
async fn the_cap_counts_decoded_bytes() {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(&[b'a'; 100_000]).unwrap();
    let answer = ResponseTemplate::new(200).insert_header("content-encoding", "gzip");
    let server = serve(answer.set_body_bytes(packed.finish().unwrap())).await;
    let capped = |cap: usize| {
        client(json!({ "allow_hosts": [server.address()], "max_response_bytes": cap }))
    };
    assert_fails(get(&capped(99_999), &server.uri()).await, PlatformError::ResponseTooLarge);
    assert_eq!(get(&capped(100_000), &server.uri()).await.unwrap().body.as_bytes().len(), 100_000);
}

#[tokio::test]
async fn an_echoed_secret_never_reaches_the_skill() {
    let server = serve(ResponseTemplate::new(401).set_body_string(format!("bad {TOKEN}"))).await;
    let request =
        HttpRequest::get(server.uri()).secret_header("authorization", "", &Secret::named("token"));
    let response = send(&allowing(&[&server]), request).await.unwrap();
    assert_eq!((response.status, response.body), (401, Body::Text("bad [redacted]".into())));
}
