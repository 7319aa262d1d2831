"""What painted ground and props do, beyond the cost of crossing them."""
