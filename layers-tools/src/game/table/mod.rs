//! Reads a table of filters, as a person or a spreadsheet wrote it.

mod cells;
mod csv;
mod header;

use layers_compiler::internal::name::composed;
use layers_compiler::internal::{
    DEFAULT_ENGINE, ENGINES, Engine, Filter, GroupRule, Groups, limits, low_bits,
};

use self::cells::{Cells, Objects};
use self::csv::Record;
use self::header::Column;
pub use self::header::has_header;
use super::model::{Game, ObjectKind, Origin};
use crate::error::{Error, ErrorKind, Result};
use crate::number::Constants;
use crate::remark::Remark;

pub fn read(
    file: &str,
    text: &str,
    engine: Option<&'static Engine>,
    constants: &Constants,
    remarks: &mut Vec<Remark>,
) -> Result<Game> {
    let (header, body) = header::find(text, remarks)?;
    // Tables that were pasted together repeat their header.
    let records: Vec<Record> =
        body.filter(|record| record.cells != header.record.cells).take(limits::DECLARATIONS + 1).collect();
    if let Some(extra) = records.get(limits::DECLARATIONS) {
        let message = format!(
            "the table has more than {} filters, which is the limit of a layer file",
            limits::DECLARATIONS
        );
        return Err(Error::new(message).at(&format!("row {}", extra.number)));
    }
    let names: Vec<String> =
        records.iter().map(|record| composed(header.cell(record, Column::Name))).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let Objects { width, objects } =
        Cells::new(&header, &records, &names, constants).objects(file, engine, remarks)?;
    let kinds: Vec<ObjectKind> = objects.into_iter().map(ObjectKind::of).collect();
    if kinds.is_empty() {
        let message = format!("there is no filter under the header in row {}", header.record.number);
        return Err(Error::of(ErrorKind::Empty, message).help("Add one row for each kind of shape."));
    }
    let filters: Vec<Filter> = kinds.iter().map(|kind| kind.filter).collect();
    let is_given = engine.is_some();
    let engine = engine.unwrap_or_else(|| narrowest_engine(width, &filters));
    // If the table has more bits than the engine, it comes from a wider engine, whose default mask has that
    // width too.
    let mask = if width > engine.bits { low_bits(width) } else { engine.unfiltered.mask };
    if !is_given && engine != DEFAULT_ENGINE {
        remarks.push(Remark::Note(format!(
            "the numbers do not fit in 16 bits, so the engine {} was chosen. In this engine, a shape with \
             no filter has the mask {mask:#X}. To choose another engine, use --engine.",
            engine.name
        )));
    }
    if engine.groups == Groups::None && filters.iter().any(|filter| filter.group != 0) {
        remarks.push(Remark::Note(format!(
            "{} has no group index. The groups were read with Box2D's rule, and the masks now give the same pairs.",
            engine.name
        )));
    }
    let origin = Origin::Table { has_sensor_column: header.has(Column::Sensor) };
    Ok(Game {
        lost_lines: Vec::new(),
        engine,
        origin,
        probe: None,
        unfiltered: Filter { mask, ..engine.unfiltered },
        kinds,
        category_names: Default::default(),
    })
}

pub fn holds_index(engine: &Engine, rule: GroupRule, index: i32) -> bool {
    engine.has_group(rule) && i128::from(index).abs() <= engine.farthest_index(rule)
}

fn narrowest_engine(width: u32, filters: &[Filter]) -> &'static Engine {
    let holds = |engine: &&Engine| {
        let holds_group =
            |filter: &Filter| holds_index(engine, GroupRule::of_index(filter.group.into()), filter.group);
        engine.groups == Groups::Signed && engine.bits >= width && filters.iter().all(holds_group)
    };
    ENGINES.iter().filter(holds).min_by_key(|engine| engine.bits).unwrap_or(DEFAULT_ENGINE)
}
