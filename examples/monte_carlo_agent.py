"""An agent for `--agent "exec:cmd=python3 monte_carlo_agent.py [PLAYOUTS]"`.

It tries each move in random playouts from sampled positions, and makes the one
with the best mean rank. docs/agents.md describes the protocol.
"""

import json
import sys
from typing import Any

Message = dict[str, Any]
DEFAULT_PLAYOUTS = 10


def send(**message: object) -> None:
    print(json.dumps(message), flush=True)


def ask(request: str, **arguments: int) -> Message:
    send(request=request, **arguments)
    reply: Message = json.loads(sys.stdin.readline())
    if reply["type"] == "error":
        raise RuntimeError(reply["message"])
    return reply


def choose(player: int, move_count: int, playouts: int) -> int:
    costs = [0.0] * move_count
    for _ in range(playouts):
        world = ask("sample")
        for move, choice in enumerate(world["choices"]):
            if choice is None:
                continue
            after = ask("apply", state=world["state"], move=move)
            ranks = ask("playout", state=after["state"])["ranks"]
            # A solo player who has not won has rank 0.
            costs[choice] += ranks[player - 1] or len(ranks) + 1
            ask("release", state=after["state"])
    return costs.index(min(costs))


def main() -> None:
    playouts = int(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT_PLAYOUTS
    player = 0
    while line := sys.stdin.readline():
        message: Message = json.loads(line)
        if message["type"] == "start":
            player = message["player"]
        elif message["type"] == "choose":
            count = len(message["moves"])
            send(move=choose(player, count, playouts) if count > 1 else 0)


if __name__ == "__main__":
    main()
