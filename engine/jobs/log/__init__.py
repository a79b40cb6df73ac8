"""The training log: context, exercise choice, plans, outcomes and history."""
