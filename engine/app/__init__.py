"""What every job runs in: settings, the environment, leases and the adapters."""
