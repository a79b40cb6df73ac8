"""What history says of an athlete: power, how sessions went, readiness, habits and lifts."""
