"""What a coach would check over a whole season, from the text on the calendar.

It shares no code and no figure with the planner. A figure that names no source is our own.
"""
