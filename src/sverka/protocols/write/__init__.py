"""A note whose every statement rests on something really read."""
