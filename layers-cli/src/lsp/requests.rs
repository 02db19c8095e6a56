//! Each request about a file, answered from what is known of it.

use layers_compiler::internal::{Analysis, Document, Role};
use layers_tools::assist::{self, Name};
use layers_tools::edit::{self, Kind, Original};
use lsp_server::ErrorCode;
use serde_json::{Value, json};

use super::diagnostics::{diagnostic, problems};
use super::open_file::OpenFile;

pub type Refused = (ErrorCode, String);
type Answer = Result<Value, Refused>;

pub fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": 1 },
        "completionProvider": { "triggerCharacters": ["\"", "'", "@", ".", "["] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
    })
}

pub fn handler(method: &str) -> Result<fn(&OpenFile, &Value) -> Answer, Refused> {
    Ok(match method.strip_prefix("textDocument/") {
        Some("completion") => completion,
        Some("hover") => hover,
        Some("definition") => |file, params| locations(file, params, &[Role::Declares]),
        Some("references") => references,
        Some("prepareRename") => prepare_rename,
        Some("rename") => rename,
        Some("documentSymbol") => outline,
        Some("codeAction") => quick_fixes,
        _ => return Err((ErrorCode::MethodNotFound, format!("no method is called {method}"))),
    })
}

fn offset(file: &OpenFile, position: &Value) -> Result<usize, Refused> {
    file.places
        .offset(position)
        .ok_or((ErrorCode::InvalidParams, "a position needs a line and a character".to_owned()))
}

fn name_at<'f>(file: &'f OpenFile, params: &Value) -> Result<Option<(&'f Analysis, Name<'f>)>, Refused> {
    let offset = offset(file, &params["position"])?;
    Ok(file.analysis.as_deref().and_then(|analysis| Some((analysis, assist::name_at(analysis, offset)?))))
}

fn change_to(file: &OpenFile, new: &Document) -> Value {
    json!({ "changes": { &file.uri: file.places.edits_to(new.text()) } })
}

fn completion(file: &OpenFile, params: &Value) -> Answer {
    const VARIABLE: u8 = 6;
    const KEYWORD: u8 = 14;
    let text = file.places.document.text();
    let found = assist::complete(text, offset(file, &params["position"])?, file.draft());
    let (range, is_in_quotes) =
        (file.places.range(found.span), text[found.span.start..found.span.end].starts_with(['"', '\'']));
    let items = found.items.iter().enumerate().map(|(position, item)| {
        json!({
            "label": item.label,
            "kind": if item.is_name { VARIABLE } else { KEYWORD },
            "documentation": item.doc,
            "sortText": format!("{position:04}"),
            // Editors match it with all that it would replace.
            "filterText": if is_in_quotes { &item.text } else { &item.label },
            "textEdit": { "range": range, "newText": item.text },
        })
    });
    Ok(Value::from_iter(items))
}

fn hover(file: &OpenFile, params: &Value) -> Answer {
    let offset = offset(file, &params["position"])?;
    let found = file
        .analysis
        .as_deref()
        .zip(file.draft())
        .and_then(|(analysis, view)| assist::hover(analysis, view, offset));
    Ok(json!(found.map(|(span, text)| json!({ "range": file.places.range(span), "contents": { "kind": "markdown", "value": text } }))))
}

fn locations(file: &OpenFile, params: &Value, roles: &[Role]) -> Answer {
    let Some((analysis, name)) = name_at(file, params)? else { return Ok(Value::Null) };
    let places = roles.iter().flat_map(|&role| name.places(analysis, role));
    Ok(Value::from_iter(places.map(|span| json!({ "uri": file.uri, "range": file.places.range(span) }))))
}

fn references(file: &OpenFile, params: &Value) -> Answer {
    let with_declaration = params["context"]["includeDeclaration"] == true;
    locations(file, params, if with_declaration { &[Role::Declares, Role::Refers] } else { &[Role::Refers] })
}

fn prepare_rename(file: &OpenFile, params: &Value) -> Answer {
    Ok(json!(
        name_at(file, params)?
            .map(|(_, name)| json!({ "range": file.places.range(name.span), "placeholder": name.name }))
    ))
}

fn rename(file: &OpenFile, params: &Value) -> Answer {
    let refuse = |message: &str| (ErrorCode::RequestFailed, message.to_owned());
    let (_, name) = name_at(file, params)?.ok_or_else(|| refuse("There is no name here."))?;
    let new =
        params["newName"].as_str().ok_or((ErrorCode::InvalidParams, "there is no newName".to_owned()))?;
    let run = file
        .run
        .as_ref()
        .ok_or_else(|| refuse("The layers are still being packed. Try again in a moment."))?;
    let original = Original::of(run)
        .ok_or_else(|| refuse("Mend the file's errors first, so that no reference is missed."))?;
    match edit::rename(original, name.name, new, Some(name.kind)) {
        Ok(edited) => Ok(change_to(file, &edited.document)),
        Err(refusal) => {
            Err(refuse(format!("{}. {}", refusal.message, refusal.help.unwrap_or_default()).trim_end()))
        }
    }
}

fn outline(file: &OpenFile, _: &Value) -> Answer {
    let names = file.analysis.as_deref().map(assist::declarations).unwrap_or_default();
    Ok(Value::from_iter(names.iter().map(|name| {
        // The protocol's class, enum member, array, namespace, function and enum.
        let kind = match name.kind {
            Kind::Layer => 5,
            Kind::State => 22,
            Kind::Set => 18,
            Kind::Group => 3,
            Kind::Query => 12,
            Kind::Team => 10,
        };
        let range = file.places.range(name.span);
        json!({ "name": name.name, "detail": name.kind.word(), "kind": kind, "range": range, "selectionRange": range })
    })))
}

fn quick_fixes(file: &OpenFile, params: &Value) -> Answer {
    let (start, end) = (offset(file, &params["range"]["start"])?, offset(file, &params["range"]["end"])?);
    let mut actions = Vec::new();
    for problem in problems(file)
        .filter(|(it, _)| it.labels.iter().any(|(span, _)| span.start <= end && start <= span.end))
    {
        actions.extend(edit::mends(problem.0).into_iter().map(|(title, new)| {
            json!({ "title": title, "kind": "quickfix", "diagnostics": [diagnostic(file, problem)], "edit": change_to(file, &new) })
        }));
    }
    Ok(actions.into())
}
