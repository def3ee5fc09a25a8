//! The systems' package managers, and how each is told to install.

use std::process::Command;

use crate::shell::{command, is_installed};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manager {
    Apt,
    Dnf,
    Pacman,
    Homebrew,
    Winget,
}

impl Manager {
    pub const ALL: [Self; 5] = [Self::Apt, Self::Dnf, Self::Pacman, Self::Homebrew, Self::Winget];

    pub fn of_this_system() -> Option<Self> {
        Self::ALL.into_iter().find(|manager| is_installed(manager.program()))
    }

    fn program(self) -> &'static str {
        match self {
            Self::Apt => "apt-get",
            Self::Dnf => "dnf",
            Self::Pacman => "pacman",
            Self::Homebrew => "brew",
            Self::Winget => "winget",
        }
    }

    /// The commands that install these packages, whose names are separated by spaces.
    pub fn steps(self, packages: &str, is_root: bool) -> Vec<Command> {
        let program = self.program();
        let as_root = |arguments: &str| match is_root {
            true => command(program, arguments),
            false => command("sudo", &format!("{program} {arguments}")),
        };
        match self {
            // What these packages recommend includes a whole editor.
            Self::Apt => vec![
                as_root("update"),
                as_root(&format!("install -y --no-install-recommends {packages}")),
            ],
            Self::Dnf => vec![as_root(&format!("install -y {packages}"))],
            Self::Pacman => vec![as_root(&format!("-S --needed --noconfirm {packages}"))],
            Self::Homebrew => vec![command(program, &format!("install {packages}"))],
            Self::Winget => vec![command(program, &format!("install --exact {packages}"))],
        }
    }
}
