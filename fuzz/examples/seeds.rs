//! Writes sound files into `fuzz/corpus`, for each target to start from.

use std::path::Path;
use std::{fs, io};

use mines_recorders::{Game, evfs};

const RAWVF: &str = "RawVF_Version: Rev6\nPlayer: Ann\nWidth: 3\nHeight: 2\nMines: 1\nMarks: On\n\
    SquareSize: 16\nSuperClick: On\nDeal: no-guess\nAssisted: Yes\nMode: UPK\nTime: 1.5\nBBBV: 2\nStatus: Won\nBoard:\n00*\n000\nEvents:\n\
    -0.10 rc (40 8)\n-0.05 rr (40 8)\n0.00 lc 1 1 (8 8)\n0.00 lr (8 8)\n0.5 mt\n\
    1.00 sc (24 8)\n1.50 lr (24 8)\n1.50 won\n";

const BOARD: &str = "# MINESWEEPER-BOARD v0.1\nrows: 2\ncolumns: 3\nmines: 1\n\
    [real]\n01*\n011\n[view]\n01F\n#1U\n";

fn main() -> io::Result<()> {
    let mut seeds = Game::example().in_every_format();
    seeds.extend([
        ("mbf", vec![4, 4, 0, 2, 3, 0, 2, 3]),
        ("evfs", evfs(&[("won", Game::example().evf(4)), ("begun", Game::begun().evf(3))])),
        ("board ascii", BOARD.into()),
        ("board emoji", BOARD.replace('*', "💣").replace('U', "⬜").replace('F', "🚩").into()),
        ("log export", include_bytes!("../../formats/src/log/tests/version-1.jsonl").into()),
        ("log state", include_bytes!("../../formats/src/log/tests/version-1-state.json").into()),
        ("text ids", "# Two\n4x4:0,0,u1002\n4x4:0,0,\nmd0da\n".into()),
        ("text replay", RAWVF.into()),
        ("text id", "Game ID: 4x4n2:0,0,u1002".into()),
        ("text link", "https://example.org/mines.html#4x4%3A0,0,md0da".into()),
        ("text position", "4x2x2\n1HHF\n12?H\n".into()),
    ]);
    for (name, bytes) in seeds {
        let target = name.split(' ').next().unwrap_or(name).to_lowercase();
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(name), bytes)?;
    }
    Ok(())
}
