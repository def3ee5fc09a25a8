//! Renews `docs/pictures` and the golden hashes, and leaves every screen in `target/gallery` to be
//! looked at. With a folder as its argument, it writes there instead the tour in every theme, as
//! pictures and as a script that an emulated board can follow.
//! With `--reading SEED FOLDER`, it draws random proofs and the lessons for a reader to try.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use mines_tests::build::root;
use mines_tests::gallery::{self, Shot, THEMES};
use mines_tests::picture::Picture;
use mines_tests::player::Entry;
use mines_tests::proof_sheets;
use mines_tests::tour::tour;

/// Each picture's name, columns and scale, and its screens by theme and name.
type Sheet = (&'static str, usize, usize, &'static [(usize, &'static str)]);

const SHEETS: &[Sheet] = &[
    (
        "lessons",
        3,
        1,
        &[(0, "learn"), (0, "lesson-three-numbers-board-1"), (0, "lesson-1-2-wrong")],
    ),
    ("zoom", 3, 1, &[(0, "zoomed-top-left"), (0, "zoomed-middle"), (1, "zoomed-hint")]),
    ("cover", 2, 2, &[(0, "hint"), (1, "expert-odds")]),
    (
        "menus",
        3,
        1,
        &[
            (0, "title"),
            (0, "menu-continue"),
            (0, "more"),
            (0, "rules-1"),
            (0, "settings"),
            (0, "statistics"),
        ],
    ),
    (
        "help",
        3,
        1,
        &[
            (0, "hint"),
            (0, "why"),
            (0, "odds"),
            (0, "expert-hint"),
            (0, "expert-loss"),
            (0, "replay"),
        ],
    ),
    ("themes", 3, 1, &[(0, "win"), (1, "win"), (2, "win")]),
];

fn main() {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [flag, seed, folder] if flag == "--reading" => {
            proof_sheets::write(seed.parse().expect("the seed is a number"), Path::new(folder));
        }
        [folder] if !folder.starts_with('-') => everything(Path::new(folder)),
        [_, ..] => panic!("usage: screenshots [FOLDER | --reading SEED FOLDER]"),
        [] => {
            let shots = gallery::shots();
            documentation(&root().join("docs/pictures"), &shots);
            golden(&root().join("target/gallery"), &shots);
        }
    }
}

fn golden(folder: &Path, shots: &[Shot]) {
    fs::create_dir_all(folder).unwrap();
    let mut lines = String::new();
    for shot in shots {
        shot.picture.save(&folder.join(&shot.name).with_extension("png"));
        writeln!(lines, "{}", shot.line()).unwrap();
    }
    fs::write(gallery::golden_file(), lines).unwrap();
    println!("{}\n{}", gallery::golden_file().display(), folder.display());
}

fn documentation(folder: &Path, shots: &[Shot]) {
    fs::create_dir_all(folder).unwrap();
    let tours = THEMES.map(|theme| tour(theme, 45));
    let shot = |&(theme, wanted): &(usize, &str)| {
        let named = tours[theme].iter().find_map(|entry| match entry {
            Entry::Shot { name, picture } if name == wanted => Some(picture),
            _ => None,
        });
        let name = format!("{}-{wanted}", THEMES[theme].to_lowercase());
        let in_the_gallery = shots.iter().find(|shot| shot.name == name).map(|shot| &shot.picture);
        named.or(in_the_gallery).expect("there is such a screen")
    };
    for &(name, columns, scale, screens) in SHEETS {
        let screens: Vec<_> = screens.iter().map(shot).collect();
        let path = folder.join(name).with_extension("png");
        Picture::sheet(&screens, columns, scale).save(&path);
        println!("{}", path.display());
    }
}

fn everything(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    for theme in THEMES {
        let mut script = String::new();
        for (index, entry) in tour(theme, 2).into_iter().enumerate() {
            match entry {
                Entry::Step(line) => writeln!(script, "{line}").unwrap(),
                Entry::Shot { name, picture } => {
                    picture.save(&folder.join(format!("{theme}-{index:03}-{name}.png")));
                    writeln!(script, "shot board-{index:03}-{name}.png").unwrap();
                }
            }
        }
        fs::write(folder.join(format!("{theme}.txt")), script + "power\n").unwrap();
    }
}
