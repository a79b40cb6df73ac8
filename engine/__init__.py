"""Microcycle plans a cyclist's week of rides and lifting, and delivers it to intervals.icu."""
