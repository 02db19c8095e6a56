//! Reads two values from Unity's settings files.
//!
//! The files are read line by line. A YAML parser would fail on Unity's tags, and would read a matrix that
//! has only digits as a number.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{DecodeError, decode};

use super::scalar;
use crate::error::{Error, Result, text_of};

pub const SLOTS: usize = 32;
const RESTORE: &str = "Restore the file from version control, or open the project in Unity and save it.";

pub fn text(bytes: &[u8]) -> Result<String> {
    let decoded = decode(bytes);
    if decoded.error == Some(DecodeError::Binary) {
        return Err(Error::new("this asset is saved in Unity's binary format").help(
            "In Unity, open Edit > Project Settings > Editor, set Asset Serialization to Force Text, and \
             save the project.",
        ));
    }
    let text = text_of(decoded)?;
    if text.starts_with("version ") && text.contains("\noid sha256:") {
        return Err(Error::new("this is a Git LFS pointer, not the asset itself")
            .help("Install Git LFS, and run `git lfs pull` in the project."));
    }
    if let Some(line) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
        return Err(Error::new(format!("line {} starts a merge conflict that was not resolved", line + 1))
            .help("Finish the merge, and import again."));
    }
    Ok(text)
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// The name in each slot, empty or not, with the slot's number.
pub fn layer_names(text: &str) -> Result<Vec<(usize, String)>> {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    // Unity folds a long value onto lines that are indented further.
    let value = |at: usize, first: &str| {
        let folded = lines[at + 1..].iter().take_while(|line| indent(line) > indent(lines[at])).take(SLOTS);
        let whole = scalar::unfold(std::iter::once(first).chain(folded.copied()));
        scalar::unquote(&whole).ok_or_else(|| {
            Error::new(format!("the layer name {} has broken quotes", quoted(&whole))).help(RESTORE)
        })
    };
    let mut slots = Vec::new();
    if let Some(start) = lines.iter().position(|line| line.trim() == "layers:") {
        let depth = lines.get(start + 1).map_or(0, |line| indent(line));
        for (at, line) in lines.iter().enumerate().skip(start + 1).filter(|(_, line)| indent(line) <= depth) {
            if indent(line) != depth {
                break;
            }
            let Some(item) = line.trim().strip_prefix('-') else { break };
            slots.push((slots.len(), value(at, item)?));
        }
    } else {
        // Before Unity 5, each slot was a key with its number in it.
        for (at, line) in lines.iter().enumerate() {
            let entry = ["Builtin Layer ", "User Layer "]
                .iter()
                .find_map(|prefix| line.trim().strip_prefix(prefix)?.split_once(':'));
            if let Some((Ok(number), name)) = entry.map(|(number, name)| (number.parse(), name)) {
                slots.push((number, value(at, name)?));
            }
        }
    }
    if slots.is_empty() {
        return Err(Error::new("it has no list of layers").help(RESTORE));
    }
    Ok(slots)
}

/// One row for each slot, in which bit n stands for slot n.
pub fn matrix(text: &str) -> Result<Vec<u32>> {
    let digits = text.lines().find_map(|line| line.trim().strip_prefix("m_LayerCollisionMatrix:"));
    let digits = digits
        .ok_or_else(|| Error::new("it has no m_LayerCollisionMatrix").help(RESTORE))?
        .trim()
        .trim_matches(['"', '\'']);
    let problem = match (digits.chars().find(|c| !c.is_ascii_hexdigit()), digits.len()) {
        (Some(stray), _) => format!("contains {}, which is not a hex digit", quoted(&stray.to_string())),
        (None, length) if length < SLOTS * 8 => format!("is cut off: it has {length} of its 256 hex digits"),
        (None, length) if length > SLOTS * 8 => format!("has {length} hex digits, not 256"),
        // Each row is written with its lowest byte first.
        _ => {
            return Ok((0..SLOTS)
                .filter_map(|row| u32::from_str_radix(&digits[row * 8..][..8], 16).ok())
                .map(u32::swap_bytes)
                .collect());
        }
    };
    Err(Error::new(format!("the collision matrix {problem}")).help(RESTORE))
}
