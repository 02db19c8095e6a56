//! Imports a Unity project's layer names and collision matrix.

mod asset;
mod names;
mod overrides;
mod scalar;

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{BitSet, DEFAULT_ENGINE, Engine};

use self::names::Slot;
pub use self::overrides::{OverrideScan, Overrides};
use super::setup::{Row, Setup};
use crate::error::{Error, ErrorKind, Result};
use crate::remark::Remark;

const TAG_MANAGER: &str = "TagManager.asset";

#[derive(Clone, Copy, PartialEq)]
pub enum Physics {
    TwoD,
    ThreeD,
}

impl Physics {
    fn file(self) -> &'static str {
        match self {
            Self::TwoD => "Physics2DSettings.asset",
            Self::ThreeD => "DynamicsManager.asset",
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::TwoD => "2D",
            Self::ThreeD => "3D",
        }
    }
}

/// `read` gives the bytes of the asset with a given file name.
pub fn unity(
    read: &dyn Fn(&str) -> Result<Vec<u8>>,
    physics: Option<Physics>,
    engine: Option<&'static Engine>,
    remarks: &mut Vec<Remark>,
) -> Result<Setup> {
    let text = |file: &str| asset::text(&read(file)?);
    let slots = text(TAG_MANAGER)
        .and_then(|text| asset::layer_names(&text))
        .map_err(|error| error.at(TAG_MANAGER))?;
    let slots = names::usable(slots, remarks).map_err(|error| error.at(TAG_MANAGER))?;
    let matrix = |physics: Physics| {
        let rows = text(physics.file()).and_then(|text| asset::matrix(&text));
        rows.and_then(|rows| among(&slots, &rows)).map_err(|error| error.at(physics.file()))
    };
    let is_all_on = |matrix: &[BitSet]| matrix.iter().all(|row| row.len() == slots.len());
    let (taken, meets) = match physics {
        Some(physics) => (physics, matrix(physics)?),
        None => {
            let (two, three) = both(matrix(Physics::TwoD), matrix(Physics::ThreeD))?;
            match (is_all_on(&two), is_all_on(&three)) {
                (false, false) => {
                    return Err(Error::of(
                        ErrorKind::Undecided,
                        "both the 2D and the 3D collision matrix were edited",
                    )
                    .help("Choose a matrix with `--physics 2d` or `--physics 3d`."));
                }
                (true, false) => (Physics::ThreeD, three),
                _ => (Physics::TwoD, two),
            }
        }
    };
    if is_all_on(&meets) {
        let which = if physics.is_some() {
            format!("the {} matrix is", taken.word())
        } else {
            "both the 2D and the 3D matrix are".to_owned()
        };
        remarks.push(Remark::Note(format!(
            "{which} all on: every layer collides with every other. If the game sets its matrix in code, \
             with IgnoreLayerCollision, add those pairs under [pairs.ignore]."
        )));
    } else if physics.is_none() {
        remarks.push(Remark::Note(format!(
            "used the {} matrix, because only that matrix was edited.",
            taken.word()
        )));
    }
    remarks.push(Remark::Note(
        "the layers get new bits. So Unity's layer numbers and LayerMask values have another meaning here, \
         and `layers decode` cannot read them. Write each LayerMask again as a query that lists layer \
         names."
            .to_owned(),
    ));
    // Unity puts an object on slot 0 if nobody has set its layer.
    let default_row = slots.iter().position(|slot| slot.number == 0);
    let rows = slots
        .into_iter()
        .zip(meets)
        .map(|(slot, meets)| Row { name: slot.name, meets, ..Row::default() })
        .collect();
    Ok(Setup {
        origin: format!("Unity's {} collision matrix", taken.word()),
        is_partial: false,
        engine: engine.unwrap_or(DEFAULT_ENGINE),
        rows,
        sets: Vec::new(),
        groups: Vec::new(),
        queries: Vec::new(),
        default_row,
        unfiltered: None,
        has_shapes_with_no_filter: false,
        audit_findings: 0,
    })
}

/// A matrix that cannot be read may be the one that the game uses. So the other matrix is not used unless the
/// user asks for it.
fn both<T>(two: Result<T>, three: Result<T>) -> Result<(T, T)> {
    let (error, readable) = match (two, three) {
        (Ok(two), Ok(three)) => return Ok((two, three)),
        (Err(error), Err(_)) => return Err(error),
        (Err(error), Ok(_)) => (error, "3d"),
        (Ok(_), Err(error)) => (error, "2d"),
    };
    let help =
        error.help.iter().cloned().chain([format!("Or use the other matrix with `--physics {readable}`.")]);
    let help = help.collect::<Vec<_>>().join("\n");
    Err(error.help(help))
}

/// The matrix of the named layers only. Slots with no name contain leftover values.
fn among(slots: &[Slot], rows: &[u32]) -> Result<Vec<BitSet>> {
    let is_on = |a: &Slot, b: &Slot| rows[a.number] >> b.number & 1 == 1;
    for a in slots {
        if let Some(b) = slots.iter().find(|b| is_on(a, b) && !is_on(b, a)) {
            let message = format!(
                "row {} says that {} collides with {}, and row {} says that it does not",
                a.number,
                quoted(&a.name),
                quoted(&b.name),
                b.number
            );
            return Err(Error::new(message).help(
                "A merge can cause this. In Unity, click that box of the Layer Collision Matrix until it \
                 is right, and save the project.",
            ));
        }
    }
    Ok(slots.iter().map(|a| (0..slots.len()).filter(|&b| is_on(a, &slots[b])).collect()).collect())
}
