"""How many cards a game takes, in words."""

from pokereval._base.errors import CardError
from pokereval._base.limits import MOST_PLAYERS
from pokereval._cards.checks import Deck, either
from pokereval._cards.names import PADDING
from pokereval._cards.notation import notation_of
from pokereval._rules.games import BOARD_SIZES, Game


def check_own_size(game: Game, own: int) -> None:
    if own not in game.own_sizes and not game.is_any:
        hint = ""
        if game.has_combos and own in (4, 5, 6):
            hint = '; for an Omaha hand, use game="omaha"'
        elif game.has_board and own == 2:
            hint = '; for two cards, use game="holdem"'
        where = " with a board" if game.has_board else ""
        raise CardError(f"{game.name} takes {either(game.own_sizes)} own cards{where}, not {own}{hint}")


def check_board_size(game: Game, board: int, sizes: tuple[int, ...] = BOARD_SIZES) -> None:
    if board and not (game.has_board or game.is_any):
        raise CardError(f"{game.name} has no board")
    if game.has_board and board not in sizes:
        raise CardError(f"the board must have {either(sizes)} cards, not {board}")


def check_hand(game: Game, own: bytes, board: bytes) -> None:
    """Raise for a hand that cannot be ranked."""
    board = board.rstrip(PADDING)
    own = own.rstrip(PADDING) if game.is_any else own
    Deck(game.deck, notation_of(game)).take(own + board)
    if game.is_any and not own:
        raise CardError("a hand needs at least one card of its own")
    together = [own_size for own_size, board_size in game.sizes if not board_size]
    if together and not board:
        if len(own) not in together:
            hint = ", or 2 and a board" if game.has_board else ""
            raise CardError(f"{game.name} ranks {either(together)} cards{hint}, not {len(own)}")
        return
    check_board_size(game, len(board))
    check_own_size(game, len(own))


def check_players(players: int) -> None:
    if not 2 <= players <= MOST_PLAYERS:
        raise CardError(f"equity needs 2 to {MOST_PLAYERS} live seats, not {players}")


def check_cards_left(deck: Deck, needed: int) -> None:
    if len(deck.left()) < needed:
        raise CardError(f"too few cards are left to deal: {len(deck.left())}, for {needed} to come")
