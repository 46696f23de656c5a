"""Looks words up in one language's catalogue, the file `LANGUAGE.txt` in this folder.

A catalogue is UTF-8 with a line `key = text` for each entry. A text's blanks look like `{cards}`.
`key/FORM = text` replaces an entry when its first number takes that plural form. The entry
`plurals` lists `number:FORM` rules, of which the first that fits counts; `*2` is any number that
ends in 2. Polish would have `1:one *12:many *13:many *14:many *2:few *3:few *4:few`.
A prompt's entry that ends in `.of` or `.aside` is used when there is a second heap to tell apart.
A remedy's entry that ends in `.second_pack` is used when the fault concerns only that pack, and
a state's entry that ends in `.inside` when some of that pack's cards are in the wheel.
"""

import os
from binascii import crc32

import cardwheel_fw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from cardwheel_fw.contract.types import Check, Fault, Label, Need, SecondPack

FOLDER = cardwheel_fw.FOLDER + "/text"
ENGLISH = "en"
_ENTRY_BYTES = 6
_PART_BYTES = 480  # after a deal, a small board may have no block for the whole index
_BOM = b"\xef\xbb\xbf"  # some editors begin a file with it


def languages() -> list[str]:
    """English first."""
    found = sorted(name[:-4] for name in os.listdir(FOLDER) if name.endswith(".txt"))
    return [ENGLISH] + [language for language in found if language != ENGLISH]


class Words:
    def __init__(self, language: str) -> None:
        self.language = language
        self._path = f"{FOLDER}/{language}.txt"
        # The words stay in flash. For each entry, RAM has a mark of its key and where it lies.
        with open(self._path, "rb") as file:
            index, offset = [b""], 0
            while line := file.readline():
                if b" = " in line:
                    key = line[: line.index(b" = ")].lstrip(_BOM)
                    if len(index[-1]) >= _PART_BYTES:
                        index.append(b"")
                    index[-1] += _mark(key) + offset.to_bytes(2, "big")
                offset += len(line)
        self._index = index
        self._plurals = self.entry("plurals")

    def entry(self, key: str) -> str:
        """The text with its blanks open, or "" if there is no such entry."""
        mark = _mark(key.encode())
        for part in self._index:
            at = -1
            while (at := part.find(mark, at + 1)) >= 0:
                if at % _ENTRY_BYTES == 0:
                    with open(self._path, "rb") as file:
                        file.seek(int.from_bytes(part[at + 4 : at + _ENTRY_BYTES], "big"))
                        return str(file.readline(), "utf-8").split(" = ", 1)[1].strip()
        return ""

    def say(self, key: str, **blanks: object) -> str:
        return self._filled(key, blanks)

    def place(self, label: "Label") -> str:
        """A profile gives each pile one name. The common ones are translated, as is "row 2"."""
        if isinstance(label, int):
            return self.say("text.seat", seat=label)
        name = label.rstrip(" 0123456789")
        words = name.split(" ")
        for at, word in enumerate(words):
            first = word[:1].upper()
            if "à" <= first <= "þ" and first != "÷":  # MicroPython's upper() knows only ASCII
                first = chr(ord(first) - 32)
            words[at] = first + word[1:]
        return (self.entry("pile." + name) or " ".join(words)) + label[len(name) :]

    def prompt(self, prompt: "Need") -> str:
        """In the game's own words, if it has any."""
        if not (question := prompt.get("question")):
            key = "prompt." + prompt["code"]
            wider = key + _other_cards(prompt)
            return self._filled(wider if self.entry(wider) else key, prompt)
        if not isinstance(question, str):
            question = (
                question.get(self.language) or question.get(ENGLISH) or question[min(question)]
            )
        if "to" not in prompt:
            return question
        return (prompt.get("name") or self.place(prompt["to"])) + ": " + question

    def fault(self, fault: "Fault") -> tuple[str, str]:
        """What happened, and what to do."""
        remedy = "remedy." + fault["code"]
        if fault.get("second_pack") and self.entry(remedy + ".second_pack"):
            remedy += ".second_pack"
        return self._filled("fault." + fault["code"], fault), self._filled(remedy, fault)

    def second_pack(self, pack: "SecondPack") -> str:
        """How it stands, and what people can do about it."""
        key, missing = "pack." + pack["state"], pack["of"] - pack["cards"]
        if pack["cards"] and self.entry(key + ".inside"):
            key += ".inside"
        return self.say(key, missing=missing, of=pack["of"])

    def check(self, check: "Check") -> tuple[str, str]:
        """A self-tested part's name, and what there is to say about it."""
        verdicts = {"failed": "check." + check["part"], "reversed": "text.reversed"}
        key = verdicts.get(check["result"])
        return self.say("part." + check["part"]), self.say(key) if key else ""

    def _filled(self, key: str, blanks: "Mapping[str, object]") -> str:
        text, values = self.entry(key) or key, dict(blanks)
        if isinstance(to := values.get("to"), (int, str)):
            values["to"] = values.get("name") or self.place(to)
        for after_brace in text.split("{")[1:]:
            if isinstance(number := values.get(after_brace.split("}")[0]), int):
                form = self._plural_form(str(number))
                text = (form and self.entry(key + "/" + form)) or text
                break
        return text.format(**values)

    def _plural_form(self, digits: str) -> str:
        for rule in self._plurals.split():
            number, form = rule.split(":")
            if digits == number or (number[0] == "*" and digits.endswith(number[1:])):
                return form
        return ""


def _other_cards(prompt: "Need") -> str:
    """The ending of the entry that also names a second heap, if there is one."""
    if prompt.get("aside"):
        return ".aside"
    taken = 0 if prompt["code"] == "take_aside" else prompt.get("cards", 0)
    return ".of" if prompt.get("of", 0) > taken else ""


def _mark(key: bytes) -> bytes:
    return int(crc32(key)).to_bytes(4, "big")
