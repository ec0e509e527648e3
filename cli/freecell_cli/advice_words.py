"""Ratings and reviews in words."""

from freecell import Rating, Review


def rating_lines(rating: Rating) -> list[str]:
    return str(rating).splitlines()


def review_lines(review: Review) -> list[str]:
    return str(review).splitlines()
