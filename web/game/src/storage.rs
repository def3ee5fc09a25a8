//! What `web/src/storage` needs to know of the texts that it keeps.

use mines_core::activity::settings::Settings;
use mines_formats::log::{Entry, Game, State, Summary, Unreadable};
use wasm_bindgen::prelude::wasm_bindgen;

/// What the database indexes an entry by.
#[wasm_bindgen(getter_with_clone)]
pub struct EntryLabel {
    /// The entry's key.
    #[wasm_bindgen(readonly)]
    pub key: String,
    /// In RFC 3339.
    #[wasm_bindgen(readonly)]
    pub date: String,
    /// The lists of Games that show it.
    #[wasm_bindgen(readonly)]
    pub lists: Vec<String>,
}

/// Nothing for a damaged line.
#[wasm_bindgen(js_name = labelOf)]
pub fn label_of(line: &str) -> Option<EntryLabel> {
    let entry = Entry::parse(line).ok()?;
    Some(EntryLabel { key: entry.key().into(), date: entry.date().into(), lists: lists(&entry) })
}

fn lists(entry: &Entry) -> Vec<String> {
    entry.game().map(Game::lists).unwrap_or_default()
}

/// A summary that is being added to.
#[wasm_bindgen]
#[derive(Default)]
pub struct Summing(Summary);

#[wasm_bindgen]
impl Summing {
    /// That of an empty log.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Nothing if the text is damaged, or of another edition.
    pub fn decode(text: &str) -> Option<Self> {
        Summary::decode(text).map(Self)
    }

    /// Takes in a line, sound or not, and gives the lists that show it.
    pub fn add(&mut self, line: &str) -> Vec<String> {
        let Ok(entry) = Entry::parse(line) else {
            self.0.damaged += 1;
            return Vec::new();
        };
        self.0.add(&entry);
        lists(&entry)
    }

    /// The text to store.
    pub fn encode(&self) -> String {
        self.0.encode()
    }
}

/// Why not all is being stored as usual.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Trouble {
    /// The database cannot be opened or written.
    Refused,
    /// The browser has no more room for this site.
    Full,
    /// The database itself is of a later version.
    NewerDatabase,
    /// The state is of a later version.
    NewerState,
    /// The state cannot be read.
    DamagedState,
}

/// Nothing if the state can be used.
#[wasm_bindgen(js_name = checkState)]
pub fn check_state(text: &str) -> Option<Trouble> {
    State::new(0, Settings::default()).decode(text).err().map(|error| match error {
        Unreadable::Damaged(_) => Trouble::DamagedState,
        Unreadable::Newer => Trouble::NewerState,
    })
}

/// What to tell the player.
#[wasm_bindgen(js_name = troubleText)]
pub fn trouble_text(trouble: Trouble) -> String {
    let text = match trouble {
        Trouble::Refused => {
            "This browser refuses storage, so new games last only until this tab closes. \
             Export in Games keeps them."
        }
        Trouble::Full => {
            "This browser's storage is full, so new games last only until this tab closes. \
             Free some space, or keep them with Export in Games."
        }
        Trouble::NewerDatabase => {
            "Your games were saved by a newer version, and are safe. Reload while online to \
             update. Until then, new games last only until this tab closes."
        }
        Trouble::NewerState => {
            "Your settings and last game were saved by a newer version, and are left as they are. \
             Reload while online to update. Finished games are still saved."
        }
        Trouble::DamagedState => {
            "Your settings and last game were damaged, and have been set aside. \
             Your finished games are kept."
        }
    };
    text.into()
}
