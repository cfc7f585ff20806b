"""Gates that enforce a review in git, CI and coding agents."""
