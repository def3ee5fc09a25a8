//! A position in a link of the browser app.

use anyhow::{Context, Result};
use mines_core::rules::Position;
use percent_encoding::percent_decode_str;

use super::{Grid, rows};
use crate::text::excerpt;

/// What comes before the query.
pub(super) const PLACE: &str = "#/analyse?";

/// The address that opens a position in Analyse, from its `#` on.
pub fn link(position: Position<'_>) -> String {
    format!("{PLACE}{}", query(position))
}

/// Such as `mines=1&rows=01./01.`.
pub fn query(position: Position<'_>) -> String {
    let size = position.size();
    format!("mines={}&rows={}", size.mines(), rows(size.shape(), position.tiles(), '/'))
}

impl Grid {
    /// The address that opens it in Analyse, with or without a mine total.
    pub fn link(&self) -> String {
        let mines = self.mines.map_or_else(String::new, |mines| format!("mines={mines}&"));
        format!("{PLACE}{mines}rows={}", rows(self.shape, &self.tiles, '/'))
    }

    /// Reads what [`query`] wrote. The mine total may be left out.
    pub fn read_query(query: &str) -> Result<Self> {
        let field = |name: &str| {
            let value = query.split('&').find_map(|it| it.strip_prefix(name)?.strip_prefix('='))?;
            Some(percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().into_owned())
        };
        let mines = field("mines").map(|mines| {
            let problem =
                || format!("the mine total must be a whole number, not {}", excerpt(&mines));
            mines.trim().parse().ok().with_context(problem)
        });
        let mines = mines.transpose()?;
        let rows = field("rows").context("the link has no 'rows'")?;
        let grid = Self::read_rows(&rows.replace('/', "\n"), "row")?;
        Ok(Self { mines: mines.or(grid.mines), ..grid })
    }
}
