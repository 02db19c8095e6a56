//! The open files, and what each message does to them. It does no I/O.

use std::collections::{BTreeMap, HashMap};
use std::sync::mpsc::Sender;

use layers_compiler::internal::Run;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use super::Job;
use super::diagnostics::{diagnostic, problems};
use super::open_file::OpenFile;
use super::requests::{self, Refused};
use crate::search::is_layer_file_name;

pub struct Server {
    /// With the revision that each was read at.
    files: HashMap<String, (u64, OpenFile)>,
    /// The newest text of each file that has changed since.
    unread: BTreeMap<String, String>,
    revision: u64,
    jobs: Sender<Job>,
    pub outbox: Vec<Message>,
    pub is_shut_down: bool,
}

impl Server {
    pub fn new(jobs: Sender<Job>) -> Self {
        Self {
            files: HashMap::new(),
            unread: BTreeMap::new(),
            revision: 0,
            jobs,
            outbox: Vec::new(),
            is_shut_down: false,
        }
    }

    pub fn take(&mut self, message: Message) {
        match message {
            Message::Request(request) => {
                self.catch_up();
                let response = match self.answer(&request) {
                    Ok(result) => Response::new_ok(request.id, result),
                    Err((code, message)) => Response::new_err(request.id, code as i32, message),
                };
                self.outbox.push(response.into());
            }
            Message::Notification(note) => self.note(&note.method, &note.params),
            Message::Response(_) => {}
        }
    }

    fn answer(&mut self, Request { method, params, .. }: &Request) -> Result<Value, Refused> {
        match method.as_str() {
            _ if self.is_shut_down => Err((ErrorCode::InvalidRequest, "the server has shut down".to_owned())),
            "initialize" => Ok(json!({
                "capabilities": requests::capabilities(),
                "serverInfo": { "name": "layers", "version": env!("CARGO_PKG_VERSION") },
            })),
            "shutdown" => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            _ => {
                let handler = requests::handler(method)?;
                let file = params["textDocument"]["uri"].as_str().and_then(|uri| self.files.get(uri));
                file.map_or(Ok(Value::Null), |(_, file)| handler(file, params))
            }
        }
    }

    fn note(&mut self, method: &str, params: &Value) {
        let is_ours = |uri: &&str| uri.rsplit('/').next().is_some_and(is_layer_file_name);
        let Some(uri) = params["textDocument"]["uri"].as_str().filter(is_ours) else { return };
        let text = match method {
            "textDocument/didOpen" => params["textDocument"]["text"].as_str(),
            // The server asks for whole texts.
            "textDocument/didChange" => {
                let last = params["contentChanges"].as_array().and_then(|changes| changes.last());
                last.filter(|change| change["range"].is_null()).and_then(|change| change["text"].as_str())
            }
            "textDocument/didClose" => {
                self.files.remove(uri);
                self.unread.remove(uri);
                return self.publish(uri);
            }
            _ => None,
        };
        self.unread.extend(text.map(|text| (uri.to_owned(), text.to_owned())));
    }

    pub fn catch_up(&mut self) {
        while let Some((uri, text)) = self.unread.pop_first() {
            self.revision += 1;
            let (file, rest) = OpenFile::read(&uri, &text);
            self.files.insert(uri.clone(), (self.revision, file));
            self.publish(&uri);
            if let Some(front) = rest {
                _ = self.jobs.send(Job { uri, revision: self.revision, front });
            }
        }
    }

    /// Numbers for a text that has changed since are dropped.
    pub fn take_numbers(&mut self, uri: &str, revision: u64, run: Run) {
        let is_fresh = !self.unread.contains_key(uri);
        if let Some((_, file)) =
            self.files.get_mut(uri).filter(|(read_at, _)| is_fresh && *read_at == revision)
        {
            file.finish(run);
            self.publish(uri);
        }
    }

    fn publish(&mut self, uri: &str) {
        let file = self.files.get(uri).map(|(_, file)| file);
        let all = file.into_iter().flat_map(|file| problems(file).map(|problem| diagnostic(file, problem)));
        let params = json!({ "uri": uri, "diagnostics": Value::from_iter(all) });
        self.outbox.push(Notification::new("textDocument/publishDiagnostics".to_owned(), params).into());
    }
}
