/* What goes to flash block 1: nothing, for the probes. For the game, `cargo xtask firmware` puts a
   list of its own in this one's place. */
