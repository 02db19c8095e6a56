//! Changes one plain key of a layer, a group or a query.

use layers_compiler::internal::{Code, GroupRule};
use serde::{Deserialize, Serialize};

use super::declare::INSTANCES;
use super::lost_partners::drop_lost_partners;
use super::names::{NameKind, Named, key_of};
use super::proof::{Edited, Original, pairs_change_only_for, pairs_stay};
use super::remark::EditRemark;
use crate::error::Result;

/// With `None`, the key is deleted.
#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "key", content = "value", rename_all = "snake_case")]
pub enum Field {
    Bit(Option<u32>),
    PerTeam(bool),
    /// Whether a group's members always collide, rather than never.
    Always(bool),
    /// A fixed group that is given instances becomes a run-time group.
    Instances(Option<u32>),
    Index(Option<i64>),
    /// `own` or `others`.
    Team(Option<String>),
}

pub fn set_field(file: Original<'_>, name: &str, field: &Field) -> Result<Edited> {
    let kind = match field {
        Field::Bit(_) | Field::PerTeam(_) => NameKind::Layer,
        Field::Always(_) | Field::Instances(_) | Field::Index(_) => NameKind::Group,
        Field::Team(_) => NameKind::Query,
    };
    let (view, mut text, mut remarks) = (file.view, file.text(), Vec::new());
    let name = Named::declared(view, name, Some(kind))?.name;
    let key = key_of(&text, kind.table(), name);
    let path = |field| [kind.table(), &key, field];
    let number = |number: Option<i64>| number.map(|number| number.to_string());
    match field {
        Field::Bit(bit) => text.assign(&path("bit"), number(bit.map(i64::from)).as_deref()),
        Field::Index(index) => text.assign(&path("index"), number(*index).as_deref()),
        Field::Team(which) => text.assign(&path("team"), which.as_ref().map(|it| text.string(it)).as_deref()),
        Field::Instances(count) => {
            text.assign(&path("instances"), Some(&count.unwrap_or(INSTANCES).to_string()));
            text.assign(&path("members"), None);
        }
        Field::PerTeam(is_on) => {
            if *is_on && view.teams().is_empty() {
                let teams = ["red", "blue"];
                let entries = teams.map(|team| text.string(team)).join(", ");
                text.assign(&["teams"], Some(&format!("[{entries}]")));
                remarks.push(EditRemark::TeamsAdded(teams));
            }
            text.assign(&path("per_team"), is_on.then_some("true"));
            // Each copy needs its own bit, so the layer cannot keep its pin.
            text.assign(&path("bit"), None);
        }
        Field::Always(is_always) => {
            let rule = if *is_always { GroupRule::Always } else { GroupRule::Never };
            text.assign(&path("rule"), Some(&text.string(rule.word())));
            let index = text.find(&path("index")).and_then(|it| text.at(it.value_span).parse::<i64>().ok());
            let signed =
                index.map(|index| if *is_always { index.saturating_abs() } else { -index.saturating_abs() });
            text.assign(&path("index"), number(signed).as_deref());
        }
    }
    remarks.extend(drop_lost_partners(&mut text));
    let group = view.groups().into_iter().find(|group| kind == NameKind::Group && group.name == name);
    let edited = file.prove(&text, Code::WARNINGS, |new| match group {
        Some(group) => pairs_change_only_for(group.members, view, new),
        None if kind == NameKind::Query => pairs_stay(view, new, Some(name)),
        None => pairs_stay(view, new, None),
    })?;
    Ok(edited.with_remarks(remarks))
}
