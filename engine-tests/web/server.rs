//! Who is served, and how much.

use std::io::Read;
use std::path::Path;

use saltus::page::Page;
use serde_json::json;

use super::{Site, assert_error, game};
use crate::support::refusal;

#[test]
fn every_file_of_the_page_is_built_in() {
    let site = Site::new();
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/page/site");
    let (mut open, mut files) = (vec![String::new()], 0);
    while let Some(name) = open.pop() {
        let path = page.join(name.trim_start_matches('/'));
        if let Ok(entries) = path.read_dir() {
            let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
            let served = names.filter(|own| own != "types.js" && !own.starts_with('.'));
            open.extend(served.map(|own| format!("{name}/{own}")));
        } else {
            let reply = site.send(&format!("GET {name}"), &site.host(), b"");
            assert!(reply.body == std::fs::read_to_string(path).unwrap(), "{name} is not served");
            assert!(reply.head.contains("content-security-policy: default-src 'none'"));
            files += 1;
        }
    }
    assert!(files > 20);
    assert_eq!(site.send("GET /../mod.rs", &site.host(), b"").status, 404);
}

#[test]
fn only_this_machines_names_and_its_own_page_are_answered() {
    let site = Site::new();
    assert!(site.address.ip().is_loopback());
    for (headers, status) in [
        ("Host: localhost:9\r\n", 200),
        ("Host: [::1]:9\r\n", 200),
        ("Host: 127.0.0.1\r\nOrigin: http://127.0.0.1\r\n", 200),
        ("", 403),
        ("Host: board.example\r\n", 403),
        ("Host: localhost.example:9\r\n", 403),
        ("Host: localhost:9.example\r\n", 403),
        ("Host: localhost\r\nHost: board.example\r\n", 403),
        ("Host: localhost:9\r\nOrigin: http://board.example\r\n", 403),
        ("Host: localhost:9\r\nOrigin: http://localhost:10\r\n", 403),
        ("Host: localhost:9\r\nOrigin: null\r\n", 403),
    ] {
        let question = game("checkers", None, &[]).to_string();
        assert_eq!(site.send("GET /", headers, b"").status, status, "{headers}");
        let asked = site.send("POST /page/position", headers, question.as_bytes());
        assert_eq!(asked.status, status, "{headers}");
    }
}

#[test]
fn a_request_is_limited_in_size() {
    let site = Site::new();
    let too_much = vec![b' '; (Page::MAX_MEGABYTES << 20) + 1];
    assert_error(&site.post("open", &too_much), "up to 64 MB");
    let page = Page::new(Default::default());
    let refusal = page.answer("position", &too_much, &Default::default(), |_| ()).unwrap_err();
    assert!(refusal.to_json().contains("up to 64 MB"));
}

#[test]
fn searches_are_few_and_end_with_their_connections() {
    let site = Site::new();
    let start = game("phutball", None, &[]);
    let endless = json!({ "game": start, "lines": 1, "seconds": 600, "threat": false }).to_string();
    let listen = || {
        let mut page =
            site.connect("POST /page/analyse HTTP/1.1", &site.host(), endless.as_bytes());
        let mut status = [0; 12];
        page.read_exact(&mut status).unwrap();
        status.ends_with(b"200").then_some(page)
    };
    let pages = [(); 4].map(|()| listen().unwrap());
    site.assert_refuses("move", json!({ "game": start, "level": 1, "seed": 0 }), "busy with 4");
    assert_eq!(site.ask("position", start)["turn"], 0);
    drop(pages);
    // A slow machine may need a few tries, but far fewer than the searches had seconds left.
    let others: Vec<_> = (0..60).filter_map(|_| listen()).take(4).collect();
    assert_eq!(others.len(), 4);
    // Stopping the server ends these too, or it would not exit.
    #[cfg(unix)]
    {
        let (mut site, mut shell) = (site, std::process::Command::new("sh"));
        assert!(
            shell.args(["-c", &format!("kill {}", site.server.id())]).status().unwrap().success()
        );
        assert_eq!(site.server.wait().unwrap().code(), Some(143));
    }
}

#[test]
fn a_port_that_is_taken_is_named() {
    let site = Site::new();
    let port = site.address.port().to_string();
    assert!(
        refusal(&["serve", "--port", &port]).contains(&format!("cannot listen on port {port}"))
    );
}
