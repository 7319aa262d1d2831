import sys

from tracker.cli import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        # A rehearsal's workers are further copies of the bundled program, and turn off here.
        from multiprocessing import freeze_support

        freeze_support()
    raise SystemExit(main())
