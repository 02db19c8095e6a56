//! How `layers edit` starts. What its page does is tested in `testing/conformance/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{Folder, PLATFORMER, Running};

struct Server {
    address: String,
    _running: Running,
}

impl Server {
    fn start(command: &mut Command) -> Self {
        let mut running = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let address = BufReader::new(running.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { address, _running: running }
    }

    fn request(&self, method: &str, route: &str, body: &str) -> String {
        let (host, path) = self.address.strip_prefix("http://").unwrap().split_once('/').unwrap();
        let (mut stream, mut reply) = (TcpStream::connect(host).unwrap(), String::new());
        let headers = format!("Host: {host}\r\nOrigin: http://{host}\r\nContent-Length: {}", body.len());
        write!(stream, "{method} /{path}{route} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n{body}")
            .unwrap();
        stream.read_to_string(&mut reply).unwrap();
        assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
        reply.split_once("\r\n\r\n").unwrap().1.to_owned()
    }
}

#[test]
fn the_first_line_is_an_address_that_serves_the_page() {
    let folder = Folder::with(PLATFORMER);
    let server = Server::start(&mut folder.command(&["edit", "--no-open"]));
    assert!(server.request("GET", "", "").contains("<h1>layers.toml</h1>"));
}

#[test]
fn a_file_alone_is_edited_and_a_click_keeps_its_line_ends() {
    let text = |partners| format!("layers = ['a', 'b']\r\n[pairs.collide]\r\na = [{partners}]\r\n");
    let folder = Folder::new();
    folder.write("층 one/Game.TOML", text("'a'"));
    let path = folder.path("층 one").join("Game.TOML");
    let server = Server::start(&mut folder.command(&[path.to_str().unwrap(), "--no-open"]));
    let state: Value = serde_json::from_str(&server.request("GET", "state", "")).unwrap();
    let action = json!({ "do": "set", "a": "a", "b": "b", "response": "collide", "teams": "any" });
    server.request("POST", "change", &json!({ "revision": state["revision"], "action": action }).to_string());
    assert_eq!(folder.read("층 one/Game.TOML"), text("'a', 'b'"));
}

#[test]
fn what_cannot_be_served_is_refused() {
    let (folder, taken) = (Folder::with(PLATFORMER), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port();
    folder
        .run(&format!("edit --no-open --port {port}"))
        .fails(2, &[&format!("cannot listen on port {port}")]);
    folder.run("edit --no-open .").fails(2, &["not a plain file"]);
    folder.run("edit --no-open -").fails(2, &["standard input"]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_browser_is_given_the_address() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with(PLATFORMER);
    folder.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" >opened\n");
    std::fs::set_permissions(folder.path("bin/xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    let server = Server::start(folder.command(&["edit"]).env("PATH", folder.path("bin")));
    let opened = (0..1000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        std::fs::read_to_string(folder.path("opened")).ok().filter(|line| line.ends_with('\n'))
    });
    assert_eq!(opened, Some(format!("{}\n", server.address)));
}
