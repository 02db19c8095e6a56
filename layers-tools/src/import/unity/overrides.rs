//! Finds colliders that override the matrix, which Unity allows from 2022.2 on. Also finds 2D effectors that
//! override the matrix.

use layers_compiler::internal::prose::{count, list, quoted};

use crate::remark::Remark;

const KEYS: [&str; 2] = ["m_IncludeLayers", "m_ExcludeLayers"];
const FILES_NAMED: usize = 50;

/// Reads a scene or a prefab one line at a time, because these files can be very large.
#[derive(Default)]
pub struct OverrideScan {
    lines: usize,
    is_yaml: bool,
    /// After the key of a mask was seen, the start of the line that will have the mask's value.
    awaited: Option<&'static str>,
    found: bool,
    has_effector: bool,
    /// Whether the next value says if the effector of a prefab instance uses a mask.
    awaits_effector: bool,
}

impl OverrideScan {
    pub fn take(&mut self, line: &str) {
        let line = line.trim().trim_start_matches('\u{FEFF}');
        self.lines += 1;
        self.is_yaml |=
            self.lines == 1 && !line.contains(['\0', '\u{FFFD}']) && !line.starts_with("version ");
        self.has_effector |= line == "m_UseColliderMask: 1" || (self.awaits_effector && line == "value: 1");
        self.awaits_effector = line == "propertyPath: m_UseColliderMask";
        let has_key = |text: &str| KEYS.iter().any(|key| text.starts_with(key));
        if has_key(line) {
            self.awaited = Some("m_Bits:");
        } else if line
            .strip_prefix("propertyPath: ")
            .is_some_and(|path| has_key(path) && path.ends_with("m_Bits"))
        {
            // An instance of a prefab lists only the values that it changes.
            self.awaited = Some("value:");
        } else if !line.starts_with("serializedVersion")
            && self.awaited.is_some_and(|key| !line.starts_with(key))
        {
            self.awaited = None;
        }
        if let Some((_, mask)) = self.awaited.and_then(|key| line.split_once(key)) {
            self.found |= !matches!(mask.trim_matches([' ', '}']), "" | "0");
            self.awaited = None;
        }
    }

    /// Whether later lines cannot change the answer.
    pub fn is_done(&self) -> bool {
        (self.found && self.has_effector) || self.is_binary()
    }

    fn is_binary(&self) -> bool {
        self.lines > 0 && !self.is_yaml
    }
}

#[derive(Default)]
pub struct Overrides {
    found: Vec<String>,
    effectors: Vec<String>,
    unread: Vec<String>,
}

impl Overrides {
    /// `scan` is `None` if the file could not be read.
    pub fn add(&mut self, file: String, scan: Option<OverrideScan>) {
        let Some(scan) = scan.filter(|scan| !scan.is_binary()) else { return self.unread.push(file) };
        if scan.has_effector {
            self.effectors.push(file.clone());
        }
        if scan.found {
            self.found.push(file);
        }
    }

    pub fn remarks(&self) -> Vec<Remark> {
        let named = |files: &[String]| {
            let more = (files.len() > FILES_NAMED).then(|| count(files.len() - FILES_NAMED, "more file"));
            list(files.iter().take(FILES_NAMED).map(|file| quoted(file)).chain(more), "and")
        };
        let found = format!(
            "colliders or bodies override the matrix with Include Layers or Exclude Layers in {}. These \
             overrides are not imported. Write each exclusion as a state, and each inclusion as a separate \
             layer.",
            named(&self.found)
        );
        let effectors = format!(
            "a 2D effector has Use Collider Mask on in {}. The mask of the effector replaces the matrix \
             for its collider, and is not imported. Give that collider its own layer, which meets the \
             layers in the mask.",
            named(&self.effectors)
        );
        let unread = format!(
            "could not read {} as text, so the import could not look there for colliders that override the matrix.",
            named(&self.unread)
        );
        let remarks =
            [(&self.found, found), (&self.effectors, effectors), (&self.unread, unread)].into_iter();
        remarks.filter(|(files, _)| !files.is_empty()).map(|(_, text)| Remark::Warning(text)).collect()
    }
}
