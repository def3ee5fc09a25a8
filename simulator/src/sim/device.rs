//! The simulated handheld: the game with its screen and its flash. Dropping it switches it off.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use mines_core::app::{App, Input, Painter};
use mines_core::store::{CAPACITY, Health, Saved};

use super::screen::Screen;
use crate::formats::Document;
use crate::replays::Archive;
use crate::saves::{self, Flash, Keeper, Trouble};

/// How often a busy game is updated, as on the device, and how often an idle one.
const BUSY_TICK_MS: u64 = 10;
const IDLE_TICK_MS: u64 = 100;

/// More steps than erasing a bank and filling it take.
const REWRITING_STEPS: usize = 200;

pub struct Device {
    pub app: Box<App>,
    pub screen: Screen,
    pub now_ms: u64,
    painter: Painter,
    flash: Flash,
    /// Only the simulator that holds the saves has one.
    archive: Option<Archive>,
    signalled: Arc<AtomicBool>,
}

impl Device {
    /// Without a folder nothing is kept.
    pub fn new(seed: u64, folder: Option<&Path>) -> io::Result<Self> {
        let signalled = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&signalled))?;
        // What Windows sends when the console is closed.
        #[cfg(windows)]
        signal_hook::flag::register(signal_hook::consts::SIGBREAK, Arc::clone(&signalled))?;
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        let (mut flash, trouble) =
            folder.map_or_else(|| (Flash::new(&[], CAPACITY), None), saves::open);
        let mut app = Box::new(App::new(seed));
        app.load(&mut flash);
        // The device rewrites damaged or older saves a step at a time, behind its title. Here that
        // takes no time, and a short run must not leave damage to be reported again.
        for _ in 0..REWRITING_STEPS {
            app.persist(&mut flash);
        }
        match trouble {
            Some(Trouble::InUse) => {
                app.report(Health::Failed);
                app.tell("Another window is using the saves, so nothing played here will be kept.");
            }
            Some(Trouble::Storage(health)) => app.report(health),
            None => {}
        }
        let own_folder = folder.filter(|_| matches!(flash.backing, Keeper::File(_)));
        let archive = own_folder.map(|folder| Archive::open(folder, &Saved::read(&mut flash).0));
        Ok(Self {
            app,
            screen: Screen::new(),
            now_ms: 0,
            painter: Painter::default(),
            flash,
            archive,
            signalled,
        })
    }

    /// Takes one input, saves and draws. Says whether the screen changed.
    pub fn feed(&mut self, input: Input) -> bool {
        self.app.update(input, self.now_ms);
        self.app.persist(&mut self.flash);
        if let Keeper::File(file) = &mut self.flash.backing
            && !file.commit(&self.flash.bytes)
        {
            self.app.report(Health::Failed);
        }
        if let (Some(archive), Some(record)) = (&mut self.archive, self.app.last_game()) {
            archive.keep_if_new(record);
        }
        let Ok(changed) = self.app.paint(&mut self.painter, &mut self.screen);
        changed
    }

    /// Switches off, and says whether every write to the saves succeeded.
    pub fn switch_off(&mut self) -> bool {
        self.feed(Input::Power);
        let Keeper::File(file) = &mut self.flash.backing else { return true };
        file.catch_up(&self.flash.bytes);
        let has_failed = file.has_failed;
        self.flash.backing = Keeper::Nowhere;
        !has_failed
    }

    /// Only then may anything be written to the data folder.
    #[cfg(feature = "sdl")]
    pub fn holds_the_saves(&self) -> bool {
        self.archive.is_some()
    }

    pub fn tick_ms(&self) -> u64 {
        if self.app.is_busy() { BUSY_TICK_MS } else { IDLE_TICK_MS }
    }

    /// False once it is switched off, or the process has been asked to end.
    pub fn is_on(&self) -> bool {
        !self.app.is_off() && !self.signalled.load(Ordering::Relaxed)
    }

    /// Shows a replay, or goes into a board.
    pub fn open(&mut self, document: &Document) -> Result<()> {
        if document.replay.is_some() { self.watch(document) } else { self.play(document) }
    }

    pub fn play(&mut self, document: &Document) -> Result<()> {
        Ok(self.app.play_board(&document.layout, document.safe_start()?)?)
    }

    pub fn watch(&mut self, document: &Document) -> Result<()> {
        let replay = document
            .replay
            .as_ref()
            .context("this is a board with no moves to replay; play it with --board")?;
        let moves = replay
            .clicks
            .iter()
            .map(|&(time, action)| (time.clamp(0, u32::MAX.into()) as u32, action));
        self.app.watch(&document.layout, moves, replay.mismatch.is_none())?;
        if let Some(mismatch) = replay.mismatch {
            self.app.tell(&format!("The file {mismatch}. Its moves may be misread."));
        }
        Ok(())
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.switch_off();
    }
}
