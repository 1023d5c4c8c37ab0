"""One hand as the user wrote it, read slowly enough to say what is wrong with it."""

import re
from typing import Any

import numpy as np

from pokereval._base.errors import CardError, foreign_letter, quoted
from pokereval._cards.names import JOKER, NO_CARD
from pokereval._native.cards.text import hand_bytes, is_null, is_peer_card, is_suit_first, unreadable_at

MOST_CARDS = 52
CARD_SPELLING = "a card is a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s)"
_ONE_WAY = "write every card of a hand rank first, as 9h, or every card suit first, as H9"
_NO_JOKERS = 'a joker is only for game="any"'


def joker_advice(text: str) -> str:
    """What to add to an error, if the text would be cards but for a joker."""
    return f"; {_NO_JOKERS}" if hand_bytes(text) is None and hand_bytes(text, True) else ""


def _text_values(text: str, jokers: bool) -> bytes:
    cards = hand_bytes(text, jokers)
    if cards is not None:
        return cards
    at = unreadable_at(text, jokers)
    if len(hand_bytes(text[:at], jokers) or b"") == MOST_CARDS:
        raise CardError(f"{quoted(text)} has more than the {MOST_CARDS} cards of a deck")
    found = re.match(r"(?si)joker|[\U0001f0a0-\U0001f0ff]|10\S?|.10|.[^\s,]?", text[at : at + 5])
    token = found[0] if found else ""
    advice = CARD_SPELLING + joker_advice(token)
    if token.startswith("-"):
        advice = "a hyphen only goes between two cards, and not for a missing card or in a span such as AsKs-QsJs"
    elif hand_bytes(token):
        advice = _ONE_WAY
    raise CardError(f"cannot read {quoted(token)} at position {at} of {quoted(text)}: {advice}{foreign_letter(token)}")


def _card_value(card: object, jokers: bool) -> int:
    if is_null(card):
        return NO_CARD
    if is_peer_card(card):
        card = repr(card)
    if isinstance(card, str):
        cards = _text_values(card, jokers)
        if len(cards) > 1:
            raise CardError(f"{quoted(card)} is not one card: a list cannot mix single cards with hands")
        return cards[0] if cards else NO_CARD
    if isinstance(card, bool) or not isinstance(card, int | np.integer):
        raise CardError(f"{quoted(card)} is not a card: cards are text, or integers from 0 to 51")
    if not 0 <= card < JOKER + jokers and card != NO_CARD:
        more = ", and a joker is 52" if jokers else f"; {_NO_JOKERS}" if card == JOKER else ""
        raise CardError(f"{quoted(int(card))} is not a card: cards are 0 to 51{more}")
    return int(card)


def entry_values(entry: Any, jokers: bool) -> bytes:
    """The cards of one hand, each below 52, NO_CARD or, if allowed, JOKER."""
    if is_null(entry):
        return b""
    if isinstance(entry, str):
        return _text_values(entry, jokers)
    if isinstance(entry, np.ndarray) and entry.ndim == 1:
        entry = entry.tolist()
    if not isinstance(entry, list | tuple):
        if isinstance(entry, int | np.integer) and not isinstance(entry, bool):
            raise CardError(f"{quoted(int(entry))} is not a hand: a list cannot mix single cards with hands")
        raise CardError(f"{quoted(entry)} is not a hand: give text, or a list of cards")
    if len(entry) > MOST_CARDS:
        raise CardError(f"{len(entry):,} cards are more than the {MOST_CARDS} of a deck")
    values = bytes([_card_value(card, jokers) for card in entry])
    named = [card for card, value in zip(entry, values, strict=True) if value < JOKER]
    if len(set(map(is_suit_first, named))) > 1:
        raise CardError(f"cannot read {quoted(entry)}: {_ONE_WAY}")
    return values
