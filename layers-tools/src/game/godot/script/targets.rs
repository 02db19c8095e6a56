//! Which node a line of a script is about.

use std::collections::HashMap;

use super::words::{first_name, is_name, last_name};
use super::writes::NO_NODE;
use crate::number::Language;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The node that has the script.
    Own,
    /// A path that starts at the node that has the script. `%Name` is a unique name in its scene.
    Path(String),
    /// Any node of this class.
    Typed(String),
    /// An object of this class that the script makes itself, and that is in no scene.
    New(String),
    Any,
}

/// `receiver` is the text of the line before the property or its setter.
pub fn target_of(receiver: &str, variables: &HashMap<&str, Target>) -> Target {
    if receiver == NO_NODE {
        return Target::New(String::new());
    }
    let Some(receiver) = receiver.strip_suffix('.') else {
        // The property is only the end of a longer name, such as `body_set_collision_layer`.
        return if receiver.ends_with(is_name) { Target::Any } else { Target::Own };
    };
    let name = last_name(receiver);
    let before_name = &receiver[..receiver.len() - name.len()];
    match node_path(receiver) {
        Some(target) => target,
        None if before_name.ends_with('.')
            && !["self", "this"].contains(&last_name(&before_name[..before_name.len() - 1])) =>
        {
            Target::Any
        }
        None if matches!(name, "self" | "this" | "super") => Target::Own,
        None => variables.get(name).cloned().unwrap_or(Target::Any),
    }
}

/// For code that ends in `$Path/Name`, `%Name` or `get_node("Name")`.
fn node_path(code: &str) -> Option<Target> {
    let (before, path) = match code.trim_end_matches(')').strip_suffix('"') {
        Some(inside) => inside.rsplit_once('"')?,
        None => {
            let path = code.rsplit(|c| !is_name(c) && c != '/').next()?;
            (&code[..code.len() - path.len()], path)
        }
    };
    let call = before.rfind("get_node").or(before.rfind("GetNode"));
    match call {
        _ if before.ends_with('%') => Some(Target::Path(format!("%{path}"))),
        _ if before.ends_with('$') => Some(Target::Path(path.to_owned())),
        // The path starts at another node, so only its last name is useful.
        Some(start) if code.ends_with(')') && before[..start].ends_with('.') => {
            Some(Target::Path(format!("/{path}")))
        }
        Some(_) if code.ends_with(')') => Some(Target::Path(path.to_owned())),
        _ => None,
    }
}

/// The target that each variable and parameter refers to. A name with two different declarations may refer to
/// anything.
pub fn declarations<'l>(lines: &[&'l str], language: Language) -> HashMap<&'l str, Target> {
    let mut targets = HashMap::new();
    for line in lines {
        let declared =
            if language == Language::CSharp { assignments_in(line) } else { declarations_in(line) };
        for declaration in declared {
            let target = target_of_declaration(declaration);
            let known = targets.entry(first_name(declaration)).or_insert(target.clone());
            if *known != target {
                *known = Target::Any;
            }
        }
    }
    targets
}

/// The declarations in a line. Each starts with its name, as in `box: Area2D = $Box`.
fn declarations_in(line: &str) -> Vec<&str> {
    let mut declarations = Vec::new();
    if let Some((_, variable)) = line.split_once("var ").or(line.split_once("for ")) {
        declarations.push(variable);
    }
    if let Some((_, function)) = line.split_once("func")
        && let Some((_, rest)) = function.split_once('(')
    {
        let parameters = rest.split(')').next().unwrap_or(rest);
        declarations.extend(parameters.split(','));
    }
    declarations
}

/// C# declares a field in one place, and gives it a node in another: `_box = GetNode<Area2D>("Box");`.
fn assignments_in(line: &str) -> Vec<&str> {
    let assigned = line.split_once(" = ").map(|(before, _)| &line[before.len() - last_name(before).len()..]);
    assigned.into_iter().collect()
}

fn target_of_declaration(declaration: &str) -> Target {
    let (name_and_type, value) = declaration.split_once('=').unwrap_or((declaration, ""));
    let (value, cast) = value.split_once(" as ").unwrap_or((value, ""));
    let value = value.trim().trim_end_matches(';');
    if let Some(target) = node_path(value) {
        return target;
    }
    if value.contains(".new(") || value.contains(".create(") || value.contains(".Create(") {
        return Target::New(first_name(value).to_owned());
    }
    if let Some(class) = value.strip_prefix("new ") {
        return Target::New(first_name(class).to_owned());
    }
    let declared = name_and_type.split_once(':').map_or("", |(_, class)| first_name(class));
    match [declared, first_name(cast)].into_iter().find(|class| !class.is_empty()) {
        Some(class) => Target::Typed(class.to_owned()),
        None => Target::Any,
    }
}
