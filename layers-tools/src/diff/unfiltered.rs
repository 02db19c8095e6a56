//! What a shape with no filter meets. No rule of a layer file has to change for that to change.

use layers_compiler::internal::{Draft, View};

use super::changes::Change;
use super::entry::ItemType;
use super::rename::{Rename, new_name};

/// The key of this change.
pub const PARTNERS: &str = "unfilteredMeets";

/// `None` if such a shape meets the same of the layers and states that both files have, or if both files say
/// that the game has no such shape.
pub fn change(old: Draft<'_>, new: Draft<'_>, renames: &[Rename]) -> Option<Change<Vec<String>>> {
    if old.filters_every_shape() && new.filters_every_shape() {
        return None;
    }
    let (old, new) = (old.numbered()?, new.numbered()?);
    let (mut before, mut after, mut differs) = (Vec::new(), Vec::new(), false);
    let now = new.filters();
    for was in old.filters() {
        let name =
            new_name(renames, if was.is_state() { ItemType::State } else { ItemType::Layer }, was.name);
        let Some(is) = now.iter().find(|filter| filter.name == name) else { continue };
        let meets = |view: View<'_>, numbers| {
            let engine = view.engine();
            let of_a_static_body = engine.unfiltered_static.unwrap_or(engine.unfiltered);
            [engine.unfiltered, of_a_static_body].map(|unfiltered| engine.collides(unfiltered, numbers))
        };
        let (met, meets) = (meets(old, was.numbers), meets(new, is.numbers));
        differs |= met != meets;
        // Of Bullet's two default filters, the lists show one that differs.
        let shown = usize::from(met[0] == meets[0] && met[1] != meets[1]);
        if met[shown] {
            before.push(name.to_owned());
        }
        if meets[shown] {
            after.push(name.to_owned());
        }
    }
    if !differs {
        return None;
    }
    Some(Change { kind: ItemType::File, name: String::new(), field: PARTNERS, old: before, new: after })
}
