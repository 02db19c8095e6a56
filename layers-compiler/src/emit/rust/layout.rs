//! Formats the generated tokens so that a person can read them.

use proc_macro2::TokenStream;

use super::writer::LAYOUT_BREAK;

pub(super) fn pretty(tokens: TokenStream) -> String {
    let Ok(file) = syn::parse2(tokens.clone()) else { return format!("{tokens}\n") };
    let mut code = String::new();
    let mut after_item = false;
    // prettyplease puts no empty line between items.
    for line in prettyplease::unparse(&file).lines() {
        let is_doc = line.trim_start().starts_with("///");
        if after_item && (is_doc || line.starts_with(['#', 'i']) || is_glue(line)) {
            code.push('\n');
        }
        after_item = !is_doc && line.ends_with([';', '}']);
        let indent = &line[..line.len() - line.trim_start().len()];
        code += &line.replace(LAYOUT_BREAK, &format!("\n{indent}///"));
        code.push('\n');
    }
    code
}

/// Whether a line starts the code for a crate of `with`, or starts an item inside that code.
fn is_glue(line: &str) -> bool {
    line.starts_with("const _: () = {") || line.starts_with("    impl")
}
