"""What a holding is on a board: its class and draws, its labels, its outs and the nuts."""
