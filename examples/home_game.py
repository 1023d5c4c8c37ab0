"""A home game whose screens know nothing but the views that the server sends them, over a line that is not reliable."""

import json
import random

import pokereval as pe

rng = random.Random(1)


class Screen:
    def __init__(self, stacks):
        self.stacks, self.next_event = list(stacks), 0

    def update(self, message):
        """Draws the new events, and returns the player's move if it is their turn."""
        view = json.loads(message)
        for event in view["events"]:
            if event["seat"] is not None:
                self.stacks[event["seat"]] += event["amount"] * (1 if event["kind"] in ("refund", "award") else -1)
        self.next_event = view["next_event"]
        if not view["may"]:
            return None
        (kind,) = rng.choices(view["may"], [3 if kind in ("check", "call", "show") else 1 for kind in view["may"]])
        amount = view["legal"]["min_raise_to"] if kind == "raise" else None
        return json.dumps({"kind": kind, "amount": amount, "turn": view["turn"]})


def play_hand(table, screens):
    """Returns how many messages were refused."""
    refused = 0
    while any(screen.next_event < len(table.events) for screen in screens) or not table.done:
        for seat, screen in enumerate(screens):
            if seat == 1 and rng.random() < 0.8:
                continue  # this player keeps dropping out, and catches up from the last event that they got
            reply = screen.update(json.dumps(table.view(seat, since=screen.next_event)))
            for message in [json.loads(reply)] * rng.choice([1, 1, 2]) if reply else []:  # some arrive twice
                try:
                    table.act(seat, message.get("kind"), message.get("amount"), turn=message.get("turn"))
                except pe.IllegalAction:
                    refused += 1
    return refused


def shuffled_deck():
    """Stands for a card room's certified generator. Without `deck=`, a table uses the operating system's."""
    return rng.sample(range(52), 52)


stacks, refused = [200, 200, 200, 0, 200], 0
table = pe.Table(stacks, blinds=(1, 2), dead_button=True, auto_show=False, runs=2, deck=shuffled_deck())
for hand in range(1, 31):
    screens = [Screen(stacks) for _ in stacks]
    refused += play_hand(table, screens)
    assert all(screen.stacks == list(table.stacks) for screen in screens)

    # Whoever is broke buys in again. A friend joins after ten hands, and posts to play at once.
    stacks = [stack or 200 * (seat != 3 or hand >= 10) for seat, stack in enumerate(table.stacks)]
    is_bomb_pot = hand % 7 == 0
    posts = {3: 2} if hand == 10 else None
    table = table.next_hand(stacks, posts=posts, bomb_pot=5 * is_bomb_pot, boards=1 + is_bomb_pot, deck=shuffled_deck())
print(f"every screen agreed with the table for {hand} hands, and {refused} repeated messages were refused: {stacks}")
