"""The rules and refusals in English."""
