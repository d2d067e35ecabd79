//! `ettu serve` over HTTP. The page itself is tested in `tests/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

struct Server {
    process: Child,
    host: String,
}

struct Response {
    status: u16,
    headers: String,
    body: BufReader<TcpStream>,
}

fn serve(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ettu"));
    command.arg("serve").args(args);
    command
}

impl Server {
    fn start(args: &[&str]) -> Self {
        let mut process = serve(args).args(["--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = url.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix('/')).unwrap();
        Self { process, host: format!("127.0.0.1:{port}") }
    }

    /// HTTP/1.0 gets its answer as plain bytes, without chunks.
    fn send(&self, request: &str, headers: &str, body: &str) -> Response {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!("{request} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
        stream.write_all((head + body).as_bytes()).unwrap();
        let (mut body, mut headers) = (BufReader::new(stream), String::new());
        while body.read_line(&mut headers).unwrap() > 2 {}
        Response { status: headers[9..12].parse().unwrap(), headers, body }
    }

    fn get(&self, path: &str) -> Response {
        self.send(&format!("GET {path}"), &format!("Host: {}\r\n", self.host), "")
    }

    fn post(&self, route: &str, body: impl ToString) -> Response {
        let headers = format!("Host: {}\r\nContent-Type: application/json\r\n", self.host);
        self.send(&format!("POST /api/{route}"), &headers, &body.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Response {
    fn text(mut self) -> String {
        let mut text = String::new();
        self.body.read_to_string(&mut text).unwrap();
        text
    }

    fn values(self) -> impl Iterator<Item = Value> {
        assert!(self.status == 200, "{}", self.text());
        self.body.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap())
    }

    fn json(self) -> Value {
        self.values().next().unwrap()
    }

    fn refusal(self) -> String {
        assert_eq!(self.status, 422);
        self.text()
    }
}

fn line(rules: &str, moves: &str) -> Value {
    json!({ "rules": rules, "moves": moves.split_whitespace().collect::<Vec<_>>() })
}

#[test]
fn the_first_game_is_shatren_or_the_chosen_rules() {
    assert_eq!(Server::start(&[]).post("rules", "{}").json()["text"], "shatren");
    let server = Server::start(&["--variant", "Chadarangam, KingLeap=none"]);
    assert_eq!(server.post("rules", "{}").json()["text"], "chadarangam,KingLeap=none");
}

/// Whether `now` has all that `released` had. It may have more fields, and more games and switches after the old ones.
fn keeps(now: &Value, released: &Value) -> bool {
    match (now, released) {
        (Value::Object(now), Value::Object(old)) => {
            old.iter().all(|(name, old)| match (&name[..], now.get(name), old) {
                ("variants" | "switches", Some(Value::Array(now)), Value::Array(old)) => {
                    now.get(..old.len()).is_some_and(|first| keeps(&first.into(), &old[..].into()))
                }
                (_, now, old) => now.is_some_and(|now| keeps(now, old)),
            })
        }
        (Value::Array(now), Value::Array(old)) => {
            now.len() == old.len() && now.iter().zip(old).all(|(now, old)| keeps(now, old))
        }
        _ => now == released,
    }
}

/// Each line of the file is a request, with the status and the first value that release 0.1.0 gave for it, less what
/// depends on the search.
#[test]
fn the_released_routes_answer_as_they_did() {
    let server = Server::start(&[]);
    for exchange in include_str!("released-routes.jsonl").lines() {
        let (route, body, status, released): (String, String, u16, Value) = serde_json::from_str(exchange).unwrap();
        let response = server.post(&route, &body);
        assert_eq!(response.status, status, "{route} {body}");
        if status == 200 {
            let now = response.json();
            assert!(keeps(&now, &released), "{route} {body}\n{now}\n{released}");
        }
    }
}

#[test]
fn a_taken_port_or_an_unknown_variant_or_folder_is_a_clear_error() {
    let server = Server::start(&[]);
    let port = server.host.split_once(':').unwrap().1;
    for (args, message) in [
        (["--port", port], "--port 0 picks a free one"),
        (["--variant", "shogi"], "'shogi'"),
        (["--tables", "no-such-folder"], "no-such-folder"),
    ] {
        let output = serve(&args).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
}

#[test]
fn only_the_page_is_served() {
    let server = Server::start(&[]);
    let page = server.get("/");
    assert!(page.headers.contains("content-security-policy: default-src 'self'"));
    assert!(page.text().contains("<title>Ettu</title>"));
    assert!(server.get("/js/main.js").headers.contains("content-type: text/javascript"));
    assert_eq!(server.get("/../Cargo.toml").status, 404);
}

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let server = Server::start(&[]);
    for (headers, status) in [
        ("Host: localhost:9000\r\nOrigin: http://localhost:9000\r\n", 200),
        ("Host: LOCALHOST\r\n", 200),
        ("", 403),
        ("Host: example.org\r\n", 403),
        ("Host: localhost.example.org:9000\r\n", 403),
        ("Host: localhost:9000\r\nOrigin: http://example.org\r\n", 403),
        ("Host: localhost:9000\r\nOrigin: http://localhost:9001\r\n", 403),
        ("Host: localhost:9000\r\nOrigin: null\r\n", 403),
    ] {
        let headers = format!("{headers}Content-Type: application/json\r\n");
        assert_eq!(server.send("GET /", &headers, "").status, status, "{headers}");
        assert_eq!(server.send("POST /api/rules", &headers, "{}").status, status, "{headers}");
    }
}

#[test]
fn requests_and_games_have_limits() {
    let server = Server::start(&[]);
    assert_eq!(server.post("pgn/read/chess/0", " ".repeat((8 << 20) + 1)).status, 413);
    let shuffle = "g1f3 g8f6 f3g1 f6g8 ";
    assert_eq!(server.post("position", line("chess", &shuffle.repeat(1250))).json()["ending"]["result"], "1/2-1/2");
    assert!(server.post("position", line("chess", &shuffle.repeat(1251))).refusal().contains("at most 5000 plies"));
}

#[test]
fn a_typed_move_is_played_or_explained() {
    let server = Server::start(&[]);
    let play = |text| server.post("move", json!({ "line": line("shatren", ""), "text": text }));
    for text in ["Kf3", " kf3 ", "e1f3", "E1F3", "Ke1-f3"] {
        let last = &play(text).json()["last"];
        assert_eq!((&last["uci"], &last["leap"]), (&json!("e1f3"), &json!(true)), "{text}");
    }
    assert!(play("e4").refusal().contains("one square at a time"));
    assert!(play("hello").refusal().contains("is not a move"));
}

#[test]
fn pgn_keeps_its_tags_comments_and_variations() {
    let server = Server::start(&[]);
    let moves = "{A} 1. Kf3 $1 {B} ({C} 1. e3 e6 (1... -- 2. d3)) {D} (1. d3) 1... e6 0-1";
    let sheet = &server.post("pgn/read/shatren/0", moves).json()["sheet"];
    let written = server.post("pgn/write", sheet).json();
    let written = written.as_str().unwrap();
    assert!(written.contains("[Variant \"shatren\"]") && written.contains(moves), "{written}");

    let untagged = server.post("pgn/read/shatren/0", "[Event \"?\"]\n1. Kf3 *").json();
    assert!(untagged["error"].as_str().unwrap().contains("read as chess"), "{untagged}");
}

#[test]
fn the_engine_finds_a_win_by_stalemate_for_either_side() {
    let server = Server::start(&[]);
    for (fen, score, chances) in
        [("k7/P7/8/1K6/8/8/8/8 w - -", "#1", [1000, 0, 0]), ("8/8/8/8/1k6/8/p7/K7 b - -", "#-1", [0, 0, 1000])]
    {
        let line = json!({ "rules": "chadarangam", "fen": fen, "moves": [] });
        let mut reports = server.post("analyse", json!({ "line": line, "lines": 2 })).values();
        let best = reports.find(|report| report["lines"][0]["byStalemate"] == true).unwrap()["lines"][0].take();
        assert_eq!((&best["evaluation"]["text"], &best["evaluation"]["chances"]), (&json!(score), &json!(chances)));

        let reply = server.post("reply", json!({ "line": line, "level": 20 })).json();
        let after = server.post("move", json!({ "line": line, "text": reply["uci"] })).json();
        assert_eq!(after["ending"]["reason"], "stalemate");
    }
}

#[test]
fn a_folder_of_tables_serves_the_board_and_its_engine() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let mut build = Command::new(env!("CARGO_BIN_EXE_ettu"));
    assert!(build.args(["tables", path, "KNvKN", "--variant", "chess"]).output().unwrap().status.success());
    let line = json!({ "rules": "chess", "fen": "kn6/8/1K6/3N4/8/8/8/8 w - -", "moves": [] });
    assert_eq!(Server::start(&[]).post("solve", &line).json(), Value::Null);

    let server = Server::start(&["--tables", path]);
    let solution = server.post("solve", &line).json();
    assert_eq!((&solution["moves"][0]["san"], &solution["value"]["text"]), (&json!("Nc7#"), &json!("Win in 1")));
    assert_eq!(server.post("analyse", json!({ "line": line, "lines": 1 })).json()["solved"], true);
}

#[test]
fn searches_are_limited_and_stop_when_their_page_goes_away() {
    let server = Server::start(&[]);
    let analyse = || server.post("analyse", json!({ "line": line("shatren", ""), "lines": 1 }));
    let mut pages: Vec<_> = (0..4).map(|_| analyse()).collect();
    assert!(pages.iter().all(|page| page.status == 200));
    assert_eq!(analyse().status, 503);
    pages.clear();
    // Each of these would have to wait a minute for a search that had not stopped.
    assert!((0..5).any(|_| analyse().status == 200));
}
