//! The two files here were written by version 1, and are never changed.

mod following;

use mines_core::Heap;
use mines_core::activity::game::{Origin, Progress, Record, Setup};
use mines_core::activity::profile::Profile;
use mines_core::activity::settings::{Settings, ThemeName};
use mines_core::deal::{Deal, Grade};
use mines_core::rules::{Cell, Layout, Move, Shape, Size};
use mines_core::solver::Solver;
use mines_core::store::Ending;
use mines_core::teach::Lesson;

use super::*;
use crate::{Document, OFF_BOARD, Replay, set, tatham};

pub const EXPORT: &str = include_str!("version-1.jsonl");
pub const STATE: &str = include_str!("version-1-state.json");
const DATE: &str = "2026-03-14T09:26:53.589Z";

/// Moves such as `d00 f30`, a second apart, on 4x4 with mines at (3,0) and (2,3).
fn record(moves: &str, change: fn(&mut Setup<Heap>)) -> Record<Heap> {
    let mut setup = Setup::loaded(&tatham::read("4x4:u1002").unwrap().layout, None).unwrap();
    (setup.origin, setup.seed) = (Origin::Dealt(Deal::NoGuess), u64::MAX);
    setup.start = Some(Cell::new(0, 0));
    change(&mut setup);
    Record::of_moves(setup, (0..).step_by(1000).zip(moves.split(' ').map(action))).unwrap()
}

fn action(word: &str) -> Move {
    let &[kind, x, y] = word.as_bytes() else { panic!("{word}") };
    let cell = Cell::new((x - b'0').into(), (y - b'0').into());
    [Move::Dig, Move::Flag, Move::Chord]["dfc".find(char::from(kind)).unwrap()](cell)
}

const WIN: &str = "d00 f30 c21 d33";
const LOSS: &str = "d00 d30";

fn entry(key: &str, record: &Record<Heap>) -> Entry {
    Entry::of_game(key.into(), DATE, Game::of_record(record, &mut Solver::default()).unwrap())
}

fn stored() -> Vec<Entry> {
    EXPORT.lines().filter_map(|line| read_line(line).unwrap()).collect()
}

fn summary_of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Summary {
    let mut summary = Summary::default();
    for entry in entries {
        // As in the browser, it is stored after each entry.
        summary.add_line(entry.line());
        summary = Summary::decode(&summary.encode()).unwrap();
    }
    summary
}

fn attempt(lesson: Lesson, run: u8, drill: bool) -> Entry {
    let (size, tiles) = (Size::new(3, 2, 1).unwrap(), b"01 01F".to_vec());
    let attempt =
        Attempt { lesson, right: run > 0, helped: false, time_ms: 2500, drill, run, size, tiles };
    State::new(run.into(), Settings::default()).attempt(attempt, DATE)
}

fn replay() -> Document {
    let mut document = document(&record(LOSS, |_| {})).unwrap();
    let replay = document.replay.as_mut().unwrap();
    replay.clicks.insert(0, (-250, Move::Flag(OFF_BOARD)));
    *replay = Replay { player: "王 <b>".into(), conditions: Default::default(), ..replay.clone() };
    document
}

#[test]
fn version_1_opens_whole() {
    let entries = stored();
    let records: Vec<_> = entries[..4].iter().map(|it| it.game().unwrap().record()).collect();
    let numbered =
        |it: &mut Setup<Heap>| (it.origin, it.seed) = (Origin::Numbered(Deal::NoGuess), 7);
    let expected = [
        record(WIN, |it| it.grade = Some(Grade::Singles)),
        record(LOSS, |_| {}),
        record("d00 f30", numbered),
        record(WIN, |it| (it.practice, it.prelude) = (true, 1)),
    ];
    assert_eq!(records, expected.map(Some));
    let endings: Vec<_> = entries[..5].iter().map(|it| it.game().unwrap().figures.ending).collect();
    use Ending::{Forfeited, Mine, Won};
    assert_eq!(endings, [Won, Mine, Forfeited, Won, Mine]);
    assert_eq!(entries[4].game().unwrap().document(), Some(replay()));
    assert_eq!(entries[5].kind(), attempt(Lesson::OneTwo, 2, false).kind());
    assert_eq!(entries[6].game().unwrap().source, Source::Handheld);
    assert!(matches!(entries[7].kind(), Kind::Lessons(runs) if runs.mastered().count() > 0));

    let (mut state, mut profile) = (State::new(0, Settings::default()), Profile::new(0));
    state.decode(STATE).unwrap();
    state.restore(&summary_of(&entries), &mut profile);
    let Settings { theme, hold_ms, grade, .. } = *profile.settings();
    assert_eq!((theme, hold_ms, grade), (ThemeName::Dark, 250, Some(Grade::Pairs)));
    assert!(state.welcomed && !state.follows_system_theme);
    assert_eq!(profile.record_in_hand(), Some(&record("d00 f30", |_| {})));
    assert!(profile.mastery().run(Lesson::OneTwo) >= 2);
}

#[test]
fn what_is_written_reads_back() {
    let shape = Shape::new(100, 100).unwrap();
    let layout = Layout::<Heap>::new(shape, shape.cells().step_by(7)).unwrap();
    let moves = (0..).step_by(70_000).zip(shape.cells().step_by(7).map(Move::Flag));
    let progress = Progress { assisted: true, flag_mode: true, ..Progress::default() };
    let large = Record::from_parts(Setup::loaded(&layout, None).unwrap(), progress, moves).unwrap();
    assert_eq!(
        Entry::parse(entry("k", &large).line()).unwrap().game().unwrap().record(),
        Some(large)
    );
    for Entry { line, key, date, kind } in stored() {
        let name = line.split('"').nth(3).unwrap();
        assert_eq!(
            Entry::parse(Entry::new(name, key, &date, kind.clone()).line()).unwrap().kind,
            kind
        );
    }
}

#[test]
fn what_a_later_version_adds_is_kept() {
    let won = EXPORT.lines().nth(1).unwrap();
    let kind = |from, to| {
        let line = won.replacen(from, to, 1);
        let entry = Entry::parse(&line).unwrap();
        assert!(entry.line() == line && line != won);
        entry.kind
    };
    assert_eq!(kind("{", r#"{"pointer":[[0,1.50]], "#), stored()[0].kind);
    assert_eq!(kind(r#""dig",0,0"#, r#""dig",0,0,"left""#), stored()[0].kind);
    assert_eq!(kind("no-guess", "one-guess"), Kind::NewerGame);
    assert_eq!(kind(r#""version":1"#, r#""version":2"#), Kind::NewerGame);
    assert_eq!(kind(r#""game""#, r#""storm""#), Kind::Newer);

    let mut state = State::new(0, Settings::default());
    let later =
        STATE.trim().replacen('{', r#"{"daily":7,"#, 1).replace("\"sound", "\"live\":1,\"sound");
    state.decode(&later).unwrap();
    assert_eq!(state.encode(), later);
    let newer = STATE.replace(r#""version":1"#, r#""version":2"#);
    assert_eq!((state.decode(&newer), state.encode()), (Err(Unreadable::Newer), later));
}

#[test]
fn damage_is_named() {
    let won = EXPORT.lines().nth(1).unwrap();
    for (from, to, cause) in [
        ("]]}", "]", "it is cut off"),
        ("\"key\":", "\"key\";", "it is not JSON from character 21"),
        ("\"won\"", "\"../x\"", "its 'key' is missing or wrong"),
        ("T09:26", " at 09:26", "its 'date' is missing or wrong"),
        ("4x4n2", "4x4n3", "its 'size' is missing or wrong"),
        ("u1002", "u100", "its 'id' is missing or wrong"),
        ("\"dig\",3,3", "\"dig\",3,4", "its 'moves' is missing or wrong"),
        ("[1000,", "[9000,", "its 'moves' is missing or wrong"),
    ] {
        assert_eq!(
            Entry::parse(&won.replacen(from, to, 1)),
            Err(Unreadable::Damaged(cause.into()))
        );
    }
    assert!(Entry::parse(&won.replace("T09:26:53.589Z", " 09:26:53+05:30")).is_ok());
}

#[test]
fn only_the_players_own_first_tries_count() {
    let summary = summary_of(&stored()[..6]);
    let all = summary.trend(Group::ALL);
    assert_eq!((all.games, &all.wins[..], &all.times_ms[..]), (3, &[1][..], &[3000][..]));
    assert_eq!(all.causes, [1, 0, 0, 0, 0, 1, 0]);
    assert_eq!((summary.practice, summary.replays, summary.attempts), (1, 1, 1));
    let rows = summary.tallies.rows().iter();
    let results = rows.map(|row| (row.grade, row.wins, row.losses, summary.fastest_key(row)));
    let expected = [(Some(Grade::Singles), 1, 0, Some("won")), (None, 1, 2, None)];
    assert_eq!(results.collect::<Vec<_>>(), expected);
}

#[test]
fn a_summary_stays_small_however_long_the_log() {
    let games = [entry("a", &record(WIN, |_| {})), entry("b", &record(LOSS, |_| {}))];
    let mut summary = Summary::default();
    (0..10_000).for_each(|count| summary.add(&games[usize::from(count % 4 == 3)]));
    let (all, row) = (summary.trend(Group::ALL), summary.tallies.rows()[0]);
    assert_eq!((all.span, all.wins.len(), all.wins[0]), (640, 16, 480));
    assert_eq!((row.wins, row.losses, row.streak, row.best_streak), (7500, 2500, 0, 3));
    assert!(summary.encode().len() < 2500);
}

#[test]
fn the_drill_is_no_lessons_run_and_mastery_lasts() {
    let runs = [(2, false), (0, true), (5, false), (0, false)];
    let attempts = runs.map(|(run, drill)| attempt(Lesson::Holes, run, drill));
    let after = |count| summary_of(&attempts[..count]).mastery.run(Lesson::Holes);
    assert_eq!([1, 2, 3, 4].map(after), [2, 2, 5, 5]);
}

#[test]
fn the_same_game_has_the_same_key_at_every_import() {
    let again = entry_of_replay(&replay(), "other.evf", "", &mut Solver::default()).unwrap();
    assert_eq!(again.key(), stored()[4].key());

    let card = include_bytes!("../../../../core/tests/released_saves/567ab57/MINES.SAV");
    let saved = mines_core::sd::read_file(card).0;
    let entries = entries_of_handheld(&saved, || "2030-01-01T00:00:00Z".into());
    assert_eq!(entries[0].key(), stored()[6].key());
    assert_eq!(entries[saved.history().len()].key(), stored()[7].key());
    let summary = summary_of(&entries);
    assert_eq!(summary.trend(Group::ALL).games as usize, saved.history().len());
    assert_eq!(summary.mastery, *saved.mastery());
}

#[test]
fn an_export_is_a_set_of_the_games_that_have_moves() {
    let joined = format!("\u{FEFF}{EXPORT}{{\"type\":\n{}", HEADER.replace('1', "2"));
    let members = set::read(joined.as_bytes(), String::from_utf8_lossy);
    let read: Vec<_> = members
        .map(|member| match member.document {
            Ok(it) => format!("{}: {} clicks", member.name, it.replay.unwrap().clicks.len()),
            Err(error) => format!("{}: {error}", member.name),
        })
        .collect();
    let expected = [
        "line 2: 4 clicks",
        "line 3: 2 clicks",
        "line 4: 2 clicks",
        "line 5: 4 clicks",
        "line 6: 3 clicks",
        "line 10: it is cut off",
        "line 11: it is from a newer version of this game; update to read it",
    ];
    assert_eq!(read, expected);
}

/// A changed byte mostly breaks the JSON. These stay JSON, and so reach what lies behind it.
#[test]
fn no_value_in_any_field_makes_a_reader_panic() {
    let values = r#"null true 0 3 -1 4000000000 4294967295 "" "loaded" "classic" "1x1n1" [] [3,0]
        "4294967295x1n0" [[0,"chord",0,0]] [[5,"flag",0,0],[9,"dig",3,0],[10,"dig",0,0]]
        [[-4000000000,"flag",1,1],[4000000000,"dig",0,0]]"#;
    for line in EXPORT.lines().chain([STATE]) {
        let whole: serde_json::Value = line.parse().unwrap();
        let inner = if whole["game"].is_object() { "/game" } else { "" };
        for name in whole.pointer(inner).unwrap().as_object().unwrap().keys() {
            for value in values.split_whitespace() {
                let mut changed = whole.clone();
                changed.pointer_mut(inner).unwrap()[name] = value.parse().unwrap();
                crate::fuzzing::check("log", format!("{HEADER}\n{changed}").as_bytes());
            }
        }
    }
}
