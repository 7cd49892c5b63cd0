"""What any page may ask about games."""
