//! A client of the classic module: `cargo run --example classic_client`.

use mines_core::classic::{Board, Error, FLAG, MINE, REVEALED, UNREVEALED};

fn main() -> Result<(), Error> {
    let mut board = Board::new(3, 3, &[(1, 1)])?;
    assert!(board.flag(2, 2)?);
    assert!(board.reveal(2, 1)?);
    assert_eq!(board.tiles()[..3], [UNREVEALED, REVEALED[1], UNREVEALED]);
    assert_eq!(board.tiles()[4], FLAG);

    // A cascade goes round a flag, and a flag on a safe tile stands in the way of the win.
    assert!(!board.reveal(2, 2)?);
    assert!(board.reveal(3, 3)?);
    assert_eq!(board.tiles(), b" 101F0000");
    assert!(!board.game_won());
    assert!(board.flag(2, 2)? && board.reveal(2, 2)?);
    assert!(board.game_won());

    // Nothing ends play, so a win can still be turned into a loss.
    assert!(board.reveal(1, 1)?);
    assert_eq!(board.tiles()[0], MINE);
    assert!(board.game_lost() && !board.game_won());

    assert_eq!(board.reveal(0, 1), Err(Error::OffBoard(0, 1)));
    println!("All assertions hold.");
    Ok(())
}
