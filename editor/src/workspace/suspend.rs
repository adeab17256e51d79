//! Carrying a workspace to the next build of the editor.

use serde::{Deserialize, Serialize};

use super::{GameWorkspace, Validation};
use crate::{
    DataOf, Tool, ToolState, Tools, ValuePath, documents::SuspendedDocuments, play::SuspendedPlay,
};

#[derive(Serialize, Deserialize)]
pub(crate) struct SuspendedWorkspace {
    documents: SuspendedDocuments,
    map: String,
    selection: Vec<ValuePath>,
    /// The names of the current tool and of the one to go back to.
    tools: [String; 2],
    tool_state: ToolState,
    clipboard: Option<String>,
    renames: super::renames::Pending,
    play: SuspendedPlay,
}

impl<T: Tools> GameWorkspace<T> {
    pub(super) fn suspended(&mut self) -> SuspendedWorkspace {
        let mut tool_state = ToolState::default();
        self.tools.save_state(&mut tool_state);
        SuspendedWorkspace {
            documents: self.state.documents.suspend(),
            map: self.state.map.clone(),
            selection: self.state.selection.items().to_vec(),
            tools: [self.state.tool, self.editing_tool].map(|tool| tool.name.to_owned()),
            tool_state,
            clipboard: self.clipboard.clone(),
            renames: self.renames.pending(),
            play: self.state.play.suspend(),
        }
    }

    pub(super) fn take_suspended(&mut self, suspended: SuspendedWorkspace) {
        let SuspendedWorkspace {
            documents,
            map,
            selection,
            tools,
            tool_state,
            clipboard,
            renames,
            play,
        } = suspended;
        let state = &mut self.state;
        state.documents = state.documents.restored::<DataOf<T>>(documents);
        state.validation = Validation::default();
        state.validation.revalidate(&state.documents);
        state.map = map;
        state.selection.set(selection);
        state.play.inherit(play);
        let named = |name: &String| {
            let mut all = Self::PALETTE.iter().chain([&Tool::PLAY]);
            all.find(|tool| tool.name == name).copied().unwrap_or(Self::PALETTE[0])
        };
        state.tool = named(&tools[0]);
        self.editing_tool = named(&tools[1]);
        self.tools.restore_state(&tool_state);
        self.clipboard = clipboard;
        self.renames = super::renames::Renames::with(renames);
        self.pruned = 0;
    }
}
