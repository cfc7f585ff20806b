"""`python -m sverka`."""

from sverka.cli.main import main

if __name__ == "__main__":
    main()
