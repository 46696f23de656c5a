"""Says where in a profile a mistake is."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardwheel_fw.contract.checks import KeyPath


def place_in_words(path: "KeyPath") -> str:
    """Such as "deck", "[with.5-6] deck", "[option.short.score] wins" or "stage 2 step 1"."""
    tables = []
    for key in ("option", "with"):
        if len(path) > 1 and path[0] == key:
            name, path = str(path[1]), path[2:]
            tables += [key, '"' + name + '"' if "," in name else name]
    for key in ("first_hand", "score"):
        if path and path[0] == key:
            tables.append(key)
            path = path[1:]
    header = ["[" + ".".join(tables) + "]"] if tables else []
    entries = [
        ("step " if key == "deal" else "stage ") + str(index + 1)
        for key, index in zip(path, path[1:])
        if isinstance(index, int) and key in ("deal", "stage")
    ]
    return " ".join(header + (entries or [str(key) for key in path[:1]]))
