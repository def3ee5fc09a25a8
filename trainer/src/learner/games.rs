//! Which games feed the trainer: the player's newest, and the replays that they say are theirs.

use std::collections::{BTreeMap, BTreeSet};

use mines_formats::text::printable;
use serde::{Deserialize, Serialize};

use super::lines::{self, Head};
use super::{Learner, Stamp, fingerprint};

/// Of the player's own games, and again of their replays.
const STUDIED: usize = 100;
const REPLAYS_KEPT: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Games {
    /// Oldest first.
    own: Vec<Played>,
    /// Those dated after the present are apart, so that they cannot crowd out what is played now.
    ahead: Vec<Played>,
    /// With the player's name.
    replays: Vec<(Played, String)>,
    /// The last word on each, with its turn.
    claimed: BTreeMap<String, (u32, bool)>,
    pub wins: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Played {
    key: String,
    time: i64,
    board: u64,
    /// Of its board and how far it came. A game shares it with its saved replay.
    likeness: u64,
}

/// The question whether some imported replays are the player's own.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Claim {
    /// The name in the files. It may be empty.
    pub player: String,
    /// The question.
    pub text: String,
    /// The answer, if all of them have one.
    pub is_mine: Option<bool>,
}

impl Played {
    fn of(game: &Head, time: i64) -> Self {
        // Not every format of replay keeps the start cell, which is between the size and the mines.
        let id = game.id.as_ref().unwrap_or(&game.key);
        let (size, mines) = (id.split(':').next(), id.rsplit([':', ',']).next());
        let board = fingerprint(&format!("{size:?} {mines:?}"));
        let likeness = board ^ fingerprint(&format!("{:?}", game.solved_3bv));
        Self { key: game.key.clone(), time, board, likeness }
    }
}

impl Games {
    /// Practice tells nothing, since the player has seen where the mines are. Nor does a board that
    /// is opened again by its link.
    pub fn add(&mut self, game: Head, time: i64, now: i64) {
        if game.practice == Some(true) {
            return;
        }
        let played = Played::of(&game, time);
        if game.source == "replay" {
            return self.add_replay(played, printable(&game.player.unwrap_or_default()));
        }
        if self.own.iter().chain(&self.ahead).any(|earlier| earlier.board == played.board) {
            return;
        }
        self.wins += u32::from(game.outcome == "won");
        if game.source == "browser" {
            let list = if time > now { &mut self.ahead } else { &mut self.own };
            list.push(played);
            list.drain(..list.len().saturating_sub(STUDIED));
        }
    }

    /// The oldest makes room, of those that are not studied.
    fn add_replay(&mut self, played: Played, player: String) {
        self.replays.push((played, player));
        if self.replays.len() > REPLAYS_KEPT {
            let has_spare = || self.own_replays().nth(STUDIED).is_some();
            let can_go = |(it, _): &(Played, _)| self.is_mine(it) != Some(true);
            let oldest = self.replays.iter().position(can_go).filter(|&at| at == 0 || !has_spare());
            self.replays.remove(oldest.unwrap_or(0));
        }
    }

    pub fn claim(&mut self, games: Vec<String>, mine: bool, turn: u32) {
        for key in games {
            let last = self.claimed.entry(key).or_default();
            if turn >= last.0 {
                *last = (turn, mine);
            }
        }
    }

    fn is_mine(&self, replay: &Played) -> Option<bool> {
        self.claimed.get(&replay.key).map(|&(_, mine)| mine)
    }

    /// Oldest first.
    fn own_replays(&self) -> impl Iterator<Item = &Played> {
        self.replays.iter().map(|(it, _)| it).filter(|it| self.is_mine(it) == Some(true))
    }

    pub fn has_claimed_any(&self) -> bool {
        self.own_replays().next().is_some()
    }

    /// Keys and times, newest first. A replay of a game that is among them is left out.
    pub fn studied(&self) -> Vec<(&str, i64)> {
        let own = self.own.iter().chain(&self.ahead);
        let mut seen: BTreeSet<_> = own.clone().map(|it| it.likeness).collect();
        let replays: Vec<_> = self.own_replays().filter(|it| seen.insert(it.likeness)).collect();
        let games = own.chain(replays.into_iter().rev().take(STUDIED));
        let mut games: Vec<_> = games.map(|it| (&*it.key, it.time)).collect();
        games.sort_by_key(|&(key, time)| std::cmp::Reverse((time, key)));
        games
    }

    /// One for each name, with the most replays first.
    pub fn claims(&self) -> Vec<Claim> {
        let mut players = BTreeMap::<&str, Vec<Option<bool>>>::new();
        for (replay, player) in &self.replays {
            players.entry(player).or_default().push(self.is_mine(replay));
        }
        let mut players: Vec<_> = players.into_iter().collect();
        players.sort_by_key(|(_, answers)| std::cmp::Reverse(answers.len()));
        players.iter().map(|(player, answers)| claim(player, answers)).collect()
    }
}

fn claim(player: &str, answers: &[Option<bool>]) -> Claim {
    let (count, whose) = (answers.len(), if player.is_empty() { "no player" } else { player });
    let text = match count {
        1 => format!("1 replay names {whose}. Is it yours? If so, Train learns from it too."),
        _ => format!(
            "{count} replays name {whose}. Are they yours? If so, Train learns from them too."
        ),
    };
    let is_mine = answers.iter().copied().collect::<Option<Vec<_>>>().and_then(|mut all| all.pop());
    Claim { player: player.into(), text, is_mine }
}

impl Learner {
    /// The line that says whether the replays with this name, as imported so far, are the player's.
    pub fn claim_line(&self, player: &str, mine: bool, stamp: Stamp) -> String {
        let theirs = self.games.replays.iter().filter(|(_, name)| name == player);
        let keys: Vec<_> = theirs.map(|(it, _)| &*it.key).collect();
        let turns = keys.iter().filter_map(|&key| self.games.claimed.get(key));
        let turn = turns.map(|(turn, _)| turn.saturating_add(1)).max().unwrap_or(0);
        lines::claim_line(&keys, mine, turn, stamp)
    }
}
