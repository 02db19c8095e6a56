//! Unity allows any text as a layer's name, and allows duplicates. A layer file does not.

use layers_compiler::internal::limits::NAME_CHARS;
use layers_compiler::internal::name::{Forms, composed, why_invalid};
use layers_compiler::internal::prose::quoted;

use super::asset::SLOTS;
use crate::error::{Error, Result};
use crate::remark::Remark;

/// A named layer.
pub struct Slot {
    pub number: usize,
    pub name: String,
}

/// The named slots. A slot is renamed only if a layer file cannot use its name.
pub fn usable(slots: Vec<(usize, String)>, remarks: &mut Vec<Remark>) -> Result<Vec<Slot>> {
    let named = slots.into_iter().filter(|(_, name)| !name.trim().is_empty());
    let (mut slots, beyond): (Vec<Slot>, Vec<Slot>) = named
        .map(|(number, name)| Slot { number, name: composed(&name) })
        .partition(|slot| slot.number < SLOTS);
    remarks.extend(beyond.iter().take(SLOTS).map(|slot| {
        Remark::Note(format!(
            "left out {} in slot {}: Unity's matrix ends at slot {}.",
            quoted(&slot.name),
            slot.number,
            SLOTS - 1
        ))
    }));
    slots.sort_by_key(|slot| slot.number);
    if let Some(pair) = slots.windows(2).find(|pair| pair[0].number == pair[1].number) {
        return Err(Error::new(format!("slot {} is listed twice", pair[0].number))
            .help("Open the project in Unity, check Tags and Layers, and save it."));
    }
    if slots.is_empty() {
        return Err(Error::new("no layer has a name")
            .help("Open the project in Unity, check Tags and Layers, and save it."));
    }
    for position in 0..slots.len() {
        let Slot { number, name } = &slots[position];
        let clashing = |name: &str, among: &[Slot]| {
            let forms = Forms::of(name);
            among
                .iter()
                .find(|other| {
                    other.number != *number
                        && forms.clash(&Forms::of(&shortened(&other.name, NAME_CHARS))).is_some()
                })
                .map(|other| other.number)
        };
        let why = match why_invalid(name) {
            _ if name.chars().count() > NAME_CHARS => "its name is too long".to_owned(),
            Some(reason) => format!("its name {reason}"),
            None => match clashing(name, &slots[..position]) {
                Some(first) => format!("its name is a duplicate of slot {first}'s"),
                None => continue,
            },
        };
        let tidied = shortened(name.trim_start_matches(|c: char| !c.is_alphanumeric()), NAME_CHARS - 16)
            .replace(char::is_control, " ");
        let stem =
            if why_invalid(&tidied).is_none() { tidied.trim_end().to_owned() } else { "Layer".to_owned() };
        let numbered = (1..).map(|attempt| {
            if attempt == 1 { format!("{stem} {number}") } else { format!("{stem} {number} v{attempt}") }
        });
        let mut candidates = (stem != "Layer").then(|| stem.clone()).into_iter().chain(numbered);
        let renamed = candidates.find(|candidate| clashing(candidate, &slots).is_none()).unwrap_or_default();
        remarks.push(Remark::Note(format!(
            "renamed {} in slot {number} to {}: {why}.",
            quoted(name),
            quoted(&renamed)
        )));
        slots[position].name = renamed;
    }
    Ok(slots)
}

fn shortened(name: &str, chars: usize) -> String {
    name.chars().take(chars).collect()
}
