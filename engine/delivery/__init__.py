"""Our events on a calendar: the three-way diff, following edits and reading back."""
