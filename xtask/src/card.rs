//! Finds the Proteus's SD card and puts an image and a file for saves on it, or else leaves it as it was.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::shell::{command, output};
use crate::{save_file, srec};

const LABEL: &str = "FEHSD";
const IMAGE_NAME: &str = "CODE.S19";
const NEXT_STEPS: &str = "Next: eject the card, put it in the Proteus while that is off, and press the power button.\n\
    If the game has not started once the load is done, switch off and on again.\n\
    Leave the card in: it keeps a copy of your saves, and brings them back after any load.\n\
    A load may erase saves that the card lacks. So if the game is on the Proteus already, and its\n\
    Settings shows 'No card' or 'Check card', first put the card in while it is on, and wait for 'Card OK'.";

pub fn locate(given: Option<PathBuf>) -> Result<PathBuf> {
    let card = given.map_or_else(|| only(mounted_cards()), Ok)?;
    ensure!(
        card.is_dir(),
        "there is no folder {}; give --card the folder where the card is mounted",
        card.display()
    );
    Ok(card)
}

fn only(mut cards: Vec<PathBuf>) -> Result<PathBuf> {
    cards.sort();
    cards.dedup();
    match cards.as_slice() {
        [card] => Ok(card.clone()),
        [] => bail!(
            "no card labelled {LABEL} is mounted; insert it, or name its folder with --card DIR"
        ),
        _ => bail!("more than one card is labelled {LABEL}: {cards:?}; choose one with --card DIR"),
    }
}

fn mounted_cards() -> Vec<PathBuf> {
    if cfg!(windows) {
        let has_label = |drive: &char| {
            let answer =
                output(&mut command("cmd", &format!("/c vol {drive}:"))).unwrap_or_default();
            answer.split_whitespace().any(|word| word == LABEL)
        };
        return ('D'..='Z').filter(has_label).map(|drive| format!("{drive}:\\").into()).collect();
    }
    let listing = output(&mut command("lsblk", "--noheadings --raw --output LABEL,MOUNTPOINT"))
        .unwrap_or_default();
    let by_label = listing.lines().filter_map(|line| line.strip_prefix(LABEL)?.strip_prefix(" /"));
    let by_label = by_label.map(|path| Path::new("/").join(path.replace("\\x20", " ")));
    let homes = ["/media", "/run/media"].into_iter().flat_map(|folder| entries(Path::new(folder)));
    let places = ["/Volumes", "/media", "/mnt"].map(PathBuf::from).into_iter().chain(homes);
    by_label
        .chain(
            places.flat_map(|place| entries(&place)).filter(|folder| is_named_for_the_card(folder)),
        )
        .collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Desktops mount a second card of the same label as `FEHSD1` or `FEHSD 1`.
fn is_named_for_the_card(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end() == LABEL
        && folder.is_dir()
}

/// A short name that the card does not have in any letter case, as FAT would see it.
fn free_name(card: &Path, extension: &str) -> PathBuf {
    let taken: Vec<_> = entries(card)
        .iter()
        .filter_map(|path| Some(path.file_name()?.to_ascii_uppercase()))
        .collect();
    let mut names = (1..).map(|number| format!("CODE{number}.{extension}"));
    card.join(
        names.find(|name| !taken.iter().any(|other| other == name.as_str())).unwrap_or_default(),
    )
}

/// macOS keeps a file's attributes beside it, under its name with `._` in front.
fn is_program(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.is_file()
        && !name.starts_with("._")
        && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("s19"))
}

/// Returns what to tell the user.
pub fn install(card: &Path, image: &str) -> Result<String> {
    install_with(card, image, |mut file| {
        file.write_all(image.as_bytes())?;
        file.sync_all()
    })
}

fn install_with(
    card: &Path,
    image: &str,
    write: impl FnOnce(File) -> std::io::Result<()>,
) -> Result<String> {
    srec::validate(image).context("the image is not fit to load")?;
    let is_the_save_file = |path: &PathBuf| {
        path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(save_file::NAME))
    };
    // A folder that cannot be listed must not pass for one without saves.
    let files = fs::read_dir(card)
        .and_then(|files| files.map(|file| Ok(file?.path())).collect::<std::io::Result<Vec<_>>>())
        .with_context(|| format!("cannot read {}", card.display()))?;
    if let Some(saves) = files.into_iter().find(is_the_save_file) {
        let loaded = put_image(card, image, write)?;
        return Ok(format!("{loaded}\n{}\n{NEXT_STEPS}", save_file::describe(&saves)));
    }
    ensure_writable(card)?;
    let saves = card.join(save_file::NAME);
    save_file::create(&free_name(card, "NEW"), &saves).with_context(|| unchanged(card))?;
    sync_folder(card);
    let loaded = put_image(card, image, write).inspect_err(|_| _ = fs::remove_file(&saves))?;
    Ok(format!("{loaded}\nMade {} for your saves.\n{NEXT_STEPS}", saves.display()))
}

/// On Windows a folder's read-only mark says nothing about writing, so the first write decides.
fn ensure_writable(card: &Path) -> Result<()> {
    ensure!(cfg!(windows) || !fs::metadata(card)?.permissions().readonly(), unchanged(card));
    Ok(())
}

fn unchanged(card: &Path) -> String {
    format!(
        "cannot write to {}, which is left as it was; is it full, or locked read-only?",
        card.display()
    )
}

/// Not every system can sync a folder; ejecting the card does it there.
fn sync_folder(card: &Path) {
    File::open(card).and_then(|folder| folder.sync_all()).ok();
}

fn put_image(
    card: &Path,
    image: &str,
    write: impl FnOnce(File) -> std::io::Result<()>,
) -> Result<String> {
    let (target, mut programs) = (card.join(IMAGE_NAME), entries(card));
    let holds_image = |path: &Path| fs::read(path).is_ok_and(|bytes| bytes == image.as_bytes());
    programs.retain(|path| is_program(path));
    programs.sort();
    if programs == [target.clone()] && holds_image(&target) {
        return Ok(format!("{} holds this image already.", target.display()));
    }
    let unchanged = || unchanged(card);
    ensure_writable(card)?;

    // The new image is whole on the card before the old program is touched.
    let draft = free_name(card, "NEW");
    let file = File::create_new(&draft).with_context(unchanged)?;
    let mut kept = Vec::new();
    let replace = || {
        write(file)?;
        ensure!(holds_image(&draft), "what was read back differs from what was written");
        for program in programs {
            let backup = free_name(card, "BAK");
            fs::rename(&program, &backup)?;
            kept.push((program, backup));
        }
        Ok(fs::rename(&draft, &target)?)
    };
    if let Err(error) = replace() {
        fs::remove_file(&draft).ok();
        for (program, backup) in &kept {
            fs::rename(backup, program).with_context(|| {
                format!("{error}; and {} is left as {}", program.display(), backup.display())
            })?;
        }
        return Err(error.context(unchanged()));
    }
    sync_folder(card);
    let kept = kept
        .iter()
        .map(|(program, backup)| format!("Kept {} as {}.\n", program.display(), backup.display()));
    Ok(format!("{}Wrote {} and read it back.", kept.collect::<String>(), target.display()))
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind;

    use super::*;

    fn image() -> String {
        srec::write(&srec::tests::image(1))
    }

    fn card_with(files: &[(&str, &str)]) -> tempfile::TempDir {
        let card = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(card.path().join(name), text).unwrap());
        card
    }

    #[track_caller]
    fn assert_holds(card: &Path, expected: &[(&str, &str)]) {
        let mut paths = entries(card);
        // A new file of saves, which is no text, comes with each image.
        if expected.contains(&("CODE.S19", &image())) {
            paths.retain(|path| !fs::read(path).unwrap().starts_with(b"MSAV"));
        }
        paths.sort();
        let found: Vec<_> =
            paths.iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect();
        assert_eq!(
            found,
            expected
                .iter()
                .map(|(name, text)| (card.join(name), text.to_string()))
                .collect::<Vec<_>>()
        );
    }

    #[test]
    fn old_programs_are_kept_and_other_files_left_alone() {
        let card = card_with(&[
            ("CODE.S19", "robot"),
            ("code1.bak", "older"),
            ("LOG.TXT", "log"),
            ("test.s19", "test"),
        ]);
        for _ in 0..2 {
            install(card.path(), &image()).unwrap();
            let image = image();
            let expected = [
                ("CODE.S19", &*image),
                ("CODE2.BAK", "robot"),
                ("CODE3.BAK", "test"),
                ("LOG.TXT", "log"),
                ("code1.bak", "older"),
            ];
            assert_holds(card.path(), &expected);
        }
    }

    #[test]
    fn the_attribute_file_of_macos_is_no_program() {
        let card = card_with(&[("._CODE.S19", "attributes"), ("CODE.S19", "robot")]);
        install(card.path(), &image()).unwrap();
        assert!(install(card.path(), &image()).unwrap().contains("already"));
        let expected =
            [("._CODE.S19", "attributes"), ("CODE.S19", &image()), ("CODE1.BAK", "robot")];
        assert_holds(card.path(), &expected);
    }

    #[test]
    fn the_file_of_saves_is_made_once_and_never_replaced() {
        let card = card_with(&[("CODE.S19", &image())]);
        let saves = card.path().join("MINES.SAV");
        assert!(install(card.path(), &image()).unwrap().contains("Made"));
        let made = fs::read(&saves).unwrap();
        assert_eq!(made.len(), mines_core::sd::FILE_BYTES);
        fs::remove_file(card.path().join("CODE.S19")).unwrap();
        assert!(install(card.path(), &image()).unwrap().contains("Left"));
        assert!(fs::read(&saves).unwrap() == made && entries(card.path()).len() == 2);

        let card = card_with(&[("mines.sav", "another game's")]);
        assert!(install(card.path(), &image()).unwrap().contains("rename it"));
        assert_eq!(entries(card.path()).len(), 2);
        assert_holds(card.path(), &[("CODE.S19", &image()), ("mines.sav", "another game's")]);
    }

    #[test]
    fn a_full_or_faulty_card_is_left_as_it_was() {
        let faults: [fn(File) -> std::io::Result<()>; 2] =
            [|_| Err(ErrorKind::StorageFull.into()), |mut file| file.write_all(b"S0")];
        for fault in faults {
            let card = card_with(&[("CODE.S19", "robot")]);
            let error = install_with(card.path(), &image(), fault).unwrap_err();
            assert!(error.to_string().contains("left as it was"));
            assert_holds(card.path(), &[("CODE.S19", "robot")]);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_read_only_card_is_refused() {
        use std::os::unix::fs::PermissionsExt;
        let card = card_with(&[]);
        fs::set_permissions(card.path(), fs::Permissions::from_mode(0o555)).unwrap();
        assert!(install(card.path(), &image()).unwrap_err().to_string().contains("read-only"));
        assert_holds(card.path(), &[]);
    }

    #[test]
    fn a_bad_image_never_reaches_the_card() {
        let card = card_with(&[]);
        assert!(install(card.path(), "S0030000FC\r\n").is_err());
        assert_holds(card.path(), &[]);
    }

    #[test]
    fn exactly_one_card_must_be_found() {
        let folder = tempfile::tempdir().unwrap();
        let named = |name: &str| {
            fs::create_dir(folder.path().join(name)).unwrap();
            is_named_for_the_card(&folder.path().join(name))
        };
        assert_eq!(
            ["FEHSD", "FEHSD1", "FEHSD 2", "FEHSD_OLD"].map(named),
            [true, true, true, false]
        );
        assert_eq!(only(vec!["/a".into(), "/a".into()]).unwrap(), Path::new("/a"));
        assert!(only(vec![]).unwrap_err().to_string().contains("no card"));
        assert!(
            only(vec!["/a".into(), "/b".into()]).unwrap_err().to_string().contains("more than one")
        );
    }
}
