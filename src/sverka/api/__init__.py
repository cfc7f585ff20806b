"""Open a run, call a protocol and render its result: what every door calls."""
