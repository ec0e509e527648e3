"""What the two ways of playing share: the session, the commands and what they say."""
