"""The Training page, as an application inside Airflow's API server."""
