"""Which rollout to deliver, and why."""
