//! Stands in for the firmware's linker, to sort the program into the two blocks of flash.
//!
//! What can be reached without passing `mines_core`'s `cold::enter` stays in block 0: functions,
//! texts, tables and vtables alike, since each use of one is a relocation. The rest is listed in a
//! `cold.x`, which `memory.x` includes.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use glob::Pattern;
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget};

use crate::shell::{root, run};

/// Part of the mangled name of each copy of `cold::enter`.
const DOOR: &str = "5logic4cold5enter";

/// A function or a constant, as a section of the object file.
#[derive(Default)]
struct Piece {
    name: String,
    /// Other files may use it by name.
    is_exported: bool,
    /// The places of the pieces that it refers to.
    uses: Vec<usize>,
}

/// The arguments, if it was the compiler that started this program.
pub fn arguments() -> Option<Vec<OsString>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    arguments.starts_with(&["-flavor".into(), "gnu".into()]).then_some(arguments)
}

pub fn link(arguments: &[OsString]) -> Result<()> {
    let is_the_program = |path: &&Path| path.to_string_lossy().ends_with(".rcgu.o");
    let objects: Vec<_> = arguments.iter().map(Path::new).filter(is_the_program).collect();
    let [object] = objects[..] else {
        anyhow::bail!("expected the whole program in one object file, but got {objects:?}");
    };
    let pieces = read(&fs::read(object)?)?;
    let file = object.file_name().unwrap_or_default().display();
    // A probe paints nothing.
    if file.to_string().starts_with("firmware") {
        check_patterns(&fs::read_to_string(root().join("proteus-fw/memory.x"))?, &pieces)?;
    }

    let folder = object.with_file_name("sorted");
    // The compiler's own library has pieces of the same names, which must stay.
    let list: String = cold(&pieces).iter().map(|name| format!("*{file}(\"{name}\")\n")).collect();
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("cold.x"), list)?;
    // The compiler has put its linker on the path. Our list is found before the empty one.
    let (flavor, rest) = arguments.split_at(2);
    run(Command::new("rust-lld").args(flavor).arg("-L").arg(folder).args(rest))
}

fn read(bytes: &[u8]) -> Result<Vec<Piece>> {
    let file = object::File::parse(bytes).context("cannot read the firmware's object file")?;
    // Sections count from 1.
    let mut pieces = vec![Piece::default()];
    for section in file.sections() {
        let mut piece = Piece { name: section.name()?.into(), ..Piece::default() };
        for (_, relocation) in section.relocations() {
            if let RelocationTarget::Symbol(symbol) = relocation.target() {
                piece.uses.extend(file.symbol_by_index(symbol)?.section_index().map(|at| at.0));
            }
        }
        pieces.push(piece);
    }
    for symbol in file.symbols().filter(ObjectSymbol::is_global) {
        if let Some(section) = symbol.section_index() {
            pieces[section.0].is_exported = true;
        }
    }
    Ok(pieces)
}

/// The names of the code and constants that only a door leads to.
fn cold(pieces: &[Piece]) -> BTreeSet<&str> {
    let mut to_visit: Vec<_> = (0..pieces.len()).filter(|&at| pieces[at].is_exported).collect();
    let mut reached = BTreeSet::new();
    while let Some(at) = to_visit.pop() {
        if !pieces[at].is_a_door() && reached.insert(at) {
            to_visit.extend(&pieces[at].uses);
        }
    }
    // The linker goes by name, and two pieces can share one.
    let needed: BTreeSet<_> = reached.iter().map(|&at| pieces[at].name.as_str()).collect();
    let can_move = |name: &&str| name.starts_with(".text.") || name.starts_with(".rodata.");
    let names = pieces.iter().map(|piece| piece.name.as_str());
    names.filter(can_move).filter(|name| !needed.contains(name)).collect()
}

impl Piece {
    /// Other names hold the door's as a type's, but further on.
    fn is_a_door(&self) -> bool {
        let path = self.name.strip_prefix(".text._RINvNtNtCs");
        let after_the_crate = path.and_then(|path| path.split_once("_10mines_core"));
        after_the_crate.is_some_and(|(_, path)| path.starts_with(DOOR))
    }
}

/// A routine that is renamed or inlined would otherwise leave RAM without a word.
fn check_patterns(script: &str, pieces: &[Piece]) -> Result<()> {
    let lists = script.lines().filter_map(|line| line.trim().strip_prefix("*(")?.strip_suffix(')'));
    let mut unmatched = Vec::new();
    for word in lists.flat_map(str::split_whitespace) {
        let pattern = Pattern::new(word)?;
        if !pieces.iter().any(|piece| pattern.matches(&piece.name)) {
            unmatched.push(word);
        }
    }
    ensure!(unmatched.is_empty(), "in memory.x, nothing matches {}", unmatched.join(" or "));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const A_DOOR: &str = ".text._RINvNtNtCs8xw_10mines_core5logic4cold5enteruE";

    /// The first is exported.
    fn program(pieces: &[(&str, &[usize])]) -> Vec<Piece> {
        let piece = |(at, &(name, uses)): (usize, &(&str, &[usize]))| Piece {
            name: name.into(),
            is_exported: at == 0,
            uses: uses.into(),
        };
        pieces.iter().enumerate().map(piece).collect()
    }

    #[test]
    fn only_what_lies_behind_a_door_is_cold() {
        let pieces = program(&[
            (".text.main", &[1, 2, 7]),
            (A_DOOR, &[3, 4]),
            (".rodata.vtable", &[3]),
            (".text.shared", &[0]),
            (".text.lesson", &[5, 6, 8]),
            (".rodata.its_text", &[]),
            (".rodata.same_name", &[]),
            (".rodata.same_name", &[]),
            (".bss.its_static", &[]),
        ]);
        assert_eq!(cold(&pieces), [A_DOOR, ".text.lesson", ".rodata.its_text"].into());
    }

    #[test]
    fn a_pattern_that_matches_nothing_is_named() {
        let pieces = program(&[(".text._R5paint4send", &[])]);
        assert!(check_patterns("  *(.text.*5paint4send*)\n", &pieces).is_ok());
        let error = check_patterns("  *(.text.*4send* .text.*4gone*)\n", &pieces).unwrap_err();
        assert_eq!(error.to_string(), "in memory.x, nothing matches .text.*4gone*");
    }
}
