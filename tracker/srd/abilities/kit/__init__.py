"""What the abilities share. It declares none of them."""
