"""Changes to the thresholds on an athlete's account: ours to make, and those that were made."""

import datetime as dt
from collections.abc import Iterator

from engine.training.calendar import Account, ThresholdKey, ThresholdMove
from engine.values import Value

_OTHER_FTP = {ThresholdKey.FTP: ThresholdKey.INDOOR_FTP, ThresholdKey.INDOOR_FTP: ThresholdKey.FTP}
_WATTS = (30, 700)  # as in a profile


class ThresholdChange(Value):
    key: ThresholdKey
    before: int | None
    after: int
    reason: str

    @property
    def name(self) -> str:
        start = f" from {self.before}" if self.before else ""
        return f"{self.key.label}{start} to {self.after} {self.key.unit}"


def changes_to(account: Account, key: ThresholdKey, to: int, why: str) -> Iterator[ThresholdChange]:
    """With an indoor and an outdoor FTP, the other one keeps its gap."""
    before = account.figure(key)
    yield ThresholdChange(key=key, before=before, after=to, reason=why)
    if before and (other := _OTHER_FTP.get(key)) and (its := account.figure(other)):
        after = min(max(its + to - before, _WATTS[0]), _WATTS[1])
        reason = f"It keeps its gap to the {key.label}."
        yield ThresholdChange(key=other, before=its, after=after, reason=reason)


def with_moves(known: Account, read: Account, today: dt.date) -> Account:
    """`read`, with a record of each figure that is not the known one, and of who changed it."""
    moves, sending = {move.key: move for move in known.moves}, dict(known.sending)
    for key in ThresholdKey:
        before, after = known.figure(key), read.figure(key)
        if after and after != before:
            by_hand = sending.pop(key, None) != after
            if before:
                moves[key] = ThresholdMove(
                    key=key, date=today, before=before, after=after, by_hand=by_hand
                )
    return read.but(moves=tuple(moves.values()), sending=sending)
