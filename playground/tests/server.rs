//! The server, through its socket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tune2048_game::{Cancel, Game, Shape};
use tune2048_heuristic::term::{Feature, Parameter, Registry, Term};
use tune2048_heuristic::weights::IntendedRules;
use tune2048_heuristic::{Preset, Search, Weights};
use tune2048_playground::{Playground, ServeError, Server};
use tune2048_runtime::LocalRunner;
use tune2048_search::{Engine, Player};
use tune2048_tuner::batch::{BatchError, Job, Outcome, Runner};

/// Plays until it is cancelled, and counts the batches under way.
#[derive(Default)]
struct Endless(AtomicUsize);

impl Runner for Endless {
    fn run(&self, _: &[Job], cancel: &Cancel, _: &(dyn Fn(u64) + Sync)) -> Result<Vec<Vec<Outcome>>, BatchError> {
        self.0.fetch_add(1, Ordering::SeqCst);
        while !cancel.is_cancelled() {
            thread::sleep(Duration::from_millis(5));
        }
        self.0.fetch_sub(1, Ordering::SeqCst);
        Err(tune2048_game::Cancelled.into())
    }
}

struct Client<'a> {
    host: String,
    runner: &'a Endless,
    cancel: &'a Cancel,
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

fn with_server<T>(test: impl FnOnce(&Client) -> T) -> T {
    let own = Term::new("own", "a user's term", |_| Feature::per_cell(f64::from)).with(Parameter::weight(3.0));
    let (registry, runner, cancel) = (Registry::default().with(own), Endless::default(), Cancel::new());
    let searches = LocalRunner::new(registry.clone(), Some(1)).unwrap();
    let (playground, server) = (Playground::new(&registry, &runner, &searches, 7), Server::bind(0).unwrap());
    let host = server.url().trim_start_matches("http://").trim_end_matches('/').to_owned();
    thread::scope(|scope| {
        scope.spawn(|| server.run(&playground, &cancel).unwrap());
        test(&Client { host, runner: &runner, cancel: &cancel })
    })
}

impl Client<'_> {
    /// HTTP/1.0 keeps the answer out of chunks.
    fn open(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let request = format!("{start} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn headers(&self) -> String {
        format!("Host: {0}\r\nOrigin: http://{0}\r\nContent-Type: application/json\r\n", self.host)
    }

    fn status(&self, start: &str, headers: &str, body: &str) -> u16 {
        let mut line = [0; 12];
        self.open(start, headers, body).read_exact(&mut line).unwrap();
        String::from_utf8_lossy(&line[9..]).parse().unwrap()
    }

    fn answers(&self, request: &Value) -> impl Iterator<Item = Value> + use<> {
        let lines = BufReader::new(self.open("POST /api", &self.headers(), &request.to_string())).lines();
        lines.map_while(Result::ok).filter_map(|line| serde_json::from_str(&line).ok())
    }

    fn ask(&self, request: &Value) -> Value {
        self.answers(request).next().unwrap()
    }

    fn await_batches(&self, count: usize) {
        let reached = (0..6000).any(|_| {
            thread::sleep(Duration::from_millis(5));
            self.runner.0.load(Ordering::SeqCst) == count
        });
        assert!(reached, "there never were {count} batches");
    }
}

fn kaufer() -> Weights {
    Preset::find("kaufer").unwrap().weights(Shape::STANDARD)
}

fn scoring() -> Value {
    json!({ "ask": "score", "weights": kaufer(), "seed": "1", "games": 10 })
}

#[test]
fn only_the_pages_own_requests_are_answered() {
    with_server(|client| {
        let (own, catalog) = (client.headers(), r#"{"ask":"catalog"}"#);
        assert_eq!(client.status("POST /api", &own, catalog), 200);
        assert_eq!(client.status("GET /", "Host: localhost:9000\r\n", ""), 200);
        for foreign in ["", "Host: site.example\r\n", "Host: localhost.example:80\r\n"] {
            assert_eq!(client.status("GET /", foreign, ""), 403, "{foreign}");
        }
        for origin in ["http://site.example", "http://127.0.0.1:1", "null"] {
            let headers = own.replace(&format!("http://{}", client.host), origin);
            assert_eq!(client.status("POST /api", &headers, catalog), 403, "{origin}");
        }
        assert_eq!(client.status("POST /api", &own.replace("application/json", "text/plain"), catalog), 415);
        assert_eq!(client.status("POST /api", &own, &" ".repeat((4 << 20) + 1)), 413);
        assert_eq!(client.status("POST /api", &own, r#"{"ask":"read","path":"Cargo.toml"}"#), 400);
        assert_eq!(client.status("GET /../Cargo.toml", &own, ""), 404);
        assert_eq!(client.status("DELETE /", &own, ""), 405);
    });
}

#[test]
fn every_file_of_the_page_is_built_in() {
    with_server(|client| {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/page")).unwrap();
        let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        for name in names.filter(|name| !name.ends_with(".d.ts") && !name.starts_with('.')) {
            assert_eq!(client.status(&format!("GET /{name}"), &client.headers(), ""), 200, "{name}");
        }
    });
}

#[test]
fn the_page_has_a_field_for_every_search_setting_and_rule() {
    for (group, settings) in [("search", Search::SETTINGS), ("rules", IntendedRules::SETTINGS)] {
        for setting in settings {
            let field = format!("data-field=\"{group}.{}\"", setting.key);
            assert!(include_str!("../page/index.html").contains(&field), "{field}");
        }
    }
}

#[test]
fn a_busy_port_is_named() {
    with_server(|client| {
        let port = client.host.rsplit_once(':').unwrap().1.parse().unwrap();
        assert!(matches!(Server::bind(port), Err(ServeError::Busy(busy)) if busy == port));
    });
}

#[test]
fn work_is_limited_and_ends_when_asked_or_hung_up_on() {
    let _open_as_the_server_ends = with_server(|client| {
        let mut jobs: Vec<_> = (0..16).map(|_| client.answers(&scoring())).collect();
        client.await_batches(16);
        assert!(client.ask(&scoring())["error"].as_str().unwrap().contains("busy"));
        let job = jobs[0].next().unwrap()["job"].clone();
        client.ask(&json!({ "ask": "stop", "job": job }));
        assert_eq!(jobs[0].next(), Some(json!({ "done": true })));
        jobs.truncate(2);
        client.await_batches(1);
        jobs
    });
}

#[test]
fn a_refusal_names_its_field() {
    with_server(|client| {
        let play = json!({ "ask": "play", "weights": kaufer(), "seed": "1", "moves": "", "ahead": 0 });
        for (request, key, value, field) in [
            (&play, "seed", json!("x"), "seed"),
            (&play, "moves", json!("lré"), "moves"),
            (&play, "board", json!("2 2 / 2 2"), "board"),
            (&play, "board", json!("0 ".repeat(16)), "board"),
            (&play, "weights", json!({ "terms": [{ "term": "empty", "weight": "x" }] }), "terms[0].weight"),
            (&scoring(), "games", json!(1_000_001), "games"),
            (&scoring(), "ask", json!("tune"), "games"),
        ] {
            let mut request = request.clone();
            request[key] = value;
            assert_eq!(client.ask(&request)["field"], field, "{request}");
        }
    });
}

#[test]
fn the_form_comes_from_the_registry_and_follows_the_shape() {
    with_server(|client| {
        let weights = json!({ "terms": [{ "term": "own" }, { "term": "grid", "weights": vec![9; 16] }] });
        let terms = &client.ask(&json!({ "ask": "check", "weights": weights, "shape": "2x3" }))["terms"][0];
        assert_eq!(terms[0]["parameters"][0]["rows"], json!([[3.0]]));
        assert_eq!(terms[1]["parameters"][0]["rows"], json!([[1.0, 2.0, 3.0], [2.0, 3.0, 4.0]]));
    });
}

#[test]
fn a_game_is_the_engines_whichever_position_was_asked_for_before() {
    let player = Player::new(&kaufer(), &Registry::default()).unwrap();
    let (mut game, mut engine, mut moves, mut boards) = (Game::new(player.rules(), 5), Engine::new(), vec![], vec![]);
    while let Some(direction) = engine.choose(&player, &game, &Cancel::new()).unwrap() {
        boards.push(json!(game.board().tiles().collect::<Vec<_>>().chunks(4).collect::<Vec<_>>()));
        moves.push(&direction.name()[..1]);
        game.play(direction);
    }
    with_server(|client| {
        // A request that is slow plays less far ahead, so only the furthest must go all the way.
        let mut furthest = 0;
        for made in [0, 10, 100, 50, 50, 101] {
            let moves = moves[..made].concat();
            let request = json!({ "ask": "play", "weights": kaufer(), "seed": "5", "moves": moves, "ahead": 5 });
            let seen: Vec<_> = client.answers(&request).step_by(2).map(|it| it["position"]["rows"].clone()).collect();
            assert_eq!(seen, boards[made..][..seen.len().max(1)]);
            furthest = furthest.max(seen.len());
        }
        assert_eq!(furthest, 6);
    });
}

/// Checks every node below `path` against its children, and notes the kinds of node that it meets.
fn check_tree(client: &Client, request: &mut Value, path: &[usize], kinds: &mut Vec<String>) -> Vec<Value> {
    request["path"] = json!(path);
    let branches = client.ask(request)["branches"].as_array().unwrap().clone();
    for (index, branch) in branches.iter().enumerate() {
        let (basis, value) = (branch["basis"].as_str().unwrap(), |node: &Value| node["value"].as_f64().unwrap());
        kinds.push(basis.to_owned());
        if ["mean", "best", "floor"].contains(&basis) {
            let children = check_tree(client, request, &[path, &[index]].concat(), kinds);
            let floor = request["weights"]["loss"]["floor"].as_f64().unwrap_or(f64::MIN);
            let expected = match basis {
                "mean" => children.iter().map(|it| it["spawn"]["probability"].as_f64().unwrap() * value(it)).sum(),
                _ => children.iter().map(value).fold(floor, f64::max),
            };
            assert!((value(branch) - expected).abs() < 0.01, "{branch} is not {expected}, in {request}");
        }
    }
    branches
}

#[test]
fn the_tree_adds_up_under_every_search_setting() {
    let mut kinds = Vec::new();
    with_server(|client| {
        for (board, loss, search) in [
            ("2 8 16 / 32 4 0", json!({ "penalty": 900 }), json!({ "depth": 4 })),
            ("2 8 16 / 32 4 0", json!({ "floor": 190 }), json!({ "nodes": 200 })),
            ("2 8 16 / 32 4 0", json!({ "floor": 999 }), json!({ "depth": 2 })),
            ("2 0 0 / 0 4 0", json!({ "penalty": 9 }), json!({ "depth": 4, "cutoff": 0.1 })),
            ("2 0 0 / 0 4 0", json!({ "penalty": 9 }), json!({ "depth": 3, "sampling": 2, "margin": 3 })),
            ("2 0 0 8 2 / 0 4 0 4 8", json!({ "floor": 0 }), json!({ "depth": 3, "sampling": 2, "cutoff": 0.1 })),
        ] {
            let shape = format!("2x{}", board.split(' ').count() / 2);
            let terms = json!([{ "term": "grid" }, { "term": "empty", "weight": 20 }]);
            let weights = json!({ "terms": terms, "loss": loss, "search": search, "rules": { "shape": shape } });
            let play =
                json!({ "ask": "play", "weights": weights, "board": board, "seed": "1", "moves": "", "ahead": 0 });
            let moves = client.answers(&play).nth(1).unwrap()["analysis"]["moves"].clone();
            let top =
                check_tree(client, &mut json!({ "ask": "tree", "weights": weights, "board": board }), &[], &mut kinds);
            assert!(top.iter().map(|it| &it["value"]).eq(moves.as_array().unwrap().iter().map(|it| &it["value"])));
        }
    });
    kinds.sort();
    kinds.dedup();
    assert_eq!(kinds, ["best", "cutoff", "floor", "leaf", "lost", "margin", "mean"]);
}
