from enum import IntEnum

class Output(IntEnum):
    FIRST_SHARE = 0
    EVERY_SHARE = 1
    DETAILS = 2
    PAYOUTS = 3
    BY_COMBO = 4
    HISTOGRAMS = 5
    ODDS = 6
    POTENTIAL = 7
