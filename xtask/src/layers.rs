//! Holds the core to the order of its layers: `logic`, then `activity`, then `handheld`.
//!
//! A path can leave its layer only through the crate's root, so it is enough to look at the name
//! that follows the root. Reading tokens finds the paths inside macros too, and none in comments.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

/// Each may use itself and those before it. `handheld` may use everything.
const LOWER_LAYERS: [&str; 2] = ["logic", "activity"];
const HANDHELD_CRATES: [&str; 2] = ["embedded_graphics", "embedded_storage"];

/// The error lists every fault.
pub fn check_the_core() -> Result<()> {
    check(&crate::shell::root().join("core/src"))
}

fn check(sources: &Path) -> Result<()> {
    let mut faults = Vec::new();
    for (index, layer) in LOWER_LAYERS.iter().enumerate() {
        check_folder(&sources.join(layer), 1, &LOWER_LAYERS[..=index], &mut faults)?;
    }
    ensure!(faults.is_empty(), "the core's layers are out of order:\n{}", faults.join("\n"));
    Ok(())
}

/// A module's `depth` is the number of `super`s that lead from it to the root.
fn check_folder(
    folder: &Path,
    depth: usize,
    allowed: &[&str],
    faults: &mut Vec<String>,
) -> Result<()> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            check_folder(&path, depth + 1, allowed, faults)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let depth = if path.ends_with("mod.rs") { depth } else { depth + 1 };
            let mut scan = Scan { path: &path, allowed, faults };
            scan.tokens(read(&path)?, depth, None);
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<TokenStream> {
    let failure = || format!("cannot read {}", path.display());
    let text = fs::read_to_string(path).with_context(failure)?;
    text.parse().map_err(|error| anyhow!("{}: {error}", failure()))
}

/// The reading of one file.
struct Scan<'a> {
    path: &'a Path,
    allowed: &'a [&'a str],
    faults: &'a mut Vec<String>,
}

impl Scan<'_> {
    /// Inside the braces of a grouped import, `prefix` is the depth that its path had climbed to.
    fn tokens(&mut self, stream: TokenStream, depth: usize, prefix: Option<usize>) {
        let tokens: Vec<_> = stream.into_iter().collect();
        // The depth that the path being read has climbed to, until it turns down again.
        let mut climbed = prefix;
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            match token {
                TokenTree::Ident(ident) => climbed = self.name(ident, after, depth, climbed),
                TokenTree::Group(group) => self.group(group, before, depth, climbed.take()),
                TokenTree::Punct(mark) if mark.as_char() == ':' => {}
                TokenTree::Punct(mark) if mark.as_char() == ',' => climbed = prefix,
                other => {
                    if climbed.take() == Some(0) {
                        self.refuse(other.span(), &format!("`{other}` from the crate's root"));
                    }
                }
            }
        }
    }

    /// Returns the depth that the path has climbed to, if it goes on from there.
    fn name(
        &mut self,
        ident: &Ident,
        after: &[TokenTree],
        depth: usize,
        climbed: Option<usize>,
    ) -> Option<usize> {
        let text = ident.to_string();
        let name = text.trim_start_matches("r#");
        let reached = match name {
            "crate" => 0,
            "super" => climbed.unwrap_or(depth).saturating_sub(1),
            "self" => climbed?,
            _ => {
                if climbed == Some(0) && !self.allowed.contains(&name) {
                    self.refuse(ident.span(), &format!("`crate::{name}`"));
                } else if HANDHELD_CRATES.contains(&name) {
                    self.refuse(ident.span(), &format!("`{name}`"));
                } else if name == "include" && starts_with(after, "!") {
                    self.refuse(ident.span(), "`include!`");
                }
                return None;
            }
        };
        if starts_with(after, ":") {
            return Some(reached);
        }
        if reached == 0 {
            self.refuse(ident.span(), "the crate's root under another name");
        }
        None
    }

    fn group(&mut self, group: &Group, before: &[TokenTree], depth: usize, prefix: Option<usize>) {
        let inside: Vec<_> = group.stream().into_iter().collect();
        match before {
            [.., word] if is(word, "pub") && is_a_visibility(&inside) => {}
            [.., mark] if is(mark, "#") && sets_a_path(group.stream()) => {
                self.refuse(group.span(), "`#[path]`");
            }
            [.., word, _] if is(word, "mod") && group.delimiter() == Delimiter::Brace => {
                self.tokens(group.stream(), depth + 1, None);
            }
            _ => self.tokens(group.stream(), depth, prefix),
        }
    }

    fn refuse(&mut self, span: Span, what: &str) {
        let (file, line) = (self.path.display(), span.start().line);
        let allowed = self.allowed.join(" and crate::");
        self.faults.push(format!("{file}:{line}: uses {what}, but may only use crate::{allowed}"));
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(ident) => ident == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}

fn starts_with(tokens: &[TokenTree], text: &str) -> bool {
    tokens.first().is_some_and(|token| is(token, text))
}

/// What follows `pub` in brackets may also be the type of a field.
fn is_a_visibility(inside: &[TokenTree]) -> bool {
    matches!(inside, [word] if is(word, "crate") || is(word, "super")) || starts_with(inside, "in")
}

fn sets_a_path(attribute: TokenStream) -> bool {
    attribute.into_iter().any(|token| match token {
        TokenTree::Group(group) => sets_a_path(group.stream()),
        token => is(&token, "path"),
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    /// The error for a core that has just this file.
    fn faults(file: &str, source: &str) -> Option<String> {
        let core = tempfile::tempdir().unwrap();
        for folder in ["logic/rules", "activity", "handheld"] {
            fs::create_dir_all(core.path().join(folder)).unwrap();
        }
        fs::write(core.path().join(file), source).unwrap();
        super::check(core.path()).err().map(|error| error.to_string())
    }

    #[test]
    fn the_order_is_allowed() {
        for (file, source) in [
            ("logic/mod.rs", "pub(crate) mod a; pub(super) mod b; pub(in crate) fn c(&self) {}"),
            ("logic/rng.rs", "use super::*; use crate::logic::{self, rules::{Cell, *}};"),
            ("logic/rules/grid.rs", "use super::super::{bits, memory::Fixed};"),
            ("logic/mod.rs", "mod tests { use super::*; }"),
            ("logic/rng.rs", "/// [`crate::app`]\nconst A: &str = \"crate::app\"; // crate::app"),
            ("logic/rng.rs", "fn f(handheld: u8) { let path = (crate::logic::A, handheld); }"),
            ("activity/game.rs", "use crate::{activity::stats, logic::rules::Cell};"),
            ("activity/mod.rs", "use super::logic::rules;"),
            ("handheld/app.rs", "use crate::{WIDTH, activity::*}; use embedded_graphics::Pixel;"),
        ] {
            assert_eq!(faults(file, source), None, "{source}");
        }
    }

    #[test]
    fn each_way_round_it_is_refused() {
        for (file, source, named) in [
            ("logic/rng.rs", "use crate::activity::stats;", "`crate::activity`"),
            ("logic/rng.rs", "use crate::r#handheld::key;", "`crate::handheld`"),
            ("activity/game.rs", "fn f() -> crate :: handheld::Key {}", "`crate::handheld`"),
            ("activity/game.rs", "use crate::{logic::{a, b}, {store::Saved}};", "`crate::store`"),
            ("activity/game.rs", "struct A(pub (crate::app::App, u8));", "`crate::app`"),
            ("activity/game.rs", "fn f() { assert!(crate::WIDTH > 0); }", "`crate::WIDTH`"),
            ("activity/game.rs", "macro_rules! m { () => { $crate::sd::A } }", "`crate::sd`"),
            ("activity/game.rs", "macro_rules! m { ($a:ident) => { crate::$a } }", "`$` from"),
            ("logic/mod.rs", "use super::app;", "`crate::app`"),
            ("logic/rules/mod.rs", "use self::super::super::app;", "`crate::app`"),
            ("logic/rules/grid.rs", "use super::super::super::app;", "`crate::app`"),
            ("logic/rng.rs", "use super::{bits, super::{logic, app}};", "`crate::app`"),
            ("logic/mod.rs", "mod a { use super::super::app; }", "`crate::app`"),
            ("logic/mod.rs", "mod a {} fn f() { super::app::f() }", "`crate::app`"),
            ("logic/mod.rs", "use super::*;", "`*` from"),
            ("logic/rng.rs", "use crate as root;", "another name"),
            ("logic/rng.rs", "use super::super::{self as root};", "another name"),
            ("logic/rng.rs", "extern crate self as root;", "another name"),
            ("logic/rng.rs", "use ::embedded_graphics::Pixel;", "`embedded_graphics`"),
            ("activity/game.rs", "fn f(_: impl embedded_storage::A) {}", "`embedded_storage`"),
            ("logic/mod.rs", "#[path = \"../handheld/key.rs\"] mod key;", "`#[path]`"),
            ("logic/mod.rs", "#[cfg_attr(test, path = \"../a.rs\")] mod a;", "`#[path]`"),
            ("logic/mod.rs", "include!(\"../handheld/key.rs\");", "`include!`"),
        ] {
            let error = faults(file, source).unwrap_or_default();
            assert!(error.contains(named) && error.lines().count() == 2, "{source}: {error}");
        }
    }

    #[test]
    fn every_fault_is_listed_with_its_line() {
        let error = faults("logic/rng.rs", "use crate::app;\n\nuse crate::store;").unwrap();
        assert!(error.contains("rng.rs:1: ") && error.contains("rng.rs:3: "), "{error}");
    }

    #[test]
    fn a_missing_layer_or_an_unreadable_file_is_an_error() {
        assert!(super::check(tempfile::tempdir().unwrap().path()).is_err());
        assert!(faults("logic/rng.rs", "fn f( {").unwrap().contains("cannot read"));
    }
}
