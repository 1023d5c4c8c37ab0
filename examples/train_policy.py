"""Trains a linear policy by REINFORCE, in NumPy alone, until it beats a player who always calls."""

import numpy as np

import pokereval as pe

TABLES, STACK, LEARNER, LEARNING_RATE = 4096, 40, 0, 0.5
rng = np.random.default_rng(1)
tables = pe.Tables(TABLES, [STACK, STACK], seed=1)
seen = tables.observe()
weights = np.zeros((seen.shape[1], 5), np.float32)


def play_hands():
    """Plays one hand at each table. Returns the learner's results, and the gradient of its policy for each result."""
    tables.reset()
    won, is_playing, turns = np.zeros(TABLES), np.ones(TABLES, bool), []
    while is_playing.any():
        tables.observe(out=seen)
        actions, legal = tables.choices()
        odds = np.exp(seen @ weights) * legal
        chances = odds / odds.sum(axis=1, keepdims=True)
        picked = (odds / rng.exponential(size=odds.shape)).argmax(axis=1)  # a draw by those chances
        is_learner = tables.to_act == LEARNER
        rows = np.flatnonzero(is_learner & is_playing)
        turns.append((rows, seen[rows], np.eye(5)[picked[rows]] - chances[rows]))
        net, done = tables.step(np.where(is_learner, actions[np.arange(TABLES), picked], pe.Tables.CALL))
        won += net[:, LEARNER] * is_playing
        is_playing &= ~done  # a table that has finished goes on to a new hand, which does not count
    return won, sum(inputs.T @ (slopes * won[rows, None]) for rows, inputs, slopes in turns) / TABLES


rounds, squares = 0, 1e-9
won, gradient = play_hands()
while won.mean() < 5 * won.std() / np.sqrt(TABLES):  # five standard errors, so that luck does not end the training
    squares += gradient**2
    weights += LEARNING_RATE * gradient / np.sqrt(squares)  # AdaGrad, since most cards are seldom seen
    rounds, (won, gradient) = rounds + 1, play_hands()

won = np.concatenate([play_hands()[0] for _ in range(10)])
print(f"after {rounds} rounds it wins {won.mean():.2f} chips a hand, give or take {won.std() / np.sqrt(len(won)):.2f}")
