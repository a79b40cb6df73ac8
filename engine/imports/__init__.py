"""Files that other apps wrote."""
