//! Answers each request about a file from the analysis of that file.

use gen_lsp_types::{
    BaseSymbolInformation, CodeAction, CodeActionKind, CodeActionOptions, CodeActionResponse, CompletionItem,
    CompletionItemKind, CompletionOptions, CompletionResponse, Definition, DefinitionResponse,
    DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, Hover, Location, MarkupContent, MarkupKind,
    PrepareRenamePlaceholder, PrepareRenameResult, Range, ReferenceParams, RenameOptions, RenameParams,
    ServerCapabilities, SymbolInformation, SymbolKind, TextDocumentPositionParams, TextDocumentSyncKind,
    TextDocumentSyncOptions, TextEdit, WorkspaceEdit,
};
use layers_compiler::internal::{Problem, Role};
use layers_tools::edit::{self, NameKind, Original};
use layers_tools::text_editor::{self, Name, Spelling};
use serde::Deserialize;

use super::client::Client;
use super::open_file::OpenFile;

/// The error is a sentence for the user.
pub type Answer<T> = Result<Option<T>, String>;

pub fn capabilities(client: Client) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Full),
        ..Default::default()
    };
    let triggers = ["\"", "'", "@", ".", "["].map(String::from).into();
    let quick_fixes =
        CodeActionOptions { code_action_kinds: Some(vec![CodeActionKind::QuickFix]), ..Default::default() };
    let rename = RenameOptions { prepare_provider: Some(true), ..Default::default() };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(triggers),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        rename_provider: Some(if client.prepares_renames { rename.into() } else { true.into() }),
        document_symbol_provider: Some(true.into()),
        code_action_provider: (!client.takes_only_commands).then(|| quick_fixes.into()),
        ..Default::default()
    }
}

fn name_at<'f>(file: &'f OpenFile, at: &TextDocumentPositionParams) -> Option<Name<'f>> {
    text_editor::name_at(file.snapshot.analysis()?, file.places.offset(at.position))
}

fn locations(file: &OpenFile, at: &TextDocumentPositionParams, roles: &[Role]) -> Option<Vec<Location>> {
    let (analysis, name) = (file.snapshot.analysis()?, name_at(file, at)?);
    Some(roles.iter().flat_map(|&role| name.places(analysis, role)).map(|span| file.location(span)).collect())
}

pub fn completion(file: &OpenFile, at: TextDocumentPositionParams) -> Answer<CompletionResponse> {
    let text = file.snapshot.document().text();
    let offset = file.places.offset(at.position);
    let found = text_editor::complete(text, offset, file.snapshot.draft());
    let range = file.places.range(found.span);
    let is_in_quotes = text[found.span.start..found.span.end].starts_with(['"', '\'']);
    let items = found.items.into_iter().enumerate().map(|(position, item)| CompletionItem {
        kind: Some(if item.is_name { CompletionItemKind::Variable } else { CompletionItemKind::Keyword }),
        documentation: item.doc.map(Into::into),
        sort_text: Some(format!("{position:04}")),
        // Editors compare this text with the whole text that the completion would replace.
        filter_text: Some(if is_in_quotes { &item.text } else { &item.label }.clone()),
        text_edit: Some(TextEdit { range, new_text: item.text }.into()),
        label: item.label,
        ..Default::default()
    });
    Ok(Some(CompletionResponse::CompletionItemList(items.collect())))
}

pub fn hover(file: &OpenFile, at: TextDocumentPositionParams) -> Answer<Hover> {
    let offset = file.places.offset(at.position);
    let (kind, spelling) = match file.client.reads_markdown {
        true => (MarkupKind::Markdown, Spelling::MARKDOWN),
        false => (MarkupKind::PlainText, Spelling::PLAIN),
    };
    let known = file.snapshot.analysis().zip(file.snapshot.draft());
    let found = known.and_then(|(analysis, view)| text_editor::hover(analysis, view, offset, spelling));
    Ok(found.map(|(span, value)| Hover {
        range: Some(file.places.range(span)),
        contents: MarkupContent { kind, value }.into(),
    }))
}

pub fn definition(file: &OpenFile, at: TextDocumentPositionParams) -> Answer<DefinitionResponse> {
    let found = locations(file, &at, &[Role::Declares]);
    Ok(found.map(|locations| Definition::LocationList(locations).into()))
}

pub fn references(file: &OpenFile, params: ReferenceParams) -> Answer<Vec<Location>> {
    let roles: &[Role] =
        if params.context.include_declaration { &[Role::Declares, Role::Refers] } else { &[Role::Refers] };
    Ok(locations(file, &params.text_document_position_params, roles))
}

pub fn prepare_rename(file: &OpenFile, at: TextDocumentPositionParams) -> Answer<PrepareRenameResult> {
    Ok(name_at(file, &at).map(|name| {
        PrepareRenamePlaceholder { range: file.places.range(name.span), placeholder: name.name.to_owned() }
            .into()
    }))
}

pub fn rename(file: &OpenFile, params: RenameParams) -> Answer<WorkspaceEdit> {
    let name = name_at(file, &params.text_document_position_params).ok_or("There is no name here.")?;
    let run = file.snapshot.finished().ok_or("The layers are still being packed. Try again in a moment.")?;
    let original = Original::of(run)
        .ok_or("Fix the errors in the file first, so that every use of the name is found.")?;
    match edit::rename(original, name.name, &params.new_name, Some(name.kind)) {
        Ok(edited) => Ok(Some(file.change_to(&edited.run.document))),
        Err(error) => {
            Err(format!("{}. {}", error.message, error.help.unwrap_or_default()).trim_end().to_owned())
        }
    }
}

pub fn outline(file: &OpenFile, _: DocumentSymbolParams) -> Answer<DocumentSymbolResponse> {
    let names = file.snapshot.analysis().map(text_editor::declarations).unwrap_or_default();
    let kind = |name: &Name<'_>| match name.kind {
        NameKind::Layer => SymbolKind::Class,
        NameKind::State if file.client.knows_enum_members => SymbolKind::EnumMember,
        NameKind::State => SymbolKind::Constant,
        NameKind::Set => SymbolKind::Array,
        NameKind::Group => SymbolKind::Namespace,
        NameKind::Query => SymbolKind::Function,
        NameKind::Team => SymbolKind::Enum,
    };
    let nested = |name: &Name<'_>| {
        let (detail, range) = (Some(name.kind.word().to_owned()), file.places.range(name.span));
        DocumentSymbol::new(name.name.to_owned(), detail, kind(name), None, None, range, range, None)
    };
    let flat = |name: &Name<'_>| {
        let base = BaseSymbolInformation::new(name.name.to_owned(), kind(name), None, None);
        SymbolInformation::new(None, file.location(name.span), base)
    };
    Ok(Some(match file.client.nests_symbols {
        true => DocumentSymbolResponse::DocumentSymbolList(names.iter().map(nested).collect()),
        false => DocumentSymbolResponse::SymbolInformationList(names.iter().map(flat).collect()),
    }))
}

/// The part of `CodeActionParams` that is read. A client need not send the rest.
#[derive(Deserialize)]
pub struct QuickFixParams {
    range: Range,
    #[serde(default)]
    context: WantedKinds,
}

#[derive(Default, Deserialize)]
struct WantedKinds {
    only: Option<Vec<CodeActionKind>>,
}

pub fn quick_fixes(file: &OpenFile, params: QuickFixParams) -> Answer<Vec<CodeActionResponse>> {
    // The empty kind means every kind.
    let is_ours = |kind: &CodeActionKind| matches!(kind, CodeActionKind::QuickFix | CodeActionKind::Empty);
    if file.client.takes_only_commands || params.context.only.is_some_and(|kinds| !kinds.iter().any(is_ours))
    {
        return Ok(Some(Vec::new()));
    }
    let (start, end) = (file.places.offset(params.range.start), file.places.offset(params.range.end));
    let is_here = |it: &&Problem| it.labels.iter().any(|(span, _)| span.start <= end && start <= span.end);
    let mut actions = Vec::new();
    for problem in file.snapshot.problems().with_notes().filter(is_here) {
        actions.extend(edit::quick_fixes(problem, file.snapshot.problems()).into_iter().map(|fix| {
            CodeActionResponse::CodeAction(CodeAction {
                title: fix.kind.title(),
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![file.diagnostic(problem)]),
                edit: Some(file.change_to(&fix.document)),
                ..Default::default()
            })
        }));
    }
    Ok(Some(actions))
}
