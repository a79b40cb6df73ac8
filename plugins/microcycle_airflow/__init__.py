"""What only Airflow needs: Connections, retries, batches, the gate and the run's report."""
