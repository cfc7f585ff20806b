"""Pass or block a change, judged from independent angles."""
