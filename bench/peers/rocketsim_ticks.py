"""Times C++ RocketSim on the inputs that the `match_tick` example sends, and prints the seconds."""

import json
import sys
import time

import RocketSim as rs

FIELDS = ("throttle", "steer", "pitch", "yaw", "roll", "jump", "boost")


def main() -> None:
    script = json.load(sys.stdin)
    rs.init(script["meshes"])
    arena = rs.Arena(rs.GameMode.SOCCAR)
    cars = [arena.add_car(team) for team in [rs.Team.BLUE, rs.Team.ORANGE] * 3]
    arena.reset_kickoff(seed=0)
    rows = [
        [
            rs.CarControls(handbrake=car["powerslide"], **{f: car[f] for f in FIELDS})
            for car in row
        ]
        for row in script["rows"]
    ]
    # Only the stepping is timed, so Python's own cost is not held against it.
    seconds = 0.0
    for row in rows:
        for car, controls in zip(cars, row, strict=True):
            car.set_controls(controls)
        started = time.perf_counter()
        arena.step(script["held_ticks"])
        seconds += time.perf_counter() - started
        if abs(arena.ball.get_state().pos.y) > 5215:
            arena.reset_kickoff(seed=0)
    print(seconds)


main()
