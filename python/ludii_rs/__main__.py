"""The `ludii-rs` command."""

import signal
import sys

from ludii_rs import _native


def main() -> int:
    # Python's own handler would only note a Ctrl-C, for a time when the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["ludii-rs", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
