"""Runs on MicroPython: pushes and removes profiles on littlefs, in a flash of a real size."""

import json
import os

# Imported now, since the simulated flash will hide this computer's files.
from cardwheel_fw.contract.methods import Declined
from cardwheel_fw.link.library import change
from cardwheel_fw.store import listing, long_records, opening, room, shelving  # noqa: F401
from cardwheel_fw.store.data import Store
from flash_power_cuts import blank_flash, mount, replay, use


class BoardsOs:
    """On 64 bits, a negative number of free blocks comes out as a huge one."""

    def __getattr__(self, name):
        return getattr(os, name)

    def statvfs(self, path):
        return [figure - (figure >> 31 << 32) for figure in os.statvfs(path)]


class Board:
    def __init__(self, case):
        self.case = case
        self.on_board = {}
        exec(case["on_board"], self.on_board)
        self.on_board["os"] = room.os = BoardsOs()
        self.filesystem = mount(blank_flash(case["blocks"]))
        use(self.filesystem)
        for _ in range(case["firmwares"]):
            self.update()
        self.store = Store("app/games")

    def update(self):
        clearing, rest = self.case["update"][:2], self.case["update"][2:]
        replay(self.filesystem, self.on_board, clearing)
        assert self.on_board["free_blocks"]() >= self.case["blocks_needed"]
        replay(self.filesystem, self.on_board, rest)

    def ids(self):
        games = listing.Listing((self.store.games.index_paths[0], ""), [])
        listed = [game["id"] for game in map(games.game, range(len(games)))]
        assert listed == sorted(os.listdir("data/games"))
        return listed

    def push(self, number):
        """Whether it was accepted. That must be whether it was stored."""
        game_id = f"house-rule-{number}"
        try:
            change(self.store.games, game_id, dict(self.case["profile"], id=game_id))
            accepted = True
        except Declined:
            accepted = False
        assert self.store.games.is_own(game_id) == accepted
        return accepted

    def fill_up(self, spare_blocks):
        """With another program's files."""
        blocks = 0
        try:
            while True:
                with open(f"fill-{blocks}", "wb") as file:
                    file.write(bytes(4000))
                blocks += 1
        except OSError:
            for number in range(spare_blocks):
                os.remove(f"fill-{number}")


def push_until_refused(case):
    board, count = Board(case), 0
    while count < 200 and board.push(count):
        count += 1
    store = board.store
    store.change_settings({"language": "de"})
    store.remember_hand("durak", 4, {"dealer": 1, "round": 1, "ask_dealer": False})
    for players in range(2, 11):
        seats = [[30 * seat + 20, 350] for seat in range(players)]
        store.change_seats(players, {"seats": seats, "piles": []})
    for _ in range(50):
        store.log.add({"outcome": "done", "game": "house-rule-100"})
        store.flush()
    with open("data/crash", "wb") as file:
        file.write(bytes(2000))
    assert store.notices == []
    board.update()
    assert len(board.ids()) == count
    print(count)


def change_on_a_full_flash(case):
    """The reserve is ignored, as if the flash filled up at the last moment."""
    room.has_room_for = lambda _: True
    accepted = []
    for spare_blocks in (0, 1, 4):
        board = Board(case)
        assert all(board.push(number) for number in range(16))
        board.fill_up(spare_blocks)
        accepted.append(sum(board.push(number) for number in range(16, 24)))
        for game_id in board.ids():
            change(board.store.games, game_id, None)
            assert game_id not in board.ids()
        assert board.store.notices == []
    print(json.dumps(accepted))
