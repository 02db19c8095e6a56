//! The language server. Names and pairs are computed at each change. A slow packing runs in another thread.

mod client;
mod frames;
mod open_file;
mod places;
mod requests;
mod server;

use std::collections::HashMap;
use std::io::{self};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use gen_lsp_types::Uri;
use lsp_server::Message;

use self::server::Job;
pub use self::server::Server;
use crate::console;

enum Event {
    Message(Message),
    Finished(Job),
    Closed(io::Result<()>),
}

/// Serves standard input and output. Returns whether the client said `shutdown` before it left.
pub fn serve() -> io::Result<bool> {
    let ((events, inbox), (jobs, backlog)) = (channel(), channel());
    let from_client = events.clone();
    thread::spawn(move || read(&from_client));
    thread::spawn(move || number(&backlog, &events));
    let mut server = Server::new(jobs);
    let mut waiting = inbox.recv().ok();
    while let Some(event) = waiting {
        match event {
            Event::Message(Message::Notification(note)) if note.method == "exit" => break,
            Event::Message(message) => server.take(message),
            Event::Finished(job) => server.take_finished(job),
            Event::Closed(ending) => return ending.map(|()| server.is_shut_down),
        }
        // If several changes are waiting, only the text after the last change is checked.
        waiting = inbox.try_recv().ok();
        if waiting.is_none() {
            server.catch_up();
        }
        for message in server.outbox.drain(..) {
            message.write(&mut io::stdout().lock())?;
        }
        waiting = waiting.or_else(|| inbox.recv().ok());
    }
    Ok(server.is_shut_down)
}

fn read(events: &Sender<Event>) {
    let ending = loop {
        match frames::read(&mut io::stdin().lock()).map(|body| body.map(|body| serde_json::from_slice(&body)))
        {
            Ok(Some(Ok(message))) => _ = events.send(Event::Message(message)),
            Ok(Some(Err(_))) => console::eprint(
                "layers: skipped a message that does not follow the Language Server Protocol\n",
            ),
            Ok(None) => break Ok(()),
            Err(cause) => break Err(cause),
        }
    };
    _ = events.send(Event::Closed(ending));
}

/// Only the newest job of each file is run.
fn number(backlog: &Receiver<Job>, events: &Sender<Event>) {
    while let Ok(first) = backlog.recv() {
        let waiting = [first].into_iter().chain(backlog.try_iter());
        let newest: HashMap<Uri, Job> = waiting.map(|job| (job.uri.clone(), job)).collect();
        for job in newest.into_values() {
            job.snapshot.run();
            _ = events.send(Event::Finished(job));
        }
    }
}
