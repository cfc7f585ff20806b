"""Made-up secrets. They are built here, so that no scanner takes the tests for a leak."""

import random
from string import ascii_letters, ascii_uppercase, digits


def random_text(length, alphabet=ascii_letters + digits):
    return "".join(random.Random(length).choices(alphabet, k=length))


OPENAI = "sk-" + "proj-" + random_text(48)
GITHUB = "gh" + "p_" + random_text(36)
AWS = "AK" + "IA" + random_text(16, ascii_uppercase + "234567")
PEM_LINES = [random_text(64), random_text(63) + "+", random_text(10) + "=="]
PEM = "\n".join(["-----BEGIN RSA PRIVATE KEY-----", *PEM_LINES, "-----END RSA PRIVATE KEY-----\n"])
