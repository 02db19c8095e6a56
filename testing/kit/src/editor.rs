//! A bare client of the Language Server Protocol, with one file open.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub struct Editor {
    server: Child,
    from_server: BufReader<ChildStdout>,
    pub uri: String,
    count: u64,
}

impl Editor {
    /// As an editor of today, but one whose edits have no versions.
    pub fn start(command: &mut Command, uri: &str) -> Self {
        let text_document = json!({
            "publishDiagnostics": { "relatedInformation": true },
            "hover": { "contentFormat": ["markdown"] },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
        });
        Self::with_capabilities(command, uri, json!({ "textDocument": text_document })).0
    }

    /// Also gives the server's capabilities.
    pub fn with_capabilities(command: &mut Command, uri: &str, capabilities: Value) -> (Self, Value) {
        let mut server =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let from_server = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { server, from_server, uri: uri.to_owned(), count: 0 };
        let answer = editor.request("initialize", json!({ "capabilities": capabilities }));
        editor.notify("initialized", json!({}));
        (editor, answer["result"]["capabilities"].clone())
    }

    pub fn send(&mut self, body: &str) {
        let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.server.stdin.as_mut().unwrap().write_all(framed.as_bytes()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The next message that is not a request. Requests are answered with null, or with the settings.
    pub fn receive(&mut self) -> Value {
        let headers = (&mut self.from_server).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let length = headers.filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()).last();
        let mut body = vec![0; length.expect("the server is still there")];
        self.from_server.read_exact(&mut body).unwrap();
        let message: Value = serde_json::from_slice(&body).unwrap();
        if message["method"].is_null() || message["id"].is_null() {
            return message;
        }
        // Taplo would otherwise fetch a catalogue of schemas.
        let settings = json!({ "schema": { "enabled": true, "catalogs": [] } });
        let result = message["params"]["items"].as_array().map(|items| vec![settings; items.len()]);
        self.send(&json!({ "jsonrpc": "2.0", "id": message["id"], "result": result }).to_string());
        self.receive()
    }

    /// The whole response. Notifications that come first are dropped.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let id = self.count;
        self.send(&json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string());
        std::iter::repeat_with(|| self.receive()).find(|message| message["id"] == id).unwrap()
    }

    pub fn open(&mut self, text: &str) {
        let file = json!({ "uri": self.uri, "languageId": "toml", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": file }));
    }

    pub fn change(&mut self, text: &str) {
        self.count += 1;
        let file = json!({ "uri": self.uri, "version": self.count });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": file, "contentChanges": [{ "text": text }] }),
        );
    }

    pub fn diagnostics(&mut self) -> Vec<Value> {
        let is_it = |message: &Value| message["method"] == "textDocument/publishDiagnostics";
        let message = std::iter::repeat_with(|| self.receive()).find(is_it).unwrap();
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
