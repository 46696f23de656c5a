"""Before a hand: which cards to load, with the chance to change table, dealer, round and rules."""

from cardwheel_fw.borrowing import Borrowing
from cardwheel_fw.contract.checks import Invalid
from cardwheel_fw.panel.graphics.clipping import for_foot
from cardwheel_fw.panel.graphics.diagram import table_picture
from cardwheel_fw.panel.graphics.notice import Notice

from .doors import how_to_play_actions, score_action, table_actions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardwheel_fw.contract.checks import Json
    from cardwheel_fw.game.evening import Evening
    from cardwheel_fw.game.game import Game
    from cardwheel_fw.panel.graphics.notice import Action
    from cardwheel_fw.panel.graphics.screen import Screen
    from cardwheel_fw.panel.navigator import Navigator


def offer_saved_evening(ui: "Navigator") -> None:
    """At power-on. A game that has just ended shows its last hand, which may lack its score."""
    evening, status = ui.dealer.state.evening, ui.dealer.status()
    assert evening
    if status["phase"] == "dealt" and ui.dealer.outlook().is_over():
        ui.return_to_hand()
        return
    players = status["table"]["chairs"] - len(status["table"]["out"])
    # A quick deal may have been at another table since.
    is_elsewhere = evening.hand.state == "undealt" and players not in evening.profile["players"]
    ui.open(Proposal(evening.profile, evening.hand.chairs if is_elsewhere else 0).screen)


def open_next_hand(ui: "Navigator", dealer_first: bool = False) -> None:
    """Of the game in play, or of a new one if that is over."""
    evening = ui.dealer.outlook().last_evening()
    assert evening
    is_in_play = evening is ui.dealer.state.evening
    proposal = Proposal(evening.profile, 0 if is_in_play else evening.hand.chairs)
    following = proposal.evening(ui) if dealer_first else None
    ui.open(proposal.screen)
    if following:
        proposal.ask_dealer(ui, following)


class Proposal:
    """What people have chosen so far. The dealer takes nothing from it until Deal."""

    def __init__(self, profile: "Json", chairs: int) -> None:
        """With 0 chairs it is the game in play, at the table as it is."""
        self._profile = profile
        self._is_in_play = not chairs
        self._chairs = chairs  # 0 once the machine's table is this one
        self._dealer: int | None = None
        self._round: int | None = None
        self._option: str | None = None  # None for the one that the game had last
        self._is_drawn = self._is_new = False

    def evening(self, ui: "Navigator") -> "Evening":
        """Raises Invalid if the game is not for those who are in."""
        outlook = ui.dealer.outlook()
        if self._is_in_play and not (self._is_new or outlook.is_over()):
            evening = outlook.following(None, self._option)
        else:
            chairs = self._chairs_now(ui)
            evening = outlook.evening_of(self._profile, chairs, self._is_new, self._option)
        if self._dealer not in _seats(evening):  # that chair has gone since
            self._dealer, self._is_drawn = None, False
        outlook.choose(evening, self._dealer, self._round)
        return evening

    def screen(self, ui: "Navigator") -> "Screen":
        title = ui.game_name(self._profile["id"], self._profile["name"])
        last = ui.dealer.outlook().last_evening()
        others = table_actions(ui, lambda: self._set_table(ui))
        if last and last.game.id == self._profile["id"]:
            others.append(score_action(ui, lambda: open_next_hand(ui)))
        others.append((ui.say("action.other_game"), ui.home))
        try:
            evening = self.evening(ui)
        except Invalid:
            return self._misfit(ui, title, others)
        game, hand = evening.game, evening.hand
        dealer, who = 0, ui.say("action.change_dealer")
        if not hand.ask_dealer:
            dealer, who = (
                hand.dealer,
                ui.say("action.dealer_is", to=hand.dealer, name=ui.place(hand.dealer)),
            )
        actions: list[Action] = [
            (ui.say("action.deal"), lambda: self._deal(ui, evening)),
            (for_foot(who), lambda: self.ask_dealer(ui, evening)),
        ]
        lines = [ui.say("text.drawn", to=dealer, name=ui.place(dealer))] if self._is_drawn else []
        if "option" in evening.profile:
            actions.append((ui.say("title.options"), lambda: self._ask_option(ui, evening)))
        if game.option_name:
            lines.append(ui.game_name(game.option, game.option_name))
        lines += _cards_to_load(ui, evening)
        if game.rounds:
            label = ui.say("action.round", round=hand.round, rounds=len(game.rounds))
            lines.append(ui.say("text.last_round") if hand.round == len(game.rounds) else label)
            actions.append((label, lambda: self._ask_round(ui, evening)))
        has_scores = _has_scores(ui, evening)
        if has_scores and not game.rounds:
            lines.append(ui.say("text.scores_go_on"))
        if self._is_new or has_scores or hand.round > 1:
            key = "action.keep_game" if self._is_new else "action.start_anew"
            actions.append((ui.say(key), lambda: self._toggle_new(ui)))
        actions += others[:-1] + how_to_play_actions(ui, game) + others[-1:]
        angles = ui.store.layout(hand.chairs).seat_angles()
        sitting_out = hand.seating().sitting_out if dealer else []
        picture = table_picture(angles, dealer, sitting_out, empty=hand.out)
        corner = ui.say("text.players", players=game.players)
        return Notice(title, "\n".join(lines), actions, corner, picture)

    def ask_dealer(self, ui: "Navigator", evening: "Evening") -> None:
        with Borrowing():
            from .pickers import seat_picker

        def choose(dealer: "int | str") -> None:
            ui.dealer.outlook().choose(evening, dealer, None)
            self._dealer, self._is_drawn = hand.dealer, dealer != hand.dealer
            ui.back()

        hand, title, seats = evening.hand, ui.say("prompt.choose_dealer"), _seats(evening)
        ui.open(
            lambda ui: seat_picker(ui, title, hand.chairs, seats, hand.dealer, choose, hand.out)
        )

    def _deal(self, ui: "Navigator", evening: "Evening") -> None:
        if Borrowing.is_tight:  # the way here, the arranger and the starter take turns in RAM
            ui.home()
            ui.open(self.screen)
            ui.store.layout(evening.hand.chairs, evening.game, evening.hand.out)
        ui.dealer.starter().deal(evening)

    def _ask_round(self, ui: "Navigator", evening: "Evening") -> None:
        with Borrowing():
            from cardwheel_fw.panel.graphics.picker import Picker

        def choose(round_number: int) -> None:
            self._round = round_number
            ui.back()

        rounds = len(evening.game.rounds)
        title, caption = ui.say("title.which_round"), ui.say("text.of", total=rounds)
        ui.open(lambda _: Picker(title, range(1, rounds + 1), evening.hand.round, choose, caption))

    def _ask_option(self, ui: "Navigator", evening: "Evening") -> None:
        with Borrowing():
            from .rules import option_menu

        def choose(option: str) -> None:
            self._option = option
            ui.back()
            self._reopen(ui)

        ui.open(lambda ui: option_menu(ui, evening.profile, evening.game.option, choose))

    def _toggle_new(self, ui: "Navigator") -> None:
        self._is_new, self._round = not self._is_new, None
        self._reopen(ui)

    def _reopen(self, ui: "Navigator") -> None:
        """With Deal highlighted."""
        ui.back()
        ui.open(self.screen)

    def _chairs_now(self, ui: "Navigator") -> int:
        return (
            self._chairs or ui.dealer.status()["table"]["chairs"] or ui.dealer.state.hand().chairs
        )

    def _set_table(self, ui: "Navigator") -> None:
        """People are about to change the table, so the proposed one becomes the machine's."""
        chairs, table = self._chairs_now(ui), ui.dealer.status()["table"]
        if chairs != table["chairs"]:
            ui.dealer.change_table({"chairs": chairs, "in": list(range(1, chairs + 1))})
        self._chairs = 0

    def _misfit(self, ui: "Navigator", title: str, actions: "list[Action]") -> "Screen":
        if self._round:  # another number of players may have fewer rounds
            self._round = None
            return self.screen(ui)
        with Borrowing():
            from .refusals import misfit

        chairs = self._chairs_now(ui)
        empty = ui.dealer.outlook().empty_chairs(self._profile["id"], chairs)
        text = misfit(ui, self._profile["players"], chairs - len(empty))
        picture = table_picture(ui.store.layout(chairs).seat_angles(), empty=empty)
        return Notice(title, text, actions, "", picture)


def _seats(evening: "Evening") -> list[int]:
    return sorted(evening.hand.seating().round_the_table)


def _has_scores(ui: "Navigator", evening: "Evening") -> bool:
    with Borrowing(often=True):
        from cardwheel_fw.dealer.sheets import Sheet

    return bool(Sheet(ui.store, evening).scores()["hands"])


def _cards_to_load(ui: "Navigator", evening: "Evening") -> list[str]:
    outlook, game, status, lines = ui.dealer.outlook(), evening.game, ui.dealer.status(), []
    if outlook.deals_from_shoe(evening):
        return [ui.say("text.from_shoe", cards=status["inside"])]
    other, changes_packs = ui.dealer.state.other, outlook.changes_packs_for(game)
    empties = outlook.must_empty_for(game)
    if changes_packs and not empties:
        return _second_pack_to_load(ui, game)
    if changes_packs or (other and other.may_hold_cards and outlook.returns_other_for(game)):
        lines.append(ui.say("text.pack_out_first"))
    elif empties:
        lines.append(ui.say("text.empties_first"))
    elif status["catch_tray"]:
        lines.append(ui.say("text.returned"))
    if outlook.guards_tray_for(game):
        return lines + [ui.say("text.load_later"), ui.text(game.deck_note)]
    if not game.deck:
        return lines + [ui.say("prompt.load_any")]
    kept, slots, last = outlook.cards_kept_for(game), ui.dealer.slots, status["hand"]
    missing = game.deck - kept
    if missing > slots:
        lines.append(ui.say("prompt.load_part", cards=slots, of=missing))
    else:
        is_played = kept and game.deck <= slots
        lines.append(
            ui.say("prompt.load_played" if is_played else "prompt.load_deck", cards=missing)
        )
    if not kept:
        lines.append(ui.text(game.deck_note))
    if last and last["game"] == game.id and last["aside"]:
        lines.append(ui.say("text.with_aside"))
    if added := game.cards_added():
        lines.append(ui.say("text.adds_later", cards=added))
    if ui.store.settings["packs"] == "two" and not game.fits_twice(slots):
        lines.append(ui.say("pack.no_fit"))
    return lines


def _second_pack_to_load(ui: "Navigator", game: "Game") -> list[str]:
    if ui.dealer.state.is_preloading():
        return [ui.say("pack.loading"), ui.say("text.clear_table")]
    if missing := game.deck - ui.dealer.outlook().cards_kept_for(game):
        return [ui.say("prompt.load_other", cards=missing)]
    return [ui.say("text.load_nothing"), ui.say("text.clear_table")]
