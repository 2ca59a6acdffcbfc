"""What passes between phones, whatever carries it."""
