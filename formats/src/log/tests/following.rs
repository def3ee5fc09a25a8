//! The state beside a profile that is being played.

use mines_core::activity::{Context, Pick, Play, PlayAction};

use super::*;

/// A tab, whose state and log go through their text as in the browser.
struct Tab {
    profile: Profile<Heap>,
    state: State,
    log: Vec<Entry>,
    seed: u64,
}

impl Tab {
    fn new(seed: u64) -> Self {
        let state = State::new(seed << 32, Settings::default());
        Self { profile: Profile::new(seed), state, log: Vec::new(), seed }
    }

    fn reopened(&self) -> Self {
        let mut tab = Self { log: self.log.clone(), ..Self::new(self.seed + 1) };
        tab.state.decode(&self.state.encode()).unwrap();
        tab.state.restore(&summary_of(&tab.log), &mut tab.profile);
        tab
    }

    /// Words such as `new d31 back retry reload`, on the board of [`record`].
    fn run(mut self, script: &str) -> Self {
        for word in script.split(' ') {
            if word == "reload" {
                self = self.reopened();
            }
            let (mut play, mut solver) = (Play::new(&self.profile), Solver::default());
            let cx = &mut Context::new(&mut self.profile, &mut solver);
            match word {
                "new" => {
                    let board = tatham::read("4x4:0,0,u1002").unwrap();
                    cx.begin(Setup::loaded(&board.layout, board.start).unwrap())
                }
                "back" => play.act(PlayAction::TakeBack, cx),
                "retry" => play.act(PlayAction::Retry, cx),
                "reload" => Ok(()),
                _ => play.act(PlayAction::Pick(Pick::Move(action(word))), cx),
            }
            .unwrap();
            let entries = self.state.follow(&self.profile, &mut solver, DATE);
            self.log.extend(entries.iter().map(|entry| Entry::parse(entry.line()).unwrap()));
        }
        self
    }
}

#[track_caller]
fn check(script: &str, expected: &[&str]) {
    // A reload after every step must change nothing, but for a new game that has had no dig.
    let with_reloads = script.replace(' ', " reload ").replace("new reload", "new");
    for script in [script, &with_reloads] {
        let Tab { log, state, .. } = Tab::new(0).run(script);
        let games = log.iter().map(|entry| entry.game().unwrap());
        let name =
            |game: &Game| if game.is_practice() { "practice" } else { game.figures.ending.name() };
        assert_eq!(games.map(name).collect::<Vec<_>>(), expected, "{script}");
        let keys: std::collections::HashSet<_> = log.iter().map(Entry::key).collect();
        assert_eq!(keys.len(), log.len());
        assert!(state.last_key().is_none_or(|key| key == log.last().unwrap().key()));
    }
}

#[test]
fn each_game_that_ends_makes_one_entry() {
    check("new d31 d32 d33", &["won"]);
    check("new d30 new d30", &["mine", "mine"]);
    check("new f30 new new d31", &[]);
    check("new d31 new d31", &["forfeited"]);
    check("new d31 new d30", &["forfeited", "mine"]);
    check("new d30 back d31 d32 d33", &["mine", "practice"]);
    check("new d30 retry d31 new d30", &["mine", "mine"]);
}

#[test]
fn two_tabs_give_one_game_one_key() {
    let one = Tab::new(0).run("new d31");
    let other = one.reopened().run("d30");
    assert_eq!(one.run("d32 d33").log[0].key(), other.log[0].key());
}
