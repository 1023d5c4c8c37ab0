"""A home game whose screens know nothing but the views that the server sends them."""

import json
import random

import pokereval as pe


class Screen:
    def __init__(self, stacks):
        self.stacks, self.drawn = list(stacks), 0

    def update(self, message):
        """Draws the new events, and returns the player's move if it is their turn."""
        view = json.loads(message)
        for event in view["events"][self.drawn :]:
            if event["seat"] is not None:
                self.stacks[event["seat"]] += event["amount"] * (1 if event["kind"] in ("refund", "award") else -1)
        self.drawn = len(view["events"])
        if legal := view["legal"]:
            passive = ["check"] if legal["can_check"] else rng.choice([["call"], ["call"], ["fold"]])
            return ["raise_to", legal["min_raise_to"]] if legal["min_raise_to"] and rng.random() < 0.2 else passive
        return None


rng, stacks = random.Random(1), [200, 200, 200, 0, 200]
table = pe.Table(stacks, blinds=(1, 2), dead_button=True, runs=2, seed=1)
for hand in range(1, 31):
    screens = [Screen(stacks) for _ in stacks]
    while moves := [
        move for seat, screen in enumerate(screens) if (move := screen.update(json.dumps(table.view(seat))))
    ]:
        name, *amount = moves[0]
        getattr(table, name)(*amount)
    assert all(screen.stacks == list(table.stacks) for screen in screens)

    # Whoever is broke buys in again. A friend joins after ten hands, and posts to play at once.
    stacks = [stack or 200 * (seat != 3 or hand >= 10) for seat, stack in enumerate(table.stacks)]
    is_bomb_pot = hand % 7 == 0
    table = table.next_hand(
        stacks, posts={3: 2} if hand == 10 else None, bomb_pot=5 * is_bomb_pot, boards=1 + is_bomb_pot
    )
print(f"every screen agreed with the table for {hand} hands: {stacks}")
