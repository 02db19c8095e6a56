//! A layer file as the editor has it, and all that is known of it so far.

use std::sync::Arc;

use layers_compiler::internal::{Analysis, Document, Draft, FrontHalf, Problems, Run, analyse};

use super::places::Places;

pub struct OpenFile {
    pub uri: String,
    pub places: Places,
    pub problems: Problems,
    pub analysis: Option<Arc<Analysis>>,
    /// `None` while a packing is under way.
    pub run: Option<Run>,
}

impl OpenFile {
    /// Also gives what is left to do, if that may be slow.
    pub fn read(uri: &str, text: &str) -> (Self, Option<FrontHalf>) {
        let document = Document::new(uri.rsplit('/').next().unwrap_or(uri), text.as_bytes());
        let front = analyse(&document);
        let (uri, places, analysis) = (uri.to_owned(), Places::new(document), front.analysis.clone());
        if front.may_be_slow() {
            return (Self { uri, places, problems: front.problems(), analysis, run: None }, Some(front));
        }
        let run = front.finish();
        (Self { uri, places, problems: run.problems.clone(), analysis, run: Some(run) }, None)
    }

    pub fn finish(&mut self, run: Run) {
        self.problems = run.problems.clone();
        self.run = Some(run);
    }

    /// The pairs as far as they can be told, even with errors, and the numbers if there are any.
    pub fn draft(&self) -> Option<Draft<'_>> {
        self.run.as_ref().and_then(Run::draft).or(self.analysis.as_deref().map(Draft::unnumbered))
    }
}
