"""The Training page and the HTML report."""
