"""What the solver's answers teach: hints, ratings, levels and reviews."""
