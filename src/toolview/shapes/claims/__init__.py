"""What a card may say beyond its content. Each claim needs evidence for it."""
