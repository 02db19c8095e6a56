//! The open files, and the effect of each message on them. This module does no I/O.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use gen_lsp_types::{
    ClientCapabilities, DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    InitializeResult, LspNotificationMethod, LspRequestMethod, PublishDiagnosticsParams, ServerInfo,
    TextDocumentContentChangeEvent, TextDocumentIdentifier, Uri,
};
use layers_compiler::internal::Snapshot;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::from_value;

use super::client::Client;
use super::open_file::{OpenFile, file_name};
use super::requests::{self, Answer};
use crate::search::is_layer_file_name;

/// A version of a file that is waiting for its numbers.
pub struct Job {
    pub uri: Uri,
    pub snapshot: Arc<Snapshot>,
}

pub struct Server {
    files: HashMap<Uri, OpenFile>,
    /// The newest version and text of each file that has changed since it was read.
    unread: HashMap<Uri, (i32, String)>,
    client: Client,
    jobs: Sender<Job>,
    pub outbox: Vec<Message>,
    pub is_shut_down: bool,
}

/// The parameters that every request about a file has.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct AboutFile {
    text_document: TextDocumentIdentifier,
}

fn error(request: Request, code: ErrorCode, message: impl Into<String>) -> Response {
    Response::new_err(request.id, code as i32, message.into())
}

impl Server {
    pub fn new(jobs: Sender<Job>) -> Self {
        Self {
            files: HashMap::new(),
            unread: HashMap::new(),
            client: Client::default(),
            jobs,
            outbox: Vec::new(),
            is_shut_down: false,
        }
    }

    pub fn take(&mut self, message: Message) {
        match message {
            Message::Request(request) => {
                self.catch_up();
                let response = self.answer(request);
                self.outbox.push(response.into());
            }
            // A notification has no answer, so a malformed notification can only be ignored.
            Message::Notification(notification) => _ = self.notice(notification),
            Message::Response(_) => {}
        }
    }

    fn answer(&mut self, request: Request) -> Response {
        match LspRequestMethod::from(request.method.as_str()) {
            _ if self.is_shut_down => error(request, ErrorCode::InvalidRequest, "the server has shut down"),
            LspRequestMethod::Initialize => {
                // If the capabilities cannot be read, assume that the editor has none.
                self.client = ClientCapabilities::deserialize(&request.params["capabilities"])
                    .unwrap_or_default()
                    .into();
                let version = Some(env!("CARGO_PKG_VERSION").to_owned());
                let server_info = Some(ServerInfo { name: "layers".to_owned(), version });
                Response::new_ok(
                    request.id,
                    InitializeResult { capabilities: requests::capabilities(self.client), server_info },
                )
            }
            LspRequestMethod::Shutdown => {
                self.is_shut_down = true;
                Response::new_ok(request.id, ())
            }
            LspRequestMethod::TextDocumentCompletion => self.ask(request, requests::completion),
            LspRequestMethod::TextDocumentHover => self.ask(request, requests::hover),
            LspRequestMethod::TextDocumentDefinition => self.ask(request, requests::definition),
            LspRequestMethod::TextDocumentReferences => self.ask(request, requests::references),
            LspRequestMethod::TextDocumentPrepareRename => self.ask(request, requests::prepare_rename),
            LspRequestMethod::TextDocumentRename => self.ask(request, requests::rename),
            LspRequestMethod::TextDocumentDocumentSymbol => self.ask(request, requests::outline),
            LspRequestMethod::TextDocumentCodeAction => self.ask(request, requests::quick_fixes),
            _ => {
                let message = format!("no method is called {}", request.method);
                error(request, ErrorCode::MethodNotFound, message)
            }
        }
    }

    /// The answer is null for a file that this server does not handle.
    fn ask<P: DeserializeOwned, R: Serialize>(
        &self,
        request: Request,
        handler: fn(&OpenFile, P) -> Answer<R>,
    ) -> Response {
        let file =
            AboutFile::deserialize(&request.params).ok().and_then(|it| self.files.get(&it.text_document.uri));
        let Some(file) = file else { return Response::new_ok(request.id, ()) };
        match P::deserialize(&request.params).map(|params| handler(file, params)) {
            Ok(Ok(result)) => Response::new_ok(request.id, result),
            Ok(Err(message)) => error(request, ErrorCode::RequestFailed, message),
            Err(cause) => error(request, ErrorCode::InvalidParams, cause.to_string()),
        }
    }

    fn notice(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match LspNotificationMethod::from(method.as_str()) {
            LspNotificationMethod::TextDocumentDidOpen => {
                let DidOpenTextDocumentParams { text_document } = from_value(params)?;
                self.changed(text_document.uri, text_document.version, text_document.text);
            }
            LspNotificationMethod::TextDocumentDidChange => {
                let DidChangeTextDocumentParams { text_document, mut content_changes } = from_value(params)?;
                // The server asks for the whole text on each change, so there are no partial changes.
                if let Some(TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole)) =
                    content_changes.pop()
                {
                    self.changed(
                        text_document.text_document_identifier.uri,
                        text_document.version,
                        whole.text,
                    );
                }
            }
            LspNotificationMethod::TextDocumentDidClose => {
                let DidCloseTextDocumentParams { text_document } = from_value(params)?;
                self.unread.remove(&text_document.uri);
                if self.files.remove(&text_document.uri).is_some() {
                    self.publish(text_document.uri);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn changed(&mut self, uri: Uri, version: i32, text: String) {
        if is_layer_file_name(file_name(&uri)) {
            self.unread.insert(uri, (version, text));
        }
    }

    pub fn catch_up(&mut self) {
        for (uri, (version, text)) in std::mem::take(&mut self.unread) {
            let file = OpenFile::new(uri.clone(), version, &text, self.client);
            let snapshot = Arc::clone(&file.snapshot);
            self.files.insert(uri.clone(), file);
            self.publish(uri.clone());
            if snapshot.finished().is_none() {
                _ = self.jobs.send(Job { uri, snapshot });
            }
        }
    }

    /// Shows the result of a packing, unless the text has changed since the packing started.
    pub fn take_finished(&mut self, Job { uri, snapshot }: Job) {
        let is_current = self.files.get(&uri).is_some_and(|file| Arc::ptr_eq(&file.snapshot, &snapshot));
        if is_current && !self.unread.contains_key(&uri) {
            self.publish(uri);
        }
    }

    fn publish(&mut self, uri: Uri) {
        let diagnostics = self.files.get(&uri).map_or_else(Vec::new, |file| {
            file.snapshot.problems().with_notes().map(|problem| file.diagnostic(problem)).collect()
        });
        let method = LspNotificationMethod::TextDocumentPublishDiagnostics.into();
        let params = PublishDiagnosticsParams {
            version: self.files.get(&uri).map(|file| file.version),
            uri,
            diagnostics,
        };
        self.outbox.push(Notification::new(method, params).into());
    }
}
