"""What the parts of the GM’s window are built from. It knows none of them."""
