"""The intervals.icu client."""
