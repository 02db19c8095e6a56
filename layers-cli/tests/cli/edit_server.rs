//! How `layers edit` starts. What its page does is tested in `testing/conformance/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use crate::{Folder, PLATFORMER};

struct Server(Child, String);

impl Server {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self(child, address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn the_first_line_is_an_address_that_serves_the_page() {
    let folder = Folder::with(PLATFORMER);
    let server = Server::start(&mut folder.command(&["edit", "--no-open"]));
    let (host, path) = server.1.strip_prefix("http://").unwrap().split_once('/').unwrap();
    let (mut stream, mut page) = (TcpStream::connect(host).unwrap(), String::new());
    write!(stream, "GET /{path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut page).unwrap();
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("<h1>layers.toml</h1>"), "{page}");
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
    assert_eq!(opened, Some(format!("{}\n", server.1)));
}
