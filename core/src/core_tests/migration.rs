//! Saves of earlier and later releases.

use std::vec::Vec;

use super::play::easy;
use super::rig::Rig;
use super::saves::assert_stored_whole;
use super::{Flash, at, flash};
use crate::activity::game::{Origin, Progress};
use crate::activity::history::Ending;
use crate::activity::settings::ThemeName;
use crate::activity::stats::NO_TIME;
use crate::handheld::app::{App, Input};
use crate::handheld::store::{CAPACITY, Health, Saved};
use crate::logic::deal::{Deal, Grade};
use crate::logic::rules::{Move, Size};
use crate::logic::teach::Lesson;

// Each was written by a release, and lacks its trailing erased bytes. None may ever be renewed.
pub const VERSION_1: &[u8] = include_bytes!("version-1.bin");
/// By commit 387539e: loaded boards, more custom sizes than rows, and two different games.
pub const VERSION_1_FULL: &[u8] = include_bytes!("version-1-full.bin");
/// A mastered lesson, a graded game, a history, and a zoomed game in hand.
pub const VERSION_2: &[u8] = include_bytes!("version-2.bin");

#[test]
fn a_version_1_save_opens_whole() {
    let mut rig = Rig::on(flash(VERSION_1));
    let saved = rig.stored();
    assert_eq!(rig.health, Health::Sound);
    let settings = saved.profile.kept.settings;
    assert_eq!(
        (
            settings.deal,
            settings.show_mines,
            settings.hold_ms,
            settings.sound,
            settings.theme,
            settings.custom
        ),
        (Deal::SafeStart, false, 250, false, ThemeName::Dark, Size::preset(13, 11, 25))
    );
    assert_eq!(
        saved.calibration.unwrap().readings().map(|reading| reading.raw().x),
        [387, 3714, 349]
    );
    let rows: Vec<_> = saved
        .tallies()
        .iter()
        .map(|t| (t.size, t.deal, [t.wins, t.losses, t.streak, t.best_streak, t.speed], t.times))
        .collect();
    let lost_once = |size, deal| (Some(size), Some(deal), [0, 1, 0, 0, 0], [NO_TIME; 3]);
    let easy = (Some(Size::EASY), Some(Deal::NoGuess), [2, 0, 2, 2, 5000], [3000, 4600, NO_TIME]);
    assert_eq!(
        rows,
        [easy, lost_once(Size::HARD, Deal::NoGuess), lost_once(settings.custom, Deal::SafeStart)]
    );
    let last = saved.last_game().unwrap();
    assert_eq!(
        (last.size(), last.setup.origin, last.setup.seed),
        (Size::HARD, Origin::Numbered(Deal::NoGuess), 3)
    );
    assert!(last.moves().eq([
        (0, Move::Dig(at(8, 3))),
        (700, Move::Flag(at(2, 0))),
        (800, Move::Dig(at(4, 0)))
    ]));
    assert_eq!(last.setup.mines.as_ref().unwrap().words()[..3], [278_280_244, 683_671_584, 16_392]);
    let hand = saved.profile.kept.in_hand.unwrap().record;
    assert_eq!(
        hand.progress,
        Progress { elapsed_ms: 3300, clicks: 6, started: true, assisted: true, flag_mode: true }
    );
    rig.press("Continue");
    assert_eq!(rig.rows(), "....... .21122. .20001. .20001. .22322. .3FFF2. .......");
}

#[test]
fn a_full_version_1_save_opens_whole() {
    let mut rig = Rig::on(flash(VERSION_1_FULL));
    assert_eq!(rig.flash.bytes[CAPACITY / 2..][..8], *b"MINE\x02\0\0\0", "it has migrated");
    let saved = rig.stored();
    let settings = saved.profile.kept.settings;
    assert_eq!(
        (settings.theme, settings.hold_ms, settings.deal),
        (ThemeName::ColourSafe, 700, Deal::NoGuess)
    );
    let results = |size, deal| {
        let tally = saved.profile.kept.stats.get(size, deal);
        (tally.wins, tally.losses)
    };
    let loaded = Size::preset(4, 4, 2);
    assert_eq!((results(Some(loaded), None), results(None, None)), ((0, 1), (1, 1)));
    assert_eq!(results(Some(Size::preset(12, 12, 33)), Some(Deal::Classic)), (0, 1));
    assert_eq!(saved.tallies().len(), 40);
    assert_eq!(saved.tallies().iter().map(|row| row.wins + row.losses).sum::<u32>(), 47);
    let last = saved.last_game().unwrap();
    assert_eq!((last.size(), last.setup.origin), (loaded, Origin::Loaded));
    assert!(last.moves().eq([
        (0, Move::Dig(at(0, 0))),
        (0, Move::Flag(at(2, 3))),
        (0, Move::Dig(at(3, 1))),
        (2200, Move::Dig(at(3, 0)))
    ]));
    rig.press("Continue");
    rig.assert_says("98|1:24");
    assert!(rig.rows().starts_with('F') && rig.rows().contains(" .........1012................. "));
}

#[test]
fn a_version_2_save_opens_whole() {
    let mut rig = Rig::on(flash(VERSION_2));
    let saved = rig.stored();
    assert_eq!(rig.health, Health::Sound);
    let settings = saved.profile.kept.settings;
    assert_eq!(
        (settings.theme, settings.grade, settings.zoom, settings.number_flags_mines),
        (ThemeName::Dark, Some(Grade::Pairs), true, true)
    );
    assert!(saved.profile.kept.mastery.mastered().eq([Lesson::OneTwo]));
    let rows = saved.tallies().iter().chain(saved.graded_tallies());
    let rows = rows.map(|row| (row.size, row.grade, row.wins, row.losses));
    let lost_on_hard = |grade| (Some(Size::HARD), grade, 0, 1);
    assert!(rows.eq([
        (Some(Size::EASY), None, 1, 0),
        lost_on_hard(None),
        lost_on_hard(settings.grade)
    ]));
    let games = saved.history().iter();
    assert!(games.map(|game| (game.ending, game.lesson, game.time_ms, game.bbbv)).eq([
        (Ending::Won, None, 4950, 18),
        (Ending::NeedlessGuess, Some(Lesson::Reduction), 3050, 23)
    ]));
    rig.press("Continue");
    rig.assert_says("99|0:06");
    assert!(rig.rows().starts_with("..101......................... ..202"));
}

#[test]
fn a_cut_at_any_word_of_a_migration_leaves_one_version_or_the_other() {
    for fixture in [VERSION_1, VERSION_1_FULL] {
        let expected = Saved::read(&mut flash(fixture));
        let boot = |flash: &mut Flash| {
            let mut app = App::new(1);
            app.load(flash);
            while app.is_busy() {
                app.update(Input::Tick, 10);
                app.persist(flash);
            }
        };
        for words in 0.. {
            let mut cut = flash(fixture);
            cut.backing.cut_after = Some(words);
            boot(&mut cut);
            let mut found = flash(&cut.bytes);
            assert!(Saved::read(&mut found) == expected, "cut at word {words}");
            if words % 16 == 0 || !cut.backing.is_cut {
                boot(&mut found);
                assert!(Saved::read(&mut found) == expected, "booted after a cut at word {words}");
                assert_eq!(found.bytes[CAPACITY / 2 + 4], 2);
            }
            if !cut.backing.is_cut {
                assert!(words > 100);
                break;
            }
        }
    }
}

/// The saves of one Easy win, and after them an entry with these words.
fn with_entry(payload: &[u32]) -> Flash {
    let mut rig = easy();
    rig.win();
    let bytes: Vec<_> = payload.iter().flat_map(|word| word.to_le_bytes()).collect();
    let length = payload.len() as u32;
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes);
    let entry =
        [&(length | !length << 16).to_le_bytes()[..], &bytes, &checksum.to_le_bytes(), b"SEAL"];
    let end = rig.flash.bytes.iter().rposition(|&byte| byte != 0xFF).unwrap() + 1;
    flash(&[&rig.flash.bytes[..end], &entry.concat()].concat())
}

/// A tally of five wins on Hard, with a deal's code and two words more than today's.
fn longer_tally(deal: u32) -> [u32; 13] {
    [12 << 16 | 0x13, deal << 8, 18 << 16 | 0x0909, 5, 0, 0, 0, 0, NO_TIME, NO_TIME, NO_TIME, 7, 7]
}

#[test]
fn optional_changes_and_extra_words_are_passed_over() {
    let optional = [2 << 16 | 0x80, 1, 2];
    let mut rig = Rig::on(with_entry(&[&optional[..], &longer_tally(3), &optional].concat()));
    assert_eq!((rig.health, rig.totals(Size::EASY)), (Health::Sound, (1, 0)));
    assert_eq!(rig.stored().profile.kept.stats.get(Some(Size::HARD), None).wins, 5);
    rig.press("Easy, Menu");
    assert_stored_whole(&rig);
}

#[test]
fn an_unknown_deal_or_change_is_never_relabelled_or_written_over() {
    for payload in [&longer_tally(4)[..], &[1 << 16 | 0x7F, 0]] {
        let mut rig = Rig::on(with_entry(payload));
        assert_eq!((rig.health, rig.app.saved()), (Health::Newer, &Saved::default()));
        rig.press("Easy, Menu");
        rig.feed(Input::Power);
        assert!(rig.flash.bytes == with_entry(payload).bytes);
    }
}
