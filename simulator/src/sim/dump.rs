//! What is on screen, as JSON.

use embedded_graphics::primitives::Rectangle;
use mines_core::app::{App, BoardScene};
use mines_core::rules::{State, tile};
use serde_json::{Value, json};

use crate::terminal::cells_json;

pub fn dump(app: &App) -> Value {
    let buttons = app.buttons().map(|(label, area)| {
        json!({"label": label, "x": area.top_left.x, "y": area.top_left.y, "w": area.size.width, "h": area.size.height})
    });
    json!({
        "screen": app.screen_name(),
        "text": app.texts().collect::<Value>(),
        "buttons": buttons.collect::<Value>(),
        "board": app.board_scene().map(board),
    })
}

fn board(scene: BoardScene<'_>) -> Value {
    let tiles: Vec<_> =
        scene.tiles().map(|shown| if shown == tile::UNREVEALED { b'.' } else { shown }).collect();
    let rows = tiles.chunks(scene.size.shape().width() as usize).map(String::from_utf8_lossy);
    let state = match scene.state {
        State::Ready => "ready",
        State::Playing => "playing",
        State::Won => "won",
        State::Lost => "lost",
    };
    let Rectangle { top_left, size } = scene.visible;
    let mut board = json!({
        "x": scene.origin.x,
        "y": scene.origin.y,
        "cell": scene.cell,
        "mines": scene.size.mines(),
        "state": state,
        "rows": rows.collect::<Value>(),
        "visible": {"x": top_left.x, "y": top_left.y, "w": size.width, "h": size.height},
    });
    if scene.hinted {
        board["hint"] = json!({
            "safe": cells_json(scene.safe()),
            "mines": cells_json(scene.mines()),
            "clues": cells_json(scene.clues()),
            "guess": scene.guess().map(|cell| [cell.x, cell.y]),
        });
    }
    board
}
