"""Every job timed beside its peer. Run `python start.py benchmarks --help`."""
