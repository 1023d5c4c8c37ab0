"""The sizes past which a call is refused. docs/limits.md lists them for users."""

from pokereval._native.backend import PLAYERS, SEATS
from pokereval._native.cards.rows import MOST_IN_ROW

MOST_SEATS = SEATS  # in a showdown or a settlement
MOST_TABLE_CARDS = MOST_IN_ROW  # the seats times the longest hand, in rows of deals
MOST_RUNOUTS = 52  # in a settlement; only jokers could make more
MOST_PLAYERS = PLAYERS  # in an equity question or at a Table
MOST_CHIPS = 2**63 - 1  # in one hand, in all
MOST_TABLES = 100_000_000
MOST_FRACTIONS = 100  # in Tables.choices
MOST_LAST_MOVES = 10_000  # in Tables.moves
MOST_RANGE_LETTERS = 1_000_000
MOST_EXACT_NS = 600e9  # of one core, by estimate
LEAST_STDERR = 1e-6
MOST_TRIALS = 10**12
MOST_BINS = 1000
MOST_HISTORY_BYTES = 1 << 28  # in one PHH file, or one member of a zip archive
MOST_HAND_LETTERS = 1 << 20  # in one hand of a site's text or of Open Hand History
MOST_PLACES = 18  # decimal places, in an amount of a hand history
MOST_ICM_PLAYERS = 10_000
MOST_NESTING = 50  # of parentheses in an Omaha range
MOST_HAND_LIST_LETTERS = 1 << 30  # in an Omaha range that only lists whole hands
# In an Omaha range, by the size of its hands. A span or a variable counts once for each pattern that it stands for.
MOST_PATTERNS = {4: 100_000, 5: 20_000, 6: 10_000}
MOST_WEIGHTS = {4: 5000, 5: 500, 6: 50}
MOST_OMAHA_NS = 10e9  # of one core to work out an Omaha range, by estimate
# In a request to the service. The limits on rows bound the size of the answer.
MOST_BODY_BYTES = 1 << 20
MOST_BODY_NESTING = 8
MOST_REQUEST_ROWS, MOST_EQUITY_ROWS, MOST_COMBO_ROWS = 100_000, 10_000, 200
MOST_CARDS_LETTERS, MOST_AMOUNT_LETTERS = 500, 100
