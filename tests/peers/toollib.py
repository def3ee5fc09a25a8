"""Asks ms_toollib, a peer that is never shipped, for its answers.

toollib.py replay FILE       what it reads in an .evf, .avf or .rmv replay, as JSON
toollib.py zini FILE         its ZiNi of each board, from one JSON list of rows a line
toollib.py open FILE         only loads that file, to be subtracted
toollib.py odds FILE         its odds for each position, one JSON line each
toollib.py quiet FILE        the same work without the output, to be counted
toollib.py load FILE         all of that but the work, to be subtracted
"""

import json
import os
import sys
import tempfile
from pathlib import Path

import ms_toollib

COVERED = 10
MINE = -1
PIXELS = 16

Video = ms_toollib.AvfVideo | ms_toollib.EvfVideo | ms_toollib.RmvVideo


def open_replay(path: str) -> Video:
    if path.endswith(".avf"):
        return ms_toollib.AvfVideo(path)
    if path.endswith(".rmv"):
        return ms_toollib.RmvVideo(path)
    return ms_toollib.EvfVideo(path)


def describe_replay(path: str) -> dict[str, float]:
    video = open_replay(path)
    video.parse()
    video.analyse()
    video.current_time = 1e8  # type: ignore[union-attr]  # missing from its stubs
    return {
        "width": video.column,
        "height": video.row,
        "3bv": video.bbbv,
        "solved_3bv": video.bbbv_solved,
        "time_ms": video.rtime_ms,
        "won": video.is_completed,
        "left": video.left,
        "right": video.right,
        "chords": video.double,
        "effective": video.ce,
        "path": video.path / PIXELS,
        "stnb": video.stnb,
    }


def zini(rows: list[str]) -> int:
    def number(x: int, y: int) -> int:
        near = [row[max(x - 1, 0) : x + 2] for row in rows[max(y - 1, 0) : y + 2]]
        return MINE if rows[y][x] == "*" else "".join(near).count("*")

    board = [[number(x, y) for x in range(len(row))] for y, row in enumerate(rows)]
    return ms_toollib.cal_zini(board)  # type: ignore[call-arg]  # wrong in its stubs


def read_positions(path: str) -> list[tuple[list[list[int]], int]]:
    positions = []
    for line in Path(path).read_text(encoding="utf-8").splitlines():
        entry = json.loads(line)
        rows = [[COVERED if c == "." else int(c) for c in row] for row in entry["rows"]]
        positions.append((rows, entry["mines"]))
    return positions


def main(task: str, path: str) -> None:
    path = str(Path(path).resolve())
    # When it panics, ms_toollib leaves a crash.log in the working directory.
    os.chdir(tempfile.gettempdir())
    if task == "replay":
        print(json.dumps(describe_replay(path)))
        return
    if task == "zini":
        for line in Path(path).read_text(encoding="utf-8").splitlines():
            print(zini(json.loads(line)))
        return
    if task == "open":
        open_replay(path)
        return
    for rows, mines in read_positions(path):
        if task != "load":
            chances, _ = ms_toollib.cal_probability_onboard(rows, mines)
            if task == "odds":
                print(json.dumps(chances))


if __name__ == "__main__":
    main(*sys.argv[1:])
