"""A tactical combat tracker for the 3.5 SRD."""

VERSION = "0.1.0"
