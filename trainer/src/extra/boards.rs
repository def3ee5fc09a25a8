//! The two lessons, as data. `tests` proves what each board's sentences claim.

/// A lesson that only the browser has.
pub struct Course {
    /// Its word in a link.
    pub name: &'static str,
    /// Its heading.
    pub title: &'static str,
    pub(super) boards: &'static [Sheet],
    pub(super) ending: &'static str,
}

/// A board with one thing to do.
pub(super) struct Sheet {
    pub title: &'static str,
    /// As in a link, but with `m` for a covered mine, and `o` for a right guess.
    pub rows: &'static str,
    pub aim: Aim,
    pub asks: &'static str,
    /// Said once it is done, or given up.
    pub because: &'static str,
}

#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// Clear it in as few clicks as these, which are such as `fB2 cA2 dC1`.
    Clicks(&'static str),
    /// Choose a guess on a board with this many mines. Any other gets the words, or else its
    /// chance of a win.
    Guess(u32, Option<&'static str>),
}

/// Both lessons.
pub const COURSES: [Course; 2] = [
    Course {
        name: "fewer-clicks",
        title: "Fewer clicks",
        boards: &[
            Sheet {
                title: "When a chord pays",
                rows: ".110/1m10/..10",
                aim: Aim::Clicks("fB2 cA2"),
                asks: "Three cells are safe. Flag the mine, then press the 1 on the left to dig them all at once: that is a chord.",
                because: "One flag and one chord did the work of three digs.",
            },
            Sheet {
                title: "When a flag is wasted",
                rows: ".m20/2m20/.110",
                aim: Aim::Clicks("dA1 dA3"),
                asks: "A board is won when its safe cells are open, with or without flags.",
                because: "Two digs are enough. A chord on the 2 takes three clicks, with its two flags.",
            },
            Sheet {
                title: "An old flag is free",
                rows: ".F20/2m20/..10",
                aim: Aim::Clicks("fB2 cA2"),
                asks: "The 2 on the left has one of its flags already. Count only the clicks still to come.",
                because: "One more flag and a chord open three cells. A chord pays when it opens more cells than its new flags, plus one.",
            },
            Sheet {
                title: "Flag only for a chord",
                rows: "00000/22111/mm.1m/22...",
                aim: Aim::Clicks("fE3 cD3"),
                asks: "There are three mines. Which number opens the most cells for the fewest flags?",
                because: "The lower 1 needs one flag, and opens four cells. The other two mines never need a flag.",
            },
            Sheet {
                title: "Mix them",
                rows: "00000/11122/m1.mm/...2.",
                aim: Aim::Clicks("fA3 cB3 dE4"),
                asks: "Chord where it pays, and dig the rest.",
                because: "A flag and a chord open the four cells on the left. The corner is one dig.",
            },
        ],
        ending: "Flag a mine only when a chord will pay for it, and otherwise just dig. Flags that help you think are never wrong: this is only about speed.",
    },
    Course {
        name: "choosing-a-guess",
        title: "Choosing a guess",
        boards: &[
            Sheet {
                title: "A sealed 50/50",
                rows: "ooF21F./13F223./01111F.",
                aim: Aim::Guess(
                    6,
                    Some(
                        "That is safer, but the 50/50 would still be waiting, and no number could help with it.",
                    ),
                ),
                asks: "Nothing is sure, and each cell shows its chance of a mine. The pair on the left is sealed: no new number can ever tell its two cells apart. Guess there first.",
                because: "You must take that risk some time, and waiting cannot shrink it. If it goes wrong, you have spent no time on the rest.",
            },
            Sheet {
                title: "Which one is sealed?",
                rows: "ooF21../13F33../0112FF.",
                aim: Aim::Guess(
                    7,
                    Some(
                        "The sealed pair is the one with no covered cell beside it. Settle that first.",
                    ),
                ),
                asks: "There are two 50/50s. Dig in the one that is sealed.",
                because: "Only flags and old numbers touch the left pair. The bottom right corner touches just one cell of the other pair, so its number could still settle that one.",
            },
            Sheet {
                title: "A guess that tells nothing",
                rows: "01Fo/023./01Fo",
                aim: Aim::Guess(3, None),
                asks: "The three cells are equally risky. Ask what number each would show, and dig one whose number would find the last mine.",
                because: "The middle cell touches both others, so its number is the same wherever the mine is. An end cell touches only the middle, so its number settles it.",
            },
            Sheet {
                title: "The cell that reveals more",
                rows: "ooF20/.4F20/.2110",
                aim: Aim::Guess(4, None),
                asks: "Every cell is a 50/50. Choose one that leaves no second guess.",
                because: "A cell of the top pair touches just one cell of the lower pair, so its number settles that too. A lower cell leaves the top pair a guess.",
            },
            Sheet {
                title: "Safe first, then telling",
                rows: "012o./01F../012o.",
                aim: Aim::Guess(3, None),
                asks: "Among the safest cells, find one whose number tells the most.",
                because: "The two 25% cells beside the 2s tell most: either number leads to the last mines. Those in the last column are as safe, but can leave another guess.",
            },
        ],
        ending: "Take a sealed 50/50 first. Otherwise look at the safest cells, and choose one whose number could tell you something new.",
    },
];
