"""Power: FTP and its range, the power curve, threshold tests, and the best to expect."""

from engine.model.power.expected import expected_best

__all__ = ["expected_best"]
