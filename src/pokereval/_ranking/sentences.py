"""Names a rank, and says why one rank beats or ties another."""

from typing import NamedTuple

from pokereval._base.arguments import one_of
from pokereval._cards.names import RANK_LETTERS
from pokereval._ranking.languages import LANGUAGES, Language, Phrases, Word
from pokereval._ranking.lookup import five_card_ranks
from pokereval._rules.orders import ACE, Category, Order

_WHEEL = [3, 2, 1, 0, ACE]
_KICKED = (Category.PAIR, Category.TWO_PAIR, Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND)


class _Worded(NamedTuple):
    category: int
    faces: list[int]
    groups: list[int]  # the different faces, in order
    words: list[Word]  # one a group
    phrases: Phrases
    is_royal: bool

    def shared(self, agreeing: int) -> str:
        return self.phrases.shared[min(agreeing, len(self.phrases.shared) - 1)].format(*self.words)


def _language(code: str) -> Language:
    return LANGUAGES[one_of(code, LANGUAGES, "language")]


def _worded(order: Order, rank: int, language: Language) -> _Worded:
    five = five_card_ranks(order)
    category, faces = int(five.categories[rank]), five.faces[rank].tolist()
    groups = list(dict.fromkeys(faces))
    phrases = language.low if order.is_low and category == Category.HIGH_CARD else language.categories[category]
    is_royal = category == Category.STRAIGHT_FLUSH and faces[0] == ACE
    return _Worded(category, faces, groups, [language.ranks[face] for face in groups], phrases, is_royal)


def name(order: Order, rank: int, code: str) -> str:
    """No two ranks of an order share a name."""
    language = _language(code)
    hand = _worded(order, rank, language)
    if hand.is_royal:
        return language.royal
    is_wheel = hand.phrases is language.low and hand.faces == _WHEEL
    phrase = language.wheel if is_wheel else hand.phrases.body + hand.phrases.kickers
    return phrase.format(*hand.words, letters="-".join(RANK_LETTERS[face] for face in hand.faces))


def reason(order: Order, first: int, second: int, on_board: bool, code: str) -> str:
    """`on_board` says that the board alone makes the better of the two ranks."""
    language = _language(code)
    sentences = language.sentences
    best, worst = max(first, second), min(first, second)
    if not worst:
        return sentences["one low"].format(shared=name(order, best, code)) if best else sentences["no low"]
    winner, loser = _worded(order, best, language), _worded(order, worst, language)
    if best == worst:
        return sentences["board"] if on_board else sentences["same"].format(shared=winner.shared(5))
    side = "low " if order.is_low else ""
    if winner.category != loser.category:
        return sentences[side + "category"].format(winner=winner.phrases, loser=loser.phrases)
    at = next(i for i, (won, lost) in enumerate(zip(winner.groups, loser.groups, strict=True)) if won != lost)
    if winner.faces.count(winner.groups[at]) > 1:
        kind = side + "group"
    else:
        kind = "kicker" if winner.category in _KICKED and not order.is_low else side + "card"
    return sentences[kind].format(shared=winner.shared(at), winner=winner.words[at], loser=loser.words[at])
