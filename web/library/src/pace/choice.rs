//! The set of games that the player has chosen: whose, of which size, and how many.

use mines_formats::log::{Entry, Group};
use serde::Serialize;
use tsify::Tsify;

use crate::{capitalised, grouped};

const SPANS: [usize; 3] = [30, 100, 1000];
const USUAL_SPAN: usize = 100;
const OWN: &str = "own";
/// Before a replay's player, whose name may be anything.
const NAMED: &str = "replays:";

/// One choice to make. `name` is its word in the address.
#[derive(Serialize, Tsify)]
pub struct PaceFilter {
    name: &'static str,
    label: &'static str,
    /// Each value with its label.
    options: Vec<(String, String)>,
    value: String,
}

pub struct Chosen {
    pub filters: Vec<PaceFilter>,
    /// Among the lines, newest first.
    pub places: Vec<usize>,
    pub are_replays: bool,
}

struct Listed {
    place: usize,
    player: String,
    size: Group,
}

pub fn choose(lines: &[String], player: &str, size: &str, last: &str) -> Chosen {
    let mut games: Vec<_> = lines.iter().enumerate().filter_map(listed).collect();

    // Whoever played last comes first.
    let mut players = Vec::new();
    for Listed { player, .. } in &games {
        if players.iter().all(|(known, _)| known != player) {
            players.push((player.clone(), player_label(player)));
        }
    }
    let player = PaceFilter::new("player", "Player", players, player);
    games.retain(|game| game.player == player.value);

    let played =
        Group::each().filter(|&it| it == Group::ALL || games.iter().any(|game| game.size == it));
    let mut sizes: Vec<_> =
        played.map(|it| (it.to_string(), capitalised(&it.to_string()))).collect();
    if sizes.len() == 2 {
        sizes.pop();
    }
    let size = PaceFilter::new("size", "Size", sizes, size);
    games.retain(|game| [Group::ALL, game.size].map(Some).contains(&Group::named(&size.value)));

    let span = last.parse().ok().filter(|span| SPANS.contains(span)).unwrap_or(USUAL_SPAN);
    let spans = SPANS.into_iter().filter(|_| games.len() > SPANS[0]);
    let spans = spans.map(|span| (span.to_string(), format!("Last {}", grouped(span as u32))));
    let last = PaceFilter::new("last", "Games", spans.collect(), &span.to_string());

    Chosen {
        are_replays: player.value != OWN,
        filters: [player, size, last].into_iter().filter(|it| it.options.len() > 1).collect(),
        places: games.iter().take(span).map(|game| game.place).collect(),
    }
}

impl PaceFilter {
    fn new(
        name: &'static str,
        label: &'static str,
        options: Vec<(String, String)>,
        wanted: &str,
    ) -> Self {
        let chosen = options.iter().find(|(value, _)| value == wanted).or(options.first());
        let value = chosen.map(|(value, _)| value.clone()).unwrap_or_default();
        Self { name, label, options, value }
    }
}

/// `None` for a line that is no game with moves.
fn listed((place, line): (usize, &String)) -> Option<Listed> {
    let entry = Entry::parse(line).ok()?;
    let game = entry.game().filter(|game| game.has_moves())?;
    let player = game.replayed().map_or(OWN.into(), |it| format!("{NAMED}{}", it.player));
    Some(Listed { place, player, size: Group::of(game.figures.category.size) })
}

fn player_label(player: &str) -> String {
    match player.strip_prefix(NAMED) {
        None => "You, played here".into(),
        Some("") => "Replays with no name".into(),
        Some(name) => format!("Replays of {name}"),
    }
}
