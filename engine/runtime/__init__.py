"""Starts and supervises a private Airflow, as child processes."""
