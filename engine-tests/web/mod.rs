//! `saltus serve`, asked as its page asks. `page/` has the checks that need a browser.

mod files;
mod moves;
mod puzzles;
mod server;
mod study;
mod theory;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

/// A server on a free port, until it is dropped.
struct Site {
    address: SocketAddr,
    server: Child,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Site {
    fn new() -> Self {
        Self::with_endgames("none")
    }

    fn with_endgames(endgames: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_saltus"));
        command.args(["serve", "--port", "0", "--json", "--endgames", endgames]);
        let (mut server, mut line) =
            (command.stdout(Stdio::piped()).spawn().unwrap(), String::new());
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let said: Value = serde_json::from_str(&line).unwrap();
        let address = said["url"].as_str().unwrap().split('/').nth(2).unwrap().parse().unwrap();
        Self { address, server }
    }

    fn host(&self) -> String {
        format!("Host: {}\r\n", self.address)
    }

    fn connect(&self, first_line: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        let head = format!("{first_line}\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        stream
    }

    /// In HTTP/1.0, whose replies are not cut into chunks.
    fn send(&self, request: &str, headers: &str, body: &[u8]) -> Reply {
        let mut text = String::new();
        let mut stream = self.connect(&format!("{request} HTTP/1.0"), headers, body);
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    /// The progress, and then the answer or a refusal.
    fn lines(&self, route: &str, body: &[u8]) -> Vec<Value> {
        let reply = self.send(&format!("POST /page/{route}"), &self.host(), body);
        reply.body.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn post(&self, route: &str, body: &[u8]) -> Value {
        self.lines(route, body).pop().unwrap()
    }

    #[track_caller]
    fn ask(&self, route: &str, question: Value) -> Value {
        let answer = self.post(route, question.to_string().as_bytes());
        assert!(answer.get("error").is_none(), "{question} was refused: {answer}");
        answer
    }

    #[track_caller]
    fn assert_refuses(&self, route: &str, question: Value, cause: &str) {
        assert_error(&self.post(route, question.to_string().as_bytes()), cause);
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

#[track_caller]
fn assert_error(answer: &Value, cause: &str) {
    assert!(answer["error"].as_str().is_some_and(|error| error.contains(cause)), "{answer}");
}

fn game(name: &str, position: Option<&str>, moves: &[&str]) -> Value {
    json!({ "start": { "game": name, "position": position }, "moves": moves })
}

/// One field of each object in a list.
fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
