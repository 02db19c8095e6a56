//! The table of output languages. To add a language, add a row here and a template in this folder.

pub(crate) mod class;
mod module;
mod spelling;

use layers_compiler::Compiled;
use layers_compiler::internal::name::portable;
use layers_compiler::internal::prose::{abridged, markdown_name, quoted, string_literal, visible};
use layers_compiler::internal::{BOX2D_2, Describer, Engine, RustOptions, View, rust_file};

use self::class::Class;
use self::module::{Module, has_apply_function, has_apply_shape};
use crate::error::{Error, ErrorKind, Result};
use crate::remark::Remark;
use crate::template;

pub struct Language {
    pub name: &'static str,
    /// In lower case.
    pub extensions: &'static [&'static str],
    writer: Writer,
}

#[derive(Default)]
pub struct Options {
    /// The output file's name without its extension. Some languages name their class after it.
    pub stem: Option<String>,
    pub namespace: Option<String>,
    pub rust: RustOptions,
}

enum Writer {
    /// The macro and build scripts also write JSON and Rust, so those two writers are in the compiler.
    Json,
    Rust,
    Template(Template),
}

/// `identifier`, `string` and `comment` are filters of the template, under the same names.
#[derive(Clone, Copy)]
struct Template {
    text: &'static str,
    identifier: fn(&str) -> String,
    string: fn(&str) -> String,
    /// Makes a name safe in a doc comment.
    doc_name: fn(&str) -> String,
    /// Makes one line of the user's `doc` safe in a doc comment.
    doc_text: fn(&str) -> String,
    /// Paragraphs as a doc comment.
    comment: fn(&[String]) -> String,
    /// How many bits the language's numbers can store exactly.
    bits: u32,
    /// For a language that puts all generated code in one class.
    class: Option<Class>,
    /// The library that `with` can ask for. It is needed in a language where `apply` must name the engine's
    /// types.
    library: Option<(&'static str, &'static Engine)>,
}

const TYPESCRIPT: Template = Template {
    text: include_str!("typescript.ts.jinja"),
    identifier: portable,
    string: string_literal,
    doc_name: markdown_name,
    doc_text: spelling::jsdoc_text,
    comment: spelling::block_comment,
    bits: 64,
    class: None,
    library: None,
};

const fn row(name: &'static str, extensions: &'static [&'static str], template: Template) -> Language {
    Language { name, extensions, writer: Writer::Template(template) }
}

pub static LANGUAGES: [Language; 9] = [
    Language { name: "json", extensions: &["json"], writer: Writer::Json },
    Language { name: "rust", extensions: &["rs"], writer: Writer::Rust },
    row(
        "c",
        &["h", "hh", "hpp", "hxx", "h++", "inl", "c", "cc", "cpp", "cxx", "c++", "m", "mm"],
        Template {
            text: include_str!("c.h.jinja"),
            identifier: spelling::c_word,
            string: spelling::c_string,
            doc_name: quoted,
            doc_text: visible,
            ..TYPESCRIPT
        },
    ),
    row("typescript", &["ts", "mts", "cts", "tsx"], TYPESCRIPT),
    row(
        "javascript",
        &["js", "mjs", "jsx"],
        Template { text: include_str!("javascript.js.jinja"), doc_name: spelling::jsdoc_name, ..TYPESCRIPT },
    ),
    row(
        "java",
        &["java"],
        Template {
            text: include_str!("java.java.jinja"),
            identifier: spelling::java_identifier,
            string: spelling::java_string,
            doc_name: spelling::markup,
            doc_text: spelling::markup,
            comment: spelling::javadoc,
            bits: 64,
            class: Some(class::JAVA),
            library: Some(("libgdx", &BOX2D_2)),
        },
    ),
    row(
        "csharp",
        &["cs"],
        Template {
            text: include_str!("csharp.cs.jinja"),
            identifier: spelling::csharp_identifier,
            string: string_literal,
            doc_name: spelling::markup,
            doc_text: spelling::markup,
            comment: spelling::xml_doc,
            bits: 64,
            class: Some(class::CSHARP),
            library: None,
        },
    ),
    row(
        "lua",
        &["lua"],
        Template {
            text: include_str!("lua.lua.jinja"),
            identifier: spelling::lua_field,
            string: spelling::lua_string,
            doc_name: spelling::jsdoc_name,
            comment: spelling::lua_comment,
            bits: 32,
            ..TYPESCRIPT
        },
    ),
    row(
        "python",
        &["py"],
        Template {
            text: include_str!("python.py.jinja"),
            doc_name: quoted,
            doc_text: visible,
            comment: spelling::docstring,
            ..TYPESCRIPT
        },
    ),
];

/// The extensions of programming languages that have no row.
const OTHER_EXTENSIONS: &str = "as bas cjs clj cr csx d dart el elm erl ex exs f90 fnl fs gd gml go groovy \
                                ha hs hx jai jl kt kts lisp luau ml moon nim nut odin pas php pl ps1 pyi \
                                pyw r rb rkt scala scm sh swift tl v vala vb wren zig";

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

    /// Warnings about things that will not work in the engine's build for this language, although the numbers
    /// are right.
    pub fn caveats(&self, compiled: &Compiled, options: &Options) -> Vec<Remark> {
        let view = View::of(compiled);
        self.lost_bits(view).into_iter().chain(self.lost_events(view, options)).collect()
    }

    fn lost_events(&self, view: View<'_>, options: &Options) -> Option<Remark> {
        let applies_them = match self.name {
            "json" => true,
            "rust" => options.rust.can_apply_filters(view),
            "c" => has_apply_shape(view),
            "javascript" | "typescript" => has_apply_function(view),
            _ => false,
        };
        let advice = if self.name == "rust" {
            "Name the physics crate after --with"
        } else {
            "Game code must turn the events on"
        };
        if !view.sets_event_flags() || applies_them {
            return None;
        }
        Some(Remark::Note(format!(
            "the file has `events = true`, but this output has nothing that turns events on. {advice}."
        )))
    }

    fn lost_bits(&self, view: View<'_>) -> Option<Remark> {
        if !matches!(self.name, "javascript" | "typescript") {
            return None;
        }
        let narrow = view.engine().narrow_js_build?;
        let lost = view.layers().into_iter().filter(|layer| layer.numbers.category >> narrow.bits != 0);
        let names: Vec<String> = lost.map(|layer| quoted(layer.name)).collect();
        if names.is_empty() {
            return None;
        }
        Some(Remark::Warning(format!(
            "{} keeps only {bits} bits of a category and a mask, so {} will pass through everything there. Write \
             `max_bits = {bits}` in the layer file.",
            narrow.name,
            abridged(names),
            bits = narrow.bits
        )))
    }

    /// An option that this language does not use is refused, because the option would do nothing.
    pub fn write(&self, compiled: &Compiled, options: &Options) -> Result<String> {
        let has_class = matches!(self.writer, Writer::Template(Template { class: Some(_), .. }));
        let unused = match self.writer {
            _ if options.namespace.is_some() && !has_class => Some("a namespace is only for Java and C#"),
            Writer::Template(Template { library: Some(_), .. }) if options.rust.derive.is_empty() => None,
            Writer::Json | Writer::Template(_) if !options.rust.is_empty() => {
                Some("`derive` is only for Rust, and `with` is only for Rust and Java")
            }
            _ => None,
        };
        if let Some(unused) = unused {
            return Err(Error::of(
                ErrorKind::Undecided,
                format!("{unused}, and the output is {}", self.name),
            ));
        }
        match &self.writer {
            Writer::Json => Ok(compiled.to_json()),
            Writer::Rust => {
                rust_file(compiled, &options.rust).map_err(|error| Error::new(error.message).help(error.help))
            }
            Writer::Template(template) => template.render(self.name, View::of(compiled), options),
        }
    }
}

impl Template {
    /// Whether `with` asks for this language's library.
    fn has_library(&self, view: View<'_>, with: &[String]) -> Result<bool> {
        if with.is_empty() {
            return Ok(false);
        }
        let Some((name, engine)) = self.library else { return Ok(false) };
        if let Some(other) = with.iter().find(|asked| !asked.eq_ignore_ascii_case(name)) {
            let message = format!("`with` does not know {} for this language", quoted(other));
            return Err(
                Error::of(ErrorKind::Undecided, message).help(format!("The only choice is `{name}`."))
            );
        }
        if view.engine() != engine {
            let message = format!(
                "`{name}` needs the engine \"{}\", and the layer file is for \"{}\"",
                engine.name,
                view.engine().name
            );
            return Err(Error::new(message)
                .help(format!("Write `engine = \"{}\"` at the top of the layer file.", engine.name)));
        }
        Ok(true)
    }

    fn render(&self, language: &str, view: View<'_>, options: &Options) -> Result<String> {
        let Self { text, identifier, string, doc_name, doc_text, comment, bits, class, .. } = *self;
        if view.budget() > bits {
            let message = format!(
                "{language} cannot store the {}-bit numbers of \"{}\" exactly",
                view.budget(),
                view.engine().name
            );
            return Err(
                Error::new(message).help(format!("Write `max_bits = {bits}` at the top of the layer file."))
            );
        }
        let class_name = class.map(|class| class.name(options)).transpose()?.unwrap_or_default();
        let mut environment = template::environment();
        environment.add_filter("identifier", move |name: &str| identifier(name));
        environment.add_filter("string", move |text: &str| string(text));
        environment.add_filter("comment", move |paragraphs: Vec<String>| comment(&paragraphs));
        environment.add_filter("wide_c_word", |name: &str| spelling::wide_c_word(name));
        environment.add_filter("key", |name: &str| spelling::js_key(name));
        environment.add_filter("fingerprint", |text: &str| spelling::fingerprint(text));
        environment
            .add_template("ecmascript", include_str!("ecmascript.jinja"))
            .expect("a built-in template parses");
        environment.add_global("with_libgdx", self.has_library(view, &options.rust.with)?);
        environment.add_global("language", language);
        environment.add_global("csharp_members", class::CSHARP.members);
        let module = Module::new(
            &Describer { view, name: doc_name, text: doc_text },
            class_name,
            options.namespace.as_deref(),
        );
        Ok(template::render(&environment, text, &module))
    }
}
