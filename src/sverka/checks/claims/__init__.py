"""The table of claims: what the rollouts dispute, and what they all say."""
