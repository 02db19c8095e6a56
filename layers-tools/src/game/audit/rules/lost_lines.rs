//! A part of the recording is missing, so the audit has not seen the whole game.

use layers_compiler::internal::Severity;

use crate::game::audit::{Code, Finding};
use crate::game::{Game, LostLines};

pub fn find(game: &Game) -> Vec<Finding> {
    let describe = |LostLines { location, message, help }: &LostLines| Finding {
        severity: Severity::Warning,
        can_be_accepted: false,
        ..Finding::new(Code::Unreadable, [location.clone()], message.clone(), help)
    };
    game.lost_lines.iter().map(describe).collect()
}
