//! The features of the protocol that the editor supports.

use gen_lsp_types::{ClientCapabilities, MarkupKind, SymbolKind};

#[derive(Clone, Copy, Default)]
pub struct Client {
    pub reads_markdown: bool,
    /// Whether an outline may use `DocumentSymbol`s, instead of the older flat list.
    pub nests_symbols: bool,
    pub knows_enum_members: bool,
    /// Whether the editor accepts only commands as code actions. This server has no commands.
    pub takes_only_commands: bool,
    pub prepares_renames: bool,
    /// Whether an edit can name the version of the text that it applies to.
    pub versions_edits: bool,
    pub shows_related_places: bool,
}

impl From<ClientCapabilities> for Client {
    fn from(capabilities: ClientCapabilities) -> Self {
        let text = capabilities.text_document.unwrap_or_default();
        let (formats, symbols) =
            (text.hover.and_then(|it| it.content_format), text.document_symbol.unwrap_or_default());
        let kinds = symbols.symbol_kind.and_then(|it| it.value_set);
        let edits = capabilities.workspace.and_then(|it| it.workspace_edit);
        let diagnostics = text.publish_diagnostics.map(|it| it.diagnostics_capabilities);
        Self {
            reads_markdown: formats.is_some_and(|formats| formats.contains(&MarkupKind::Markdown)),
            nests_symbols: symbols.hierarchical_document_symbol_support == Some(true),
            knows_enum_members: kinds.is_some_and(|kinds| kinds.contains(&SymbolKind::EnumMember)),
            takes_only_commands: text.code_action.is_some_and(|it| it.code_action_literal_support.is_none()),
            prepares_renames: text.rename.and_then(|it| it.prepare_support) == Some(true),
            versions_edits: edits.and_then(|it| it.document_changes) == Some(true),
            shows_related_places: diagnostics.and_then(|it| it.related_information) == Some(true),
        }
    }
}
