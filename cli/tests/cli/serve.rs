use std::net::TcpListener;

use crate::Desk;

#[test]
fn a_busy_port_and_a_player_that_the_page_cannot_show_are_refused() {
    let (desk, taken) = (Desk::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port();
    let (_, message) = desk.expect(1, &format!("serve --port {port}"));
    assert!(
        message.contains(&format!("port {port} is in use; choose another with --port, such as --port 80")),
        "{message}"
    );
    desk.refuses("serve --port 0 --shape 2x2x2", "two axes");
    desk.refuses("serve --port 0 random", "no weights");
}

#[cfg(unix)]
#[test]
fn the_page_offers_given_players_presets_and_runs_until_it_is_interrupted() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};
    use serde_json::Value;

    let desk = Desk::new();
    for (run, best) in [("good", r#"{ "terms": [{ "term": "empty" }] }"#), ("damaged", "{")] {
        std::fs::create_dir_all(desk.path(&format!("runs/{run}"))).unwrap();
        desk.write(&format!("runs/{run}/best.json"), best);
    }
    let mut command = desk.command("serve snake --depth 3 --port 0 --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let json = |line: Option<std::io::Result<String>>| serde_json::from_str::<Value>(&line.unwrap().unwrap()).unwrap();
    let url = json(BufReader::new(child.stdout.take().unwrap()).lines().next())["url"].take();
    let host = url.as_str().unwrap().trim_start_matches("http://").trim_end_matches('/');
    let mut stream = std::net::TcpStream::connect(host).unwrap();
    let head = format!("POST /api HTTP/1.0\r\nHost: {host}\r\nContent-Type: application/json\r\nContent-Length: 17");
    stream.write_all((head + "\r\n\r\n" + r#"{"ask":"catalog"}"#).as_bytes()).unwrap();
    let players = json(BufReader::new(stream).lines().last())["players"].take();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();

    let (_, notes) = crate::texts(130, "serve", child.wait_with_output().unwrap());
    assert!(notes.contains("runs/damaged is left out") && notes.ends_with("interrupted\n"), "{notes}");
    let names: Vec<_> = players.as_array().unwrap().iter().map(|player| &player["name"]).collect();
    assert_eq!([names[0], names[1], names[names.len() - 1]], ["snake", "kaufer", "runs/good"]);
    assert_eq!(players[names.len() - 1]["weights"]["search"]["depth"], 3);
    let tuned = |name: &str| &players[names.iter().position(|&known| known == name).unwrap()]["weights"]["tuned"];
    assert!(tuned("champion-d2")["mean_score"].is_null(), "a score at depth 2 does not hold at depth 3");
    assert!(tuned("champion-d2")["command"].as_str().unwrap().starts_with("tune2048 export champion-d2 --depth 3"));
}
