"""Opening, saving and recovering encounters."""
