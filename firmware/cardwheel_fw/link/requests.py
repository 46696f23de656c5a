"""The requests that are answered at once. errands.py finds the others."""

from cardwheel_fw import __version__
from cardwheel_fw.borrowing import Borrowing
from cardwheel_fw.contract.frame import PRODUCT, PROTOCOL
from cardwheel_fw.contract.methods import NEED_REST, NEED_STILLNESS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from cardwheel_fw.contract.checks import Json
    from cardwheel_fw.dealer.commands import Dealer
    from cardwheel_fw.store.data import Store


class Requests:
    """There is a method for each in contract/methods.py. None is answered with the status."""

    def __init__(self, dealer: "Dealer", store: "Store", serial_number: str) -> None:
        self._store = store
        self._dealer = dealer
        self._serial_number = serial_number

    async def carry_out(self, method: str, params: "Json") -> object:
        if handler := getattr(self, method, None):
            return handler(params)
        if method in NEED_REST:
            self._dealer.require_rest()
        elif method in NEED_STILLNESS:
            self._dealer.require_stillness()
        return await self._borrow_handler(method)(params)

    def _borrow_handler(self, method: str) -> "Any":
        with Borrowing(often=True):
            from .errands import Errands

        return Errands(self._dealer, self._store).handler_for(method)

    def hello(self, _params: "Json") -> "Json":
        return {
            "product": PRODUCT,
            "firmware": __version__,
            "protocol": PROTOCOL,
            "serial": self._serial_number,
            "slots": self._dealer.slots,
        }

    def status(self, _params: "Json") -> None:
        """It only asks."""

    def answer(self, params: "Json") -> None:
        self._dealer.answer(params.get("value"), params.get("prompt"))

    def stop(self, _params: "Json") -> None:
        self._dealer.stop()

    def back(self, _params: "Json") -> None:
        self._dealer.back()

    def resume(self, _params: "Json") -> None:
        self._dealer.resume()
