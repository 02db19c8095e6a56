//! The table of output languages. A new one is a row here and a template beside it.

mod module;
mod spelling;

use layers_compiler::Compiled;
use layers_compiler::internal::name::portable;
use layers_compiler::internal::prose::{markdown_name, quoted, string_literal, visible};
use layers_compiler::internal::{Describer, View};

use self::module::Module;
use crate::template;

pub struct Language {
    pub name: &'static str,
    /// In lower case.
    pub extensions: &'static [&'static str],
    writer: Writer,
}

enum Writer {
    /// A game's build writes these too, so the compiler has them.
    Compiler(fn(&Compiled) -> String),
    Template(Template),
}

/// Each function but `doc_name` and `doc_text` is a filter of the template, under the same name.
struct Template {
    text: &'static str,
    identifier: fn(&str) -> String,
    string: fn(&str) -> String,
    /// Makes a name safe in a doc comment.
    doc_name: fn(&str) -> String,
    /// Makes one line of the user's `doc` safe there.
    doc_text: fn(&str) -> String,
    /// Paragraphs as a doc comment.
    comment: fn(&[String]) -> String,
}

pub static LANGUAGES: [Language; 4] = [
    Language { name: "json", extensions: &["json"], writer: Writer::Compiler(Compiled::to_json) },
    Language { name: "rust", extensions: &["rs"], writer: Writer::Compiler(Compiled::to_rust) },
    Language {
        name: "c",
        extensions: &["h", "hh", "hpp", "hxx", "h++", "inl", "c", "cc", "cpp", "cxx", "c++", "m", "mm"],
        writer: Writer::Template(Template {
            text: include_str!("c.h.jinja"),
            identifier: spelling::c_word,
            string: spelling::c_string,
            doc_name: quoted,
            doc_text: visible,
            comment: spelling::block_comment,
        }),
    },
    Language {
        name: "typescript",
        extensions: &["ts", "mts", "cts", "tsx"],
        writer: Writer::Template(Template {
            text: include_str!("typescript.ts.jinja"),
            identifier: portable,
            string: string_literal,
            doc_name: markdown_name,
            doc_text: spelling::jsdoc_text,
            comment: spelling::block_comment,
        }),
    },
];

/// The extensions of programming languages that have no row.
const OTHER_EXTENSIONS: &str = "as bas cjs clj cr cs csx d dart el elm erl ex exs f90 fnl fs gd gml go \
                                groovy ha hs hx jai java jl js jsx kt kts lisp lua luau mjs ml moon nim nut \
                                odin pas php pl ps1 py pyi pyw r rb rkt scala scm sh swift tl v vala vb \
                                wren zig";

/// Whether a file with this extension, in lower case, is a program's source.
pub fn is_source_code(extension: &str) -> bool {
    Language::with_extension(extension).is_some_and(|language| language.name != DEFAULT_LANGUAGE.name)
        || OTHER_EXTENSIONS.split(' ').any(|other| other == extension)
}

pub static DEFAULT_LANGUAGE: &Language = &LANGUAGES[0];

impl Language {
    pub fn with_extension(extension: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }

    pub fn write(&self, compiled: &Compiled) -> String {
        match &self.writer {
            Writer::Compiler(write) => write(compiled),
            Writer::Template(template) => template.render(View::of(compiled)),
        }
    }
}

impl Template {
    fn render(&self, view: View<'_>) -> String {
        let Self { text, identifier, string, doc_name, doc_text, comment } = *self;
        let mut environment = template::environment();
        environment.add_filter("identifier", move |name: &str| identifier(name));
        environment.add_filter("string", move |text: &str| string(text));
        environment.add_filter("comment", move |paragraphs: Vec<String>| comment(&paragraphs));
        environment.add_filter("wide_c_word", |name: &str| spelling::wide_c_word(name));
        environment.add_filter("fingerprint", |text: &str| spelling::fingerprint(text));
        let module = Module::new(&Describer { view, name: doc_name, text: doc_text });
        template::render(&environment, text, &module)
    }
}
