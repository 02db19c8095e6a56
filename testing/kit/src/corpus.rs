//! Real games' set-ups. They are other people's data, so they live outside the repository.
//!
//! A test that reads them is `#[ignore]`d, and fails without them.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::case::Case;

/// The folder that `LAYERS_CORPUS` names, if it is set.
pub fn folder() -> Option<PathBuf> {
    std::env::var_os("LAYERS_CORPUS").map(PathBuf::from)
}

pub struct UnityMatrix {
    pub project: PathBuf,
    /// `2d` or `3d`.
    pub physics: &'static str,
    pub names: Vec<String>,
    pairs: Vec<(usize, usize)>,
}

impl UnityMatrix {
    pub fn case(&self, settings: &str) -> Case {
        let label =
            format!("{} {}", self.project.file_name().unwrap_or_default().to_string_lossy(), self.physics);
        Case::from_matrix(&label, settings, self.names.len(), |a, b| self.pairs.contains(&(a, b)))
    }
}

pub fn entries(subfolder: &str) -> Vec<PathBuf> {
    let folder = folder().expect("LAYERS_CORPUS names the corpus");
    let mut paths: Vec<PathBuf> = fs::read_dir(folder.join(subfolder))
        .expect("a corpus folder")
        .map(|entry| entry.expect("an entry").path())
        .collect();
    assert!(!paths.is_empty(), "the corpus has nothing under {subfolder}");
    paths.sort();
    paths
}

pub fn unity_matrices() -> Vec<UnityMatrix> {
    let mut matrices = Vec::new();
    for project in entries("unity") {
        for physics in ["2d", "3d"] {
            let Ok(text) = fs::read_to_string(project.join(format!("expected-{physics}.json"))) else {
                continue;
            };
            let mut json: Value = serde_json::from_str(&text).expect("JSON");
            let names = serde_json::from_value(json["layers"].take()).expect("names");
            let pairs = serde_json::from_value(json["pairs"].take()).expect("pairs");
            matrices.push(UnityMatrix { project: project.clone(), physics, names, pairs });
        }
    }
    assert!(!matrices.is_empty(), "the corpus has no expected matrix");
    matrices
}
