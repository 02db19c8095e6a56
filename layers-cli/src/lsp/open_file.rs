//! A layer file that is open in the editor, and the results of its analysis so far.

use std::sync::Arc;

use gen_lsp_types::{
    Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location,
    OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextDocumentIdentifier, Uri, WorkspaceEdit,
};
use layers_compiler::internal::{Document, Problem, Severity, Snapshot, Span};

use super::client::Client;
use super::places::Places;

pub struct OpenFile {
    pub uri: Uri,
    pub version: i32,
    pub client: Client,
    pub places: Places,
    pub snapshot: Arc<Snapshot>,
}

/// The last part of a URI.
pub fn file_name(uri: &Uri) -> &str {
    uri.0.rsplit('/').next().unwrap_or_default()
}

impl OpenFile {
    pub fn new(uri: Uri, version: i32, text: &str, client: Client) -> Self {
        let document = Document::new(file_name(&uri), text.as_bytes());
        Self {
            uri,
            version,
            client,
            snapshot: Arc::new(Snapshot::new(&document)),
            places: Places::new(document, text),
        }
    }

    pub fn location(&self, span: Span) -> Location {
        Location { uri: self.uri.clone(), range: self.places.range(span) }
    }

    pub fn diagnostic(&self, problem: &Problem) -> Diagnostic {
        let related = problem.labels[1..].iter().map(|(span, label)| DiagnosticRelatedInformation {
            location: self.location(*span),
            message: label.clone(),
        });
        Diagnostic {
            range: self.places.range(problem.labels[0].0),
            severity: Some(match problem.severity {
                Severity::Error => DiagnosticSeverity::Error,
                Severity::Warning => DiagnosticSeverity::Warning,
                Severity::Note => DiagnosticSeverity::Hint,
            }),
            code: Some(Code::String(problem.code.as_str().to_owned())),
            source: Some("layers".to_owned()),
            message: format!("{}\n{}", problem.message, problem.help).into(),
            related_information: self.client.shows_related_places.then(|| related.collect()),
            ..Diagnostic::default()
        }
    }

    /// The edit that turns this file into `new`.
    pub fn change_to(&self, new: &Document) -> WorkspaceEdit {
        let (uri, edits) = (self.uri.clone(), self.places.edits_to(new.text()));
        if !self.client.versions_edits {
            return WorkspaceEdit { changes: Some([(uri, edits)].into()), ..WorkspaceEdit::default() };
        }
        // With a version, the editor refuses the edit if the text has changed since.
        let text_document =
            OptionalVersionedTextDocumentIdentifier::new(Some(self.version), TextDocumentIdentifier { uri });
        let edit = TextDocumentEdit { text_document, edits: edits.into_iter().map(Into::into).collect() };
        WorkspaceEdit { document_changes: Some(vec![edit.into()]), ..WorkspaceEdit::default() }
    }
}
