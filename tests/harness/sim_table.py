"""Someone at the simulator's page, without a browser: they have its actions and its state."""

from collections import Counter
from types import SimpleNamespace

from cardwheel.device import Client
from cardwheel.sim.people.person import Person
from cardwheel.sim.protocol_sim import Serial
from cardwheel.sim.serve import LiveMachine
from cardwheel.web.scene import Scene

_BOXING = ("put_away", "put_back")


def ranks_in_all_suits(ranks, copies=1):
    return Counter({rank + suit: copies for rank in ranks.split() for suit in "♠♥♦♣"})


class Visitor:
    def __init__(self, machine, helpers=False):
        self.machine = machine
        self.scene = Scene(LiveMachine(machine, SimpleNamespace(url="PORT"), 1))
        self.panel = Person(machine)
        self.act("helpers", helpers)
        self.panel.switch_on()
        self.client = Client(Serial.plugged_into(machine))

    def act(self, action, value=None):
        """No card may change, double or vanish, and only whole packs may come."""
        before = {card["id"]: card["face"] for card in self.all_cards()}
        outcome = self.scene.act(action, value)
        cards = self.all_cards()
        after = {card["id"]: card["face"] for card in cards}
        assert len(after) == len(cards)
        assert action in _BOXING or before.items() <= after.items()
        opened = {card["pack"] for card in cards if card["id"] not in before}
        assert all(p["out"] == p["size"] for p in self.sees("packs") if p["number"] in opened)
        return outcome

    def all_cards(self):
        return self.scene.cards() + self.scene.cards(are_unused=True)

    def sees(self, key):
        return self.scene.state()[key]

    def heaps(self):
        state = self.scene.state()
        return {heap["key"]: heap["cards"] for heap in state["heaps"] + state["beside"]}

    def sizes(self):
        return {key: len(cards) for key, cards in self.heaps().items()}

    def ids(self, key):
        return [card["id"] for card in self.heaps()[key]]

    def faces(self, *keys):
        """In these heaps, or else in the machine and where it has dealt."""
        if keys:
            return Counter(card["face"] for key in keys for card in self.heaps()[key])
        beside = {c["id"] for h in self.sees("beside") if h["key"] != "tray" for c in h["cards"]}
        return Counter(card["face"] for card in self.scene.cards() if card["id"] not in beside)

    def wait(self, seconds, until=bool):
        def has_come():
            self.machine.usb.unread.clear()  # or the firmware's news backs up
            return until()

        return self.machine.run(seconds, has_come)

    def settled(self):
        self.client.status()  # in place of the news that it has missed
        return self.client.wait()

    def do_as_asked(self):
        """Presses the button that is lit, with the count that is proposed."""
        if action := (asked := self.sees("asked"))["action"]:
            self.act(action, asked["cards"] if action == "load" else None)
        return action

    def follow(self):
        """Until the machine is at rest. Gives the codes of what it asked, and of its faults."""
        codes = []
        while (status := self.settled()).phase not in ("idle", "dealt"):
            codes.append((status.prompt or status.fault).code)
            assert len(codes) < 15, codes
            self.do_as_asked()
            self.wait(0.5)
            self.act("turn", int(codes[-1] == "count_short"))  # to "Added its own card"
            self.act("press", "deal")
            self.wait(0.5)
        return codes

    def deal(self, game, players, **options):
        self.client.start(game, players, **options)
        return self.follow()

    def let_players_finish(self):
        for _ in range(15):
            if self.settled().phase in ("idle", "dealt"):
                return
            self.wait(3)
        raise AssertionError(self.panel.sees())
