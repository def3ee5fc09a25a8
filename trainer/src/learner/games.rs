//! Which games feed the trainer: the player's newest, and the replays that they say are theirs.

use std::collections::BTreeMap;

use mines_formats::text::printable;
use serde::{Deserialize, Serialize};

use super::lines::{self, Head};
use super::{Learner, Stamp, counted};

/// Of the player's own games, and again of their replays.
const STUDIED: usize = 100;
const REPLAYS_KEPT: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Games {
    /// Keys and times, oldest first.
    own: Vec<(String, i64)>,
    /// Those dated after the present are apart, so that they cannot crowd out what is played now.
    ahead: Vec<(String, i64)>,
    /// With the player's name.
    replays: Vec<(String, i64, String)>,
    claimed: BTreeMap<String, bool>,
    pub wins: u32,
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

fn push<T>(list: &mut Vec<T>, item: T, most: usize) {
    list.push(item);
    list.drain(..list.len().saturating_sub(most));
}

impl Games {
    /// Practice tells nothing, since the player has seen where the mines are.
    pub fn add(&mut self, game: Head, time: i64, now: i64) {
        if game.practice == Some(true) {
            return;
        }
        if game.source == "replay" {
            let player = printable(&game.player.unwrap_or_default());
            return push(&mut self.replays, (game.key, time, player), REPLAYS_KEPT);
        }
        self.wins += u32::from(game.outcome == "won");
        if game.source == "browser" {
            let list = if time > now { &mut self.ahead } else { &mut self.own };
            push(list, (game.key, time), STUDIED);
        }
    }

    pub fn claim(&mut self, games: Vec<String>, mine: bool) {
        self.claimed.extend(games.into_iter().map(|key| (key, mine)));
    }

    pub fn has_claimed_any(&self) -> bool {
        self.claimed.values().any(|&mine| mine)
    }

    /// Keys and times, newest first.
    pub fn studied(&self) -> Vec<(&str, i64)> {
        let own = self.own.iter().chain(&self.ahead).map(|(key, time)| (&**key, *time));
        let is_mine = |key: &String| self.claimed.get(key) == Some(&true);
        let replays = self.replays.iter().rev().filter(|(key, ..)| is_mine(key)).take(STUDIED);
        let mut games: Vec<_> = own.chain(replays.map(|(key, time, _)| (&**key, *time))).collect();
        games.sort_by_key(|&(key, time)| std::cmp::Reverse((time, key)));
        games
    }

    /// One for each name, with the most replays first.
    pub fn claims(&self) -> Vec<Claim> {
        let mut players = BTreeMap::<&str, Vec<Option<bool>>>::new();
        for (key, _, player) in &self.replays {
            players.entry(player).or_default().push(self.claimed.get(key).copied());
        }
        let mut players: Vec<_> = players.into_iter().collect();
        players.sort_by_key(|(_, answers)| std::cmp::Reverse(answers.len()));
        players.iter().map(|(player, answers)| claim(player, answers)).collect()
    }
}

fn claim(player: &str, answers: &[Option<bool>]) -> Claim {
    let whose = if player.is_empty() { "without a name".into() } else { format!("by {player}") };
    let text = match answers.len() {
        1 => format!("Is the replay {whose} yours? If so, Train learns from it too."),
        count => {
            let replays = counted(count, "replay");
            format!("Are the {replays} {whose} yours? If so, Train learns from them too.")
        }
    };
    let is_mine = answers.iter().copied().collect::<Option<Vec<_>>>().and_then(|mut all| all.pop());
    Claim { player: player.into(), text, is_mine }
}

impl Learner {
    /// The line that says whether the replays with this name, as imported so far, are the player's.
    pub fn claim_line(&self, player: &str, mine: bool, stamp: Stamp) -> String {
        let theirs = self.games.replays.iter().filter(|(.., name)| name == player);
        lines::claim_line(&theirs.map(|(key, ..)| &**key).collect::<Vec<_>>(), mine, stamp)
    }
}
