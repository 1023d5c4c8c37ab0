"""Names a rank, and says why one rank beats or ties another."""

from itertools import zip_longest
from typing import NamedTuple

from pokereval._base.arguments import one_of
from pokereval._base.once import once
from pokereval._cards.names import RANK_LETTERS
from pokereval._ranking.languages import LANGUAGES, Language, Phrases, Word
from pokereval._ranking.scales import scale_of
from pokereval._rules.orders import ACE, Category, Faces, Order

_WHEEL = (3, 2, 1, 0, ACE)
_KICKED = (Category.PAIR, Category.TWO_PAIR, Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND)


class _Worded(NamedTuple):
    category: int
    faces: Faces
    groups: list[int]  # the different faces, in order
    words: list[Word]  # one a group
    phrases: Phrases
    is_royal: bool

    def shared(self, agreeing: int) -> str:
        return self.phrases.shared[min(agreeing, len(self.phrases.shared) - 1)].format(*self.words)


def _language(code: str) -> Language:
    return LANGUAGES[one_of(code, LANGUAGES, "language")]


def _worded(order: Order, rank: int, language: Language) -> _Worded:
    scale = scale_of(order)
    category, faces = int(scale.categories[rank]), scale.faces(rank)
    groups = list(dict.fromkeys(faces))
    phrases = language.low if order.is_low and category == Category.HIGH_CARD else language.categories[category]
    phrases = language.badugi[len(faces) - 1] if order.suits_must_differ else phrases
    is_royal = category == Category.STRAIGHT_FLUSH and faces[0] == ACE
    return _Worded(category, faces, groups, [language.ranks[face] for face in groups], phrases, is_royal)


@once
def _known_names(order_name: str, code: str) -> dict[int, str]:
    return {}


def name(order: Order, rank: int, code: str) -> str:
    """No two ranks of an order share a name. Each is put together when it is first wanted."""
    known = _known_names(order.name, one_of(code, LANGUAGES, "language"))
    if rank not in known:
        known[rank] = _new_name(order, rank, LANGUAGES[code])
    return known[rank]


def _new_name(order: Order, rank: int, language: Language) -> str:
    hand = _worded(order, rank, language)
    if hand.is_royal:
        return language.royal
    letters, body = "-".join([RANK_LETTERS[face] for face in hand.faces]), hand.phrases.body
    if hand.phrases is language.low and hand.faces == _WHEEL:
        return language.wheel.format(letters=letters)
    # Each placeholder of the body names one rank.
    rest = [word.one for word in hand.words[body.count("{") :]]
    if not (rest and hand.phrases.kickers):
        return body.format(*hand.words)
    listed = language.last_of_list.join(filter(None, [", ".join(rest[:-1]), rest[-1]]))
    kickers = hand.phrases.kickers[0 if len(rest) == 1 else -1]
    return body.format(*hand.words) + kickers.format(listed, letters=letters)


def reason(order: Order, first: int, second: int, on_board: bool, code: str) -> str:
    """`on_board` says that the board alone makes the better of the two ranks."""
    language = _language(code)
    sentences = language.sentences
    best, worst = max(first, second), min(first, second)
    if not worst:
        return sentences["one low"].format(shared=name(order, best, code)) if best else sentences["no low"]
    winner, loser = _worded(order, best, language), _worded(order, worst, language)
    if best == worst:
        same = sentences["same" if len(winner.faces) == 5 else "same few"]
        return sentences["board"] if on_board else same.format(shared=winner.shared(5))
    side = "low " if order.is_low else ""
    if winner.phrases is not loser.phrases:
        kind = "category" if order.suits_must_differ else side + "category"
        return sentences[kind].format(winner=winner.phrases, loser=loser.phrases)
    at = next(i for i, (won, lost) in enumerate(zip_longest(winner.groups, loser.groups)) if won != lost)
    if at == len(loser.groups):
        return sentences["missing"].format(shared=winner.shared(at), winner=winner.words[at])
    if winner.faces.count(winner.groups[at]) > 1:
        kind = side + "group"
    else:
        kind = "kicker" if winner.category in _KICKED and not order.is_low else side + "card"
    return sentences[kind].format(shared=winner.shared(at), winner=winner.words[at], loser=loser.words[at])
