"""What may be a term of a sum, and which words may stand between a label and its figure."""

from parsers.reading.tokens import BRACKETS, FILLER, Token, beside, kinds

TRAITS = kinds("attribute ability")
TERMS = TRAITS | kinds("armor gift arms form carry wounds split point")
AFTER_LABEL = FILLER | BRACKETS | kinds("of colon equals has in rating at with total points")  # "a Brawl of 3"
BEFORE_LABEL = FILLER | kinds(  # "2 for the claws"
    "open of for from in extra points another rating with use automatic silver ordinal name"
)
UNNUMBERED = "unnumbered"  # the text given to each trait of "Dex + Brawl = 7", so that neither takes the 7

# How strongly a label takes the number that follows it, and the one before it.
PULL = {
    "attribute": (10, 8), "ability": (10, 8), "armor": (9, 9), "gift": (8, 9), "arms": (9, 9), "form": (5, 9),
    "carry": (9, 10), "wounds": (7, 9), "split": (6, 9), "point": (9.2, 9), "rating": (5, 5), "net": (4, 11),
    "difficulty": (12, 3), "pool": (9, 5), "dice": (2, 12), "successes": (4, 12), "type": (3, 12), "levels": (2, 11),
    "damage": (0, 7), "actions": (3, 12), "failures": (3, 12), "round": (9, 0), "rage-action": (0, 11),
}  # fmt: skip

_AFTER_PLUS = BEFORE_LABEL | kinds("number dice")


def is_added(tokens: list[Token], index: int) -> bool:
    """As the claws are in "+ claws" and in "+ 1 die for claws"."""
    return beside(tokens, index, -1, _AFTER_PLUS, 5).kind == "plus"
