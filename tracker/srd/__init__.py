"""The entries of the 3.5 SRD, each under the book’s name."""
