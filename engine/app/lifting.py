"""Where the key for an athlete's lifting app is found."""

from engine.app.environment import athlete_key_variable

HEVY_KEY = "HEVY_API_KEY"


def hevy_key_variable(athlete_id: str) -> str:
    return athlete_key_variable(athlete_id).replace("INTERVALS_API_KEY", HEVY_KEY, 1)
